"""Finds the one control that a phrase means: the right sort, every word explained, and one winner."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from proofpass.judge.checks.rows import listings_in, main_listings
from proofpass.language.lexicon import ORDINALS, ROW_NOUNS
from proofpass.language.tokens import Span
from proofpass.page import names, regions
from proofpass.page.listings import items_around, listings
from proofpass.page.picking import Name
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import hints, naming, places
from proofpass.pilot.builtin.context import Surroundings, Tie
from proofpass.pilot.builtin.naming import NameMatch, Namer
from proofpass.pilot.builtin.phrases import Word, words_of
from proofpass.pilot.builtin.qualifiers import (
    KINDS,
    OTHER_SORT,
    cuts_a_name,
    drops_a_particle,
    is_category,
    kind_cost,
    without_position,
)
from proofpass.pilot.builtin.wholeness import names_in, picks_as_a_whole, recalled_name
from proofpass.pilot.hands import Memory
from proofpass.text.signs import lacks_a_sign, signs_conflict
from proofpass.text.words import words

_CONCEALED, _BLOCKED, _PLAIN_TEXT = 2.5, 20.0, 3.5
_RECALLING = vocabulary.PRONOUNS | {"its", "his", "their"}
_SIGN_MISSING = 0.008
_MANY_CONTROLS = 300
_AFTER_PREPOSITION = 1.5
_NAMELESS = vocabulary.SLIGHT.union(vocabulary.FUNCTION, vocabulary.THINGS, ORDINALS, *KINDS)


@dataclass(frozen=True)
class Want:
    """The sort of control that a clause needs."""

    what: str
    cost: Callable[[Node], float | None]
    """What choosing this control costs; None if it is not of the sort."""
    unnamed: bool = False
    """Whether its row or its sort alone may pick it out."""
    text: bool = False
    """Whether plain text will do."""
    loose: bool = False
    """Whether part of its name will do."""
    has_verb: bool = False
    """Whether the phrase begins with a verb that must be in the name."""


@dataclass(frozen=True)
class Match:
    node: Node
    cost: float
    around: tuple[Node, ...] = ()
    position: int = 0
    by_memory: bool = False
    guess: bool = False
    """The phrase is not its whole name, or a rival fits as well."""


class Finder:
    def __init__(self, page: Page, memory: Memory, *, in_popup: bool = False) -> None:
        self.page, self.memory, self._in_popup = page, memory, in_popup
        self._surroundings = page.derived(Surroundings)
        self._names: list[Name] = []
        """Those of the phrase in hand."""
        self._phrase = ""
        self.relied_on_state = False
        """Whether a match rested on a position or a pronoun."""

    def find(self, phrase: Span, want: Want, within: Node | None = None) -> Node:
        return self.the_one(self.best(phrase, want, within), phrase, want)

    def the_one(self, best: list[Match], phrase: Span, want: Want) -> Node:
        if not best:
            raise hints.missing(self.page, phrase, want.what, lambda node: want.cost(node) is not None)
        if len(best) > 1:
            raise hints.ambiguous(phrase, [match.node for match in best])
        self.relied_on_state |= best[0].by_memory or bool(best[0].position)
        return best[0].node

    def best(self, phrase: Span, want: Want, within: Node | None = None) -> list[Match]:
        """The winners: none, one, or several that nothing tells apart."""
        found, known = self._best(phrase, want, within), self.memory.fits
        telling = sum(word not in _NAMELESS for word in words(phrase.text))
        for match in found:
            known[match.node.identity] = max(known.get(match.node.identity, (0, False)), (telling, not match.guess))
        return found

    def _best(self, phrase: Span, want: Want, within: Node | None) -> list[Match]:
        said = words_of(phrase)
        self._names, self._phrase = names_in(phrase, said, has_verb=want.has_verb), phrase.source
        placed = without_position(said)
        # "First" may be part of a name, but only on a page that has the word.
        counts = placed and not any(self._surroundings.has_word(word.text) for word in said if word.text in ORDINALS)
        found = (
            []
            if counts and len(self.page.controls) > _MANY_CONTROLS
            else self._winners(self._matches(said, want, within))
        )
        if not found and placed:
            found = self._by_position(*placed, want, within)
        if len(found) != 1 and any(word.text in _RECALLING and not word.literal for word in said):
            remembered = [words_of(self.memory.subject), tuple(Word(w, -1, True, True) for w in words(self.memory.row))]
            for subject in filter(None, remembered):
                self._names = [*names_in(phrase, said, has_verb=want.has_verb), recalled_name(subject)]
                own = tuple(word for word in said if word.text not in _RECALLING or word.literal)
                recalled = (*own, Word("of", -2, False, False), *(replace(w, token=w.token + 1000) for w in subject))
                if len(again := self._winners(self._matches(recalled, want, within))) == 1:
                    return [replace(again[0], by_memory=True)]
        return found

    def _by_position(
        self, said: tuple[Word, ...], position: int, noun: tuple[str, ...], want: Want, within: Node | None
    ) -> list[Match]:
        index = position - 1 if position > 0 else position
        # "The second Edit button" counts controls; "the second row" counts the items of a list.
        if noun and noun[-1] not in ROW_NOUNS:
            with_noun = (*said, *(Word(text, 500 + at, False, False) for at, text in enumerate(noun)))
            alike = self._winners(
                self._matches(with_noun, replace(want, unnamed=want.unnamed or noun in KINDS), within), keep_twins=True
            )
            named = noun[-1:] in KINDS or all(match.cost < naming.UNNAMED for match in alike)
            if named and len(alike) >= abs(position) and (len(alike) > 1 or noun[-1:] in KINDS):
                return [replace(alike[index], position=position)]
        if (row := self.row_at(position, " ".join(noun))) is None:
            return []
        return [
            replace(match, position=position)
            for match in self._winners(self._matches(said, replace(want, unnamed=want.unnamed), row))
        ]

    def row_at(self, position: int, noun: str) -> Node | None:
        lists = main_listings(listings_in(self.page, "") or [], noun)
        lists = [
            listing for listing in lists if not any(node.has(Flag.BLOCKED) for node in listing.node.subtree()[:50])
        ] or lists
        if len(lists) != 1 or len(lists[0].items) < abs(position):
            return None
        self.relied_on_state = True
        return lists[0].items[position - 1 if position > 0 else position]

    def _candidates(self, want: Want, within: Node | None) -> Iterator[tuple[Node, float]]:
        for node in self.page.controls:
            if (within is None or within.contains(node)) and (cost := want.cost(node)) is not None:
                flags = node.raw.flags
                if flags > Flag.CONTROL._value_:
                    cost += _CONCEALED * node.has(Flag.CONCEALED) + _BLOCKED * node.has(Flag.BLOCKED)
                yield node, cost

    def _matches(self, said: tuple[Word, ...], want: Want, within: Node | None) -> list[Match]:
        if not said and not (want.unnamed and within):
            return []
        namer = Namer(said, may_spread=want.has_verb)
        rows = self._rows_that_could_match(said)
        found = []
        for node, cost in self._candidates(want, within):
            if rows is not None and rows.excludes(node):
                continue
            ways = [match for name in naming.names_of(node) for match in namer.matches(name)]
            ways += (m for name in naming.nicknames_of(node) for m in namer.nickname_matches(name))
            ways += filter(None, [namer.icon_match(naming.icon_words(node))])
            if (
                want.unnamed
                and not (node.has(Flag.CONCEALED) and node.raw.type != "file")
                and not _heads_a_column(node)
            ):
                ways.append(NameMatch(naming.UNNAMED, frozenset()))
            found += self._explained(node, cost, ways, said, want)
        if want.text and not any(match.cost < _PLAIN_TEXT for match in found):
            # "Suspend for order 7" asks for a button, and is no press on the 7 beside one.
            buttons = (words(node.text) for node in self.page.with_role("button"))
            want = replace(want, has_verb=True) if said and said[0].literal and (said[0].text,) in buttons else want
            for node in self._texts_with(said, within):
                cost = _PLAIN_TEXT + _BLOCKED * regions.is_behind_a_dialog(node)
                found += self._explained(node, cost, namer.matches(node.text), said, want)
        return found

    def _rows_that_could_match(self, said: tuple[Word, ...]) -> "_LongList | None":
        """In a long list, only rows that have one of the phrase's rarer words are worth a look."""
        if len(self.page.controls) < _MANY_CONTROLS:
            return None
        longest = max(self.page.derived(listings), key=lambda listing: len(listing.items), default=None)
        if longest is None or len(longest.items) < 100:
            return None
        hits = [self._surroundings.anchors((word.text,)) for word in said if word.literal]
        rare = [
            anchors
            for anchors in hits
            if 0 < sum(longest.node.contains(a.node) for a in anchors) < len(longest.items) // 2
        ]
        if not rare:
            return None
        kept = [item for anchor in min(rare, key=len) for item in items_around(anchor.node)]
        return _LongList(longest.items[0].index, longest.items[-1].last, kept)

    def _texts_with(self, said: tuple[Word, ...], within: Node | None) -> list[Node]:
        telling = (word.text for word in said if word.text not in vocabulary.FUNCTION)
        runs = (
            anchor.node for text in telling for anchor in self._surroundings.anchors((text,)) if not anchor.node.tag
        )
        boxes = {run.parent.index: run.parent for run in runs if run.parent and not regions.in_message(run)}
        return [
            box
            for _, box in sorted(boxes.items())[:200]
            if (within is None or within.contains(box))
            and not box.closest(lambda up: up.has(Flag.CONTROL) and not up.has(Flag.DRAGGABLE))
        ]

    def _explained(
        self, node: Node, base: float, ways: list[NameMatch], said: tuple[Word, ...], want: Want
    ) -> list[Match]:
        best, name = None, names.display_name(node) if ways else ""
        if signs_conflict(self._phrase, name):
            return []
        base += _SIGN_MISSING * lacks_a_sign(name, self._phrase)
        for way in sorted(ways, key=lambda way: (way.cost, -len(way.used))):
            if best and best.cost <= base + way.cost:
                break
            if want.has_verb and 0 not in way.used:
                continue
            if (extra := self._cost_of_extra(node, way, said, want)) is None:
                continue
            rest = self._cost_of_rest(node, way, said, want)
            if rest is not None and picks_as_a_whole(self._names, node, {said[at].text for at in way.used}):
                match = Match(node, base + way.cost + extra + rest[0], rest[1], guess=_is_loose(node, way, said, want))
                best = match if best is None or match.cost < best.cost else best
        return [best] if best else []

    def _cost_of_extra(self, node: Node, way: NameMatch, said: tuple[Word, ...], want: Want) -> float | None:
        """What it costs that the name says more than the phrase; None if that makes it another control."""
        if drops_a_particle(said, way) and (node.has(Flag.CHECKABLE) or not node.has(Flag.FIELD)):
            return None
        spoken = {*(word.text for word in said), *vocabulary.canonical(tuple(word.text for word in said))}
        extra = [
            word for word in way.extra if word not in vocabulary.SLIGHT and not (word.isdigit() and len(way.extra) == 1)
        ]
        numbered = (
            len(extra) < len(way.extra)
            and any(word.isdigit() for word in way.extra)
            and node.role == "link"
            and not regions.in_chrome(node)
        )
        if not extra and not numbered:
            return 0
        quoted = any(said[at].whole for at in way.used)
        is_action = not node.has(Flag.FIELD) and node.role not in ("option", "tab") and node.has(Flag.CONTROL)
        row = targets.row_around(node)
        nearby = {
            *self._surroundings.title,
            *(vocabulary.canonical(words(row.text.replace(node.text, ""))) if row else ()),
        }
        # "Delete" may mean "Delete Blue Mug" in that row, but a name's verb is never left out.
        keeps_verb = naming.names_of(node) and any(
            name and vocabulary.canonical(words(name))[:1] != vocabulary.canonical(way.extra)[:1]
            for name in naming.names_of(node)
        )
        if (
            is_action
            and keeps_verb
            and not numbered
            and (nearby | spoken).issuperset(vocabulary.canonical(tuple(extra)))
            and (row or not quoted)
        ):
            return 0.5
        # "Winter Ferry" is another book than "Winter Ferry Returns".
        if len(extra) == 1 and len(way.used) > 1 and row and not node.has(Flag.FIELD) and extra[0] not in nearby:
            return None
        if (node.has(Flag.FIELD) and not (quoted and node.has(Flag.CHECKABLE) and row)) or (
            want.loose and not quoted and node.role != "button"
        ):
            return naming.LOOSE_PART - naming.PART
        return None

    def _cost_of_rest(
        self, node: Node, way: NameMatch, said: tuple[Word, ...], want: Want
    ) -> tuple[float, tuple[Node, ...]] | None:
        """Explains every word that the name does not. None if one is left over."""
        around: list[Node] = []
        cost, at, tied_until, tied_in_part, category_used = 0.0, 0, -1, False, False
        picked_out = bool(way.used) or not said
        # In "Add next to Books" the control comes first, and its surroundings after the preposition.
        first = min(way.used, default=0)
        # "The result Low tide" is not the heading "Results" that stands over it.
        is_more = way.extra or (node.role == "heading" and not node.has(Flag.CONTROL))
        if want.loose and is_more and any(w.literal for w in said) and not any(said[n].literal for n in way.used):
            return None
        beside = any(not w.literal and w.text in ("beside", "near", "next") for w in said[max(first - 2, 1) : first])
        if beside and any(
            w.text not in vocabulary.APPEARANCE | vocabulary.FUNCTION and (w.text,) not in KINDS for w in said[:first]
        ):
            return None
        if first > 1 and said[first - 1].text in vocabulary.FUNCTION and not said[first - 1].literal:
            cost += _AFTER_PREPOSITION
        while at < len(said):
            word = said[at]
            if at in way.used or (not word.literal and word.text in vocabulary.FUNCTION | vocabulary.PRONOUNS):
                at += 1
                continue
            end = next((n for n in range(at, len(said)) if n in way.used), len(said))
            sort = None if word.literal else self._sort_cost(node, said[at:end])
            if around and at == tied_until and KINDS.get((word.text,)) == "field" and not node.has(Flag.FIELD):
                # In "the plus beside the Publisher dropdown", the sort is the neighbour's.
                sort = (
                    0
                    if around[-1].size < 60 and any(inner.has(Flag.FIELD) for inner in around[-1].subtree())
                    else float("inf"),
                    1,
                    False,
                )
            tied = self._longest_tie(node, said, at, end, way)
            if tied and (tied[1] > 1 or sort is None):
                cost, at, picked_out = (
                    cost + tied[0].cost + 0.01,
                    at + tied[1],
                    picked_out or tied[0].around is not self.page.root,
                )
                around.append(tied[0].around)
                tied_until, tied_in_part = at, tied[0].in_part
            elif sort is not None:
                if sort[0] == float("inf"):
                    return None
                cost, at, picked_out = cost + sort[0], at + sort[1], picked_out or sort[2]
            elif not category_used and is_category(said, at) and not (at == tied_until and tied_in_part):
                # "The shipping City" is not any City.
                if node.has(Flag.EDITABLE) and at + 1 in way.used:
                    return None
                cost, at, category_used = cost + 0.9, at + 1, True
            else:
                return None
        pronoun_only = all(word.text in vocabulary.PRONOUNS | vocabulary.FUNCTION | ROW_NOUNS for word in said)
        return (cost, tuple(around)) if picked_out or (want.unnamed and pronoun_only) else None

    def _longest_tie(
        self, node: Node, said: tuple[Word, ...], at: int, end: int, way: NameMatch
    ) -> tuple[Tie, int] | None:
        for stop in range(end, at, -1):
            run = said[at:stop]
            if cuts_a_name(said, stop, way) or (cuts_a_name(said, at, way) and not way.extra):
                continue
            if len(run) > 1 and run[-1].text in vocabulary.FUNCTION and not run[-1].literal:
                continue
            literal = any(word.literal for word in run)
            if self._surroundings.is_in_namesake(tuple(word.text for word in run), node):
                return None
            if tie := self._surroundings.tie(tuple(word.text for word in run), node, literal=literal):
                # A quotation or a number is the whole of a name, not a piece of a longer one's.
                return tie, stop - at
        return None

    def _sort_cost(self, node: Node, rest: tuple[Word, ...]) -> tuple[float, int, bool] | None:
        """For words that say what sort of thing it is, or where: their cost, their number, and whether they pick."""
        texts = tuple(word.text for word in rest if not word.literal)
        for size in (2, 1):
            if kind := KINDS.get(texts[:size]):
                return kind_cost(node, kind, texts[:size]), min(size, len(texts)), True
        word = texts[0]
        if word in vocabulary.LAYERS or word in vocabulary.PARTS:
            return self._container_cost(node, word), 1, False
        if word in ("table", "grid") and not node.closest(lambda up: up.role in ("table", "grid", "treegrid")):
            return OTHER_SORT / 2, 1, False
        if word in ("row", "line") and not items_around(node):
            return OTHER_SORT, 1, False
        if word in ("top", "bottom") and node.raw.box:
            return (
                0.001
                * (node.index if word == "top" else len(self.page.nodes) - node.index)
                / len(self.page.nodes)
                * 100,
                1,
                False,
            )
        return (0.1, 1, False) if word in vocabulary.THINGS or word in vocabulary.APPEARANCE else None

    def _container_cost(self, node: Node, word: str) -> float:
        if word in vocabulary.LAYERS:
            inside = node.closest(lambda up: up.role in ("dialog", "alertdialog") or up.has(Flag.FLOATING))
            return 0 if inside or self._in_popup else 1 if word == "confirmation" else float("inf")
        if word == "menu" and node.has(Flag.POPUP | Flag.COLLAPSED):
            return 0
        in_a_cell = word == "column" and not node.closest(lambda up: up.role == "columnheader")
        return 0.3 * in_a_cell if places.lies_in(node, word) else OTHER_SORT

    def _winners(self, matches: list[Match], *, keep_twins: bool = False) -> list[Match]:
        hint = self.memory.hint
        matches = [m for m in matches if m.around or keep_twins or not places.is_about_another_row(hint, m.node)]
        if not matches:
            return []
        least = min(match.cost for match in matches)
        tied = [match for match in matches if match.cost <= least + 0.005]
        if len(tied) > 50:
            return tied
        tied = [
            match
            for match in tied
            if not any(other.node is not match.node and match.node.contains(other.node) for other in tied)
        ]
        tied = [match for match in tied if not any(_is_nearer(other, match) for other in tied)]
        if keep_twins:
            return tied
        meant = places.narrowed(hint, [match.node for match in tied]) if hint and len(tied) > 1 else None
        tied = [match for match in tied if meant is None or match.node in meant]
        for preferred in (self._just_opened, self._in_form_being_filled):
            tied = [match for match in tied if preferred(match.node)] or tied
        if content := [match for match in tied if not regions.in_chrome(match.node)]:
            has_rival = not all(
                _does_the_same(content[0].node, match.node) for match in tied if match is not content[0]
            )
            tied = [replace(match, guess=match.guess or has_rival) for match in content]
        return tied[:1] if all(_does_the_same(tied[0].node, match.node) for match in tied[1:]) else tied

    def _just_opened(self, node: Node) -> bool:
        before = self.memory.page_before
        layer = node.closest(
            lambda up: up.has(Flag.FLOATING) or up.role in ("dialog", "alertdialog", "menu", "listbox")
        )
        if layer is None or before is None or before.document != self.page.document:
            return layer is not None and layer.role in ("dialog", "alertdialog")
        was = before.find(node.identity)
        return layer.role in ("dialog", "alertdialog") or was is None or was.has(Flag.CONCEALED)

    def _in_form_being_filled(self, node: Node) -> bool:
        field = self.memory.last_field and self.page.find(self.memory.last_field)
        form = field and not field.has(Flag.CHECKABLE) and field.closest(lambda up: up.tag == "form")
        return bool(form and node.role == "button" and not targets.row_around(node) and form.contains(node))


