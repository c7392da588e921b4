"""Words in their dictionary form. It passes on `plain_words`, so that all but the judge need only this module."""

from functools import lru_cache

from proofpass.text.caching import cached_by_text
from proofpass.text.plain_words import ARTICLES as ARTICLES
from proofpass.text.plain_words import any_of as any_of
from proofpass.text.plain_words import entries as entries
from proofpass.text.plain_words import identifier_parts as identifier_parts
from proofpass.text.plain_words import identifier_words as identifier_words
from proofpass.text.plain_words import load_word_lists as load_word_lists
from proofpass.text.plain_words import stem
from proofpass.text.plain_words import written_words as written_words

_IRREGULAR = {"people": "person", "children": "child", "news": "news", "series": "series"}
# The dictionary has it only as a noun.
_VERBS_TOO = {"remains": "remain"}


@lru_cache(maxsize=16384)
def lemma(word: str) -> str:
    """The dictionary form of a folded word: "clicks", "clicked" and "clicking" are "click"."""
    # Its dictionary takes a third of a second to load, and `verify` never needs it.
    import simplemma

    is_a_word = word.isalpha() and word.isascii()
    return _VERBS_TOO.get(word) or (simplemma.lemmatize(word, "en").casefold() if is_a_word else word)


def is_in_the_dictionary(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, "en")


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
    return stem(singular(word))


@cached_by_text
def words(text: str) -> tuple[str, ...]:
    """The words of a text, singular and without articles."""
    found = written_words(text)
    return tuple(singular(word) for word in found if word not in ARTICLES) or found


def has_run(whole: tuple[str, ...], part: tuple[str, ...]) -> bool:
    size = len(part)
    return size > 0 and any(whole[at : at + size] == part for at in range(len(whole) - size + 1))
