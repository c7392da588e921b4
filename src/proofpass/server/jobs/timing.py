"""When a schedule comes due, and its cron line from words and in words. Pure."""

import re
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

from croniter import croniter

LONGEST_CRON = 100
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_OFTEN = {"15 minutes": "*/15 * * * *", "hour": "0 * * * *", "6 hours": "0 */6 * * *"}
_ON_DAYS = {"day": "*", "weekday": "1-5", **{day: str(number % 7) for number, day in enumerate(_DAYS, 1)}}
REPEATS = (*_OFTEN, *_ON_DAYS)
"""Each follows the word “every”."""


def cron_for(repeat: str, at: time | None) -> str:
    """Raises `ValueError`, with a message for the user."""
    if repeat in _OFTEN:
        return _OFTEN[repeat]
    if at is None:
        raise ValueError("Give the time of day, like 06:30.")
    return f"{at.minute} {at.hour} * * {_ON_DAYS[repeat]}"


def in_words(cron: str) -> str:
    """The line itself, where no choice of the form gives it."""
    if daily := re.fullmatch(r"(\d+) (\d+) \* \* (\S+)", cron):
        minute, hour, days = daily.groups()
        said = {f"Every {repeat} at {int(hour):02}:{int(minute):02}" for repeat, on in _ON_DAYS.items() if on == days}
    else:
        said = {f"Every {repeat}" for repeat, line in _OFTEN.items() if line == cron}
    return min(said, default=cron)


def next_time(cron: str, timezone: str, after: datetime) -> datetime:
    """Raises `ValueError`, with a message for the user."""
    try:
        if len(cron) <= LONGEST_CRON and (len(cron.split()) == 5 or cron.startswith("@")):
            return _next_time(cron, ZoneInfo(timezone), after)
    except ValueError:
        pass
    raise ValueError(f"“{cron}” names no time. Give minute, hour, day, month and weekday, like “30 6 * * 1-5”.")


def _next_time(cron: str, zone: ZoneInfo, after: datetime) -> datetime:
    local = after.astimezone(zone)
    if croniter.expand(cron)[0][1] == ["*"]:
        return croniter(cron, local).get_next(datetime)
    # By the wall clock, so that a time of day comes once although the clocks repeat or skip its hour.
    times = croniter(cron, local.replace(tzinfo=None))
    while (due := times.get_next(datetime).replace(tzinfo=zone, fold=0).astimezone(UTC)) <= after:
        pass
    return due
