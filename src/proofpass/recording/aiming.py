"""What a person's pointer or keys are on, as a step would name it."""

import re
from collections.abc import Sequence

from proofpass.browser.hitting import Hit
from proofpass.page import names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets

# These take a press anywhere in them, and are named by the text that was pressed.
_HOLDERS = ("", "row", "cell", "gridcell", "listitem", "list", "table", "grid", "group", "article", "dialog")
_LONGEST_NAME = 120
_LARGEST_STAND_IN = 12


def target_of(hit: Hit, page: Page) -> Node | None:
    """None on a part of the page that has neither a control nor a text of its own."""
    node = hit.node_on(page)
    if (field := hit.field_on(page)) or node is None:
        return field
    element = node if node.tag else node.parent
    control = node.closest(lambda up: up.has(Flag.CONTROL))
    if control and (control.role not in _HOLDERS or control.has(Flag.FIELD)):
        return control
    if control and (field := _only_field_of(control)):
        return field
    if control and "\n" not in control.text and len(control.text) <= _LONGEST_NAME and control.role != "row":
        return element if element and element.text not in ("", control.text) else control
    is_a_text = element and node.text and node.text in re.split("[\n\t]", element.text)[0]
    return element if is_a_text else control


def _only_field_of(box: Node) -> Node | None:
    """A drawn list or switch is pressed anywhere on its face."""
    fields = [node for node in box.subtree() if node.has(Flag.FIELD)] if box.size <= _LARGEST_STAND_IN else []
    is_its_face = len(fields) == 1 and (names.widget(fields[0]).contains(box) or not box.text)
    return fields[0] if is_its_face else None


def focused_on(page: Page) -> Node | None:
    return next((node for node in reversed(page.flagged(Flag.FOCUSED)) if node.has(Flag.CONTROL)), None)


def hovered_for(target: Node, trail: Sequence[Hit], resting: Page) -> list[Node]:
    """What the pointer passed over to bring the target into sight. `resting` is the page before it set out."""

    def was_shown(node: Node) -> bool:
        was = resting.find(node.identity)
        return was is not None and not was.has(Flag.CONCEALED)

    if was_shown(target) or resting.document != target.page.document or regions.in_dialog(target):
        return []
    passed = [node for hit in trail if (node := target_of(hit, target.page)) and node is not target]
    opener = next(filter(was_shown, reversed(passed)), None)
    # The pilot points at a row by itself, to reach a button that only then shows.
    row = targets.row_around(target)
    is_laid_over = target.closest(lambda up: up.has(Flag.FLOATING) and not was_shown(up))
    if opener is None or (row and row.contains(opener)) or not (is_laid_over or resting.find(target.identity)):
        return []
    inner = (node for node in passed if not was_shown(node) and node.has(Flag.EXPANDED))
    return [resting.find(opener.identity) or opener, *dict.fromkeys(inner)]
