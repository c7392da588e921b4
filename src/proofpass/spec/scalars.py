"""Reads the values that are more than text: names, numbers, durations, choices and patterns."""

import re
from collections.abc import Collection

import re2

from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError, nearest

_LONGEST_TIMEOUT = 3600
_DURATION = re.compile(r"([0-9]*\.?[0-9]+) *([a-z]*)")
_UNITS = {
    **dict.fromkeys(("", "s", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
}


def name(text: str, what: str, line: int) -> str:
    if not re.fullmatch(r"[\w.-]+", text):
        raise SpecError(f"`{text}` is not a {what} name", "Use letters, digits, `_` and `-`.", line)
    return text


def words(item: Item, key: str) -> str:
    return item.text(f"`{key}`").strip()


def texts(item: Item, key: str) -> tuple[str, ...]:
    return tuple(entry.text(f"an entry of `{key}`").strip() for entry in item.one_or_more(f"`{key}`"))


def choice(item: Item, key: str, choices: Collection[str]) -> str:
    written = words(item, key)
    found = next((option for option in choices if option.casefold() == written.casefold()), None)
    if found is None:
        raise SpecError(f"`{key}` cannot be `{written}`", nearest(written, choices), item.line)
    return found


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return float("nan")


def timeout(item: Item) -> float:
    text = words(item, "timeout")
    if not 0 < _number(text) <= _LONGEST_TIMEOUT:
        cause = f"`timeout` must be seconds, above 0 and up to {_LONGEST_TIMEOUT}, not `{text}`"
        raise SpecError(cause, "Write `timeout: 10`.", item.line)
    return float(text)


def duration(item: Item, key: str) -> float:
    text = words(item, key)
    match = _DURATION.fullmatch(" ".join(text.lower().split()))
    if not match or match[2] not in _UNITS or not float(match[1]):
        raise SpecError(f"`{key}` must be a length of time, not `{text}`", f"Write `{key}: 30 minutes`.", item.line)
    return float(match[1]) * _UNITS[match[2]]


def share(item: Item, key: str) -> float:
    text = words(item, key)
    value = _number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= value <= 1:
        raise SpecError(f"`{key}` must be from 0 to 1, not `{text}`", "Write it like `0.05` or `5%`.", item.line)
    return value


def pattern(item: Item, key: str) -> str:
    text, options = item.text(f"`{key}`"), re2.Options()
    options.log_errors = False
    try:
        compiled = re2.compile(text, options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error
        advice = "Patterns use RE2 syntax, which has no look-around or back-references. Write `\\(` for a bracket."
        raise SpecError(f"`{text}` is not a valid pattern: {cause}", advice, item.line) from None
    if compiled.search(""):
        raise SpecError(f"the pattern `{text}` matches any text", "Make it ask for at least one character.", item.line)
    return text
