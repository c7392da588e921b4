"""Finds the quotations, names and numbers in a step or a sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofpass.judge.taught.vocabulary import NUMBERS, ORDINALS
from proofpass.text.dates import dates_in
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.patterns import deferred
from proofpass.text.words import written_words

HIDDEN = "\x01"
_QUOTED = deferred(r"\"[^\"]*\"|“[^”]*”|«[^»]*»|`[^`]*`|(?<!\w)['‘].+?['’](?!\w)")
_WORD = deferred(rf"[^\s{HIDDEN},;:.!?()](?:[^\s{HIDDEN}]*[^\s{HIDDEN},;:.!?()])?")
_OPENS_SENTENCE = deferred(r"(?:^|[.!?] )\s*$")


@dataclass(frozen=True)
class Literal:
    text: str
    start: int
    quoted: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _fixed(text: str, variables: Sequence[str]) -> tuple[list[Literal], str]:
    found = [Literal(match[0][1:-1], match.start() + 1, quoted=True) for match in _QUOTED.finditer(text)]
    text = _QUOTED.sub(lambda match: HIDDEN * len(match[0]), text)
    for value in sorted(filter(str.strip, variables), key=len, reverse=True):
        pattern = re.compile(rf"(?<![\w-]){re.escape(value)}(?![\w-])")
        found += [Literal(value, match.start()) for match in pattern.finditer(text)]
        text = pattern.sub(HIDDEN * len(value), text)
    return found, text


def masked(text: str, variables: Sequence[str]) -> str:
    """The text at the same length, with its quotations and variables hidden."""
    return _fixed(text, variables)[1]


def literals(text: str, variables: Sequence[str]) -> list[Literal]:
    """A capital that opens a sentence tells nothing, so that word is left out."""
    found, rest = _fixed(text, variables)
    names: list[Literal] = []
    for match in _WORD.finditer(rest):
        word = match[0].removesuffix("'s").removesuffix("’s")
        is_value = any(char.isdigit() or char in "@⟦" for char in word) and word not in ORDINALS
        is_name = word != word.lower() and not re.match(r"I(?:$|['’])", word)
        if is_value or (is_name and not _OPENS_SENTENCE.search(rest[: match.start()])):
            names.append(Literal(word, match.start()))
    return sorted((literal for literal in found + names if literal.text.strip()), key=lambda literal: literal.start)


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


def is_part_of_same_date(literal: Literal, text: str, value: str) -> bool:
    """ "April", "3" and "1970" are all served by 1970-04-03."""
    same = dates_in(value) & dates_in(text)
    return bool(same - dates_in(f"{text[: literal.start]}#{text[literal.end :]}"))
