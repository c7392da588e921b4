"""Runs the steps of one spec, writing the record as it goes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from msgspec import structs

from proofpass.browser import pictures
from proofpass.browser.witness import Witness
from proofpass.judge.evidence import step_at
from proofpass.judge.judgement import StepJudgement
from proofpass.judge.verdict import judge, judge_step
from proofpass.page.tree import Page
from proofpass.record.events import (
    Cause,
    Compiled,
    Declined,
    Ended,
    Gate,
    PlannedStep,
    StepEvent,
    Trouble,
    Troubled,
    Verdict,
)
from proofpass.record.log import Record
from proofpass.record.remarks import Began, Checked, Pictured, SignedIn, Trusted
from proofpass.runner.acting import carry_out, open_address
from proofpass.runner.consulting import PilotExchange
from proofpass.runner.contexts import UserContext, UserContexts
from proofpass.runner.current_step import CurrentStep
from proofpass.runner.forwarding import run_forward
from proofpass.runner.inputs import recorded_conditions
from proofpass.runner.mail_and_codes import MailAndCodes
from proofpass.runner.observing import observe
from proofpass.runner.options import RunOptions
from proofpass.runner.outlines import outlines_of
from proofpass.runner.script import Script, selectors_of
from proofpass.runner.sweeping import whole_before
from proofpass.runner.teaching import RunReplay
from proofpass.spec.errors import SpecError
from proofpass.spec.model import DEFAULT_TIMEOUT, Spec, Step

Author = Callable[[Page], Awaitable[Spec | None]]
"""Writes a spec as it runs: given the page, it returns the spec with one more step, or None to end it."""


class AuthorLeft(Exception):
    """The code that was writing the spec stopped before its end."""


class Stepper:
    def __init__(
        self,
        script: Script,
        record: Record,
        contexts: UserContexts,
        replay: RunReplay,
        outside: PilotExchange | None,
        options: RunOptions,
    ) -> None:
        self._script, self._record, self._contexts, self._replay = script, record, contexts, replay
        self._outside, self._options = outside, options
        self._mail_and_codes = MailAndCodes(script, contexts.redactor, options.proxy, self._note)
        self._selectors = script.selectors()
        self._last_steps: dict[str, int] = {}
        self._ended: set[int] = set()
        self._scaling: list[tuple[Pictured, asyncio.Task[bytes]]] = []
        self._shots: dict[Page, pictures.Shot | None] = {}
        self._context: UserContext
        self.position = 0

    @property
    def _witness(self) -> Witness:
        return self._context.witness

    def _note(self, event: StepEvent) -> None:
        self._record.events.append(self._contexts.redactor.struct(event))

    async def run(self, on_step: Callable[[StepJudgement], None], author: Author | None = None) -> None:
        """Up to the teardown."""
        await self._mail_and_codes.prepare()
        if author:
            self._script.foresee_anything()
        async with self._keeping_pictures():
            while True:
                judgement = await self._run_step()
                following = self._script.steps[self.position + 1 : self.position + 2]
                is_last = judgement.stops_run or not (author or (following and not following[0].teardown))
                if self.position or is_last:
                    await self._picture(final=is_last, large=any(f.gate == Gate.AWAITING for f in judgement.findings))
                if is_last and not judgement.stops_run:
                    judgement = await self._await_late_outcomes() or judgement
                on_step(judgement)
                if is_last:
                    break
                if author and not following and not await self._grow(author):
                    await self._await_late_outcomes()
                    break
                self.position += 1

    async def _await_late_outcomes(self) -> StepJudgement | None:
        """The last step's judgement, where there was news."""
        count, steps = len(self._record.events), self._script.steps
        seconds = max((step.timeout for step in steps if step.do and not step.teardown), default=0.0)
        for user, position in self._last_steps.items() if seconds else ():
            events = self._record.events
            at = next(at for at, event in enumerate(events) if isinstance(event, Ended) and event.step == position)
            # Marked first, so that a run which is cut short here does not pass.
            ended, events[at] = events[at], structs.replace(events[at], has_sequel=True)
            if forwarded := await run_forward(self._contexts.by_user[user].witness, self._record, position, seconds):
                self._note(forwarded)
            else:
                events[at] = ended
        if len(self._record.events) == count:
            return None
        judgement = judge_step(self._record, self.position)
        if judgement.verdict is not Verdict.PASSED:
            await self._witness.look(0)
            self._shots.clear()
            await self._picture(final=True)
        return judgement

    def _is_disputed(self) -> bool:
        """Judged afresh, since a write of an earlier step may have failed by now."""
        steps = judge(self._record).steps[: self.position]
        if self._script.steps[self.position].teardown:
            return any(step.findings for step in steps if step.position in self._ended)
        return any(step.verdict is not Verdict.PASSED for step in steps)

    async def tear_down(self, on_step: Callable[[StepJudgement], None]) -> None:
        """After a step that did not hold the page is anyone's guess, so only a `goto` takes it up again."""
        is_on_track = True
        async with self._keeping_pictures():
            for position, step in enumerate(self._script.steps):
                if step.teardown and (is_on_track or step.goto):
                    self.position = position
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
                event, task = self._scaling.pop(0)
                self._note(structs.replace(event, picture=self._record.store(await task)))

    async def _grow(self, author: Author) -> bool:
        spec = await author(self._witness.page)
        if spec is None:
            return False
        self._script.take_up(spec)
        self._replay.follow(spec)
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
        started = structs.replace(started, conditions=recorded_conditions(script.spec))
        self._record.events[0] = self._contexts.redactor.struct(started)

    async def _picture(self, *, final: bool, large: bool = False) -> None:
        page, window = self._witness.page, self._witness.window
        # A step that only looked, and saw the same page, shows what the one before it showed.
        shot = self._shots.get(page) or await pictures.capture(window, page)
        self._shots = {page: shot}
        if shot:
            scaling = asyncio.create_task(pictures.scaled(shot, final=final or large))
            step = step_at(self._record, self.position)
            outlines = await outlines_of(step, window.tab)
            is_stuck = step.ended and not step.ended.carried_out
            offer = await self._replay.offer_at(self.position, window.tab) if is_stuck else None
            self._scaling.append((Pictured(self.position, "", final, outlines, offer), scaling))

    async def _run_step(self) -> StepJudgement:
        position, began, step = self.position, time.monotonic(), self._script.steps[self.position]
        self._note(Began(position))
        compiled = self._bind(step)
        current = await self._enter_context(step)
        whole = await whole_before(self._witness, self._script.words_of(position), self._script.checks_after(position))
        start = whole or self._witness.page
        if self._options.saboteur:
            await self._options.saboteur(self._witness, position, self._note)
        carried_out = compiled is not None and await carry_out(current, step, compiled)
        while self._replay.problems:
            self._note(Troubled(position, Trouble.REPLAY_FILE, self._replay.problems.pop(0)))
        acts = current.acts()
        if acts:
            self._shots.clear()
        waited = acts[-1].milliseconds / 1000 if acts else 0
        deadline = time.monotonic() + step.timeout - (waited if self._witness.view.waiting_for else 0)
        judgement = await observe(
            current, step, start, carried_out, len(acts), began, deadline, began_whole=bool(whole)
        )
        for at, judged in enumerate(judgement.expectations):
            for index, result in enumerate(judged.checks):
                self._note(Checked(position, at, index, result.outcome))
        for origin, ground in self._witness.window.traffic.trust.drain():
            self._note(Trusted(position, origin, ground))
        self._ended.add(position)
        if self._options.trace:
            await self._witness.window.mark_in_trace(judgement.plan.do or judgement.plan.goto or "Expect")
        return judgement

    def _bind(self, step: Step) -> list[Compiled] | None:
        """None where the step needs a remembered value that is missing, or that does not fit its use."""
        planned = self._script.plan[self.position]
        if step.problem:
            self._note(Declined(self.position, Cause.UNREADABLE, step.problem, suggestion=step.advice))
            return None
        try:
            compiled = self._script.bind(self.position)
            self._selectors += selectors_of(step, compiled, self._script.values)
        except SpecError as error:
            self._note(Declined(self.position, Cause.NO_VALUE, error.cause))
            return None
        if self._script.plan[self.position] != planned:
            self._record_plan()
        return compiled

    async def _enter_context(self, step: Step) -> CurrentStep:
        is_new = step.user not in self._contexts.by_user
        context = await self._contexts.open_for(step.user)
        has_moved, self._context = not is_new and context is not self._context, context
        window, selectors = context.witness.window, tuple(dict.fromkeys(self._selectors))
        is_stale, window.selectors = has_moved or (not is_new and selectors != window.selectors), selectors
        is_stale |= not is_new and step.teardown and self._last_steps.pop(step.user, None) is not None
        if not step.teardown:
            self._last_steps[step.user] = self.position
        context.witness.begin_step(self.position, step.timeout, self._script.plan[self.position].do)
        context.witness.attend_to(self._script.checks(), self._record.started.policy.oracles)
        window.reports.clipboard.keeps_text = self._script.asks_what_is_copied(self.position)
        current = CurrentStep(
            *(self.position, self._script, self._record, context, self._replay, self._mail_and_codes, self._outside),
            note=self._note,
            refusal=self._options.refusal or str,
            follows_dispute=self._is_disputed,
        )
        if is_new and context.session:
            self._note(SignedIn(self.position, context.session.login))
        if is_new and self.position and not step.goto:
            await open_address(current, self._script.plan[0].goto, step.timeout, incidental=True)
        elif is_stale:
            await context.witness.look(step.timeout)
        if has_moved:
            context.witness.start_afresh()
        return current
