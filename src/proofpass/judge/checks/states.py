"""Checks on the state of a control or a row: shown, enabled, ticked, selected, empty."""

from dataclasses import replace
from itertools import chain

from proofpass.judge import wording
from proofpass.judge.checks import rows
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, for_all, missing_subject, unknown, whole
from proofpass.judge.checks.descriptions import is_another_wording
from proofpass.judge.checks.readings import column_named, fields_named, readings
from proofpass.judge.checks.scopes import find_scope, naming_words
from proofpass.page import names, regions
from proofpass.page.listings import item_name
from proofpass.page.regions import Region, innermost
from proofpass.page.snapshot import Flag
from proofpass.page.tables import table_of
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.record.checks import Condition, Phrase, Row, State, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.words import has_run, words

_FLAGS = {Condition.FOCUSED: Flag.FOCUSED, Condition.REQUIRED: Flag.REQUIRED, Condition.READONLY: Flag.READONLY}
_OF_ROWS = (Condition.CHECKED, Condition.SELECTED)


def state(check: State, scene: Scene) -> Answer:
    if check.row or check.every_row:
        found = rows.find_rows(scene, check.row, check.scope)
        if isinstance(found, Answer):
            return found
        answers = [_within_row(check, scene, row) for row in found]
        if check.every_row:
            return replace(for_all(answers), reads_all_of=Region(found[0], found[-1]))
        return agreed(answers, "the row")
    parts = find_scope(scene.page, check.scope)
    return _of_subject(check, scene, parts) if parts else unknown(f"nothing is called {quote(check.scope)}")


def _within_row(check: State, scene: Scene, row: Node) -> Answer:
    if not check.subject:
        return row_state(row, check.condition)
    table = table_of(row)
    column = column_named(table, check.subject.text) if table and not check.kind_of else None
    cell = table.cell(row, column) if table and column is not None else None
    if cell and check.condition in (Condition.CHECKED, Condition.EMPTY):
        return cell_state(cell) if check.condition is Condition.CHECKED else _emptiness(names.content_name(cell), cell)
    return _of_subject(check, scene, [Region.of(row)])


def _of_kind(node: Node, kind: str) -> bool:
    match kind:
        case "":
            return node.has(Flag.CONTROL)
        # People call a link that looks like a button a button.
        case "button" | "link":
            return node.has(Flag.CONTROL) and not node.has(Flag.FIELD) and node.role not in ("option", "columnheader")
        case "field":
            return node.has(Flag.FIELD)
        case "checkbox":
            return node.has(Flag.CHECKABLE)
        case "tab":
            return node.role in ("tab", "link", "button")
        # Radio buttons, tick boxes and the entries of a menu are options too.
        case "option":
            return node.role == "option" or node.has(Flag.CONTROL)
    return node.role == kind


def _without_count(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if not word.isdigit())


def _subjects(check: State, subject: Phrase, parts: list[Region]) -> tuple[list[Node], list[Node]]:
    """The elements that go by the whole name, and those whose name only holds it."""
    nodes = [
        n for part in parts for n in part.nodes if n.tag and _of_kind(n, check.kind_of) and not n.has(Flag.CONCEALED)
    ]
    named = [(node, names.display_name(node)) for node in nodes]
    wanted = words(subject.text)
    same = [node for node, name in named if wanted in (words(name), _without_count(name), words(node.text))]
    if check.kind_of in ("field", "checkbox") or check.condition is Condition.EMPTY:
        for exactly in (True, False):
            fields = [field for part in parts for field in fields_named(part, subject.text, exactly=exactly)]
            same = same or [field for field in fields if _of_kind(field, check.kind_of)]
    same = [node for node in same if not node.has(Flag.BLOCKED)] or same
    return innermost(same), [node for node, name in named if has_run(words(name), wanted)]


