"""Whether checks that were made by pointing say what their sentence says.

Refused: a value, name, negation or qualifier that is lost or brought in; a statement spread over several things;
another row or label than the one named; a number that a neighbour could supply; an absence with no witness.
Left to a person: plain words that the thing does not bear out, and a rival that fits the words as well.
"""

import re
from collections.abc import Iterator, Sequence

from proofpass.grounding.admission.alike import WORDS, gives, listed, pattern, positions_in, shared, stems
from proofpass.grounding.admission.bearing import EXACTING, Bearing, is_switched_on, says_its_test
from proofpass.grounding.admission.blaming import absence, may_blame
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.former_values import without_the_past
from proofpass.grounding.admission.leftovers import left_over
from proofpass.grounding.admission.one_subject import same_subject, spread_out
from proofpass.grounding.admission.points import Point, is_known_by_its_sort, is_within, thing_of
from proofpass.grounding.admission.sentences import FRAME, Sentence, plain
from proofpass.grounding.admission.statements import Statement, places_of, statements_of
from proofpass.grounding.admission.written import WAYS, is_only_a_caption
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.pointing.row_names import rows_beside, rows_named
from proofpass.grounding.pointing.things import HOLD_ONE_VALUE, LABELLED, Thing, things_of
from proofpass.judge.checks.phrasing import describe
from proofpass.language.lexicon import NUMBERS
from proofpass.page import regions
from proofpass.page.listings import item_name
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.checks import Condition, Pointed, Relation, Sort
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.words import singular, written_words

_VERBS = WORDS.words("verbs_of_being")
_ARRIVING, _VIEWS = WORDS.words("arriving"), WORDS.words("views")
_UNLABELLED = (Sort.MESSAGE, Sort.LIST)
_LONGEST_WIDGET = 120
_ARTICLES = (("the",), ("a",), ("an",))
_EXACT, _CONTAINING, _IN_VIEW = map(pattern, ("exact", "containing", "in_view"))


def reasons_against(sentence: Sentence, offer: Sequence[Pointed]) -> Iterator[Reason]:
    """Without a page, only what the words alone show."""
    for check in offer:
        yield from value_not_given(check, sentence, offer)
    if not sentence.pages:
        return
    at = Situation(sentence.pages[0], sentence.step)
    sentence = without_the_past(sentence, offer, at)
    statements = statements_of(sentence, offer)
    for number, statement in enumerate(statements):
        points = [
            Point(c, thing, statements, number, sentence, at) for c in statement.checks if (thing := thing_of(c, at))
        ]
        # A subject that is not found leaves its check undecided.
        if len(points) == len(statement.checks):
            yield from spread_out(points)
            yield from (reason for rule in _RULES for point in points for reason in rule(point))
            yield from left_over(points)
        else:
            yield Unsure("not all that was pointed at is on the page", only_if_false=True)


def value_not_given(check: Pointed, sentence: Sentence, offer: Sequence[Pointed]) -> Iterator[Reason]:
    places = places_of(check.expected, sentence.tokens, is_a_count=check.counts)
    items = sum(not each.counts and not each.negated and each.subject.sort in (Sort.LIST, Sort.ROW) for each in offer)
    is_the_one = check.expected == "1" and occurs(sentence.text, "the only")
    is_all_there_is = check.counts and "only" in sentence.tokens.keys and (check.expected == str(items) or is_the_one)
    is_a_mere_word = places[:1] == [range(1)] and sentence.tokens.keys[0] in EXACTING - set(NUMBERS) | FRAME
    if check.expected and not places and not is_all_there_is:
        unsaid = f"the sentence does not say {quote(check.expected)}; copy the value from it, with each quotation whole"
        yield _said_in_another_way(check.expected, sentence) or unsaid
    elif (
        check.expected
        and not check.counts
        and (is_a_mere_word or not (stems(check.expected) or sentence.spells_out(check.expected)))
    ):
        yield f"{quote(check.expected)} is no value"
    elif check.counts and (check.relation, check.expected) == (Relation.AT_LEAST, "0"):
        yield f"“{describe(check)}” would hold whether or not the sentence is true"


def _said_in_another_way(value: str, sentence: Sentence) -> Unsure | None:
    """Without the page's help, so that a person can tell whether it is meant."""
    if gives(sentence.tokens.text, value):
        return None
    if gives(sentence.text, value):
        return Unsure(f"it has {quote(value)} only in brackets")
    has_no_value = not any(token.quoted or any(map(str.isdigit, token.text)) for token in sentence.tokens)
    if has_no_value and gives(sentence.words_so_far, value):
        return Unsure(f"only a step says {quote(value)}")
    is_rearranged = len(written_words(value)) > 1 and set(written_words(value)) <= set(written_words(sentence.text))
    return Unsure(f"it has the words of {quote(value)} in another order") if is_rearranged else None


