"""Makes checks from a clause whose verb is "be": its subject is there, in a state, in an order, or has a value."""

from dataclasses import replace

from msgspec import structs

from proofpass.language.claims import outcomes
from proofpass.language.claims.clauses import Clause
from proofpass.language.claims.phrases import bare, bounded, is_a_figure, is_spelled_out, labels, number, phrase, said
from proofpass.language.claims.presence import (
    Setting,
    all_exist,
    by_participle,
    exists,
    facts_of,
    held_by,
    in_some_rows,
    message,
    name_of,
    page_is,
    row_of,
    scope_of,
    setting_of,
    text_said,
    value_of,
)
from proofpass.language.claims.readings import Meaning, NoClaim, Unreadable, all_of, denied, guess, one_of, with_each
from proofpass.language.claims.things import Thing, thing, things
from proofpass.language.claims.words import (
    COMPLEMENTS,
    CONDITIONS,
    CONTROLS,
    DIRECTIONS,
    JUDGING,
    LINKS,
    MESSAGES,
    WORDS,
    Kind,
)
from proofpass.language.lexicon import DETERMINERS, ORDINALS
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation, Row, Wording

_SEQUENCE = WORDS.phrases("sequence")
_OF_A_STATUS = WORDS.words("of_a_status")
_AROUND_A_COLUMN = Phrases(dict.fromkeys(("by", "in", "on", ",", "order", "the", "their", "its"), ""))
_PLACINGS = Phrases(dict.fromkeys(ORDINALS, ""))
_BEFORE_A_PLACING = Phrases(dict.fromkeys(("on", "at", "the"), ""))
_PREPOSITIONS = ("to", "by", "on", "at", "for", "in", "from")


def without_verb(words: Span, setting: Setting) -> Meaning:
    """A result may be no more than its subject: "6 rows", "Error: wrong password", "Ada on top, age 30"."""
    first, *others = words.split((",",))
    for at in range(1, len(first)):
        if first[at:].without_leading(_BEFORE_A_PLACING).is_one_of(_PLACINGS):
            facts = [facts_of(row_of(thing(first[:at])), things(each), setting) for each in others]
            return all_of(be(Clause(first[:at], "be", first[at:]), setting), *facts)
    found = things(words)
    if not all(
        each.is_named or each.quantity or each.says or each.kind in MESSAGES or each.is_denied for each in found
    ):
        return NoClaim(words.source, gives_no_value=True)
    return all_exist(found, setting)


def be(clause: Clause, setting: Setting) -> Meaning:
    subject, rest = clause.subject, clause.rest
    if not rest:
        raise Unreadable(clause.whole)
    if made := outcomes.of(clause, setting):
        return made
    found = rest.starts(COMPLEMENTS)
    is_a_status = not _OF_A_STATUS.isdisjoint(subject.keys)
    condition = rest.starts(CONDITIONS)
    is_longer = found and condition and len(found[1]) < len(condition[1])
    if condition and not is_a_status and not is_longer and _is_all_said(rest, condition[1]):
        return _in_condition(clause, condition[0], condition[1], setting)
    if found and not (is_a_status and len(rest) == 1 and found[0] != "shown"):
        return _by_complement(clause, *found, setting)
    return denied(_arrangement(clause, setting) or _identity(clause, setting), rest, when=clause.negated)


def _is_all_said(rest: Span, after: Span) -> bool:
    """ "On" is a state in "is on", and not in "is on the list"."""
    return not after or (rest.words[0] != "on" and (after.starts(LINKS) is not None or after.words[0] in ("as", ",")))


def _by_complement(clause: Clause, meaning: str, after: Span, setting: Setting) -> Meaning:
    subject, negated = clause.subject, clause.negated != (meaning == "gone")
    if meaning == "become":
        return denied(_identity(replace(clause, rest=after), setting), after, when=negated)
    if meaning == "replaced":
        old = thing(subject)
        gone = denied(exists(old, setting), subject) if old.is_named else None
        new = all_exist(things(after), setting)
        return denied(all_of(gone, new), after, when=negated)
    if meaning == "sorted":
        return denied(_sorted(subject, after), after, when=negated)
    after = after[1:] if after.words[:1] == (",",) else after
    if after and (made := _arrangement(replace(clause, rest=after), setting, shown=True)):
        return denied(made, after, when=negated)
    if after and not after.starts(LINKS):
        # "One row is returned, Ginkgo" names what it counted.
        if negated or not is_spelled_out(after[0]):
            raise Unreadable(after)
        after = tokenize("with") + after if thing(subject).kind in MESSAGES else after
        if not after.starts(LINKS):
            listed = replace(setting, in_list=True)
            return all_of(all_exist(things(subject), listed), all_exist(things(after), listed))
    found = _joined(subject, after)
    setting = replace(setting, in_list=setting.in_list or meaning == "listed" or bool(found[0].quantity))
    if meaning == "opened" and found[0].kind is Kind.UNSAID:
        as_page = exists(
            replace(found[0], kind=Kind.PAGE, name=found[0].name if found[0].is_named else found[0].head), setting
        )
        as_part = checks.State(Condition.EXPANDED, phrase(found[0].name)) if found[0].name and not after else None
        return denied(one_of(as_page, as_part), subject, when=negated)
    made = all_exist(found, setting)
    if (left := found[0].quantity) and clause.rest.words in (("left",), ("remaining",)):
        # The page's own "2 items left" need not count its rows.
        made = one_of(checks.Count(left.number, left.relation, f"{found[0].head.text} {clause.rest.text}"), made)
    if meaning == "gone":
        made = with_each(made, lambda each: replace(each, check=_as_a_name(each.check)))
    return denied(made, subject + after, when=negated)


