"""Skills for tick boxes and switches."""

from collections.abc import Iterator
from dataclasses import replace

from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, NUMBERS, ORDINALS
from proofpass.language.steps import Clause, Intent
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import forms, hints, wants
from proofpass.pilot.builtin.context import Surroundings
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.wants import Want
from proofpass.record.actions import Verb
from proofpass.text.words import singular, words

_DONE = frozenset({"done", "complete", "completed", "finished"})
_UNDONE = frozenset({"undone", "incomplete", "active", "unfinished", "not"})
_TURNING = ("turn", "switch", "toggle", "flip")
_JOINS = (",", "and", "but")
_JOINS_AS_PHRASES = Phrases(dict.fromkeys(_JOINS, ""))


def _each(driver: Driver, clause: Clause, want: Want) -> list[Node]:
    """One control, or several: "A, B and C", "the first and the last row"."""
    box = driver.memory.last_target and driver.page.find(driver.memory.last_target)
    if box and box.has(Flag.CHECKABLE) and clause.rest.words == ("it",):
        driver.hands.repeatable = False
        return [box]
    if node := driver.try_find(clause.rest + clause.place, want):
        return [node]
    if counted := _one_by_one(clause.rest):
        return [driver.find(phrase + clause.place, want) for phrase in counted]
    parts = clause.rest.split((",", "and"))
    if len(parts) < 2:
        return [driver.find(clause.rest + clause.place, want)]
    last = parts[-1].without_leading(DETERMINERS)
    shared = last[1:] if last.words[0] in ORDINALS else Span()
    return [
        driver.find(part + (shared if part.words[-1] in ORDINALS else Span()) + clause.place, want) for part in parts
    ]


def _one_by_one(phrase: Span) -> list[Span]:
    """ "The boxes of the first two orders" as "the first order" and "the second order"."""
    said = [word for word in phrase.words[:-3] if word not in ("the", "of", "for", "on", "in")]
    if len(phrase) < 3 or phrase.words[-3] not in ("first", "top") or said not in ([], ["boxes"], ["checkboxes"]):
        return []
    count, noun = NUMBERS.get(phrase.words[-2], 0), singular(phrase.words[-1])
    ordinals = {position: word for word, position in reversed(list(ORDINALS.items()))}
    return [tokenize(f"the {ordinals[at + 1]} {noun}") for at in range(count)] if noun and count in ordinals else []


def tick(driver: Driver, clause: Clause) -> Plan:
    boxes = [
        (box, particle)
        for named, particle in _by_particle(clause)
        for box in _each(driver, replace(clause, rest=named), wants.CHECKBOX)
    ]
    # "Check the Author column" does not mean a box in some closed menu.
    if clause.may_only_look and not all(_is_named_and_shown(box, clause.rest) for box, _ in boxes):
        raise hints.missing(driver.page, clause.rest, wants.CHECKBOX.what)

    async def plan() -> None:
        for box, particle in boxes:
            now = driver.current(box) or forms.redrawn(driver, box)
            # To "tick a task off" is to tick it.
            turns = particle and clause.verb.keys[0] in _TURNING
            turns_off = particle == "off" if turns else clause.intent is Intent.UNTICK
            # "Disable sounds" ticks the box that says just that.
            turns_off &= words(names.label(now)) != words(clause.whole.text)
            if clause.intent is Intent.TOGGLE and not particle:
                await driver.click(now)
            else:
                await driver.do(Verb.UNTICK if turns_off else Verb.TICK, now)

    return plan


def _is_named_and_shown(box: Node, phrase: Span) -> bool:
    row = targets.row_around(box)
    own = set(words(f"{names.label(box)} {row.text if row else ''}")) - vocabulary.FUNCTION
    return not box.has(Flag.CONCEALED) and (not own.isdisjoint(words(phrase.text)) or phrase.has(ORDINALS))


def tick_all(driver: Driver, clause: Clause) -> Plan | None:
    """ "Select all rows" is the box over a table's column of boxes."""
    title = driver.page.derived(Surroundings).title
    tells_more = (
        set(words(clause.rest.text))
        - vocabulary.FUNCTION
        - vocabulary.THINGS
        - {"all", "box", "checkbox", "header", *title}
    )
    boxes = (box for box in driver.page.fields if box.has(Flag.CHECKABLE))
    heads = [box for box in boxes if box.closest(lambda up: up.role == "columnheader" or up.tag == "thead")]
    is_one_table = len({box.closest(lambda up: up.role in ("table", "grid")) for box in heads}) == 1
    return (lambda: driver.do(Verb.TICK, heads[0])) if is_one_table and not tells_more else None


def _by_particle(clause: Clause) -> Iterator[tuple[Span, str]]:
    """Cuts "A and B on, C off" or "on A and off B" into the names that each "on" or "off" is for."""
    rest, start = clause.rest, 0
    leading = clause.verb.keys[-1] if clause.verb.keys[-1:] in (("on",), ("off",)) else ""
    joins = [at for at, word in enumerate(rest.words) if word in _JOINS]
    for at, word in enumerate(rest.words):
        if word not in ("on", "off") or at <= start:
            continue
        if at + 1 == len(rest) or at + 1 in joins:
            # In "turn on A and B off", the "off" is for B alone.
            if leading and (cut := max((join for join in joins if start < join < at), default=0)):
                yield rest[start:cut], leading
                start = cut
            yield _without_joins(rest[start:at]), word
            start, leading = at + 1, ""
        elif leading and at - 1 in joins:
            yield _without_joins(rest[start:at]), leading
            start, leading = at + 1, word
    if start < len(rest) or not rest:
        yield _without_joins(rest[start:]), leading


def _without_joins(span: Span) -> Span:
    return span.without_leading(_JOINS_AS_PHRASES).without_trailing(_JOINS_AS_PHRASES)


def mark(driver: Driver, clause: Clause) -> Plan:
    for subject, _, state in clause.rest.cuts(("as",)):
        if (_DONE | _UNDONE).issuperset(state.keys):
            return tick(
                driver,
                replace(clause, intent=Intent.TICK if _DONE.issuperset(state.keys) else Intent.UNTICK, rest=subject),
            )
        # "Mark it as billable" ticks Billable.
        named = state + tokenize(" for") + subject if any(token.is_literal for token in subject) else state
        if box := driver.try_find(named, replace(wants.CHECKBOX, unnamed=False)):
            return lambda: driver.do(Verb.TICK, box)
    if clause.rest.words[-1:] and clause.rest.words[-1] in _DONE:
        return tick(driver, replace(clause, intent=Intent.TICK, rest=clause.rest[:-1]))
    if clause.rest.ends(CONTROL_NOUNS):
        return tick(driver, replace(clause, intent=Intent.TICK))
    raise hints.missing(driver.page, clause.whole, "control")