def _value(point: Point) -> Iterator[Reason]:
    """ "The watch" is what a statement is about, and not what the page should say."""
    check, tokens, thing = point.check, point.statement.tokens, point.thing
    is_a_title = thing.sort is Sort.HEADING and check.relation is Relation.EQUALS
    for place in places_of(check.expected, tokens)[:1]:
        is_plain = not any(tokens[at].is_literal for at in place) and not check.counts and not is_a_title
        beside = [*tokens[max(place.start - 1, 0) : place.start], *tokens[place.stop : place.stop + 1]]
        names = f"{thing.name}, {check.subject.row}"
        is_cut = tokens[place.start].text[:1].isupper() and not any(tokens[at].quoted for at in place)
        if is_cut and any(each.is_literal and each.text.istitle() and not gives(names, each.text) for each in beside):
            yield Unsure(f"{quote(check.expected)} may be only a part of a name")
        is_its_head = (_VERBS | {"of"}).issuperset(
            token.key for token in tokens[place.stop : place.stop + 1] if not token.is_mark
        )
        if is_plain and is_its_head and len(place) == 1 and tokens.keys[place.start - 1 : place.start] in _ARTICLES:
            yield Unsure(f"{quote(check.expected)} may be what the sentence speaks of, and no value")
    is_one_word = check.expected.isalpha() and check.expected.islower() and check.relation is Relation.CONTAINS
    is_narrow = thing.row or thing.listing or thing.sort is Sort.MESSAGE or thing.node.has(Flag.FIELD)
    if is_one_word and not (check.negated or point.bearing.named or is_narrow):
        yield Unsure(f"the one word {quote(check.expected)} may be there for another reason")
    is_hidden = (
        thing.sort not in (Sort.PAGE, Sort.MESSAGE) and not point.is_gone and regions.is_behind_a_dialog(thing.node)
    )
    yield from [Unsure(f"{point.where} is behind a dialog")] * is_hidden


def _arrival(point: Point) -> Iterator[Reason]:
    """A menu has the name of a page whichever page is open."""
    check, thing, keys = point.check, point.thing, point.rest.keys
    if check.negated or check.counts or check.condition not in (None, Condition.VISIBLE) or thing.row:
        return
    name, tokens = check.expected or thing.name, point.statement.tokens
    follows = {tokens.keys[place.stop] for place in places_of(name, tokens) if place.stop < len(tokens)}
    is_a_title = thing.sort in (Sort.HEADING, Sort.DIALOG) or (thing.sort is Sort.PART and not check.expected)
    is_a_title &= not regions.in_chrome(thing.node) or shared(name, point.at.page.title) == stems(name)
    is_a_detail = "with" in keys or (point.bearing.is_named_whole and bool(check.expected))
    if ((_ARRIVING.intersection(keys) and not is_a_detail) or follows & _VIEWS) and not is_a_title:
        yield Unsure(f"{point.where} may be there whichever page is open")
    is_spelled_out = any(token.quoted or token.variable for token in tokens) or not name.replace(" ", "").isalpha()
    is_a_value = thing.listing or (point.bearing.named and check.expected) or is_spelled_out
    if is_only_a_caption(name, thing.region.nodes) and not (is_a_value or WAYS.intersection(map(singular, keys))):
        yield Unsure(f"{quote(name)} is only the caption of a control there")


def _negation(point: Point) -> Iterator[Reason]:
    check, denials = point.check, point.denials
    denies = check.negated != (check.condition in (Condition.EMPTY, Condition.READONLY) and bool(denials))
    if check.condition is Condition.EMPTY and not denials:
        denies = not check.negated
    if check.condition is Condition.EDITABLE and shared(point.rest.text, listed("not_editable")):
        denies = not denies
    if denies != len(denials) % 2:
        lost = f"drops the negation {quote(denials[0])}" if denials and not denies else "turns the sentence round"
        yield f"“{describe(check)}” {lost}"


def _test(point: Point) -> Iterator[Reason]:
    check, thing, said = point.check, point.thing, plain(point.rest)
    if is_switched_on(point.rest) and check.condition is not Condition.CHECKED and not check.expected:
        yield "no check accounts for “on”"
    if not says_its_test(check, thing, point.rest):
        unsaid = f"the sentence does not say “{check.condition or check.relation}”"
        yield Unsure(unsaid) if check.condition else unsaid
    if check.relation is not Relation.CONTAINS or check.counts:
        return
    is_exact = _EXACT.search(said) and not _CONTAINING.search(said) and not _IN_VIEW.search(said)
    if is_exact and thing.sort in (*LABELLED, Sort.COLUMN) and point.bearing.named and not check.negated:
        yield "the sentence says what the value is, so use `is` and not `shows`"
    if read_amount(check.expected) and len(amounts_in(thing.content)) > 1 and not check.negated:
        others = f"{point.where} has other numbers too"
        if thing.sort in (*HOLD_ONE_VALUE, Sort.MESSAGE):
            yield Unsure(others)
        elif thing.sort is not Sort.ROW or point.bearing.unexplained or _names_a_column(point):
            yield f"{others}; point at the one value, or take the words beside it as well"


