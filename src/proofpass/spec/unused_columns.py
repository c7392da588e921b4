"""Refuses a column that the spec passes over, where it was likely meant to be used."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

from proofpass.spec.errors import SpecError
from proofpass.text.folding import fold
from proofpass.text.words import entries, load_word_lists, singular

_WORDS = {name: frozenset(entries(text)) for name, text in load_word_lists(__package__, "csv_words.toml").items()}
_AS_A_NOTE = "If the column is only a note, begin its name with `#`."


def refuse_unused(column: str, unfilled: Collection[str] = (), expected_defaults: Collection[str] = ()) -> None:
    """`unfilled` are the variables that have no column, and `expected_defaults` those that are only expected."""
    if column.startswith("#"):
        return
    said, cause = _words(column), f"the spec never uses the column `{column}`"
    is_note = bool(said) and said[-1] in _WORDS["notes"]
    for name in sorted(unfilled):
        if _is_misspelt(said, _words(name)) or (not is_note and _is_reworded(said, _words(name))):
            raise SpecError(cause, f"Did you mean `{name}`? {_AS_A_NOTE}")
    if expected_defaults and not is_note:
        name = min(expected_defaults)
        advice = f"If it is meant for `{name}`, call it that. {_AS_A_NOTE}"
        raise SpecError(f"{cause}, and every row would expect the default of `{name}`", advice)
    if _WORDS["expected"].intersection(said):
        raise SpecError(cause, f"Use it in an expectation. {_AS_A_NOTE}")


def _words(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))]


def _is_misspelt(column: list[str], variable: list[str]) -> bool:
    return SequenceMatcher(None, "".join(column), "".join(variable)).ratio() >= 0.75


def _is_reworded(column: list[str], variable: list[str]) -> bool:
    """`Total in USD` for `total`, `Price` for `unit_price`, `Quantity` for `qty`."""
    return any(_abbreviates(*sorted((one, other), key=len)) for one in column for other in variable)


def _abbreviates(short: str, long: str) -> bool:
    letters = iter(long)
    return len(short) > 2 and short[0] == long[0] and all(letter in letters for letter in short)
