"""An action, with the control and the page on which it was chosen."""

from dataclasses import dataclass, field
from itertools import islice

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.writes import is_own
from proofpass.page import names
from proofpass.page.passwords import is_a_password_label, takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Action, Delivery, Effect, Target, Verb
from proofpass.text.words import identifier_words

_ENTRIES = (Verb.FILL, Verb.CHOOSE, Verb.TICK, Verb.UNTICK, Verb.UPLOAD)
_PASSIVE = (Verb.HOVER, Verb.SCROLL, Verb.WAIT, Verb.FOCUS)
_FIELD_ROLES = ("textbox", "searchbox", "spinbutton", "combobox", "listbox")
_DEEPEST_WIDGET = 4


@dataclass(frozen=True, eq=False)
class Deed:
    action: Action
    node: Node | None = None
    page: Page | None = None
    effect: Effect = field(default_factory=Effect)
    is_free: bool = False
    """A model or an agent chose it. The built-in pilot's choices follow from the step's words."""

    @property
    def target(self) -> Target:
        return self.action.target or Target("")

    @property
    def name(self) -> str:
        """What was pressed: a key, a control, or one of the browser's own buttons."""
        if self.action.verb is Verb.PRESS:
            return self.action.value
        return self.target.name if self.action.target else self.action.verb.value

    @property
    def label(self) -> str:
        """Its name, with what it entered or chose."""
        return self.name if self.action.verb is Verb.PRESS else f"{self.name} {self.action.value}".strip()

    @property
    def markup(self) -> str:
        """The words in its target's ids and classes, which are all that names an icon."""
        return " ".join(sorted(identifier_words(f"{self.target.ids} {self.target.classes}")))

    @property
    def surroundings(self) -> list[str]:
        action, node = self.action, self.node
        texts = [text for part in (action.target, action.onto) if part for text in (part.row, part.section)]
        texts += [action.onto.name] if action.onto else []
        texts += [self.target.name] if action.verb is Verb.PRESS else []
        texts += [node.raw.placeholder, node.raw.tooltip, _label_before(node)] if node else []
        texts += [dialog.message for dialog in self.effect.dialogs]
        if action.answer and self.effect.dialogs:
            texts += [action.answer.text, "OK Yes" if action.answer.accept else "Cancel No"]
        return list(filter(None, texts))

    @property
    def is_entry(self) -> bool:
        return self.action.verb in _ENTRIES or self.target.role in ("option", "radio")

    @property
    def is_passive(self) -> bool:
        """It only looks, points or moves the focus."""
        verb = self.action.verb
        enters_field = verb is Verb.CLICK and self.target.role in _FIELD_ROLES
        return verb in _PASSIVE or enters_field or (verb is Verb.PRESS and self.action.value.startswith("Arrow"))

    @property
    def takes_a_password(self) -> bool:
        if self.action.verb is not Verb.FILL:
            return False
        if self.node:
            return takes_a_password(self.node)
        return self.target.type == "password" or is_a_password_label(self.target.name)

    @property
    def address(self) -> str:
        return self.page.url if self.page else ""

    @property
    def wrote(self) -> bool:
        return any(each.writes and not each.routine and is_own(each, self.address) for each in self.effect.requests)

    def is_new_since(self, earlier: "Deed") -> bool:
        """Whether its control was out of reach when that earlier action was chosen."""
        if earlier.page is None or self.node is None:
            return self.node is not None
        return names.display_name(self.node) not in earlier.page.derived(_names_within_reach)


def deeds_of(step: StepEvidence) -> list[Deed]:
    """With the try at a disabled control, since that is a finding to be earned."""
    deeds = []
    for at, act in enumerate(step.acts):
        if act.delivery.arrived or act.delivery is Delivery.DISABLED:
            page = step.record.page(act.page)
            node = page.find(act.element) if page and act.element else None
            deeds.append(Deed(act.action, node, page, act.effect, at >= step.first_outside_act))
    return deeds


def within_reach(page: Page) -> list[Node]:
    return [node for node in page.controls if not node.has(Flag.CONCEALED | Flag.BLOCKED)]


def _names_within_reach(page: Page) -> frozenset[str]:
    return frozenset(map(names.display_name, within_reach(page)))


def _label_before(node: Node) -> str:
    """That of a widget which is drawn in place of a field, and so has no name of its own."""
    for box in () if node.has(Flag.FIELD | Flag.SUBMITS) else islice(node.lineage(), _DEEPEST_WIDGET):
        siblings = box.parent.children if box.parent else [box]
        if at := siblings.index(box):
            before = siblings[at - 1]
            return before.text if before.tag == "label" and not before.holds(Flag.FIELD) else ""
    return ""
