"""Admits a contradiction. Words that were read wrongly seldom hold by chance, but they easily fail.

So a sentence blames the app only where each unquoted part of it is plainly one name or one value, and what it is
about is plainly what was looked at.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import structs

from proofpass.grounding.claims.places import own_names
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.subjects import rows, wording
from proofpass.grounding.subjects.controls import controls_named
from proofpass.grounding.subjects.labels import column_named, field_names
from proofpass.grounding.subjects.parts import find_scope, is_a_hint, naming_words, region_kind
from proofpass.judge.checks.answers import whole
from proofpass.judge.checks.comparison import ORDERINGS
from proofpass.judge.checks.subjects import content_of, holder_of
from proofpass.language.claims.names import as_name, as_written
from proofpass.language.claims.phrases import is_a_figure
from proofpass.language.claims.words import CONDITIONS
from proofpass.language.selectors import is_selector
from proofpass.page import regions
from proofpass.page.listings import items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.record import checks
from proofpass.record.bindings import Exists, InState, Shows, Test
from proofpass.record.checks import Check, Condition, Phrase, Relation, Wording
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in
from proofpass.text.ranges import RANGE, read_range
from proofpass.text.words import words, written_words

_SEAM = re.compile(
    r"\s*[,;()]\s*|\s(?:[+=/>&-]|and|or|of|to|in|on|at|as|with|through|for|from|by|is|are|still|now)\s|:\s"
)
_MOST_WORDS_OF_A_VALUE = 7
_DESCRIBED = ("form", "list", "field", "menu")


def is_firm(check: Check, test: Test | None, at: Situation, holds: Callable[[Check], bool]) -> bool:
    """`holds` binds and decides another check on the same page."""
    if isinstance(check, checks.Count):
        return _counts_plainly(check, at)
    if not check.negated and any(_may_be_several(phrase, check, at, holds) for phrase in _phrases_of(check)):
        return False
    if isinstance(check, checks.Value | checks.State) and check.row and not _is_plainly_that_row(check, test, at):
        return False
    if isinstance(check, checks.Value):
        return (
            check.negated or not (subjects := _subjects(test, at)) or not _may_mean_another_value(check, subjects, at)
        )
    if isinstance(check, checks.Listed) and is_a_hint(check.scope):
        return False
    if isinstance(check, checks.Text) and not check.negated:
        return _is_plainly_missing(check, at)
    if isinstance(check, checks.Place) and check.name.wording is Wording.PROSE:
        return check.negated or any(
            as_name(check.name.text) == as_name(text) for page in at.earlier for text, _ in own_names(page)
        )
    return not isinstance(check, checks.State) or _is_plainly_that_piece(check, test, at)


def _subjects(test: Test | None, at: Situation) -> list[Node]:
    subjects = test.subjects if isinstance(test, Exists | Shows | InState) else ()
    return [node for each in subjects if (node := holder_of(each, at.page))]


def _is_plainly_that_piece(check: checks.State, test: Test | None, at: Situation) -> bool:
    pressed = next((act.action.target for act in at.acts[:1] if act.action.target), None)
    # Other rows have the button that was pressed in one.
    is_gone = check.negated and check.condition is Condition.VISIBLE and not check.row
    if is_gone and pressed and pressed.row and check.subject and fold(pressed.name) == fold(check.subject.text):
        return False
    if not check.subject or check.subject.wording is Wording.EXACT:
        return True
    found, is_described = _subjects(test, at), check.subject.wording is Wording.PROSE
    if check.condition is not Condition.VISIBLE:
        return not (is_described and check.subject.text.islower()) or any(each.has(Flag.CONTROL) for each in found)
    if check.kind_of == "part" and found and is_described:
        # A heading may have the words among others.
        return not occurs(found[0].text.partition("\n")[0], check.subject.text) or words(
            found[0].text.partition("\n")[0]
        ) == words(check.subject.text)
    if check.kind_of == "mark" and found and not is_described:
        # A name on a card is no chip.
        return any(wording.BADGES & markup_words(up) for up in list(found[0].lineage())[:2])
    # One form or editor is like another, and the page need not use the tester's word for it.
    return not is_described or check.kind_of not in (_DESCRIBED if found else (*_DESCRIBED, "part", "mark"))


def _may_mean_another_value(check: checks.Value, subjects: list[Node], at: Situation) -> bool:
    """Whether what lacks the value may not be what the sentence's label means."""
    subject, wanted, label = subjects[0], check.expected.text.removesuffix("'s"), "".join(check.names[:1])
    if check.relation in ORDERINGS and not any(char.isdigit() for each in subjects for char in content_of(each)):
        return bool(column_heading(subject))
    if check.row and label and wanted.isdecimal():
        return len(subjects) > 1 or _may_count_other_things(label, subject, at)
    # What is "done" may stand under that heading, and "the current plan" may head a column.
    over = (title for title, part in at.page.derived(regions.sections) if part.contains(subject) and title.tag != "h1")
    if any(tuple(word for word in words(title.text) if not word.isdecimal()) == words(wanted) for title in over):
        return True
    if not label or check.row or not occurs(at.everything, wanted):
        return False
    if label.islower() and _is_a_label(wanted, at):
        return True
    if subject.has(Flag.FIELD) and not subject.has(Flag.CHECKABLE):
        return _may_be_another_field(check, subject, at)
    is_a_hint_in_its_place = len(subject.text.split()) > _MOST_WORDS_OF_A_VALUE and subject.text.endswith(".")
    return words(subject.text) == words(label) or (is_a_hint_in_its_place and not wanted.endswith("."))


