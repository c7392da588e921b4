"""Makes checks from one clause of a sentence: a subject, a verb and what follows it."""

from dataclasses import dataclass, replace

from msgspec import structs

from proofpass.language import noun_phrases as nouns
from proofpass.language.noun_phrases import PLACES, RELATIONS, WORDS, Unreadable, bare
from proofpass.language.tokens import Span
from proofpass.language.vocabulary import DETERMINERS, ORDINALS, ROW_NOUNS, synonyms
from proofpass.record import checks
from proofpass.record.checks import Check, Condition, Phrase, Relation, Row, Wording
from proofpass.text.dates import read_date
from proofpass.text.numbers import read_amount
from proofpass.text.words import singular

PRESENCE = WORDS.phrases("presence")
CONDITIONS = WORDS.phrases("conditions")
DIRECTIONS = WORDS.phrases("directions")
_SEQUENCE = WORDS.phrases("sequence")
_PAGE = WORDS.phrases("page")
_DISPLAYS = WORDS.phrases("displays")
_LISTS = WORDS.phrases("list_nouns")
_ANNOUNCED = WORDS.phrases("announced")
_VAGUE = ("some", "any", "new", "old", "every", "each", "another", "same", "more", "one", "nothing", "everything")
_EVERY = ("every", "each", "all", "both")
_URL = ("url", "address", "address bar", "page url", "page address")
_TITLE = ("page title", "tab title", "browser title", "window title", "document title", "browser tab")
_PAGE_NOUNS = ("page", "screen", "form", "view", "dashboard")


@dataclass(frozen=True)
class Clause:
    subject: Span
    verb: str
    rest: Span
    negated: bool = False
    scope: str = ""


def _negate(made: list[Check], negated: bool, span: Span) -> list[Check]:
    """Only checks that stand side by side ("no A or B") can be negated one by one."""
    if negated and len({type(check) for check in made}) > 1:
        raise Unreadable(span)
    return [structs.replace(check, negated=check.negated != negated) for check in made]


def _scope_of(span: Span) -> str:
    rest = bare(span)
    if not rest or rest.has(("and", "or", ",", "not", "with")):
        raise Unreadable(span)
    return "" if rest.is_one_of(_PAGE) else rest.text


def _split_scope(span: Span) -> tuple[Span, str]:
    """Takes a closing "in the sidebar" off."""
    for head, _, place in span.cuts(PLACES - {"from", "at"}):
        if place.starts(DETERMINERS) and not nouns.row(place):
            return head, _scope_of(place)
    return span, ""


def object_exists(span: Span, scope: str, *, in_list: bool) -> list[Check]:
    """For what follows "I see" or "there is", which may close with "listed" or "in the table"."""
    found = span.ends(PRESENCE)
    if (
        found
        and found[1]
        and found[0] != "gone"
        and span.words[-1] not in ("left", "remaining", "back", "added", "available")
    ):
        return existence(found[1], scope, in_list=in_list or found[0] == "listed")
    return existence(span, scope, in_list=in_list)


def existence(span: Span, scope: str, *, in_list: bool) -> list[Check]:
    """Checks that the thing which these words name is there."""
    if not span:
        raise Unreadable(span)
    if span.words in (("nothing",), ("none",)):
        return [checks.Count(0, scope=scope)]
    if (found_message := nouns.message(span)) is not None:
        return [checks.Message(found_message.tone, found_message.words, found_message.about)]
    head, place = _split_scope(span)
    if head is not span and not (place and scope):
        return existence(head, place or scope, in_list=in_list)
    if span.words[0] == "no" and len(span) > 1 and (not nouns.quantity(span) or _is_thing(span[1:])):
        alternatives = [check for part in span[1:].split(("or",)) for check in existence(part, scope, in_list=in_list)]
        return _negate(alternatives, True, span)
    if counted := nouns.quantity(span):
        return [checks.Count(counted.number, counted.relation, counted.noun, scope)]
    if span.words[0] in ("only", "just") and len(span) > 1:
        return [checks.Only(tuple(nouns.names(span[1:])), scope)]
    return _named_thing(span, scope, in_list=in_list)


def _is_thing(span: Span) -> bool:
    return bool(nouns.message(span) or (nouns.control(span) and len(span) > 1))


