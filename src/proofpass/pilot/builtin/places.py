"""Uses the comments, purposes and places of a clause to choose between controls that fit it equally."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from proofpass.language.lexicon import CONTROL_NOUNS, ORDINALS
from proofpass.language.step_parts import AREAS, DESCRIBING, DIRECTIONS
from proofpass.language.terms import names_in
from proofpass.language.tokens import Span
from proofpass.language.verbs import FIRST_WORDS, REACH
from proofpass.page import icons, names, regions
from proofpass.page.listings import item_name, listing_of, listings
from proofpass.page.picking import Name, sighting_at
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin.phrases import Word
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.whole_names import known_from
from proofpass.text.words import has_run, identifier_parts, words

_WAYS = {
    **dict.fromkeys(("top", "upper", "above"), (0, -1)),
    **dict.fromkeys(("bottom", "lower", "foot", "end", "below", "beneath", "underneath"), (0, 1)),
    **{"left": (-1, 0), "right": (1, 0)},
}
_WITHIN = ("in", "on", "at", "from", "inside", "within", "under")
_TELLING = {*ORDINALS.keys() - DIRECTIONS, *vocabulary.LAYERS, *vocabulary.NEVER_A_CATEGORY, "row", "line", "and", ","}
_NEXT_IN_LINE = ("below", "above", "beneath", "underneath", "after", "before", "following", "preceding")
_CLEARLY_APART = 40
_OF_NO_RECORD = vocabulary.FUNCTION.union(
    vocabulary.THINGS, vocabulary.PRONOUNS, vocabulary.APPEARANCE, vocabulary.OF_A_KIND, AREAS, DIRECTIONS, DESCRIBING
)
_PAGING_SIGNS = frozenset({"›", ">", "→", "»", ">>", "‹", "<", "←", "«", "<<"})
_PAGING_NAMES = {(way, *page) for way in ("next", "previous", "first", "last") for page in ((), ("page",))}


def without_last_places(phrase: Span) -> Iterator[tuple[Span, Span, bool]]:
    """The phrase less one closing place in plain words, then less two; and whether those only give a direction."""
    plain_from = next((at + 1 for at in range(len(phrase) - 1, -1, -1) if not phrase.words[at]), 1)
    for at in range(len(phrase) - 2, max(plain_from, len(phrase) - REACH) - 1, -1):
        word, place = phrase.words[at], phrase[at:]
        if place.has(_TELLING) or (at > 1 and phrase.words[at - 1] == "next"):
            continue
        is_a_direction = word in vocabulary.BESIDE or (place[:4].has(DIRECTIONS) and place[:5].has(("of",)))
        if (
            word in vocabulary.BESIDE
            or (word in _WITHIN and place.words[1] == "the")
            or (word == "to" and is_a_direction)
        ):
            yield phrase[:at], place, is_a_direction


def is_in_a_record(control: Node) -> bool:
    """One that each row may have, as against the link that is the row's own name."""
    row = targets.row_around(control)
    return row is not None and not regions.in_chrome(row) and fold(item_name(row)) != fold(control.text)


def is_about_another_row(hint: Span, control: Node) -> bool:
    """In "click Delete to remove Ann Lee" the name still says whose Delete it is."""
    row = targets.row_around(control) if hint else None
    named = [Name(term.text, known_from(hint.text), term.describes) for term in names_in(hint)]
    if row is None:
        page, acts_on_it = control.page, hint.keys[:1] and hint.keys[0] not in vocabulary.LEADING
        shown = "\n".join([page.text, *(field.raw.value for field in page.fields)]) if acts_on_it and named else ""
        return bool(shown) and not all(occurs(shown, name.text) for name in named)
    if named:
        leads_there = control.role == "link" and words(row.text)[:1] == words(control.text)[:1]
        return not leads_there and not any((seen := sighting_at(control, name)) and seen.is_whole for name in named)
    things = [word for at, word in enumerate(hint.words) if at and hint.words[at - 1] == "the" and word]
    others = set(words(" ".join(things))) - _OF_NO_RECORD - FIRST_WORDS - set(words(f"{row.text} {row.page.title}"))
    return bool(others) and control.role == "button"


def is_the_neighbour(phrase: Span, control: Node) -> bool:
    """ "The booking below Ann Lee" is not Ann Lee's, though "the button below Ann Lee" is."""
    row, own = targets.row_around(control), {*words(names.display_name(control)), *icons.icon_words(control)}
    for thing, _, neighbour in phrase.cuts(_NEXT_IN_LINE) if row else ():
        noun = thing.words[-1]
        is_a_record = noun and noun not in own and not thing.ends(CONTROL_NOUNS) and not icons.icons_called(noun)
        if row and is_a_record and any(occurs(row.text, term.text) for term in names_in(neighbour)):
            return True
    return False


