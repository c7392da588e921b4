"""The sorts of control that clauses ask for."""

from collections.abc import Callable
from dataclasses import dataclass

from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot.revealing import opener_of

_CHOICE_ROLES = ("option", "menuitem", "menuitemradio", "menuitemcheckbox", "radio", "tab", "treeitem")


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
    any_part: bool = False
    """Whether anything in the row or the box that the phrase describes will do."""
    has_verb: bool = False
    """Whether the phrase begins with a verb that must be in the name."""


def _clickable(node: Node) -> float | None:
    if node.role == "listbox":
        return None
    return 1.5 if node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE) else 0.5 if node.has(Flag.CHECKABLE) else 0


def _action(node: Node) -> float | None:
    if node.has(Flag.FIELD):
        return 1 if node.has(Flag.CHECKABLE) else None
    return 0 if node.role != "option" else None


def _destination(node: Node) -> float | None:
    if node.has(Flag.FIELD):
        return None if node.role == "listbox" or (node.has(Flag.CHECKABLE) and node.role != "radio") else 3
    return 0 if node.role in ("link", "tab", "treeitem", "menuitem") else 0.5


def _place(node: Node) -> float | None:
    """A column's heading sorts, and leads nowhere."""
    sorts = node.closest(lambda up: up.role == "columnheader") and not node.has(Flag.POPUP)
    return None if sorts else _destination(node)


def _choice(node: Node) -> float | None:
    if node.role in _CHOICE_ROLES:
        return 0
    return 0.2 if node.has(Flag.CHECKABLE) else None if node.has(Flag.FIELD | Flag.BLOCKED) else 0.4


def _field(node: Node) -> float | None:
    if node.has(Flag.CONCEALED) and not (node.has(Flag.FIELD) and opener_of(node)):
        return None
    if node.has(Flag.FIELD):
        return 0.5 if node.has(Flag.CHECKABLE | Flag.READONLY) or node.raw.type == "file" else 0
    return 1 if node.has(Flag.POPUP) else None


CLICKABLE = Want("control", _clickable, text=True)
NOT_A_TICK_BOX = Want("element", lambda node: None if node.has(Flag.CHECKABLE) else _clickable(node), text=True)
ACTION = Want("control", _action, has_verb=True)
DESTINATION = Want("link or control", _destination, text=True, loose=True)
PLACE = Want("link or control", _place, text=True, loose=True)
CHOICE = Want("option", _choice, text=True)
FIELD = Want("field", _field, unnamed=True)
NOT_A_TICK_FIELD = Want("field", lambda node: None if node.has(Flag.CHECKABLE) else _field(node))
CHECKBOX = Want("tick box", lambda node: 0 if node.has(Flag.CHECKABLE) else None, unnamed=True)
FILE = Want("file field", lambda node: 0 if node.raw.type == "file" else None, unnamed=True)
EXPANDER = Want(
    "section",
    lambda node: 0 if node.has(Flag.EXPANDED | Flag.COLLAPSED) else 1 if not node.has(Flag.FIELD) else None,
    text=True,
)
ANYTHING = Want("element", lambda node: 0, text=True, loose=True, any_part=True)
