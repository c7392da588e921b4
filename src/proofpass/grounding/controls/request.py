"""A clause as the ranker reads it: what each of its words is for."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from proofpass.grounding.controls.likeness import Bag, Word, as_words, pieces
from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, LEXICON, ORDINALS, ROW_NOUNS
from proofpass.language.steps import Clause, Intent
from proofpass.language.tokens import Phrases, Span, Token
from proofpass.text.words import ARTICLES

_WORDS = LEXICON.section("ranking")
SLIGHT = _WORDS.words("slight") | set(DETERMINERS)
_PLACES, _KINDS = _WORDS.phrases("places"), _WORDS.phrases("kinds")
_BEFORE_A_FIELD, _BEFORE_A_VALUE = ("in", "into", "as", "for", "under", "from"), ("with", "to", "as", ":", "=")
_BEFORE_A_TAIL = _WORDS.words("before_a_tail")
_MOST_WORDS = 60


class Use(StrEnum):
    """What is to be done with the control."""

    PRESS = auto()
    OPEN = auto()
    TYPE = auto()
    SET = auto()
    CHOOSE = auto()
    TICK = auto()
    SEARCH = auto()
    SORT = auto()
    NAMED = auto()
    """The verb is the control's own: delete, save, sign out."""


_USES = {
    **dict.fromkeys((Intent.CLICK, Intent.PRESS, Intent.DOUBLE_CLICK, Intent.RIGHT_CLICK, Intent.HOVER), Use.PRESS),
    **dict.fromkeys((Intent.OPEN, Intent.BE_AT, Intent.EXPAND, Intent.COLLAPSE), Use.OPEN),
    **dict.fromkeys((Intent.TYPE, Intent.FILL, Intent.FOCUS), Use.TYPE),
    **dict.fromkeys((Intent.TICK, Intent.UNTICK, Intent.TOGGLE, Intent.MARK), Use.TICK),
    **dict.fromkeys((Intent.CHOOSE, Intent.FILTER), Use.CHOOSE),
    Intent.SET: Use.SET,
    Intent.SEARCH: Use.SEARCH,
    Intent.SORT: Use.SORT,
}


class Part(Enum):
    VERB = auto()
    """A verb that the control has to account for."""
    CONTENT = auto()
    VALUE = auto()
    """What is entered, if the control is a field."""
    HINT = auto()
    """Of a comment or a purpose, which need not be used."""
    KIND = auto()
    PLACE = auto()
    POSITION = auto()
    SLIGHT = auto()


@dataclass(frozen=True)
class Said:
    word: Word
    part: Part
    token: Token
    meaning: str
    """Which kind, place or position."""
    is_in_tail: bool
    """It says where the control is, as do the last words of "the pencil beside the Customer list"."""


@dataclass(frozen=True)
class Request:
    use: Use
    said: tuple[Said, ...]
    value: str
    """Empty where none is given."""

    @cached_property
    def bag(self) -> Bag:
        return Bag(each.word for each in self.said if each.part is not Part.HINT)

    @cached_property
    def bag_without_value(self) -> Bag:
        return Bag(each.word for each in self.said if each.part not in (Part.HINT, Part.VALUE))


def request_of(clause: Clause) -> Request:
    use = _USES.get(clause.intent, Use.NAMED)
    verb, rest = clause.verb, clause.rest[:_MOST_WORDS]
    if clause.intent is Intent.OTHER and rest.has((":", "=")):
        use, verb, rest = Use.SET, Span(), verb + rest
    values = _value_in(rest, use, clause.intent)
    # In "sort the books by price" the list goes without saying.
    subject = rest.words.index("by") if clause.intent in (Intent.SORT, Intent.FILTER) and rest.has(("by",)) else 0
    parts = [(token, Part.VERB if use is Use.NAMED and token.word not in SLIGHT else Part.SLIGHT, "") for token in verb]
    for at, (token, part, meaning) in enumerate(_parts(rest + clause.place[:_MOST_WORDS])):
        parts.append((token, Part.HINT if at < subject else Part.VALUE if at in values else part, meaning))
    for token, part, meaning in _parts(clause.hint[:_MOST_WORDS]):
        parts.append((token, Part.HINT if part in (Part.CONTENT, Part.POSITION) else part, meaning))
    return Request(use, _said(parts), rest[values.start : values.stop].text)


