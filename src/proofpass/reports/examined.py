"""What a report shows of a run's audits and compared pictures."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec

from proofpass.judge.checks.accessibility import new_violations
from proofpass.judge.checks.visual import answer_of
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement, StepJudgement
from proofpass.judge.pixels import UnreadablePicture
from proofpass.record.audits import Violation
from proofpass.record.comparisons import Comparison
from proofpass.record.events import Audited, Compared, Outcome
from proofpass.record.log import Record
from proofpass.reports.side_by_side import preview, side_by_side


@dataclass(frozen=True)
class PictureView:
    step: int
    name: str
    changed: bool
    """Otherwise it waits for its first approval."""
    seen: str
    webp: bytes


@dataclass(frozen=True)
class RuleView:
    step: int
    violations: tuple[Violation, ...]
    """The new ones of one rule."""


@dataclass(frozen=True)
class Examined:
    pictures: tuple[PictureView, ...]
    """Those that are not as approved."""
    rules: tuple[RuleView, ...]
    """Each violation once, at the first step that showed it."""


def examined(record: Record, judgement: Judgement) -> Examined:
    pictures, rules, shown = [], [], set[Violation]()
    for step, judged in zip(steps_of(record), judgement.steps, strict=True):
        pictures += [view for event in step.of(Compared) if (view := _picture(event.comparison, judged, record))]
        new = [found for event in step.of(Audited) for found in new_violations(event.audit) if found not in shown]
        shown.update(new)
        for rule in dict.fromkeys(found.rule for found in new):
            rules.append(RuleView(step.plan.number, tuple(dict.fromkeys(found for found in new if found.rule == rule))))
    return Examined(tuple(pictures), tuple(rules))


def _picture(comparison: Comparison, step: StepJudgement, record: Record) -> PictureView | None:
    outcome, said = _as_judged(comparison, step, record)
    if comparison.seen and outcome is not Outcome.HELD:
        seen, approved = record.blobs[comparison.seen.picture], comparison.approved
        with suppress(UnreadablePicture):
            webp = side_by_side(record.blobs[approved.picture], seen) if approved else preview(seen)
            return PictureView(step.plan.number, comparison.name, outcome is Outcome.CONTRADICTED, said, webp)
    return None


def _as_judged(comparison: Comparison, step: StepJudgement, record: Record) -> tuple[Outcome, str]:
    """The pictures are compared again only where the judgement does not say that one changed or held."""
    for result in (*step.checks, *(note.result for note in step.notes)):
        is_its_own = msgspec.json.encode(result.check) == msgspec.json.encode(comparison.check)
        if is_its_own and result.outcome is not Outcome.UNDECIDED:
            return result.outcome, result.seen
    answer = answer_of(comparison, record)
    return {True: Outcome.HELD, False: Outcome.CONTRADICTED, None: Outcome.UNDECIDED}[answer.truth], answer.seen
