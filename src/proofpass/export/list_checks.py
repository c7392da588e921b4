"""Assertions on lists: what is in them, how many, and in which order."""

from string import digits

from proofpass.export.asserting import NONE, VISIBLE, Case, containing
from proofpass.export.calls import PAGE, Call, Chain, Gap, Matching, Words, call
from proofpass.export.locating import css_of
from proofpass.export.text_checks import absent, column, present
from proofpass.grounding.subjects import rows
from proofpass.page.listings import Listing, item_texts, listing_of
from proofpass.page.tree import Node, Page
from proofpass.record import checks
from proofpass.record.checks import Condition, Phrase, Relation
from proofpass.text.matching import occurs


def _main(page: Page | None, scope: str, noun: str = "") -> list[Listing]:
    return rows.main_listings(rows.listings_in(page, scope) or [], noun) if page else []


def _as_written(name: Phrase, item: Node) -> str:
    """The row's own wording, where the sentence added a word like "order"."""
    return next(
        (text for text in (name.text, *item_texts(item)) if occurs(item.text, text) and occurs(name.text, text)), ""
    )


async def _has_row(every: Chain, name: str, near: Node, case: Case) -> list[str]:
    if not name:
        raise Gap("the row's name is not in its text")
    return await case.first((each.then("first"), VISIBLE) for each in await case.locating.naming(every, name, near))


async def listed(check: checks.Listed, case: Case) -> list[str]:
    name, holder = check.item, case.answer.holder
    if headed := await column(name, check.negated, case):
        return headed
    if holder and holder.tag == "select" and not listing_of(holder):
        options = (await case.locating.element(holder)).then("get_by_text", Words(name.text), exact=True)
        return await case.first([(options, NONE if check.negated else call("to_have_count", 1))])
    if check.negated:
        return await _not_listed(check, case)
    if listing := listing_of(case.holder):
        return await _has_row(await case.locating.rows(listing), _as_written(name, case.holder), case.holder, case)
    # Not just any text of the page, since a message may mention it.
    line = await case.locating.element(case.holder, by_text=not check.scope)
    return await case.first([(line.shown, containing(name.text))])


async def _not_listed(check: checks.Listed, case: Case) -> list[str]:
    name, lines = check.item.text, []
    for listing in _main(case.scene.page, check.scope):
        exactly, loosely, by_text = await case.locating.naming(await case.locating.rows(listing), name, listing.node)
        # An item that holds its name directly has no element inside it to find.
        bare = any(not inner.tag for item in listing.items for inner in item.children) or not listing.items
        lines += await case.first((each, NONE) for each in ([by_text] if bare else [loosely, exactly]))
    if lines or not occurs(case.scene.page.text, name):
        return lines or await absent(name, case)
    return await case.first(
        [(PAGE.then("locator", "tr, li, option").then("filter", has_text=Matching(name)).shown, NONE)]
    )


async def count(check: checks.Count, case: Case) -> list[str]:
    if check.noun.endswith(checks.IN_TOTAL) or not case.answer.seen.startswith(("the page says", "nothing", *digits)):
        raise Gap("it does not count the rows that are shown")
    if case.answer.seen.startswith("the page says") and check.relation is Relation.EQUALS and not check.negated:
        return await present(f"{check.number} {check.noun}", case)
    holder = case.answer.holder
    found = [listing] if holder and (listing := listing_of(holder)) else _main(case.scene.page, check.scope, check.noun)
    every = await case.locating.rows(found[0]) if len(found) == 1 else _vanished_rows(check, case)
    if check.condition and not (holder and holder.role == "option" and len(found[0].items) == check.number):
        if check.condition not in (Condition.CHECKED, Condition.SELECTED):
            raise Gap(f"it counts the rows that are {check.condition}")
        every = every.then("filter", has=PAGE.then("locator", ":checked, [aria-checked=true]"))
    return await case.first([_bounded(every, check)])


def _vanished_rows(check: checks.Count, case: Case) -> Chain:
    """An empty list often has no element, so its rows are known by how they were built before."""
    for page in (case.scene.start, *case.scene.earlier):
        for listing in (listing for listing in _main(page, check.scope, check.noun) if listing.items):
            return PAGE.then("locator", f"{css_of(listing.node)} {css_of(listing.items[0])}").shown
    raise Gap("the page has no list to count")


def _bounded(every: Chain, check: checks.Count) -> tuple[Chain, Call]:
    number = check.number
    if check.relation is Relation.EQUALS:
        return every, call("not_to_have_count" if check.negated else "to_have_count", number)
    at = number if check.relation in (Relation.MORE_THAN, Relation.AT_MOST) else number - 1
    is_there = (check.relation in (Relation.MORE_THAN, Relation.AT_LEAST)) != check.negated
    if at < 0:
        raise Gap("it holds for any list")
    return every.then("nth", at), VISIBLE if is_there else NONE


def _listing(check: checks.Only | checks.Order, case: Case) -> tuple[Listing, list[str]]:
    """The list, and its wording of each name."""
    listing = None if check.negated else listing_of(case.holder)
    found = [rows.named_rows(case.scene.page, name, [listing], loosely=True) for name in check.items] if listing else []
    written = [_as_written(name, items[0]) for name, items in zip(check.items, found, strict=False) if items]
    if not listing or len(list(filter(None, written))) < len(check.items):
        raise Gap("it is not about the rows of one list")
    return listing, written


async def only(check: checks.Only, case: Case) -> list[str]:
    listing, written = _listing(check, case)
    every = await case.locating.rows(listing)
    lines = await case.first([(every, call("to_have_count", len(written)))])
    for name in written:
        lines += await _has_row(every, name, listing.node, case)
    return lines


async def order(check: checks.Order, case: Case) -> list[str]:
    listing, written = _listing(check, case)
    in_order = call("to_contain_text", list(map(Matching, written)), use_inner_text=True)
    return await case.first([(await case.locating.rows(listing), in_order)])
