"""The words of a statement that none of its checks bears out."""

import re
from collections.abc import Iterator

from proofpass.grounding.admission.alike import WORDS, gives, shared, stems
from proofpass.grounding.admission.bearing import EXACTING, OF_A_SORT
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.points import Point
from proofpass.grounding.admission.roles import Role, role_of_word
from proofpass.grounding.admission.statements import is_one_literal, places_of
from proofpass.grounding.admission.written import is_of_some_rows
from proofpass.grounding.pointing.things import LABELLED, things_of
from proofpass.language.lexicon import NUMBERS
from proofpass.language.tokens import Span, Token
from proofpass.page import regions
from proofpass.page.listings import Listing, item_name, listing_of
from proofpass.record.checks import Relation, Sort
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import CURRENCY
from proofpass.text.words import singular

_NEVER_LOST = EXACTING - WORDS.words("loose_qualifiers")
_FORMS = {
    "version": re.compile(r"\d+(?:\.\d+){2,}"),
    "email": re.compile(r"[\w.+-]{1,64}@[\w.-]+\w"),
    **dict.fromkeys(("price", "costs"), re.compile(rf"(?:{CURRENCY}) ?\d[\d.,]*")),
    **dict.fromkeys(("complete", "completed", "done", "progress"), re.compile(r"\d+ ?%")),
}
_NAMED_SORTS = (Sort.DIALOG, Sort.PART, Sort.LIST, Sort.COLUMN, *LABELLED)


def left_over(points: list[Point]) -> Iterator[Reason]:
    first = points[0]
    left = [token for token in first.bearing.unexplained if all(token in p.bearing.unexplained for p in points)]
    excuses = (
        _names_the_rows,
        _is_stated_with_the_count,
        _ends_an_amount,
        _names_its_form,
        _only_introduces,
        _cannot_mend_it,
    )
    left = [token for token in left if not any(excuse(token, point) for excuse in excuses for point in points)]
    if sum(len(each.checks) for each in first.statements) > 1:
        left = [token for token in left if token.key != "both"]
    rows = [thing.node for thing in things_of(Sort.ROW, first.at.page)] if left else []
    said = " ".join(token.text for token in left)
    is_a_row = any(occurs(said, name) for row in rows if stems(name := item_name(row)) and not name.islower())
    exact = [token for token in left if token.quoted or token.variable or any(map(str.isdigit, token.text))]
    # "Two sections, A and B": nothing counts them, but each is checked.
    checked = sum(len(each.checks) for each in first.statements)
    if (
        exact
        or is_a_row
        or any(token.key in _NEVER_LOST and not 1 < checked == NUMBERS.get(token.key) for token in left)
    ):
        yield f"no check accounts for {quote(Span(exact).text or said)}"
    elif left:
        yield Unsure(f"nothing on the page shows that {quote(said)} is said of {first.where}")


def _list_of(point: Point) -> Listing | None:
    return point.thing.listing or (listing_of(point.thing.row) if point.thing.row else None)


def _names_the_rows(token: Token, point: Point) -> bool:
    """The noun that is counted, or a plural said of the main list. "Overdue" in "3 overdue books" is more."""
    tokens, check, listing = point.statement.tokens, point.check, _list_of(point)
    if listing is None or token.is_literal or not any(each is token for each in tokens):
        return False
    after = [tokens[place.stop : place.stop + 1] for place in places_of(check.expected, tokens, is_a_count=True)]
    is_plural = singular(token.key) != token.key
    is_counted = check.counts and (is_plural or check.expected == "1") and any(token in each for each in after)
    is_of_all = point.thing.listing and listing.prominence == 1 and is_plural and token.key not in EXACTING
    is_of_all = is_of_all and role_of_word(token, point.sentence.tokens) in (Role.SUBJECT, Role.NOUN)
    lists = (each for each in things_of(Sort.LIST, point.at.page) if each.listing is not listing)
    is_another_s = is_of_some_rows(token.text, listing.items) or any(shared(token.text, each.name) for each in lists)
    return bool(is_counted or is_of_all) and not is_another_s


def _is_stated_with_the_count(token: Token, point: Point) -> bool:
    """ "5 open issues", where the page itself says "5 Open", and no rows are of another kind."""
    listing = point.thing.listing
    if not (point.check.counts and listing) or is_of_some_rows(token.text, listing.items):
        return False
    stated = re.findall(r"(?<![\w.,])(\d+) ((?:[^\W\d]+ ?){1,3})", fold(point.at.page.text))
    counts = {number for number, nouns in stated if singular(token.key) in map(singular, nouns.split())}
    return counts == {str(len(listing.items))}


def _ends_an_amount(token: Token, point: Point) -> bool:
    """The page says "2 closed" where the sentence says "2 closed issues"."""
    tokens, value = point.statement.tokens, point.check.expected
    follows = any(token in tokens[place.stop : place.stop + 1] for place in places_of(value, tokens))
    return follows and singular(token.key) != token.key and re.fullmatch(r"\d+ [a-z]+", value) is not None


def _names_its_form(token: Token, point: Point) -> bool:
    """In "version 3.2.5" the noun says no more than the value does, where there is only one of that form."""
    form, thing = _FORMS.get(token.key), point.thing
    is_labelled = thing.name and not point.bearing.named
    if form is None or is_labelled or not form.search(point.check.expected):
        return False
    around = thing.row or (thing.node if thing.name else thing.node.page.root)
    return len(set(form.findall(around.text))) == 1


def _only_introduces(token: Token, point: Point) -> bool:
    """In "The summary reports 3 lines added" the rest says what is meant, unless something has that name."""
    own, check = stems(token.text), point.check
    if token.is_literal or own & OF_A_SORT or role_of_word(token, point.sentence.tokens) is not Role.SUBJECT:
        return False
    said = check.expected.split()
    speaks_for_itself = len(said) > 2 and any(word.isalpha() and word.islower() and stems(word) for word in said)
    if check.negated or token.key in EXACTING or not (point.bearing.is_named_whole or speaks_for_itself):
        return False
    others = (each for sort in _NAMED_SORTS for each in things_of(sort, point.at.page))
    named = (each for each in others if each.sort is not Sort.CONTROL or each.node in point.at.page.fields)
    return not any(shared(token.text, each.name) for each in named if not regions.in_chrome(each.node))


def _cannot_mend_it(token: Token, point: Point) -> bool:
    """Whatever kind of thing "the Competitors group" is, the page does not have that name."""
    check, thing = point.check, point.thing
    is_a_noun = role_of_word(token, point.sentence.tokens) in (Role.SUBJECT, Role.NOUN) and token.key not in _NEVER_LOST
    if (
        not is_a_noun
        or token.is_literal
        or check.negated
        or check.counts
        or not is_one_literal(check.expected, point.sentence)
    ):
        return False
    is_plain = check.relation in (Relation.EQUALS, Relation.CONTAINS) and point.truth_on(thing) is False
    return is_plain and not gives(point.at.everything, check.expected)
