"""The word lists of `words.toml`, and the comparison of two texts by their words."""

import re
from functools import lru_cache

from proofpass.text.patterns import deferred
from proofpass.text.words import any_of, entries, load_word_lists, root, written_words

_LISTS = load_word_lists(__package__, "words.toml")
UNDECIDED = {reason: any_of(listing) for reason, listing in _LISTS["undecided"].items()}
FUNCTION = frozenset(entries(_LISTS["function"]))


def _rooted(text: str) -> str:
    return " ".join(map(root, written_words(text)))


def _pattern(group: str) -> re.Pattern[str]:
    phrases = (
        r" (?:\S+ ){1,4}".join(re.escape(_rooted(part)) for part in phrase.split("*"))
        for phrase in sorted(entries(group), key=len, reverse=True)
    )
    return deferred(rf"(?<!\S)(?:{'|'.join(phrases)})(?!\S)")


_ALIKE = tuple(map(_pattern, _LISTS["alike"]))


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    """The roots of the words that name something."""
    return frozenset(root(word) for word in written_words(text) if word not in FUNCTION)


@lru_cache(maxsize=8192)
def _groups(text: str) -> tuple[re.Pattern[str], ...]:
    rooted = _rooted(text)
    return tuple(group for group in _ALIKE if group.search(rooted))


def shared(text: str, other: str) -> frozenset[str]:
    """The stems of `text` that `other` says too, in the same words or in alike ones."""
    common = [group for group in _groups(text) if group in _groups(other)]
    alike = {word for group in common for found in group.findall(_rooted(text)) for word in _ends(found)}
    return stems(text) & (stems(other) | alike)


def _ends(phrase: str) -> list[str]:
    """The words in the middle of a long phrase are what `*` stood for."""
    parts = phrase.split()
    return parts if len(parts) <= 3 else [parts[0], parts[-1]]


def left_over(text: str, other: str) -> frozenset[str]:
    return stems(text) - shared(text, other)
