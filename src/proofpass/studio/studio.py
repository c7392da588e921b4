"""All that one `proofpass studio` holds: the suite, the test that is open, and the live view of its page."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

from proofpass.browser.launch import Chromium
from proofpass.record.events import Approval
from proofpass.runner.options import RunOptions
from proofpass.runner.run import load_dictionary
from proofpass.spec.editing import SpecFile
from proofpass.spec.model import Spec
from proofpass.studio.panel import Refusal
from proofpass.studio.proofs import Proof
from proofpass.studio.queue import Queue
from proofpass.studio.recordings import Recording
from proofpass.studio.runs import Runs
from proofpass.studio.screen import Screen
from proofpass.studio.session import Session
from proofpass.studio.suite import Suite


class Studio:
    def __init__(self, suite: Suite, options: RunOptions, chromium: Chromium, person: str) -> None:
        self.suite, self.options, self.chromium, self.person = suite, options, chromium, person
        self.version = 0
        self._watchers: set[asyncio.Event] = set()
        self._switching = asyncio.Lock()
        self.session: Session | None = None
        self.runs = Runs(options, chromium, self.changed)
        self.recording: Recording | None = None
        self.proof: Proof | None = None
        self.queue = Queue(options.home)
        self.screen = Screen(lambda: self.session.tab if self.session else None, self._wake, self.changed)

    def changed(self) -> None:
        """Has every panel's state sent again."""
        self.version += 1
        self._wake()

    def _wake(self) -> None:
        for watcher in self._watchers:
            watcher.set()

    @contextmanager
    def watching(self) -> Iterator[asyncio.Event]:
        news = asyncio.Event()
        self._watchers.add(news)
        try:
            yield news
        finally:
            self._watchers.discard(news)

    def approval(self) -> Approval:
        return Approval(self.person, datetime.now(UTC).isoformat(timespec="seconds"))

    @property
    def opened(self) -> Session:
        if self.session is None:
            raise Refusal("No test is open. Choose one in the suite.")
        return self.session

    async def open(self, spec: Spec) -> Session:
        """Closes the test that was open. The new one has not begun."""
        async with self._switching:
            await self._close()
            self.session = Session(spec, self.options, self.chromium, self.screen, self.changed, self.approval)
            return self.session

    def file_of_open_test(self) -> SpecFile:
        """As it was when the open test was read from it."""
        spec = self.opened.spec
        entry = self.suite.entries.get(spec.path)
        if entry is None or spec not in entry.tests:
            raise Refusal("The test's file has changed on disk. Mend it there, or open the test again.")
        return entry.file

    async def save_open_test(self, text: str, *, done_by_hand: int = 0) -> None:
        """Writes the whole file, and has the run go on with it."""
        session, file = self.opened, self.file_of_open_test()
        place = list(self.suite.entries[file.path].tests).index(session.spec)
        await session.take_up(self.suite.save(file, text)[place], done_by_hand=done_by_hand)

    async def _close(self) -> None:
        if session := self.session:
            await session.close()
            self.session = None
            self.screen.clear()

    async def _follow_saves(self) -> None:
        """A test that may press a final control is not set off by a save, until the person has run it here."""
        async for saved in self.suite.saves():
            for spec in saved:
                if self.session and self.session.spec.key == spec.key:
                    await self.session.begin_again(spec)
                elif self.runs.has_run(spec) or not any(step.allow_final for step in spec.steps):
                    self.runs.add(spec)
            self.changed()

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        await asyncio.gather(load_dictionary(), asyncio.to_thread(self.suite.refresh), self.runs.recall())
        tasks = [asyncio.create_task(work) for work in (self._follow_saves(), self.runs.work(), self.screen.follow())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            if self.proof:
                await self.proof.stop()
            await self._close()
