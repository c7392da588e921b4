"""Whether a control's new name means what its old one did. An id says nothing about that."""

from proofpass.language.lexicon import LEXICON
from proofpass.pilot import vocabulary
from proofpass.pilot.finality.terms import said
from proofpass.pilot.finality.wording import reads_as_final
from proofpass.text.folding import fold
from proofpass.text.signs import signs_conflict
from proofpass.text.words import entries, words

_COURTESY = frozenset(entries(vocabulary.LISTS["courtesy"]))
_RELATED = [[words(name) for name in group] for group in LEXICON.groups("related_names")]


def meaning(name: str, row: str = "") -> tuple[str, ...]:
    """Its words, less courtesies and the name of its row, with each synonym replaced."""
    own, whole_row = words(name), words(row)
    for at in range(len(own) if whole_row else 0):
        if own[at : at + len(whole_row)] == whole_row and len(own) > len(whole_row):
            own = own[:at] + own[at + len(whole_row) :]
            break
    return vocabulary.canonical(tuple(word for word in own if word not in _COURTESY))


def has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def means_the_same(old: str, new: str, row: str = "") -> bool:
    before = meaning(old, row)
    return bool(before) and before == meaning(new, row) and _agree_beyond_words(old, new)


def _agree_beyond_words(old: str, new: str) -> bool:
    return not signs_conflict(old, new) and reads_as_final(old) == reads_as_final(new)


def differ_in_numbers(old: str, new: str, step: str) -> bool:
    """Only in numbers that the step does not give, and that are no sums of money: a count, a date or a new id."""
    if said(old).has_amount or said(new).has_amount:
        return False
    given = set(words(step))
    before, after = ([word for word in meaning(name) if word in given or not has_digit(word)] for name in (old, new))
    return bool(before) and before == after and _agree_beyond_words(old, new)


def _related(name: str) -> tuple[str, ...]:
    own = tuple(word for word in words(name) if word not in _COURTESY)
    for first, *others in _RELATED:
        for other in others:
            own = next(
                (
                    own[:at] + first + own[at + len(other) :]
                    for at in range(len(own))
                    if own[at:][: len(other)] == other
                ),
                own,
            )
    return vocabulary.canonical(own)


def is_related(old: str, new: str, *, is_field: bool) -> bool:
    """Near enough where the id has stayed too. A field may have come to take one thing "or" another."""
    choices = [new, *fold(new).split(" or ")] if is_field else [new]
    return bool(_related(old)) and _related(old) in map(_related, choices) and _agree_beyond_words(old, new)
