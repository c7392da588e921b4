"""`proofpass verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    from proofpass.certificate.verification import Verified


def verify(
    certificate: Annotated[Path, typer.Argument(metavar="CERTIFICATE", help="A certificate that `run` wrote.")],
    key: Annotated[Path, typer.Option("--key", metavar="PUBLIC.pem", help="The only key to trust.")],
    gateway_key: Annotated[
        Path | None,
        typer.Option("--gateway-key", metavar="PUBLIC.pem", help="Require this gateway's receipt for each model call."),
    ] = None,
) -> None:
    """Verify a certificate offline, and judge its record again.

    Exits 0 for an authentic certificate that says what its record shows, whatever the verdict; 1 for any other;
    2 for a wrong call.
    """
    from proofpass.certificate import verification
    from proofpass.certificate.errors import Refused

    public_key = _public_key("--key", key)
    gateway = _public_key("--gateway-key", gateway_key) if gateway_key else None
    with file_errors(f"{certificate} cannot be read"):
        data = certificate.read_bytes()
    try:
        verified = verification.verify(data, public_key, gateway)
    except Refused as error:
        complain(printable(f"Refused: {error}."))
        raise typer.Exit(Exit.FAILED) from None
    typer.echo(
        f"Verified: the certificate is authentic, and its record gives the verdict {verified.judgement.verdict}."
    )
    for label, value in (_facts(verified) | _calls(verified, gateway is not None)).items():
        if value:
            typer.echo(f"  {label:<9}{printable(value)}")


def _public_key(option: str, path: Path) -> "Ed25519PublicKey":
    from proofpass.certificate.errors import UnusableKey
    from proofpass.certificate.keys import read_public_key

    try:
        with file_errors(f"{option} {path} cannot be read"):
            return read_public_key(path.read_bytes())
    except UnusableKey as error:
        wrong_call(f"{option} {path} cannot be used. {error}")


def _calls(verified: "Verified", has_gateway_key: bool) -> dict[str, str]:
    from proofpass.reports.usage import usage_of

    usage = usage_of(verified.record.events)
    if not usage.receipts:
        return {"receipts": "none: the record shows no model call" if has_gateway_key else ""}
    if has_gateway_key:
        signed = "signed by the gateway"
    elif usage.signer == "runner":
        signed = "signed by the runner itself, not by a gateway"
    else:
        signed = "said to be a gateway's, and NOT CHECKED without --gateway-key"
    return {"model": str(usage), "receipts": f"{len(usage.receipts)}, {signed}"}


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
