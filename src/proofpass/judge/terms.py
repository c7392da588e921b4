"""Holds actions to the names and values of their step. The gates ask afterwards, and our own pilots beforehand.

- A value reaches a field, and the one that the step names.
- A password reaches a field that takes passwords, and no other.
- A name picks a row, an option or a control only as a whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofpass.judge.taught.literals import gives
from proofpass.judge.taught.vocabulary import STEPS, left_over, shared, stems
from proofpass.page import names, regions
from proofpass.page.listings import items_around
from proofpass.page.passwords import is_a_password_label, takes_a_password
from proofpass.page.picking import Name, Sighting, sighting_at, sighting_in
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Action, Verb
from proofpass.record.terms import Term, TermKind
from proofpass.text.dates import read_date
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.whole_names import known_from
from proofpass.text.words import words

_ENTRIES = (Verb.FILL, Verb.CHOOSE)
_ONLY_LOOKING = (Verb.SCROLL, Verb.WAIT)
_PICKERS = ("date", "time", "datetime-local", "month", "week")
_LISTS = ("combobox", "listbox", "searchbox")
_LARGEST_FORM = 60


@dataclass(frozen=True)
class Deed:
    """An action, with its control where the page on which it was chosen is at hand."""

    action: Action
    node: Node | None = None

    @property
    def name(self) -> str:
        return self.action.target.name if self.action.target else ""

    @property
    def role(self) -> str:
        return self.action.target.role if self.action.target else ""


def objections(terms: Sequence[Term], step_words: str, deeds: Sequence[Deed], *, is_taught: bool) -> Iterator[str]:
    yield from misplaced_values(terms, deeds)
    yield from names_in_part(terms, step_words, deeds)
    yield from lost_values(terms, deeds, is_taught=is_taught)


def lost_values(terms: Sequence[Term], deeds: Sequence[Deed], *, is_taught: bool = False) -> Iterator[str]:
    """The values that reached no field. One that is given twice is entered twice."""
    unused = [deed for deed in deeds if deed.action.verb in _ENTRIES]
    for term in sorted(terms, key=lambda term: term.kind is TermKind.NAME):
        entries = [deed for deed in unused if _enters(deed, term)]
        if entries:
            unused.remove(next((deed for deed in entries if _is_in_place(deed, term)), entries[0]))
        # An outside pilot may set a value by a stepper or a calendar, and is judged on its moves.
        elif (term.kind is TermKind.PASSWORD or not is_taught) and _is_lost(term, deeds):
            yield f"{_spoken(term)} reached no field"


def _spoken(term: Term) -> str:
    return "the password" if term.kind is TermKind.PASSWORD else quote(term.text)


def _enters(deed: Deed, term: Term) -> bool:
    action = deed.action
    if action.verb not in _ENTRIES:
        return False
    if term.kind is TermKind.PASSWORD:
        return term.text in action.value
    if action.verb is Verb.CHOOSE and not action.value:
        return term.kind is not TermKind.NAME  # It was chosen already.
    options = deed.node.raw.options if deed.node else ()
    by_code = any((option.label, option.value) == (action.value, term.text) for option in options)
    return by_code or gives(action.value, term.text) or fold(action.value) == fold(term.text)


def _is_in_place(deed: Deed, term: Term) -> bool:
    return _takes_a_password(deed) == (term.kind is TermKind.PASSWORD)


def _is_lost(term: Term, deeds: Sequence[Deed]) -> bool:
    """For a term that no entry is left for. It may still be the name of what was pressed, or have another form."""
    targets = [deed.action.target for deed in deeds if deed.action.target]
    if term.kind is TermKind.PASSWORD:
        return not any(occurs(target.name, term.text) for target in targets)
    values = [deed.action.value for deed in deeds if not _takes_a_password(deed)]
    values += [deed.action.answer.text for deed in deeds if deed.action.answer]
    said = " ".join([*values, *(f"{target.name} {target.row}" for target in targets)])
    if not left_over(term.text, said) and (stems(term.text) or occurs(said, term.text)):
        return False
    if term.kind is TermKind.NAME:
        return any(deed.node and _waits_for(term, deed.node) for deed in deeds if deed.action.verb is Verb.CLICK)
    in_parts = read_date(term.text) and sum(target.role == "spinbutton" for target in targets) > 1
    by_picker = any(map(str.isdigit, term.text)) and any(target.type in _PICKERS for target in targets)
    is_a_switch = any(deed.action.verb in (Verb.TICK, Verb.UNTICK) for deed in deeds) and shared(
        term.text, STEPS["states"]
    )
    return not (in_parts or by_picker or is_a_switch or any(gives(term.text, value) for value in values if value))


def _waits_for(term: Term, button: Node) -> bool:
    """Whether the button hands over an empty field for which the term is meant."""
    form = button.closest(lambda up: up.tag == "form") or button.closest(lambda up: up.holds(Flag.EDITABLE))
    rows = items_around(button)
    if button.role != "button" or form is None or (form.tag != "form" and form.size > _LARGEST_FORM):
        return False
    boxes = [node for node in form.subtree() if node.has(Flag.EDITABLE) and not node.has(Flag.CONCEALED)]
    empty = [box for box in boxes if not box.raw.value and items_around(box)[:1] == rows[:1]]
    if any(_has_label(box, term, wholly=False) for box in empty):
        return True
    heading = regions.heading_over(button)
    names_the_place = occurs(f"{button.page.title}\n{heading.text if heading else ''}", term.text)
    is_beside = bool(empty) and (form.tag == "form" or form is button.parent)
    return term.is_object and is_beside and not (rows or names_the_place or acts_on_a_thing(button))


def acts_on_a_thing(button: Node) -> bool:
    return bool(shared(names.display_name(button), STEPS["on_a_thing"]))


def _has_label(field: Node, term: Term, *, wholly: bool) -> bool:
    own = [text for text in (names.label(field), field.raw.placeholder) if stems(text)]
    return any(
        not left_over(label, text) and not (wholly and left_over(text, label))
        for label in term.labels
        for text in own
        if stems(label)
    )


def _takes_a_password(deed: Deed) -> bool:
    if deed.action.verb is not Verb.FILL or deed.action.target is None:
        return False
    if deed.node:
        return takes_a_password(deed.node)
    return deed.action.target.type == "password" or is_a_password_label(deed.name)


def misplaced_values(terms: Sequence[Term], deeds: Sequence[Deed]) -> Iterator[str]:
    """The values that went into another field than the step names."""
    return filter(None, (misplacement(terms, deed, deeds) for deed in deeds))


def misplacement(terms: Sequence[Term], deed: Deed, others: Sequence[Deed]) -> str:
    value = deed.action.value if deed.action.verb in _ENTRIES else ""
    same = [term for term in terms if value and fold(term.text) == fold(value)]
    if not same or any(_belongs(term, deed, others) for term in same):
        return ""
    return f"{deed.action.target} is not the field for {_spoken(same[0])}"


def _belongs(term: Term, deed: Deed, deeds: Sequence[Deed]) -> bool:
    if term.kind is TermKind.PASSWORD:
        return deed.action.verb is not Verb.FILL or _takes_a_password(deed)
    if not term.labels:
        return term.kind is not TermKind.TEXT or not (deed.action.target and deed.action.target.type == "password")
    node = deed.node
    if node is None or _has_label(node, term, wholly=True):
        return True
    # A list's own search box has another name than the list.
    opened = {other.node.identity for other in deeds if other.node and other is not deed}
    named = [field for field in node.page.derived(_value_fields) if _has_label(field, term, wholly=True)]
    return not named or any(
        field.identity in opened or (field.role in _LISTS and node.role in _LISTS) for field in named
    )


def _value_fields(page: Page) -> list[Node]:
    return [field for field in page.fields if not field.has(Flag.CHECKABLE | Flag.BLOCKED)]


def names_in_part(terms: Sequence[Term], step_words: str, deeds: Sequence[Deed]) -> Iterator[str]:
    """The names that picked something longer, and nothing that is called just so."""
    typed = [deed for deed in deeds if deed.action.verb is Verb.FILL]
    pointing = [deed for deed in deeds if deed.action.target and deed.action.verb not in _ONLY_LOOKING]
    for term in sorted(terms, key=lambda term: term.kind is TermKind.NAME):
        entry = next((deed for deed in typed if _enters(deed, term)), None)
        typed = [deed for deed in typed if deed is not entry or fold(deed.action.value) != fold(term.text)]
        if term.kind is TermKind.PASSWORD or (entry and term.kind is TermKind.TEXT):
            continue
        # What is typed picks nothing, unless it only narrows a list.
        picks = [deed for deed in pointing if not entry or deed.role == "option"]
        name = Name(term.text, known_from(step_words), term.describes)
        seen = [(deed, found) for deed in picks if (found := _sighting(deed, name))]
        if not any(found.is_whole for _, found in seen):
            yield from (
                f"{quote(term.text)} is only a part of {quote(found.text)}"
                for deed, found in seen
                if not deed.action.incidental and not any(_is_wholly(other, found) for other in terms)
            )


def _is_wholly(other: Term, found: Sighting) -> bool:
    return words(other.text) == words(found.text) and occurs(found.text, other.text)


def _sighting(deed: Deed, name: Name) -> Sighting | None:
    action = deed.action
    assert action.target
    if action.verb is Verb.CHOOSE and (found := sighting_in(action.value, name, also=words(deed.name))):
        return found
    if action.onto and (found := sighting_in(f"{action.onto.name}\n{action.onto.row}", name, is_record=False)):
        return found
    if deed.node:
        return sighting_at(deed.node, name, by_its_name=not left_over(name.text, deed.name))
    # Without its page, a card's name cannot be cut into its lines.
    is_in_name = not left_over(name.text, deed.name)
    return Sighting(deed.name, True) if is_in_name else sighting_in(action.target.row, name, is_record=False)
