"""`proofpass verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from proofpass.certificate.verification import Verified


def verify(
    certificate: Annotated[Path, typer.Argument(metavar="CERTIFICATE", help="A certificate that `run` wrote.")],
    key: Annotated[Path, typer.Option("--key", metavar="PUBLIC.pem", help="The only key to trust.")],
) -> None:
    """Verify a certificate offline, and judge its record again.

    Exits 0 for an authentic certificate that says what its record shows, whatever the verdict; 1 for any other;
    2 for a wrong call.
    """
    from proofpass.certificate import verification
    from proofpass.certificate.errors import Refused, UnusableKey
    from proofpass.certificate.keys import read_public_key

    try:
        with file_errors(f"--key {key} cannot be read"):
            public_key = read_public_key(key.read_bytes())
    except UnusableKey as error:
        wrong_call(f"--key {key} cannot be used. {error}")
    with file_errors(f"{certificate} cannot be read"):
        data = certificate.read_bytes()
    try:
        verified = verification.verify(data, public_key)
    except Refused as error:
        complain(printable(f"Refused: {error}."))
        raise typer.Exit(Exit.FAILED) from None
    typer.echo(
        f"Verified: the certificate is authentic, and its record gives the verdict {verified.judgement.verdict}."
    )
    for label, value in _facts(verified).items():
        if value:
            typer.echo(f"  {label:<9}{printable(value)}")


def _facts(verified: "Verified") -> dict[str, str]:
    started, judgement = verified.record.started, verified.judgement
    return {
        "spec": f"{started.name} ({started.spec_path})",
        "build": started.build,
        "time": started.time,
        "mode": judgement.mode,
        "claimed": judgement.claimed,
        "shadow": judgement.shadow,
        "gates": ", ".join(judgement.gates),
        "ruleset": started.ruleset,
        "key": verified.key_id,
    }
