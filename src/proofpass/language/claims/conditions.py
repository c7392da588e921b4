"""Makes checks from a clause that says what state its subject is in: ticked, open, empty."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.identities import attribute, count_of_all, counted_rows
from proofpass.language.claims.pages import page_of
from proofpass.language.claims.phrases import bare, labels, phrase
from proofpass.language.claims.presence import exists
from proofpass.language.claims.readings import Meaning, NoClaim, Unreadable, all_of, denied, guess, one_of
from proofpass.language.claims.references import Setting, name_of, row_of, scope_of, setting_of
from proofpass.language.claims.things import Thing, said_of_each, thing
from proofpass.language.claims.words import (
    CONTROLS,
    MESSAGES,
    Kind,
)
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Wording

_ACTIVE: dict[str, Condition] = {Kind.BUTTON: Condition.ENABLED, Kind.FIELD: Condition.FOCUSED}


def in_condition(clause: Clause, meaning: str, after: Span, setting: Setting) -> Meaning:
    negated, condition = clause.negated != meaning.startswith("not_"), Condition(meaning.removeprefix("not_"))
    if condition is Condition.EXPANDED and not negated and not after and thing(clause.subject).kind is Kind.TAB:
        condition = Condition.SELECTED
    word = Phrase(clause.rest[: len(clause.rest) - len(after)].text, Wording.PROSE)
    if after.words[:1] in (("as",), ("in",), ("for",)) and condition is Condition.SELECTED and not negated:
        # "Kenya is selected as the country" gives a field's value.
        chosen = checks.Value(name_of(thing(clause.subject)), names=labels(after[1:]), scope=setting.scope)
        in_place = in_condition(
            replace(clause, rest=clause.rest[: -len(after)]),
            meaning,
            Span(),
            replace(setting, scope=bare(after[1:]).text),
        )
        return one_of(chosen, in_place)
    made = []
    for each in said_of_each(clause.subject, after.without_leading(Phrases({",": ""}))):
        is_open_or_closed = condition is Condition.EXPANDED and each.kind in (
            Kind.DIALOG,
            Kind.PAGE,
            Kind.FORM,
            Kind.MENU,
            *MESSAGES,
        )
        is_an_item = condition is Condition.EXPANDED and each.is_named and each.kind is Kind.UNSAID and not negated
        if is_an_item and after.words == ("for", "editing"):
            made.append(page_of(tokenize("edit"), thing(clause.subject)))
        elif is_an_item and not after:
            in_place = _one_in_condition(each, condition, negated, word, clause.negated, setting)
            made.append(one_of(in_place, page_of(Span(), each)))
        elif is_open_or_closed or (each.has_content and condition is Condition.EXPANDED and not negated):
            made.append(denied(exists(each, setting), clause.subject, when=negated))
        else:
            made.append(_one_in_condition(each, condition, negated, word, clause.negated, setting_of(each, setting)))
    return all_of(*made)


def _one_in_condition(
    subject: Thing, condition: Condition, negated: bool, word: Phrase, word_negated: bool, setting: Setting
) -> Meaning:
    """`word` may also be a value that the subject's row shows: "Ticket 7 is closed"."""
    scope, source = setting.scope, subject.source
    if source.keys == ("nothing",) and not negated:
        return all_of(checks.Count(0, scope=scope, condition=condition))
    if (
        subject.has_content
        or subject.is_judged
        or (subject.is_only and not subject.quantity)
        or (subject.is_denied and subject.is_every)
    ):
        raise Unreadable(source)
    if subject.quantity and subject.kind in CONTROLS and (subject.kind is not Kind.CHECKBOX or subject.name):
        raise Unreadable(source)
    # What is "active" is not what is ticked: a to-do is so when it is not.
    is_a_value = condition is Condition.SELECTED and word.text in ("active", "current")
    # Nor is a row that is "enabled" one that can be pressed.
    is_a_value |= (
        condition is Condition.ENABLED
        and subject.kind in (Kind.ROW, Kind.UNSAID)
        and not subject.is_named
        and bool(subject.quantity or subject.is_every or subject.is_denied)
    )
    if counted := counted_rows(subject, exactly=False):
        count, relation = counted
        is_turned = negated != word_negated
        by_state = checks.Count(count, relation, subject.head.text, scope, condition, negated=negated)
        by_word = checks.Value(word, scope=scope, in_rows=count, negated=word_negated)
        # "No country is selected" is about a drop-down.
        is_unchosen = subject.is_denied and condition is Condition.SELECTED and not negated and not subject.kind
        return one_of(
            checks.State(Condition.EMPTY, phrase(subject.head), Kind.FIELD, scope=scope)
            if is_unchosen and subject.head
            else None,
            None if is_turned or is_a_value else guess(by_state) if subject.determiner == "both" else by_state,
            by_word if relation is Relation.EQUALS else NoClaim(source.source),
        )
    if subject.is_every and subject.kind in (Kind.ROW, Kind.UNSAID, Kind.CHECKBOX):
        none = checks.Count(0, scope=scope, condition=condition)
        each = (
            none
            if negated and not word_negated
            else checks.State(condition, every_row=True, scope=scope, negated=negated)
        )
        by_word = checks.Value(word, every_row=True, scope=scope, negated=word_negated)
        return all_of(count_of_all(subject, setting), one_of(None if is_a_value else each, by_word))
    if subject.is_denied and not subject.is_named:
        raise Unreadable(source)
    negated, word_negated = negated != subject.is_denied, word_negated != subject.is_denied
    if condition is Condition.EMPTY and subject.kind in (Kind.LIST, Kind.COLUMN) and not subject.owner:
        return all_of(checks.Count(0, scope=scope_of(subject), negated=negated))
    if subject.kind is Kind.ROW or subject.position or not subject.head:
        by_word = checks.Value(word, row=row_of(subject), scope=scope, negated=word_negated)
        of_the_row = checks.State(condition, row=row_of(subject), scope=scope, negated=negated)
        return one_of(None if is_a_value else of_the_row, by_word)
    row = setting.row or (row_of(subject.owner) if subject.owner else None)
    kind = subject.kind if subject.kind in (*CONTROLS, Kind.OPTION) else ""
    kind = Kind.CHECKBOX if kind is Kind.FIELD and condition is Condition.CHECKED else kind
    name = (
        (name_of(replace(subject, owner=None)) if not subject.kind else phrase(subject.name)) if subject.name else None
    )
    # A form may have a field Summary.
    name = name or (phrase(subject.head) if subject.kind in (Kind.TEXT, Kind.HEADING) else None)
    name = name or (None if row else Phrase(subject.head.text, Wording.EARLIER))
    state = checks.State(condition, name, kind or Kind.TAB * is_a_value, row, scope=scope, negated=negated)
    # A button that "becomes active" can be pressed.
    if kind in _ACTIVE and word.text == "active":
        return one_of(state, guess(structs.replace(state, condition=_ACTIVE[kind])))
    if kind or not name:
        return all_of(state)
    # "The Active filter" is called Active.
    is_described = subject.is_named and 0 < len(subject.category) < 3 and subject.head[0] is subject.name[0]
    by_its_name = guess(structs.replace(state, subject=phrase(subject.name))) if is_described else None
    none_in_it = checks.Count(0, scope=subject.head.text, negated=negated) if condition is Condition.EMPTY else None
    shown = (
        denied(exists(subject, setting), source, when=negated)
        if condition is Condition.EXPANDED and subject.kind
        else None
    )
    as_value = denied(attribute(subject, word, Relation.EQUALS, setting), source, when=word_negated)
    return one_of(state, none_in_it or shown or as_value, by_its_name)
