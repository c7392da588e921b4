"""When a pointed check may prove an absence, and when it may blame the app, without a person's approval."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from proofpass.grounding.admission.alike import gives
from proofpass.grounding.admission.doubts import Reason, Unsure
from proofpass.grounding.admission.points import Point, is_known_by_its_sort
from proofpass.grounding.admission.sentences import topic_of
from proofpass.grounding.admission.statements import is_one_literal, places_of
from proofpass.grounding.admission.surroundings import titles_over
from proofpass.grounding.admission.written import WAYS
from proofpass.grounding.pointing.marks import found_by
from proofpass.grounding.pointing.row_names import rows_beside
from proofpass.grounding.pointing.things import HOLD_ONE_VALUE, Thing, things_of
from proofpass.grounding.subjects.rows import is_named
from proofpass.judge.checks.phrasing import describe
from proofpass.page import names, regions
from proofpass.page.listings import item_texts
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.checks import Condition, Sort
from proofpass.text.folding import quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount
from proofpass.text.words import singular

_LEVELS_OF_A_WIDGET = 4


def absence(point: Point) -> Iterator[Reason]:
    check, thing, at = point.check, point.thing, point.at
    if not check.negated or not check.expected or check.counts:
        return
    was_there = any(occurs(each.content, check.expected) for p in at.earlier for each in found_by(check.subject, p))
    is_seen = any(occurs(page.text, check.expected) for page in (at.page, *at.earlier))
    is_seen |= any(occurs(act.action.value, check.expected) for act in at.acts)
    if not (is_seen or point.sentence.spells_out(check.expected)):
        unseen = f"{quote(check.expected)} has been on no page of this run, so its absence could not be false"
        may_be_one_name = check.expected[0].isupper() and {"and", "or", "nor"}.isdisjoint(check.expected.split())
        yield Unsure(unseen) if may_be_one_name else unseen
    is_the_list = thing.sort is Sort.LIST and thing.listing is not None and thing.listing.prominence == 1
    is_named_so = point.bearing.is_named_whole if thing.sort in HOLD_ONE_VALUE else point.bearing.is_singled_out
    is_in_a_named_row = thing.row and check.subject.row and occurs(point.sentence.text, check.subject.row)
    is_spoken_of = is_named_so or is_in_a_named_row or is_known_by_its_sort(point)
    if not (thing.sort is Sort.PAGE or is_the_list or (is_spoken_of and thing.sort is not Sort.LIST)):
        is_its_list = thing.sort is Sort.LIST and (was_there or point.bearing.is_singled_out)
        yield from [Unsure(f"the sentence does not say that it is absent from {point.where}")] * (not is_its_list)
    elif is_the_list and not was_there and not is_known_by_its_sort(point) and _is_elsewhere(check.expected, point):
        yield Unsure(f"{quote(check.expected)} is elsewhere on the page")


def _is_elsewhere(text: str, point: Point) -> bool:
    runs = (run for run in point.at.page.root.runs() if occurs(run.raw.text, text))
    return any(not regions.in_message(run) and not point.thing.region.contains(run) for run in runs)


def may_blame(point: Point) -> Iterator[Reason]:
    """A wrong subject or a wrong cut of the words seldom holds by chance, but easily fails."""
    check, tokens = point.check, point.statement.tokens
    places = places_of(check.expected, tokens, is_a_count=check.counts)
    if check.counts:
        is_firm = not any(tokens.keys[place.start - 1 : place.start] == ("the",) for place in places)
        lists = sum(bool(each.listing and each.listing.is_content) for each in things_of(Sort.LIST, point.at.page))
        is_firm &= lists == 1 or not point.bearing.unexplained
    elif check.condition:
        says_its_sort = not WAYS.isdisjoint(map(singular, point.rest.keys)) or point.thing.node.has(Flag.FIELD)
        is_plain = point.thing.sort is not Sort.TEXT and (point.thing.sort is not Sort.CONTROL or says_its_sort)
        is_firm = check.condition is not Condition.VISIBLE or is_plain
    else:
        is_firm = _is_firm(point)
    if not is_firm and point.truth_on(point.thing) is not True:
        yield Unsure(f"the sentence does not make plain that it means “{describe(check)}”", True)


def _is_firm(point: Point) -> bool:
    check, thing, at = point.check, point.thing, point.at
    is_exact = is_one_literal(check.expected, point.sentence)
    is_known = is_exact or at.has_shown_alone(check.expected)
    if check.negated:
        is_a_mention = any(occurs(message.text, check.expected) for message in at.page.derived(regions.messages))
        return thing.sort is Sort.LIST or point.bearing.is_named_whole or (is_exact and not is_a_mention)
    is_near = _but_for_a_number(check.expected, thing.content)
    if (
        thing.sort in (Sort.CELL, Sort.TEXT, Sort.COLUMN) or thing.node.has(Flag.FIELD)
    ) and point.bearing.is_named_whole:
        namesakes = (each for sort in HOLD_ONE_VALUE for each in things_of(sort, at.page) if each.name == thing.name)
        is_another_s = not (thing.row or thing.listing) and any(
            gives(each.content, check.expected) for each in namesakes
        )
        is_another_s |= _is_said_beside(check.expected, thing)
        is_no_figure = read_amount(check.expected) and thing.content and not re.search(r"\d", thing.content)
        return (is_known or is_near) and not (is_another_s or is_no_figure)
    is_nowhere = not gives(at.everything, check.expected)
    if thing.row and (check.subject.row or check.subject.position):
        # Whichever of the row's values is meant, it is not this one.
        over = ", ".join([titles_over(thing), at.page.derived(topic_of)])
        if is_known and not gives(f"{thing.row.doubtful_text}\n{_values_in(thing.row)}\n{over}", check.expected):
            return True
    if thing.sort is Sort.LIST:
        return is_known and (is_nowhere or (is_known_by_its_sort(point) and not _is_elsewhere(check.expected, point)))
    is_a_record = thing.sort is Sort.ROW and len(item_texts(thing.node)) > 2
    is_another_s = is_a_record and any(is_named(row, check.expected) for row in rows_beside(thing.node))
    return (is_another_s and is_known) or (is_nowhere and (is_exact or is_near))


def _is_said_beside(text: str, thing: Thing) -> bool:
    """By a hint or a counter that goes with the field."""
    fields = thing.node.page.fields
    boxes = takewhile(lambda up: sum(map(up.contains, fields)) == 1, islice(thing.node.lineage(), _LEVELS_OF_A_WIDGET))
    return thing.node in fields and any(occurs(box.text, text) for box in boxes if not thing.node.raw.options)


def _values_in(row: Node) -> str:
    return "\n".join(value for field in row.page.fields if row.contains(field) for value in names.values(field))


def _but_for_a_number(wanted: str, shown: str) -> bool:
    """ "2 of 43 selected" beside "2 of 10 selected"."""
    return bool(re.search(r"\d", wanted)) and occurs(re.sub(r"\d+", "0", shown), re.sub(r"\d+", "0", wanted))
