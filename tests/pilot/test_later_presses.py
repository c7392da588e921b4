"""The press that ends a goal may hand over what was entered, and do nothing more."""

from read_pages import read_pages

from proofpass.language.steps import clauses
from proofpass.language.tokens import tokenize
from proofpass.pilot.builtin.accounting import Occasion, objection
from proofpass.record.actions import Verb

ADD, RENAME = "Add a member called Wim", "Rename Vera to Wim"
ALLOWED = [(ADD, "Save"), (ADD, "Create member"), (ADD, "Speichern"), (RENAME, "Update"), ("Add a note Hi", "Post")]
STOPPED = [(ADD, "Create group"), (ADD, "Save and send"), (ADD, "Publish"), (ADD, "Pay now"), (RENAME, "Delete")]


def test_the_button_and_enter_are_held_to_the_goal(runner):
    cases = ALLOWED + STOPPED
    pages = read_pages(
        runner, [f"<form><label>Name <input></label><button>{name}</button></form>" for _, name in cases]
    )
    for (step, name), page in zip(cases, pages, strict=True):
        field, button = page.controls
        occasion = Occasion(tokenize(step), field, has_typed=True, is_first=False)
        for action in ((Verb.CLICK, button, ""), (Verb.PRESS, field, "Enter")):
            assert bool(objection(clauses(step)[0], *action, occasion)) == ((step, name) in STOPPED), (step, name)
