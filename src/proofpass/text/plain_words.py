"""Cuts text into words and finds them in word lists, by rule alone. The judge reads these, and no dictionary."""

import re
import sys
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from proofpass.text.caching import cached_by_text
from proofpass.text.folding import fold

# A code, an address or a decimal is one word, so that SO-117 never matches half of another.
_WORD = re.compile(r"⟦[^⟧]*⟧|[\w.+-]+@[\w.-]*\w|\w+(?:[-.,:/]\d\w*)+|[^\W_]+(?:'[^\W_]+)?")
_IDENTIFIER_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PLURAL_ENDING = re.compile(r"(?<=\w\w)(?:ies|(?<=ss|sh|ch)es|(?<=x)es|(?<=[^sui])(?<!new)(?<!canva)s)$")
ARTICLES = frozenset({"the", "a", "an"})


def stem(word: str) -> str:
    """Of a word in the singular. It is rough, and brings "saved", "saving" and "save" together."""
    if not word.isalpha():
        return word
    for ending, instead in (("ied", "y"), ("ing", ""), ("ed", "")):
        if word.endswith(ending) and len(word) > len(ending) + 2:
            word = word.removesuffix(ending) + instead
            break
    if len(word) > 3 and word[-1] == word[-2]:
        word = word[:-1]
    return word.removesuffix("e") if len(word) > 3 else word


@cached_by_text
def written_words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


def stems_in(text: str) -> set[str]:
    return {stem(_without_plural(word)) for word in written_words(text) if word not in ARTICLES}


def _without_plural(word: str) -> str:
    return _PLURAL_ENDING.sub(lambda ending: "y" * (ending[0] == "ies"), word)


def identifier_parts(identifiers: str) -> list[str]:
    return [part.lower() for part in _IDENTIFIER_PART.findall(identifiers)]


@lru_cache(maxsize=8192)
def identifier_words(identifiers: str) -> frozenset[str]:
    """The words in ids and class names such as `cartBadge` or `cart-badges`, singular by rule: the judge reads them."""
    return frozenset(map(_without_plural, identifier_parts(identifiers)))


def load_word_lists(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(Path(sys.modules[package].__path__[0], name).read_text(encoding="utf-8"))


def entries(listing: str) -> tuple[str, ...]:
    """The entries of one comma-separated word list."""
    return tuple(entry for part in listing.split(",") if (entry := " ".join(part.split())))


def any_of(listing: str) -> re.Pattern[str]:
    """A pattern that finds any entry of a word list, as whole words in folded text."""
    longest_first = sorted(entries(listing), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
