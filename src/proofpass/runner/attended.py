"""A run that a person takes one step at a time, and whose spec may change as it goes.

Invariants:
- Its record is rewritten as the person edits, so it is never signed and enters no history.
- Nothing is saved of it but what the person pointed at, once admission has taken that.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from msgspec import structs

from proofpass.browser.witness import Witness
from proofpass.grounding.admission.dead_ends import asked_for
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.admission.steps import admit
from proofpass.grounding.claims.expectations import bound
from proofpass.judge.evidence import StepEvidence, step_at
from proofpass.judge.judgement import StepJudgement
from proofpass.judge.verdict import judge_step
from proofpass.language.tokens import mark_variable
from proofpass.page.tree import Page
from proofpass.pilot.assignment import Assignment
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Hands
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.outside import Claim, OfferedCheck, RunAccount, SentenceRequest
from proofpass.pilot.replay import blanks, files, upkeep
from proofpass.pilot.replay.files import Lessons
from proofpass.record.checks import Check
from proofpass.record.events import (
    BY_PERSON,
    Admitted,
    Approval,
    Asked,
    Bound,
    Compiled,
    Event,
    Gate,
    Observed,
    StepEvent,
)
from proofpass.record.log import Record
from proofpass.runner import planning
from proofpass.runner.acting import recall_checks
from proofpass.runner.consulting import PilotExchange
from proofpass.runner.current_step import CurrentStep
from proofpass.runner.options import RunOptions
from proofpass.runner.stepping import Stepper
from proofpass.runner.teaching import RunReplay
from proofpass.runner.visit import Visit
from proofpass.spec.model import DEFAULT_MAX_ACTIONS, Expectation, Spec, Step
from proofpass.spec.variables import expand

Ask = Callable[[Hands, Decline | None], Awaitable[None]]
"""Has the person do the rest of a step, as `OutsidePilot.carry_out` does."""


def is_admitted(step: StepEvidence) -> bool:
    """Whether admission has no more against its actions than a person's word can settle."""
    objections = step.admitted.objections if step.admitted else ()
    return all(each.gate is Gate.AWAITING for each in objections if each.expectation is None)


def _is_of(event: Event, position: int) -> bool:
    return isinstance(event, StepEvent) and event.step == position


class _Person:
    name = BY_PERSON
    takes_every_step = False

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.hide: Callable[[str], str] = str
        self.was_asked = False

    async def carry_out(self, hands: Hands, declined: Decline | None) -> None:
        self.was_asked = True
        await self._ask(hands, declined)

    async def write_checks(self, request: SentenceRequest) -> Sequence[OfferedCheck]:
        return ()

    async def conclude(self, account: RunAccount) -> Claim | None:
        return None


class _Exchange(PilotExchange):
    async def checks_for(self, sentence: Sentence, at: int, request: SentenceRequest) -> Compiled | None:
        """A person points at what a sentence means once its step has ended."""
        return None


class _Replay(RunReplay):
    def read_again(self, spec: Spec) -> None:
        """Another run, or an approval, may have changed the file. Raises `DamagedFile`."""
        self._stored = files.load(upkeep.source_for(spec, self._folder))
        self._taught.clear()
        self.follow(spec)

    def keep(self, position: int, approval: Approval) -> None:
        taught = self._taught.pop(position, Lessons())
        self.read_again(self._spec)
        for key, step in taught.steps.items():
            self._known.steps[key] = structs.replace(step, by=BY_PERSON, awaits=None, approved=approval)
        for key, sentence in taught.sentences.items():
            self._known.sentences[key] = structs.replace(sentence, approved=approval)
        self._store()

    def forget(self, step: Step, at: int | None) -> None:
        self.read_again(self._spec)
        if at is None:
            self._known.steps.pop(self._key(step), None)
        else:
            self._known.sentences.pop(self._sentence_key(step, at), None)
        self._store()

    def _store(self) -> None:
        upkeep.store(self._spec, self._folder, blanks.for_spec(self._known, self._spec), self._secrets)