def _as_a_name(check: checks.Check) -> checks.Check:
    """What has gone from a list may well be named by the message that says so."""
    is_quoted = isinstance(check, checks.Text) and check.text.wording is Wording.EXACT
    return (
        structs.replace(check, text=Phrase(check.text.text, Wording.GONE))
        if is_quoted and isinstance(check, checks.Text)
        else check
    )


def _joined(subject: Span, after: Span) -> list[Thing]:
    """What follows the verb is said of each subject."""
    if not after:
        return things(subject)
    more = thing(tokenize("it") + after)
    return [
        replace(
            each,
            places=each.places + more.places,
            beside=each.beside or more.beside,
            facts=each.facts + more.facts,
            says=more.says or each.says,
            owner=each.owner or more.owner,
            name=more.name or each.name,
        )
        if each.kind not in MESSAGES or not more.facts
        else thing(each.source + after)
        for each in things(subject)
    ]


def _in_condition(clause: Clause, meaning: str, after: Span, setting: Setting) -> Meaning:
    negated, condition = clause.negated != meaning.startswith("not_"), Condition(meaning.removeprefix("not_"))
    word = Phrase(clause.rest[: len(clause.rest) - len(after)].text, Wording.PROSE)
    if after.words[:1] in (("as",), ("in",), ("for",)) and condition is Condition.SELECTED and not negated:
        # "Kenya is selected as the country" gives a field's value.
        chosen = checks.Value(name_of(thing(clause.subject)), names=labels(after[1:]), scope=setting.scope)
        in_place = _in_condition(
            replace(clause, rest=clause.rest[: -len(after)]),
            meaning,
            Span(),
            replace(setting, scope=bare(after[1:]).text),
        )
        return one_of(chosen, in_place)
    made = []
    for each in _joined(clause.subject, after.without_leading(Phrases({",": ""}))):
        is_open_or_closed = condition is Condition.EXPANDED and each.kind in (
            Kind.DIALOG,
            Kind.PAGE,
            Kind.FORM,
            Kind.MENU,
            *MESSAGES,
        )
        if is_open_or_closed or (each.has_content and condition is Condition.EXPANDED and not negated):
            made.append(denied(exists(each, setting), clause.subject, when=negated))
        else:
            made.append(_one_in_condition(each, condition, negated, word, clause.negated, setting_of(each, setting)))
    return all_of(*made)


