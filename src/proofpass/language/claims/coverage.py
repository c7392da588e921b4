"""Holds a reading to the words: no name, value, number or state of theirs may be dropped."""

from dataclasses import replace

import msgspec

from proofpass.language.claims.phrases import is_spelled_out, number
from proofpass.language.claims.readings import (
    AllOf,
    Meaning,
    NoClaim,
    OneOf,
    Reading,
    every_reading,
    one_of,
)
from proofpass.language.claims.things import OFTEN_CAPITALISED, STATES
from proofpass.language.lexicon import ORDINALS
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.text.words import words


def has_a_state(made: Meaning, used: frozenset[str]) -> bool:
    """Whether an "empty" or a "disabled" ended up in a check."""
    checked = (each.check for each in every_reading(made))
    return not used.isdisjoint(STATES) or any(
        isinstance(check, checks.Count) or (isinstance(check, checks.State) and check.condition != "visible")
        for check in checked
    )


def words_used(made: Meaning) -> frozenset[str]:
    texts = (_texts_in(msgspec.to_builtins(each.check)) for each in every_reading(made))
    return frozenset(word for each in texts for text in each for word in words(text))


def _texts_in(data: object) -> list[str]:
    if isinstance(data, dict | list | tuple):
        return [text for part in (data.values() if isinstance(data, dict) else data) for text in _texts_in(part)]
    return [str(data)]


def is_used(span: Span, used: frozenset[str]) -> bool:
    spelled = (token for token in span if is_spelled_out(token) and token.key not in (*ORDINALS, *OFTEN_CAPITALISED))
    return all(used.issuperset(words(token.text.removesuffix("'s"))) or str(number(token)) in used for token in spelled)


def without_lossy_readings(made: Meaning, said: Span) -> Meaning:
    """Of several readings of the same words, none may do without a name or a value that another takes up."""
    if isinstance(made, AllOf):
        return replace(made, parts=tuple(without_lossy_readings(part, said) for part in made.parts))
    if not isinstance(made, OneOf):
        return made
    options = [without_lossy_readings(option, said) for option in made.options]
    taken = Span([token for token in said if is_used(Span([token]), words_used(made))])
    kept = [
        each for each in options if all(map(_needs_no_name, every_reading(each))) or is_used(taken, words_used(each))
    ]
    return one_of(*kept) if kept else NoClaim(said.source)


def _needs_no_name(reading: Reading) -> bool:
    return reading.is_before or getattr(reading.check, "kind_of", "") == checks.SIGN_IN_FORM
