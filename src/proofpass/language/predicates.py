"""Makes checks from a clause whose verb is "be": the subject is there, in a state, in a place, or has a value."""

from dataclasses import replace

from msgspec import structs

from proofpass.language import noun_phrases as nouns
from proofpass.language.lexicon import DETERMINERS, synonyms
from proofpass.language.noun_phrases import PLACES, WORDS, Unreadable, bare
from proofpass.language.things import (
    LISTS,
    PRESENCE,
    Clause,
    compared,
    every_row_count,
    existence,
    negate,
    row_facts,
    scope_of,
    split_scope,
)
from proofpass.language.tokens import Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Check, Condition, Phrase, Relation, Row, Wording
from proofpass.text.dates import read_date
from proofpass.text.numbers import read_amount

CONDITIONS = WORDS.phrases("conditions")
DIRECTIONS = WORDS.phrases("directions")
_SEQUENCE = WORDS.phrases("sequence")
DISPLAYS = WORDS.phrases("displays")
ANNOUNCED = WORDS.phrases("announced")
URL = ("url", "address", "address bar", "page url", "page address")
TITLE = ("page title", "tab title", "browser title", "window title", "document title", "browser tab")


def in_condition(clause: Clause, meaning: str, scope: str) -> list[Check]:
    subject, negated = clause.subject, clause.negated != meaning.startswith("not_")
    condition = Condition(meaning.removeprefix("not_"))
    if (count := every_row_count(subject)) is not None and not negated:
        return [*count, checks.State(condition, every_row=True, scope=scope)]
    if count is not None:
        return [*count, checks.Count(0, scope=scope, condition=condition)]
    if counted := nouns.quantity(subject):
        # "Three genres are chosen" may count a list that is called "Chosen genres".
        return [checks.Count(counted.number, counted.relation, counted.noun, scope, condition, negated=negated)]
    if condition is Condition.EMPTY and (bare(subject).ends(LISTS) or bare(subject).keys[-1] in ("cart", "basket")):
        return [checks.Count(0, scope=scope_of(subject), negated=negated)]
    if of_row := nouns.row(subject):
        return [checks.State(condition, row=of_row, scope=scope, negated=negated)]
    owner = None
    for head, _, whose in subject.cuts(("of", "for", "in", "on")):
        if nouns.control(head) and (nouns.row(whose) or whose[0].is_literal):
            subject, owner = head, nouns.row(whose) or Row(nouns.name(whose))
    found = nouns.control(subject)
    if found and found.kind == "dialog" and condition is Condition.EXPANDED:
        condition = Condition.VISIBLE
    if condition is Condition.EXPANDED and subject.words[-1] in ("section", "panel", "accordion", "menu"):
        subject = subject[:-1] or subject
    kind = "" if not found else "checkbox" if found.kind == "field" and condition is Condition.CHECKED else found.kind
    named = found.names if found else nouns.names(subject)
    if owner and not named[0].text:
        return [checks.State(condition, row=owner, scope=scope, negated=negated)]
    return [checks.State(condition, name, kind, owner, scope=scope, negated=negated) for name in named]


def present_or_gone(clause: Clause, meaning: str, after: Span) -> list[Check]:
    """The subject is listed, shown or gone, and perhaps more is said of it."""
    negated, scope = clause.negated != (meaning == "gone"), clause.scope
    after = after[1:] if after.words[:1] == (",",) else after
    if (
        (after.starts(_SEQUENCE) and not nouns.message(clause.subject))
        or _place_in_list(after)
        or after.words[:1] in (("as",), ("sorted",), ("by",))
    ):
        return be(replace(clause, rest=after[1:] if after.words[0] == "as" else after))
    if after.words[:1] == ("with",) and not negated:
        return row_facts(Row(nouns.name(clause.subject)), after[1:], Relation.EQUALS, scope)
    if after.words[:3] == ("in", "that", "order") or after.words[:3] == ("in", "this", "order"):
        return [checks.Order(tuple(nouns.names(clause.subject)), scope, negated=negated)]
    beside = (
        after[2:]
        if after.words[:2] == ("next", "to")
        else after[1:]
        if after.words[:1] in (("beside",), ("under",), ("below",), ("for",))
        else None
    )
    if beside and (said := nouns.message(clause.subject)):
        return [checks.Message(said.tone, said.words, nouns.labels(beside)[0], negated=negated)]
    if after:
        if after.words[0] not in PLACES | {"to"}:
            raise Unreadable(after)
        scope = scope_of(after[1:])
    in_list = (
        meaning == "listed" or bool(after and bare(after[1:]).ends(LISTS)) or clause.rest.has(("removed", "deleted"))
    )
    made = negate(existence(clause.subject, scope, in_list=in_list), negated, clause.subject)
    # "The details are hidden" is about a part of the page, and not about the word "details".
    if (
        negated
        and clause.subject.starts(DETERMINERS)
        and any(isinstance(c, checks.Text) and c.text.wording is Wording.PROSE for c in made)
    ):
        raise Unreadable(clause.subject)
    return made


