"""Grades the evidence that a verdict rests on."""

from collections.abc import Sequence

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import Link, StepJudgement
from proofpass.record.calibration import Calibration
from proofpass.record.events import Verdict


def links_of(
    evidence: Sequence[StepEvidence], steps: Sequence[StepJudgement], verdict: Verdict, calibration: Calibration
) -> tuple[Link, ...]:
    """`verdict` is Passed or Failed, and `steps` end at the one that decided it."""
    return ()
