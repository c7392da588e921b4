"""Finds the form round a field and the button that sends it."""

from collections.abc import Collection

from proofpass.language.lexicon import DETERMINERS
from proofpass.language.steps import Clause
from proofpass.page import names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import hints
from proofpass.pilot.builtin.context import Surroundings
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.fields import is_search_box, usable_fields
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.words import words

_NEVER_SUBMITS = frozenset({*vocabulary.REFUSE, "delete", "clear"})


def form_around(field: Node) -> Node | None:
    """Its form, or the smallest part of the page that has a button for it."""
    explicit = field.closest(lambda up: up.tag == "form" or up.role in ("dialog", "form"))
    if explicit and buttons_in(explicit):
        return explicit
    own = names.widget(field) if field.role == "combobox" else field
    return field.closest(
        lambda up: up.role == "dialog" or any(not own.contains(b) and _saves(b) for b in buttons_in(up))
    ) or field.closest(lambda up: any(not own.contains(b) for b in buttons_in(up)))


def buttons_in(box: Node) -> list[Node]:
    return [node for node in box.subtree() if node.role == "button" and not node.has(Flag.CONCEALED | Flag.FIELD)]


def _saves(button: Node) -> bool:
    return (*words(names.display_name(button)), "")[0] in vocabulary.SAVE


def submit_button(form: Node, preferred: str = "", ruled_out: Collection[Node] = ()) -> Node | None:
    buttons = [button for button in buttons_in(form) if not button.has(Flag.BLOCKED) and button not in ruled_out]
    said = [(words(names.display_name(button)), button) for button in buttons]
    submits = [
        button
        for button in buttons
        if button.has(Flag.SUBMITS) and (*words(names.display_name(button)), "")[0] not in vocabulary.REFUSE
    ]
    for verb in filter(None, (preferred, *vocabulary.SAVE)):
        exact = [button for name, button in said if name == (verb,)]
        begins = [
            button
            for name, button in said
            if name[:1] == (verb,) and not targets.row_around(button) and (button in submits or not submits)
        ]
        if exact or len(begins) == 1:
            return (exact or begins)[0]
    # With nothing to say which button submits, only one that stands right by a lone field will do.
    worded = [button for name, button in said if name and vocabulary.canonical(name)[0] not in _NEVER_SUBMITS]
    is_close = form.tag == "form" or sum(1 for _ in form.runs()) <= 4
    candidates = submits or (worded if is_close and form.size < 40 and not any(map(targets.row_around, worded)) else [])
    return candidates[0] if len(candidates) == 1 else None


async def submit_from(driver: Driver, field: Node, preferred: str = "", ruled_out: Collection[Node] = ()) -> None:
    now = driver.current(field) or next(iter(usable_fields(driver.finder)), None)
    form = now and form_around(now)
    if button := form and submit_button(form, preferred, ruled_out):
        await driver.click(button)
    elif now and now.has(Flag.EDITABLE) and now.tag == "input":
        await driver.do(Verb.PRESS, now, "Enter")
    else:
        raise Decline(
            Cause.MISSING, "the form has no one button that submits it", suggestion='end the step with: and click "…"'
        )


def submit(driver: Driver, clause: Clause) -> Plan:
    said = set(words(clause.rest.text)) - vocabulary.FUNCTION - vocabulary.THINGS - vocabulary.PRONOUNS - {"the"}
    said -= vocabulary.APPEARANCE
    about = {*driver.page.derived(Surroundings).title, "nothing", "filled", "empty", "blank", "edit", "new"}
    about |= {word for heading in driver.page.with_role("heading") for word in words(heading.text)}
    is_about_the_page = about.issuperset(vocabulary.canonical(tuple(said)))
    verb = clause.verb.keys[0]
    field = driver.memory.last_field and driver.page.find(driver.memory.last_field)
    open_dialogs = driver.page.derived(regions.dialogs)
    forms = open_dialogs[-1:] or ([form] if field and (form := form_around(field)) else [])
    forms = forms or [
        node
        for node in driver.page.elements
        if node.tag == "form" and not regions.in_chrome(node) and not _is_search_form(node)
    ]
    buttons = {button.index: button for form in forms or [driver.page.root] if (button := submit_button(form, verb))}
    # With one form to send, "save the watch" need not be the page's word for it.
    has_its_verb = [words(names.display_name(button)) == (verb,) or verb == "submit" for button in buttons.values()]
    is_one_noun = len(said) == 1 and all(clause.rest.words) and clause.rest.starts(DETERMINERS)
    if not is_about_the_page and not (is_one_noun and has_its_verb == [True] and verb in ("save", "submit")):
        raise hints.missing(driver.page, clause.whole, "button")
    if len(buttons) > 1:
        raise hints.ambiguous(clause.whole, list(buttons.values()))
    if buttons:
        return lambda: driver.click(next(iter(buttons.values())))
    if field and field.has(Flag.EDITABLE) and field.tag == "input":
        return lambda: driver.do(Verb.PRESS, field, "Enter")
    raise hints.missing(driver.page, clause.whole, "button")


def save_and_stay(driver: Driver, clause: Clause) -> Plan | None:
    """ "Save, but stay on the form" is the Save button that says that it stays."""
    said = set(words(clause.rest.text)) - vocabulary.FUNCTION - vocabulary.THINGS - vocabulary.PRONOUNS
    if said.isdisjoint(vocabulary.STAYING) or said - vocabulary.STAYING - {"but", "keep", "continue", "carry", "here"}:
        return None
    named = ((words(names.display_name(button)), button) for button in buttons_in(driver.page.root))
    found = [b for name, b in named if name[:1] == clause.verb.keys and not vocabulary.STAYING.isdisjoint(name)]
    is_one = len({names.display_name(button) for button in found}) == 1 and len(set(map(form_around, found))) == 1
    return (lambda: driver.click(found[0])) if is_one else None


def _is_search_form(form: Node) -> bool:
    fields = [node for node in form.subtree() if node.has(Flag.FIELD)]
    return bool(fields) and all(map(is_search_box, fields))
