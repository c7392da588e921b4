"""Tells the text that a page will show again from what belongs to one run: clocks, dates and generated ids."""

import re
from dataclasses import dataclass

from proofpass.challenge.showing import is_timely
from proofpass.page.names import has_words
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import SUCCESS
from proofpass.record.redaction import without_tokens
from proofpass.text.folding import fold, tidy
from proofpass.text.matching import occurs
from proofpass.text.randomness import looks_random

_WORD = re.compile(r"\S+")
_AN_ID = re.compile(
    r"#\s?\d+|\b(?:id|no|nr|number|ref)\W{1,2}\d+|(?<![\d.,$€£¥])\d{4,}(?![.,]\d)|[^\W\d]-?\d{2,}", re.I
)
_NUMBER = re.compile(r"\d+")
_WORDS_OF_A_TIME = 3
_LONGEST = 80
_LOOSE_ENDS = " .,:;!·|-–—"
_ROUND_A_WORD = _LOOSE_ENDS + "\"'“”()[]"


def changes_by_itself(node: Node) -> bool:
    return node.holds(Flag.RESTLESS) or node.closest(lambda up: up.has(Flag.RESTLESS)) is not None


@dataclass(frozen=True)
class Steadiness:
    entered: str
    """What the person typed, a line for each field."""
    address: str = ""
    """Its numbers are ids."""
    doubts_counts: bool = False

    def is_steady(self, text: str) -> bool:
        return len(text) <= _LONGEST and self._pieces(text) == [tidy(text)]

    def is_own(self, text: str) -> bool:
        """Whether it holds something that the person entered, which is there whatever else the app holds."""
        return any(has_words(value) and occurs(text, value) for value in self.entered.split("\n"))

    def longest_part(self, text: str) -> str:
        """Nothing, where no part has a word."""
        parts = (_trimmed(piece) for line in text.split("\n") for piece in self._pieces(line))
        worded = (part for part in parts if sum(map(str.isalpha, part)) > 1)
        return max(worded, key=self._worth, default="")

    def _worth(self, part: str) -> tuple[bool, bool, int]:
        return self.is_own(part), SUCCESS.search(fold(part)) is not None, len(part)

    def _pieces(self, text: str) -> list[str]:
        said = _WORD.findall(text)
        passing = {at for at, word in enumerate(said) if without_tokens(word, "") != word}
        unowned = ["_" if occurs(self.entered, word.strip(_ROUND_A_WORD)) else word for word in said]
        for size in range(1, _WORDS_OF_A_TIME + 1):
            for at in range(len(said) - size + 1):
                span = range(at, at + size)
                if passing.isdisjoint(span) and self._passes(" ".join(unowned[at : at + size])):
                    passing.update(_with_its_figures(said, span))
        kept = " ".join("\n" if at in passing else word for at, word in enumerate(said))
        return [tidy(piece) for piece in kept.split("\n")]

    def _passes(self, words: str) -> bool:
        is_an_id = _AN_ID.search(words) or set(_NUMBER.findall(self.address)).intersection(_NUMBER.findall(words))
        is_a_count = self.doubts_counts and words.strip(_ROUND_A_WORD).isdecimal()
        return bool(is_an_id or is_a_count or looks_random(words) or is_timely(words))


def _with_its_figures(said: list[str], span: range) -> range:
    """ "Ago" passes, and so does the "3 minutes" before it."""
    start = span.start
    if is_timely(said[start]) and said[start].rstrip(_LOOSE_ENDS).isalpha():
        start = max(start - 2, 0)
    return range(start, span.stop)


def _trimmed(text: str) -> str:
    """To its first sentence, or its first words, where it is long."""
    if len(text) > _LONGEST:
        text = text[: _LONGEST + 1].rpartition(" ")[0].partition(". ")[0]
    return text.lstrip(_LOOSE_ENDS + ")]").rstrip(_LOOSE_ENDS + "([")
