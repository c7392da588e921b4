"""What a report shows of a run's audits and compared pictures."""

from contextlib import suppress
from dataclasses import dataclass

from proofpass.judge.checks.accessibility import new_violations
from proofpass.judge.checks.visual import answer_of
from proofpass.judge.evidence import steps_of
from proofpass.judge.pixels import UnreadablePicture
from proofpass.record.audits import Violation
from proofpass.record.comparisons import Comparison
from proofpass.record.events import Audited, Compared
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


def examined(record: Record) -> Examined:
    pictures, rules, shown = [], [], set[Violation]()
    for step in steps_of(record):
        pictures += [
            view for event in step.of(Compared) if (view := _picture(event.comparison, step.plan.number, record))
        ]
        new = [found for event in step.of(Audited) for found in new_violations(event.audit) if found not in shown]
        shown.update(new)
        for rule in dict.fromkeys(found.rule for found in new):
            rules.append(RuleView(step.plan.number, tuple(dict.fromkeys(found for found in new if found.rule == rule))))
    return Examined(tuple(pictures), tuple(rules))


def _picture(comparison: Comparison, step: int, record: Record) -> PictureView | None:
    answer = answer_of(comparison, record)
    if comparison.seen and not answer.truth:
        seen, approved = record.blobs[comparison.seen.picture], comparison.approved
        with suppress(UnreadablePicture):
            webp = side_by_side(record.blobs[approved.picture], seen) if approved else preview(seen)
            return PictureView(step, comparison.name, answer.truth is False, answer.seen, webp)
    return None
