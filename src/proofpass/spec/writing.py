"""Writes values as YAML that the spec reader gives back unchanged."""

from collections.abc import Mapping

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def literal(text: str) -> str:
    """Text in which nothing is taken for a variable."""
    return text.replace("${", "$${")


def inline(value: object) -> str:
    """On one line, with every text in quotes."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(str(key))}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(inline, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    # None is written as the empty text, which a spec refuses, and never as the word.
    return '"' + "".join(map(_escaped, "" if value is None else str(value))) + '"'


def _key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else inline(name)


def _escaped(char: str) -> str:
    if char in _ESCAPES or char.isprintable():
        return _ESCAPES.get(char, char)
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"
