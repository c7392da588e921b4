"""Reads the noun phrases of a sentence: names, values, quantities, rows, controls and messages."""

import re
from dataclasses import dataclass

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, NUMBERS, ORDINALS, ROW_NOUNS, Vocabulary, synonyms
from proofpass.language.tokens import Span, Token
from proofpass.record.checks import Phrase, Relation, Row, Tone, Wording
from proofpass.text.dates import read_date
from proofpass.text.words import singular, words

WORDS = Vocabulary(__package__, "sentence_words.toml")
RELATIONS = WORDS.phrases("relations")
PLACES = WORDS.words("places")
_QUALIFIERS = WORDS.words("qualifiers")
_HEDGES = WORDS.words("hedges")
_MESSAGES = WORDS.phrases("messages")
_REPORTED = WORDS.phrases("reported")
_NAMING = WORDS.phrases("naming")
_TEXT_NOUNS = WORDS.phrases("text_nouns")
_HARMLESS = WORDS.phrases("harmless_adjectives")
_POSSESSIVES = ("its", "her", "his", "their")
_PRONOUNS = ("it", "she", "he", "that", "this")
_SAYS_ITS_TYPE = ("date", "name", "count", "amount", "value", "price", "cell")
_CHOSEN = ("selected", "chosen", "current", "displayed", "shown", "new")


class Unreadable(Exception):
    """These words fit no reading."""

    def __init__(self, span: Span) -> None:
        super().__init__(span.source)
        self.words = span.source


@dataclass(frozen=True)
class Quantity:
    number: int
    relation: Relation
    noun: str


@dataclass(frozen=True)
class Control:
    kind: str
    names: list[Phrase]


@dataclass(frozen=True)
class MessagePhrase:
    tone: Tone
    words: Phrase | None = None
    about: str = ""


@dataclass(frozen=True)
class Attribute:
    names: tuple[str, ...]
    row: Row | None = None


def bare(span: Span) -> Span:
    return span.without_leading(DETERMINERS) or span


def phrase(span: Span) -> Phrase:
    """The words as something to find on the page, with how literally they are meant."""
    if not span or (not words(span.text) and not span[0].quoted):
        raise Unreadable(span)
    if len(span) == 1 and (span[0].quoted or span[0].variable):
        return Phrase(span.text)
    if span.has(_HEDGES):
        raise Unreadable(span)
    if len(span) == 1 and span.words[0] in NUMBERS:
        return Phrase(str(NUMBERS[span.words[0]]), Wording.NAME)
    if len(span) == 1 and re.search(r"\w[_./:]\w|^/|\w-\w+-\w", span.text):
        return Phrase(span.text, Wording.NAME)
    literal = span[0].is_literal and not span.has(_QUALIFIERS) and not any(token.quoted for token in span)
    return Phrase(span.text, Wording.NAME if literal or read_date(span.text) else Wording.PROSE)


def name(span: Span) -> Phrase:
    """The name of a thing, without the words that introduce it: the todo "Milk", a book called Emma."""
    quoted = [at for at, token in enumerate(span) if token.quoted]
    if len(quoted) == 1 and len(span) <= 5 and not any(t.is_literal for t in span if not t.quoted):
        around = span[: quoted[0]] + span[quoted[0] + 1 :]
        if not around.has(_QUALIFIERS | _HEDGES | ORDINALS.keys() | {"only", "'s"}) and len(span) - quoted[0] <= 2:
            return phrase(span[quoted[0] : quoted[0] + 1])
    for _, _, called in span.cuts(("named", "called", "titled")):
        return phrase(called)
    rest = bare(span)
    if rest is not span and len(rest) > 1 and rest[0].word and rest[1].is_literal and rest[0].word not in ORDINALS:
        rest = rest[1:]
    return phrase(rest)


def names(span: Span) -> list[Phrase]:
    """One name, or several joined by commas and "and"."""
    span = span[1:] if span.words[:1] == ("both",) else span
    return [phrase(span)] if read_date(span.text) else [name(part) for part in span.split((",", "and", "nor"))]


def value(span: Span) -> Phrase:
    rest = bare(span)
    if (found := rest.starts(_TEXT_NOUNS)) and found[1]:
        after = found[1][1:] if found[1].words[0] == "of" else found[1]
        if len(after) == 1 and found[0] in ("value", "text", "word") and rest is not span and not after[0].is_literal:
            return Phrase(after.text, Wording.NAME)
        span = after if after and after[0].is_literal else span
    return phrase(span)


