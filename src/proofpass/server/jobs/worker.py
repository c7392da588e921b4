"""A worker: it runs one job at a time, and shares in the chores that no single process is trusted with."""

import logging
import os
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import DatabaseError, close_old_connections, connection

from proofpass.browser.discovery import BrowserNotFound
from proofpass.server.configuration import instance
from proofpass.server.core import retention
from proofpass.server.jobs import bundles, domains, schedules, webhooks
from proofpass.server.jobs.dispatching import POLL_SECONDS, dispatching
from proofpass.server.jobs.executing import Executor
from proofpass.server.jobs.leases import Lease, take_back_lost_jobs

LEASE_SECONDS = 30.0
_CHORE_SECONDS = 2.0
_TIDYING_SECONDS = 60.0

log = logging.getLogger(__name__)


@contextmanager
def working(
    *, lease_seconds: float = LEASE_SECONDS, patience: float = 0, stopping: threading.Event | None = None
) -> Iterator[str]:
    """Works in threads of its own for the length of the block, and gives its name.

    It takes no job until its browser has started, and `stopping` ends the wait for that. On leaving, the run in hand
    has `patience` seconds to end. Raises `BrowserNotFound`.
    """
    # Never the same twice, or DBOS would take up again what an earlier process had left.
    lease = Lease(f"{socket.gethostname()[:60]}-{os.getpid()}-{secrets.token_hex(3)}", lease_seconds)
    executor = Executor(lease.name, lease.is_held)
    with ExitStack() as stack:
        stack.callback(executor.close, 0)
        executor.warm_up(stopping)
        lease.renew()
        stack.callback(_sign_off, lease)
        stack.enter_context(_repeating(lease.renew, lease_seconds / 6))
        dispatcher = stack.enter_context(dispatching(instance().database_url, lease.name, executor.execute))
        stack.callback(executor.close, patience)

        def recover() -> None:
            if lease.may_judge_others():
                take_back_lost_jobs(lease.name, lambda: executor.token)
                dispatcher.renew_dead_offers()
                dispatcher.forget_ended()

        stack.enter_context(_repeating(dispatcher.offer_waiting, POLL_SECONDS))
        for chore in (recover, schedules.start_due, domains.check_next_due, webhooks.deliver_due):
            stack.enter_context(_repeating(chore, _CHORE_SECONDS))
        for chore in (bundles.drop_old, retention.delete_expired):
            stack.enter_context(_repeating(chore, _TIDYING_SECONDS))
        yield lease.name


@contextmanager
def embedded_worker(complain: Callable[[str], None] = log.warning) -> Iterator[None]:
    """The one inside `proofpass serve`. The pages neither wait for its browser nor need one."""
    stopping = threading.Event()

    def work() -> None:
        try:
            with working(patience=10, stopping=stopping):
                stopping.wait()
        except Exception as error:
            if not isinstance(error, BrowserNotFound):
                log.exception("The built-in worker broke off.")
            if not stopping.is_set():
                complain(
                    f"The server goes on without its built-in worker, so runs wait for `proofpass worker`. {error}"
                )
        finally:
            connection.close()

    domains.note_how_served()
    thread = threading.Thread(target=work, name="worker", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _sign_off(lease: Lease) -> None:
    with suppress(DatabaseError):
        lease.give_back()


@contextmanager
def _repeating(chore: Callable[[], None], seconds: float) -> Iterator[None]:
    """A thread for each chore, so that a slow one holds up no other, and least of all the lease."""
    stopping = threading.Event()

    def repeat() -> None:
        is_failing = False
        while not stopping.wait(seconds):
            try:
                chore()
                is_failing = False
            except Exception:
                if not is_failing:
                    log.exception("A worker's chore failed, and will be tried again: %s", chore.__name__)
                is_failing = True
                close_old_connections()
        connection.close()

    thread = threading.Thread(target=repeat, name=chore.__name__, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(_CHORE_SECONDS)
