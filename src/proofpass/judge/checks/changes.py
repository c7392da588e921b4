"""Compares a value, or a number of rows, with what it was before the step or with a remembered value."""

from decimal import Decimal

from proofpass.judge.checks.answers import Answer, Scene, quoted, unknown
from proofpass.judge.checks.comparison import in_relation
from proofpass.judge.checks.operands import Figure, figure_of
from proofpass.judge.checks.spans import page_before
from proofpass.judge.checks.subjects import PARTLY_DRAWN, is_partly_drawn, said_by
from proofpass.page.difference import difference
from proofpass.page.tree import Page
from proofpass.record.bindings import Differs, Subject
from proofpass.record.checks import Relation, Unchanged
from proofpass.text.dates import dates_in
from proofpass.text.folding import quote, tidy

_NO_PAGE_BEFORE = "the page before the step is not in the record"


def unchanged(check: Unchanged, scene: Scene) -> Answer:
    start = page_before(scene.step) if scene.step else None
    if start is None:
        return unknown(_NO_PAGE_BEFORE)
    if start.url != scene.page.url:
        return Answer(False, f"the address became {scene.page.url}")
    changes = difference(start, scene.page)
    if changes.appeared:
        return Answer(False, f"new text: {quoted(changes.appeared)}")
    if changes.in_text:
        return Answer(False, f"text went: {quoted(changes.vanished)}" if changes.vanished else "the order changed")
    return Answer(True, "nothing changed")


def differs(test: Differs, scene: Scene) -> Answer:
    start = scene.page if test.than else page_before(scene.step) if scene.step else None
    if start is None:
        return unknown(_NO_PAGE_BEFORE)

    sides = ((test.was, start), (test.now, scene.page))
    if not test.counts and any(is_partly_drawn(each, page) for subjects, page in sides for each in subjects):
        return unknown(PARTLY_DRAWN)

    def read(subjects: tuple[Subject, ...], page: Page) -> str:
        return str(len(subjects)) if test.counts else tidy(said_by(subjects[0], Scene(page)))

    was, now = test.than or read(test.was, start), read(test.now, scene.page)
    seen = f"it is {quote(now)}, against {quote(was)}" if test.than else f"it was {quote(was)}, and is {quote(now)}"
    truth = _compare(test, was, now, start, scene.page)
    return unknown(f"{seen}, which cannot be compared so") if truth is None else Answer(truth, seen, scene.page.root)


def _compare(check: Differs, was: str, now: str, start: Page, page: Page) -> bool | None:
    old, new = figure_of(was, start), figure_of(now, page)
    if not check.by and check.relation is Relation.EQUALS:
        # A remembered 5 may stand for "$5.00"; two readings of one place are compared as they stand.
        is_same_figure = bool(check.than and old and new and old.value == new.value and _comparable(old, new))
        return tidy(was) == tidy(now) or is_same_figure
    if dates_in(was) or dates_in(now):
        days = [dates_in(was), dates_in(now)]
        is_plain = not check.by and all(len(found) == 1 for found in days) and days[0] != days[1]
        return in_relation(min(days[1]), check.relation, min(days[0])) if is_plain else None
    if old is None or new is None or not _comparable(old, new):
        return None
    if not check.by:
        return in_relation(new.value, check.relation, old.value)
    step = figure_of(check.by, page)
    if step is None:
        return None
    sign = -1 if check.relation is Relation.LESS_THAN else 1
    if step.unit == "%" != new.unit:
        return _is_share(old, new, 1 + sign * step.value)
    amount = step.value.scaleb(-2) if new.unit == "%" and not step.unit else step.value
    return new.value == old.value + sign * amount if _comparable(step, new) else None


def _is_share(old: Figure, new: Figure, share: Decimal) -> bool | None:
    """An app may round either way, but a figure that stood still proves no change."""
    exact, last_place = old.value * share, Decimal(1).scaleb(-max(old.places, new.places))
    if new.value == old.value and share != 1:
        return None if abs(exact - old.value) <= last_place / 2 else False
    return abs(new.value - exact) < last_place


def _comparable(first: Figure, second: Figure) -> bool:
    return not first.unit or not second.unit or first.unit == second.unit
