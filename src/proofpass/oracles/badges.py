"""Proposes that a cart's badge counts what the cart holds: its lines, or their quantities."""

import re
from collections.abc import Iterator

from proofpass.oracles.entries import spot_of, stretches
from proofpass.oracles.equating import equate
from proofpass.oracles.lines import Lines, all_lines
from proofpass.oracles.wording import pattern, says
from proofpass.page import figures, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.checks import Equation, Topic
from proofpass.record.operands import Constant, Operand, Rows, Spot, summed
from proofpass.text.words import identifier_words

_EMPTY = re.compile(rf"^(?:your |the )?(?:shopping )?{pattern('cart').pattern} is (?:currently )?empty\b", re.I | re.M)
_NODES_SEARCHED = 1500


def badges(page: Page) -> Iterator[Equation]:
    opening = page.text[slice(*stretches(page)[0])]
    if not says(f"{page.title}\n{opening}", "cart") or says(opening, "after_the_cart"):
        return
    found = _badges(page)
    carts = [lines for lines in page.derived(all_lines) if _is_the_cart(lines)] if found else []
    carts = [lines for lines in carts if lines.quantities] or carts
    for badge in found:
        if len(carts) == 1:
            doubt = carts[0].sum_doubt() or "the lines show no quantities" * (not carts[0].quantities)
            yield equate(page, badge, list(counts_of(carts[0])), doubt=doubt, topic=Topic.BADGE)
        elif not carts and _EMPTY.search(opening):
            yield equate(page, badge, [Constant("0")], topic=Topic.BADGE)


def counts_of(lines: Lines) -> Iterator[Operand]:
    if lines.quantities:
        yield summed(lines.quantities)
    yield Rows(tuple(item.index for item in lines.items))


def _badges(page: Page) -> list[Spot]:
    """Small things that are called a cart and show one whole number."""
    small = (node for node in page.nodes[:_NODES_SEARCHED] if node.tag and 0 < node.end - node.start < 40)
    found = {}
    for node in small:
        if any(map(str.isdigit, node.text)) and _is_a_badge(node):
            counts = [figure for figure in figures.figures_in(node) if not figure.is_money]
            if len(counts) == 1 and counts[0].digits.isdecimal() and not counts[0].unit and not counts[0].negative:
                found[counts[0].start] = spot_of(counts[0], "the cart badge")
    return list(found.values())[:3]


def _is_a_badge(node: Node) -> bool:
    marked = markup_words(node)
    if says(" ".join(marked), "cart") and not marked.isdisjoint(("badge", "count", "counter")):
        return marked.isdisjoint(("item", "line", "product")) or "badge" in marked or regions.in_chrome(node)
    name = re.sub(r"[\W\d]+", " ", f"{node.text} {node.raw.name}".lower())
    opens_the_cart = node.has(Flag.CONTROL) and node.role in ("link", "button")
    return opens_the_cart and says(name, "cart") and all(says(word, "cart", "badge_filler") for word in name.split())


def _is_the_cart(lines: Lines) -> bool:
    first = lines.items[0]
    title = regions.heading_over(first)
    if title and says(title.text, "cart"):
        return all(says(word, "cart", "badge_filler") for word in re.findall(r"[^\W\d]+", title.text.lower()))
    boxes = [box for box in first.lineage() if box.tag not in ("body", "main", "html")][:4]
    is_marked = any(says(f"{box.raw.name} {' '.join(identifier_words(box.raw.ids))}", "cart") for box in boxes)
    return is_marked and bool(lines.quantities) and not (title and says(title.text, "excerpt", "irregular"))
