"""What the runner tells its caller. It knows no reporter."""

from dataclasses import dataclass
from pathlib import Path

from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.record.log import Record
from proofpass.spec.model import Spec


@dataclass(frozen=True)
class RunBegan:
    run_id: str
    spec: Spec


@dataclass(frozen=True)
class StepFinished:
    run_id: str
    step: StepJudgement


@dataclass(frozen=True)
class RunFinished:
    run_id: str
    spec: Spec
    record: Record
    judgement: Judgement
    seconds: float
    """From opening the browser context to the signed certificate."""
    certificate: Path
    """In the run's own folder, where its report belongs too."""
    taught: int = 0
    """How many steps and sentences of an outside pilot's were kept for replay."""
    unsaved: str = ""
    """Why the replay file could not be written."""


Progress = RunBegan | StepFinished | RunFinished
