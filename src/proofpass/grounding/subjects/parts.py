"""Finds the part of a page that a sentence names."""

import re
from collections.abc import Iterator

from proofpass.grounding.subjects import wording
from proofpass.language.selectors import is_selector
from proofpass.page import regions
from proofpass.page.listings import items_around, listings
from proofpass.page.regions import Region, outermost
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.text.folding import fold
from proofpass.text.words import has_run, identifier_words, words

_COUNT = re.compile(r"\s*\(?\d+\)?$")
_LARGEST_BOX = 60


def naming_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in words(name) if word not in wording.PART)


def _is_edge_of_a_part(name: str) -> bool:
    """A table's or a card's header is not the page's."""
    said = words(name)
    return naming_words(name) in (("header",), ("footer",)) and not wording.HAS_EDGES.isdisjoint(said)


def region_kind(name: str) -> str:
    """header, footer, navigation, dialog, message or heading, where the name says no more than that."""
    # "Messages" is a section's name.
    if _is_edge_of_a_part(name) or (name.istitle() and name.endswith("s")):
        return ""
    return wording.REGIONS.get(" ".join(words(name))) or wording.REGIONS.get(" ".join(naming_words(name)), "")


def is_a_hint(name: str) -> bool:
    """Whether it names a place by the page's layout alone, which need not be marked."""
    return fold(name) in wording.LAYOUT


def find_scope(page: Page, name: str) -> list[Region]:
    """The best candidates; none if nothing on the page goes by that name."""
    if is_selector(name):
        return [Region.of(node) for node in outermost([node for node in page.elements if name in node.raw.selectors])]
    if kind := region_kind(name):
        return list(map(Region.of, _landmarks(page, kind)))
    if _is_edge_of_a_part(name):
        return []
    wanted = naming_words(name)
    if not wanted:
        # "Table of Contents" is a name, though each of its words could be said of any part.
        titled = [region for heading, region in page.derived(regions.sections) if words(heading.text) == words(name)]
        return titled if len(words(name)) > 1 and titled else [Region.of(page.root)]
    if wording.REGIONS.get(wanted[-1]) == "dialog":
        return [Region.of(node) for node in page.derived(regions.dialogs) if has_run(words(node.text), wanted[:-1])]
    found = in_chrome = list[Region]()
    for tier in _candidates(page, wanted, is_the_whole=name.islower() and wording.CONTENT.issuperset(wanted)):
        # A menu often has the same word as the content.
        if found := [
            part for part in tier if not regions.in_chrome(part.first) or part.first in page.derived(regions.chrome)
        ]:
            break
        in_chrome = in_chrome or tier
    found = found or in_chrome
    return found if wording.ASIDES.search(fold(name)) else list(map(_before_asides, found))


def is_in_an_aside(node: Node) -> bool:
    """Under "You may also like", it is of something else than the page is about."""
    titled = node.page.derived(regions.sections)
    return any(part.contains(node) and wording.ASIDES.search(fold(title.text)) for title, part in titled)


def _before_asides(part: Region) -> Region:
    """The cart's page goes on to "You may also like", and the cart does not."""
    page = part.first.page
    titles = [title for title in page.derived(regions.headings) if part.contains(title)]
    aside = next((title for title in titles[1:] if wording.ASIDES.search(fold(title.text))), None)
    before = page.nodes[part.first.index : aside.index] if aside else []
    last = next((node for node in reversed(before) if aside and not node.contains(aside)), None)
    return Region(part.first, last) if last else part


def _landmarks(page: Page, kind: str) -> list[Node]:
    match kind:
        case "dialog":
            return page.derived(regions.dialogs)
        case "message":
            return page.derived(regions.messages)
        case "heading":
            shown = [node for node in page.with_role("heading") if not regions.in_chrome(node)]
            return [node for node in shown if regions.heading_level(node) <= min(map(regions.heading_level, shown)) + 1]
        case "navigation":
            return page.derived(_menus)
        case "sidebar":
            return page.derived(regions.sidebars) or page.derived(_menus)
    by_role = page.with_role("banner" if kind == "header" else "contentinfo")
    if kind == "footer":
        # A list or a card may have one of its own.
        return outermost([node for node in page.elements if node in by_role or node.tag == kind]) or outermost(
            [n for n in page.elements if kind in identifier_words(n.raw.ids)]
        )
    return outermost(by_role or [n for n in page.elements if n.tag == kind or kind in identifier_words(n.raw.ids)])