def _place_in_list(span: Span) -> int:
    """For "first", "at the bottom", "the last one listed", "in the second row"."""
    rest = span.without_trailing(PRESENCE)
    rest = rest[1:] if rest.words[:1] in (("at",), ("in",), ("on",)) else rest
    for head, _, whole in rest.cuts(("of", "in")):
        rest = head if bare(whole).is_one_of(LISTS) else rest
    return nouns.position(rest)


def be(clause: Clause) -> list[Check]:
    subject, rest, negated, scope = clause.subject, clause.rest, clause.negated, clause.scope
    if not rest:
        return present_or_gone(clause, "listed", rest)
    if at := _place_in_list(rest):
        return [checks.Value(nouns.name(subject), row=Row(position=at), scope=scope, negated=negated)]
    if (
        (found := rest.starts(CONDITIONS))
        and (not found[1] or (found[1].words[0] in PLACES and rest.words[0] not in PLACES))
        and not (nouns.row(subject) is None and _is_status(subject))
    ):
        return in_condition(clause, found[0], scope_of(found[1][1:]) if found[1] else scope)
    if (
        rest.is_one_of(ANNOUNCED)
        and not negated
        and not (rest.words == ("added",) and subject[0].is_literal)
        and not _is_status(subject)
    ):
        return [checks.Message(words=Phrase(f"{subject.text} {rest.text}", Wording.PROSE))]
    if (found := rest.starts(PRESENCE)) and not (len(rest) == 1 and _is_status(subject)):
        return present_or_gone(clause, *found)
    if made := _arrangement(clause):
        return negate(made, negated, rest)
    return negate(_identity(clause), negated, rest)


def _is_status(subject: Span) -> bool:
    """ "The status is open" gives a value, where "the menu is open" gives a state."""
    return not {"status", "state", "stage"}.isdisjoint(subject.keys)


def _arrangement(clause: Clause) -> list[Check]:
    """Order, sorting and membership."""
    subject, rest, scope = clause.subject, clause.rest, clause.scope
    if (found := rest.starts(_SEQUENCE)) and found[1] and not (read_amount(found[1].text) or read_date(found[1].text)):
        pair = (nouns.name(subject), nouns.name(found[1]))
        return [checks.Order(pair if found[0] == "before" else pair[::-1], scope)]
    if rest.words[0] in ("sorted", "ordered", "by") or rest.is_one_of(DIRECTIONS):
        after = rest if rest.words[0] not in ("sorted", "ordered") else rest[1:]
        direction, by = after.ends(DIRECTIONS) or ("ascending", after)
        by = by[:-1] if by.words[-1:] == (",",) else by
        column = by[1:] if by.words[:1] == ("by",) else subject if not by else None
        if not column:
            raise Unreadable(rest)
        return [checks.Sorted(bare(column).text, direction == "descending")]
    if bare(rest).words[0] == "only" and len(bare(rest)) > 1:
        head, place = split_scope(bare(rest)[1:].without_trailing(PRESENCE))
        if len(head.without_trailing(PRESENCE)) > 2 or head.ends(CONDITIONS):
            raise Unreadable(head)
        return [checks.Only(tuple(nouns.names(subject)), place or scope)]
    is_place = (
        (rest.words[0] in ("among", "in", "under", "inside") or (rest.words[0] == "on" and rest.words[-1] == "list"))
        and len(rest) > 1
        and not read_amount(rest[1:].text)
    )
    if rest.words[:2] == ("one", "of") or (is_place and (rest[1].is_literal or rest[1:].starts(DETERMINERS))):
        place = scope_of(rest[2:] if rest.words[0] == "one" else rest[1:])
        return existence(subject, place, in_list=True)
    return []