def _named_thing(span: Span, scope: str, *, in_list: bool) -> list[Check]:
    rest = bare(span)
    if found := nouns.control(span):
        if found.kind == "option" and all(name.text for name in found.names):
            return [checks.Listed(name, scope or "options") for name in found.names]
        if found.kind != "dialog" and not all(name.text for name in found.names):
            raise Unreadable(span)
        return [checks.State(Condition.VISIBLE, name, found.kind, scope=scope) for name in found.names]
    if (of_row := nouns.row(span)) and of_row.name:
        return [checks.Listed(of_row.name, scope)]
    if len(rest) > 1 and rest.words[-1] in _PAGE_NOUNS:
        return [checks.Place(nouns.phrase(rest[:-1]))]
    if labelled := _labelled_value(span, None, scope):
        return [labelled]
    if len(rest) > 1 and rest.words[0] in ("text", "word", "words", "phrase"):
        return [checks.Text(nouns.value(span), scope)]
    if in_list:
        return [checks.Listed(_as_item(name), scope) for name in nouns.names(span)]
    parts = span.split((",", "and"))
    several = len(parts) > 1 and (all(len(part) == 1 for part in parts) or span.has(("and", "both")))
    return [checks.Text(name, scope) for name in (nouns.names(span) if several else [nouns.name(span)])]


def _as_item(name: Phrase) -> Phrase:
    """What is said to be listed is a name, though its capital opens the sentence; a plural may be a kind of thing."""
    said = name.text.split()
    is_name = name.wording is Wording.PROSE and name.text[0].isupper() and not nouns.is_plural(said[-1].lower())
    return Phrase(name.text, Wording.NAME) if is_name and len(said) > 1 and said[0].lower() not in _VAGUE else name


def _labelled_value(span: Span, row: Row | None, scope: str) -> checks.Value | None:
    """For "a price of 22.95", "the city Galway", "status Open", "0 points"."""
    rest = bare(span)
    for label, _, wanted in rest.cuts(("of", "set", "as", ":", "=")):
        wanted = wanted[1:] if wanted.words[0] == "to" else wanted
        if wanted and (wanted[0].is_literal or wanted.starts(RELATIONS)) and (label[0].word or rest is not span):
            return _comparison(nouns.Attribute(nouns.labels(label), row), wanted, Relation.EQUALS, scope)
    if row is None:
        return None
    first_literal = next((at for at, token in enumerate(rest) if token.is_literal), 0)
    if 0 < first_literal <= 3:
        return checks.Value(
            nouns.phrase(rest[first_literal:]), names=nouns.labels(rest[:first_literal]), row=row, scope=scope
        )
    if len(rest) == 2 and all(rest.words) and span.words[0] == "the":
        return checks.Value(nouns.phrase(rest[1:]), names=nouns.labels(rest[:1]), row=row, scope=scope)
    if 1 < len(rest) <= 3 and read_amount(rest[0].text) and all(rest.words[1:]):
        label = rest[2:] if rest.words[1] == "in" else rest[1:]
        return checks.Value(nouns.phrase(rest[:1]), names=nouns.labels(label), row=row, scope=scope)
    return None


def _comparison(subject: nouns.Attribute, wanted: Span, relation: Relation, scope: str) -> checks.Value:
    if (bound := wanted.starts(RELATIONS)) and (read_amount(bound[1].text) or read_date(bound[1].text)):
        relation, wanted = Relation(bound[0]), bound[1]
    return checks.Value(nouns.value(wanted), relation, subject.names, subject.row, scope=scope)


def _row_facts(row: Row | None, span: Span, relation: Relation, scope: str) -> list[Check]:
    """What a row has: "Hardback and a price of 22.95"."""
    made: list[Check] = []
    for part in [span] if read_date(span.text) else _fact_parts(span):
        if (found := nouns.control(part)) and found.names[0].text and row:
            made += [checks.State(Condition.VISIBLE, name, found.kind, row, scope=scope) for name in found.names]
            continue
        column = next(
            (
                (head, bare(place))
                for head, _, place in part.cuts(("in", "under", "as"))
                if place[-1].word == "column" or place.starts(DETERMINERS)
            ),
            None,
        )
        if column:
            made.append(
                checks.Value(nouns.value(column[0]), relation, nouns.labels(column[1]), row or Row(), scope=scope)
            )
        else:
            labelled = _labelled_value(part, row or Row(), scope)
            made.append(labelled or checks.Value(nouns.value(part), relation, row=row or Row(), scope=scope))
    return made if row else [structs.replace(check, row=None, every_row=True) for check in made]


