"""Puts an expectation to the judge, as a step of a run would."""

from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from proofpass.grounding.claims.expectations import bound
from proofpass.judge.evidence import step_at
from proofpass.judge.verdict import judge_step
from proofpass.page.tree import Page
from proofpass.record.actions import Effect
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

    @cached_property
    def undone(self) -> "Change":
        """The same step, if the app had done nothing."""
        acts = tuple(structs.replace(act, effect=Effect()) for act in self.acts)
        return replace(self, after=self.before, acts=acts, glimpses=())


def outcome_of(sentence: str, change: Change, variables: Variables) -> Outcome:
    """Undecided, too, where it holds only by a guess at what its words mean."""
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
    if any(binding.likely for event in bindings for binding in event.bindings):
        return Outcome.UNDECIDED
    return next((each.outcome for each in judge_step(record, 1).expectations), Outcome.UNDECIDED)
