"""The plain facts about a clause and one control, of which the ranker takes a weighted sum."""

from collections.abc import Iterator
from enum import StrEnum, auto
from itertools import groupby
from math import log1p

from proofpass.grounding.controls.likeness import Bag, Likeness, Word
from proofpass.grounding.controls.profiles import Profile, all_names, title_words
from proofpass.grounding.controls.request import SLIGHT, Part, Request, Said, Use
from proofpass.page import regions
from proofpass.page.snapshot import Flag
from proofpass.text.words import root

Facts = Iterator[tuple[str, float]]
_SLIGHT_STEMS = frozenset(map(root, SLIGHT))
_PRESSED = frozenset({"link", "button", "tab", "option", "heading", "element"})
_SUITED = {
    Use.PRESS: _PRESSED,
    Use.OPEN: _PRESSED - {"heading"},
    Use.NAMED: _PRESSED,
    Use.TYPE: {"field"},
    Use.SEARCH: {"field"},
    Use.SET: {"field", "list"},
    Use.CHOOSE: {"list", "option", "checkbox"},
    Use.TICK: {"checkbox"},
    Use.SORT: {"heading"},
}


class Source(StrEnum):
    """What accounts for a word of the step, from the best to the worst."""

    NAME = auto()
    SYNONYM = auto()
    ICON = auto()
    CHOICE = auto()
    ROW = auto()
    NEAR = auto()
    RELATED = auto()
    NEARBY = auto()
    SECTION = auto()
    MARKUP = auto()
    TITLE = auto()
    NEIGHBOUR = auto()
    NOTHING = auto()


_OWN = (Source.NAME, Source.SYNONYM, Source.ICON, Source.NEAR, Source.RELATED)
_PLAIN = {Source.NAME, Source.SYNONYM, Source.ROW}
_TOO_WEAK_FOR_A_NAME = (Source.NEAR, Source.RELATED, Source.NOTHING)
_NEGATIONS = frozenset({"no", "not", "never", "except", "without", "other"})


def source_of(word: Word, control: Profile) -> Source:
    likeness = control.name.likeness(word)
    if likeness >= Likeness.SYNONYM:
        return Source.NAME if likeness is Likeness.SAME else Source.SYNONYM
    for source, bag in ((Source.ICON, control.icon), (Source.CHOICE, control.choices), (Source.ROW, control.row_words)):
        if bag.has(word):
            return source
    if likeness:
        return Source.NEAR if likeness is Likeness.NEAR else Source.RELATED
    if control.is_wordless and control.icon.likeness(word):
        return Source.RELATED
    around = {
        Source.NEARBY: control.nearby,
        Source.SECTION: control.section,
        Source.MARKUP: control.markup,
        Source.TITLE: control.node.page.derived(title_words),
        Source.NEIGHBOUR: control.neighbours,
    }
    return next((source for source, bag in around.items() if bag.has_in_any_wording(word)), Source.NOTHING)


