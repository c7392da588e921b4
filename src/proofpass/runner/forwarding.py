"""After the last step: lets the writes and rollbacks that are still due happen, without waiting for their timers."""

import time

from proofpass.browser.witness import Witness
from proofpass.judge.accounting import still_due
from proofpass.judge.evidence import steps_of
from proofpass.record.actions import Effect, Request
from proofpass.record.events import Forwarded
from proofpass.record.log import Record
from proofpass.runner.observing import joined

_SETTLING_SECONDS = 1.0


async def run_forward(witness: Witness, record: Record, position: int, seconds: float) -> Forwarded | None:
    """`position` is the last step of the witness's user. None where nothing that bears on a verdict happened."""
    window, effect, page = witness.window, Effect(), ""

    async def await_writes() -> None:
        nonlocal effect
        deadline = time.monotonic() + seconds
        while True:
            effect = joined(effect, witness.effect())
            due = _still_due(record, Forwarded(position, effect)) if window.traffic.open_writes() else []
            if not due or time.monotonic() >= deadline:
                return
            await witness.await_writes(due, deadline - time.monotonic())

    witness.start_afresh()
    await await_writes()
    has_workers = any(tab.workers for tab in window.tabs)
    if has_workers or len(window.tabs) > 1 or any(activity.has_timers for activity in witness.view.activities):
        before = witness.page
        ran = await window.run_timers_forward("steps", seconds)
        await await_writes()
        if ran or _has_writes(effect):
            await witness.look(_SETTLING_SECONDS)
            page = "" if witness.page is before else record.store_page(witness.page)
        # Clocks and carousels move on too, so of what follows only the writes count.
        await window.run_timers_forward("all", seconds)
        await await_writes()
    is_news = page or _has_writes(effect) or effect.errors or effect.dialogs or effect.late_changes
    return Forwarded(position, effect, page) if is_news else None


def _has_writes(effect: Effect) -> bool:
    return any(request.writes and not request.routine for request in effect.requests)


def _still_due(record: Record, event: Forwarded) -> list[Request]:
    trial = record.scratch()
    trial.events.append(event)
    user = record.started.plan[event.step].user
    return [request for step in steps_of(trial) if step.plan.user == user for request in still_due(step)]