def _one_in_condition(
    subject: Thing, condition: Condition, negated: bool, word: Phrase, word_negated: bool, setting: Setting
) -> Meaning:
    """`word` may also be a value that the subject's row shows: "Ticket 7 is closed"."""
    scope, source = setting.scope, subject.source
    if (
        subject.has_content
        or subject.is_judged
        or (subject.is_only and not subject.quantity)
        or (subject.is_denied and subject.is_every)
    ):
        raise Unreadable(source)
    if counted := counted_rows(subject, exactly=False):
        count, relation = counted
        is_turned = negated != word_negated
        by_state = checks.Count(count, relation, subject.head.text, scope, condition, negated=negated)
        by_word = checks.Value(word, scope=scope, in_rows=count, negated=word_negated)
        return one_of(
            None if is_turned else by_state, by_word if relation is Relation.EQUALS else NoClaim(source.source)
        )
    if subject.is_every and subject.kind in (Kind.ROW, Kind.UNSAID, Kind.CHECKBOX):
        none = checks.Count(0, scope=scope, condition=condition)
        each = (
            none
            if negated and not word_negated
            else checks.State(condition, every_row=True, scope=scope, negated=negated)
        )
        by_word = checks.Value(word, every_row=True, scope=scope, negated=word_negated)
        return all_of(count_of_all(subject, setting), one_of(each, by_word))
    if subject.is_denied and not subject.is_named:
        raise Unreadable(source)
    negated, word_negated = negated != subject.is_denied, word_negated != subject.is_denied
    if condition is Condition.EMPTY and subject.kind in (Kind.LIST, Kind.COLUMN) and not subject.owner:
        return all_of(checks.Count(0, scope=scope_of(subject), negated=negated))
    if subject.kind is Kind.ROW or subject.position or not subject.head:
        by_word = checks.Value(word, row=row_of(subject), scope=scope, negated=word_negated)
        return one_of(checks.State(condition, row=row_of(subject), scope=scope, negated=negated), by_word)
    row = setting.row or (row_of(subject.owner) if subject.owner else None)
    kind = subject.kind if subject.kind in (*CONTROLS, Kind.OPTION) else ""
    kind = Kind.CHECKBOX if kind is Kind.FIELD and condition is Condition.CHECKED else kind
    name = (
        (name_of(replace(subject, owner=None)) if not subject.kind else phrase(subject.name)) if subject.name else None
    )
    name = name or (None if row else Phrase(subject.head.text, Wording.EARLIER))
    state = checks.State(condition, name, kind, row, scope=scope, negated=negated)
    if kind or not name:
        return all_of(state)
    none_in_it = checks.Count(0, scope=subject.head.text, negated=negated) if condition is Condition.EMPTY else None
    shown = (
        denied(exists(subject, setting), source, when=negated)
        if condition is Condition.EXPANDED and subject.kind
        else None
    )
    as_value = denied(attribute(subject, word, Relation.EQUALS, setting), source, when=word_negated)
    return one_of(state, none_in_it or shown or as_value)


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


def _sorted(subject: Span, after: Span) -> Meaning:
    words, direction = after.without_leading(_AROUND_A_COLUMN), "ascending"
    if found := words.starts(DIRECTIONS) or words.ends(DIRECTIONS):
        direction, words = found
    words = words.without_leading(_AROUND_A_COLUMN).without_trailing(_AROUND_A_COLUMN) or bare(subject)
    if words.has(("and", "then", "not")) or not after:
        raise Unreadable(after or subject)
    return all_of(checks.Sorted(words.text, direction == "descending"))


def _position(span: Span) -> Row | None:
    """For "first", "at the bottom", "the last one listed", "in the second row of the table"."""
    rest = Span([replace(token, aside=None) for token in span]).without_trailing(COMPLEMENTS)
    rest = rest[1:] if rest.words[:1] in (("at",), ("in",), ("on",)) else rest
    found = thing(rest) if rest else None
    whole = found and (found.owner or next(iter(found.places), None))
    if not found or (whole and whole.kind is not Kind.LIST) or found.is_named or found.has_content:
        return None
    edge = ORDINALS.get(found.head.keys[0], 0) if len(found.head) == 1 else 0
    return Row(position=edge) if edge else row_of(found) if found.position else None


def _arrangement(clause: Clause, setting: Setting, *, shown: bool = False) -> Meaning | None:
    """Order, sorting and membership."""
    subject, rest = clause.subject, clause.rest
    first = thing(subject)
    scope = setting_of(first, setting).scope
    if (row := _position(rest)) and first.kind not in (*MESSAGES, *CONTROLS, Kind.PART, Kind.TEXT, Kind.HEADING):
        given = next((token.aside.words for token in rest if token.aside), None)
        name = phrase(given) if given and not first.is_named else name_of(first)
        at_the_top = exists(first, setting) if shown and rest.words[0] == "at" and len(rest) == 3 else None
        return one_of(checks.Value(name, row=row, scope=scope), guess(at_the_top) if at_the_top else None)
    found = rest.starts(_SEQUENCE)
    if found and found[1] and not is_a_figure(found[1].text) and first.kind not in MESSAGES:
        other = thing(found[1])
        if other.is_named and other.kind in (Kind.UNSAID, Kind.ROW) and first.kind in (Kind.UNSAID, Kind.ROW):
            pair = (name_of(first), name_of(other))
            return all_of(
                checks.Order(pair if found[0] == "before" else pair[::-1], setting_of(other, Setting(scope)).scope)
            )
    if rest.words[-3:] in (("in", "that", "order"), ("in", "this", "order")):
        return all_of(checks.Order(tuple(map(name_of, things(subject))), scope))
    if rest.words[0] == "sorted" or (rest.words[0] == "by" and shown and not rest[1].is_literal):
        return _sorted(subject, rest[rest.words[0] == "sorted" :])
    if rest.without_leading(_AROUND_A_COLUMN).starts(DIRECTIONS):
        return _sorted(subject, rest)
    if shown:
        return None
    if bare(rest).words[0] == "only" and len(bare(rest)) > 1:
        what = thing(bare(rest)[1:].without_trailing(COMPLEMENTS) or rest)
        if len(what.head) > 1 or what.has_content:
            raise Unreadable(rest)
        return all_of(checks.Only(tuple(map(name_of, things(subject))), setting_of(what, Setting(scope)).scope))
    link = rest.starts(LINKS)
    is_of_an_owner = rest.words[0] == "from" and len(rest) > 1 and rest[1].is_literal
    if link and link[1] and link[0] in ("place", "beside") and not is_a_figure(link[1].text) and not is_of_an_owner:
        is_a_place = link[1].starts(DETERMINERS) or rest.words[0] in ("among", "one", "under") or thing(link[1]).kind
        in_place = all_exist(_joined(subject, rest), replace(setting, in_list=first.kind in (Kind.UNSAID, Kind.ROW)))
        # "Ada is in Sales" and "the boat is on the North pontoon" may give a value.
        value = thing(link[1])
        has_value = (
            (first.is_named or first.position or first.is_earlier)
            and value.kind is Kind.UNSAID
            and value.head
            and len(things(subject)) == 1
        )
        fact = value if value.is_named else replace(value, source=rest, head=rest, name=rest, determiner="")
        as_value = facts_of(row_of(first), [fact], Setting(scope), Relation.EQUALS) if has_value else None
        as_value = guess(as_value) if as_value and not value.is_named else as_value
        if first.position or first.quantity or first.is_every or first.is_denied:
            return in_place if is_a_place and not first.position else as_value
        return one_of(in_place, as_value) if is_a_place else one_of(as_value, in_place)
    return None


