"""Compares a value, or a number of rows, with what it was before the step or with a remembered value."""

from decimal import Decimal

from proofpass.judge.checks import counts, single
from proofpass.judge.checks.answers import Answer, Scene, unknown
from proofpass.judge.checks.comparison import in_relation
from proofpass.judge.checks.operands import Figure, figure_of
from proofpass.judge.checks.single import Unread
from proofpass.judge.checks.spans import OTHER_USER, follows_other_user, page_before
from proofpass.page.tree import Page
from proofpass.record.checks import Changed, Relation
from proofpass.text.dates import dates_in
from proofpass.text.folding import quote, tidy


def changed(check: Changed, scene: Scene) -> Answer:
    start = page_before(scene.step) if scene.step else scene.start
    if not check.than and start is None:
        if follows_other_user(scene.step):
            return unknown(f"{OTHER_USER}, and this user had seen no page before it")
        return unknown("no step has acted yet, so there is no page before it")
    was, now = check.than or _read(check, start or scene.page), _read(check, scene.page)
    if isinstance(was, Unread):
        return unknown(f"before the step, {was.why}")
    if isinstance(now, Unread):
        return unknown(now.why)
    seen = f"it is {quote(now)}, against {quote(was)}" if check.than else f"it was {quote(was)}, and is {quote(now)}"
    truth = _compare(check, was, now, start or scene.page, scene.page)
    return unknown(f"{seen}, which cannot be compared so") if truth is None else Answer(truth, seen, scene.page.root)


def _read(check: Changed, page: Page) -> str | Unread:
    if check.noun:
        counted = counts.size_of(page, check.noun, check.scope)
        return counted if isinstance(counted, Unread) else str(counted)
    found = (
        single.located(page, check.locator)
        if check.locator
        else single.named(page, check.names, check.row, check.scope)
    )
    if isinstance(found, Unread):
        return found
    if not found.certain and not figure_of(found.text, page):
        return Unread(f"{quote(found.text)} stands beside that name, but may not be its value")
    return found.text


def _compare(check: Changed, was: str, now: str, start: Page, page: Page) -> bool | None:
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
    difference = step.value.scaleb(-2) if new.unit == "%" and not step.unit else step.value
    return new.value == old.value + sign * difference if _comparable(step, new) else None


def _is_share(old: Figure, new: Figure, share: Decimal) -> bool | None:
    """An app may round either way, but a figure that stood still proves no change."""
    exact, last_place = old.value * share, Decimal(1).scaleb(-max(old.places, new.places))
    if new.value == old.value and share != 1:
        return None if abs(exact - old.value) <= last_place / 2 else False
    return abs(new.value - exact) < last_place


def _comparable(first: Figure, second: Figure) -> bool:
    return not first.unit or not second.unit or first.unit == second.unit
