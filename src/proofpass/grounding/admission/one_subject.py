"""One statement has one subject, and a statement that goes on from another has the same."""

from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, shared, stems
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.points import Point, is_within, thing_of
from proofpass.grounding.admission.sentences import denials_in
from proofpass.grounding.admission.statements import places_of
from proofpass.grounding.admission.surroundings import SORTS
from proofpass.grounding.pointing.row_names import rows_beside
from proofpass.grounding.pointing.things import LABELLED, Thing
from proofpass.grounding.subjects.rows import is_named
from proofpass.language.tokens import Span
from proofpass.page import regions
from proofpass.record.checks import Condition, Pointed, Sort
from proofpass.text.folding import quote
from proofpass.text.words import singular, written_words

_VERBS, _GOES_ON, _VIEWS = map(WORDS.words, ("verbs_of_being", "goes_on", "views"))
_HOLD_MANY_THINGS = (Sort.PAGE, Sort.PART, Sort.LIST, Sort.COLUMN)
_MOST_OTHER_WORDS_OF_A_LINE = 3


def spread_out(points: list[Point]) -> Iterator[Reason]:
    valued = [point for point in points if point.check.expected and not point.check.counts]
    homes = {point.thing.row or point.thing.node for point in points}
    boxes = {
        p.thing.node
        for p in points
        if p.check.counts or p.thing.sort is Sort.DIALOG or p.check.condition is Condition.VISIBLE
    }
    inner = {home for home in homes if not any(box is not home and box.contains(home) for box in boxes)}
    rows = {point.thing.row for point in valued if point.thing.row}
    is_among_many = len(valued) > 1 and any(point.thing.sort in _HOLD_MANY_THINGS for point in valued)
    # "No Tea or Jam" denies each.
    is_among_many &= not (all(point.check.negated for point in valued) and "or" in points[0].statement.tokens.words)
    # The labelled values of a page that shows one record, and a column beside its list's length, are of one subject.
    is_one_record = all(p.thing.sort is Sort.COLUMN or p.check.counts for p in points) or all(
        p.bearing.is_named_whole and not p.thing.row and p.thing.sort in LABELLED for p in points
    )
    apart = f"the checks look for the parts of {quote(points[0].statement.tokens.text)} apart"
    if is_among_many or any(other is not row and other in rows_beside(row) for row in rows for other in rows):
        yield f"{apart}; point at the one row, cell or message that has them"
    elif (len(inner) > 1 or len(homes - inner) > 1) and not is_one_record:
        yield Unsure(apart)
    elif not all(_has_the_nearest_value(point, valued) for point in valued if point.thing.sort in LABELLED):
        yield Unsure("its words do not show which value goes with which label")
    for part in points[0].statement.unchecked:
        is_a_claim = _VERBS.intersection(part.keys[1:]) and not _only_sets_the_scene(part, points[0])
        yield from [Unsure(f"no check is about {quote(part.text)}")] * bool(is_a_claim or denials_in(part))


def _has_the_nearest_value(point: Point, valued: list[Point]) -> bool:
    """In "a price of 4 at stock 9", 4 is the price."""
    tokens = point.statement.tokens
    labels = [at for at, token in enumerate(tokens) if stems(token.text) & point.bearing.named]

    def distance(other: Point) -> float:
        places = places_of(other.check.expected, tokens)
        # A value mostly follows its label.
        gaps = (place.start - at if place.start > at else at - place[-1] + 1.5 for place in places for at in labels)
        return min(gaps, default=0)

    return all(distance(point) <= distance(other) for other in valued if other.thing is not point.thing)


def _only_sets_the_scene(part: Span, point: Point) -> bool:
    """ "The table is shown", of the table that the thing is in. Any text may be called a message."""
    is_of_a_message = shared(part.text, SORTS["message"]) and point.thing.sort is not Sort.MESSAGE
    return not is_of_a_message and not any(token in point.bearing.unexplained for token in part)


def same_subject(point: Point) -> Iterator[Reason]:
    """ ", with 4 boxes" and "and is sold out" go on about the item before them."""
    first = point.statement.tokens.words[0]
    if not point.number or not (first in _GOES_ON or first.endswith(("ed", "ing"))) or point.statement.is_bare:
        return
    before = point.statements[point.number - 1]
    for earlier in before.checks:
        name = earlier.expected if earlier.subject.sort is Sort.LIST and not earlier.counts else earlier.subject.row
        thing = thing_of(earlier, point.at)
        is_same = is_named(point.thing.row, name) if name and point.thing.row else False
        is_same |= thing is not None and thing.row is not None and thing.row is point.thing.row
        is_inside = not name and thing is not None and _belongs_to(point, thing, earlier, before.tokens)
        if not (is_same or is_inside or (point.bearing.is_named_whole and not name)):
            yield Unsure(f"{quote(point.statement.tokens.text)} may be said of something else than {point.where}")


def _belongs_to(point: Point, thing: Thing, earlier: Pointed, said: Span) -> bool:
    if thing.sort is Sort.PAGE or point.is_gone or thing.node.page is not point.at.page:
        return False
    if thing.sort is Sort.HEADING:
        names_the_page = not _VIEWS.isdisjoint(map(singular, said.keys))
        return names_the_page or regions.section_under(thing.node).contains(point.thing.node)
    if is_within(point.thing, thing) or (thing.sort is Sort.LIST and not point.thing.row):
        return True
    line = thing.node.closest(lambda up: up.contains(point.thing.node))
    values = written_words(f"{earlier.expected} {point.check.expected}")
    return line is not None and len(written_words(line.text)) <= len(values) + _MOST_OTHER_WORDS_OF_A_LINE