def _may_count_other_things(noun: str, subject: Node, at: Situation) -> bool:
    """ "Lee has 2 orders" counts rows, and "has 2 tags" what a cell lists."""
    content = content_of(subject)
    if at.page.derived(rows.title_words).issuperset(words(noun)):
        return not content.isdecimal()
    return words(noun) != written_words(noun) and bool(column_heading(subject)) and not amounts_in(content)


def _may_be_another_field(check: checks.Value, field: Node, at: Situation) -> bool:
    wanted, label = check.expected.text, check.names[0]
    # A form for a new row has the labels of the table's columns.
    is_for_a_new_row = not field.raw.value and not at.page.derived(regions.dialogs) and _is_a_label(label, at)
    is_said_of_it = wanted in CONDITIONS or label.endswith(("counter", "count", "indicator"))
    if field.has(Flag.EDITABLE) and (is_for_a_new_row or is_said_of_it):
        return True
    # One label may stand before several fields, as in a filter's "Milestone", "is", "Breeze".
    after = next((other for other in at.page.fields if other.index > field.index), None)
    if after and not after.raw.name and fold(content_of(after)) == fold(wanted):
        return True
    own, said = [*map(naming_words, field_names(field) or [label])], filter(None, map(naming_words, check.names))
    return not any(each[: len(name)] == name for name in said for each in own)


def _is_plainly_missing(check: checks.Text, at: Situation) -> bool:
    """A person reads a placeholder too, and what the app has put in a field."""
    wanted, page = check.text.text, at.page
    typed = {fold(act.action.value) for act in at.acts}
    values = (text for field in page.fields for text in (field.raw.placeholder, field.raw.value))
    if any(occurs(text, wanted) and (fold(text) not in typed or _is_new(text, at)) for text in values):
        return False
    if not check.scope or is_selector(check.scope) or not occurs(page.text, wanted):
        return True
    parts = find_scope(page, check.scope)
    if region_kind(check.scope) == "heading":
        # What is drawn right after a heading may be taken for a part of it.
        return not any(occurs(page.text[part.final.end :].lstrip().partition("\n")[0], wanted) for part in parts[:1])
    # Only markup may have given the part its name.
    is_drawn = any(set(naming_words(check.scope)) <= set(words(f"{part.first.raw.name} {part.text}")) for part in parts)
    return is_drawn or (bool(region_kind(check.scope)) and fold(check.scope) != "footer")


def _is_new(text: str, at: Situation) -> bool:
    """It was typed in another form, and has come back from the app."""
    return not any(
        fold(action.value) == fold(text) and at.page.find(element)
        for action, element in ((act.action, act.element) for act in at.acts)
        if element
    )


def is_spelled_out(check: Check) -> bool:
    return not isinstance(check, checks.Count) and not any(_phrases_of(check))


def _phrases_of(check: Check) -> Iterator[Phrase]:
    for value in structs.astuple(check):
        for each in value if isinstance(value, tuple) else (value.name if isinstance(value, checks.Row) else value,):
            if isinstance(each, Phrase) and each.wording in (Wording.NAME, Wording.PROSE):
                yield each