def _fact_parts(span: Span) -> list[Span]:
    parts: list[Span] = []
    for part in span.split((",", "and", "with")):
        # The year of "March 4, 1970" is no fact of its own.
        if (
            parts
            and len(part) == 1
            and part.keys[0].isdigit()
            and len(part.keys[0]) == 4
            and parts[-1].keys[-1][:1].isdigit()
        ):
            parts[-1] += part
        else:
            parts.append(part)
    return parts


def _every(subject: Span) -> list[Check] | None:
    """For "every row" and "all three todos": the count that it implies, if any."""
    if (
        subject.words[0] not in _EVERY
        or len(subject) > 5
        or any(token.is_literal and nouns.number(token) is None for token in subject)
    ):
        return None
    counted = nouns.quantity(subject)
    if subject.words[0] == "both":
        return [checks.Count(2, noun=subject[1:].text)]
    noun = bare(subject[2:] if subject.words[1:2] == ("of",) else subject[1:]).without_trailing(PRESENCE)
    if len(noun) > 1 and not counted and noun.words[0] not in ("visible", "listed", "remaining", "matching"):
        raise Unreadable(noun)
    return [checks.Count(counted.number, noun=counted.noun)] if counted else []


def _condition(clause: Clause, meaning: str, scope: str) -> list[Check]:
    subject, negated = clause.subject, clause.negated != meaning.startswith("not_")
    condition = Condition(meaning.removeprefix("not_"))
    if (count := _every(subject)) is not None and not negated:
        return [*count, checks.State(condition, every_row=True, scope=scope)]
    if count is not None:
        return [*count, checks.Count(0, scope=scope, condition=condition)]
    if counted := nouns.quantity(subject):
        # "Three genres are chosen" may count a list that is called "Chosen genres".
        return [checks.Count(counted.number, counted.relation, counted.noun, scope, condition, negated=negated)]
    if condition is Condition.EMPTY and (bare(subject).ends(_LISTS) or bare(subject).keys[-1] in ("cart", "basket")):
        return [checks.Count(0, scope=_scope_of(subject), negated=negated)]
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


def _presence(clause: Clause, meaning: str, after: Span) -> list[Check]:
    """The subject is listed, shown or gone, and perhaps more is said of it."""
    negated, scope = clause.negated != (meaning == "gone"), clause.scope
    after = after[1:] if after.words[:1] == (",",) else after
    if after.starts(_SEQUENCE) or _place_in_list(after) or after.words[:1] in (("as",), ("sorted",), ("by",)):
        return be(replace(clause, rest=after[1:] if after.words[0] == "as" else after))
    if after.words[:1] == ("with",) and not negated:
        return _row_facts(Row(nouns.name(clause.subject)), after[1:], Relation.EQUALS, scope)
    if after.words[:3] == ("in", "that", "order") or after.words[:3] == ("in", "this", "order"):
        return [checks.Order(tuple(nouns.names(clause.subject)), scope, negated=negated)]
    if after:
        if after.words[0] not in PLACES | {"to"}:
            raise Unreadable(after)
        scope = _scope_of(after[1:])
    in_list = (
        meaning == "listed" or bool(after and bare(after[1:]).ends(_LISTS)) or clause.rest.has(("removed", "deleted"))
    )
    return _negate(existence(clause.subject, scope, in_list=in_list), negated, clause.subject)


def _place_in_list(span: Span) -> int:
    """For "first", "at the bottom", "the last one listed", "in the second row"."""
    rest = span.without_trailing(PRESENCE)
    rest = rest[1:] if rest.words[:1] in (("at",), ("in",), ("on",)) else rest
    for head, _, whole in rest.cuts(("of", "in")):
        rest = head if bare(whole).is_one_of(_LISTS) else rest
    return nouns.position(rest)


