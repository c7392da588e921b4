"""The test that is open: one attended run of it, which goes as far as it is told and stops where it is stuck."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

from proofpass.browser import gestures
from proofpass.browser.errors import BrowserLost, DocumentGone
from proofpass.browser.gestures import Gesture
from proofpass.browser.launch import Chromium
from proofpass.browser.tab import Tab
from proofpass.browser.witness import Witness
from proofpass.page.tree import Page
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.pilot.person.asking import Answer, GiveUp, Question, consult
from proofpass.record import actions
from proofpass.record.events import Approval, Troubled, Verdict
from proofpass.runner.attended import AttendedRun
from proofpass.runner.logins import SessionProvider, logins_of
from proofpass.runner.options import RunOptions
from proofpass.runner.sessions import KnownSessions
from proofpass.runner.visit import Visit
from proofpass.spec.model import Spec
from proofpass.studio.changes import first_change
from proofpass.studio.moments import Moments
from proofpass.studio.panel import Refusal
from proofpass.studio.results import StepResult, result_of
from proofpass.studio.screen import Screen, numbered
from proofpass.studio.subjects import SentenceQuestion, first_unresolved

_STOP_SECONDS = 0.05

GestureHook = Callable[[Gesture, Callable[[], Awaitable[None]]], Awaitable[None]]
"""Is handed each of the person's gestures, and a way to send it to the page."""


