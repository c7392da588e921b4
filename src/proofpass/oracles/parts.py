"""Finds the elements that an accessibility or a visual check is about."""

from proofpass.grounding.subjects.parts import find_scope
from proofpass.judge.checks.elements import locate
from proofpass.page.regions import Region, outermost
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Locator
from proofpass.text.folding import fold, quote


class NoSuchPart(Exception):
    def __init__(self, why: str, *, for_certain: bool = False) -> None:
        super().__init__(why)
        self.for_certain = for_certain
        """Words may be a paraphrase, but a locator that matches nothing makes its check false."""


def elements_of(part: Locator | str, page: Page, *, several: bool) -> list[Node]:
    """None for the whole page. `several` allows a locator more than one match."""
    if not part:
        return []
    if isinstance(part, str):
        return _named(part, page)
    if part.selector and part.selector not in page.snapshot.frames[0].selectors:
        raise NoSuchPart(f"the browser could not use the selector {quote(part.selector)}")
    found = outermost(locate(part, page))
    if not found:
        raise NoSuchPart("no visible element matches", for_certain=True)
    if len(found) > 1 and not several:
        raise NoSuchPart(f"the locator matches {len(found)} elements")
    return found


def _named(name: str, page: Page) -> list[Node]:
    regions = find_scope(page, name)
    if not regions or regions[0].first is page.root:
        # "The table" and "the form" say only what kind of thing it is.
        regions = list(
            map(Region.of, outermost([node for node in page.elements if fold(name) in (node.role, node.tag)]))
        )
    if len(regions) != 1:
        raise NoSuchPart(f"{quote(name)} names {len(regions) or 'no'} part{'s' * bool(regions)} of the page")
    siblings = outermost(regions[0].nodes)
    parent = siblings[0].parent
    # A heading with all that follows it in its box stands for the box, border and background included.
    is_box = parent and parent.parent and len(siblings) > 1 and siblings == parent.children
    return [parent] if parent and (is_box or not all(node.tag for node in siblings)) else siblings