def _identity(clause: Clause) -> list[Check]:
    """The subject is a value, or has one."""
    subject, rest, scope = clause.subject, clause.rest, clause.scope
    rest = (
        rest[2:]
        if rest.words[:2] in (("marked", "as"), ("set", "to"))
        else rest[1:]
        if rest.words[0] == "marked"
        else rest
    )
    if not rest:
        raise Unreadable(clause.rest)
    if special := page_property(subject, rest, whole=True):
        return special
    if (count := every_row_count(subject)) is not None:
        return [*count, *row_facts(None, rest, Relation.EQUALS, scope)]
    if some := in_some_rows(replace(clause, rest=rest), Relation.EQUALS):
        return some
    if bare(subject).words == ("order",) and len(items := nouns.names(rest)) > 1:
        return [checks.Order(tuple(items), scope)]
    if rest.words[:2] in (("selected", "as"), ("chosen", "as")):
        return [checks.Value(nouns.name(subject), names=nouns.labels(rest[2:]), scope=scope)]
    if bare(rest).words[0] in ("active", "current", "selected", "open") and bare(rest).words[1:] == ("tab",):
        return [checks.State(Condition.SELECTED, nouns.name(subject), "tab", scope=scope)]
    if rest.words[0] == "between" and len(rest) == 4 and rest.words[2] == "and":
        bounds = ((Relation.AT_LEAST, rest[1:2]), (Relation.AT_MOST, rest[3:]))
        return [compared(nouns.attribute(subject), bound, relation, scope) for relation, bound in bounds]
    if of_row := nouns.row(subject):
        return row_facts(of_row, rest, Relation.EQUALS, scope)
    # In "Ticket 7 is assigned to Ada" the participle names the column.
    if (
        len(rest) > 2
        and rest.words[0].endswith(("ed", "due", "born"))
        and rest.words[1] in ("to", "by", "on", "at", "for")
        and rest[2].is_literal
    ):
        named = (rest[:2].text, rest.words[0], *synonyms(rest.words[0]))
        whose = Row(nouns.name(subject)) if any(token.may_begin_name for token in subject) else None
        return [checks.Value(nouns.value(rest[2:]), names=named, row=whose, scope=scope)]
    if bare(subject).words[:2] == ("number", "of") and (counted := nouns.quantity(rest + bare(subject)[2:])):
        return [checks.Count(counted.number, counted.relation, counted.noun, scope)]
    if subject[0].may_begin_name and rest.words[0] == "the" and all(rest.words):
        return [checks.Value(nouns.name(subject), names=nouns.labels(rest), scope=scope)]
    if nouns.is_plural(subject.keys[-1]) and len(rest.split((",", "and"))) > 1 and not read_date(rest.text):
        return [checks.Only(tuple(nouns.names(rest)), scope_of(subject))]
    if (found := nouns.message(subject)) and not found.words:
        return [checks.Message(found.tone, nouns.said(rest), found.about)]
    if bare(subject).is_one_of(DISPLAYS) and rest[0].is_literal and len(rest) > 1 and not read_amount(rest.text):
        return [checks.Text(nouns.value(rest), scope)]
    head, place = split_scope(subject)
    return [compared(nouns.attribute(head), rest, Relation.EQUALS, place or scope)]


def is_address(text: str) -> bool:
    return text.startswith(("/", "http://", "https://"))


def page_property(subject: Span, rest: Span, *, whole: bool = False) -> list[Check]:
    named = " ".join(subject.without_leading(DETERMINERS, any_case=True).keys)
    if named in URL and (named != "address" or "/" in rest.text) and len(rest) == 1:
        return [checks.Url(rest.text, whole_path=whole and is_address(rest.text))]
    if named in TITLE:
        return [checks.Title(nouns.value(rest).text)]
    if named == "page" and rest.words[0] in ("titled", "headed", "called") and len(rest) > 1:
        return [checks.Place(nouns.value(rest[1:]))]
    if named.removeprefix("page ") in ("heading", "main heading", "headline"):
        return [checks.Text(nouns.said(rest), "heading")]
    return []


def in_some_rows(clause: Clause, relation: Relation) -> list[Check]:
    """ "Two rows have the status Out", "none of the rows is Late"; nothing where the subject is no such count."""
    subject, scope = clause.subject, clause.scope
    if not scope and subject.words[0] in ("no", "none"):
        subject, scope = split_scope(subject)
    counted = nouns.quantity(tokenize("no ") + bare(subject[2:]) if subject.words[:2] == ("none", "of") else subject)
    if not counted or counted.relation is not Relation.EQUALS:
        return []
    facts = row_facts(Row(), clause.rest, relation, scope)
    if len(facts) != 1 or not isinstance(facts[0], checks.Value):
        raise Unreadable(clause.rest)
    return [structs.replace(facts[0], row=None, in_rows=counted.number)]
