"""What no pilot may do without the spec's consent."""

import re

from proofpass.page import names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import vocabulary
from proofpass.record.actions import Verb
from proofpass.text.folding import fold
from proofpass.text.words import any_of, entries, words

_PRESSES = (Verb.CLICK, Verb.DOUBLE_CLICK)
_ACTIVATING_KEYS = ("Enter", "Space")
IRREVERSIBLE = any_of(vocabulary.LISTS["irreversible"])


def _pattern(entry: str) -> str:
    return re.escape(entry).replace(r"\ \*\ ", r" (?:\S+ ){0,3}").replace(r"\*", ".+")


_FINAL = re.compile("|".join(map(_pattern, entries(vocabulary.LISTS["final"]))))
_NOT_FINAL = any_of(vocabulary.LISTS["not_final"])
_ASIDE_OR_PRICE = re.compile(r"\(.*\)|(?:\bfor )?(?:[$€£] ?[\d.,]+|[\d.,]+ ?[$€£])$")


def reads_as_final(name: str) -> bool:
    """As it stands, or without its price and what it says in brackets."""
    readings = (fold(name), _ASIDE_OR_PRICE.sub("", fold(name)))
    plain = (" ".join(re.sub(r"[^\w$€£ ]+", " ", reading).split()) for reading in readings)
    return any(_FINAL.fullmatch(said) and not _NOT_FINAL.search(said) for said in plain)


def is_final(node: Node) -> bool:
    """Whether pressing it pays, places an order, or destroys something for good."""
    control = node.closest(lambda up: up.has(Flag.CONTROL)) or node
    if control.has(Flag.FIELD) or control.role in ("tab", "option"):
        return False
    name = names.display_name(control)
    if reads_as_final(name) or reads_as_final(control.text):
        return True
    # "Yes" is as final as the question that it answers.
    said = vocabulary.canonical(words(name))
    question = next((dialog for dialog in node.page.derived(regions.dialogs) if dialog.contains(node)), None)
    question = question or (control.closest(lambda up: up.tag == "form") if said[:1] != ("delete",) else None)
    agrees = bool(said) and said[0] in vocabulary.AGREE
    return agrees and question is not None and bool(IRREVERSIBLE.search(fold(question.text)))


def final_control(verb: Verb, value: str, node: Node | None, page: Page) -> Node | None:
    """The final control that this action would press, by the pointer or through its form."""
    if verb in _PRESSES:
        return node if node and is_final(node) else None
    if verb is not Verb.PRESS or not value.endswith(_ACTIVATING_KEYS):
        return None
    focused = node or next(iter(page.flagged(Flag.FOCUSED)), None)
    if focused is None or not focused.has(Flag.FIELD):
        return focused if focused and is_final(focused) else None
    pressed = _pressed_by_enter(focused) if value.endswith("Enter") else []
    return next(filter(is_final, pressed), None)


def _form_around(node: Node) -> Node | None:
    return node.closest(lambda up: up.tag == "form")


def _pressed_by_enter(field: Node) -> list[Node]:
    """The buttons that Enter in this field may stand for."""
    form = _form_around(field)
    if form:
        own = [inner for inner in form.subtree() if inner.has(Flag.SUBMITS)]
        # A button that submits from outside every form names its form by id, and may name this one.
        if buttons := own[:1] or [node for node in field.page.flagged(Flag.SUBMITS) if not _form_around(node)]:
            return buttons
    # With no submit button, Enter is usually wired to the one button beside the field.
    box = form or field.closest(lambda up: any(inner.role == "button" for inner in up.subtree()))
    buttons = [inner for inner in box.subtree() if inner.role == "button"] if box else []
    return buttons if len(buttons) == 1 else []
