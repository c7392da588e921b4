"""Reads dates and times of day as people and pages write them."""

import re
from contextlib import suppress
from datetime import date, time

from proofpass.text.folding import fold
from proofpass.text.patterns import deferred

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH = "(?P<month>" + "|".join(f"{name}|{name[:3]}" for name in MONTHS) + r"|sept)\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>\d{4})"
_NUMERIC = (r"(?P<month>\d{1,2})", r"(?P<day>\d{1,2})")
_FORMS = [
    deferred(rf"(?<!\w){form}(?!\d)")
    for form in (
        "[-/.]".join((_YEAR, *_NUMERIC)),
        rf"(?:the )?{_DAY}[ -](?:of )?{_MONTH},?[ -]{_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        "[-/]".join((*_NUMERIC, _YEAR)),
        "[-/.]".join((*reversed(_NUMERIC), _YEAR)),
    )
]
_TIME = deferred(r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)? ?(?:(?P<half>[ap])\.?m\.?)?")


def _dates(matches: list[re.Match[str]]) -> frozenset[date]:
    found = set()
    for match in matches:
        written = match["month"]
        month = int(written) if written.isdigit() else [name[:3] for name in MONTHS].index(written[:3]) + 1
        with suppress(ValueError):
            found.add(date(int(match["year"]), month, int(match["day"])))
    return frozenset(found)


def read_date(text: str) -> frozenset[date]:
    """Every date that the whole text can mean: none, one, or two for a form like 01/02/2024."""
    return _dates([match for form in _FORMS if (match := form.fullmatch(fold(text)))])


def dates_in(text: str) -> frozenset[date]:
    return _dates([match for form in _FORMS for match in form.finditer(fold(text))])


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
