"""Finds the terms of the word lists in a text, in one language or in all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from proofpass.text.caching import cached_by_text
from proofpass.text.folding import fold
from proofpass.text.words import entries, load_word_lists

AMOUNT = "¤"
"""What stands for a sum of money in a plain text."""
_FILES = ("money.toml", "destruction.toml", "answers.toml")
_LISTS: dict[str, dict[str, str]] = {
    kind: table for file in _FILES for kind, table in load_word_lists(__package__, file).items()
}
LANGUAGES = tuple(_LISTS["pays"])
# These join words and their endings without a space.
_UNSPACED = ("ja", "zh", "ko")
_LETTERS = str.maketrans({"ı": "i", "\u0307": None, "ё": "е"})
_SIGN = r"[$€£¥₹₩₽₺₴₪฿₿]"
_CURRENCY = "|".join(word for listing in _LISTS["currencies"].values() for word in entries(listing))
_NUMBER = r"\d(?:[.,' ]?\d){0,15}"
_SUM = re.compile(rf"(?:{_SIGN}|\b(?:{_CURRENCY})\.?) ?{_NUMBER}|{_NUMBER} ?(?:{_SIGN}|(?:{_CURRENCY})(?![a-zа-я]))")
_BETWEEN_WORDS = re.compile(rf"(?:[^\w{AMOUNT}]|_)+")


def _sum_or_nothing(written: str) -> str:
    return f" {AMOUNT} " if any(digit in written for digit in "123456789") else " "


@cached_by_text
def plain(text: str) -> str:
    """Folded words with one space round each, and each sum of money other than zero as `AMOUNT`."""
    summed = _SUM.sub(lambda found: _sum_or_nothing(found[0]), fold(text).translate(_LETTERS))
    return _BETWEEN_WORDS.sub(" ", f" {summed} ")


@cache
def _needles(kind: str, language: str) -> tuple[str, ...]:
    if not language:
        return tuple(needle for each in _LISTS[kind] for needle in _needles(kind, each))
    terms = entries(_LISTS[kind].get(language, "").casefold().translate(_LETTERS))
    if language in _UNSPACED:
        return tuple(term.removesuffix("*") for term in terms)
    return tuple(f" {term[:-1]}" if term.endswith("*") else f" {term} " for term in terms)


@dataclass(frozen=True)
class Said:
    """A plain text, read in one language, or in all where that is empty."""

    text: str
    language: str = ""

    def has(self, *kinds: str) -> bool:
        return any(needle in self.text for kind in kinds for needle in _needles(kind, self.language))

    def places(self, *kinds: str) -> Iterator[tuple[int, int]]:
        """Where each term begins and ends, without the spaces round it."""
        for needle in (needle for kind in kinds for needle in _needles(kind, self.language)):
            at = self.text.find(needle)
            while at >= 0:
                end = at + len(needle.rstrip())
                yield at + needle.startswith(" "), self.text.find(" ", end) if needle.startswith(" ") else end
                at = self.text.find(needle, at + 1)

    def opens_with(self, *kinds: str) -> bool:
        return any(start == 1 for start, _ in self.places(*kinds))

    def without(self, *kinds: str) -> "Said":
        kept = list(self.text)
        for start, end in self.places(*kinds):
            kept[start:end] = " " * (end - start)
        return Said(f" {' '.join(''.join(kept).split())} ", self.language)

    def in_each_language(self) -> Iterator["Said"]:
        """Words must be of one language to be read together: "Delete todo" does not delete everything."""
        return (Said(self.text, language) for language in LANGUAGES)

    @property
    def has_amount(self) -> bool:
        return AMOUNT in self.text

    @property
    def words(self) -> list[str]:
        return self.text.split()


def said(text: str) -> Said:
    return Said(plain(text))
