"""Unattended runs, one at a time, just as `proofpass run` makes them: each with its certificate, report and history."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from proofpass.browser.launch import Chromium
from proofpass.certificate.keys import load_or_create_key
from proofpass.history.index import Index, UnusableIndex
from proofpass.history.runs import PastRun
from proofpass.reports.html import write_report
from proofpass.reports.summary import summarise
from proofpass.runner.options import RunOptions
from proofpass.runner.results import Progress, RunFinished
from proofpass.runner.run import run_spec
from proofpass.runner.sessions import KnownSessions
from proofpass.spec.model import Spec


class Runs:
    def __init__(self, options: RunOptions, chromium: Chromium, changed: Callable[[], None]) -> None:
        self._options, self._chromium, self._changed = options, chromium, changed
        self._index, self._woken = Index(options.home), asyncio.Event()
        self._has_run: set[str] = set()
        self.waiting: dict[str, Spec] = {}
        self.running: Spec | None = None
        self.last: dict[str, PastRun] = {}
        self.troubles: dict[str, str] = {}
        """Why a test's last run could not be made or kept."""

    async def recall(self) -> None:
        """A history that cannot be read only leaves the last verdicts unknown."""

        def read() -> dict[str, PastRun]:
            self._index.refresh()
            return {run.key: run for _, run in self._index.every_run()}

        with suppress(UnusableIndex):
            self.last = await asyncio.to_thread(read)

    def has_run(self, spec: Spec) -> bool:
        return spec.key in self._has_run

    def add(self, spec: Spec) -> None:
        self.waiting[spec.key] = spec
        self._woken.set()

    async def work(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            while self.waiting:
                spec = self.running = self.waiting.pop(next(iter(self.waiting)))
                self._changed()
                try:
                    await self.run(spec)
                except Exception as error:
                    logging.getLogger(__name__).exception("A run of %s could not be made.", spec.path)
                    self.troubles[spec.key] = str(error) or repr(error)
                self.running = None
                self._changed()

    async def run(self, spec: Spec) -> RunFinished:
        """At once, beside whatever else is going on."""
        news: list[Progress] = []
        self._has_run.add(spec.key)
        self.troubles.pop(spec.key, None)
        # A login that failed may have been mended since.
        options = replace(self._options, sessions=KnownSessions())
        await run_spec(spec, options, self._chromium, load_or_create_key(options.home), news.append)
        (finished,) = (each for each in news if isinstance(each, RunFinished))
        self.last[spec.key] = await asyncio.to_thread(self._keep, finished)
        return finished

    def _keep(self, finished: RunFinished) -> PastRun:
        run = summarise(finished, None)
        with suppress(UnusableIndex):
            self._index.add(run.certificate.parent, run.past)
            run = run.among(self._index.runs_of(run.past.key))
        write_report(finished, run)
        return run.past
