"""Whether a value from a reply shows in a text, and whether it would show another day."""

import re
from decimal import Decimal

from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in

_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_TIMELY = re.compile(
    rf"\d:\d\d|\d{{4}}-\d\d-\d\d|\b\d\d?[./]\d\d?[./]\d\d|\b{_MONTH} \d|\d(?:st|nd|rd|th|\.)? {_MONTH}(?!\w)"
    r"|\bago\b|\bjust now\b|\d ?(?:ms|[ap]\.?m)\b",
    re.IGNORECASE,
)


def shows(text: str, value: str) -> bool:
    """A number may have been formatted on the way, as 1200.5 is in $1,200.50."""
    if _PLAIN_NUMBER.fullmatch(value) and any(amount.value == Decimal(value) for amount in amounts_in(text)):
        return True
    return occurs(text, value)


def is_timely(text: str) -> bool:
    """It holds a date, a time or a duration."""
    return _TIMELY.search(text) is not None
