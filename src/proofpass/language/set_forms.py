"""Reads the sentences that have a set form, alone or joined to another clause."""

from collections.abc import Callable
from contextlib import suppress

from proofpass.language import arithmetic, changes, witnessed
from proofpass.language.forms import Match, matches
from proofpass.language.noun_phrases import Unreadable
from proofpass.language.tokens import Span, tokenize
from proofpass.record.checks import Check, Holds, Topic

_READERS: dict[str, Callable[[Match], list[Check]]] = {
    "surveys": lambda match: [Holds(Topic(match.kind), negated=match.negated)],
    "witnessed": witnessed.read,
    "changes": changes.read,
    "sums": arithmetic.equation,
}


def read(span: Span, read_other: Callable[[Span], list[Check]]) -> list[Check]:
    """Nothing if the sentence is of another kind. `read_other` reads a clause that is joined to one of these."""
    if made := _clause(span):
        return made
    for match in matches("focus", span):
        if not match.parts["subject"].has(("and", "but", ",")):
            return read_other(match.parts["subject"] + tokenize(f" is{' not' * match.negated} focused"))
    for left, _, right in span.cuts(("and", "but")):
        left = left[:-1] if left.words[-1] == "," else left
        if first := _clause(left):
            return [*first, *read_other(right)]
        if second := _clause(right):
            return [*read_other(left), *second]
    return []


def _clause(span: Span) -> list[Check]:
    for family, reader in _READERS.items():
        for match in matches(family, span):
            with suppress(Unreadable):
                return reader(match)
    return []
