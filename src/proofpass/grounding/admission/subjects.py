"""One claim has one subject: "Tea costs 4" is not shown by "Tea" here and "4" there, even in the same list."""

from collections.abc import Iterator

from proofpass.grounding.admission.alike import shared, stems
from proofpass.grounding.admission.offered import Offered
from proofpass.grounding.admission.sentences import FRAME, Sentence
from proofpass.language.lexicon import NUMBERS
from proofpass.language.tokens import Span
from proofpass.page.difference import lines
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.text.folding import quote
from proofpass.text.matching import occurs
from proofpass.text.words import written_words

_GOES_ON = FRAME | {"with", "which", "whose", "it", "its", "has", "have", "is", "are", "at", "for"}
_LOOKS_FOR_WORDS = (checks.Text, checks.Listed, checks.Message)
_LINES_UNDER_A_LEAD_IN = 10


def taken_apart(sentence: Sentence, offer: list[Offered]) -> Iterator[str]:
    earlier: list[Offered] = []
    for claim in sentence.claims:
        own = [each for each in offer if _speaks_of(each, claim)]
        joined = own[:1]
        while more := [e for e in own if e not in joined and any(_are_tied(e, other, sentence) for other in joined)]:
            joined += more
        # ", with 4 boxes" has no subject of its own, so its number is that of the item before it.
        items = [each for each in earlier if each.row or isinstance(each.check, checks.Listed)]
        loose = [each for each in own if isinstance(each.check, checks.Text) and _has_number(each)]
        is_adrift = claim.words[0] in _GOES_ON and items and not all(_is_inside(each, items) for each in loose)
        if len(joined) < len(own) or is_adrift:
            yield f"the checks look for the parts of {quote(claim.text)} apart; tie them with `row` or `field`"
        earlier = own or earlier


def _speaks_of(offered: Offered, claim: Span) -> bool:
    return bool(shared(claim.text, offered.words) - stems(" ".join(FRAME.intersection(claim.keys))))


def _has_number(offered: Offered) -> bool:
    return any(word[0].isdigit() or word in NUMBERS for text in offered.expected for word in written_words(text))


def _is_inside(offered: Offered, subjects: list[Offered]) -> bool:
    """Whether it looks in the row or the part that another check names."""
    place = offered.row or getattr(offered.check, "scope", "")
    return bool(place) and any(place in (each.row, *each.expected) for each in subjects)


def _are_tied(first: Offered, second: Offered, sentence: Sentence) -> bool:
    if _is_inside(first, [second]) or _is_inside(second, [first]) or set(first.expected) & set(second.expected):
        return True
    pair = (first, second)
    if all(isinstance(each.check, checks.Message) for each in pair):
        return True
    if not all(isinstance(each.check, _LOOKS_FOR_WORDS) and each.expected for each in pair):
        # A field is one thing. A part of the page, or a column, holds many.
        common = set(first.labels) & set(second.labels) - {getattr(each.check, "scope", "") for each in pair}
        common = set() if first.row or second.row else common
        return bool(shared(sentence.text, " ".join(common))) or _are_of_one_list(first, second)
    texts = first.expected[0], second.expected[0]
    # Where one is missing, its check says so.
    pages = [page for page in sentence.pages if all(occurs(page.text, text) for text in texts)][:1]
    is_a_figure = any(map(_has_number, pair))
    return all(_read_together(page, *texts, is_a_figure=is_a_figure) for page in pages)


def _are_of_one_list(first: Offered, second: Offered) -> bool:
    """What is said of a whole list, like its length, is said of no one item."""
    scopes = {getattr(each.check, "scope", "") for each in (first, second)}
    of_all = any(isinstance(each.check, checks.Count | checks.Only | checks.Order) for each in (first, second))
    return of_all and len(scopes) == 1 and scopes != {""}


def _read_together(page: Page, first: str, second: str, *, is_a_figure: bool) -> bool:
    """On one line that has no other number, or in the list that the one's line leads into."""
    shown = lines(page)
    for one, other in ((first, second), (second, first)):
        for at, line in enumerate(shown):
            if not occurs(line, one):
                continue
            rest = set(written_words(line)) - set(written_words(f"{one} {other}"))
            if occurs(line, other) and not (is_a_figure and any(word[0].isdigit() for word in rest)):
                return True
            under = shown[at + 1 : at + 1 + _LINES_UNDER_A_LEAD_IN] if line.endswith(":") else []
            if any(occurs(each, other) for each in under):
                return True
    return False
