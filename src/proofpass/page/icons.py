"""What people call the icon on a control: by its look ("the pencil") or by what it does ("edit")."""

from dataclasses import dataclass
from functools import cache, lru_cache

from proofpass.page.listings import items_around
from proofpass.page.names import accessible_name, content_name, has_words
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tree import Node, Page
from proofpass.page.wording import ALSO_NO_ICON, ICON_STYLES, plain_classes
from proofpass.text.folding import fold
from proofpass.text.words import entries, identifier_parts, load_word_lists

_MOST_PARTS = 8
_LONGEST_ENTRY = 3
_PICTURES = ("i", "svg", "img")


@dataclass(frozen=True)
class Icon:
    name: str
    drawn: frozenset[str]
    """What icon sets and glyphs call it."""
    called: frozenset[str]
    """What people call it by its look."""
    means: frozenset[str]


@cache
def every_icon() -> tuple[Icon, ...]:
    return tuple(
        Icon(name, *(frozenset(map(fold, entries(lists.get(key, "")))) for key in ("drawn", "called", "means")))
        for name, lists in load_word_lists(__package__, "icons.toml").items()
    )


def icons_called(phrase: str) -> list[Icon]:
    """The icons that somebody may mean by these words, such as "three-dots" or "delete"."""
    said = {fold(phrase), " ".join(fold(phrase).replace("-", " ").split())}
    return [icon for icon in every_icon() if said & icon.called or said & icon.means]


def drawn_on(node: Node) -> list[Icon]:
    """The icons that its markup or its glyph names. Beside words, only a picture's own markup counts."""
    parts = node.subtree()[:_MOST_PARTS]
    if not _is_wordless(node):
        parts = [part for part in parts[1:] if not part.tag or _is_wordless(part)]
    glyphs = {fold(text) for part in parts for text in (part.raw.text, part.raw.tooltip) if len(text) <= 3}
    pictures = [part for part in parts if part.tag in _PICTURES or part.raw.picture or _is_an_icon(part)]
    by_glyph = [icon for icon in every_icon() if glyphs & icon.drawn]
    # The button round a picture may be classed "menu-item" or "clear-fix" whatever it shows.
    return by_glyph or _named_in(pictures) or _named_in([part for part in parts if part.tag])


def likely_on(node: Node) -> list[Icon]:
    """Where no markup names the picture on a wordless control: those that are usual for what it says that it does."""
    if not _is_wordless(node) or node.looks(Look.WIDE) or drawn_on(node):
        return []
    name = node.raw.name or node.raw.tooltip or content_name(node)
    # A name's first word says what it does: "Edit the new boat". Failing that, its last may: "Open row menu".
    said = identifier_parts(name)
    guesses = (said[:1], said[-1:], identifier_parts(node.raw.ids), identifier_parts(plain_classes(node.raw.classes)))
    for words in (*guesses, ["menu"] * node.has(Flag.POPUP)):
        if found := [icon for icon in every_icon() if not icon.means.isdisjoint(words)]:
            return found
    return []


def icon_words(node: Node) -> frozenset[str]:
    """All that people may call its icon. A likely icon lends it no meaning, since the control says its own."""
    known = node.page.derived(_words_by_node)
    if node.index not in known:
        sure = (icon.called | _meanings(icon, node) for icon in drawn_on(node))
        known[node.index] = frozenset[str]().union(*sure, *(icon.called for icon in likely_on(node)))
    return known[node.index]


def _words_by_node(page: Page) -> dict[int, frozenset[str]]:
    return {}


def _meanings(icon: Icon, node: Node) -> frozenset[str]:
    """A cross may mean many things. One that says that it closes deletes nothing, unless it is on an item."""
    if icon.name != "x" or "close" not in fold(accessible_name(node)):
        return icon.means
    return icon.means - {"clear"} if items_around(node) else frozenset({"close", "dismiss", "cancel"})


def shows_initials(node: Node) -> bool:
    """Whether its only text is the letters in an avatar."""
    return len(node.text) == 2 and any(part.raw.picture == "avatar" for part in node.subtree()[:_MOST_PARTS])


def _is_wordless(node: Node) -> bool:
    # The words of a concealed control are kept as its name, and its icon as its child.
    text = (
        node.raw.name if node.has(Flag.CONCEALED) and node.has(Flag.CONTROL) and node.size == 1 else node.doubtful_text
    )
    return (len(text) <= 1 or shows_initials(node) or not has_words(text)) and not node.has(Flag.FIELD)


def _is_an_icon(node: Node) -> bool:
    return "icon" in f"{node.tag} {node.raw.classes}".lower()


def _named_in(parts: list[Node]) -> list[Icon]:
    marks = [mark for part in parts for mark in f"{part.raw.picture} {part.raw.ids} {part.raw.classes}".split()]
    found = {icon for mark in marks for icon in _icons_in(mark)}
    found |= {icon for part in parts if part.tag in _PICTURES for icon in _icons_in(part.raw.name)}
    return [icon for icon in every_icon() if icon in found] if found else []


@lru_cache(maxsize=4096)
def _icons_in(mark: str) -> tuple[Icon, ...]:
    """The longest name wins: "expand_more" is an arrow, and not three dots."""
    parts = identifier_parts(plain_classes(mark))
    said = {" ".join(parts[at : at + size]) for at in range(len(parts)) for size in range(1, _LONGEST_ENTRY + 1)}
    # "menu-label" and "translate-x-1" draw nothing, but "icon-menu" and "x-circle" do.
    last = next((part for part in reversed(parts) if part not in ICON_STYLES), "")
    said -= ALSO_NO_ICON - {last} | ({"x"} if any(map(str.isdigit, mark)) else set())
    sizes = {icon: max((name.count(" ") + 1 for name in said & icon.drawn), default=0) for icon in every_icon()}
    longest = max(sizes.values())
    return tuple(icon for icon, size in sizes.items() if size and size == longest)
