"""Finds and renames the variables that a text refers to, inside expressions too."""

import re
from collections.abc import Iterable, Mapping

from proofpass.spec.errors import SpecError

MAX_LENGTH = 100_000
_REFERENCE = re.compile(r"\$\$\{|\$\{([^{}|]*+)([^{}]*+)\}")
# The first word, or one after an operator: a later word is a unit, as in `today + 3 days`.
_NAME = re.compile(r"(^\s*|\s[-+*/]\s*|[+*/]\s*)([\w.-]+)")
_PERIOD = re.compile(r" (?:day|week|month|year)s?\b")


def mentioned(texts: Iterable[str]) -> set[str]:
    inner = (match[1] or "" for text in texts for match in _REFERENCE.finditer(text))
    return {name[2] for expression in inner for name in _NAME.finditer(expression)}


def taken_for_dates(texts: Iterable[str]) -> set[str]:
    """The variables that are moved by a period or given a date format."""
    found = (match for text in texts for match in _REFERENCE.finditer(text) if match[1])
    dated = (match[1] for match in found if match[2] or _PERIOD.search(match[1]))
    return {first[2] for expression in dated if (first := _NAME.match(expression))}


def renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        return "${" + _NAME.sub(lambda name: name[1] + names.get(name[2], name[2]), match[1]) + match[2] + "}"

    return _REFERENCE.sub(rename, text)


def filled(text: str, texts: Mapping[str, str]) -> str:
    """With these variables' texts written in, and every other reference left as it is."""
    if sum(len(texts.get(match[0][2:-1].strip(), "")) for match in _REFERENCE.finditer(text)) > MAX_LENGTH:
        raise SpecError(f"variables make a text longer than {MAX_LENGTH:,} characters", "Shorten them.")
    return _REFERENCE.sub(lambda match: texts.get(match[0][2:-1].strip(), match[0]), text)


def sole_name(text: str) -> str:
    """The variable that is the whole of a text, if one is."""
    match = re.fullmatch(r"\$\{\s*([\w.-]+)\s*\}", text)
    return match[1] if match else ""