class Session:
    def __init__(
        self,
        spec: Spec,
        options: RunOptions,
        chromium: Chromium,
        screen: Screen,
        changed: Callable[[], None],
        approval: Callable[[], Approval],
    ) -> None:
        self.spec, self._options, self._chromium = spec, options, chromium
        self._screen, self._changed, self._approval = screen, changed, approval
        self.run: AttendedRun | None = None
        self.results: dict[int, StepResult] = {}
        self.moments = Moments()
        self.question: Question | None = None
        """Of the step in hand, which waits for the answer."""
        self.sentence: SentenceQuestion | None = None
        """Of the last step, which has ended."""
        self.trouble = ""
        """What ended the run, which can then only begin again."""
        self.is_touched = False
        """The person has used the page since the last step."""
        self.confirmation = actions.Answer(accept=False)
        """To those that the person's own input brings."""
        self.last_dialog = ""
        self.on_gesture: GestureHook | None = None
        self._closing, self._turn = AsyncExitStack(), asyncio.Lock()
        self._work: asyncio.Task[None] | None = None
        self._answers: asyncio.Queue[Answer] = asyncio.Queue()
        self._until = self._goal = self._to_correct = 0
        self._page: Page | None = None
        self._visit: Visit | None = None

    @property
    def position(self) -> int:
        return self.run.position if self.run else -1

    @property
    def end(self) -> int:
        """The last position before the teardown."""
        return sum(not step.teardown for step in self.spec.steps)

    @property
    def is_running(self) -> bool:
        return self._work is not None and not self._work.done()

    @property
    def tab(self) -> Tab | None:
        with suppress(BrowserLost):
            return self.run.witness.window.tab if self.run and self.run.witness else None
        return None

    @property
    def witness(self) -> Witness:
        if self.run is None or self.run.witness is None or self.tab is None:
            raise Refusal("The test's page is not open. Start it over.")
        return self.run.witness

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[AttendedRun]:
        """No step begins and no gesture is passed on meanwhile."""
        if self.is_running:
            raise Refusal("A step is running. Wait for it, or pause the test.")
        async with self._turn:
            if self.run is None or self.trouble or self.position < 0:
                raise Refusal("The test's page is not open. Start it over.")
            yield self.run

    async def live_page(self) -> Page:
        """As it is now, without waiting for it to settle."""
        window = self.witness.window
        page = window.as_page((await window.read()).snapshot)
        # All that is worked out about a page is kept with it.
        known = (each for each in (self.witness.page, self._page) if each and each.snapshot == page.snapshot)
        self._page = next(known, page)
        return self._page

    async def pass_on(self, gesture: Gesture) -> None:
        """All of a person's input to the live page comes through here."""
        if self.question and isinstance(gesture, gestures.Wheel) and self.tab:
            return await gestures.send(self.witness.window, gesture)
        with suppress(Refusal):
            async with self.paused():
                if not (self.is_touched or isinstance(gesture, gestures.Move | gestures.Wheel)):
                    self.is_touched = True
                    await self.ask_about(None)
                    self._changed()
                window = self.witness.window
                window.answer, window.refuses = self.confirmation, None
                send = partial(gestures.send, window, gesture)
                await (self.on_gesture(gesture, send) if self.on_gesture else send())
                if self.last_dialog != (said := next((each.message for each in window.reports.dialogs[::-1]), "")):
                    self.last_dialog = said
                    self._changed()
        return None

    async def go_to(self, position: int, *, afresh: bool = False, correcting: bool = False) -> None:
        """Sets the run going. A step that lies behind is reached from the beginning, in a new browser context."""
        await self.stop()
        afresh |= self.run is None or bool(self.trouble) or self.tab is None
        if self.run and not afresh and 0 < position == self.position and not self.run.evidence(position).acts:
            self._forget_last_step(self.run)
        self._until = self._goal = min(position, len(self.spec.steps))
        self.sentence, self._to_correct = None, position * correcting
        self._work = asyncio.create_task(self._walk(afresh=afresh or position <= self.position))
        self._work.add_done_callback(lambda _: self._changed())

    async def go_on(self) -> None:
        """To where the run was going, if the step that it stuck at now holds."""
        result = self.results.get(self.position)
        if result and result.verdict == Verdict.PASSED and self.position < self._goal:
            await self.go_to(self._goal)

    async def has_stopped(self) -> None:
        """Returns when the run does, or asks for a pick."""
        while self.is_running and not self.question:
            await asyncio.sleep(_STOP_SECONDS)

    async def ask_about(self, at: int | None) -> None:
        """One of the last step's sentences, or none."""
        self.sentence = SentenceQuestion(self.run.evidence(self.position), at) if self.run and at is not None else None
        self._screen.drop_outlines()
        if self.sentence:
            await self._screen.outline("candidates", self.sentence.outlined)

    async def _ask_about_what_is_unresolved(self, run: AttendedRun) -> None:
        step, result = run.script.steps[run.position], self.results[run.position]
        is_stuck = result.verdict == Verdict.INCOMPLETE and not self.is_touched
        await self.ask_about(first_unresolved(step, run.evidence(run.position)) if is_stuck else None)

    async def stop(self) -> None:
        """After the step in hand, which is given up if it waits for a pick."""
        self._until = -1
        if self.question:
            self.answer(GiveUp())
        if self._work:
            await asyncio.wait([self._work])

    async def begin_again(self, spec: Spec) -> None:
        await self.stop()
        self.spec = spec
        await self.go_to(self.end, afresh=True)

    async def take_up(self, spec: Spec, *, done_by_hand: int = 0) -> None:
        """After an edit: does again no more than it must. `done_by_hand` steps after the last one count as taken."""
        await self.stop()
        change, self.spec, run = first_change(self.spec, spec), spec, self.run
        await self.ask_about(None)
        if run is None or self.trouble or self.position < 0:
            return None
        if change.position < self.position or (change.position == self.position and change.is_of_its_actions):
            if change.position != self.position or not change.position or run.evidence(self.position).acts:
                return await self.go_to(change.position or self.position, afresh=True)
            self._forget_last_step(run)
            run.follow(spec)
            return await self.go_to(change.position)
        run.follow(spec)
        if change.position == self.position:
            await self.judge_again()
        for _ in range(done_by_hand):
            run.pass_over()
        return None

    async def judge_again(self) -> None:
        """The last step, after its expectations or their bindings have changed."""
        if self.run and self.position in self.results and self.run.evidence(self.position).ended:
            self.results[self.position] = result_of(self.run, self.run.judge_again())
            await self.moments.after_step(self.run, is_same_page=not self.is_touched)
            await self._ask_about_what_is_unresolved(self.run)

    def answer(self, answer: Answer) -> None:
        if self.question is None:
            raise Refusal("No step is waiting for a pick.")
        self.question = None
        self._answers.put_nowait(answer)

    async def close(self) -> None:
        await self.stop()
        async with self._turn:
            await self._end_the_run()

    def _forget_last_step(self, run: AttendedRun) -> None:
        self.results.pop(run.position, None)
        self.moments.forget(run.position)
        run.take_back()

    async def _end_the_run(self) -> None:
        """With its teardown, so that what it made does not pile up in the app."""
        run, is_alive = self.run, self.tab and not self.trouble
        self.run, self.results, self.moments = None, {}, Moments()
        if run and is_alive and run.position <= self.end:
            with suppress(Exception):
                await run.tear_down(lambda _: None)
        await self._closing.aclose()

    async def _walk(self, *, afresh: bool) -> None:
        async with self._turn:
            try:
                run = await self._begin() if afresh or self.run is None else self.run
                while run.position < max(self._until, 0) and await self._has_taken_next(run):
                    pass
            except Exception as error:
                self.trouble = self._explain(error)

    async def _begin(self) -> AttendedRun:
        await self._end_the_run()
        self.trouble, self.is_touched, self._visit = "", False, None
        self._changed()
        await self._chromium.ready()
        options = replace(self._options, sessions=KnownSessions())
        visit = self._visit = await self._closing.enter_async_context(Visit(self.spec, options, self._chromium))
        provider = SessionProvider(options, self._chromium, self.spec.root)
        visit.contexts.sign_in({user: await provider.session(login) for user, login in logins_of(self.spec).items()})
        self.run = AttendedRun(visit, options, self._ask, self._approval)
        await self.run.prepare()
        return self.run

    def _explain(self, error: Exception) -> str:
        if self._visit is None:
            return str(error)
        self._visit.note_trouble(error, max(self.position, 0))
        trouble = self._visit.record.events[-1]
        assert isinstance(trouble, Troubled)
        return self._visit.secrecy.hide(trouble.message)

    async def _has_taken_next(self, run: AttendedRun) -> bool:
        """Whether the step held, so that the run may go on."""
        self._screen.drop_outlines()
        if run.witness:
            await self.catch_up()
            self.moments.watch(run.witness)
        self._changed()
        judgement = await run.take_next(by_person=0 < self._to_correct == run.position + 1)
        await self.moments.after_step(run)
        self.results[run.position] = result_of(run, judgement)
        await self._ask_about_what_is_unresolved(run)
        self._to_correct *= self._to_correct != run.position
        return judgement.verdict is Verdict.PASSED

    async def catch_up(self) -> None:
        """Before a pilot acts. What the person did is no part of its step."""
        witness = self.witness
        if self.is_touched:
            self.is_touched, self.last_dialog = False, ""
            await witness.look(self.spec.settings.timeout)
            witness.effect()
            witness.start_afresh()
            return
        with suppress(DocumentGone):
            if await self.live_page() is witness.page:
                return
        await witness.look(self.spec.settings.timeout)

    async def _ask(self, hands: Hands, declined: Decline | None) -> None:
        await consult(hands, declined, self._pose)

    async def _pose(self, question: Question) -> Answer:
        if self._until < 0 or self.run is None:
            return GiveUp()
        self.question = question
        self._changed()
        await self._screen.outline("candidates", numbered(question.candidates), scrolls=True)
        answer = await self._answers.get()
        self._screen.drop_outlines()
        if not isinstance(answer, GiveUp):
            # The page has had the person's thinking time in which to change.
            await self.witness.look(self.spec.settings.timeout)
        return answer
