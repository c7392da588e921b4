"""`proofpass approve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, certificate_of, issuer_key, public_key_at
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.home import Home
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    from proofpass.oracles.baselines import BaselineFile

_TAUGHT = "taught"
_KINDS = ("visual", "accessibility", _TAUGHT)


def approve(
    runs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[RUN]...", help="Run ids, run folders or certificates. Default: the newest run."),
    ] = None,
    names: Annotated[
        list[str] | None, typer.Option("--name", metavar="NAME", help="Only this one. May be given many times.")
    ] = None,
    only: Annotated[str, typer.Option("--only", metavar="|".join(_KINDS), help="Only this kind.")] = "",
    everything: Annotated[bool, typer.Option("--all", help="Accept all the taught bindings that are listed.")] = False,
    by: Annotated[str, typer.Option("--by", metavar="NAME", help="Who approves. Default: this account's name.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would change, and write nothing.")] = False,
    key: Annotated[
        Path | None, typer.Option("--key", metavar="PUBLIC.pem", help="The key that signed it. Default: this home's.")
    ] = None,
    home: HomePath = DEFAULT_HOME,
) -> None:
    """Accept a run's pictures and accessibility violations as baselines, or what was taught.

    What was taught is accepted only by --name or --all. With no RUN, that of every spec is listed.

    Exits 0 when done, 1 for a certificate that is refused, 2 for a wrong call.
    """
    from proofpass.cli import approve_taught
    from proofpass.runner.approvals import awaiting_approval

    if only and only not in _KINDS:
        wrong_call(f"--only takes {' or '.join(_KINDS)}, not `{only}`.")
    stored = Home(home)
    certificates = [certificate_of(run, stored) for run in runs or ()]
    waiting = awaiting_approval(stored) if only in ("", _TAUGHT) else []
    waiting = [each for each in waiting if not runs or each.awaits.run in {path.parent.name for path in certificates}]
    # Whoever comes for what was taught has not looked at the newest run's pictures.
    is_for_baselines = only != _TAUGHT and bool(runs or not waiting or set(names or ()) - {e.name for e in waiting})
    certificates = (certificates or [_newest(stored)]) if is_for_baselines else []
    files = _baselines(certificates, key, stored, only) if certificates else []
    known = dict.fromkeys([*(file.name for file in files), *(each.name for each in waiting)])
    for name in set(names or ()) - set(known):
        others = ", ".join(known) or "nothing"
        wrong_call(f"There is nothing named `{name}` to approve. Waiting for approval: {others}.")
    written = [_write(file, stored, dry_run) for file in files if not names or file.name in names]
    chosen = [each for each in waiting if not names or each.name in names]
    approve_taught.show(chosen, stored, with_pictures=not dry_run)
    if chosen and (names or everything) and not dry_run:
        approve_taught.accept(chosen, by)
    elif chosen:
        typer.echo("None of these is approved yet. Accept some with --name NAME, or all with --all.")
        typer.echo("Pictures and accessibility violations: name their run, or give --only visual or accessibility.")
    elif not any(written):
        typer.echo(printable(f"Nothing to approve in {', '.join(map(str, certificates or [stored.replay_folder]))}."))


def _baselines(certificates: list[Path], key: Path | None, home: Home, only: str) -> "list[BaselineFile]":
    public_key = public_key_at("--key", key) if key else issuer_key(home).public_key()
    offered = {file.path: file for path in certificates for file in _offered(path, public_key)}
    return [file for file in offered.values() if only in ("", file.oracle)]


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
    from proofpass.runner.approvals import approve_baseline, is_approved

    path = home.baselines_folder / file.path
    with file_errors(f"{path} cannot be written"):
        if is_approved(file, home):
            return False
        if not dry_run:
            approve_baseline(file, home)
    typer.echo(printable(f"{'Would approve' if dry_run else 'Approved'} {file.name} ({file.oracle}): {file.change}"))
    typer.echo(f"  {printable(str(path))}")
    return True
