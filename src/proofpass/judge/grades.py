"""Tells from the record how an action was chosen, and how a check was obtained."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct, structs

from proofpass.judge.checks.deciding import decide
from proofpass.judge.checks.scopes import naming_words, region_kind
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import CheckResult, ExpectationResult
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.actions import Action, Verb
from proofpass.record.calibration import Grade
from proofpass.record.checks import Check, Phrase, Wording
from proofpass.record.events import Acted, Observed, Outcome, Repaired
from proofpass.text.matching import occurs

_BY_SPEC = "spec"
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


def grade_of_check(step: StepEvidence, at: int, expectation: ExpectationResult, check: Check) -> Grade:
    """`at` is the place of the expectation in its step."""
    if expectation.taught_by:
        return Grade.MODEL_CHECK
    if at in step.compiled and step.compiled[at].by == _BY_SPEC:
        return Grade.EXACT
    pages = [page for page in (step.page, step.start, *step.glimpses) if page]
    literal = all(any(_is_shown(name, pages) for name in either) for either in _names_to_find(check))
    return Grade.EXACT if literal else Grade.LOOSE


def _is_shown(name: str, pages: list[Page]) -> bool:
    """Words for a kind of part, like "table" or "column", need not be."""
    if not naming_words(name):
        return True
    forms = (name, " ".join(naming_words(name)))
    return any(occurs(page.derived(_wording), form) for page in pages for form in forms)


def _wording(page: Page) -> str:
    return "\n".join([page.title, page.text, *(node.raw.name for node in page.nodes if node.raw.name)])


def _names_to_find(check: Check) -> Iterator[tuple[str, ...]]:
    """What a sentence may have said in words of its own, each with its other wordings."""
    yield from ((phrase.text,) for phrase in _phrases(check) if phrase.wording is Wording.PROSE)
    if (scope := getattr(check, "scope", "")) and not region_kind(scope):
        yield (scope,)
    match check:
        case checks.Value(names=names) if names:
            yield names
        case checks.Sorted(column=column):
            yield (column,)
        case checks.Message(words=None):
            # It is known by its markup or its tone, and not by any word.
            yield ()


def _phrases(part: object) -> Iterator[Phrase]:
    if isinstance(part, Phrase):
        yield part
    elif isinstance(part, Struct | tuple):
        for inner in structs.astuple(part) if isinstance(part, Struct) else part:
            yield from _phrases(inner)


def was_true_beforehand(step: StepEvidence, results: list[CheckResult]) -> bool:
    """Whether the step acted, and all of its checks would have held without that.

    One check that turned shows that the actions took effect. The others then say what must stay as it was.
    """
    acted = any(not act.action.incidental and act.action.verb not in _PROVE_THEMSELVES for act in step.acts)
    if not acted or step.observed is None or any(isinstance(result.check, checks.Unchanged) for result in results):
        return False
    # A step may undo its own work, as in "add it, then remove it", so the page before its last action counts too.
    earlier = dict.fromkeys((step.observed.start, step.observed.before))
    idle = (replace(step, events=[Observed(step.position, page, True, page, page)]) for page in earlier)
    return all(decide(result.check, then).outcome is Outcome.HELD for then in idle for result in results)
