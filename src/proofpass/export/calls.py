"""Playwright calls as data, which can be tried on a live page and then written as Python."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from proofpass.export.patterns import like, phrase

_ESCAPES = {'"': '\\"', "\\": "\\\\"}
_PROPERTIES = ("first", "last", "content_frame")


class Gap(Exception):
    """Plain Playwright has no faithful equivalent. The message says of what."""


class Words(str):
    """A page's or a spec's text, in which a variable's value may stand."""


@dataclass(frozen=True)
class Matching:
    """The pattern that a function of `patterns` makes of a text."""

    text: str
    by: Callable[[str], re.Pattern[str]] = phrase


class Changing(Enum):
    """What another run may have something else for, as `like` is told of it."""

    NUMBER = int
    WORD = ...


@dataclass(frozen=True)
class Like:
    parts: tuple[Words | Changing, ...]


@dataclass(frozen=True)
class Regex:
    pattern: str


@dataclass(frozen=True)
class Call:
    name: str
    arguments: tuple[object, ...] = ()
    options: tuple[tuple[str, object], ...] = ()


def call(method: str, /, *arguments: object, **options: object) -> Call:
    return Call(method, arguments, tuple(options.items()))


@dataclass(frozen=True)
class Chain:
    """Calls that begin at the page."""

    calls: tuple[Call, ...] = ()

    def then(self, method: str, /, *arguments: object, **options: object) -> "Chain":
        return self + call(method, *arguments, **options)

    def __add__(self, more: Call) -> "Chain":
        return Chain((*self.calls, more))

    @property
    def shown(self) -> "Chain":
        """A role finds only what is shown, and other locators need telling."""
        last = next((each for each in reversed(self.calls) if each.name not in (*_PROPERTIES, "nth")), None)
        is_so = last and (last.name == "get_by_role" or ("visible", True) in last.options)
        return self if is_so else self.then("filter", visible=True)


PAGE = Chain()


def escaped(text: str) -> str:
    return "".join(_ESCAPES.get(char) or (char if char.isprintable() else ascii(char)[1:-1]) for char in text)


def string(text: str) -> str:
    return f'"{escaped(text)}"'


def source(value: object, words: Callable[[str], str]) -> str:
    """`words` writes a text with its variables."""
    match value:
        case Words():
            return words(value)
        case str():
            return string(value)
        case Matching():
            return f"{value.by.__name__}({words(value.text)})"
        case Like():
            return f"like({', '.join(source(part, words) for part in value.parts)})"
        case Changing():
            return "int" if value is Changing.NUMBER else "..."
        case Regex():
            return f"re.compile({source(value.pattern, words)})"
        case Chain():
            return ".".join(["page", *(source(each, words) for each in value.calls)])
        case Call() if value.name in _PROPERTIES:
            return value.name
        case Call():
            given = [source(each, words) for each in value.arguments]
            given += [f"{name}={source(each, words)}" for name, each in value.options]
            return f"{value.name}({', '.join(given)})"
        case list():
            return f"[{', '.join(source(each, words) for each in value)}]"
        case dict():
            return "{" + ", ".join(f"{string(key)}: {source(each, words)}" for key, each in value.items()) + "}"
    return repr(value)


def evaluated(value: object, page: Any, reveal: Callable[[str], str]) -> Any:
    """What the source would be on this page."""
    match value:
        case Words():
            return reveal(str(value))
        case Matching():
            return value.by(reveal(value.text))
        case Like():
            return like(*evaluated(list(value.parts), page, reveal))
        case Changing():
            return value.value
        case Regex():
            return re.compile(evaluated(value.pattern, page, reveal))
        case list():
            return [evaluated(each, page, reveal) for each in value]
        case Chain():
            found = page
            for each in value.calls:
                found = getattr(found, each.name)
                if each.name not in _PROPERTIES:
                    options = {name: evaluated(option, page, reveal) for name, option in each.options}
                    found = found(*evaluated(list(each.arguments), page, reveal), **options)
            return found
    return value
