"""A cache for functions of a text, whose memory stays bounded though a text may be a whole page."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")
_LONGEST_SHORT_TEXT = 500
_MOST_SHORT, _MOST_LONG = 16384, 64


def cached_by_text(compute: Callable[[str], T]) -> Callable[[str], T]:
    short, long = lru_cache(_MOST_SHORT)(compute), lru_cache(_MOST_LONG)(compute)

    @wraps(compute)
    def cached(text: str) -> T:
        return short(text) if len(text) <= _LONGEST_SHORT_TEXT else long(text)

    return cached
