"""Brings a concealed control into sight as a person would: by opening what holds it, or by pointing at it."""

import time

from proofpass.page import icons
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import targets
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.folding import quote
from proofpass.text.words import words

_DEEPEST_MENU = 3
_OPENS = frozenset({"toggle", "dropdown", "trigger"})


def opener_of(node: Node) -> Node | None:
    """The closed menu or section that stands just before a concealed control."""
    for box in list(node.lineage())[1:4]:
        before = box.page.nodes[box.index : node.index]
        if shown := [inner for inner in before if inner.has(Flag.CONTROL) and not inner.has(Flag.CONCEALED)]:
            last = shown[-1]
            says_so = last.has(Flag.COLLAPSED | Flag.POPUP) or not _OPENS.isdisjoint(markup_words(last))
            says_so = says_so or "menu" in icons.icon_words(last)
            return last if says_so and not last.has(Flag.EXPANDED | Flag.FIELD) else None
    return None


async def revealed(hands: Hands, node: Node) -> Node:
    tried: set[tuple[str, int]] = set()
    current: Node | None = node
    while current and current.has(Flag.CONCEALED) and len(tried) < _DEEPEST_MENU:
        opener, holder = opener_of(current), current.parent
        if opener and opener.identity not in tried:
            tried.add(opener.identity)
            await hands.do(Verb.CLICK, opener, incidental=True)
        elif (
            holder and holder.identity not in tried and holder.size < 150 and holder.tag not in ("body", "main", "form")
        ):
            tried.add(holder.identity)
            await hands.do(Verb.HOVER, holder, incidental=True)
        else:
            break
        current = hands.page.find(node.identity)
    # A page may show it once it is ready, and a menu may still be fading in.
    deadline = time.monotonic() + hands.step.timeout
    while current and current.has(Flag.CONCEALED) and await hands.wait(deadline):
        current = hands.page.find(node.identity)
        if current and words(targets.name_of(current)) != words(targets.name_of(node)):
            current = None
    if current is None or current.has(Flag.CONCEALED):
        message = f"{quote(targets.name_of(node))} is in the page but not shown"
        raise Decline(Cause.MISSING, message, suggestion="open the menu or section that holds it first")
    return current
