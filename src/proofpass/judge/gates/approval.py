"""The gate on what a model or an agent taught, where only a person can say that it fits the words."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.judge.checks.answers import Scene
from proofpass.judge.checks.deciding import ask, test_of
from proofpass.judge.checks.spans import acting_step, back_from
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.record.actions import Delivery
from proofpass.record.bindings import Moment
from proofpass.record.checks import Holds, Unchanged
from proofpass.record.events import Cause, Declined, Delegated, Gate, Objection, Outcome

_ADVICE = "Look at it with `proofpass approve`, and accept it there if it is what the words mean."


@dataclass(frozen=True)
class Awaited:
    position: int
    expectation: int | None
    """None for the step's actions."""
    reason: str
    only_if_false: bool = False


def _unapproved(step: StepEvidence, expectation: int | None) -> list[Objection]:
    made = step.of(Delegated) if expectation is None else [step.taught[expectation]]
    if step.admitted is None or (made and all(event.approved for event in made)):
        return []
    has_passed = bool(made) and all(event.has_passed for event in made)
    own = (each for each in step.admitted.objections if (each.gate, each.expectation) == (Gate.AWAITING, expectation))
    return [each for each in own if not (each.only_if_false and has_passed)]


def _of_actions(step: StepCase) -> Iterator[Awaited]:
    """A failure may come steps after the action that caused it. Expectations that turned bear out a loose choice."""
    evidence, acting = step.evidence, acting_step(step.evidence)
    blames = step.contradicted or any(act.delivery is Delivery.DISABLED for act in evidence.acts)
    is_borne_out = not (blames or _would_hold_without(acting, step))
    is_its_first_check = not (is_borne_out or acting.plan.expectations)
    for earlier in back_from(evidence) if blames else [acting if is_its_first_check else evidence]:
        is_borne_out |= earlier is not evidence and bool(earlier.plan.expectations)
        doubts = [each for each in _unapproved(earlier, None) if not (each.only_if_false and is_borne_out)]
        yield from (Awaited(earlier.position, None, each.message, each.only_if_false) for each in doubts[:1])


def _would_hold_without(acting: StepEvidence, step: StepCase) -> bool:
    """Then any control that does no harm would have served as well."""
    if acting.start is None or not step.bindings:
        return False
    scene = Scene(acting.start)
    return all(
        isinstance(each.check, Unchanged | Holds) or ask(test_of(each, Moment.START), scene).truth
        for each in step.bindings
    )


def awaited(step: StepCase) -> list[Awaited]:
    """What a person has to approve before this step can have a verdict."""
    evidence, found = step.evidence, list(_of_actions(step))
    for at, result in enumerate(step.expectations):
        doubts = _unapproved(evidence, at) if result.taught_by and result.checks and at in evidence.taught else []
        doubts = [each for each in doubts if not each.only_if_false or result.outcome is Outcome.CONTRADICTED]
        found += [Awaited(evidence.position, at, each.message, each.only_if_false) for each in doubts[:1]]
    held_back = (event for event in evidence.of(Declined) if event.cause is Cause.UNAPPROVED)
    return found + [Awaited(evidence.position, None, event.message) for event in held_back]


def awaiting_approval(step: StepCase) -> Finding | None:
    if not (found := awaited(step)):
        return None
    doubted = {each.expectation for each in found}
    false = {at for at, result in enumerate(step.expectations) if result.outcome is Outcome.CONTRADICTED}
    is_stopped = not (step.evidence.ended and step.evidence.ended.carried_out)
    # Where all held the run goes on, so that the rest of it can be taught too.
    excuses = (is_stopped or bool(false)) if None in doubted else (bool(false) and false <= doubted)
    message = f"It is awaiting approval. {' '.join(each.reason for each in found)}"
    return Finding(Gate.AWAITING.value, message, _ADVICE, excuses_app=excuses)
