"""Proposes that "12 results" or "Showing 1–10 of 57" stands over that many rows."""

import re
from collections.abc import Iterator

from proofpass.grounding.subjects import rows
from proofpass.oracles import doubts
from proofpass.oracles.badges import counts_of
from proofpass.oracles.entries import cells_in, stretches
from proofpass.oracles.equating import equate
from proofpass.oracles.lines import SAMPLED_ROWS, all_lines
from proofpass.oracles.wording import nouns, pattern, says
from proofpass.page import figures, names, regions, wording
from proofpass.page.listings import Form, Listing, listings, shape
from proofpass.page.snapshot import Flag
from proofpass.page.tables import cells
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Equation, Topic
from proofpass.record.operands import Constant, Operand, Rows, Spot, minus, plus
from proofpass.text.folding import fold, tidy
from proofpass.text.words import singular, words

_NUMBER = r"\d{1,3}(?:[,.]\d{3})+|\d{1,7}"
_OPENING = rf"(?:{pattern('count_opening').pattern} (?:(?:items|rows|results|entries) )?)?"
_CLOSING = rf"(?: {pattern('count_closing').pattern})?(?:[.!]|,? {pattern('count_going_on').pattern}.*| ?[(·|].*)?"
_NOUN = r"(?P<noun>[^\W\d]+)"
_CLAIMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_OPENING}(?P<first>{_NUMBER}) ?(?:[-–]|to) ?(?P<count>{_NUMBER}) of (?:{_NUMBER})(?: {_NOUN})?{_CLOSING}",
        rf"(?:showing|displaying) (?P<count>{_NUMBER}) (?:out )?of (?P<of>{_NUMBER})(?: {_NOUN})?{_CLOSING}",
        rf"{_OPENING}(?P<count>{_NUMBER}) (?:(?:search|matching) )?{_NOUN}{_CLOSING}",
        rf"(?:(?:search|all) )?{_NOUN} \((?P<count>{_NUMBER})\)",
    )
]
_MOST_CLAIMS = 40
_FARTHEST = 300


def counts(page: Page) -> Iterator[Equation]:
    short = (cell for stretch in stretches(page) for cell in cells_in(page, *stretch) if 4 < len(cell[0]) < 120)
    found = (claim.fullmatch(page.text, *cell.span()) for cell in short for claim in _CLAIMS)
    claims = [claim for claim in found if claim and _speaks_for_the_page(figures.run_at(page, claim.start()))]
    for claim in claims[:_MOST_CLAIMS]:
        noun, listing = singular((claim["noun"] or "row").lower()), list_beside(page, claim.start(), claim.end())
        if listing and (noun in nouns("any_item") or noun in _called(listing)):
            yield _count(page, claim, listing, noun)


def _speaks_for_the_page(run: Node) -> bool:
    """A number on a tab, in a row, in a message or in the header counts something else."""
    elsewhere = ("row", "listitem", "article", "banner", "alert", "dialog")
    if run.closest(lambda up: up.has(Flag.CONTROL) or (up.role in elsewhere and up.size < 200)):
        return False
    return not any(says(" ".join(wording.markup_words(up)), "cart") for up in list(run.lineage())[1:3])


def _called(listing: Listing) -> set[str]:
    """A column of "Nights" does not make its rows nights, so only titles count."""
    page = listing.node.page
    titles = [page.title, listing.title, *(node.text for node in page.with_role("heading") if node.tag == "h1")]
    return set(words(" ".join(title for title in titles if not _CLAIMS[2].fullmatch(title) or title == listing.title)))


def list_beside(page: Page, start: int, end: int) -> Listing | None:
    """The one list in the smallest box round this text that has any, if it is near."""
    content = [listing for listing in page.derived(listings) if listing.is_content and listing.form is not Form.OPTIONS]
    run = figures.run_at(page, start)
    content = [
        listing
        for listing in content
        if not (listing.items and listing.items[0].index <= run.index <= listing.items[-1].last)
    ]
    for box in run.lineage():
        if found := rows.main_listings([listing for listing in content if box.contains(listing.node)]):
            node = found[0].node
            return found[0] if len(found) == 1 and max(node.start - end, start - node.end) <= _FARTHEST else None
    return None