def number(token: Token) -> int | None:
    return int(token.key.replace(",", "")) if re.fullmatch(r"[0-9][0-9,]{0,11}", token.key) else NUMBERS.get(token.key)


def quantity(span: Span) -> Quantity | None:
    relation, rest = span.starts(RELATIONS) or (Relation.EQUALS, span)
    if rest.words[:1] == ("all",):
        rest = rest[1:]
    if rest.words[:2] == ("a", "single"):
        count, rest = 1, rest[2:]
    elif rest and rest.words[0] == "no":
        count, rest = 0, rest[1:]
    elif rest and (counted := number(rest[0])) is not None:
        count, rest = counted, rest[1:]
    else:
        return None
    if rest.words == ("of", "them"):
        return Quantity(count, Relation(relation), "rows")
    noun = rest.without_leading(_HARMLESS)
    if not noun or len(noun) > 3 or noun.has(_QUALIFIERS | _HEDGES | {"of", "and", ","}) or not all(noun.words):
        return None
    return Quantity(count, Relation(relation), noun.text)


def position(span: Span) -> int:
    """For "the second row", "the last one", "row 3"; else 0."""
    rest = bare(span)
    if len(rest) == 2 and rest.words[0] in ROW_NOUNS and (counted := number(rest[1])):
        return counted
    rest = next(
        (head for head, _, whole in rest.cuts(("in", "of")) if bare(whole).words in (("list",), ("table",))), rest
    )
    is_ordinal = rest and rest.keys[0] in ORDINALS and (rest[0].word or rest[0].key[0].isdigit())
    # "The first three rows" are several.
    if len(rest) > 1 and (number(rest[1]) or 0) > 1:
        return 0
    # "The top bar" is a part of the page.
    if rest.words[:1] in (("top",), ("bottom",)) and rest.words[-1] in ("bar", "menu", "navigation", "nav", "toolbar"):
        return 0
    # "The first name" is a field.
    if is_ordinal and len(rest) <= 3 and all(rest.words[1:]) and not rest.has(("name", "of", "page", "column")):
        return ORDINALS[rest.keys[0]] if not rest[1:].has(_QUALIFIERS) and not rest.ends(CONTROL_NOUNS) else 0
    return 0


def row(span: Span) -> Row | None:
    """For "the row for X", "X's row", "the X row", "its row", "the second row", "it"."""
    rest = bare(span)
    if at := position(span):
        is_plain = len(rest) != 2 or not ROW_NOUNS.isdisjoint(rest.words)
        return Row(position=at, noun="" if is_plain else rest[1:].text)
    if span.words in [(pronoun,) for pronoun in _PRONOUNS] or (
        len(rest) == 1 and rest.words[0] in ROW_NOUNS - {"result"}
    ):
        return Row()
    if rest.words[:1] == ("only",) and len(rest) == 2:
        return Row()
    if (
        len(rest) > 1
        and rest.words[0] in ("row", "entry", "record", "item")
        and rest[1].is_literal
        and not rest.has(("of", "in", "for"))
        and rest is not span
    ):
        return Row(name(rest[1:]))
    if len(rest) > 2 and rest.words[0] in ROW_NOUNS and rest.words[1] in ("for", "of", "with", "named", "containing"):
        return Row(name(rest[2:]))
    if (
        len(rest) > 1
        and rest.words[-1] in ROW_NOUNS
        and any(token.is_literal for token in rest)
        and not _has_owner(rest)
        and (rest is not span or rest.words[-1] == "row" or _owner(rest[:-1]))
    ):
        owner = _owner(rest[:-1])
        return Row(name(owner) if owner else Phrase(rest[:-1].text, Wording.EXACT if rest[0].quoted else Wording.PROSE))
    return None


def _has_owner(span: Span) -> bool:
    """ "The status in the Ada row" is about something in a row; "the Map of Rain row" is a row."""
    return any(owner.starts(DETERMINERS) or label[0].word for label, _, owner in span.cuts(("in", "of", "on", "for")))


def _owner(span: Span) -> Span | None:
    """ "Ada" of "Ada's"."""
    last = span[-1]
    if last.key == "'s":
        return span[:-1]
    if not last.quoted and last.text.endswith(("'s", "’s")):
        return span[:-1] + Span([Token(last.text[:-2], last.key[:-2], last.space, variable=last.variable)])
    return None


