"""Starts scenarios at set times."""

import logging
from datetime import timedelta
from zoneinfo import available_timezones

from django.utils.timezone import now

from proofpass.server.core.models import Project, Run, Scenario
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.storable import storable
from proofpass.server.jobs.models import Schedule
from proofpass.server.jobs.queueing import Wishes, start_readable
from proofpass.server.jobs.timing import next_time

STARTED_BY = "schedule"
_BROKE_OFF = "It could not be started. The cause is in the worker's log."
_PAUSE_WITH_NO_NEXT_TIME = timedelta(hours=1)

log = logging.getLogger(__name__)


def add_schedule(
    project: Project, cron: str, *, scenario: Scenario | None = None, timezone: str = "UTC", by: str
) -> Schedule:
    """Raises `ValueError`, with a message for the user."""
    cron = " ".join(cron.split())
    if timezone not in available_timezones():
        raise ValueError(f"“{timezone}” is not a time zone. Write it like UTC or Europe/Dublin.")
    first, chosen = next_time(cron, timezone, now()), {"scenario": scenario, "cron": cron, "timezone": timezone}
    if project.schedules.filter(**chosen).exists():
        raise ValueError("That is scheduled already.")
    return project.schedules.create(**chosen, next_at=first, set_by=by)


def start_due() -> None:
    """Once for each time, however many workers ask. Times that passed with no worker count as one."""
    for schedule in Schedule.objects.filter(next_at__lte=now()).order_by("next_at", "id"):
        try:
            following, problem = next_time(schedule.cron, schedule.timezone, now()), ""
        except (ValueError, LookupError) as error:
            # As on a machine that lacks its time zone.
            following, problem = now() + _PAUSE_WITH_NO_NEXT_TIME, f"Its next time is not known: {error}"
        # Moved on first, and by itself, so that nothing that goes wrong later can make it due again.
        if Schedule.objects.filter(pk=schedule.pk, next_at=schedule.next_at).update(next_at=following):
            try:
                problem = problem or "\n".join(_start(schedule))
            except Exception:
                log.exception("A schedule of the project %s could not be started.", schedule.project.slug)
                problem = _BROKE_OFF
            Schedule.objects.filter(pk=schedule.pk).update(problem=storable(problem))


def _start(schedule: Schedule) -> list[str]:
    project = schedule.project
    scenarios = project.scenarios.filter(archived=False).select_related("current").order_by("path")
    chosen = list(scenarios.filter(pk=schedule.scenario_id) if schedule.scenario_id else scenarios)
    unfinished = Run.objects.filter(project=project, status__in=OPEN, requested_by=STARTED_BY)
    busy = set(unfinished.values_list("version__scenario", flat=True))
    return [
        *(
            f"{each.path} was left out, since its last scheduled run had not ended."
            for each in chosen
            if each.pk in busy
        ),
        *start_readable(project, [each for each in chosen if each.pk not in busy], Wishes(STARTED_BY))[1],
    ]
