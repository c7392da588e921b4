"""Turns "this thing, that test, these words" into a check that can be saved."""

from proofpass.grounding.admission.alike import positions_in, shared
from proofpass.grounding.admission.sentences import Sentence
from proofpass.grounding.admission.statements import places_of
from proofpass.grounding.pointing.marks import mark_of
from proofpass.grounding.pointing.row_names import name_in, rows_beside, rows_named
from proofpass.grounding.pointing.tests import WrongPoint, asked
from proofpass.grounding.pointing.things import HOLD_ONE_VALUE, Thing, things_of
from proofpass.grounding.subjects.rows import is_named
from proofpass.page.listings import item_name
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.checks import Condition, Mark, Pointed, Relation, Sort
from proofpass.text.folding import fold

_ALWAYS_THERE = (Sort.CELL, Sort.HEADING, Sort.TEXT)


def pointed(thing: Thing, test: str, words: str, sentence: Sentence) -> Pointed:
    """Raises `WrongPoint`."""
    thing, test, words = _as_meant(thing, test, words, sentence)
    bare = asked(test, words, Mark(thing.sort))
    _require_fit(bare, thing)
    is_here = thing.node.page is sentence.pages[0]
    if not (is_here or thing.sort is Sort.MESSAGE or bare.condition is Condition.VISIBLE):
        raise WrongPoint("that is gone, so the only test of it is `not-there`")
    is_said = thing.sort not in (Sort.DIALOG, Sort.MESSAGE) or shared(sentence.text, thing.name)
    row, position = _which_row(thing.row, thing, bare.expected, sentence) if thing.row else ("", 0)
    is_alone = thing.row is not None and not (row or position)
    rough = Mark(thing.sort, thing.name if is_said else "", row=row, position=position, in_any_row=is_alone)
    # What should be gone may not come back under another heading.
    must_go = bare.negated and bare.condition is Condition.VISIBLE
    mark = mark_of(thing, rough, "" if bare.counts else bare.expected, narrowed=not must_go)
    return asked(test, words, mark)


def _as_meant(thing: Thing, test: str, words: str, sentence: Sentence) -> tuple[Thing, str, str]:
    """Where a thing does not take that test, but only one other point can be meant."""
    if test == "there" and not words and thing.sort in _ALWAYS_THERE and places_of(thing.content, sentence.tokens):
        return thing, "is", thing.content
    if thing.sort is not Sort.LIST or thing.listing is None:
        return thing, test, words
    if test == "empty" and not words:
        return thing, "count", "0"
    ends = {"starts-with": thing.listing.items[:1], "ends-with": thing.listing.items[-1:]}.get(test, [])
    row = next((each for each in things_of(Sort.ROW, thing.node.page) if each.node in ends), None)
    return (row, "shows", words) if row else (thing, test, words)


def _require_fit(check: Pointed, thing: Thing) -> None:
    if check.counts and thing.sort is not Sort.LIST:
        raise WrongPoint("`count` is of a list")
    is_always_there = thing.sort is Sort.CELL or (thing.sort in _ALWAYS_THERE and not thing.name)
    if check.condition is Condition.VISIBLE and is_always_there:
        raise WrongPoint(f"some {thing.sort} is always there; say what it `shows`, or use `not-shows` on the page")
    if check.condition and thing.sort is Sort.PAGE:
        raise WrongPoint("the page is always there; point at something on it")
    if check.condition not in (None, Condition.VISIBLE) and thing.sort not in (*HOLD_ONE_VALUE, Sort.ROW, Sort.COLUMN):
        raise WrongPoint(f"a {thing.sort} is never {check.condition}; point at a control, a cell or a row")
    if check.expected and thing.node.has(Flag.CHECKABLE) and thing.sort is Sort.CONTROL:
        raise WrongPoint("a tick box holds no words; use `checked` or `there`")
    is_of_one_value = check.expected and not check.counts and check.relation is not Relation.CONTAINS
    if is_of_one_value and thing.sort not in (*HOLD_ONE_VALUE, Sort.COLUMN, Sort.MESSAGE):
        raise WrongPoint(f"a {thing.sort} holds many values; point at one of them, or use `shows`")


def _which_row(row: Node, thing: Thing, expected: str, sentence: Sentence) -> tuple[str, int]:
    """By what the sentence calls it, or else a step. Neither, for the only row."""
    rows = rows_beside(row)
    at = rows.index(row)
    # The "last" of the column Last Entry is no position.
    used = {n for text in (expected, thing.name) for place in places_of(text, sentence.tokens) for n in place}
    said = (key for n, key in enumerate(sentence.tokens.keys) if n not in used)
    if positions := positions_in(said, thing.sort) & {at + 1, at - len(rows)}:
        return "", max(positions)
    if expected and not places_of(expected, sentence.tokens) and is_named(row, expected):
        # A definition's value tells its row from those that earlier runs have added.
        return expected, 0
    if name := name_in(fold(sentence.text).replace(fold(expected), " , ") if expected else sentence.text, row):
        return name, 0
    if len(rows) == 1:
        return "", 0
    steps = (step for step in reversed(sentence.words_so_far.split("\n")) if rows_named(step, rows))
    name = name_in(next(steps, ""), row)
    return name or (expected if expected and is_named(row, expected) else item_name(row)), 0
