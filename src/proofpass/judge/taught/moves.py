"""The actions of a step that was handed to an outside pilot, each with the page on which it was chosen."""

from dataclasses import dataclass
from itertools import islice

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.writes import is_own
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Action, Verb
from proofpass.record.events import Acted, Delegated
from proofpass.text.words import identifier_words

_ENTRIES = (Verb.FILL, Verb.CHOOSE, Verb.TICK, Verb.UNTICK, Verb.UPLOAD)
_PASSIVE = (Verb.HOVER, Verb.SCROLL, Verb.WAIT, Verb.FOCUS)
_FIELD_ROLES = ("textbox", "searchbox", "spinbutton", "combobox", "listbox")
_DEEPEST_WIDGET = 4


@dataclass(frozen=True)
class Move:
    act: Acted
    taught: bool
    """False for what the built-in pilot did before it declined."""
    page: Page | None

    @property
    def action(self) -> Action:
        return self.act.action

    @property
    def node(self) -> Node | None:
        return self.page.find(self.act.element) if self.page and self.act.element else None

    @property
    def name(self) -> str:
        """What was pressed: a key, a control, or one of the browser's own buttons."""
        if self.action.verb is Verb.PRESS:
            return self.action.value
        return self.action.target.name if self.action.target else self.action.verb.value

    @property
    def label(self) -> str:
        """Its name, with what it entered or chose."""
        return self.name if self.action.verb is Verb.PRESS else f"{self.name} {self.action.value}".strip()

    @property
    def markup(self) -> str:
        """The words in its target's ids and classes, which are all that names an icon."""
        target = self.action.target
        return " ".join(sorted(identifier_words(f"{target.ids} {target.classes}"))) if target else ""

    @property
    def surroundings(self) -> list[str]:
        action, node = self.action, self.node
        texts = [text for part in (action.target, action.onto) if part for text in (part.row, part.section)]
        texts += [action.onto.name] if action.onto else []
        texts += [action.target.name] if action.target and action.verb is Verb.PRESS else []
        texts += [node.raw.placeholder, node.raw.tooltip, _label_before(node)] if node else []
        texts += [dialog.message for dialog in self.act.effect.dialogs]
        if action.answer and self.act.effect.dialogs:
            texts += [action.answer.text, "OK Yes" if action.answer.accept else "Cancel No"]
        return list(filter(None, texts))

    @property
    def is_entry(self) -> bool:
        chooses = self.action.target is not None and self.action.target.role in ("option", "radio")
        return self.action.verb in _ENTRIES or chooses

    @property
    def is_passive(self) -> bool:
        """It only looks, points or moves the focus."""
        verb, target = self.action.verb, self.action.target
        enters_field = verb is Verb.CLICK and target is not None and target.role in _FIELD_ROLES
        return verb in _PASSIVE or enters_field or (verb is Verb.PRESS and self.action.value.startswith("Arrow"))

    @property
    def wrote(self) -> bool:
        address = self.page.url if self.page else ""
        return any(request.writes and is_own(request, address) for request in self.act.effect.requests)

    def is_new_since(self, earlier: "Move") -> bool:
        """Whether its control was out of reach when that earlier action was chosen."""
        if earlier.page is None or self.node is None:
            return self.node is not None
        return names.display_name(self.node) not in earlier.page.derived(_names_within_reach)


def _label_before(node: Node) -> str:
    """That of a widget which is drawn in place of a field, and so has no name of its own."""
    for box in () if node.has(Flag.FIELD | Flag.SUBMITS) else islice(node.lineage(), _DEEPEST_WIDGET):
        siblings = box.parent.children if box.parent else [box]
        if at := siblings.index(box):
            before = siblings[at - 1]
            return before.text if before.tag == "label" and not before.holds(Flag.FIELD) else ""
    return ""


def _is_taught(act: Acted) -> bool:
    return bool(act.page) and not act.built_in


def moves_of(step: StepEvidence) -> list[Move] | None:
    """None for a step that no outside pilot had a part in."""
    if not step.of(Delegated) and not any(map(_is_taught, step.acts)):
        return None
    moves, taught = [], False
    for event in step.events:
        taught |= isinstance(event, Delegated) or (isinstance(event, Acted) and _is_taught(event))
        if isinstance(event, Acted):
            moves.append(Move(event, taught, step.record.page(event.page)))
    return moves


def within_reach(page: Page) -> list[Node]:
    return [node for node in page.controls if not node.has(Flag.CONCEALED | Flag.BLOCKED)]


def _names_within_reach(page: Page) -> frozenset[str]:
    return frozenset(map(names.display_name, within_reach(page)))
