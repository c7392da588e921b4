"""Starts scenarios at set times."""

import logging
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from croniter import croniter
from django.db import transaction
from django.utils.timezone import now

from proofpass.server.core.models import Project, Run, Scenario
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.storable import storable
from proofpass.server.jobs.models import Schedule
from proofpass.server.jobs.queueing import Wishes, start_readable

STARTED_BY = "schedule"
_LONGEST = 100
_BROKE_OFF = "It could not be started. The cause is in the worker's log."
_PAUSE_WITH_NO_NEXT_TIME = timedelta(hours=1)

log = logging.getLogger(__name__)


def set_schedule(
    project: Project, cron: str, *, scenario: Scenario | None = None, timezone: str = "UTC", by: str
) -> Schedule:
    """Replaces the one that the scenario had. Raises `ValueError`, with a message for the user."""
    cron = " ".join(cron.split())
    if timezone not in available_timezones():
        raise ValueError(f"“{timezone}” is not a time zone. Write it like UTC or Europe/Dublin.")
    values = {"cron": cron, "timezone": timezone, "next_at": next_time(cron, timezone, now()), "set_by": by}
    with transaction.atomic():
        project.schedules.filter(scenario=scenario).delete()
        return project.schedules.create(scenario=scenario, **values)


def next_time(cron: str, timezone: str, after: datetime) -> datetime:
    try:
        if len(cron) <= _LONGEST and (len(cron.split()) == 5 or cron.startswith("@")):
            return croniter(cron, after.astimezone(ZoneInfo(timezone))).get_next(datetime)
    except ValueError:
        pass
    raise ValueError(f"“{cron}” names no time. Give minute, hour, day, month and weekday, like “30 6 * * 1-5”.")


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
