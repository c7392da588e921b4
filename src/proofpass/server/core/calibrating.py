"""A project's labels, and the calibration that is fitted to them."""

from pathlib import Path

from proofpass.calibration import labels, summary
from proofpass.calibration.fitting import fit
from proofpass.calibration.labels import Answer
from proofpass.calibration.store import shipped_labels
from proofpass.certificate.verification import Verified
from proofpass.home import Home
from proofpass.reports.server_advice import reworded
from proofpass.runner.calibrating import FORMAT, Fitted, calibration_file, decode, encode, shipped
from proofpass.server.core.models import Label, Project, Run
from proofpass.server.core.storable import from_text, to_text

_PATH = calibration_file(Home(Path())).as_posix()


def label_run(run: Run, verified: Verified, answer: Answer, by: str) -> None:
    """Raises `UnclearAnswer`."""
    broken = labels.means_broken(answer, verified.judgement.verdict)
    label = labels.label_of(verified.record.started, verified.judgement, broken)
    Label.objects.update_or_create(run=run, defaults={"answer": answer, "json": to_text(label), "by": by})


def fitted_for(project: Project) -> Fitted:
    stored = project.stored_files.filter(path=_PATH).first()
    return decode(bytes(stored.content), Fitted, _PATH) if stored else shipped()


def calibrate(project: Project, target: float | None) -> list[str]:
    """As `proofpass calibrate` does. Gives what it found, in words."""
    texts = Label.objects.filter(run__project=project).values_list("json", flat=True)
    own, earlier = [from_text(text, labels.Label) for text in texts], fitted_for(project)
    name = f"{len(own)} own and {sum(label.runs for label in shipped_labels())} shipped labels"
    result = fit([*own, *shipped_labels()], name, target or earlier.target, earlier.calibration.level, earlier.floor)
    content = encode(Fitted(FORMAT, result.calibration, result.floor, result.target))
    project.stored_files.update_or_create(path=_PATH, defaults={"content": content})
    return [f"Calibrated on {name}.", "", *map(reworded, summary.lines(result))]
