"""Whether a control, a row or a cell is enabled, ticked, selected, open or empty."""

from functools import partial

from proofpass.judge.checks.answers import Answer, Scene, unknown
from proofpass.judge.checks.subjects import content_of, of_subjects, part_of, said_by
from proofpass.page import names, wording
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.bindings import Aspect, Doubt, InState, Subject
from proofpass.record.checks import Condition
from proofpass.text.folding import fold, quote

_FLAGS = {Condition.FOCUSED: Flag.FOCUSED, Condition.REQUIRED: Flag.REQUIRED, Condition.READONLY: Flag.READONLY}


def in_state(test: InState, scene: Scene) -> Answer:
    return of_subjects(test, scene, partial(_state, test.condition, scene))


def _state(condition: Condition, scene: Scene, subject: Subject) -> Answer:
    part = part_of(subject)
    node = scene.page.nodes[part.first]
    truth: bool | None
    if part.aspect is Aspect.OPTION:
        option = node.raw.options[part.which]
        name, truth = option.label, not option.disabled if condition is Condition.ENABLED else option.selected
    else:
        name, truth = names.display_name(node) or node.text, state_of(node, condition)
    if truth is None:
        return unknown(f"{quote(name, 60)} does not show whether it is {condition}", Doubt.WORDING)
    if condition is Condition.EMPTY:
        return Answer(truth, "it is empty" if truth else quote(said_by(subject, scene)), node)
    return Answer(truth, f"{quote(name, 60)} is {'' if truth else 'not '}{condition}", node)


def state_of(node: Node, condition: Condition) -> bool | None:
    match condition:
        case Condition.VISIBLE:
            return True
        case Condition.ENABLED:
            return not node.has(Flag.DISABLED)
        case Condition.EDITABLE:
            return not node.has(Flag.DISABLED | Flag.READONLY) if node.has(Flag.FIELD) else None
        case Condition.EMPTY:
            return _is_empty(node)
        case Condition.CHECKED | Condition.SELECTED if node.holds(Flag.CHECKABLE):
            boxes = [inner for inner in node.subtree() if inner.has(Flag.CHECKABLE)]
            return boxes[0].has(Flag.CHECKED) if boxes[0] is node or len(boxes) == 1 else None
        case Condition.CHECKED:
            said = fold(content_of(node) or node.raw.name)
            return True if said in wording.YES or node.holds(Flag.STRUCK) else False if said in wording.NO else None
        case Condition.SELECTED:
            return names.is_current(node)
        case Condition.EXPANDED:
            return node.has(Flag.EXPANDED) if node.has(Flag.EXPANDED | Flag.COLLAPSED) else None
    return node.has(_FLAGS[condition]) or (False if condition is Condition.FOCUSED else None)


def _is_empty(node: Node) -> bool:
    if node.raw.options:
        chosen = (option.label for option in node.raw.options if option.selected and option.value)
        return all(wording.UNCHOSEN.fullmatch(fold(label).strip(" -–—().…")) for label in chosen)
    # Marks are content too, like a password's dots, but for those of a mask like __/__.
    is_typed = node.has(Flag.EDITABLE) and node.raw.value.strip(" _/-:.()")
    return not is_typed and not names.has_words(node.text if node.role == "listbox" else content_of(node))
