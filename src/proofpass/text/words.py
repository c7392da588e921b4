"""Cuts text into comparable words."""

import re
import sys
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from proofpass.text.caching import cached_by_text
from proofpass.text.folding import fold
from proofpass.text.patterns import deferred

# A code, an address or a decimal is one word, so that SO-117 never matches half of another.
_WORD = deferred(r"⟦[^⟧]*⟧|[\w.+-]+@[\w.-]*\w|\w+(?:[-.,:/]\d\w*)+|[^\W_]+(?:'[^\W_]+)?")
_IDENTIFIER_PART = deferred(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PLURAL_ENDING = deferred(r"(?<=\w\w)(?:ies|(?<=ss|sh|ch)es|(?<=x)es|(?<=[^sui])(?<!new)(?<!canva)s)$")
_IRREGULAR = {"people": "person", "children": "child", "news": "news", "series": "series"}
ARTICLES = frozenset({"the", "a", "an"})


@lru_cache(maxsize=16384)
def lemma(word: str) -> str:
    """The dictionary form of a folded word: "clicks", "clicked" and "clicking" are "click"."""
    # Its dictionary takes a third of a second to load, and `verify` never needs it.
    import simplemma

    return simplemma.lemmatize(word, "en").casefold() if word.isalpha() and word.isascii() else word


@lru_cache(maxsize=16384)
def singular(word: str) -> str:
    word = word.removesuffix("'s")
    if len(word) < 4 or not word.isalpha() or not word.endswith("s") or word in _IRREGULAR:
        return _IRREGULAR.get(word, word)
    # An interface coins plurals that no dictionary has, like "todos".
    is_coined = lemma(word) == word and word[-2] not in "sui"
    return word[:-1] if is_coined else lemma(word)


@lru_cache(maxsize=16384)
def root(word: str) -> str:
    """A rough stem that brings "saved", "saving" and "saves" together."""
    word = singular(word)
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


@cached_by_text
def words(text: str) -> tuple[str, ...]:
    """The words of a text, singular and without articles."""
    found = written_words(text)
    return tuple(singular(word) for word in found if word not in ARTICLES) or found


def identifier_parts(identifiers: str) -> list[str]:
    return [part.lower() for part in _IDENTIFIER_PART.findall(identifiers)]


@lru_cache(maxsize=8192)
def identifier_words(identifiers: str) -> frozenset[str]:
    """The words in ids and class names such as `cartBadge` or `cart-badges`, singular by rule: the judge reads them."""
    return frozenset(
        _PLURAL_ENDING.sub(lambda ending: "y" * (ending[0] == "ies"), part) for part in identifier_parts(identifiers)
    )


def has_run(whole: tuple[str, ...], part: tuple[str, ...]) -> bool:
    size = len(part)
    return size > 0 and any(whole[at : at + size] == part for at in range(len(whole) - size + 1))


def load_word_lists(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(Path(sys.modules[package].__path__[0], name).read_text(encoding="utf-8"))


def entries(listing: str) -> tuple[str, ...]:
    """The entries of one comma-separated word list."""
    return tuple(entry for part in listing.split(",") if (entry := " ".join(part.split())))


def any_of(listing: str) -> re.Pattern[str]:
    """A pattern that finds any entry of a word list, as whole words in folded text."""
    longest_first = sorted(entries(listing), key=len, reverse=True)
    return deferred(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