def be(clause: Clause) -> list[Check]:
    subject, rest, negated, scope = clause.subject, clause.rest, clause.negated, clause.scope
    if not rest:
        return _presence(clause, "listed", rest)
    if at := _place_in_list(rest):
        return [checks.Value(nouns.name(subject), row=Row(position=at), scope=scope, negated=negated)]
    if (
        (found := rest.starts(CONDITIONS))
        and (not found[1] or (found[1].words[0] in PLACES and rest.words[0] not in PLACES))
        and not (nouns.row(subject) is None and _is_status(subject))
    ):
        return _condition(clause, found[0], _scope_of(found[1][1:]) if found[1] else scope)
    if rest.is_one_of(_ANNOUNCED) and not any(token.is_literal for token in subject) and not negated:
        return [checks.Message(words=Phrase(f"{subject.text} {rest.text}", Wording.PROSE))]
    if (found := rest.starts(PRESENCE)) and not (len(rest) == 1 and _is_status(subject)):
        return _presence(clause, *found)
    if made := _arrangement(clause):
        return _negate(made, negated, rest)
    return _negate(_identity(clause), negated, rest)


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
        head, place = _split_scope(bare(rest)[1:].without_trailing(PRESENCE))
        if len(head.without_trailing(PRESENCE)) > 2:
            raise Unreadable(head)
        return [checks.Only(tuple(nouns.names(subject)), place or scope)]
    is_place = rest.words[0] in ("among", "in", "under", "inside") and len(rest) > 1 and not read_amount(rest[1:].text)
    if rest.words[:2] == ("one", "of") or (is_place and (rest[1].is_literal or rest[1:].starts(DETERMINERS))):
        place = _scope_of(rest[2:] if rest.words[0] == "one" else rest[1:])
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
    if special := _page_property(subject, rest):
        return special
    if (count := _every(subject)) is not None:
        return [*count, *_row_facts(None, rest, Relation.EQUALS, scope)]
    if of_row := nouns.row(subject):
        return _row_facts(of_row, rest, Relation.EQUALS, scope)
    if bare(subject).words[:2] == ("number", "of") and (counted := nouns.quantity(rest + bare(subject)[2:])):
        return [checks.Count(counted.number, counted.relation, counted.noun, scope)]
    if subject[0].may_begin_name and rest.words[0] == "the" and all(rest.words):
        return [checks.Value(nouns.name(subject), names=nouns.labels(rest), scope=scope)]
    if nouns.is_plural(subject.keys[-1]) and len(rest.split((",", "and"))) > 1 and not read_date(rest.text):
        return [checks.Only(tuple(nouns.names(rest)), _scope_of(subject))]
    if (found := nouns.message(subject)) and not found.words:
        return [checks.Message(found.tone, nouns.said(rest), found.about)]
    if bare(subject).is_one_of(_DISPLAYS) and rest[0].is_literal and len(rest) > 1 and not read_amount(rest.text):
        return [checks.Text(nouns.value(rest), scope)]
    head, place = _split_scope(subject)
    return [_comparison(nouns.attribute(head), rest, Relation.EQUALS, place or scope)]


def _page_property(subject: Span, rest: Span) -> list[Check]:
    named = " ".join(bare(subject).keys)
    if named in _URL and (named != "address" or "/" in rest.text) and len(rest) == 1:
        return [checks.Url(rest.text)]
    if named in _TITLE:
        return [checks.Title(nouns.value(rest).text)]
    if named.removeprefix("page ") in ("heading", "main heading", "headline"):
        return [checks.Text(nouns.said(rest), "heading")]
    return []


def shows(clause: Clause) -> list[Check]:
    """The subject shows, says, holds or has something."""
    subject, rest, scope = clause.subject, clause.rest, clause.scope
    plain, says = bare(subject), clause.verb == "show"
    if not rest:
        return _presence(clause, "shown", rest)
    if rest.words[0] == "no" and len(rest) > 1 and (nouns.row(subject) or _is_thing(rest[1:])):
        return shows(replace(clause, rest=rest[1:], negated=not clause.negated))
    if rest.words[-1] == "focus" and len(bare(rest)) == 1:
        return _condition(clause, "focused", scope)
    made: list[Check]
    if special := _page_property(subject, rest):
        made = special
    elif found := nouns.message(subject):
        made = [checks.Message(found.tone, nouns.said(rest), found.about)]
    elif subject.words[0] == "no" and len(subject) == 2 and singular(subject.keys[1]) in ROW_NOUNS:
        made = [checks.Listed(nouns.name(rest), scope, negated=True)]
    elif (count := _every(subject)) is not None:
        made = [*count, *_row_facts(None, rest, Relation.CONTAINS, scope)]
    elif plain.is_one_of(_PAGE):
        made = (
            [checks.Text(nouns.said(rest), scope)]
            if _is_speech(rest, says)
            else object_exists(rest, scope, in_list=False)
        )
    elif plain.is_one_of(_DISPLAYS) and not read_amount(rest.text):
        made = [checks.Text(nouns.said(rest), scope)]
    elif of_row := nouns.row(subject):
        made = _row_facts(of_row, rest, Relation.CONTAINS, scope)
    elif plain.ends(_LISTS):
        made = _list_contents(
            rest, "" if plain.is_one_of(_LISTS) and plain.words[-1] != "table" else _scope_of(subject)
        )
    else:
        made = _part_shows(clause)
    return _negate(made, clause.negated, rest)