def _said(parts: list[tuple[Token, Part, str]]) -> tuple[Said, ...]:
    cut = [(piece, *entry) for entry in parts if not entry[0].is_mark for piece in pieces(entry[0].text)]
    cut = [entry for entry in cut if entry[0] not in ARTICLES][:_MOST_WORDS]
    head = next((at for at, entry in enumerate(cut) if entry[2] in (Part.VERB, Part.CONTENT, Part.KIND)), len(cut))
    tail = next((at for at in range(head, len(cut)) if cut[at][1].word in _BEFORE_A_TAIL), len(cut))
    words = as_words(tuple(entry[0] for entry in cut))
    return tuple(Said(words[at], part, token, meaning, at > tail) for at, (_, token, part, meaning) in enumerate(cut))


def _parts(span: Span) -> list[tuple[Token, Part, str]]:
    found: list[tuple[Token, Part, str]] = []
    while len(found) < len(span):
        part, meaning, size = _opening(span[len(found) : len(found) + _PLACES.longest + 1])
        found += [(token, part, meaning) for token in span[len(found) : len(found) + size]]
    return found


def _opening(span: Span) -> tuple[Part, str, int]:
    """What the first words are for, what they mean, and how many they are."""
    word = span.words[0]
    # "The top one" counts, and "at the top" or "top right" is a place.
    counts = word not in _PLACES or not ROW_NOUNS.isdisjoint(span.words[1:2])
    if span.keys[0] in ORDINALS and counts and (word or span[0].text[0].isdigit()):
        return Part.POSITION, str(ORDINALS[span.keys[0]]), 1
    phrases: Phrases[str]
    for part, phrases in ((Part.PLACE, _PLACES), (Part.KIND, _KINDS), (Part.KIND, CONTROL_NOUNS)):
        if found := span.starts(phrases):
            return part, found[0], len(span) - len(found[1])
    return Part.SLIGHT if word in SLIGHT or word in ROW_NOUNS else Part.CONTENT, "", 1


def _value_in(rest: Span, use: Use, intent: Intent) -> range:
    if use is Use.NAMED:
        quoted = next((at for at, token in enumerate(rest) if token.quoted), None)
        return range(0) if quoted is None else range(quoted, quoted + 1)
    if use not in (Use.TYPE, Use.SET, Use.CHOOSE, Use.SEARCH) or intent is Intent.FOCUS or not rest:
        return range(0)
    to_field = next((at for at, word in enumerate(rest.words) if at and word in _BEFORE_A_FIELD), 0)
    to_value = next((at + 1 for at, word in enumerate(rest.words[:-1]) if at and word in _BEFORE_A_VALUE), 0)
    names_field_first = intent in (Intent.FILL, Intent.SET, Intent.OTHER) or not to_field
    if to_value and (names_field_first or rest.words[to_value - 1] in (":", "=")):
        return _literal_part(rest, to_value, len(rest))
    if to_field or use is Use.SEARCH:
        return _literal_part(rest, 0, to_field or len(rest))
    start = next((at + 1 for at in range(len(rest) - 1, -1, -1) if not rest[at].is_literal), 0)
    return range(len(rest) - 1 if rest[-1].quoted else start, len(rest))


def _literal_part(rest: Span, start: int, end: int) -> range:
    """The "Oslo" of 'the city "Oslo"'. Other words may then speak of the field."""
    quoted = [at for at in range(start, end) if rest[at].quoted or rest[at].variable]
    if len(quoted) == 1:
        return range(quoted[0], quoted[0] + 1)
    if rest[start:end].starts(DETERMINERS):
        start = next((at for at in range(start, end) if rest[at].is_literal), end)
    return range(start, end)
