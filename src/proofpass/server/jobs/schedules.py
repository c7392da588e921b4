"""Starts scenarios at set times."""

from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

from croniter import croniter
from django.db import transaction
from django.utils.timezone import now

from proofpass.server.core.models import Project, Run, Scenario
from proofpass.server.core.models.runs import OPEN
from proofpass.server.core.storable import storable
from proofpass.server.jobs.models import Schedule
from proofpass.server.jobs.queueing import NotStarted, start_scenarios

STARTED_BY = "schedule"
_LONGEST = 100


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
    for schedule in Schedule.objects.filter(next_at__lte=now()):
        following = next_time(schedule.cron, schedule.timezone, now())
        with transaction.atomic():
            if Schedule.objects.filter(pk=schedule.pk, next_at=schedule.next_at).update(next_at=following):
                Schedule.objects.filter(pk=schedule.pk).update(problem=storable("\n".join(_start(schedule))))


def _start(schedule: Schedule) -> list[str]:
    """One scenario that cannot be read does not hold up the others."""
    project, problems = schedule.project, []
    scenarios = project.scenarios.filter(archived=False).order_by("path")
    unfinished = Run.objects.filter(project=project, status__in=OPEN, requested_by=STARTED_BY)
    for scenario in scenarios.filter(pk=schedule.scenario_id) if schedule.scenario_id else scenarios:
        if unfinished.filter(version__scenario=scenario).exists():
            problems.append(f"{scenario.path} was left out, since its last scheduled run had not ended.")
            continue
        try:
            start_scenarios(project, [scenario], by=STARTED_BY)
        except NotStarted as error:
            problems.append(str(error))
    return problems
