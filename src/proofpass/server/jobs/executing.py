"""Carries out one job at a time in the child process, and stops it when the job is no longer this worker's."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError, close_old_connections

from proofpass.browser.discovery import BrowserNotFound
from proofpass.server.jobs import attempts
from proofpass.server.jobs.messages import Ready, Signed, Stepped, Unable
from proofpass.server.jobs.models import Job
from proofpass.server.jobs.ordering import has_final_step, order_for
from proofpass.server.jobs.queueing import NotStarted
from proofpass.server.jobs.supervising import Child, ChildLost

LONGEST_RUN_MINUTES = 30
_RUNS_PER_BROWSER = 100
_LOOK_SECONDS = 0.25
_START_SECONDS = 180

log = logging.getLogger(__name__)


class Executor:
    def __init__(self, name: str, has_lease: Callable[[], bool]) -> None:
        self._name, self._has_lease = name, has_lease
        self._busy = threading.Lock()
        self._draining = self._abandoning = False
        self._child: Child | None = None
        self._project: int | None = None
        self._runs = 0
        self.token = ""
        """Of the attempt in hand."""

    def warm_up(self, stopping: threading.Event | None = None) -> None:
        """A worker whose browser cannot start would spoil every job that it took. Raises `BrowserNotFound`."""
        self._child, news = Child(), None
        deadline = time.monotonic() + _START_SECONDS
        with suppress(ChildLost):
            while news is None and time.monotonic() < deadline and not (stopping and stopping.is_set()):
                news = self._child.news(_LOOK_SECONDS)
        if not isinstance(news, Ready):
            self._stop_child()
            raise BrowserNotFound(news.problem if isinstance(news, Unable) else "The browser did not start.")

    def execute(self, job_id: int, turn: int) -> None:
        with self._busy:
            if self._draining or not self._has_lease():
                return attempts.offer_again(job_id, turn)
            self.token = secrets.token_hex(16)
            try:
                if job := attempts.take(job_id, turn, self._name, self.token):
                    self._attempt(job)
            finally:
                self.token = ""
        return None

    def close(self, patience: float) -> None:
        """Gives the run in hand that many seconds to end."""
        self._draining = True
        try:
            if self._busy.acquire(timeout=patience):
                self._busy.release()
        finally:
            self._abandoning = True
            with self._busy:
                self._stop_child()

    def _attempt(self, job: Job) -> None:
        signed = None
        try:
            order = order_for(job)
            if has_final_step(order.spec) and not attempts.warn_of_final_step(job):
                return
            child = self._child_for(job.run.project_id)
            child.give(order)
            if signed := self._await_end(job, child):
                attempts.finish(job, signed, order.home)
        except NotStarted as error:
            attempts.give_up(job, str(error))
        except Exception as error:
            if not isinstance(error, ChildLost):
                log.exception("The run %s broke off.", job.run.public_id)
            self._stop_child()
            close_old_connections()
            attempts.lose(job, str(error) if isinstance(error, ChildLost) else "its worker met an error")

    def _await_end(self, job: Job, child: Child) -> Signed | None:
        deadline = time.monotonic() + LONGEST_RUN_MINUTES * 60
        while True:
            news = child.news(_LOOK_SECONDS)
            if isinstance(news, Signed):
                return news
            if isinstance(news, Unable):
                self._stop_child()
                raise NotStarted(news.problem)
            if time.monotonic() > deadline:
                self._stop_child()
                raise NotStarted(f"The run was stopped after {LONGEST_RUN_MINUTES} minutes. Split the spec.")
            if self._abandoning or not self._has_lease():
                raise ChildLost("its worker was stopped" if self._abandoning else "its worker lost the database")
            if not self._may_go_on(job, news.number if isinstance(news, Stepped) else 0):
                self._stop_child()
                return None

    def _may_go_on(self, job: Job, steps_done: int) -> bool:
        try:
            if steps_done:
                attempts.note_progress(job, steps_done)
            return attempts.is_held(job)
        except DatabaseError:
            # The lease says how long the database may be away.
            close_old_connections()
            return True

    def _child_for(self, project: int) -> Child:
        """Projects never share a process, so nothing that one leaves in memory can reach another."""
        if self._project not in (None, project) or self._runs >= _RUNS_PER_BROWSER:
            self._stop_child()
        if self._child is None or not self._child.is_alive:
            self._stop_child()
            self._child = Child()
        self._project, self._runs = project, self._runs + 1
        return self._child

    def _stop_child(self) -> None:
        if self._child:
            self._child.stop()
        self._child, self._project, self._runs = None, None, 0
