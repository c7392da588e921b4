"""`proofpass approve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, certificate_of, issuer_key, public_key_at
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    from proofpass.oracles.baselines import BaselineFile

_KINDS = ("visual", "accessibility")


def approve(
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RUN]...", help="Run ids, run folders or certificates. Default: the newest run."),
    ] = None,
    names: Annotated[
        list[str] | None, typer.Option("--name", metavar="NAME", help="Only this one. May be given many times.")
    ] = None,
    only: Annotated[str, typer.Option("--only", metavar="visual|accessibility", help="Only this kind.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")] = False,
    key: Annotated[
        Path | None, typer.Option("--key", metavar="PUBLIC.pem", help="The key that signed it. Default: this home's.")
    ] = None,
    home: HomePath = DEFAULT_HOME,
) -> None:
    """Accept a run's pictures and accessibility violations as the baselines of later runs.

    Exits 0 when done, 1 for a certificate that is refused, 2 for a wrong call.
    """

    if only and only not in _KINDS:
        wrong_call(f"--only takes {' or '.join(_KINDS)}, not `{only}`.")
    stored = Home(home)
    certificates = [certificate_of(run, stored) for run in runs] if runs else [_newest(stored)]
    public_key = public_key_at("--key", key) if key else issuer_key(stored).public_key()
    offered = {file.path: file for path in certificates for file in _offered(path, public_key)}
    files = [file for file in offered.values() if only in ("", file.oracle)]
    for name in set(names or ()) - {file.name for file in files}:
        others = ", ".join(dict.fromkeys(file.name for file in files)) or "nothing"
        wrong_call(f"There is nothing named `{name}` to approve. Waiting for approval: {others}.")
    written = [_write(file, stored, dry_run) for file in files if not names or file.name in names]
    if not any(written):
        typer.echo(printable(f"Nothing to approve in {', '.join(map(str, certificates))}."))


def _newest(home: Home) -> Path:
    found = home.runs_folder.glob("*/certificate.json")
    newest = max(found, key=lambda path: (path.stat().st_mtime_ns, path), default=None)
    return newest or wrong_call(f"There is no run in {home.runs_folder}. Run a spec first, or give --home.")


def _offered(certificate: Path, key: "Ed25519PublicKey") -> "list[BaselineFile]":
    from proofpass.certificate.verification import Refused, verify
    from proofpass.oracles.baselines import Unapprovable, baseline_files

    with file_errors(f"{certificate} cannot be read"):
        data = certificate.read_bytes()
    try:
        return baseline_files(verify(data, key).record)
    except (Refused, Unapprovable) as error:
        complain(printable(f"Refused {certificate}: {error}. Nothing was approved."))
        raise typer.Exit(Exit.FAILED) from None


def _write(file: "BaselineFile", home: Home, dry_run: bool) -> bool:
    """Returns whether it differs from what is there."""
    path = home.baselines_folder / file.path
    with file_errors(f"{path} cannot be written"):
        if path.is_file() and path.read_bytes() == file.content:
            return False
        if not dry_run:
            home.prepare()
            write_atomically(path, file.content)
    typer.echo(printable(f"{'Would approve' if dry_run else 'Approved'} {file.name} ({file.oracle}): {file.change}"))
    typer.echo(f"  {printable(str(path))}")
    return True
