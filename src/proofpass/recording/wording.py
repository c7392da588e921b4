"""Finds the plainest words for what a person did, by trying each wording on the built-in pilot."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from proofpass.grounding.admission.deeds import Deed
from proofpass.grounding.admission.steps import breaks_terms
from proofpass.grounding.controls.ranking import shipped_model, what_it_does
from proofpass.language.steps import clauses
from proofpass.language.terms import terms_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets
from proofpass.pilot.builtin.pilot import follow_clauses
from proofpass.pilot.builtin.rehearsal import Move, Rehearsal
from proofpass.pilot.memory import Memory
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.recording.phrases import phrases_of
from proofpass.recording.variables import Variables
from proofpass.spec.steps import quoted
from proofpass.text.folding import tidy

_ON_A_CONTROL = {
    Verb.CLICK: "Click {control}",
    Verb.DOUBLE_CLICK: "Double-click {control}",
    Verb.RIGHT_CLICK: "Right-click {control}",
    Verb.HOVER: "Hover over {control}",
    Verb.TICK: "Tick {control}",
    Verb.UNTICK: "Untick {control}",
    Verb.FILL: "Type {value} into {control}",
    Verb.CHOOSE: "Choose {value} from {control}",
    Verb.PRESS: "Press {value} in {control}",
    Verb.DRAG: "Drag {control} to {value}",
}
_ON_THE_TAB = {Verb.RELOAD: "Reload the page", Verb.BACK: "Go back", Verb.FORWARD: "Go forward"}
_PRESSES = {Verb.CLICK, Verb.TICK, Verb.UNTICK, Verb.FOCUS}


@dataclass(frozen=True)
class Input:
    """One thing that a person did, on the page as it was before."""

    verb: Verb
    page: Page
    node: Node | None = None
    value: str = ""
    onto: Node | None = None


@dataclass(frozen=True)
class Wording:
    words: str
    """As a spec has them."""
    is_sure: bool


def wording_of(done: Input, variables: Variables, entered: str) -> Wording:
    """`entered` is what the person has typed so far, by which a row is best named. Raises `SpecError`."""
    tried = list(dict.fromkeys(_wordings(done, variables, entered)))
    sure = next((words for words in tried if _reaches(words, done, variables)), None)
    return Wording(sure or tried[0], is_sure=sure is not None)


def _wordings(done: Input, variables: Variables, entered: str) -> Iterator[str]:
    if done.node is None:
        yield from [_ON_THE_TAB[done.verb]] if done.verb in _ON_THE_TAB else []
        yield from (f"Press {done.value}", f"Press the {done.value} key")
        return
    form = _ON_A_CONTROL[done.verb]
    if done.verb is Verb.FILL and not done.value:
        form = "Clear {control}"
    elif done.verb is Verb.FILL and not done.node.has(Flag.EDITABLE):
        form = "Set {control} to {value}"
    elif done.verb is Verb.TICK and done.node.role == "radio":
        form = "Choose {control}"
    for control in _phrases(done.node, variables, entered):
        for value in _values(done, variables, entered):
            words = form.format(control=control, value=value)
            # Without its quotes, a name like "Save and close" would be two things to do.
            if len(clauses(variables.marked(words))) == 1:
                yield words
    yield form.format(control=f"the {targets.role_of(done.node)}", value=_values(done, variables, entered)[0])


def _values(done: Input, variables: Variables, entered: str) -> list[str]:
    if done.onto:
        return _phrases(done.onto, variables, entered)[:2] or [f"the {targets.role_of(done.onto)}"]
    written = variables.written(done.value)
    is_a_variable = done.value in variables.values.values() and written != done.value
    return [written if is_a_variable or done.verb is Verb.PRESS else quoted(written)]


def _phrases(node: Node, variables: Variables, entered: str) -> list[str]:
    return [variables.written(phrase) for phrase in phrases_of(node, entered) if variables.can_write(phrase)]


def _reaches(words: str, done: Input, variables: Variables) -> bool:
    marked = variables.marked(words)
    with suppress(Decline):
        move = Rehearsal(done.page, marked, Memory(), shipped_model(), may_guess=False).first_move(follow_clauses)
        if move is None or move.is_guess or not _is_same_target(move, done):
            return False
        if done.verb is Verb.CHOOSE and done.node and not done.node.raw.options:
            # A drawn list is opened first, and what it then offers is on no page that we have.
            return move.action.verb in (*_PRESSES, Verb.FILL)
        deed = Deed(move.action, move.node)
        is_admitted = not breaks_terms(terms_of(marked), variables.plain(words), [deed], is_taught=False)
        is_same_verb = move.action.verb is done.verb or (done.verb is Verb.CLICK and move.action.verb in _PRESSES)
        return is_admitted and is_same_verb and tidy(move.action.value) == tidy(done.value)
    return False


def _is_same_target(move: Move, done: Input) -> bool:
    if done.onto and not (move.action.onto and done.onto.text in move.action.onto.name):
        return False
    return _is_same_control(move.node, done.node) if move.node and done.node else move.node is done.node


def _is_same_control(found: Node, meant: Node) -> bool:
    """Or a part of it, or a link of the same name to the same address."""
    if found.has(Flag.FIELD) or meant.has(Flag.FIELD):
        return found.identity == meant.identity
    owners = {each.closest(lambda up: up.has(Flag.CONTROL)) for each in (found, meant)}
    is_nested = meant.contains(found) or (found.contains(meant) and found.text == meant.text)
    is_its_twin = what_it_does(found) == what_it_does(meant) and targets.name_of(found) == targets.name_of(meant)
    return (is_nested and len(owners) == 1) or is_its_twin