def attribute(subject: Thing, value: Phrase, relation: Relation, setting: Setting) -> Meaning:
    """That the label, the cell or the row which the subject names has this value."""
    scope = setting.scope
    if subject.kind is Kind.ROW or subject.position or not subject.head:
        # "The last sync" may be a label.
        is_a_label = subject.position and not (subject.kind or subject.owner or subject.places or subject.has_content)
        labelled = checks.Value(value, relation, labels(subject.source), scope=scope) if is_a_label else None
        return one_of(labelled, checks.Value(value, relation, row=row_of(subject), scope=scope))
    whose = setting.row or (
        Row(Phrase("", Wording.EARLIER)) if subject.determiner in ("its", "her", "his", "their") else None
    )
    if subject.owner is None:
        return held_by(subject, value, relation, replace(setting, row=whose))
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
    return one_of(whole, of_row, in_part, the_row)


def _identity(clause: Clause, setting: Setting) -> Meaning:
    subjects = things(clause.subject)
    return all_of(
        *(_one_is(subject, clause.rest, setting_of(subject, setting)) for subject in subjects), is_a_list=True
    )


def _one_is(subject: Thing, rest: Span, setting: Setting) -> Meaning:
    if not rest or (rest.is_one_of(JUDGING) and not rest[0].is_literal) or subject.is_judged:
        return NoClaim((subject.source + tokenize("is") + rest).source, gives_no_value=True)
    if (subject.is_only and not subject.quantity) or (subject.is_denied and subject.is_every):
        raise Unreadable(subject.source)
    kind, scope = subject.kind, setting.scope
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
        return text_said(rest, scope or "heading" * (kind is Kind.HEADING))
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
    return one_of(direct, *_other_identities(subject, several, relation, words, setting))


def _as_fact(rest: Span) -> Thing:
    return thing(rest[1:] if len(rest) > 1 and rest.words[0] in _PREPOSITIONS and rest[1].is_literal else rest)


def _other_identities(
    subject: Thing, several: list[Thing], relation: Relation, words: Span, setting: Setting
) -> list[Meaning | checks.Check]:
    count = number(words[0]) if len(words) == 1 else None
    if count is not None and subject.head.words[-1:] in (("number",), ("count",)):
        noun = subject.owner.head if subject.owner else subject.head[:-1]
        return [checks.Count(count, relation, noun.text or "rows", setting.scope)]
    is_a_row = subject.kind is Kind.ROW or subject.position or subject.is_named
    if is_a_row and not subject.owner and (len(several) > 1 or several[0].category or several[0].facts):
        facts = [
            each
            for one in several
            for each in (replace(one, facts=(), source=one.head) if one.facts else one, *one.facts)
        ]
        return [facts_of(row_of(subject), facts, setting, Relation.EQUALS)]
    if len(several) > 1 and subject.head.text.endswith("s"):
        return [checks.Only(tuple(map(name_of, several)), scope_of(subject))]
    if subject.kind is Kind.TAB and not subject.is_named:
        return [checks.State(Condition.SELECTED, name_of(several[0]), "tab", scope=setting.scope)]
    if subject.head.words == ("title",):
        return [guess(checks.Text(said(words), "heading")), guess(checks.Title(said(words).text))]
    return []
