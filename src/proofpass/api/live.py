"""A test whose steps come from Python code, one call at a time.

Invariant: the run can pass only if the caller's code reached its end, and every step held.
"""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Self

from proofpass.api.engine import Engine
from proofpass.api.reading import GrowingSpec
from proofpass.api.results import NotPassed, Result, WrongCall, wrong_calls
from proofpass.page.tree import Page
from proofpass.record.events import Verdict
from proofpass.runner.results import Progress, StepFinished
from proofpass.runner.stepping import AuthorLeft
from proofpass.spec.model import Spec

Expectation = str | Mapping[str, object]
Expectations = Expectation | Sequence[Expectation]


@dataclass(frozen=True)
class _Turn:
    """The runner waits for the spec with one more step, or for None to end it."""

    answer: Future[Spec | None] = field(default_factory=Future)


class LiveTest:
    """Made by `Session.test` for a `with` block, or by the pytest fixture."""

    def __init__(self, engine: Engine, spec: GrowingSpec) -> None:
        self._engine, self._spec = engine, spec
        self._news: SimpleQueue[_Turn | None] = SimpleQueue()
        self._run: Future[Result] | None = None
        self._turn: _Turn | None = None
        self._all_held = True
        self._refused: WrongCall | None = None

    def do(
        self,
        words: str,
        *,
        expect: Expectations = (),
        allow_final: bool = False,
        timeout: float | None = None,
        max_actions: int | None = None,
    ) -> None:
        """Carries out a step, and confirms its expectations."""
        __tracebackhide__ = True
        limits = {"allow_final": allow_final or None, "timeout": timeout, "max_actions": max_actions}
        self._step({"do": words}, expect=expect, **limits)

    def goto(self, url: str, *, expect: Expectations = (), timeout: float | None = None) -> None:
        __tracebackhide__ = True
        self._step({"goto": url}, expect=expect, timeout=timeout)

    def expect(self, *expectations: Expectation, timeout: float | None = None) -> None:
        """Each is a sentence, or the keys of a structured expectation."""
        __tracebackhide__ = True
        self._step({"expect": expectations}, timeout=timeout)

    @property
    def result(self) -> Result:
        """Once the test has ended."""
        if self._run is None or not self._run.done() or self._run.cancelled():
            raise WrongCall("The test has no result before its `with` block ends.")
        return self._run.result()

    def __enter__(self) -> Self:
        __tracebackhide__ = True
        if self._run:
            raise WrongCall("A test runs once.")
        self._run = self._engine.begin(self._spec.empty, self._listen, self._author)
        self._run.add_done_callback(lambda _: self._news.put(None))
        self._await_turn()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        __tracebackhide__ = True
        if turn := self._turn:
            # Its message is left out, since it may hold anything and a certificate is handed round.
            if cause := error or self._refused:
                turn.answer.set_exception(AuthorLeft(f"the Python code stopped with {type(cause).__name__}"))
            else:
                turn.answer.set_result(None)
            with suppress(NotPassed):
                self._await_turn()
        if error is None:
            self.result.raise_unless_passed()

    def _step(self, what: Mapping[str, object], **options: object) -> None:
        __tracebackhide__ = True
        if self._turn is None:
            if self._run:
                self.result.raise_unless_passed()
            raise WrongCall("The test is not running. Take its steps inside `with session.test(…) as test:`.")
        given = {key: value for key, value in options.items() if value is not None and value != ()}
        try:
            with wrong_calls():
                spec = self._spec.add({**what, **given})
        except WrongCall as error:
            self._refused = error
            raise
        self._turn.answer.set_result(spec)
        self._await_turn()

    def _await_turn(self) -> None:
        __tracebackhide__ = True
        assert self._run
        self._turn = None
        try:
            self._turn = self._news.get()
        except BaseException:
            self._run.cancel()
            raise
        if self._turn is None:
            self.result.raise_unless_passed()

    def _listen(self, progress: Progress) -> None:
        if isinstance(progress, StepFinished):
            self._all_held &= progress.step.verdict is Verdict.PASSED

    async def _author(self, _page: Page) -> Spec | None:
        if not self._all_held:
            return None
        turn = _Turn()
        self._news.put(turn)
        # Shielded, so that closing the session leaves the caller a turn that it can still answer.
        return await asyncio.shield(asyncio.wrap_future(turn.answer))