def _menus(page: Page) -> list[Node]:
    return outermost([*page.with_role("navigation", "complementary", "menu", "menubar")])


def _candidates(page: Page, wanted: tuple[str, ...], *, is_the_whole: bool) -> Iterator[list[Region]]:
    labelled = [node for node in page.elements if node.raw.name and (node.children or node.has(Flag.FIELD))]
    labelled = [node for node in labelled if node.role == "listbox" or not node.has(Flag.CONTROL)]
    titled = page.derived(regions.sections)
    content = [listing for listing in page.derived(listings) if listing.is_content]
    yield [Region.of(node) for node in outermost([n for n in labelled if naming_words(n.raw.name) == wanted])]
    yield [region for heading, region in titled if naming_words(heading.text) == wanted]
    yield [region for heading, region in titled if naming_words(_COUNT.sub("", heading.text)) == wanted]
    yield [Region.of(listing.node) for listing in content if naming_words(listing.title) == wanted]
    # "The results" and "the post" are the page's content, whatever its markup calls so.
    if is_the_whole:
        yield [Region.of(page.root)]
    yield [Region.of(node) for node in outermost([n for n in labelled if words(n.raw.name)[: len(wanted)] == wanted])]
    yield _by_markup([node for node in page.elements if set(wanted) <= identifier_words(node.raw.ids)])
    yield [_under(run) for run in _captions(page, wanted) if run.parent]
    yield [Region.of(node) for node in outermost([n for n in labelled if has_run(words(n.raw.name), wanted)])]
    yield [region for heading, region in titled if has_run(words(heading.text), wanted)]
    yield [Region.of(listing.node) for listing in content if has_run(words(listing.title), wanted)]
    yield [region for heading, region in titled if set(wanted) <= set(words(heading.text))]
    if len(wanted) > 2:
        yield [_under(run) for run in _captions(page, wanted, in_part=True)]
    yield _by_markup([node for node in page.elements if set(wanted) <= markup_words(node)])
    if (wording.ANY_ITEM | wording.WHOLE).issuperset(wanted) and not any(
        items_around(run) for run in page.root.runs() if words(run.raw.text) == wanted
    ):
        yield [Region.of(page.root)]


def _by_markup(nodes: list[Node]) -> list[Region]:
    return [Region.of(node) for node in outermost([n for n in nodes if n.tag != "body" and not n.has(Flag.CONTROL)])]


def _under(caption: Node) -> Region:
    """A name in one item of a list stands over no other."""
    section = regions.section_under(caption.parent or caption)
    item = caption.closest(lambda up: up.role in ("listitem", "treeitem"))
    return Region.of(item) if item and section.final.last > item.last else section


def _captions(page: Page, wanted: tuple[str, ...], *, in_part: bool = False) -> list[Node]:
    """Plain text that serves as a heading."""
    short = ((run, naming_words(run.raw.text)) for run in page.root.runs() if len(run.raw.text) < 60)
    runs = (run for run, said in short if said == wanted or (in_part and has_run(said, wanted)))
    return [
        run
        for run in runs
        if not run.closest(lambda up: up.has(Flag.CONTROL) or up.role == "row") and not column_heading(run)
    ]


def every_part(page: Page) -> list[str]:
    """The names that a sentence could give."""
    return [heading.text for heading in page.derived(regions.headings)]


def box_round(run: Node) -> Region:
    """What stands with a name that is in no list: the smallest box that says more than the name."""
    title = run.closest(lambda up: regions.heading_level(up))
    if title:
        return regions.section_under(title)
    box = run.closest(lambda up: up.end - up.start > run.end - run.start + 1 or up.holds(Flag.FIELD)) or run
    # One link of a menu has nothing to do with the next.
    link = run.closest(lambda up: up.role == "link")
    if link and link.parent is box and any(other is not link and other.role == "link" for other in box.children):
        return Region.of(link)
    return Region.of(box if box.size <= _LARGEST_BOX else run)
