"""What each step set off, wherever in the record it came to light."""

from collections import defaultdict
from dataclasses import dataclass, field

from proofpass.record.actions import Effect, LateChange, Origin, PageError, Request
from proofpass.record.events import Acted, Forwarded, Observed
from proofpass.record.log import Record


@dataclass
class Aftermath:
    writes: dict[int, Request] = field(default_factory=dict)
    """By id, each in its last known state."""
    errors: list[PageError] = field(default_factory=list)
    """Thrown by what the step left to do later."""
    changes: list[LateChange] = field(default_factory=list)
    """Made by its timers after it had ended."""


def effect_of(event: Acted | Observed | Forwarded) -> Effect:
    return event.late if isinstance(event, Observed) else event.effect


def aftermath_of(record: Record) -> dict[int, Aftermath]:
    """By position. Each user's browser numbers its own requests."""
    plan, by_step = record.started.plan, defaultdict[int, Aftermath](Aftermath)
    owners: dict[tuple[str, int], int] = {}
    for event in record.events:
        if not isinstance(event, Acted | Observed | Forwarded) or not 0 <= event.step < len(plan):
            continue
        effect = effect_of(event)
        for request in effect.requests:
            if request.writes:
                owner = owners.setdefault((plan[event.step].user, request.id), request.step or event.step)
                by_step[owner].writes[request.id] = request
        for error in effect.errors:
            if error.step or (isinstance(event, Forwarded) and error.origin is Origin.ACTION):
                by_step[error.step or event.step].errors.append(error)
        for change in effect.late_changes:
            if change.step != event.step or isinstance(event, Forwarded):
                by_step[change.step].changes.append(change)
        if isinstance(event, Forwarded) and effect.dialogs:
            by_step[event.step].changes.append(LateChange(event.step, tuple(each.message for each in effect.dialogs)))
    return by_step
