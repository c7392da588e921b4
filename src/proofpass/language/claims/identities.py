"""Makes checks from a clause that gives its subject a value: "The total is $5", "Ada is the owner"."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.facts import by_participle, facts_of, in_some_rows
from proofpass.language.claims.pages import page_is
from proofpass.language.claims.phrases import bare, bounded, is_a_figure, is_spelled_out, labels, number, phrase, said
from proofpass.language.claims.presence import all_exist
from proofpass.language.claims.readings import (
    Meaning,
    NoClaim,
    Reading,
    Standing,
    Unreadable,
    all_of,
    denied,
    guess,
    one_of,
)
from proofpass.language.claims.references import Setting, is_plural, name_of, row_of, scope_of, setting_of, value_of
from proofpass.language.claims.sayings import held_by, message, text_said
from proofpass.language.claims.things import Thing, thing, things
from proofpass.language.claims.words import (
    JUDGING,
    KINDS,
    MESSAGES,
    Kind,
)
from proofpass.language.tokens import Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row, Wording

_PREPOSITIONS = ("to", "by", "on", "at", "for", "in", "from")


def counted_rows(subject: Thing, *, exactly: bool = True) -> tuple[int, Relation] | None:
    """For "two rows", "no order" and "none of them"."""
    if (
        subject.is_named
        or subject.is_every
        or subject.kind not in (Kind.ROW, Kind.UNSAID, Kind.CHECKBOX, Kind.LIST, Kind.PAGE)
    ):
        return None
    if subject.quantity and exactly and subject.quantity.relation is not Relation.EQUALS:
        raise Unreadable(subject.source)
    if subject.quantity:
        return subject.quantity.number, subject.quantity.relation
    return (0, Relation.EQUALS) if subject.is_denied else None


def count_of_all(subject: Thing, setting: Setting) -> checks.Count | None:
    """The count that "all three todos" implies. "All paid orders" are not all rows."""
    if len(subject.head) > 1 or subject.is_named or subject.facts:
        raise Unreadable(subject.source)
    return (
        checks.Count(subject.quantity.number, noun=subject.head.text, scope=setting.scope) if subject.quantity else None
    )


def attribute(subject: Thing, value: Phrase, relation: Relation, setting: Setting) -> Meaning:
    """That the label, the cell or the row which the subject names has this value."""
    scope = setting.scope
    if subject.kind is Kind.ROW or subject.position or not subject.head:
        # "The last sync" may be a label.
        is_a_label = subject.position and not (subject.kind or subject.owner or subject.places or subject.has_content)
        labelled = checks.Value(value, relation, labels(subject.source), scope=scope) if is_a_label else None
        if subject.position and subject.owner and subject.owner.is_named and not subject.kind:
            own = bare(subject.source)[: len(subject.head) + 1]
            return all_of(checks.Value(value, relation, labels(own), row_of(subject.owner), scope=scope))
        # So may "result", in "the result of Login".
        if subject.kind is Kind.ROW and subject.owner and subject.owner.is_named and not subject.position:
            labelled = checks.Value(value, relation, labels(subject.head), row_of(subject.owner), scope=scope)
        return one_of(labelled, checks.Value(value, relation, row=row_of(subject), scope=scope))
    whose = setting.row or (
        Row(Phrase("", Wording.EARLIER)) if subject.determiner in ("its", "her", "his", "their") else None
    )
    if subject.owner is None:
        plain = held_by(subject, value, relation, replace(setting, row=whose))
        if subject.is_earlier and not (whose or subject.places or subject.has_content or subject.kind):
            # "New visitors" may be a label.
            return one_of(checks.Value(value, relation, labels(subject.source), scope=scope), plain)
        return plain
    of_row = held_by(subject, value, relation, replace(setting, row=row_of(subject.owner)))
    # "Date of birth" is one label, and "Ada's order" is Ada's row.
    own = bare(subject.source)
    whole = checks.Value(value, relation, labels(own), scope=scope) if not subject.places and own.has(("of",)) else None
    the_row = checks.Value(value, relation, row=row_of(subject), scope=scope) if subject.owner.is_named else None
    in_part = (
        None
        if subject.owner.is_named
        else held_by(subject, value, relation, replace(setting, scope=subject.owner.head.text))
    )
    # "The number of comments" may be a figure labelled Comments.
    is_a_number = subject.head.words == ("number",) and not (subject.owner.is_named or subject.owner.has_content)
    figure = guess(checks.Value(value, relation, labels(subject.owner.head), scope=scope)) if is_a_number else None
    return one_of(whole, of_row, in_part, the_row, figure)


def as_a_caption(subject: Thing, text: Phrase, scope: str) -> Reading:
    return Reading(checks.Text(text, scope), Standing.LIKELY, told_by=subject.head.text)


def is_a_caption(subject: Thing, rest: Span, *, reads: bool) -> bool:
    """ "The install command" describes a text that need have no label. So does any word for "43 customers"."""
    is_described = bool(subject.determiner) and not (subject.is_named or subject.owner or subject.is_earlier)
    said = rest.text.split()
    is_a_count = len(said) == 2 and said[0].isdecimal() and subject.head.words[-1:] in (("count",), ("total",))
    return is_described and len(rest) == 1 and rest[0].quoted and (is_a_count or (reads and len(said) > 1))


def identity(clause: Clause, setting: Setting) -> Meaning:
    subjects = things(clause.subject)
    return all_of(
        *(_one_is(subject, clause.rest, setting_of(subject, setting)) for subject in subjects), is_a_list=True
    )


def _one_is(subject: Thing, rest: Span, setting: Setting) -> Meaning:
    if not rest or (rest.is_one_of(JUDGING) and not rest[0].is_literal) or subject.is_judged:
        return NoClaim((subject.source + tokenize("is") + rest).source, gives_no_value=True)
    if subject.is_only and len(subject.head) == 1 and not (subject.has_content or subject.owner or subject.quantity):
        # "The only result is Ada".
        return all_exist(
            [replace(each, is_only=not at) for at, each in enumerate(things(rest))], replace(setting, in_list=True)
        )
    if (subject.is_only and not subject.quantity) or (subject.is_denied and subject.is_every):
        raise Unreadable(subject.source)
    kind, scope = subject.kind, setting.scope
    if leading := _leading_rows(subject.source, rest):
        return leading
    for _, word, end in rest.cuts(("ending", "starting", "beginning")):
        if len(end) > 1 and end.words[0] in ("in", "with") and not rest[0].is_literal and rest.words.index(word) <= 2:
            return attribute(
                subject, phrase(end[1:]), Relation.ENDS_WITH if word == "ending" else Relation.STARTS_WITH, setting
            )
    if counted := counted_rows(subject):
        return in_some_rows(counted[0], _as_fact(rest), setting)
    if subject.is_every:
        every = facts_of(None, [_as_fact(rest)], setting, Relation.EQUALS) if len(subject.head) == 1 else None
        relation, words = bounded(rest, Relation.EQUALS)
        column = checks.Value(phrase(words), relation, labels(subject.head), every_row=True, scope=scope)
        return all_of(count_of_all(subject, setting) if subject.quantity else None, one_of(column, every))
    if subject.is_denied:
        return denied(_one_is(replace(subject, is_denied=False), rest, setting), rest)
    if kind in MESSAGES and not subject.position:
        return message(replace(subject, says=rest), setting)
    if kind is Kind.PAGE and rest.words[0] in ("titled", "headed", "called", "named"):
        return page_is(thing(rest[1:]))
    if kind is Kind.HEADING or (kind is Kind.TEXT and not subject.name and not is_a_figure(rest.text)):
        # A form may have a field Summary.
        in_its_field = guess(held_by(subject, phrase(rest), Relation.EQUALS, setting)) if kind is Kind.TEXT else None
        return one_of(in_its_field, text_said(rest, scope or "heading" * (kind is Kind.HEADING)))
    if subject.head.words[-1:] == ("title",) and (subject.head[:-1].ends(KINDS) or ("",))[0] == Kind.DIALOG:
        return all_of(checks.State(Condition.VISIBLE, phrase(rest), Kind.DIALOG))
    for figure, _, whose in rest.cuts(("for",)):
        if is_a_figure(figure.text) and whose[0].is_literal and not subject.owner and not subject.kind:
            return held_by(subject, phrase(figure), Relation.EQUALS, replace(setting, row=row_of(thing(whose))))
    if kind is Kind.COLUMN and not subject.name and is_plural(subject):
        return all_of(*(checks.State(Condition.VISIBLE, phrase(each), kind) for each in rest.split(("and", ","))))
    if rest.words[0] == "between" and len(rest) == 4 and rest.words[2] == "and":
        bounds = ((Relation.AT_LEAST, rest[1:2]), (Relation.AT_MOST, rest[3:]))
        return all_of(*(attribute(subject, phrase(bound), relation, setting) for relation, bound in bounds))
    if (
        len(rest) > 2
        and rest.words[0]
        and rest.words[1] in _PREPOSITIONS
        and (rest.words[0].endswith("ed") or any(map(is_spelled_out, rest[2:])))
    ):
        as_value = guess(attribute(subject, phrase(rest), Relation.EQUALS, setting))
        return one_of(by_participle(subject, rest[:2], rest[2:], setting), as_value)
    if len(rest) > 1 and rest.words[0] in ("from", "for", "by") and rest[1].is_literal:
        return by_participle(subject, rest[:1], rest[1:], setting)
    relation, words = bounded(rest, Relation.EQUALS)
    what, several = thing(words), things(words)
    is_plain = (
        len(several) == 1
        and not what.facts
        and (what.determiner or (what.places and what.places[0].determiner) or what.name.text not in words.text)
    )
    value = value_of(what) if is_plain or what.is_earlier else phrase(words)
    setting = setting_of(what, setting) if is_plain else setting
    if subject.head.words == ("order",) and len(several) > 1:
        return all_of(checks.Order(tuple(map(name_of, several)), scope))
    if subject.is_named and what.determiner == "the" and not what.is_named and not subject.kind and not subject.owner:
        # "Ada is the owner" gives the value first.
        if what.kind is Kind.TAB:
            return all_of(checks.State(Condition.SELECTED, name_of(subject), "tab", scope=scope))
        return attribute(what, name_of(subject), Relation.EQUALS, setting)
    direct = attribute(subject, value, relation, setting)
    if is_a_caption(subject, rest, reads=kind is Kind.TEXT):
        return one_of(direct, as_a_caption(subject, value, scope))
    others = _other_identities(subject, several, relation, words, setting)
    return one_of(*others, direct) if subject.head.words == ("number",) and subject.owner else one_of(direct, *others)


def _as_fact(rest: Span) -> Thing:
    return thing(rest[1:] if len(rest) > 1 and rest.words[0] in _PREPOSITIONS and rest[1].is_literal else rest)


def _other_identities(
    subject: Thing, several: list[Thing], relation: Relation, words: Span, setting: Setting
) -> list[Meaning | checks.Check]:
    count = number(words[0]) if len(words) == 1 else None
    if subject.is_named and len(words) > 1 and words.words[0].endswith("ed") and not words.has(("and", ",")):
        # "Modified yesterday" has its label first.
        return [
            guess(checks.Value(phrase(words[1:]), names=(words.words[0],), row=row_of(subject), scope=setting.scope))
        ]
    if subject.head.words in (("total",), ("count",)) and len(several) == 1 and (stated := several[0].quantity):
        return [guess(checks.Count(stated.number, relation, several[0].head.text + checks.IN_TOTAL, setting.scope))]
    if count is not None and subject.head.words == ("total",) and not subject.owner:
        return [guess(checks.Count(count, relation, "items" + checks.IN_TOTAL, setting.scope))]
    if count is not None and subject.head.words[-1:] in (("number",), ("count",)):
        noun = subject.owner.head if subject.owner else subject.head[:-1]
        counted = checks.Count(count, relation, noun.text or "rows", setting.scope)
        in_total = structs.replace(counted, noun=(noun.text or "items") + checks.IN_TOTAL)
        return [counted if noun else guess(counted), guess(in_total)]
    is_a_row = subject.kind is Kind.ROW or subject.position or subject.is_named
    if is_a_row and not subject.owner and (len(several) > 1 or several[0].category or several[0].facts):
        facts = [
            each
            for one in several
            for each in (replace(one, facts=(), source=one.head) if one.facts else one, *one.facts)
        ]
        return [facts_of(row_of(subject), facts, setting, Relation.EQUALS)]
    if len(several) > 1 and is_plural(subject):
        return [checks.Only(tuple(map(name_of, several)), scope_of(subject))]
    if subject.kind is Kind.TAB and not subject.is_named:
        return [checks.State(Condition.SELECTED, name_of(several[0]), "tab", scope=setting.scope)]
    if subject.head.words == ("title",):
        return [guess(checks.Text(said(words), "heading")), guess(checks.Title(said(words).text))]
    return []


def _leading_rows(subject: Span, rest: Span) -> Meaning | None:
    """ "The top three are A, B and C"."""
    words = bare(subject)
    count = number(words[1]) if 1 < len(words) < 4 and words.words[0] in ("first", "top") else None
    named = things(rest) if count else []
    if not named or len(named) != count or any(each.has_content or each.places for each in named):
        return None
    return guess(all_of(*(checks.Value(name_of(each), row=Row(position=n)) for n, each in enumerate(named, 1))))
