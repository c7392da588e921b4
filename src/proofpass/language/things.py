"""Makes checks from a noun phrase alone: that the thing is there, or that a row has these facts."""

from dataclasses import dataclass

from msgspec import structs

from proofpass.language import noun_phrases as nouns
from proofpass.language.lexicon import DETERMINERS, ROW_NOUNS
from proofpass.language.noun_phrases import PLACES, RELATIONS, WORDS, Unreadable, bare
from proofpass.language.tokens import Span
from proofpass.record import checks
from proofpass.record.checks import Check, Condition, Phrase, Relation, Row, Wording
from proofpass.text.dates import read_date
from proofpass.text.numbers import read_amount

_EVERY = ("every", "each", "all", "both")
_VAGUE = ("some", "any", "new", "old", "every", "each", "another", "same", "more", "one", "nothing", "everything")
_PARTS = WORDS.phrases("parts")
PRESENCE = WORDS.phrases("presence")
PAGE = WORDS.phrases("page")
LISTS = WORDS.phrases("list_nouns")
PAGE_NOUNS = ("page", "screen", "form", "view", "dashboard")


@dataclass(frozen=True)
class Clause:
    subject: Span
    verb: str
    rest: Span
    negated: bool = False
    scope: str = ""


def negate(made: list[Check], negated: bool, span: Span) -> list[Check]:
    """Only checks that stand side by side ("no A or B") can be negated one by one."""
    if negated and len({type(check) for check in made}) > 1:
        raise Unreadable(span)
    return [structs.replace(check, negated=check.negated != negated) for check in made]


def scope_of(span: Span) -> str:
    rest = bare(span)
    if not rest or rest.has(("and", "or", ",", "not", "with")):
        raise Unreadable(span)
    return "" if rest.is_one_of(PAGE) else rest.text


def split_scope(span: Span) -> tuple[Span, str]:
    """Takes a closing "in the sidebar" off."""
    for head, _, place in span.cuts(PLACES - {"from", "at"}):
        if place.starts(DETERMINERS) and not nouns.row(place):
            return head, scope_of(place)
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
    # In "2 errors" and "4 Add to cart buttons" the number is no part of a name.
    number = 0 if span[0].quoted or len(span) == 1 else nouns.number(span[0]) or 0
    is_counted = (number == 1 and span[0].text == "1") or (number > 1 and nouns.is_plural(span.keys[-1]))
    if is_counted and is_thing(span) and not nouns.quantity(span):
        raise Unreadable(span)
    if not is_counted and (found_message := nouns.message(span)) is not None:
        # A message that is "listed" is a row, as in an inbox.
        if in_list and found_message == nouns.MessagePhrase(checks.Tone.ANY):
            return [checks.Count(1, checks.Relation.AT_LEAST, bare(span).text, scope or "list")]
        return [checks.Message(found_message.tone, found_message.words, found_message.about or scope)]
    for held, _, field in span.cuts(("in",)):
        if (box := nouns.control(field)) and box.kind == "field" and held[0].is_literal:
            return [checks.Value(nouns.value(held), names=nouns.labels(field), scope=scope)]
    head, place = split_scope(span)
    if head is not span and not (place and scope):
        return existence(head, place or scope, in_list=in_list)
    if span.words[0] == "no" and len(span) > 1 and (not nouns.quantity(span) or is_thing(span[1:])):
        alternatives = [check for part in span[1:].split(("or",)) for check in existence(part, scope, in_list=in_list)]
        return negate(alternatives, True, span)
    if counted := nouns.quantity(span):
        return [checks.Count(counted.number, counted.relation, counted.noun, scope or "list" * in_list)]
    if span.words[0] in ("only", "just") and len(span) > 1:
        return [checks.Only(tuple(nouns.names(span[1:])), scope)]
    return _named_thing(span, scope, in_list=in_list)


def is_thing(span: Span) -> bool:
    return bool(nouns.message(span) or ((found := nouns.control(span)) and (len(span) > 1 or found.kind == "dialog")))


