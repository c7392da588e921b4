"""Reads dates and times of day as people and pages write them."""

import re
from contextlib import suppress
from datetime import date, time
from typing import NamedTuple

from proofpass.text.folding import fold

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH = "(?P<month>" + "|".join(f"{name}|{name[:3]}" for name in MONTHS) + r"|sept)\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4})"
_NUMERIC = (r"(?P<month>\d{1,2})", r"(?P<day>\d{1,2})")
_FORMS = [
    re.compile(rf"(?<!\w){form}(?!\d)")
    for form in (
        "[-/.]".join((_YEAR, *_NUMERIC)),
        rf"(?:the )?{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        "[-/]".join((*_NUMERIC, _YEAR)),
        "[-/.]".join((*reversed(_NUMERIC), _YEAR)),
    )
]
_PARTS = [
    re.compile(rf"(?<!\w){form}(?!\w|[:.]\d)")
    for form in (rf"(?:the )?{_DAY}[ -](?:of )?{_MONTH}", rf"{_MONTH} {_DAY}", rf"{_MONTH},? {_YEAR}")
]
_WEEKDAY = re.compile(r"^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? ")
_TIME = re.compile(r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)? ?(?:(?P<half>[ap])\.?m\.?)?")


class Day(NamedTuple):
    """A date that may leave out its year, or its day: "14 Sep", "September 2025"."""

    year: int | None
    month: int
    day: int | None

    def is_within(self, wanted: "Day") -> bool | None:
        """Whether this is the day or month that is wanted. None where it leaves out a part that would tell."""
        pairs = [(own, other) for own, other in zip(self, wanted, strict=True) if other is not None]
        if any(own is not None and own != other for own, other in pairs):
            return False
        return None if any(own is None for own, _ in pairs) else True


def _month(written: str) -> int:
    return int(written) if written.isdigit() else [name[:3] for name in MONTHS].index(written[:3]) + 1


def _days(matches: list[re.Match[str]]) -> frozenset[Day]:
    found = set()
    for match in matches:
        year, day = (int(part) if (part := match.groupdict().get(name)) else None for name in ("year", "day"))
        with suppress(ValueError):
            # A leap year has every day.
            date(2000 if year is None else year, _month(match["month"]), 1 if day is None else day)
            found.add(Day(year, _month(match["month"]), day))
    return frozenset(found)


def _dates(matches: list[re.Match[str]]) -> frozenset[date]:
    return frozenset(date(year, month, day) for year, month, day in _days(matches) if year and day)


def read_date(text: str) -> frozenset[date]:
    """Every date that the whole text can mean: none, one, or two for a form like 01/02/2024."""
    return _dates([match for form in _FORMS if (match := form.fullmatch(_WEEKDAY.sub("", fold(text))))])


def dates_in(text: str) -> frozenset[date]:
    return _dates([match for form in _FORMS for match in form.finditer(fold(text))])


def read_day(text: str) -> frozenset[Day]:
    """Like `read_date`, but the year or the day may be left out."""
    said = _WEEKDAY.sub("", fold(text))
    return _days([match for form in (*_FORMS, *_PARTS) if (match := form.fullmatch(said))])


def days_in(text: str) -> frozenset[Day]:
    """The whole dates in it, and then the partial ones in what is left."""
    rest = fold(text)
    matches = [match for form in _FORMS for match in form.finditer(rest)]
    for form in _FORMS:
        rest = form.sub("|", rest)
    return _days([*matches, *(match for form in _PARTS for match in form.finditer(rest))])


def read_time(text: str) -> time | None:
    match = _TIME.fullmatch(fold(text))
    if not match or not (match["minute"] or match["half"]):
        return None
    hour = int(match["hour"])
    if match["half"]:
        if hour > 12:
            return None
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    try:
        return time(hour, int(match["minute"] or 0), int(match["second"] or 0))
    except ValueError:
        return None
