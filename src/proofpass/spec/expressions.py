"""Works out what stands in `${…}` where it is more than a name: `today + 3 days`, `count - 1`, `today | DD.MM.YYYY`."""

import calendar
import re
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal

from proofpass.spec.errors import SpecError
from proofpass.text.dates import MONTHS, read_date
from proofpass.text.numbers import read_amount

TODAY = "today"
_LONGEST_EXPRESSION = 500
_LONGEST_NUMBER = 100
_DAYS_FROM_TODAY = {"tomorrow": 1, "yesterday": -1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_WEEKDAY = re.compile(rf"(next|last) ({'|'.join(_WEEKDAYS)})", re.IGNORECASE)
# A name may hold a hyphen, so a minus needs a space before it.
_OPERATOR = re.compile(r"\s*([+*]|(?<=\s)-)\s*")
_PERIOD = re.compile(r"(\S+) (day|week|month|year)s?")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DATE_PART = re.compile(r"[^\W\d_]+")


def evaluate(expression: str, lookup: Callable[[str], str]) -> str:
    """`lookup` gives a variable's value, and raises for one that is unknown. Operators apply from left to right."""
    if len(expression) > _LONGEST_EXPRESSION:
        raise SpecError(f"a `${{…}}` is longer than {_LONGEST_EXPRESSION} characters", "Shorten it.")
    sum_, bar, form = (part.strip() for part in expression.partition("|"))
    first, *rest = _OPERATOR.split(sum_)
    try:
        value = _operand(first, lookup)
        for operator, term in zip(rest[::2], rest[1::2], strict=True):
            value = _applied(value, operator, term, lookup)
    except (ArithmeticError, ValueError):
        raise SpecError(f"`{expression}` is out of range", "Use a smaller number.") from None
    return _formatted(_date(value), form) if bar else value


def _operand(term: str, lookup: Callable[[str], str]) -> str:
    if _NUMBER.fullmatch(term):
        return term
    if term in _DAYS_FROM_TODAY:
        return (_date(lookup(TODAY)) + timedelta(_DAYS_FROM_TODAY[term])).isoformat()
    if weekday := _WEEKDAY.fullmatch(term):
        today, sign = _date(lookup(TODAY)), 1 if weekday[1].lower() == "next" else -1
        days = (sign * (_WEEKDAYS.index(weekday[2].lower()) - today.weekday())) % 7 or 7
        return (today + timedelta(sign * days)).isoformat()
    return lookup(term)


def _applied(value: str, operator: str, term: str, lookup: Callable[[str], str]) -> str:
    sign = -1 if operator == "-" else 1
    if (period := _PERIOD.fullmatch(term)) and operator != "*":
        count = _number(_operand(period[1], lookup))
        if count % 1:
            raise SpecError(f"`{term}` is not a whole number of {period[2]}s", "Count in days.")
        return _moved(_date(value), sign * int(count), period[2]).isoformat()
    left, right = _number(value), _number(_operand(term, lookup))
    return f"{left * right if operator == '*' else left + sign * right:f}"


def _moved(day: date, count: int, unit: str) -> date:
    if unit in ("day", "week"):
        return day + timedelta(count * (7 if unit == "week" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + count * (12 if unit == "year" else 1), 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _number(text: str) -> Decimal:
    if len(text) > _LONGEST_NUMBER:
        raise OverflowError
    if amount := read_amount(text):
        return amount.value
    advice = "Give the unit, as in `today + 3 days`." if read_date(text) else "Only numbers and dates can be added to."
    raise SpecError(f"`{text}` is not a number", advice)


def _date(text: str) -> date:
    match list(read_date(text)):
        case [day]:
            return day
    raise SpecError(f"`{text}` is not one date", "Write it like 2027-03-14.")


def _formatted(day: date, form: str) -> str:
    month, weekday = MONTHS[day.month - 1].title(), _WEEKDAYS[day.weekday()].title()
    parts = {
        **{"YYYY": f"{day.year:04}", "YY": f"{day.year % 100:02}"},
        **{"MMMM": month, "MMM": month[:3], "MM": f"{day.month:02}", "M": str(day.month)},
        **{"DD": f"{day.day:02}", "D": str(day.day), "dddd": weekday, "ddd": weekday[:3]},
    }
    part = re.compile("|".join(parts))
    if not form or _DATE_PART.search(part.sub("", form)):
        raise SpecError(f"`{form}` is not a date format", f"Make it of {', '.join(parts)} and punctuation.")
    return part.sub(lambda match: parts[match[0]], form)
