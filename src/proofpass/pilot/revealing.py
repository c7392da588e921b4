"""Brings a concealed control into sight as a person would: by opening what holds it, or by pointing at it."""

from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.pilot.hands import Hands
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.folding import quote

_DEEPEST_MENU = 3


def _opener(node: Node) -> Node | None:
    """The closed menu or section that stands just before it."""
    for box in list(node.lineage())[1:4]:
        shown = [
            inner
            for inner in box.page.nodes[box.index : node.index]
            if inner.has(Flag.CONTROL) and not inner.has(Flag.CONCEALED)
        ]
        if shown:
            return (
                shown[-1]
                if shown[-1].has(Flag.COLLAPSED | Flag.POPUP) and not shown[-1].has(Flag.EXPANDED | Flag.FIELD)
                else None
            )
    return None


async def revealed(hands: Hands, node: Node) -> Node:
    tried: set[tuple[str, int]] = set()
    current: Node | None = node
    while current and current.has(Flag.CONCEALED) and len(tried) < _DEEPEST_MENU:
        opener, holder = _opener(current), current.parent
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
    if current is None or current.has(Flag.CONCEALED):
        message = f"{quote(targets.name_of(node))} is in the page but not shown"
        raise Decline(Cause.MISSING, message, suggestion="open the menu or section that holds it first")
    return current
