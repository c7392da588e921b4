"""Makes checks from a clause whose verb is not "be": something shows, has, offers or costs, or "I" see it."""

from dataclasses import replace

from proofpass.language import noun_phrases as nouns
from proofpass.language.lexicon import ORDINALS, ROW_NOUNS, synonyms
from proofpass.language.noun_phrases import PLACES, Unreadable, bare
from proofpass.language.predicates import (
    ANNOUNCED,
    DISPLAYS,
    TITLE,
    URL,
    in_condition,
    in_some_rows,
    is_address,
    page_property,
    present_or_gone,
)
from proofpass.language.things import (
    LISTS,
    PAGE,
    PAGE_NOUNS,
    Clause,
    compared,
    every_row_count,
    existence,
    fact_parts,
    is_thing,
    labelled_value,
    negate,
    object_exists,
    row_facts,
    row_with,
    scope_of,
    split_scope,
)
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Check, Condition, Phrase, Relation, Row, Tone, Wording
from proofpass.text.numbers import read_amount


def shows(clause: Clause) -> list[Check]:
    """The subject shows, says, holds or has something."""
    subject, rest, scope = clause.subject, clause.rest, clause.scope
    plain = bare(subject)
    if not rest:
        return present_or_gone(clause, "shown", rest)
    if rest.words[0] == "no" and len(rest) > 1 and (nouns.row(subject) or is_thing(rest[1:])):
        return shows(replace(clause, rest=rest[1:], negated=not clause.negated))
    if rest.words[-1] == "focus" and len(bare(rest)) == 1:
        return in_condition(clause, "focused", scope)
    if subject.words[0] == "no" and len(subject) > 1 and nouns.message(subject[1:]):
        return shows(replace(clause, subject=subject[1:], negated=not clause.negated))
    made: list[Check]
    if special := page_property(subject, rest):
        made = special
    elif found := nouns.message(subject):
        # "The Email error" may be that of a field.
        whose = f"{found.words.text} error" if found.words and found.tone is Tone.ERROR else ""
        made = [checks.Message(found.tone, nouns.said(rest), found.about or whose)]
    elif some := in_some_rows(clause, Relation.CONTAINS):
        made = some
    elif subject.words[0] in ("a", "an") and plain.words in [(noun,) for noun in ROW_NOUNS]:
        made = row_with(rest, scope)
    elif plain.words[-1] == "column" and rest.words[0] == "only":
        made = [checks.Value(nouns.value(rest[1:]), names=nouns.labels(plain), every_row=True, scope=scope)]
    elif (count := every_row_count(subject)) is not None:
        made = [*count, *row_facts(None, rest, Relation.CONTAINS, scope)]
    elif plain.is_one_of(PAGE) and not (plain.keys == ("it",) and clause.verb == "hold"):
        made = (
            [checks.Text(nouns.said(rest), scope)]
            if _is_speech(rest, clause.verb)
            else object_exists(rest, scope, in_list=False)
        )
    elif plain.is_one_of(DISPLAYS) and not read_amount(rest.text):
        made = [checks.Text(nouns.said(rest), scope or "summary" * (plain.keys == ("summary",)))]
    elif of_row := nouns.row(subject):
        made = row_facts(of_row, rest, Relation.CONTAINS, scope)
    elif plain.ends(LISTS) and clause.verb == "say":
        made = [checks.Text(nouns.said(rest), scope_of(subject))]
    elif plain.ends(LISTS):
        made = _list_contents(rest, "" if plain.is_one_of(LISTS) and plain.words[-1] != "table" else scope_of(subject))
    else:
        made = _part_shows(clause)
    return negate(made, clause.negated, rest)


def _is_speech(rest: Span, verb: str) -> bool:
    """Whether the words are what the page says, as against a thing that it shows."""
    if rest.words[0] in ("that", "whether", "if") or (verb == "say" and not any(token.quoted for token in rest)):
        return True
    is_thing = nouns.quantity(rest) or rest.has(PLACES | {"and"}) or nouns.control(rest)
    return verb != "hold" and rest[0].is_literal and not is_thing


def _list_contents(rest: Span, scope: str) -> list[Check]:
    for ending in (("in", "that", "order"), ("in", "this", "order"), ("in", "order")):
        if rest.words[-len(ending) :] == ending:
            return [checks.Order(tuple(nouns.names(rest[: -len(ending)])), scope)]
    if len(rest) > 2 and rest.words[1] == "of" and nouns.number(rest[0]) and nouns.number(rest[2]):
        return [checks.Text(Phrase(rest.text, Wording.PROSE))]
    if rest.words[-1] == "only":
        return [checks.Only(tuple(nouns.names(rest[:-1])), scope)]
    if rest.words[-1] in ORDINALS and len(rest) > 1:
        return [checks.Value(nouns.name(rest[:-1]), row=Row(position=ORDINALS[rest.words[-1]]), scope=scope)]
    for head, _, facts in rest.cuts(("with",)):
        if head[0].is_literal and not nouns.quantity(head):
            return row_facts(Row(nouns.name(head)), facts, Relation.EQUALS, scope)
    return existence(rest, scope, in_list=True)


