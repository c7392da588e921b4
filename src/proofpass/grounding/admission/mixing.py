"""Shares a sentence out between points and the written checks that have no subject to point at."""

from collections.abc import Sequence

from proofpass.grounding.admission.alike import shared
from proofpass.grounding.admission.offered import Offered
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.admission.statements import pieces_of, places_of
from proofpass.language.tokens import Span, Token
from proofpass.record import checks
from proofpass.record.checks import Pointed

_OF_THE_WHOLE_PAGE = (checks.Sorted, checks.Url, checks.Title, checks.Unchanged, checks.Count)
_COMMA = Span([Token(",", ",", "", is_mark=True)])


def shared_out(
    sentence: Sentence, points: Sequence[Pointed], written: Sequence[Offered]
) -> tuple[Sentence, Sentence] | None:
    """The statements for the points, and those for the written checks. None where they cannot be told apart."""
    if not all(isinstance(each.check, _OF_THE_WHOLE_PAGE) or _denies_any_message(each) for each in written):
        return None
    sides = [Span(), Span()]
    for piece in pieces_of(sentence.tokens, points):
        has_a_value = any(places_of(each.expected, piece, is_a_count=each.counts) for each in points)
        is_written = not has_a_value and any(shared(piece.text, f"{each.words} {each.implied}") for each in written)
        sides[is_written] += _COMMA + piece if sides[is_written] else piece
    return (sentence.only(sides[0]), sentence.only(sides[1])) if all(sides) else None


def _denies_any_message(offered: Offered) -> bool:
    return isinstance(offered.check, checks.Message) and offered.denies and not offered.expected