def is_at_its_position(said: tuple[Word, ...], control: Node) -> bool:
    """ "The second request" counts rows, and "the last Viewer" those that say so, with or without this control."""
    row = targets.row_around(control)
    listing = listing_of(row) if row else None
    at = next((at for at, word in enumerate(said) if word.text in ORDINALS and not word.whole), None)
    if row is None or listing is None or at is None or said[at].text in words(f"{row.text} {names.label(control)}"):
        return True
    counted = {word.text for word in takewhile(lambda word: word.text not in vocabulary.FUNCTION, said[at + 1 :])}
    own = {*words(names.display_name(control))[:1], *icons.icon_words(control)} if is_in_a_record(control) else set()
    of_no_row = own.union(CONTROL_NOUNS, DIRECTIONS, vocabulary.PARTS, {"page", "cell", "form"})
    if not counted or not counted.isdisjoint(of_no_row):
        return True
    # Results may come in groups, each a list of the same kind.
    kind = listing.node.raw.classes if not listing.table else ""
    groups = [each for each in control.page.derived(listings) if kind and each.node.raw.classes == kind]
    position = ORDINALS[said[at].text]
    for items in (listing.items, [item for each in groups for item in each.items]):
        texts = {item: set(words(item.text)) for item in items}
        telling = {word for word in counted - _OF_NO_RECORD if any(word in text for text in texts.values())}
        telling -= set(words(control.page.title))
        alike = [item for item in items if telling <= texts[item]]
        if len(alike) >= abs(position) and alike[position - (position > 0)] is row:
            return True
    return False


def lies_in(node: Node, part: str) -> bool:
    """Whether it is in the part of the page that has this name, like "sidebar"."""
    roles = vocabulary.PARTS.get(part, ())
    return node.closest(lambda up: up.role in roles or up.tag == part or _is_called(up, part)) is not None


def could_be_the_tab(said: tuple[str, ...], node: Node) -> bool:
    """A tab shows its name. An icon is none, nor a link in a row, nor one that has the name as a tooltip."""
    shows_it = not set(vocabulary.canonical(said)).isdisjoint(vocabulary.canonical(words(node.text)))
    return node.role == "tab" or (shows_it and targets.row_around(node) is None)


def is_in_a_strip(node: Node) -> bool:
    """Whether it is an entry of a strip of tabs, or of a navigation bar."""
    return lies_in(node, "nav") or lies_in(node, "tab")


def is_one_pager(one: Node, other: Node) -> bool:
    """The same button of a pager that is drawn above a list and again below it. Two lists have two pagers."""
    name = targets.name_of(one)
    turns = name in _PAGING_SIGNS or vocabulary.canonical(words(name)) in _PAGING_NAMES
    if not turns or (one.role, name, one.raw.href) != (other.role, targets.name_of(other), other.raw.href):
        return False
    around = one.closest(lambda up: up.contains(other)) or one
    lists = [
        each
        for each in one.page.derived(listings)
        if each.is_content and len(each.items) > 1 and around.contains(each.node)
    ]
    # A pager may be laid out as a list itself.
    lists = [each for each in lists if each.node.contains(one) == each.node.contains(other)]
    if not lists or not one.index < lists[0].node.index <= lists[0].node.last < other.index:
        return False
    is_alone = all(each.node.index > other.index and each.form is not lists[0].form for each in lists[1:])
    return is_alone and regions.heading_over(one) is regions.heading_over(other)


def _is_called(box: Node, part: str) -> bool:
    is_small = box.tag not in ("body", "html") and not box.has(Flag.CONTROL)
    return is_small and (part in markup_words(box) or part in words(box.raw.name))


def is_classed_by(said: tuple[str, ...], node: Node) -> bool:
    """Of nameless controls, "the + by the tabs" lies in "tab-bar". "The node" is "flow-node", and no "node-port"."""
    if names.has_words(names.display_name(node)):
        return False
    if node.closest(lambda up: up.tag == "svg" and up is not node):
        kinds = {part for name in node.raw.classes.split() for part in identifier_parts(name)[-1:]}
        return not (kinds & vocabulary.OF_A_KIND).isdisjoint(said)
    parts = set(said) - _OF_NO_RECORD - FIRST_WORDS - icons.icon_words(node) - {"button", "icon", "link"}
    return targets.row_around(node) is None and any(parts & markup_words(up) for up in list(node.lineage())[1:3])


def narrowed(hint: Span, nodes: list[Node]) -> list[Node]:
    said = words(hint.text.replace("-", " "))
    tests: list[Callable[[Node], bool]] = [
        lambda node, part=part: lies_in(node, part)  # type: ignore[misc]
        for part in said
        if part in vocabulary.PARTS
    ]
    tests += [is_in_a_record] if names_in(hint) else []
    if any(word in _WAYS for word in said):
        tests.append(lambda node: targets.row_around(node) is None or regions.in_chrome(node))
    tests.append(lambda node: not set(said).isdisjoint(set(words(names.display_name(node))) - _OF_NO_RECORD))
    tests.append(lambda node: any(has_run(said, words(look)) for look in icons.icon_words(node)))
    tests.append(lambda node: is_classed_by(said, node))
    for test in tests:
        nodes = list(filter(test, nodes)) or nodes
    return _furthest([_WAYS[word] for word in said if word in _WAYS], nodes)


def _furthest(ways: list[tuple[int, int]], nodes: list[Node]) -> list[Node]:
    """Rows are told apart by what they say, and never by where they happen to be."""
    boxes = [node.raw.box for node in nodes if node.raw.box and targets.row_around(node) is None]
    if not ways or len(boxes) < len(nodes):
        return nodes
    reach = [sum(x * across + y * down for across, down in ways) for x, y, _, _ in boxes]
    return [node for node, far in zip(nodes, reach, strict=True) if far > max(reach) - _CLEARLY_APART]
