"""Compares two texts by their words and their values."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from proofpass.language.lexicon import LEXICON, NUMBERS, ORDINALS, synonyms
from proofpass.record.checks import Sort
from proofpass.text.dates import dates_in
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.words import any_of, root, written_words

WORDS = LEXICON.section("admission")
FUNCTION, _PARTICLES = WORDS.words("function"), WORDS.words("particles")
_ENDS_OF_A_LIST = dict.fromkeys(WORDS.words("leading"), 1) | dict.fromkeys(WORDS.words("trailing"), -1)
_LONGEST_OBJECT = 4


def listed(name: str) -> str:
    """A word list as a text to compare with."""
    return ", ".join(WORDS.phrases(name))


def pattern(name: str) -> re.Pattern[str]:
    return any_of(listed(name))


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    """The roots of the words that name something."""
    return frozenset(root(word) for word in written_words(text) if word not in FUNCTION)


@cache
def _phrases() -> dict[str, list[tuple[int, tuple[str, ...], bool]]]:
    """By its first root: each phrase's group, its roots, and whether an object may split it."""
    related = ([*group, *(other for each in group for other in synonyms(each))] for group in WORDS.groups("related"))
    index = defaultdict(list)
    groups: Iterable[Iterable[str]] = (*LEXICON.groups("synonyms"), *related)
    for number, group in enumerate(groups):
        for said in map(written_words, group):
            index[root(said[0])].append((number, tuple(map(root, said)), len(said) == 2 and said[1] in _PARTICLES))
    return dict(index)


@lru_cache(maxsize=8192)
def _senses(text: str) -> dict[int, set[str]]:
    """Each group of which the text has a phrase, with that phrase's roots."""
    roots, found = tuple(map(root, written_words(text))), defaultdict[int, set[str]](set)
    for at, first in enumerate(roots):
        for group, phrase, splits in _phrases().get(first, ()):
            if roots[at : at + len(phrase)] == phrase or (
                splits and phrase[1] in roots[at + 1 : at + 2 + _LONGEST_OBJECT]
            ):
                found[group].update(phrase)
    return dict(found)


def shared(text: str, other: str) -> frozenset[str]:
    """The stems of `text` that `other` says too, in the same words or in related ones."""
    alike = {word for group, said in _senses(text).items() if group in _senses(other) for word in said}
    return stems(text) & (stems(other) | alike)


def left_over(text: str, other: str) -> frozenset[str]:
    return stems(text) - shared(text, other)


def positions_in(words: Iterable[str], sort: Sort = Sort.CONTROL) -> set[int]:
    known = position_words(sort)
    return {known[word] for word in words if word in known}


def position_words(sort: Sort) -> Mapping[str, int]:
    """A row may also lead a list, or end it. A value that "starts with" something is in no place."""
    return {**ORDINALS, **_ENDS_OF_A_LIST} if sort is Sort.ROW else ORDINALS


def gives(text: str, value: str) -> bool:
    """Whether the text has this value: as it stands, or as the same number or date."""
    if occurs(text, value) or dates_in(value) & dates_in(text):
        return True
    amount = read_amount(value)
    if amount is None:
        return False
    return any(NUMBERS.get(word) == amount.value for word in written_words(text)) or any(
        amount.value == given.value and amount.comparable_with(given) for given in amounts_in(text)
    )


def is_part_of_same_date(part: str, text: str, value: str) -> bool:
    """ "April", "3" and "1970" are all served by 1970-04-03."""
    same = dates_in(value) & dates_in(text)
    return bool(same and same - dates_in(re.sub(rf"(?<!\w){re.escape(part)}(?!\w)", "#", text)))