class Fit:
    """A clause beside one control."""

    def __init__(self, request: Request, control: Profile) -> None:
        self.request, self.control = request, control
        self.takes_value = control.kind in ("field", "list")
        parts = (Part.VERB, Part.CONTENT) if self.takes_value else (Part.VERB, Part.CONTENT, Part.VALUE)
        self.telling = [(each, source_of(each.word, control)) for each in request.said if each.part in parts]
        """The words that the control has to account for."""
        self._spoken = request.bag_without_value if self.takes_value else request.bag

    @property
    def _elsewhere(self) -> Bag:
        return self.control.node.page.derived(all_names)

    @property
    def leaves_nothing_out(self) -> bool:
        """Whether it accounts for the head noun, and each name, position and negation. No weight outweighs those."""
        control, sources = self.control, {source for _, source in self.telling}
        weighty = {source for each, source in self.telling if each.token.is_literal or each.token.key in _NEGATIONS}
        if not all(self._quotations()):
            return False
        places = (*control.row_positions, *control.namesake_positions)
        is_in_place = all(int(position) in places for position in self._said(Part.POSITION))
        # The field Username under the heading Phone is no Phone field.
        is_called_otherwise = control.names and sources and sources.isdisjoint((*_OWN, Source.CHOICE, Source.ROW))
        return (
            is_in_place and weighty.isdisjoint(_TOO_WEAK_FOR_A_NAME) and not (self._misses_head or is_called_otherwise)
        )

    @property
    def _misses_head(self) -> bool:
        """The last word before the tail says what the thing is: a "member phone" is no Member name."""
        heads = [source for each, source in self.telling if not each.is_in_tail and each.part is Part.CONTENT]
        return heads[-1:] in ([Source.NOTHING], [Source.TITLE], [Source.NEIGHBOUR])

    @property
    def is_plain(self) -> bool:
        """Whether the step has all of its name, and else only its row or section. A row alone does for a tick box."""
        sources = {Source.ROW if e.token.is_literal and s is Source.SECTION else s for e, s in self.telling}
        spoken = (self._spoken_of(name)[1] for name in self.control.names)
        is_named = any(min(likenesses) >= Likeness.SYNONYM for likenesses in spoken)
        return (sources == {Source.ROW} and self.control.kind == "checkbox") or (is_named and sources <= _PLAIN)

    def features(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for facts in (self._step_words, self._name_words, self._values, self._sort, self._place, self._state):
            for name, amount in facts():
                if amount:
                    found[name] = found.get(name, 0) + amount
        return found

    def _step_words(self) -> Facts:
        for each, source in self.telling:
            yield f"share of step in {source}", 1 / len(self.telling)
            if source is Source.NOTHING:
                yield "unexplained words", 1
                yield "unexplained words that name a rival", self._elsewhere.has(each.word)
            if each.token.is_literal:
                yield "unexplained names", source in (Source.NOTHING, Source.NEIGHBOUR)
                yield "names that nearly match", source is Source.NEAR
            if each.part is Part.VERB:
                yield "verb is its own" if source in _OWN else "verb is not its own", 1
        sources = {source for _, source in self.telling}
        yield "no telling word", not sources
        yield "all words explained", bool(sources) and Source.NOTHING not in sources
        yield "no word is its own", bool(sources) and sources.isdisjoint(_OWN)
        yield "head is unexplained", self._misses_head
        heads = {source for each, source in self.telling if not each.is_in_tail}
        yield "only the tail is its own", heads.isdisjoint(_OWN) and not sources.isdisjoint(_OWN)
        yield "head names a row or a neighbour", not heads.isdisjoint((Source.ROW, Source.NEIGHBOUR, Source.NEARBY))
        for each in self.request.said:
            if each.part is Part.HINT:
                yield "hints in name", bool(self.control.name.likeness(each.word))
                yield "hints in row", self.control.row_words.has(each.word)
        for is_whole in self._quotations():
            yield "quotation is whole" if is_whole else "quotation is not whole", 1

    def _quotations(self) -> Iterator[bool]:
        """For each that does not name its section: whether it is all of a name, or of a text in the row."""
        for _, quotation in groupby(self.telling, key=lambda entry: id(entry[0].token)):
            said, sources = zip(*quotation, strict=True)
            if said[0].token.quoted and set(sources) != {Source.SECTION}:
                yield _stems(said) in map(_stems_of, (*self.control.names, *self.control.row_texts))

    def _name_words(self) -> Facts:
        name, likenesses = max(map(self._spoken_of, self.control.names), key=_completeness, default=((), []))
        if not name:
            yield "has no name", 1
            return
        missing = likenesses.count(Likeness.NONE)
        yield "share of name said", sum(each >= Likeness.SYNONYM for each in likenesses) / len(name)
        yield "share of name hinted at", sum(0 < each < Likeness.SYNONYM for each in likenesses) / len(name)
        yield "whole name said", min(likenesses) >= Likeness.SYNONYM
        yield "words of name said", log1p(len(name) - missing)
        if missing < len(name):
            yield "words of name unsaid", log1p(missing)
            yield "start of name unsaid", not likenesses[0] and self.control.kind in ("button", "option")
            yield "end of name unsaid", not likenesses[-1]
            # "Export as PDF" beside "Export CSV": each has a word that the other lacks.
            yield (
                "words differ",
                bool(missing) and any(source not in _OWN for each, source in self.telling if not each.is_in_tail),
            )
        said = " ".join(each.word.stem for each in self.request.said)
        yield (
            "name is only the verb",
            self.request.use is not Use.NAMED and _stems_of(name) == (said.partition(" ")[0],),
        )
        yield "name said in order", any(len(n) > 1 and " ".join(_stems_of(n)) in said for n in self.control.names)

    def _spoken_of(self, name: tuple[Word, ...]) -> tuple[tuple[Word, ...], list[Likeness]]:
        telling = tuple(word for word in name if word.stem not in _SLIGHT_STEMS) or name
        return telling, [self._spoken.likeness(word) for word in telling]

    def _values(self) -> Facts:
        control, values = self.control, [each for each in self.request.said if each.part is Part.VALUE]
        if values and not self.takes_value:
            yield "value is its name", all(control.name.has(each.word) for each in values)
        elif values:
            is_drawn = self.request.use is Use.CHOOSE and all(self._elsewhere.has(each.word) for each in values)
            yield "value names another control", is_drawn and not control.node.raw.options
            yield "field for a verb with a value", self.request.use is Use.NAMED
            is_offered = all(control.choices.has(each.word) for each in values)
            if control.node.raw.options:
                yield "offers the value" if is_offered else "does not offer the value", 1
            yield (
                "address for its type",
                "@" in self.request.value and "email" in control.markup.stems | control.name.stems,
            )
        in_row = {each.word.stem for each, source in self.telling if source is Source.ROW}
        if in_row:
            named = (text for text in control.row_texts if not in_row.isdisjoint(_stems_of(text)))
            is_whole = any(all(map(self.request.bag.has, text)) for text in named)
            yield "row named in whole" if is_whole else "row named in part", 1
        yield "row not named", control.row is not None and not in_row and not self._said(Part.POSITION)
        if control.leads_its_row and self.request.use in (Use.OPEN, Use.PRESS):
            yield "opens the row that is meant", bool(in_row or self._said(Part.POSITION))

    def _said(self, part: Part, *, in_tail: bool = True) -> set[str]:
        """The "first" of "First name" is no position."""
        said = (each for each in self.request.said if each.part is part and (in_tail or not each.is_in_tail))
        return {each.meaning for each in said if not self.control.name.has(each.word)}

    def _sort(self) -> Facts:
        control, use, node = self.control, self.request.use, self.control.node
        if control.kind in _SUITED[use]:
            yield f"suits {use}", 1
        elif use in (Use.TYPE, Use.SEARCH) and not node.has(Flag.EDITABLE):
            yield "takes no typing", 1
        elif use in (Use.PRESS, Use.OPEN, Use.NAMED) and control.kind == "field":
            yield "field for a press", 1
        if use is Use.SEARCH:
            yield "is a search box", "search" in control.name.stems | control.markup.stems | control.icon.stems
        for kind in self._said(Part.KIND, in_tail=self.takes_value and use not in (Use.PRESS, Use.OPEN)):
            is_icon, opens = kind == "icon" and control.is_wordless, kind == "list" and node.has(Flag.POPUP)
            if kind == control.kind or is_icon or opens:
                yield "kind as said", 1
            elif (kind in ("field", "list", "checkbox")) != (control.kind in ("field", "list", "checkbox")):
                yield "kind far from what is said", 1

    def _place(self) -> Facts:
        for place in self._said(Part.PLACE):
            yield "place as said" if place in self.control.places else "place not as said", 1
        for position in map(int, self._said(Part.POSITION)):
            in_list, among_namesakes = (
                position in self.control.row_positions,
                position in self.control.namesake_positions,
            )
            yield "position in list as said", in_list
            yield "position among namesakes as said", among_namesakes
            yield "position not as said", not in_list and not among_namesakes

    def _state(self) -> Facts:
        node = self.control.node
        yield "is a control", 1
        yield "concealed", node.has(Flag.CONCEALED)
        yield "behind a dialog", node.has(Flag.BLOCKED)
        yield "disabled", node.has(Flag.DISABLED)
        yield "laid over the page", not self.control.places.isdisjoint(("dialog", "floating"))
        yield "in navigation", regions.in_chrome(node)
        yield "submits", node.has(Flag.SUBMITS)
        yield "has no role", self.control.kind == "element"


def _completeness(spoken: tuple[tuple[Word, ...], list[Likeness]]) -> tuple[float, int]:
    name, likenesses = spoken
    return sum(likenesses) / len(name), len(name)


def _stems(said: tuple[Said, ...]) -> tuple[str, ...]:
    return tuple(each.word.stem for each in said)


def _stems_of(words: tuple[Word, ...]) -> tuple[str, ...]:
    return tuple(word.stem for word in words)
