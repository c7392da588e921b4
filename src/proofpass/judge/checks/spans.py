"""An action and its expectation may be written as two steps. Finds the action, and what lies between them."""

from collections.abc import Iterator
from itertools import takewhile

from proofpass.judge.evidence import StepEvidence
from proofpass.page.tree import Page
from proofpass.record.actions import Effect

OTHER_USER = "the last action was another user's"


def back_from(step: StepEvidence | None) -> Iterator[StepEvidence]:
    while step:
        yield step
        step = step.previous


def acting_step(step: StepEvidence) -> StepEvidence:
    """The step itself, or else the last that was more than an expectation or an optional step that was skipped."""
    for earlier in back_from(step):
        has_words = earlier.plan.do and (earlier is step or not earlier.plan.optional)
        if has_words or any(not act.action.incidental for act in earlier.acts):
            break
    return earlier


def span_of(step: StepEvidence) -> list[StepEvidence]:
    """The step, and those of its user that follow it and only expect."""
    steps = [step]
    while (later := steps[-1].following) and not (later.plan.do or later.plan.goto or later.plan.teardown):
        steps.append(later)
    return steps


def follows_other_user(step: StepEvidence | None) -> bool:
    return step is not None and acting_step(step).plan.user != step.plan.user


def step_before(step: StepEvidence) -> StepEvidence | None:
    """The last step of the same user before the action."""
    earlier = back_from(acting_step(step).previous)
    return next((each for each in earlier if each.plan.user == step.plan.user), None)


def page_before(step: StepEvidence) -> Page | None:
    """What the step's user saw before the action."""
    if not follows_other_user(step):
        return acting_step(step).start
    earlier = step_before(step)
    return earlier.page if earlier else None


def effects_of(step: StepEvidence | None) -> list[Effect]:
    """What happened in the step's browser from the action on."""
    if step is None:
        return []
    first = acting_step(step).position
    since = takewhile(lambda each: each.position >= first, back_from(step))
    own = [each for each in since if each.plan.user == step.plan.user]
    return [effect for each in reversed(own) for effect in each.effects]
