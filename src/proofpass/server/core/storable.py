"""Text in a form that both databases take."""

import json
from typing import TypeVar

import msgspec

T = TypeVar("T")


def storable(text: str) -> str:
    """PostgreSQL refuses NUL, and neither takes half of a surrogate pair. A tested page can produce both."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def to_text(value: msgspec.Struct) -> str:
    """JSON in ASCII, which loses nothing."""
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":"))


def from_text(text: str, shape: type[T]) -> T:
    return msgspec.convert(json.loads(text), shape)
