"""Labels on disk: the shipped ones, and a team's own. Each of those is a file, so that two branches never conflict."""

import re
from importlib.resources import files
from pathlib import Path

from proofpass.calibration.labels import Label
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.runner.calibrating import Stored, calibration_file, decode, encode

SHIPPED = "default_labels.json"
RUN_ID = re.compile(r"\w[\w-]{0,99}", re.ASCII)


class LabelledRun(Stored, frozen=True):
    verdict: Verdict
    """The one that the run reported."""
    label: Label


class LabelSet(Stored, frozen=True):
    labels: tuple[Label, ...]


def shipped_labels() -> tuple[Label, ...]:
    return decode(files(__package__).joinpath(SHIPPED).read_bytes(), LabelSet, SHIPPED).labels


def _folder(home: Home) -> Path:
    return calibration_file(home).with_name("labels")


def label_file(home: Home, run_id: str) -> Path:
    if not RUN_ID.fullmatch(run_id):
        raise ValueError(f"{run_id!r} is not a run id")
    return _folder(home) / f"{run_id}.json"


def read(path: Path) -> LabelledRun:
    return decode(path.read_bytes(), LabelledRun, path)


def save(home: Home, run_id: str, labelled: LabelledRun) -> None:
    home.prepare()
    write_atomically(label_file(home, run_id), encode(labelled))


def own_labels(home: Home) -> list[Label]:
    return [read(path).label for path in sorted(_folder(home).glob("*.json"))]
