"""Reads the clauses that have a set form: sums, changes, requests, downloads, audits and pictures."""

from collections.abc import Callable
from contextlib import suppress

from proofpass.language.claims import arithmetic, changes, examined, witnessed
from proofpass.language.claims.forms import Match, matches
from proofpass.language.claims.readings import Unreadable
from proofpass.language.tokens import Span
from proofpass.record.checks import Check, Holds, Topic

_READERS: dict[str, Callable[[Match], list[Check]]] = {
    "surveys": lambda match: [Holds(Topic(match.kind), negated=match.negated)],
    "witnessed": witnessed.read,
    "changes": changes.read,
    "sums": arithmetic.equation,
}
# Their patterns may look ahead, so a longer clause is not tried.
_LONGEST = 40


def read(clause: Span) -> list[Check]:
    """Nothing if the clause is of another kind."""
    if len(clause) > _LONGEST:
        return []
    if made := examined.read(clause):
        return made
    for family, reader in _READERS.items():
        for match in matches(family, clause):
            with suppress(Unreadable):
                return reader(match)
    return []


def focused(clause: Span) -> tuple[Span, bool] | None:
    """What is said to have the focus, and whether that is denied."""
    match = next(matches("focus", clause), None) if len(clause) <= _LONGEST else None
    return (match.parts["subject"], match.negated) if match else None