def _names_a_column(point: Point) -> bool:
    return any(shared(point.rest.text, column.name) for column in things_of(Sort.COLUMN, point.at.page))


def _row(point: Point) -> Iterator[Reason]:
    row, mark, statements = point.thing.row, point.check.subject, point.statements
    if row is None:
        return
    rows = rows_beside(row)
    if mark.position:
        rests = (point.rest, *(each.rest for each in statements[point.number :: -1]))
        given = (positions_in(rest.keys, mark.sort) for rest in rests)
        if mark.position not in next(filter(None, given), ()):
            yield "the sentence does not give that row's position"
        return
    # A statement that names no row is about the last one that was named.
    said = [_beside_values(each) for each in (*statements[point.number :: -1], *statements[point.number + 1 :])]
    meant = next(filter(None, (rows_named(text, rows) for text in said)), None)
    if meant and row not in meant:
        yield f"the sentence speaks of the row {quote(item_name(meant[0]), 60)}, and not of that one"
    if not meant and len(rows) > 1 and not _is_called(row, point.check.expected):
        steps = (rows_named(words, rows) for words in reversed(point.sentence.words_so_far.split("\n")))
        if next(filter(None, steps), []) != [row]:
            yield Unsure(f"neither the sentence nor a step names the row {quote(item_name(row), 60)}")
    is_its_name = point.thing.sort is not Sort.ROW and fold(point.thing.content) == fold(mark.row) != fold(
        point.check.expected
    )
    if is_its_name and point.check.expected:
        yield f"{quote(mark.row)} cannot both name the row and be the value that is tested"
    is_found_by_its_value = fold(mark.row) == fold(point.check.expected) and len(point.statement.checks) == 1
    if len(rows) > 1 and is_found_by_its_value and not _is_called(row, mark.row):
        yield Unsure(f"only the value {quote(mark.row)} says which row is meant")
    if meant and not any(rows_named(text, rows) for text in said[: point.number + 1]):
        yield Unsure(f"{quote(point.statement.tokens.text)} may not be about {point.where}", only_if_false=True)
    if meant and any(_is_called(other, point.check.expected) for other in rows if other is not row):
        yield Unsure(f"{quote(point.check.expected)} is a row too, so the sentence may be about that one")


def _beside_values(statement: Statement) -> str:
    """A value that is the name of a row in a list stays, as in "Tea is listed"."""
    values = [c.expected for c in statement.checks if c.subject.sort is not Sort.LIST and c.expected != c.subject.row]
    used = {at for value in values for place in places_of(value, statement.tokens)[-1:] for at in place}
    return " ".join("," if at in used else token.text for at, token in enumerate(statement.tokens))


def _is_called(row: Node, name: str) -> bool:
    return bool(name) and fold(item_name(row)) == fold(name)


def _label(point: Point) -> Iterator[Reason]:
    """The sentence may name another column or field than the one that was pointed at."""
    thing, check = point.thing, point.check
    if point.bearing.is_named_whole or not check.expected or check.counts or thing.sort in _UNLABELLED:
        return
    said = stems(" ".join(token.text for token in point.rest if token.key not in FRAME | set(point.denials)))
    said -= stems(", ".join(WORDS.table("sorts").get(thing.sort, ())))
    said -= stems(" ".join(each.subject.name for each in point.statement.checks if each is not check))
    if thing.sort is Sort.HEADING and not point.bearing.unexplained:
        return
    for other in (each for sort in LABELLED for each in things_of(sort, point.at.page)):
        is_a_value = other.node in point.at.page.fields or not other.node.closest(lambda up: up.has(Flag.CONTROL))
        is_apart = other is not thing and not (other.sort is Sort.CELL and thing.sort is Sort.COLUMN)
        is_named_instead = stems(other.name) <= said and not stems(other.name) <= point.bearing.named
        if is_a_value and is_apart and is_named_instead and (other.row is thing.row or not thing.row):
            named = f"the sentence names {quote(other.name)}, and not {point.where}"
            yield named if thing.sort is Sort.CELL and other.sort is Sort.CELL else Unsure(named)
            return


