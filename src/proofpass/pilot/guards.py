"""Which final control an action would set off, by the pointer, by a key or through its form."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.page import names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot.finality import controls, wording
from proofpass.pilot.finality.surroundings import dialog_around, form_around, is_button, may_commit
from proofpass.record.actions import Verb
from proofpass.text.folding import quote

# Each of these ends in a press on its element, where that is no field.
_PRESSES = (Verb.CLICK, Verb.DOUBLE_CLICK, Verb.TICK, Verb.UNTICK, Verb.FOCUS, Verb.DRAG, Verb.UPLOAD, Verb.FILL)
_ENTER = ("Enter", "NumpadEnter", "\n", "\r")
_SPACE = ("Space", " ")
_MOVING_KEYS = ("Escape", "Tab", "Home", "End", "Page", "Arrow", "Shift")


@dataclass(frozen=True)
class Final:
    control: Node
    name: str
    why: str

    def __str__(self) -> str:
        return f"{quote(self.name) if self.name else 'the control'} {self.why}"


def is_final(node: Node) -> bool:
    """Whether pressing it pays, moves money, places an order or destroys something for good."""
    return bool(controls.why_final(node))


def final_control(verb: Verb, value: str, node: Node | None, page: Page) -> Final | None:
    if verb is Verb.CHOOSE and node and wording.name_destroys(value):
        # A list of actions may act as soon as one is chosen.
        return Final(node, value, controls.BY_NAME)
    if verb is Verb.FILL and node and node.tag == "input" and node.has(Flag.FIELD) and set(value) & set(_ENTER):
        verb, value = Verb.PRESS, "Enter"
    if verb is not Verb.PRESS:
        return _first_final([node] if node and verb in _PRESSES else [])
    focused = node or next(reversed(page.flagged(Flag.FOCUSED)), None)
    *held, key = value.split("+")
    pressed = list(_pressed_by_key(key, held, focused, page))
    if key in _ENTER and focused and focused.has(Flag.FIELD) and not pressed and _is_in_a_card_form(focused):
        return Final(focused, f"Enter in {names.label(focused)}", controls.TAKES_A_CARD)
    return _first_final(pressed)


def _first_final(nodes: list[Node]) -> Final | None:
    found = (Final(node, names.display_name(node), why) for node in nodes if (why := controls.why_final(node)))
    return next(found, None)


def _pressed_by_key(key: str, held: list[str], focused: Node | None, page: Page) -> Iterator[Node]:
    """The controls that this key may stand for."""
    if "Alt" in held and len(key.removeprefix("Key")) == 1:
        # An access key, which any control may have.
        yield from (node for node in page.controls if not node.has(Flag.CONCEALED | Flag.BLOCKED))
    elif focused and focused.has(Flag.FIELD):
        yield from _pressed_by_enter(focused) if key in _ENTER else ()
    elif focused and focused.has(Flag.CONTROL) and key in _ENTER + _SPACE and not held:
        yield focused
    elif not key.startswith(_MOVING_KEYS):
        # A dialog may take Enter, or a letter, for its answer wherever the focus is.
        yield from [focused] if focused and key in _ENTER + _SPACE else []
        yield from (node for dialog in page.derived(regions.dialogs) for node in dialog.subtree() if may_commit(node))


def _is_in_a_card_form(field: Node) -> bool:
    box = form_around(field) or field
    return any(controls.is_card_field(node) for node in box.subtree() if node.has(Flag.FIELD))


def _pressed_by_enter(field: Node) -> list[Node]:
    """The buttons that Enter in this field may stand for."""
    form = form_around(field)
    if form:
        own = [inner for inner in form.subtree() if inner.has(Flag.SUBMITS)]
        # A button that submits from outside every form names its form by id, and may name this one.
        if buttons := own[:1] or [node for node in field.page.flagged(Flag.SUBMITS) if not form_around(node)]:
            return buttons
    # With no submit button, Enter is usually wired to the one button beside the field, or to its dialog's answer.
    dialog = dialog_around(field)
    box = form or field.closest(lambda up: any(map(is_button, up.subtree())))
    buttons = list(filter(may_commit, box.subtree())) if box else []
    if dialog and not buttons:
        buttons = list(filter(may_commit, dialog.subtree()))
    return buttons if form or dialog or len(buttons) == 1 else []
