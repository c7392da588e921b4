"""Aligns the words of a clause with the fields of a page: which value goes where.

The clause is cut into pieces, each one value with or without its field. The cheapest cut in which every word is
explained wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, ORDINALS
from proofpass.language.tokens import Span, tokenize
from proofpass.page import names
from proofpass.page.passwords import is_a_password_label, takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import entering, hints, naming, wants
from proofpass.pilot.builtin.fields import is_search_box, main_text_field, usable_fields
from proofpass.pilot.builtin.finding import Finder
from proofpass.pilot.outcomes import Decline
from proofpass.record.events import Cause
from proofpass.text.dates import read_date
from proofpass.text.folding import fold, quote
from proofpass.text.numbers import read_amount
from proofpass.text.signs import says_the_same
from proofpass.text.words import words

_SEPARATORS = frozenset({",", "and", ";"})
_OPENS_PIECE = _SEPARATORS | {
    "with",
    "who",
    "which",
    "whose",
    "that",
    "then",
    "also",
    "for",
    "from",
    "in",
    "on",
    "to",
    "as",
    "of",
    "is",
    "having",
    "has",
}
_LENGTHS = frozenset({"characters", "chars", "letters", "digits", "words", "spaces"})
_FIELD_THEN_VALUE = frozenset({"to", "of", "as", "is", "with", ":", "=", "at", "on", "be", "by"})
_VALUE_THEN_FIELD = frozenset({"in", "into", "as", "for", "under", "on", "from", "to", "at", "over", "inside"})
# An unquoted value never runs over one of these.
_NEVER_IN_VALUE = frozenset(
    {
        "with",
        "by",
        "from",
        "into",
        "as",
        "under",
        "called",
        "named",
        "titled",
        "without",
        "then",
        "but",
        "who",
        "at",
        "born",
    }
)
_RARELY_IN_VALUE = frozenset({"in", "on", "of", "to", "for"})
_VALUE_NOUNS = frozenset({"text", "value", "word", "words", "number", "string", "option", "date"})
_FIELD_NOUNS = frozenset({"box", "field", "input", "editor", "dropdown", "slider"})
_LONGEST_LABEL = 12
_UNLABELLED, _PER_PIECE = 4.0, 0.1


@dataclass(frozen=True)
class Entry:
    field: Node
    value: str
    cost: float
    more: tuple["Entry", ...] = ()
    """Where the words fill several things at once: the choices of one list, or the parts of a date."""


class Aligner:
    def __init__(
        self,
        finder: Finder,
        span: Span,
        *,
        place: Span | None = None,
        default: Node | None = None,
        within: Node | None = None,
    ) -> None:
        """`default` takes a value that names no field; `place` is said of every field, like "in the second row"."""
        self._finder, self._span, self._place, self._default, self._within = (
            finder,
            span,
            place or Span(),
            default,
            within,
        )
        self._fields = usable_fields(finder, within)
        known = [node for node in finder.page.controls if wants.FIELD.cost(node) is not None][:400]
        labels = {word for node in known for name in naming.names_of(node) for word in words(name)}
        hinted = {word for node in known for word in naming.icon_words(node)}
        self._label_words = (labels | set(vocabulary.canonical(tuple(labels))) | hinted) - vocabulary.FUNCTION
        self._trouble: Decline | None = None
        self._from = cache(self._best_from)
        self._field = cache(self._field_named)

    def align(self) -> list[Entry]:
        found = self._from(0)
        if found and len({entry.field.index for entry in found if not entry.field.has(Flag.MULTIPLE)}) == sum(
            not e.field.has(Flag.MULTIPLE) for e in found
        ):
            return [each for entry in found for each in (entry, *entry.more)]
        raise self._trouble or hints.missing(
            self._finder.page, self._unplaced(), "field", lambda node: node.has(Flag.FIELD)
        )

    def _unplaced(self) -> Span:
        """The first part, between commas, that fits nowhere."""
        parts = self._span.split(_SEPARATORS)
        lost = (
            part
            for part in parts
            if Aligner(self._finder, part, place=self._place, default=self._default)._from(0) is None
        )
        return next(lost, self._span) if len(parts) > 1 else self._span

    def _best_from(self, start: int) -> tuple[Entry, ...] | None:
        span = self._span
        if start == len(span):
            return ()
        options: list[tuple[Entry, ...]] = []
        # In "move her to Portugal" the pronoun is the record, and the value finds its own list.
        if start == 0 and span.words[0] in vocabulary.PRONOUNS and span.words[1:2] == ("to",) and len(span) > 2:
            options += [(entry,) for entry in self._unlabelled(2, len(span)) if entry.field is not self._default]
        if span.words[start] in _OPENS_PIECE and start + 1 < len(span) and (skipped := self._from(start + 1)):
            options.append(skipped)
        for end in range(start + 1, len(span) + 1) if span.words[start] not in _SEPARATORS else ():
            if self._may_end_at(end) and (rest := self._from(end)) is not None:
                entry = min(self._readings(start, end), key=lambda entry: entry.cost, default=None)
                options += [(entry, *rest)] if entry else []
        return min(options, key=lambda entries: sum(entry.cost + _PER_PIECE for entry in entries), default=None)

    def _may_end_at(self, end: int) -> bool:
        span = self._span
        if end == len(span) or span.words[end] in _OPENS_PIECE or span.words[end] in vocabulary.CUES:
            return True
        return span[end - 1].is_literal and bool(span.words[end])

    def _readings(self, start: int, end: int) -> Iterator[Entry]:
        span = self._span
        for cut in range(start + 1, end):
            link = span.words[cut]
            if link in _FIELD_THEN_VALUE and cut + 1 < end:
                yield from self._pair((start, cut), span[cut + 1 : end], 0, linked=True)
            if link in _VALUE_THEN_FIELD and cut + 1 < end:
                yield from self._pair((cut + 1, end), span[start:cut], 0, linked=True)
            if span[cut].is_literal:
                yield from self._pair((start, cut), span[cut:end], 0.3, linked=False)
            counts_them = cut == start + 1 and (span[start].quoted or read_amount(span[start].text))
            leads = span[cut - 1].is_literal and link and link not in vocabulary.FUNCTION
            # "Lee in Last name" does not give the name "Lee in Last".
            leads = leads and not span[start:cut].has(_VALUE_THEN_FIELD)
            # The "Confirm" of "Confirm password" is a word of a label, and no value.
            if counts_them or (leads and not self._begins_a_label(span[start:end], cut - start)):
                yield from self._pair((cut, end), span[start:cut], 0.6, linked=False)
            if (
                cut == end - 1
                and link
                and link not in _OPENS_PIECE
                and (end == len(span) or span.words[end] in _SEPARATORS)
            ):
                yield from self._pair((start, cut), span[cut:end], 1, linked=True)
        for label in vocabulary.CUES.get(span.words[start], ()) if start + 1 < end else ():
            value = span[start + 2 : end] if span.words[start + 1] in ("to", "at") else span[start + 1 : end]
            found = self._finder.best(tokenize(label), wants.FIELD, self._within)
            field = (
                found[0].node
                if len(found) == 1
                else main_text_field(self._fields) or self._default
                if label == "name"
                else None
            )
            if field and value and (label not in ("price", "cost", "amount") or read_amount(value.text)):
                yield from self._entry(field, value, 1, linked=True)
        yield from self._unlabelled(start, end)

    def _field_named(self, start: int, end: int) -> list[tuple[Node, float]]:
        phrase = self._span[start:end]
        said = words(phrase.text)
        mentions_field = (
            not self._label_words.isdisjoint((*said, *vocabulary.canonical(said)))
            or phrase.ends(CONTROL_NOUNS)
            or any(w in ("box", "field") for w in said)
        )
        if (
            len(phrase) > _LONGEST_LABEL
            or phrase.has(_SEPARATORS - {"and"})
            or (
                phrase.words[-1] in _OPENS_PIECE | _FIELD_THEN_VALUE and phrase.words[-1] not in self._all_label_words()
            )
        ):
            return []
        if (
            self._default
            and all(word in _VALUE_NOUNS | {"it", "that", "this", "content", "one"} for word in said)
            and not mentions_field
        ):
            return [(self._default, _UNLABELLED - 0.5)]
        if not mentions_field:
            return []
        found = self._finder.best(phrase + self._place, wants.FIELD, self._within)
        # A field that only its row or section picks out is a guess, unless the phrase calls it a field.
        found = [
            match
            for match in found
            if match.cost < naming.UNNAMED
            or (set(said) & _FIELD_NOUNS and not _is_called_otherwise(match.node, phrase))
        ]
        if is_a_password_label(phrase.text):
            found = [match for match in found if takes_a_password(match.node) or not match.node.has(Flag.EDITABLE)]
        if phrase.has(("and",)):
            found = [match for match in found if any("and" in words(name) for name in naming.names_of(match.node))]
        self._finder.relied_on_state |= any(match.position or match.by_memory for match in found)
        return [(match.node, match.cost) for match in found]

    def _all_label_words(self) -> set[str]:
        return {word for field in self._fields[:100] for word in words(names.label(field))[-1:]}

    def _pair(self, label: tuple[int, int], value: Span, cost: float, *, linked: bool) -> Iterator[Entry]:
        if _value_cost(value, linked=linked) is None and not any(field.raw.options for field in self._fields):
            return
        phrase = self._span[label[0] : label[1]]
        # Plain words are taken as a value only for a field that is named in full.
        found = [
            (field, more)
            for field, more in self._field(*label)
            if value[0].is_literal or len(value) == 1 or more < naming.ICON
        ]
        entries = [entry for field, more in found for entry in self._entry(field, value, cost + more, linked=linked)]
        entries = [entry for entry in entries if entry.field.raw.options] or entries
        if not found and (both := self._two_fields(label, value, cost, linked=linked)):
            yield both
        elif segments := _date_segments([field for field, _ in found], value.text):
            yield replace(segments[0], cost=cost, more=tuple(segments[1:]))
        elif len(entries) > 1:
            self._trouble = hints.ambiguous(phrase, [entry.field for entry in entries])
        elif entries:
            yield entries[0]
        elif radio := self._radio(value, phrase):
            yield Entry(radio, "yes", cost + 1)
        elif (
            len(found) == 1
            and found[0][0].raw.options
            and found[0][1] < naming.PART
            and _value_cost(value, linked=False) == 0
        ):
            options = tuple(quote(option.label) for option in found[0][0].raw.options[:8])
            self._trouble = self._trouble or Decline(
                Cause.MISSING, f"{quote(phrase.text)} offers no {quote(value.text)}", value.text, options
            )

    def _two_fields(self, label: tuple[int, int], value: Span, cost: float, *, linked: bool) -> Entry | None:
        """ "Password and Repeat with X" gives one value to two fields."""
        at = next((at for at in range(label[0] + 1, label[1] - 1) if self._span.words[at] == "and"), 0)
        found = [self._field(*part) for part in ((label[0], at), (at + 1, label[1]))] if at and linked else []
        if not found or any(len(one) != 1 or one[0][1] >= naming.PART for one in found):
            return None
        entries = [entry for (one,) in found for entry in self._entry(one[0], value, cost + 1, linked=linked)]
        return replace(entries[0], more=(entries[1],)) if len(entries) == 2 else None

    def _radio(self, value: Span, group: Span) -> Node | None:
        named = [f for f in self._fields if f.has(Flag.CHECKABLE) and says_the_same(names.label(f), value.text)]
        found = self._finder.best(value + tokenize(" in") + group, wants.CHECKBOX, self._within) if named else []
        return found[0].node if len(found) == 1 and found[0].node in named else None

    def _entry(self, field: Node, value: Span, cost: float, *, linked: bool) -> Iterator[Entry]:
        if field.raw.options and (label := entering.option_label(field, value.text, exactly=True)) is not None:
            yield Entry(field, label, cost)
            return
        choices = value.split(_SEPARATORS)
        if len(choices) > 1 and field.role in ("combobox", "listbox") and not read_date(value.text):
            entries = [next(self._entry(field, choice, cost + 1, linked=False), None) for choice in choices]
            first, *rest = filter(None, entries) if all(entries) else [None]
            yield from (
                [replace(first, more=tuple(filter(None, rest)))]
                if first and (field.has(Flag.MULTIPLE) or not field.raw.options)
                else []
            )
            return
        if len(choices) > 1 and any(self._names_a_field(choice) for choice in choices[1:]):
            return
        value = _bare_value(value, field)
        doubt = _value_cost(value, linked=linked)
        if doubt is not None and entering.fits(field, value.text):
            yield Entry(field, value.text, cost + doubt)

    def _begins_a_label(self, span: Span, length: int) -> bool:
        """Whether the words from the span's start on are a field's label of more than this many words."""
        labels = (words(name) for field in self._fields[:100] for name in naming.names_of(field))
        return any(len(label) > length and words(span.text)[: len(label)] == label for label in labels)

    def _names_a_field(self, span: Span) -> bool:
        labels = (words(name) for field in self._fields[:100] for name in naming.names_of(field))
        return any(words(span.text)[: len(label)] == label for label in labels if label)

    def _unlabelled(self, start: int, end: int) -> Iterator[Entry]:
        """A value that finds its field by what it is: an option of one list, an address, a date."""
        piece = self._span[start:end]
        fields = [field for field in self._fields if not field.has(Flag.DISABLED)]
        fields = [field for field in fields if not targets.row_around(field)] if len(fields) > 1 else fields
        lists = [(f, label) for f in fields if (label := entering.option_label(f, piece.text, exactly=True))]
        boxes = [f for f in fields if f.has(Flag.CHECKABLE) and says_the_same(names.label(f), piece.text)]
        if len(lists) + len(boxes) == 1:
            yield Entry(*(lists[0] if lists else (boxes[0], "yes")), _UNLABELLED - 1)
            return
        value = _bare_value(piece, None)
        if _value_cost(value, linked=True) is None or (start and not value[0].is_literal):
            return
        typed = [field for field in fields if field.has(Flag.EDITABLE) and _is_made_for(field, value.text)]
        if len(typed) == 1:
            yield Entry(typed[0], value.text, _UNLABELLED - 0.5)
        elif (
            self._default
            and self._is_first(start)
            and not _has_place(value, self._label_words)
            and not value.has((",",))
            and entering.fits(self._default, value.text)
        ):
            yield Entry(self._default, value.text, _UNLABELLED + 2 * (not value[0].is_literal))

    def _is_first(self, start: int) -> bool:
        return all(word in _OPENS_PIECE for word in self._span.words[:start])


def _is_called_otherwise(field: Node, phrase: Span) -> bool:
    """ "The Nickname field" is not the field Email, though the word stands nearby. Its row may name it."""
    label = phrase[phrase.words[0] in _VALUE_THEN_FIELD :].without_leading(DETERMINERS).without_trailing(CONTROL_NOUNS)
    said = set(words(label.text)) - vocabulary.THINGS - vocabulary.APPEARANCE - _FIELD_NOUNS - ORDINALS.keys()
    if not label or not said or label.has(vocabulary.FUNCTION) or targets.row_around(field):
        return False
    is_labelled = field.tag == "input" and field.raw.name and not is_search_box(field)
    heading = () if is_labelled else words(targets.section_of(field))
    return names.has_words(field.raw.name or field.raw.placeholder) and not said <= {
        *heading,
        *naming.icon_words(field),
    }


def _date_segments(fields: list[Node], value: str) -> list[Entry]:
    """Some date fields are three small ones, each named for its part."""
    days = read_date(value)
    parts = [(field, part) for field in fields for part in ("year", "month", "day") if part in words(field.raw.name)]
    if len(days) != 1 or len(fields) != 3 or {part for _, part in parts} != {"year", "month", "day"}:
        return []
    return [Entry(field, f"{getattr(min(days), part):02}", 0) for field, part in parts]


def _has_place(value: Span, label_words: set[str]) -> bool:
    """ "5 in Quantity" is a value and a field that was not found, not one long value."""
    return any(
        place[0].is_literal or label_words.intersection(words(place.text)[-1:])
        for _, _, place in value.cuts(_RARELY_IN_VALUE)
    ) or bool(value.ends(CONTROL_NOUNS))


def _is_made_for(field: Node, value: str) -> bool:
    label = set(vocabulary.canonical(words(names.label(field)))) | {field.raw.type}
    if "@" in value and " " not in value:
        return "email" in label
    return bool(read_date(value)) and "date" in label


def _bare_value(value: Span, field: Node | None) -> Span:
    """Without "the text" before it, or a unit after it that the label already gives."""
    rest = value.without_leading(DETERMINERS)
    if len(rest) > 1 and rest.words[0] in _VALUE_NOUNS and rest[1].is_literal:
        return rest[1:]
    if len(rest) == 1 and rest[0].quoted:
        return rest
    if field and len(value) == 2 and read_amount(value[0].text) and value.words[1]:
        in_label = (
            fold(value[1].text) in fold(names.label(field))
            or field.raw.type in ("number", "range")
            or field.role == "slider"
        )
        return value[:1] if in_label else value
    return value


def _describes_a_value(value: Span) -> bool:
    """ "Empty", "300 characters" and "Jones instead of Stone" are not to be typed out."""
    is_a_length = len(value) == 2 and value[0].text.isdecimal() and value.words[1] in _LENGTHS
    return is_a_length or value.words in (("empty",), ("blank",), ("nothing",)) or value.has(("instead", "rather"))


def _value_cost(value: Span, *, linked: bool) -> float | None:
    """How unlikely these words are as one value; None if they cannot be one."""
    if not value or _describes_a_value(value):
        return None
    if len(value) == 1 or read_date(value.text):
        return (
            0
            if value[0].is_literal or read_date(value.text)
            else 1
            if linked and value.words[0] not in vocabulary.PRONOUNS | vocabulary.FUNCTION
            else None
        )
    if (
        any(token.quoted for token in value)
        or value.has(_NEVER_IN_VALUE | {";"})
        or not (value[0].is_literal or linked)
    ):
        return None
    for at, word in enumerate(value.words):
        follows = value[at + 1 : at + 2]
        if word in _SEPARATORS and not (follows and follows[0].is_literal):
            return None
    if value.words[-1] in _RARELY_IN_VALUE or value.starts(DETERMINERS) or value.ends(CONTROL_NOUNS):
        return None
    return (
        2.5 * sum(word in _RARELY_IN_VALUE | _SEPARATORS for word in value.words)
        + 0.4 * sum(map(bool, value.words))
        + (not value[0].is_literal)
    )