def _named_thing(span: Span, scope: str, *, in_list: bool) -> list[Check]:
    rest = bare(span)
    if found := nouns.control(span):
        if found.kind == "option" and all(name.text for name in found.names):
            return [checks.Listed(name, scope or "options") for name in found.names]
        if found.kind != "dialog" and not all(name.text for name in found.names):
            raise Unreadable(span)
        return [checks.State(Condition.VISIBLE, name, found.kind, scope=scope) for name in found.names]
    if len(rest) > 2 and rest.words[0] in ROW_NOUNS and rest.words[1] in ("with", "showing"):
        return row_with(rest[2:], scope)
    if (of_row := nouns.row(span[1:] if span.words[0] == "one" else span)) and of_row.name:
        return [checks.Listed(of_row.name, scope)]
    if len(rest) > 1 and rest.words[-1] in PAGE_NOUNS:
        return [checks.Place(nouns.phrase(rest[:-1]))]
    if labelled := labelled_value(span, None, scope):
        return [labelled]
    if not in_list and rest is not span and (part := rest.ends(_PARTS)) and part[1] and part[1][0].is_literal:
        return [checks.Text(Phrase(part[1].text, Wording.EXACT if part[1][0].quoted else Wording.PROSE), scope)]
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
    is_name = name.wording is Wording.PROSE and name.text[:1].isupper() and not nouns.is_plural(said[-1].lower())
    return Phrase(name.text, Wording.NAME) if is_name and len(said) > 1 and said[0].lower() not in _VAGUE else name


def labelled_value(span: Span, row: Row | None, scope: str) -> checks.Value | None:
    """For "a price of 22.95", "the city Galway", "status Open", "0 points"."""
    rest = bare(span)
    for label, _, wanted in rest.cuts(("of", "set", "as", ":", "=")):
        wanted = wanted[1:] if wanted.words[0] == "to" else wanted
        if wanted and (wanted[0].is_literal or wanted.starts(RELATIONS)) and (label[0].word or rest is not span):
            return compared(nouns.Attribute(nouns.labels(label), row), wanted, Relation.EQUALS, scope)
    if row is None:
        return None
    start = next((at for at, token in enumerate(rest) if token.is_literal or rest[at:].starts(RELATIONS)), 0)
    if 0 < start <= 3:
        return compared(nouns.Attribute(nouns.labels(rest[:start]), row), rest[start:], Relation.EQUALS, scope)
    if 1 < len(rest) <= 4 and rest[-1].quoted and span.words[0] == "the":
        return checks.Value(nouns.phrase(rest[-1:]), names=nouns.labels(rest[:-1]), row=row, scope=scope)
    if len(rest) == 2 and all(rest.words) and span.words[0] == "the":
        return checks.Value(nouns.phrase(rest[1:]), names=nouns.labels(rest[:1]), row=row, scope=scope)
    if 1 < len(rest) <= 3 and read_amount(rest[0].text) and all(rest.words[1:]):
        label = rest[2:] if rest.words[1] == "in" else rest[1:]
        return checks.Value(nouns.phrase(rest[:1]), names=nouns.labels(label), row=row, scope=scope)
    return None


def compared(subject: nouns.Attribute, wanted: Span, relation: Relation, scope: str) -> checks.Value:
    if (bound := wanted.starts(RELATIONS)) and (read_amount(bound[1].text) or read_date(bound[1].text)):
        relation, wanted = Relation(bound[0]), bound[1]
    return checks.Value(nouns.value(wanted), relation, subject.names, subject.row, scope=scope)


def row_facts(row: Row | None, span: Span, relation: Relation, scope: str) -> list[Check]:
    """What a row has: "Hardback and a price of 22.95"."""
    made: list[Check] = []
    for part in [span] if read_date(span.text) else fact_parts(span):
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
            labelled = labelled_value(part, row or Row(), scope)
            made.append(labelled or checks.Value(nouns.value(part), relation, row=row or Row(), scope=scope))
    return made if row else [structs.replace(check, row=None, every_row=True) for check in made]


def fact_parts(span: Span) -> list[Span]:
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


def every_row_count(subject: Span) -> list[Check] | None:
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


def row_with(span: Span, scope: str) -> list[Check]:
    """ "Ada with status Out": the first thing names the row."""
    first = fact_parts(span)[0]
    name, facts = nouns.name(first), span[len(first) + 1 :]
    return row_facts(Row(name), facts, Relation.CONTAINS, scope) if facts else [checks.Listed(name, scope)]
