"""Assertions on lists: what is in them, how many, and in which order."""

from proofpass.export.asserting import NONE, VISIBLE, Case
from proofpass.export.calls import PAGE, Chain, Gap, Matching, call
from proofpass.export.locating import css_of
from proofpass.export.text_checks import absent
from proofpass.grounding.subjects import rows
from proofpass.page.listings import Listing, item_texts, listing_of, listings
from proofpass.page.tree import Node, Page
from proofpass.record import checks
from proofpass.record.bindings import Exists, InOrder, InState
from proofpass.record.checks import Condition, Relation
from proofpass.text.matching import occurs


def _main(page: Page | None, scope: str, noun: str = "") -> list[Listing]:
    return rows.main_listings(rows.listings_in(page, scope) or [], noun) if page else []


def _as_written(name: str, items: list[Node]) -> str:
    """The row's own wording, where the sentence added a word like "order"."""
    texts = ((item, text) for item in items for text in (name, *item_texts(item)))
    if found := [text for item, text in texts if occurs(item.text, text) and occurs(name, text)]:
        return max(found, key=len)
    raise Gap("the row's name is not in its text")


async def has_row(name: str, items: list[Node], listing: Listing, case: Case) -> list[str]:
    named = await case.locating.naming(await case.locating.rows(listing), _as_written(name, items), items[0])
    return await case.first((each.then("first"), VISIBLE) for each in named)


async def not_listed(name: str, case: Case) -> list[str]:
    lines = []
    for listing in _main(case.at.page, case.scope):
        exactly, loosely, by_text = await case.locating.naming(await case.locating.rows(listing), name, listing.node)
        # An item that holds its name directly has no element inside it to find.
        bare = any(not inner.tag for item in listing.items for inner in item.children) or not listing.items
        lines += await case.first((each, NONE) for each in ([by_text] if bare else [loosely, exactly]))
    if lines or not occurs(case.at.page.text, name):
        return lines or await absent(name, case)
    anywhere = PAGE.then("locator", "tr, li, option").then("filter", has_text=Matching(name))
    return await case.first([(anywhere.shown, NONE)])


async def counted(test: Exists | InState, case: Case) -> list[str]:
    reading, quantity = case.reading, test.quantity
    homes = (each for each in case.at.page.derived(listings) if each.node.index == test.within)
    listing, noun = next(homes, None), getattr(reading, "noun", "")
    if not quantity or (test.subjects and not listing) or noun.endswith(checks.IN_TOTAL):
        raise Gap("it does not count the rows that are shown")
    every = await case.locating.rows(listing) if listing else _vanished_rows(noun, case)
    if isinstance(test, InState):
        if test.condition not in (Condition.CHECKED, Condition.SELECTED):
            raise Gap(f"it counts the rows that are {test.condition}")
        every = every.then("filter", has=PAGE.then("locator", ":checked, [aria-checked=true]"))
    relation, number = quantity.relation, quantity.number
    if relation is not Relation.EQUALS:
        at = number if relation in (Relation.MORE_THAN, Relation.AT_MOST) else number - 1
        if at < 0:
            raise Gap("it holds for any list")
        is_there = (relation in (Relation.MORE_THAN, Relation.AT_LEAST)) != test.negated
        return await case.first([(every.then("nth", at), VISIBLE if is_there else NONE)])
    lines = await case.first([(every, call("not_to_have_count" if test.negated else "to_have_count", number))])
    if isinstance(reading, checks.Only) and listing:
        for name in reading.items:
            lines += await has_row(case.row_name(name), listing.items, listing, case)
    return lines


def _vanished_rows(noun: str, case: Case) -> Chain:
    """An empty list often has no element, so its rows are known by how they were built before."""
    for page in (case.at.start, *case.at.earlier):
        for listing in (listing for listing in _main(page, case.scope, noun) if listing.items):
            return PAGE.then("locator", f"{css_of(listing.node)} {css_of(listing.items[0])}").shown
    raise Gap("the page has no list to count")


async def in_order(test: InOrder, case: Case) -> list[str]:
    groups = [[case.at.page.nodes[index] for index in group] for group in test.groups]
    listing = listing_of(groups[0][0])
    if not isinstance(case.reading, checks.Order) or not listing or any(g[0] not in listing.items for g in groups):
        raise Gap("it is not about the rows of one list")
    names = [Matching(_as_written(name.text, group)) for name, group in zip(case.reading.items, groups, strict=True)]
    return await case.first([(await case.locating.rows(listing), call("to_contain_text", names, use_inner_text=True))])
