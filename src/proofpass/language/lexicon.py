"""Loads word lists as phrases with meanings."""

from collections.abc import Mapping
from copy import copy

from proofpass.language.tokens import Phrases
from proofpass.text.words import entries, load_word_lists


class Vocabulary:
    def __init__(self, package: str, name: str) -> None:
        self._lists = load_word_lists(package, name)

    def section(self, name: str) -> "Vocabulary":
        part = copy(self)
        part._lists = self._lists[name]
        return part

    def words(self, name: str) -> frozenset[str]:
        return frozenset(entries(self._lists[name]))

    def phrases(self, name: str) -> Phrases[str]:
        """A list, where each phrase means itself, or a table of lists, where each means its list's name."""
        listed = self._lists[name]
        if isinstance(listed, Mapping):
            return Phrases({phrase: meaning for meaning, listing in listed.items() for phrase in entries(listing)})
        return Phrases({phrase: phrase for phrase in entries(listed)})

    def table(self, name: str) -> dict[str, tuple[str, ...]]:
        return {key: entries(listing) for key, listing in self._lists[name].items()}

    def groups(self, name: str) -> list[tuple[str, ...]]:
        return [entries(listing) for listing in self._lists[name]]


LEXICON = Vocabulary(__package__, "lexicon.toml")
STEP_WORDS = LEXICON.section("step")
DETERMINERS = LEXICON.phrases("determiners")
NUMBERS = {word: value for value, word in enumerate(LEXICON.groups("numbers")[0])}
ORDINALS = {word: int(position) for word, position in LEXICON.phrases("ordinals").items()}
ROW_NOUNS = LEXICON.words("row_nouns")
CONTROL_NOUNS = LEXICON.phrases("control_nouns")
_SYNONYMS = LEXICON.groups("synonyms")


def synonyms(phrase: str) -> list[str]:
    """The other wordings of a label."""
    return [other for group in _SYNONYMS if phrase in group for other in group if other != phrase]


CANONICAL = Phrases({phrase: group[0] for group in reversed(_SYNONYMS) for phrase in group})