def _singled_out(point: Point) -> Iterator[Reason]:
    check, thing, found = point.check, point.thing, point.bearing
    if check.condition and not (found.is_named_whole or thing.sort is Sort.ROW or is_known_by_its_sort(point)):
        last_step = point.sentence.words_so_far.rpartition("\n")[2]
        is_it = bool(thing.name) and not found.named and "it" in point.rest.keys and occurs(last_step, thing.name)
        yield from [Unsure(f"the sentence does not name {point.where}")] * (not is_it)
    if check.condition is Condition.VISIBLE and not _is_plainly_meant(point):
        yield Unsure(f"the sentence may not be about {point.where}")
    is_a_bare_number = not check.counts and not any(map(str.isalpha, check.expected or "a"))
    if is_a_bare_number and not (found.is_singled_out or thing.row or thing.sort is Sort.LIST):
        yield Unsure(f"the sentence does not say that its number is {point.where}")
    is_a_passage = thing.sort is Sort.TEXT and check.relation is Relation.CONTAINS and len(check.expected.split()) > 2
    if point.is_gone or is_a_passage or not (found.named or thing.listing):
        return
    sorts = LABELLED if thing.sort in LABELLED and check.expected else (thing.sort,)
    for other in (each for sort in sorts for each in things_of(sort, point.at.page)):
        is_alike = other.row is thing.row and not is_within(other, thing) and not is_within(thing, other)
        is_a_rival = is_alike and (thing.listing or shared(point.rest.text, other.name)) and _fits_as_well(other, point)
        if is_a_rival and point.truth_on(other) not in (None, point.truth_on(thing)):
            yield Unsure(f"another {other.sort}, {quote(other.name or other.content, 60)}, fits the words as well")
            return


def _is_plainly_meant(point: Point) -> bool:
    """That a link went says nothing of what it was named for, and any page has some list."""
    thing, keys = point.thing, set(map(singular, point.rest.keys))
    if thing.listing and thing.sort is Sort.LIST:
        is_it = point.bearing.is_named_whole or (thing.listing.prominence == 1 and point.bearing.is_singled_out)
        return is_it and keys.isdisjoint(("in", "on", "among", "under"))
    is_still_named = point.is_gone and bool(thing.name) and occurs(point.at.page.text, thing.name)
    return not is_still_named or thing.sort is Sort.DIALOG or not keys.isdisjoint(WAYS)


def _fits_as_well(other: Thing, point: Point) -> bool:
    def fit(thing: Thing, found: Bearing) -> tuple[int, int, bool, float]:
        prominence = round(thing.listing.prominence, 1) if thing.listing else 0
        return -len(found.unexplained), len(found.named), found.is_named_whole, prominence

    return _may_be_a_rival(other, point) and fit(other, point.bearing_of(other)) >= fit(point.thing, point.bearing)


def _may_be_a_rival(other: Thing, point: Point) -> bool:
    thing = point.thing
    if other.listing and thing.listing:
        return other.listing.is_content or thing.listing.prominence < 1
    if other.node.has(Flag.FIELD) or other.sort is Sort.CELL or point.check.condition:
        return True
    if other.sort is Sort.CONTROL:
        holds_nothing = fold(other.content) == fold(other.name)
        return thing.sort is Sort.CONTROL and not (thing.node.has(Flag.FIELD) or holds_nothing)
    return not (thing.node.has(Flag.FIELD) and _is_beside_its_field(other, point))


def _is_beside_its_field(other: Thing, point: Point) -> bool:
    """Its caption, a hint, or a button that works it."""
    box = point.thing.node.closest(lambda up: up.contains(other.node))
    return box is not None and sum(map(box.contains, point.at.page.fields)) == 1 and len(box.text) <= _LONGEST_WIDGET


def _counting(point: Point) -> Iterator[Reason]:
    listing = point.thing.listing
    if not point.check.counts or listing is None:
        return
    if listing.prominence < 1 and not point.bearing.is_singled_out:
        yield Unsure(f"the sentence does not name {point.where}, which is not the page's main list")
    tokens = point.statement.tokens
    nouns = [tokens.keys[at.stop : at.stop + 1] for at in places_of(point.check.expected, tokens, is_a_count=True)]
    if any(singular(noun) in _VIEWS for each in nouns for noun in each) and not point.bearing.named:
        yield Unsure(f"what it counts may not be the rows of {point.where}")
    totals = re.findall(r"\bof (\d+)\b|\b(\d+) ([^\W\d]+)", fold(point.at.page.text))
    said = stems(point.statement.tokens.text)
    stated = [int(of or number) for of, number, noun in totals if len(of or number) < 10 and (of or stems(noun) & said)]
    if max(stated, default=0) > len(listing.items) and not _IN_VIEW.search(plain(point.rest)):
        yield Unsure("the list may go on beyond the rows that are shown")


_RULES = (
    _negation,
    _arrival,
    _value,
    _test,
    _row,
    _label,
    absence,
    same_subject,
    _singled_out,
    _counting,
    may_blame,
)