@dataclass(frozen=True)
class _LongList:
    first: int
    last: int
    kept: list[Node]

    def excludes(self, node: Node) -> bool:
        return self.first <= node.index <= self.last and not any(item.contains(node) for item in self.kept)


def _is_loose(node: Node, way: NameMatch, said: tuple[Word, ...], want: Want) -> bool:
    """Whether the name has words that neither the phrase, nor the row or the page's title, accounts for."""
    if want.has_verb and way.extra[:1] == words(names.display_name(node))[:1] != ():
        return True
    spoken = {word.text for word in said} | _NAMELESS
    extra = {word for word in way.extra if word not in spoken and not any(map(str.isdigit, word))}
    if node.has(Flag.FIELD):
        # A field that has a name may still be found by the text round it alone.
        extra = extra if way.used or spoken <= _NAMELESS else set(words(node.raw.name)) - spoken
        return bool(extra) and node.raw.type != "password" and node.role != "searchbox" and not targets.row_around(node)
    # A record may have more to its title than its name.
    is_record = targets.row_around(node) is not None or sum(said[at].literal for at in way.used) > 1
    return bool(extra) and want.loose and not is_record


def _heads_a_column(node: Node) -> bool:
    """The box that ticks every row is never the box of one row."""
    return node.has(Flag.CHECKABLE) and node.closest(lambda up: up.role == "columnheader") is not None


def _is_nearer(one: Match, other: Match) -> bool:
    pairs = list(zip(one.around, other.around, strict=False))
    return bool(pairs) and all(b.contains(a) for a, b in pairs) and any(a is not b for a, b in pairs)


def _does_the_same(one: Node, other: Node) -> bool:
    """Two links to one address, or a form's button repeated at its top and bottom."""
    if one.raw.href and not one.raw.href.endswith("#"):
        return one.raw.href == other.raw.href
    forms = [node.closest(lambda up: up.tag == "form") for node in (one, other)]
    repeated = one.has(Flag.SUBMITS) and other.has(Flag.SUBMITS) and one.raw.ids == other.raw.ids
    return repeated and forms[0] is forms[1] and not any(targets.row_around(node) for node in (one, other))