def _count(page: Page, claim: re.Match[str], listing: Listing, noun: str) -> Equation:
    said, parts = tidy(claim[0]), claim.groupdict()
    size = figures.rows_before_the_sums(listing.table) if listing.table and listing.items else len(listing.items)
    shown: Operand = (
        Rows(tuple(item.index for item in listing.items[:size])) if size else Rows(within=listing.node.index)
    )
    stated, ways = Spot(*claim.span("count"), said), [shown]
    doubt = irregularity(listing) or _elsewhere(page, claim, listing)
    number = int(re.sub(r"\D", "", claim["count"]))
    if parts.get("first") and number:
        ways = [minus(plus(Spot(*claim.span("first"), "its first"), shown), Constant("1"))]
    elif not parts.get("of") and number > size and listing.items:
        doubt = doubt or _more_rows(page, listing, number, said)
    elif not number and listing.form is not Form.TABLE:
        doubt = doubt or "the list may be of suggestions"
    if noun in ("item", "product") and says(page.text[:20_000], "quantity", "cart"):
        carts = [lines for lines in page.derived(all_lines) if lines.items[0] in listing.items[:1]]
        ways = list(counts_of(carts[0])) if carts and carts[0].quantities else ways
        if figures.value_fields(listing.node) and len(ways) == 1 and noun == "item":
            doubt = doubt or "it may count pieces, and not rows"
    return equate(page, stated, ways, doubt=doubt, topic=Topic.COUNT)


def _elsewhere(page: Page, claim: re.Match[str], listing: Listing) -> str:
    """Why the number may be about something other than this list."""
    node = listing.node
    near = page.text[max(claim.start() - 30, 0) : claim.end() + 30]
    title = regions.heading_over(node)
    if says(near, "cart") and not (title and says(title.text, "cart")) and not says(claim[0], "found"):
        return "it may count the cart" if fold(claim["noun"] or "").startswith("item") else ""
    if title and (says(title.text, "excerpt") or (title.start > claim.end() and not says(claim[0], "found"))):
        return "the list has a heading of its own"
    inner = (other for other in page.derived(listings) if other is not listing and node.contains(other.node))
    if not listing.table and any(other.items and other.items[0].size > 5 for other in inner):
        return "the items may stand in groups"
    return ""


def irregularity(listing: Listing) -> str:
    """Why not every item may be one record, or not every record an item."""
    sample = listing.items[:SAMPLED_ROWS]
    if listing.table:
        is_uneven = len({len(cells(row)) for row in sample}) > 1 or listing.node.role == "treegrid"
        is_uneven = is_uneven or any(node.has(Flag.EXPANDED) for row in sample for node in row.subtree())
    else:
        first = sample[0] if sample else listing.node
        strays = (
            child
            for child in listing.node.children[: 2 * SAMPLED_ROWS]
            if child not in listing.items[: 2 * SAMPLED_ROWS]
        )
        is_uneven = len(set(map(shape, sample))) > 1 or any(
            c.tag == first.tag and c.size * 2 > first.size for c in strays
        )
        is_uneven = is_uneven or any(
            node.role == "listitem" for item in sample for node in item.subtree()[1:] if item.role == "listitem"
        )
    if is_uneven or any(says(item.text, "promoted") for item in sample):
        return "not every row may be a record of the same kind"
    return ""


def _more_rows(page: Page, listing: Listing, number: int, said: str) -> str:
    size = len(listing.items)
    # A list that grows as it is scrolled shows no sign of that, except a round first batch.
    is_a_batch = size >= 6 and (size % 5 == 0 or size % 6 == 0 or size % 8 == 0) and number - size > 1
    after = fold(page.text[listing.node.end : listing.node.end + 80])
    if is_a_batch or number >= 2 * size > 4 or doubts.is_paged(listing.items) or wording.PROGRESS.search(after):
        return doubts.MORE_ROWS
    beside = doubts.controls_beside(listing.items)
    if not says(said, "found") and any(map(_narrows, beside)):
        return "a filter may hide some of the rows"
    return ""


def _narrows(control: Node) -> bool:
    if control.has(Flag.CHECKED | Flag.SELECTED) and control.role != "link":
        return True
    if control.raw.options:
        return not control.raw.options[0].selected and not says(names.label(control), "sorting")
    return control.has(Flag.EDITABLE) and bool(control.raw.value)
