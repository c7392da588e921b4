"""`proofpass label`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, certificate_of, issuer_key, public_key_at
from proofpass.cli.exits import file_errors, wrong_call
from proofpass.home import Home
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from proofpass.calibration.store import LabelledRun
    from proofpass.certificate.verification import Verified


class _Word(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    BROKEN = "broken"
    HEALTHY = "healthy"
    FORGET = "forget"


def label(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run id, a certificate, or the folder that holds it.")],
    word: Annotated[_Word, typer.Argument(metavar="right|wrong|broken|healthy|forget", help="What you know of it.")],
    home: HomePath = DEFAULT_HOME,
    key: Annotated[
        Path | None, typer.Option("--key", metavar="PUBLIC.pem", help="Who signed it, if not this home's key.")
    ] = None,
) -> None:
    """Say whether a run's verdict was right, for `calibrate` to learn from.

    An Incomplete run is `broken` if it should not have passed, and `healthy` if it should. A new label replaces the
    run's old one, and `forget` removes it.
    """
    from msgspec import structs

    from proofpass.calibration import store
    from proofpass.calibration.labels import Answer, UnclearAnswer, means_broken
    from proofpass.runner.calibrating import UnusableCalibration

    place = Home(home)
    try:
        with file_errors(f"The run {run} cannot be labelled"):
            run_id, known = _find(run, place, key)
            if word is _Word.FORGET:
                store.label_file(place, run_id).unlink(missing_ok=True)
                return typer.echo(f"Run {run_id} has no label now.")
            labelled = structs.replace(known.label, broken=means_broken(Answer(word), known.verdict))
            store.save(place, run_id, structs.replace(known, label=labelled))
    except (UnclearAnswer, UnusableCalibration) as error:
        wrong_call(str(error))
    truth = "should not have passed" if labelled.broken else "should have passed"
    typer.echo(printable(f"Labelled {run_id} ({labelled.name}): it was {known.verdict}, and {truth}."))
    return typer.echo("`proofpass calibrate` takes it into account.")


def _find(run: str, home: Home, key: Path | None) -> "tuple[str, LabelledRun]":
    from proofpass.calibration import store
    from proofpass.calibration.labels import label_of
    from proofpass.runner.calibrating import FORMAT

    is_id = store.RUN_ID.fullmatch(run)
    if is_id and store.label_file(home, run).is_file():
        return run, store.read(store.label_file(home, run))
    certificate = certificate_of(run, home)
    verified = _verified(certificate, home, key)
    started, judgement = verified.record.started, verified.judgement
    if not store.RUN_ID.fullmatch(started.run_id):
        wrong_call(f"{certificate} cannot be labelled: {started.run_id!r} is not a run id.")
    return started.run_id, store.LabelledRun(FORMAT, judgement.verdict, label_of(started, judgement, broken=False))


def _verified(certificate: Path, home: Home, key: Path | None) -> "Verified":
    from proofpass.certificate.errors import Refused
    from proofpass.certificate.verification import verify

    public_key = public_key_at("--key", key) if key else issuer_key(home).public_key()
    try:
        return verify(certificate.read_bytes(), public_key)
    except Refused as error:
        wrong_call(f"{certificate} is refused: {error}. For a run that was signed elsewhere, give --key.")
