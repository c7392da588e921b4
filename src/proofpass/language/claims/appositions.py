"""Reads the list that follows a count: "Two tickets remain: A and B", "Six are listed, from A to B"."""

from dataclasses import replace

from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.facts import told_of
from proofpass.language.claims.phrases import is_spelled_out, number, phrase
from proofpass.language.claims.predicates import meaning_of
from proofpass.language.claims.readings import Meaning, Unreadable, all_of, guess
from proofpass.language.claims.references import Setting, name_of
from proofpass.language.claims.things import thing, things
from proofpass.language.claims.words import MESSAGES, Kind
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Relation, Row


def with_its_list(clause: Clause) -> Meaning | None:
    """None for a clause of another kind."""
    words = clause.rest if clause.verb else clause.subject
    before, _, after = next(words.cuts((":", ",")), (Span(), "", Span()))
    if not after or clause.negated or clause.verb == "say" or number(after[0]) is not None:
        return None
    plain = replace(clause, rest=before) if clause.verb else replace(clause, subject=before)
    counted = next((each for each in map(thing, filter(None, (plain.subject, before))) if each.quantity), None)
    if not counted or not counted.quantity or counted.quantity.relation is not Relation.EQUALS:
        return None
    if counted.kind in MESSAGES or counted.has_content or not any(map(is_spelled_out, after[:2])):
        return None
    listed = _of_the_counted(counted.quantity.number, after)
    return listed and all_of(meaning_of(plain), listed)


def _of_the_counted(count: int, words: Span) -> Meaning | None:
    for first, _, last in words[words.words[0] == "from" :].cuts(("to", "through")):
        if count > 2 and not words.has((",", "and")):
            ends = ((first, 1), (last, -1))
            return guess(all_of(*(checks.Value(phrase(name), row=Row(position=at)) for name, at in ends)))
    if count == 1:
        name, _, facts = next(words.cuts((",",)), (words, "", Span()))
        one = thing(name)
        if one.has_content or one.places:
            raise Unreadable(words)
        return all_of(checks.Listed(name_of(one)), guess(told_of(one, facts, Setting())) if facts else None)
    named = things(words)
    if len(named) != count or any(each.has_content or each.owner or each.kind is not Kind.UNSAID for each in named):
        return None
    return all_of(*(checks.Listed(name_of(each)) for each in named))
