"""How alike a word of a step is to the words of a page: the same, a synonym, nearly the same, or related."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise
from unicodedata import combining, normalize

from proofpass.language.lexicon import LEXICON, synonyms
from proofpass.text.folding import fold
from proofpass.text.words import ARTICLES, root, written_words

_LONGEST_PHRASE = 3
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_SHORTEST_NEAR, _SHORTEST_TYPO = 4, 5


class Likeness(IntEnum):
    NONE = 0
    RELATED = 1
    NEAR = 2
    """One begins the other, or they differ by a slip of the hand."""
    SYNONYM = 3
    SAME = 4


@dataclass(frozen=True)
class Word:
    stem: str
    joined: frozenset[str]
    """It, written as one with either neighbour: "log in" is "login"."""
    senses: frozenset[int]
    """The groups of synonyms that it, or a phrase round it, belongs to."""
    fields: frozenset[int]
    """Likewise, the groups of related words."""


def pieces(text: str) -> tuple[str, ...]:
    """Without accents, and "18th" as 18. A text with no words is its symbol."""
    plain = text if text.isascii() else "".join(each for each in normalize("NFD", text) if not combining(each))
    return tuple(_ORDINAL_ENDING.sub("", word) for word in written_words(plain)) or tuple(fold(text).split())


@cache
def _groups(*, loosely: bool) -> dict[tuple[str, ...], frozenset[int]]:
    found = defaultdict(set)
    related = [group for part in ("admission", "ranking") for group in LEXICON.section(part).groups("related")]
    for number, group in enumerate(related if loosely else LEXICON.groups("synonyms")):
        for phrase in {*group, *(other for each in group for other in synonyms(each) if loosely)}:
            found[tuple(map(root, pieces(phrase)))].add(number)
    return {phrase: frozenset(numbers) for phrase, numbers in found.items()}


def _memberships(stems: tuple[str, ...], *, loosely: bool) -> list[frozenset[int]]:
    """The longest phrase counts alone: the "sign" of "sign out" has nothing of "sign in"."""
    groups, found = _groups(loosely=loosely), list[frozenset[int]]()
    while len(found) < len(stems):
        rest = stems[len(found) : len(found) + _LONGEST_PHRASE]
        size = next((size for size in range(len(rest), 1, -1) if rest[:size] in groups), 1)
        found += [groups.get(rest[:size], frozenset())] * size
    return found


def as_words(written: tuple[str, ...]) -> tuple[Word, ...]:
    stems = tuple(map(root, written))
    pairs = ["", *(root(first + second) for first, second in pairwise(written)), ""]
    joined = (frozenset(pairs[at : at + 2]) - {""} for at in range(len(stems)))
    return tuple(map(Word, stems, joined, _memberships(stems, loosely=False), _memberships(stems, loosely=True)))


@lru_cache(maxsize=16384)
def words_in(text: str) -> tuple[Word, ...]:
    written = pieces(text)
    return as_words(tuple(word for word in written if word not in ARTICLES) or written)


class Bag:
    def __init__(self, words: Iterable[Word]) -> None:
        words = list(words)
        self.stems = frozenset(word.stem for word in words)
        self._joined = frozenset[str]().union(*(word.joined for word in words))
        self._senses = frozenset[int]().union(*(word.senses for word in words))
        self._fields = frozenset[int]().union(*(word.fields for word in words))

    def has(self, word: Word) -> bool:
        return word.stem in self.stems or word.stem in self._joined or not self.stems.isdisjoint(word.joined)

    def has_in_any_wording(self, word: Word) -> bool:
        return self.has(word) or not self._senses.isdisjoint(word.senses)

    def likeness(self, word: Word) -> Likeness:
        if self.has(word):
            return Likeness.SAME
        if not self._senses.isdisjoint(word.senses):
            return Likeness.SYNONYM
        if any(_is_near(word.stem, stem) for stem in self.stems if stem[:1] == word.stem[:1]):
            return Likeness.NEAR
        return Likeness.NONE if self._fields.isdisjoint(word.fields) else Likeness.RELATED


@lru_cache(maxsize=16384)
def bag_of(*texts: str) -> Bag:
    return Bag(word for text in texts for word in words_in(text))


def _is_near(one: str, other: str) -> bool:
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(short) < _SHORTEST_NEAR or not long.isalpha():
        return False
    if long.startswith(short):
        return True
    at = next(at for at, letter in enumerate(short) if letter != long[at])
    if len(long) < _SHORTEST_TYPO or len(long) - len(short) > 1:
        return False
    is_swapped = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    return is_swapped or long[at + 1 :] in (short[at:], short[at + 1 :])
