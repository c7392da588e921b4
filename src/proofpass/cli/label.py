"""`proofpass label`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath, issuer_key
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
    places = (Path(run), Path(run) / "certificate.json", home.runs_folder / run / "certificate.json")
    certificate = next((path for path in places if path.is_file()), None)
    if certificate is None:
        wrong_call(f"There is no certificate at {run}, and no run of that id in {home.runs_folder}.")
    verified = _verified(certificate, home, key)
    started, judgement = verified.record.started, verified.judgement
    if not store.RUN_ID.fullmatch(started.run_id):
        wrong_call(f"{certificate} cannot be labelled: {started.run_id!r} is not a run id.")
    return started.run_id, store.LabelledRun(FORMAT, judgement.verdict, label_of(started, judgement, broken=False))


def _verified(certificate: Path, home: Home, key: Path | None) -> "Verified":
    from proofpass.certificate.errors import Refused, UnusableKey
    from proofpass.certificate.keys import read_public_key
    from proofpass.certificate.verification import verify

    try:
        with file_errors(f"--key {key} cannot be read"):
            public_key = read_public_key(key.read_bytes()) if key else issuer_key(home).public_key()
        return verify(certificate.read_bytes(), public_key)
    except UnusableKey as error:
        wrong_call(f"--key {key} cannot be used. {error}")
    except Refused as error:
        wrong_call(f"{certificate} is refused: {error}. For a run that was signed elsewhere, give --key.")
