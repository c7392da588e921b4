"""Puts an expectation to the judge, as a step of a run would."""

from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.grounding.claims.expectations import bound
from proofpass.judge.evidence import step_at
from proofpass.judge.judgement import ExpectationResult
from proofpass.judge.verdict import judge_step
from proofpass.page.tree import Page
from proofpass.record.actions import Effect
from proofpass.record.bindings import Unbound
from proofpass.record.events import RECORD_FORMAT, Acted, Ended, Observed, Outcome, PlannedStep, Started
from proofpass.record.log import Record
from proofpass.record.policy import Policy
from proofpass.recording.variables import Variables
from proofpass.runner import planning
from proofpass.spec.model import Expectation, Step


@dataclass(frozen=True)
class Change:
    """A step, and what came of it. With no `acts`, only a page."""

    before: Page
    after: Page
    words: str = ""
    acts: tuple[Acted, ...] = ()
    glimpses: tuple[Page, ...] = ()
    """Pages with text that came and went."""
    midway: Page | None = None
    """Before the last of several actions."""

    def ending_on(self, page: Page) -> "Change":
        """The same step, had the app done no more than that."""
        acts = tuple(structs.replace(act, effect=Effect()) for act in self.acts)
        return replace(self, after=page, acts=acts, glimpses=())


def proves(sentence: str, change: Change, variables: Variables) -> bool:
    """It holds, would be false had the app done nothing, and would not hold had it ignored the last action."""
    midway = change.midway if change.midway and change.midway.text != change.after.text else None
    return (
        holds(sentence, change, variables)
        and _is_false(sentence, change.ending_on(change.before), variables)
        and not (midway and holds(sentence, change.ending_on(midway), variables))
    )


def holds(sentence: str, change: Change, variables: Variables) -> bool:
    result = _judged(sentence, change, variables)
    return result is not None and result.outcome is Outcome.HELD


def _is_false(sentence: str, change: Change, variables: Variables) -> bool:
    """Also on a page that cannot be read in full, where a run would be Incomplete and not Failed."""
    result = _judged(sentence, change, variables)
    return result is not None and any(each.at_face_value is Outcome.CONTRADICTED for each in result.checks)


def _judged(sentence: str, change: Change, variables: Variables) -> ExpectationResult | None:
    """None where its words were read only by a guess, or their subject was not found."""
    step = Step(0, 1, change.words, expectations=(Expectation(0, sentence),))
    plan = PlannedStep(1, variables.plain(change.words), expectations=(variables.plain(sentence),))
    opening = PlannedStep(0, goto=change.before.url)
    record = Record([Started(RECORD_FORMAT, "", "", "", "", "", "", "", (opening, plan), Policy())])
    before, after = map(record.store_page, (change.before, change.after))
    record.events += [Observed(0, before, settled=True), Ended(0, True, 0)]
    record.events += [*planning.compile_expectations(step, 1, variables.values), *change.acts]
    record.events += [Observed(1, after, True, before, before, tuple(map(record.store_page, change.glimpses)))]
    record.events += [Ended(1, True, len(change.acts))]
    bindings = bound(step_at(record, 1), [variables.marked(sentence)])
    record.events[-1:-1] = bindings
    if any(each.likely or isinstance(each.test, Unbound) for event in bindings for each in event.bindings):
        return None
    return next(iter(judge_step(record, 1).expectations), None)