class AttendedRun(Stepper):
    """`position` is that of the last step that was taken, and -1 before the page has opened."""

    def __init__(self, visit: Visit, options: RunOptions, ask: Ask, approval: Callable[[], Approval]) -> None:
        self.script, self.hide, self._approval = visit.script, visit.secrecy.hide, approval
        self._person, secrets = _Person(ask), visit.contexts.undeclared
        self._lessons = _Replay(visit.script.spec, visit.script.values, options, secrets)
        self._exchange = _Exchange(self._person, visit.note, frozenset(), secrets)
        super().__init__(visit.script, visit.record, visit.contexts, self._lessons, self._exchange, options)
        self.script.foresee_anything()
        self.position = -1
        self._last: CurrentStep | None = None

    @property
    def witness(self) -> Witness | None:
        """Of the user whose turn it is."""
        return self._last.witness if self._last else None

    @property
    def memory(self) -> Memory:
        return self._context.memory

    def evidence(self, position: int) -> StepEvidence:
        return step_at(self._record, position)

    async def prepare(self) -> None:
        await self._mail_and_codes.prepare()

    async def _enter_context(self, step: Step) -> CurrentStep:
        self._last = await super()._enter_context(step)
        return self._last

    async def take_next(self, *, by_person: bool = False) -> StepJudgement:
        """With `by_person`, no other pilot begins it."""
        self._person.takes_every_step, self._person.was_asked = by_person, False
        self._exchange.approval = self._approval()
        self._lessons.read_again(self.script.spec)
        self.position += 1
        judgement = await self._run_step()
        if self._person.was_asked and is_admitted(self.evidence(self.position)):
            self._lessons.keep(self.position, self._exchange.approval)
        return judgement

    def take_back(self) -> None:
        """Forgets the last step. The page stays as that left it."""
        self._record.events[:] = (each for each in self._record.events if not _is_of(each, self.position))
        self.position -= 1

    def pass_over(self) -> None:
        """For a step that the person did by hand. It has no evidence, so no later one presses a final control."""
        self.position += 1

    def follow(self, spec: Spec) -> None:
        """Takes up a spec that differs only after the last step's actions."""
        del self.script.plan[self.position + 1 :]
        self.script.take_up(spec)
        self._lessons.read_again(spec)
        self._selectors = self.script.selectors()
        if self.position > 0:
            self.script.bind(self.position)
            step = self.script.steps[self.position]
            self.script.plan[self.position] = planning.plan_step(spec, step, self.script.values)
        self._record_plan()

    def judge_again(self) -> StepJudgement:
        """The last step, on the pages that it saw, with its expectations and their bindings as they now are."""
        self._lessons.read_again(self.script.spec)
        self._record.events[:] = self._as_if(self.position, self.script.steps[self.position], recalls=True).events
        return judge_step(self._record, self.position)

    def with_expectation(self, expectation: Expectation, page: Page | None = None) -> StepEvidence | None:
        """The last step that was carried out, as if it expected only that, and had ended on that page."""
        steps = map(self.evidence, range(self.position, -1, -1))
        if (last := next((each for each in steps if each.ended and each.ended.carried_out), None)) is None:
            return None
        step = replace(self.script.steps[last.position], expectations=(expectation,))
        return step_at(self._as_if(last.position, step, recalls=False, page=page), last.position)

    def _as_if(self, position: int, step: Step, *, recalls: bool, page: Page | None = None) -> Record:
        assert self._last
        values, trial = self.script.values, self._record.scratch()
        hidden, plan = self._contexts.redactor.struct, list(self.script.plan)
        planned = planning.plan_step(self.script.spec, step, values)
        plan[position] = structs.replace(plan[position], expectations=planned.expectations, variables=planned.variables)
        compiled = planning.compile_expectations(step, position, values)
        fixed: list[StepEvent] = [*compiled, *filter(None, [asked_for(plan, position, compiled)])]
        if recalls:
            recall_checks(replace(self._last, note=fixed.append), step)
        events: list[Event] = [hidden(structs.replace(trial.started, plan=tuple(plan))), *map(hidden, fixed)]
        for event in trial.events[1:]:
            if not _is_of(event, position):
                events.append(event)
            elif isinstance(event, Observed) and page:
                events.append(structs.replace(event, page=trial.store_page(page), settled=True, waiting_for=()))
            elif not isinstance(event, Compiled | Asked | Bound | Admitted):
                events.append(event)
        trial.events[:] = events
        if admitted := admit(step_at(trial, position), self.script.words_of(position)):
            trial.events.append(hidden(admitted))
        sentences = list(map(self._contexts.redactor.text, planning.sentences_of(step, values)))
        trial.events += bound(step_at(trial, position), sentences)
        return trial

    def bind_sentence(self, at: int, checks: tuple[Check, ...], *, defines: bool) -> None:
        """Saves what one of the last step's sentences means. Admission holds the checks to it on every run."""
        made = Compiled(self.position, at, checks, BY_PERSON, taught=True, defines=defines)
        self._lessons.read_again(self.script.spec)
        self._lessons.learn_taught_sentence(self.script.steps[self.position], made)
        self._lessons.keep(self.position, self._approval())

    def unbind(self, position: int, at: int | None) -> None:
        """Drops what is saved for a step's actions, or for one of its sentences."""
        self._lessons.forget(self.script.steps[position], at)

    async def try_out(self, words: str) -> Hands:
        """Has the built-in pilot do a step that the spec lacks, under the guards. Raises as that pilot does."""
        spec, values = self.script.spec, self.script.values
        marked, plain = expand(words, values, mark_variable), expand(words, values)
        step = Assignment(
            self.position, marked, plain, spec.settings.timeout, DEFAULT_MAX_ACTIONS, False, spec.path.parent
        )
        hands = Hands(self._witness, step, self.memory, lambda _: None, lambda _: "")
        await builtin.carry_out(hands)
        return hands