def _may_be_several(phrase: Phrase, check: Check, at: Situation, holds: Callable[[Check], bool]) -> bool:
    """ "Site defaulting to Leeds" and "UPC HL102" are on no page, though all that they name may be."""
    text, said = phrase.text, phrase.text.split()
    if text.endswith("'s") and occurs(at.everything, text[:-2]):
        return True
    if len(said) == 1 or is_a_figure(text) or read_range(text) or at.has_shown_alone(text):
        return False
    pieces = list(filter(None, _SEAM.split(text)))
    has_a_seam = len(pieces) > 1 or any(one.islower() and not other.islower() for one, other in pairwise(said))
    spelled = [word.strip(",;:()") for word in said if not word.islower() and any(map(str.isalnum, word))]
    if has_a_seam and all(occurs(at.everything, word) for word in spelled or pieces):
        return True
    if isinstance(check, checks.Value) and check.row and phrase is check.row.name:
        return False
    cuts = [(" ".join(said[:n]), " ".join(said[n:])) for n in range(1, len(said))]
    if isinstance(check, checks.Value) and phrase is check.expected and (check.names or check.row):
        parts = [
            *pieces[: len(pieces) * (len(pieces) > 1)],
            *(left for left, right in cuts if right[0].islower() and not is_a_figure(left)),
        ]
        plain = structs.replace(check, relation=Relation.EQUALS)
        if any(holds(structs.replace(plain, expected=Phrase(part, Wording.NAME))) for part in parts):
            return True
        return not check.names and any(
            at.has_shown_alone(left) and not right.islower() and _is_a_label(left, at) for left, right in cuts
        )
    return any(at.has_shown_alone(left) and (right.islower() or at.has_shown_alone(right)) for left, right in cuts)


def _is_a_label(text: str, at: Situation) -> bool:
    lists = rows.listings_in(at.page, "") or []
    return any(each.table and column_named(each.table, text) is not None for each in lists)


def _is_plainly_that_row(check: checks.Value | checks.State, test: Test | None, at: Situation) -> bool:
    name = check.row.name if check.row else None
    is_missing = isinstance(test, Exists) and not test.subjects
    is_the_app_s = name and (
        as_written(name.text) in at.names if name.text.islower() else at.has_shown_alone(name.text)
    )
    is_described = name and name.wording is Wording.PROSE and not is_the_app_s
    if name and is_described and (is_missing or name.text.islower() or len(name.text.split()) == 1):
        return False
    if check.row and not check.row.position and (not name or name.wording is Wording.EARLIER) and not at.topic:
        return isinstance(check, checks.Value) and any(_is_a_label(label, at) for label in check.names)
    if isinstance(check, checks.State):
        # A control that is in no row was not said to be in one.
        found = controls_named(check.subject.text, check.kind_of, [whole(at.page)])[0] if check.subject else []
        homes = (listing_of(item) for control in found for item in items_around(control))
        return not is_missing or not found or any(home and home.is_content and len(home.items) > 1 for home in homes)
    if not is_missing or not name:
        return True
    is_of_this_list = (
        not check.names or any(_is_a_label(label, at) for label in check.names) or check.names[0].isalpha()
    )
    is_known = check.expected.wording is not Wording.PROSE or at.has_shown_alone(check.expected.text)
    return not check.negated and is_of_this_list and is_known and not occurs(at.everything, name.text)


def _counts_plainly(check: checks.Count, at: Situation) -> bool:
    """A number that the page itself states of them is not shown wrong by counting something else."""
    noun, text = words(check.noun.removesuffix(checks.IN_TOTAL)), at.page.text
    if is_a_hint(check.scope) or noun == ("page",):
        return False
    is_of_rows = not noun or noun == ("row",) or check.condition
    totals = (read_range(found[0]) for found in RANGE.finditer(text))
    if not is_of_rows and any(total and total[2] == check.number for total in totals):
        return False
    if is_of_rows or check.relation is not Relation.EQUALS:
        return True
    lists = rows.main_listings(rows.listings_in(at.page, check.scope) or [], check.noun)
    is_a_value = noun[-1] not in wording.ANY_ITEM and len(lists) == 1 and len(lists[0].items) == 1
    stated = (
        rf"(?<![\d.,]){check.number} {re.escape(noun[-1])}|{re.escape(noun[0])}\w*:? \(?{check.number}(?![\d.,]?\d)"
    )
    if re.search(stated, text, re.IGNORECASE) and not (check.shown and len(lists) == 1 and not is_a_value):
        return False
    return not (is_a_value and occurs(lists[0].items[0].text, str(check.number)))