def _is_speech(rest: Span, says: bool) -> bool:
    if rest.words[0] in ("that", "whether", "if"):
        return True
    return (
        says
        and rest[0].is_literal
        and not nouns.quantity(rest)
        and not rest.has(PLACES | {"and"})
        and not nouns.control(rest)
    )


def _list_contents(rest: Span, scope: str) -> list[Check]:
    for ending in (("in", "that", "order"), ("in", "this", "order"), ("in", "order")):
        if rest.words[-len(ending) :] == ending:
            return [checks.Order(tuple(nouns.names(rest[: -len(ending)])), scope)]
    if rest.words[-1] == "only":
        return [checks.Only(tuple(nouns.names(rest[:-1])), scope)]
    if rest.words[-1] in ORDINALS and len(rest) > 1:
        return [checks.Value(nouns.name(rest[:-1]), row=Row(position=ORDINALS[rest.words[-1]]), scope=scope)]
    for head, _, facts in rest.cuts(("with",)):
        if head[0].is_literal and not nouns.quantity(head):
            return _row_facts(Row(nouns.name(head)), facts, Relation.EQUALS, scope)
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
        return [checks.Message(error.tone, error.words, plain.text if found else error.about)]
    is_named = (subject[0].may_begin_name and not found) or (len(plain) > 1 and plain[-1].is_literal)
    if is_named and clause.verb == "hold" and not rest[0].quoted and _labelled_value(_fact_parts(rest)[0], Row(), ""):
        return _row_facts(Row(nouns.name(subject)), rest, Relation.EQUALS, scope)
    counted = nouns.quantity(rest)
    countable = counted and (clause.verb == "hold" or nouns.is_plural(counted.noun) or counted.noun in ROW_NOUNS)
    is_part = rest.words[0] in ("only", "both") or nouns.control(rest) or nouns.row(rest) or rest.has(("and",))
    if not found and (countable or is_part):
        return existence(rest, plain.text, in_list=not rest.has(("and",)) or clause.verb == "hold")
    if not found and rest.words[0] in ("a", "an") and (labelled := _labelled_value(rest, None, plain.text)):
        return [labelled]
    if rest.words[0] in ("that", "whether"):
        return [checks.Text(nouns.said(rest), plain.text)]
    head, place = _split_scope(subject)
    whole_value = (found is not None and clause.verb == "show") or bare(rest).words[0] == "value"
    return [
        _comparison(nouns.attribute(head), rest, Relation.EQUALS if whole_value else Relation.CONTAINS, place or scope)
    ]


def measured(clause: Clause) -> list[Check]:
    """ "X costs 5": the verb names the column."""
    subject = nouns.Attribute(
        (clause.verb, *synonyms(clause.verb)), nouns.row(clause.subject) or Row(nouns.name(clause.subject))
    )
    return _negate([_comparison(subject, clause.rest, Relation.EQUALS, clause.scope)], clause.negated, clause.rest)


def bounded(clause: Clause) -> list[Check]:
    """ "X starts with" or "ends with"."""
    relation = Relation.STARTS_WITH if clause.verb == "starts" else Relation.ENDS_WITH
    if bare(clause.subject).ends(_LISTS):
        at = Row(position=1 if clause.verb == "starts" else -1)
        return [checks.Value(nouns.name(clause.rest), row=at, scope=clause.scope, negated=clause.negated)]
    if " ".join(bare(clause.subject).keys) in _URL + _TITLE:
        raise Unreadable(clause.rest)
    of_row = nouns.row(clause.subject)
    subject = nouns.Attribute((), of_row) if of_row else nouns.attribute(clause.subject)
    return _negate([_comparison(subject, clause.rest, relation, clause.scope)], clause.negated, clause.rest)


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
            made = [
                checks.Place(nouns.phrase(place[:-1] if len(place) > 1 and place.words[-1] in _PAGE_NOUNS else place))
            ]
            made = [checks.Url(rest.text)] if rest.text.startswith("/") else made
        case "see" if verb_words.has(("offered",)):
            made = existence(rest, scope or "options", in_list=True)
        case "be" if clause.subject.keys != ("there",):
            if not rest.is_one_of(_ANNOUNCED):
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
    return _negate(made, clause.negated, rest)