def _part_shows(clause: Clause) -> list[Check]:
    """The subject is a row by its name, a part of the page, a field or a labelled value."""
    subject, rest, scope = clause.subject, clause.rest, clause.scope
    plain = bare(subject)
    found = nouns.control(subject)
    if found and found.kind == "dialog":
        if nouns.control(rest) or nouns.message(rest):
            return existence(rest, plain.text, in_list=False)
        return [checks.Text(nouns.said(rest), plain.text)]
    if (error := nouns.message(rest)) is not None:
        return [checks.Message(error.tone, error.words, plain.text if found else error.about or plain.text)]
    is_named = (subject[0].may_begin_name and not found) or (len(plain) > 1 and plain[-1].is_literal)
    if is_named and clause.verb == "hold" and not rest[0].quoted and labelled_value(fact_parts(rest)[0], Row(), ""):
        return row_facts(Row(nouns.name(subject)), rest, Relation.EQUALS, scope)
    if is_named and rest.words[-1] == "column":
        return row_facts(Row(nouns.name(subject)), rest, Relation.EQUALS, scope)
    counted = nouns.quantity(rest)
    countable = (
        counted
        and clause.verb != "say"
        and (clause.verb == "hold" or nouns.is_plural(counted.noun) or counted.noun in ROW_NOUNS)
    )
    is_part = rest.words[0] in ("only", "both") or nouns.control(rest) or nouns.row(rest) or rest.has(("and",))
    if (not found and (countable or is_part)) or (counted and counted.noun in ("option", "options", "choices")):
        return existence(rest, plain.text, in_list=not rest.has(("and",)) or clause.verb == "hold")
    if not found and rest.words[0] in ("a", "an") and (labelled := labelled_value(rest, None, plain.text)):
        return [labelled]
    if rest.words[0] in ("that", "whether"):
        return [checks.Text(nouns.said(rest), plain.text)]
    head, place = split_scope(subject)
    whole_value = (found is not None and clause.verb != "hold") or bare(rest).words[0] == "value"
    return [
        compared(nouns.attribute(head), rest, Relation.EQUALS if whole_value else Relation.CONTAINS, place or scope)
    ]


def offers(clause: Clause) -> list[Check]:
    scope = (
        "options"
        if bare(clause.subject).is_one_of(PAGE) or bare(clause.subject).is_one_of(LISTS)
        else scope_of(clause.subject)
    )
    return negate(existence(clause.rest, scope, in_list=True), clause.negated, clause.rest)


def measured(clause: Clause) -> list[Check]:
    """ "X costs 5": the verb names the column."""
    subject = nouns.Attribute(
        (clause.verb, *synonyms(clause.verb)), nouns.row(clause.subject) or Row(nouns.name(clause.subject))
    )
    return negate([compared(subject, clause.rest, Relation.EQUALS, clause.scope)], clause.negated, clause.rest)


def bounded(clause: Clause) -> list[Check]:
    """ "X starts with" or "ends with"."""
    relation = Relation.STARTS_WITH if clause.verb == "starts" else Relation.ENDS_WITH
    if bare(clause.subject).ends(LISTS):
        at = Row(position=1 if clause.verb == "starts" else -1)
        return [checks.Value(nouns.name(clause.rest), row=at, scope=clause.scope, negated=clause.negated)]
    if " ".join(bare(clause.subject).keys) in URL + TITLE:
        raise Unreadable(clause.rest)
    of_row = nouns.row(clause.subject)
    subject = nouns.Attribute((), of_row) if of_row else nouns.attribute(clause.subject)
    return negate([compared(subject, clause.rest, relation, clause.scope)], clause.negated, clause.rest)


def of_speaker(clause: Clause, verb_words: Span) -> list[Check]:
    """The subject is "I" or "there"."""
    rest, scope = clause.rest, clause.scope
    made: list[Check]
    match clause.verb:
        case "told":
            made = [
                checks.Message(words=Phrase(nouns.said(rest).text, Wording.EXACT if rest[0].quoted else Wording.PROSE))
            ]
        case "asked":
            made = [checks.State(Condition.VISIBLE, name, "field", scope=scope) for name in nouns.names(rest)]
        case "land":
            place = bare(rest)
            place = place[:-1] if len(place) > 1 and place.words[-1] in PAGE_NOUNS else place
            is_at = is_address(place.text)
            made = [checks.Url(place.text, whole_path=True) if is_at else checks.Place(nouns.phrase(place))]
        case "see" if verb_words.has(("offered",)):
            made = existence(rest, scope or "options", in_list=True)
        case "be" if clause.subject.keys != ("there",):
            if rest.words[:3] in (("signed", "in", "as"), ("logged", "in", "as")) and not clause.negated:
                no_password = checks.Element(checks.Locator(css="input[type=password]"), checks.Test.COUNT, "0")
                return [checks.Text(Phrase(nouns.name(rest[3:]).text, Wording.PROSE)), no_password]
            if not rest.is_one_of(ANNOUNCED):
                raise Unreadable(rest)
            made = [checks.Text(Phrase(rest.text, Wording.PROSE))]
        case "be" | "see" | "hold":
            made = (
                [checks.Text(nouns.said(rest))]
                if rest.words[0] == "that"
                else object_exists(rest, scope, in_list=False)
            )
        case _:
            raise Unreadable(verb_words)
    return negate(made, clause.negated, rest)
