"""The word lists of `words.toml`, ready for use."""

import re
from functools import cache

from proofpass.text.folding import fold
from proofpass.text.words import any_of, entries, load_word_lists, singular

_LISTS = load_word_lists(__package__, "words.toml")
_ASIDE = re.compile(r"\s*[(\[][^)\]]*[)\]]")


@cache
def pattern(*names: str) -> re.Pattern[str]:
    return any_of(",".join(_LISTS[name] for name in names))


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(entries(_LISTS[name]))


@cache
def nouns(name: str) -> frozenset[str]:
    return frozenset(map(singular, listed(name)))


def says(text: str, *names: str) -> bool:
    """Whether the text has an entry of any of these lists."""
    return pattern(*names).search(fold(text) if len(text) < 200 else text.lower()) is not None


def bare(label: str) -> str:
    """Folded, and without its asides in brackets and the marks round it."""
    return _ASIDE.sub("", fold(label)).strip(" :*=·-–—↑↓▲▼")


def is_one_of(label: str, name: str) -> bool:
    return bare(label) in listed(name)
