"""Runs the steps of one spec, writing the record as it goes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import cast

from msgspec import structs

from proofpass.browser import pictures
from proofpass.browser.input import Order
from proofpass.browser.witness import Witness
from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import StepJudgement
from proofpass.judge.taught.expectations import is_open_to_teaching, sentence_of
from proofpass.judge.taught.sentences import Sentence
from proofpass.judge.verdict import judge_step
from proofpass.language.tokens import tokenize
from proofpass.page.tree import Page
from proofpass.pilot.builtin import pilot as builtin
from proofpass.pilot.hands import Assignment, Hands
from proofpass.pilot.outcomes import Decline, Undelivered
from proofpass.pilot.outside import PilotUnavailable, SentenceRequest
from proofpass.pilot.replay.pilot import replay
from proofpass.record.actions import Action, Effect, Verb
from proofpass.record.events import (
    Acted,
    Began,
    Cause,
    Checked,
    Compiled,
    Declined,
    Ended,
    Event,
    Observed,
    Outcome,
    Pictured,
    PlannedStep,
    SignedIn,
    StepEvent,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record
from proofpass.runner.cast import Cast, Seat
from proofpass.runner.consulting import Consultant
from proofpass.runner.errands import Errands
from proofpass.runner.options import RunOptions
from proofpass.runner.remembering import remember
from proofpass.runner.script import Script, selectors_of
from proofpass.runner.teaching import Notebook
from proofpass.spec.errors import SpecError
from proofpass.spec.model import DEFAULT_TIMEOUT, Spec, Step

_LOOK_AGAIN_SECONDS = 0.3
# A page that had settled is not called unsettled for one request that begins just as the time is up.
_GRACE_SECONDS = 1.0
_SLOW_READ_SECONDS = 10.0
_GATES_ON_WORK_SO_FAR = frozenset(
    {"input-lost", "handler-threw", "success-over-failed-write", "write-not-confirmed"}
    | {"value-not-in-step", "page-instruction-followed"}
)


Author = Callable[[Page], Awaitable[Spec | None]]
"""Writes a spec as it runs: given the page, it returns the spec with one more step, or None to end it."""


class AuthorLeft(Exception):
    """The code that was writing the spec stopped before its end."""


class AddressRefused(Exception):
    pass


class Stepper:
    def __init__(
        self,
        script: Script,
        record: Record,
        people: Cast,
        notebook: Notebook,
        consultant: Consultant | None,
        options: RunOptions,
    ) -> None:
        self._script, self._record, self._cast, self._notebook = script, record, people, notebook
        self._consultant, self._options = consultant, options
        self._errands = Errands(script, people.redactor, options.proxy, self._note)
        self._selectors = script.selectors()
        self._disputed = self._gate_fired = False
        self._scaling: list[tuple[int, bool, asyncio.Task[bytes]]] = []
        self._seat: Seat
        self.position = 0

    @property
    def _witness(self) -> Witness:
        return self._seat.witness

    def _note(self, event: StepEvent) -> None:
        self._record.events.append(cast(Event, self._cast.redactor.struct(event)))

    async def run(self, on_step: Callable[[StepJudgement], None], author: Author | None = None) -> None:
        """Up to the teardown."""
        await self._errands.prepare()
        async with self._keeping_pictures():
            while True:
                judgement = await self._run_step()
                following = self._script.steps[self.position + 1 : self.position + 2]
                is_last = judgement.stops_run or not (author or (following and not following[0].teardown))
                if self.position or is_last:
                    await self._picture(final=is_last)
                on_step(judgement)
                self._disputed |= judgement.verdict is not Verdict.PASSED
                if is_last or (author and not await self._grow(author)):
                    break
                self.position += 1

    async def tear_down(self, on_step: Callable[[StepJudgement], None]) -> None:
        """After a step that did not hold the page is anyone's guess, so only a `goto` takes it up again."""
        is_on_track = True
        async with self._keeping_pictures():
            for position, step in enumerate(self._script.steps):
                if step.teardown and (is_on_track or step.goto):
                    self.position, self._disputed = position, self._gate_fired
                    judgement = await self._run_step()
                    is_on_track = not judgement.stops_run
                    if judgement.verdict is not Verdict.PASSED:
                        await self._picture(final=False)
                    on_step(judgement)

    @asynccontextmanager
    async def _keeping_pictures(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            while self._scaling:
                position, final, task = self._scaling.pop(0)
                self._note(Pictured(position, self._record.store(await task), final))

    async def _grow(self, author: Author) -> bool:
        spec = await author(self._witness.page)
        if spec is None:
            return False
        self._script.take_up(spec)
        self._notebook.follow(spec)
        self._selectors = self._script.selectors()
        self._record_plan()
        self._witness.window.selectors = tuple(dict.fromkeys(self._selectors))
        await self._witness.look(DEFAULT_TIMEOUT)
        return True

    def leave_unfinished(self) -> None:
        """An author had more to say, so the plan gets a step that never ran."""
        plan = self._script.plan
        plan.append(PlannedStep(plan[-1].number + 1, do="The rest of the test"))
        self.position = len(plan) - 1
        self._record_plan()

    def _record_plan(self) -> None:
        script = self._script
        started = structs.replace(self._record.started, spec_text=script.spec.text, plan=tuple(script.plan))
        self._record.events[0] = self._cast.redactor.struct(started)

    async def _picture(self, *, final: bool) -> None:
        if shot := await pictures.capture(self._witness.window):
            self._scaling.append((self.position, final, asyncio.create_task(pictures.scaled(shot, final=final))))

    async def _run_step(self) -> StepJudgement:
        position, began, step = self.position, time.monotonic(), self._script.steps[self.position]
        self._note(Began(position))
        compiled = self._bind(step)
        await self._take_seat(step)
        start = self._witness.page
        if self._options.saboteur:
            await self._options.saboteur(self._witness, position, self._note)
        carried_out = compiled is not None and await self._carry_out(step, compiled)
        while self._notebook.problems:
            self._note(Troubled(position, Trouble.REPLAY_FILE, self._notebook.problems.pop(0)))
        acts = self._acts()
        waited = acts[-1].milliseconds / 1000 if acts else 0
        deadline = time.monotonic() + step.timeout - (waited if self._witness.view.waiting_for else 0)
        judgement = await self._observe(step, start, carried_out, len(acts), began, deadline)
        for at, judged in enumerate(judgement.expectations):
            for index, result in enumerate(judged.checks):
                self._note(Checked(position, at, index, result.outcome, result.seen))
        self._gate_fired |= bool(judgement.findings)
        if self._options.trace:
            await self._witness.window.mark_in_trace(judgement.plan.do or judgement.plan.goto or "Expect")
        return judgement

    def _acts(self) -> list[Acted]:
        return [event for event in self._record.events if isinstance(event, Acted) and event.step == self.position]

    def _bind(self, step: Step) -> list[Compiled] | None:
        """None where the step needs a remembered value that is missing, or that does not fit its use."""
        planned = self._script.plan[self.position]
        try:
            compiled = self._script.bind(self.position)
        except SpecError as error:
            self._note_decline(Decline(Cause.NO_VALUE, error.cause))
            return None
        if self._script.plan[self.position] != planned:
            self._record_plan()
        self._selectors += selectors_of(step, compiled, self._script.values)
        return compiled

    async def _take_seat(self, step: Step) -> None:
        is_new = step.user not in self._cast.seats
        seat = await self._cast.seat(step.user)
        has_moved, self._seat = not is_new and seat is not self._seat, seat
        window, selectors = seat.witness.window, tuple(dict.fromkeys(self._selectors))
        is_stale, window.selectors = has_moved or (not is_new and selectors != window.selectors), selectors
        seat.witness.attend_to(self._script.checks(), self._record.started.policy.oracles)
        if is_new and seat.session:
            self._note(SignedIn(self.position, seat.session.login))
        if is_new and self.position and not step.goto:
            await self._open(self._script.plan[0].goto, step.timeout, incidental=True)
        elif is_stale:
            await seat.witness.look(step.timeout)
        if has_moved:
            seat.witness.start_afresh()

    async def _carry_out(self, step: Step, compiled: list[Compiled]) -> bool:
        for event, expectation in zip(compiled, step.expectations, strict=True):
            self._note(event)
            if expectation.sentence:
                self._notebook.learn_sentence(expectation.sentence, event.checks, event.by)
        recalled = self._recall_checks(step)
        unread = any(event.problem and event.expectation not in recalled for event in compiled)
        if step.mail:
            mailed = await self._errands.fetch_mail(step.mail, self.position, step.timeout)
            if mailed.problem or (mailed.link and not await self._open(mailed.link, step.timeout)):
                return False
            if mailed.link and not (step.do or step.goto):
                return True
        await self._errands.refresh_codes(self.position)
        return await self._act(step, unreadable=unread and self._consultant is None)

    async def _open(self, address: str, seconds: float, *, incidental: bool = False) -> bool:
        began, action = time.monotonic(), Action(Verb.GOTO, value=address, incidental=incidental)
        attempt = await self._witness.attempt(Order(action), seconds)
        took = round((time.monotonic() - began) * 1000)
        self._note(Acted(self.position, action, attempt.delivery, attempt.effect, attempt.detail, milliseconds=took))
        return attempt.delivery.arrived and not attempt.effect.refused_address

    def _recall_checks(self, step: Step) -> set[int]:
        """Notes the checks that were taught for the step's sentences, and returns which sentences have some."""
        plan, recalled = self._script.plan[self.position], set()
        words_so_far = "\n".join(earlier.do for earlier in self._script.plan[: self.position + 1])
        for at, expectation in enumerate(step.expectations):
            sentence = Sentence(plan.expectations[at], plan.variables, words_so_far)
            if saved := self._notebook.taught_sentence(expectation.sentence, sentence):
                self._note(Compiled(self.position, at, saved.checks, saved.by, taught=True))
                recalled.add(at)
        return recalled

    async def _act(self, step: Step, *, unreadable: bool) -> bool:
        plan, witness = self._script.plan[self.position], self._witness
        if plan.goto:
            return await self._open(plan.goto, step.timeout)
        if not step.do:
            # An action and its expectation may be written as two steps, and a brief message spans both.
            previous = self._script.steps[self.position - 1]
            if previous.expectations or not previous.do:
                witness.start_afresh()
            return True
        hands = Hands(
            witness, self._assignment(step, unreadable), self._seat.memory, self._note, self._record.store_page
        )
        try:
            await self._pilot(step, hands)
        except Decline as decline:
            self._note_decline(decline)
        except Undelivered:
            if hands.teacher:
                self._notebook.learn_step(step, hands)
        except PilotUnavailable:
            pass
        else:
            self._notebook.learn_step(step, hands)
            return True
        return False

    def _note_decline(self, why: Decline) -> None:
        self._note(Declined(self.position, why.cause, why.message, why.unplaced, why.nearest, why.suggestion))

    def _assignment(self, step: Step, unreadable: bool) -> Assignment:
        return Assignment(
            position=self.position,
            words=self._script.words_of(self.position),
            plain_words=self._script.plan[self.position].do,
            timeout=step.timeout,
            max_actions=step.max_actions,
            allow_final=step.allow_final,
            folder=self._script.spec.path.parent,
            is_disputed=lambda: self._disputed or unreadable or bool(self._refusal()) or self._disputed_so_far(),
            next_words=self._script.words_of(self.position + 1),
            root=self._script.spec.root,
        )

    def _refusal(self) -> str:
        return self._options.refusal() if self._options.refusal else ""

    def _disputed_so_far(self) -> bool:
        """Whether a gate objects to what this step has done up to now."""
        if not (acts := self._acts()):
            return False
        trial = self._trial(self._witness.before, True, len(acts), Effect())
        gates = {finding.gate for finding in judge_step(trial, self.position).findings}
        return not gates.isdisjoint(_GATES_ON_WORK_SO_FAR)

    async def _pilot(self, step: Step, hands: Hands) -> None:
        consultant, declined = self._consultant, None
        if consultant is None or not consultant.takes(step):
            try:
                return await self._pilot_from_within(step, hands)
            except Decline as decline:
                # A guard binds every pilot, and no pilot can know which of two controls the author meant.
                if consultant is None or decline.cause not in (Cause.UNREADABLE, Cause.MISSING):
                    raise
                declined = decline
        await consultant.carry_out(hands, declined)
        return builtin.remember_subject(self._seat.memory, tokenize(hands.step.words))

    async def _pilot_from_within(self, step: Step, hands: Hands) -> None:
        saved = self._notebook.saved_step(step, hands.step.words)
        clauses_done = await replay(hands, saved) if saved else 0
        if clauses_done is None:
            builtin.remember_subject(self._seat.memory, tokenize(hands.step.words))
        else:
            hands.begin_again(clauses_done)
            await builtin.carry_out(hands, clauses_done)

    def _trial(self, start: Page, carried_out: bool, acts: int, late: Effect) -> Record:
        """The record as it would be if the step ended now."""
        witness, trial = self._witness, self._record.scratch()
        view = witness.view
        glimpses = tuple(map(trial.store_page, witness.glimpses()))
        # The blank tab before the opening page is no evidence.
        earlier = [trial.store_page(page) if self.position else "" for page in (start, witness.before)]
        observed = Observed(
            self.position,
            trial.store_page(view.page),
            not view.waiting_for,
            earlier[0],
            earlier[1],
            glimpses,
            view.waiting_for or view.left_over,
            late,
        )
        trial.events += [witness.window.redactor.struct(observed), Ended(self.position, carried_out, acts)]
        return trial

    async def _observe(
        self, step: Step, start: Page, carried_out: bool, acts: int, began: float, deadline: float
    ) -> StepJudgement:
        """Waits until the judge finds every check held, or the time is up, and keeps that evidence."""
        witness, late, may_ask = self._witness, Effect(), carried_out
        while True:
            trial = self._trial(start, carried_out, acts, late)
            if carried_out:
                await self._seat.surveyor.serve_expectations(trial, self.position)
            wanted = step.remember if carried_out else ()
            read = [remember(each, witness.page, self.position, self._script.values) for each in wanted]
            trial.events[-1:-1] = read
            judgement = judge_step(trial, self.position, heed_optional=False)
            holds = all(result.outcome is Outcome.HELD for result in judgement.checks) and all(r.value for r in read)
            if not holds and await self._look_again(deadline):
                late = _joined(late, witness.effect())
                continue
            time_left = deadline - time.monotonic()
            if not (may_ask and await self._ask_for_checks(step, trial, judgement)):
                break
            may_ask, deadline = False, time.monotonic() + time_left
        if refusal := self._refusal():
            raise AddressRefused(refusal)
        self._script.values |= {each.name: each.value for each in read if each.value}
        is_watched = carried_out and not step.teardown
        if (is_watched and await self._seat.surveyor.watch(trial, self.position)) or step.optional:
            judgement = judge_step(trial, self.position)
        ended = Ended(self.position, carried_out, acts, round((time.monotonic() - began) * 1000))
        trial.events[-1] = ended
        self._record.adopt(trial)
        return judgement

    async def _ask_for_checks(self, step: Step, trial: Record, judgement: StepJudgement) -> bool:
        """Puts each sentence that the grammar left open to the outside pilot. Returns whether there was one."""
        consultant, evidence, asked = self._consultant, steps_of(trial)[self.position], False
        if consultant is None or judgement.verdict is Verdict.FAILED or any(f.excuses_app for f in judgement.findings):
            return False
        for at, (expectation, result) in enumerate(zip(step.expectations, judgement.expectations, strict=True)):
            if not expectation.sentence or at in evidence.taught or not is_open_to_teaching(result):
                continue
            unread = result.problem or next(c.seen for c in result.checks if c.outcome is Outcome.UNDECIDED)
            request = SentenceRequest(
                result.source, self._witness.page, "", self.position, self._note, unread, evidence.plan.do
            )
            asked = True
            try:
                checks = await consultant.checks_for(sentence_of(evidence, at), at, request)
            except Decline as decline:
                self._note_decline(decline)
                break
            if not checks:
                break
            self._notebook.learn_taught_sentence(self.position, expectation.sentence, checks, consultant.pilot.name)
        return asked

    async def _look_again(self, deadline: float) -> bool:
        """Returns once there is something new to judge; False when the time is up."""
        witness = self._witness
        seen = (witness.page, witness.view.waiting_for, witness.view.left_over)
        while (left := deadline - time.monotonic()) > 0:
            await witness.window.wait_for_change(min(left, _LOOK_AGAIN_SECONDS))
            began = time.monotonic()
            await witness.look(max(deadline - began, 0 if witness.view.waiting_for else _GRACE_SECONDS))
            if time.monotonic() > max(deadline, began) + _SLOW_READ_SECONDS:
                self._note(
                    Troubled(
                        self.position, Trouble.SLOW_READ, f"reading the page took {time.monotonic() - began:.0f} s"
                    )
                )
            if seen != (witness.page, witness.view.waiting_for, witness.view.left_over) or witness.has_news():
                return True
        return False


def _joined(first: Effect, second: Effect) -> Effect:
    most = 40
    requests = {request.id: request for request in (*first.requests, *second.requests)}
    return Effect(
        appeared=tuple(dict.fromkeys(first.appeared + second.appeared))[:most],
        vanished=tuple(dict.fromkeys(first.vanished + second.vanished))[:most],
        address=second.address or first.address,
        new_document=first.new_document or second.new_document,
        fields=(first.fields + second.fields)[:most],
        other=tuple(dict.fromkeys(first.other + second.other)),
        requests=tuple(requests.values()),
        errors=tuple(dict.fromkeys(first.errors + second.errors)),
        dialogs=first.dialogs + second.dialogs,
        downloads=first.downloads + second.downloads,
        refused_address=first.refused_address or second.refused_address,
    )
