"""Finds the evidence that a verdict rests on, and how far each piece can be trusted.

A Passed needs all of its actions and checks. A Failed needs the actions that led to it, and one ground: so it rests
on its strongest ground, and on none of the checks that held on the way.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.grades import grade_of_check, graded_actions, was_true_beforehand
from proofpass.judge.judgement import Link, StepJudgement
from proofpass.record.calibration import Calibration, Grade
from proofpass.record.events import Outcome, Verdict

# The browser reports a disabled control. Any other gate that fails a run reads a meaning into the page.
_EXACT_GATES = ("control-disabled",)


@dataclass(frozen=True)
class _Piece:
    grade: Grade
    what: str
    position: int
    check: tuple[int, int] | None = None


def links_of(
    evidence: Sequence[StepEvidence], steps: Sequence[StepJudgement], verdict: Verdict, calibration: Calibration
) -> tuple[Link, ...]:
    """`verdict` is Passed or Failed, and `steps` end at the one that decided it. The weakest grade comes first."""
    pieces: list[_Piece] = []
    for step, judged in zip(evidence, steps, strict=True):
        if not step.position or judged.verdict is None or judged.skipped or step.plan.teardown:
            continue
        pieces += [_Piece(grade, str(action), step.position) for action, grade in graded_actions(step)]
        if verdict is Verdict.PASSED:
            pieces += _confirmations(step, judged)
    if verdict is Verdict.FAILED:
        pieces += sorted(_grounds(evidence[-1], steps[-1]), key=lambda piece: piece.grade.weakness)[:1]
    return tuple(_link(piece, calibration) for piece in sorted(pieces, key=lambda piece: -piece.grade.weakness))


def _checks(step: StepEvidence, judged: StepJudgement, outcome: Outcome) -> Iterator[_Piece]:
    for at, expectation in enumerate(judged.expectations):
        for index, result in enumerate(expectation.checks):
            if result.outcome is outcome:
                grade = grade_of_check(step, at, index)
                yield _Piece(grade, result.expected, step.position, (at, index))


def _confirmations(step: StepEvidence, judged: StepJudgement) -> list[_Piece]:
    pieces = list(_checks(step, judged, Outcome.HELD))
    # A setup states a precondition, which may well have held already.
    if pieces and step.plan.number and was_true_beforehand(step):
        # Where a check has two grades, it is as sure as the one with the lower bound.
        also = [piece for piece in pieces if piece.grade is not Grade.EXACT]
        return [*(replace(piece, grade=Grade.TRUE_BEFOREHAND) for piece in pieces), *also]
    return pieces


def _grounds(step: StepEvidence, judged: StepJudgement) -> Iterator[_Piece]:
    yield from _checks(step, judged, Outcome.CONTRADICTED)
    for finding in judged.findings:
        if finding.verdict is Verdict.FAILED:
            yield _Piece(Grade.EXACT if finding.gate in _EXACT_GATES else Grade.LOOSE, finding.gate, step.position)


def _link(piece: _Piece, calibration: Calibration) -> Link:
    what = piece.what if calibration.specs(piece.grade) else f"{piece.what}; no labelled run has this grade"
    return Link(piece.grade.value, calibration.bound(piece.grade), what, piece.position, piece.check)