def labels(span: Span) -> tuple[str, ...]:
    """The wordings that a label may have on the page, the sentence's own first."""
    rest = bare(span)
    if not rest or rest.has(_HEDGES | {"not", "no", ",", "and", "every", "all", "only"}) or len(rest) > 8:
        raise Unreadable(span)
    plain = rest[1:] if len(rest) > 1 and rest.words[0] in _CHOSEN else rest
    key = " ".join(words(plain.text))
    reworded = [" ".join([*key.split()[:-1], other]) for other in synonyms(key.rpartition(" ")[2])]
    # A column "Due" holds the due date.
    shorter = (
        [plain[:-1].text]
        if len(plain) > 1
        and plain.words[-1] in _SAYS_ITS_TYPE
        and (plain.words[-1] != "price" or plain.keys[0] == "total")
        else []
    )
    return tuple(dict.fromkeys([rest.text, plain.text, *synonyms(key), *reworded, *shorter]))


def attribute(span: Span) -> Attribute:
    """For "the total", "her country", "the price of X", "X's price"."""
    if span.words[0] in _POSSESSIVES:
        return Attribute(labels(span), None)
    for label, word, owner in span.cuts(("of", "for", "in", "on")):
        of_row = row(owner)
        if of_row or (word in ("of", "for") and (owner[0].is_literal or owner.starts(DETERMINERS))):
            return Attribute(labels(label), of_row or Row(name(owner)))
    for at in range(1, len(span)):
        if owner_words := _owner(span[:at]):
            whose = row(owner_words) or (Row(name(owner_words)) if any(t.is_literal for t in owner_words) else None)
            return Attribute(labels(span[at:]), whose)
    return Attribute(labels(span))


def control(span: Span) -> Control | None:
    """For 'the Save button', 'a link to Books', 'links to A and B', 'the button "Save"'."""
    rest = bare(span)
    if found := rest.ends(CONTROL_NOUNS):
        kind, named = found
        if not named:
            return Control(kind, [Phrase(rest.text if kind == "field" else "", Wording.PROSE)])
        several = rest.words[-1].endswith("s")
        return Control(kind, [phrase(part) for part in named.split((",", "and"))] if several else [phrase(named)])
    if (found := rest.starts(CONTROL_NOUNS)) and found[1]:
        kind, named = found[0], found[1].without_leading(_NAMING)
        several = rest.words[0].endswith("s")
        if named and (named is not found[1] or named[0].is_literal):
            return Control(kind, names(named) if several else [name(named)])
    return None


def message(span: Span) -> MessagePhrase | None:
    """For 'an error', 'an error on the Name field', 'a message saying X', 'the "Saved" toast'."""
    rest = bare(span)
    rest = rest[1:] if rest.words[:1] in (("red",), ("green",), ("inline",), ("new",)) else rest
    if found := rest.starts(_MESSAGES):
        tone, after = Tone(found[0]), found[1]
        if not after:
            return MessagePhrase(tone)
        if after.words[0] in ("on", "under", "for", "beside", "below", "next") and len(after) > 1:
            field = bare(after[2:] if after.words[:2] == ("next", "to") else after[1:])
            return MessagePhrase(tone, about=" ".join(labels(field)[:1]))
        if after.starts(_REPORTED) or (len(after) == 1 and after[0].quoted):
            return MessagePhrase(tone, said(after))
    if (found := rest.ends(_MESSAGES)) and found[1] and not found[1].has(("no",)):
        return MessagePhrase(Tone(found[0]), phrase(found[1]))
    return None


def said(span: Span) -> Phrase:
    """What a page or a message says: its own words, or after "that" a paraphrase."""
    rest = span.without_leading(_REPORTED)
    if (
        span[: len(span) - len(rest)].has(("about",))
        or rest.words[:1] in (("whether",), ("if",))
        or (span[: len(span) - len(rest)].words[-1:] == ("that",) and len(rest) > 1)
    ):
        return Phrase(rest.text, Wording.PROSE)
    found = value(rest)
    # A variable at its start is no sign that the rest is the page's wording.
    return Phrase(found.text, Wording.PROSE) if len(rest) > 1 and rest[0].variable else found


def is_plural(noun: str) -> bool:
    return singular(noun) != noun
