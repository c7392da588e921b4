"""Tells from the record how an action was chosen, and how a check was obtained."""

from collections.abc import Iterator

from proofpass.judge.checks.answers import Scene
from proofpass.judge.checks.deciding import ask, test_of
from proofpass.judge.evidence import StepEvidence
from proofpass.record import checks
from proofpass.record.actions import Action, Verb
from proofpass.record.bindings import Moment
from proofpass.record.calibration import Grade
from proofpass.record.events import Acted, Repaired

# What still holds after a fresh load or a wait was meant to hold, and no action is in doubt.
_PROVE_THEMSELVES = (Verb.GOTO, Verb.RELOAD, Verb.WAIT)


def graded_actions(step: StepEvidence) -> Iterator[tuple[Action, Grade]]:
    """Dismissing a banner proves nothing, so it is left out, unless an outside pilot chose to."""
    repaired, at = False, -1
    for event in step.events:
        repaired |= isinstance(event, Repaired)
        if not isinstance(event, Acted):
            continue
        at += 1
        if at >= step.first_outside_act:
            yield event.action, Grade.MODEL_CHOICE
        elif repaired and not event.action.incidental:
            yield event.action, Grade.REPAIRED
        elif not event.action.incidental:
            yield event.action, Grade.LOOSE if event.guess or event.reworded else Grade.EXACT
        # A banner may be dismissed between a repair and its action.
        repaired &= event.action.incidental


def grade_of_check(step: StepEvidence, at: int, index: int) -> Grade:
    """`at` is the place of the expectation in its step, and `index` that of the check in the expectation."""
    bound = step.bound[at]
    return Grade.MODEL_CHECK if bound.taught_by else Grade.LOOSE if bound.bindings[index].likely else Grade.EXACT


def was_true_beforehand(step: StepEvidence) -> bool:
    """Whether the step acted, and all of its checks would have held without that.

    One check that turned shows that the actions took effect. The others then say what must stay as it was.
    """
    acted = any(not act.action.incidental and act.action.verb not in _PROVE_THEMSELVES for act in step.acts)
    bindings = [binding for event in step.bound.values() for binding in event.bindings]
    if not acted or any(isinstance(binding.check, checks.Unchanged | checks.Holds) for binding in bindings):
        return False
    # A step may undo its own work, as in "add it, then remove it", so the page before its last action counts too.
    pages = {Moment.START: step.start} | ({} if step.before is step.start else {Moment.BEFORE: step.before})
    return all(
        page and ask(test_of(binding, moment), Scene(page)).truth
        for moment, page in pages.items()
        for binding in bindings
    )