def _of_subject(check: State, scene: Scene, parts: list[Region]) -> Answer:
    page, subject = scene.page, check.subject or Phrase("")
    if check.condition is Condition.VISIBLE and check.kind_of == "dialog":
        return _dialog(subject, scene)
    found, partly = _subjects(check, subject, parts)
    if check.condition is Condition.EMPTY:
        found = [node for node in found if node.has(Flag.FIELD)]
    if check.condition is Condition.ENABLED and any(_may_mean_on(check, node) for node in found):
        return unknown(f"{quote(subject.text)} does not show whether “enabled” means on, or usable; say “on” or “off”")
    answers = [answer for node in found if (answer := control_state(node, check.condition)).truth is not None]
    if answers:
        return agreed(answers, quote(subject.text))
    if fallback := _not_a_control(check, subject, scene):
        return fallback
    if found:
        return unknown(f"{quote(subject.text)} does not show whether it is {check.condition}")
    may_mean_on = check.condition is Condition.ENABLED and any(_may_mean_on(check, node) for node in partly)
    if len(partly) == 1 and check.condition is not Condition.VISIBLE and not may_mean_on:
        return control_state(partly[0], check.condition)
    nothing = f"no {check.kind_of or 'control'} is called {quote(subject.text)}"
    partly = partly or _worded_otherwise(check, subject, scene)
    may_be_in_a_closed_list = check.kind_of == "option" and any(map(_is_closed_list, page.controls))
    if partly or not check.kind_of or not scene.is_literal(subject) or may_be_in_a_closed_list:
        return unknown(nothing + (f"; there is {quote(names.display_name(partly[0]))}" if partly else ""))
    extent = parts[0] if len(parts) == 1 else whole(page)
    return absent(nothing, extent) if check.condition is Condition.VISIBLE else missing_subject(nothing, extent)


def _is_closed_list(node: Node) -> bool:
    opens = node.role == "combobox" or node.has(Flag.POPUP)
    return opens and node.tag != "select" and not node.has(Flag.EXPANDED)


def _worded_otherwise(check: State, subject: Phrase, scene: Scene) -> list[Node]:
    earlier = filter(None, chain([scene.start], scene.earlier))
    if subject.wording is Wording.EXACT or any(_subjects(check, subject, [whole(page)])[0] for page in earlier):
        return []
    shown = (node for node in scene.page.controls if _of_kind(node, check.kind_of) and not node.has(Flag.CONCEALED))
    by_name = {names.display_name(node): node for node in shown}
    return [node for name, node in by_name.items() if is_another_wording(subject.text, name)]


def _may_mean_on(check: State, node: Node) -> bool:
    """Whether "Dark mode is enabled" is true in one sense and false in the other."""
    is_loosely_named = not check.kind_of or (check.kind_of == "option" and node.role != "radio")
    is_a_setting = node.has(Flag.CHECKABLE) and (node.role == "switch" or is_loosely_named)
    return is_a_setting and node.has(Flag.CHECKED) == node.has(Flag.DISABLED)


def _dialog(subject: Phrase, scene: Scene) -> Answer:
    shown = scene.page.derived(regions.dialogs)
    wanted = set(naming_words(subject.text)) - {"confirmation"}
    matching = [node for node in shown if wanted <= set(words(f"{node.raw.name} {node.text}"))]
    if matching:
        return Answer(True, f"a dialog reads {quote(matching[0].text)}", matching[0])
    if shown or scene.dialogs or any(node.has(Flag.BLOCKED) for node in scene.page.controls):
        return unknown("something is laid over the page, but it is not clearly that dialog")
    return absent("no dialog is open", whole(scene.page))


def _not_a_control(check: State, subject: Phrase, scene: Scene) -> Answer | None:
    """The subject may be a row, an option of a drop-down, or a labelled value."""
    page = scene.page
    options = [(o, field) for field in page.fields for o in field.raw.options if fold(o.label) == fold(subject.text)]
    if options and check.condition is Condition.ENABLED and check.kind_of in ("", "option"):
        usable = ((not o.disabled and not field.has(Flag.DISABLED), o.label, field) for o, field in options)
        return agreed([_said(truth, field, check.condition, label) for truth, label, field in usable], "the option")
    if check.condition in _OF_ROWS:
        if options and check.condition is Condition.SELECTED:
            return agreed([Answer(o.selected, quote(names.values(field)[0]), field) for o, field in options], "it")
        if any(fold(names.values(field)[0]) == fold(subject.text) for field in page.fields if field.role == "combobox"):
            return Answer(True, f"a drop-down shows {quote(subject.text)}")
        found = rows.find_rows(scene, Row(subject), check.scope)
        if isinstance(found, list):
            return agreed([row_state(row, check.condition) for row in found], "the row")
    if check.condition in (Condition.CHECKED, Condition.EMPTY) and check.kind_of != "field":
        labelled = next(filter(None, readings(whole(page), subject.text)), [])
        if len(labelled) == 1 and labelled[0].certain:
            text, node = labelled[0].text, labelled[0].node
            # The 0 of "Review (0)" is not what the part holds.
            if check.condition is Condition.EMPTY and text == "0":
                return None
            answer = cell_state(node) if check.condition is Condition.CHECKED else _emptiness(text, node)
            return answer if answer.truth is not None else None
    return None


