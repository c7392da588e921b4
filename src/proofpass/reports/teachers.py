"""Who made each taught binding of a step, and who approved it."""

from collections.abc import Sequence

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import Link
from proofpass.record.calibration import Grade
from proofpass.record.events import BY_PERSON, Compiled, Delegated


def makers(step: StepEvidence) -> dict[int | None, str]:
    """By expectation, with None for the actions."""
    delegated = step.of(Delegated)
    found: dict[int | None, str] = {None: _said("actions chosen", delegated[-1])} if delegated else {}
    for at, made in step.taught.items():
        if made.checks and at in step.bound and step.bound[at].taught_by:
            found[at] = _said("defined" if made.defines else "checks given", made)
    return found


def grade_of(link: Link, steps: Sequence[StepEvidence]) -> str:
    """What a person taught is graded with what a model taught, but is not called a model's."""
    if link.grade == Grade.MODEL_CHOICE and {event.by for event in steps[link.position].of(Delegated)} == {BY_PERSON}:
        return "a person's pick"
    made = steps[link.position].taught.get(link.check[0]) if link.grade == Grade.MODEL_CHECK and link.check else None
    return "a person's check" if made and made.by == BY_PERSON else link.grade


def _said(verb: str, event: Compiled | Delegated) -> str:
    approved = event.approved
    return f"{verb} by {event.by}" + (f", approved by {approved.by} on {approved.time[:10]}" if approved else "")