def _emptiness(text: str, node: Node) -> Answer:
    return Answer(not names.has_words(text), quote(text) if text else "it is empty", node)


def _said(truth: bool, node: Node, condition: Condition, name: str = "") -> Answer:
    return Answer(truth, f"{quote(name or names.display_name(node))} is {'' if truth else 'not '}{condition}", node)


def control_state(node: Node, condition: Condition) -> Answer:
    match condition:
        case Condition.VISIBLE:
            return _said(True, node, condition)
        case Condition.ENABLED:
            return _said(not node.has(Flag.DISABLED), node, condition)
        case Condition.EMPTY if node.role == "listbox":
            return _emptiness(node.text, node)
        case Condition.EMPTY if node.has(Flag.FIELD):
            chose_nothing = node.raw.options and not any(o.selected and o.value for o in node.raw.options)
            held = "" if chose_nothing else names.values(node)[0]
            # Marks are content too, like a password's dots, but for those of a mask like __/__.
            is_typed = node.has(Flag.EDITABLE) and node.raw.value.strip(" _/-:.()")
            return Answer(False, quote(held), node) if is_typed else _emptiness(held, node)
        case Condition.CHECKED | Condition.SELECTED if node.has(Flag.CHECKABLE):
            return _said(node.has(Flag.CHECKED), node, condition)
        case Condition.SELECTED if (chosen := _is_chosen(node)) is not None:
            return _said(chosen, node, condition)
        case Condition.EXPANDED if node.has(Flag.EXPANDED | Flag.COLLAPSED):
            return _said(node.has(Flag.EXPANDED), node, condition)
        case _ if condition in _FLAGS and (node.has(_FLAGS[condition]) or condition is Condition.FOCUSED):
            return _said(node.has(_FLAGS[condition]), node, condition)
    return unknown(f"{quote(names.display_name(node))} does not show whether it is {condition}")


def _is_chosen(node: Node) -> bool | None:
    """A tab or link is chosen by its own mark; it is not chosen if another beside it has the mark."""

    def marked(other: Node) -> bool:
        return other.has(Flag.SELECTED) or not wording.CHOSEN_MARKUP.isdisjoint(markup_words(other))

    item = node.parent if node.parent and node.parent.text == node.text else node
    if marked(node) or marked(item):
        return True
    others = (inner for sibling in (item.parent or item).children for inner in [sibling, *sibling.children[:1]])
    return False if node.role in ("tab", "option") or any(map(marked, others)) else None


def row_state(row: Node, condition: Condition) -> Answer:
    name = item_name(row)
    if condition not in _OF_ROWS:
        return control_state(row, condition)
    boxes = [node for node in row.subtree() if node.has(Flag.CHECKABLE) and not node.has(Flag.CONCEALED)]
    if len(boxes) == 1:
        return _said(boxes[0].has(Flag.CHECKED), row, condition, name)
    struck = any(node.has(Flag.STRUCK) for node in row.subtree()) or wording.DONE_MARKUP & markup_words(row)
    if not boxes and (struck if condition is Condition.CHECKED else row.has(Flag.SELECTED)):
        return _said(True, row, condition, name)
    return unknown(f"the row {quote(name)} has {len(boxes) or 'no'} tick boxes")


def cell_state(cell: Node) -> Answer:
    """A yes-or-no cell: a tick box, an icon with a name, or a word."""
    boxes = [node for node in cell.subtree() if node.has(Flag.CHECKABLE)]
    shown = fold(names.content_name(cell) or cell.raw.name)
    if len(boxes) == 1:
        shown = "yes" if boxes[0].has(Flag.CHECKED) else "no"
    if shown in wording.YES or shown in wording.NO:
        return Answer(shown in wording.YES, f"it shows {quote(shown)}", cell)
    return unknown(f"{quote(shown)} is neither yes nor no")
