"""Checks on lists: what is in them, and in which order."""

from dataclasses import replace
from itertools import chain, pairwise

from proofpass.judge.checks import comparison, rows
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, missing_subject, no, quoted, unknown, yes
from proofpass.judge.checks.answers import whole as whole_page
from proofpass.judge.checks.columns import column_shown, is_in_another_column
from proofpass.judge.checks.readings import cell_text, column_named, fields_named, readings
from proofpass.judge.checks.scopes import find_scope
from proofpass.page import regions
from proofpass.page import wording as page_wording
from proofpass.page.listings import Form, Listing, item_name, items_around, listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Listed, Only, Order, Phrase, Sorted, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount
from proofpass.text.words import words


def no_scope(scope: str) -> Answer:
    return unknown(f"no list or part of the page is called {quote(scope)}")


def _contents(listings: list[Listing]) -> str:
    return f"the list has {quoted(item_name(item) for listing in listings for item in listing.items[:50])}"


def extent_of(page: Page, scope: str) -> Region:
    parts = find_scope(page, scope)
    return parts[0] if len(parts) == 1 else whole_page(page)


def listed(check: Listed, scene: Scene) -> Answer:
    page, name = scene.page, check.item
    if headed := column_shown(name, page):
        return headed
    fields = fields_named(whole_page(page), check.scope, exactly=True) if check.scope else []
    if len(fields) == 1 and fields[0].raw.options and fields[0].role == "combobox":
        labels = [option.label for option in fields[0].raw.options]
        return Answer(fold(name.text) in map(fold, labels), f"it offers {quoted(labels)}", fields[0])
    candidates = rows.listings_in(page, check.scope)
    if candidates is None:
        return no_scope(check.scope)
    main, extent = rows.main_listings(candidates), extent_of(page, check.scope)
    if found := rows.named_rows(page, name, main, loosely=False):
        if is_in_another_column(found, name.text, check.scope):
            return unknown(f"{quote(name.text)} is in the table, but not clearly under {quote(check.scope)}")
        return yes(f"the row {quote(found[0].doubtful_text)}", found[0])
    elsewhere = rows.named_rows(page, name, candidates, loosely=False) or _lines_saying(extent, name.text)
    if elsewhere and any(listing.form is Form.TABLE for listing in main):
        return unknown(f"{quote(name.text)} is on the page, but not in its table")
    if elsewhere and any(listing.items for listing in main) and all(map(_is_a_filter, elsewhere)):
        return unknown(f"{quote(name.text)} is on the page, but not clearly in a list")
    if elsewhere:
        return yes(quote(elsewhere[0].text), elsewhere[0])
    # "The account was deleted" is not shown by a list that never had a row of that name.
    is_a_kind = check.negated and name.wording is Wording.PROSE and not _was_ever_a_name(scene, name)
    if is_a_kind or not scene.is_literal(name):
        return unknown(f"nothing is named {quote(name.text)}; put the name in quotes if it is the page's own wording")
    if (
        check.scope
        and not candidates
        and "\n" not in extent.text
        and not page_wording.NOTHING.search(fold(extent.text))
    ):
        before = scene.start and rows.listings_in(scene.start, check.scope)
        if not before and occurs(page.text, name.text):
            return unknown(f"found no list in {quote(check.scope)}")
    if not check.negated and fold(name.text) in map(fold, extent.text.split("\n")):
        return unknown(f"{quote(name.text)} is on the page, but not clearly in a list")
    in_part = any(rows.mentions(item, name.text) for listing in candidates for item in listing.items)
    in_prose = not candidates and any(occurs(run.raw.text, name.text) for run in _content_runs(extent))
    alike = not check.scope and rows.resembles_something(page, name.text)
    if (in_part or in_prose or alike) and not _was_listed(scene, name):
        return unknown(f"only part of a row matches {quote(name.text)}: {_contents(main)}")
    return absent(_contents(main) if main else "there is no list", extent)


def _is_a_filter(node: Node) -> bool:
    """A chip or a tick box beside a list names what may be in it."""
    return node.closest(lambda up: up.role == "button" or up.tag == "label") is not None


def _content_runs(extent: Region) -> list[Node]:
    runs = (node for node in extent.nodes if not node.tag)
    return [
        run
        for run in runs
        if not regions.in_message(run) and not regions.in_chrome(run)
        if not page_wording.NOTHING.search(fold(run.raw.text))
    ]


def _lines_saying(extent: Region, name: str) -> list[Node]:
    """Text that is just this name, in a list that is not built as one."""
    return [
        run
        for run in _content_runs(extent)
        if fold(run.raw.text) == fold(name) and not run.closest(lambda up: up.tag == "h1") and not items_around(run)
    ]


def _was_listed(scene: Scene, name: Phrase) -> bool:
    before = scene.start and rows.listings_in(scene.start, "")
    return bool(scene.start and before and rows.named_rows(scene.start, name, before, loosely=False))


def _was_ever_a_name(scene: Scene, name: Phrase) -> bool:
    """A row's, or one that a step gave."""
    if name.text[:1].isupper() and name.text in scene.step_words:
        return True
    pages = filter(None, chain([scene.start], scene.earlier))
    return any(rows.named_rows(page, name, rows.listings_in(page, "") or [], loosely=True) for page in pages)


def only(check: Only, scene: Scene) -> Answer:
    candidates = rows.listings_in(scene.page, check.scope)
    if candidates is None:
        return no_scope(check.scope)
    found = []
    for name in check.items:
        answer = listed(Listed(name, check.scope), scene)
        if not answer.truth:
            return answer
        found.append(rows.named_rows(scene.page, name, candidates, loosely=False))
    homes = [{id(home): home for item in items if (home := listing_of(item))} for items in found]
    shared = [home for key, home in homes[0].items() if all(key in others for others in homes)]
    shared = rows.main_listings(shared)
    if not shared:
        return unknown("the names are not items of one list")
    named = [item for items in found for item in items]
    return agreed([_holds_only(listing, named, len(check.items)) for listing in shared], "the list")


def _holds_only(listing: Listing, named: list[Node], wanted: int) -> Answer:
    if all(item in named for item in listing.items) and len(listing.items) > wanted:
        return unknown(f"a name is on several rows: {_contents([listing])}")
    return Answer(len(listing.items) == wanted, _contents([listing]), listing.items[0], Region.of(listing.node))


def order(check: Order, scene: Scene) -> Answer:
    candidates = rows.listings_in(scene.page, check.scope)
    if candidates is None:
        return no_scope(check.scope)
    places = []
    for name in check.items:
        found = rows.named_rows(scene.page, name, rows.main_listings(candidates), loosely=False)
        found = found or rows.named_rows(scene.page, name, candidates, loosely=True)
        found = found or _lines_saying(extent_of(scene.page, check.scope), name.text)
        if not found:
            answer = listed(Listed(name, check.scope), scene)
            gone = f"{quote(name.text)} is not listed"
            return missing_subject(gone, whole_page(scene.page)) if answer.truth is False else unknown(answer.seen)
        places.append(found)
    seen = "in this order: " + quoted(
        name.text for _, name in sorted(zip(places, check.items, strict=True), key=lambda pair: pair[0][0].index)
    )
    if all(earlier[-1].index < later[0].index for earlier, later in pairwise(places)):
        return yes(seen, places[0][0])
    if any(later[-1].index < earlier[0].index for earlier, later in pairwise(places)):
        return no(seen)
    return unknown("a name is on several rows, or two are on one row")


def is_sorted(check: Sorted, scene: Scene) -> Answer:
    candidates = rows.listings_in(scene.page, "") or []
    tables = [listing.table for listing in candidates if listing.table]
    columns = [(table, column) for table in tables if (column := column_named(table, check.column)) is not None]
    main = rows.main_listings(candidates)
    if len(columns) == 1:
        table, column = columns[0]
        node = table.node
        texts = [text for row in table.rows if (cell := table.cell(row, column)) and (text := cell_text(cell))]
    elif not columns and len(main) == 1 and not main[0].table:
        node, texts = main[0].node, [_value_on_card(item, check.column) for item in main[0].items]
        if not all(texts):
            return unknown(f"not every item of the list clearly has one {quote(check.column)}")
    else:
        return unknown(f"{len(columns) or 'no'} tables have a column {quote(check.column)}")
    if len(set(texts)) < 2:
        return unknown("fewer than two different values cannot show an order")
    answer = Answer(comparison.in_order(texts[::-1] if check.descending else texts), quoted(texts), node)
    return replace(answer, reads_all_of=Region.of(node))


def _value_on_card(item: Node, name: str) -> str:
    """Its labelled value, its one sum of money, or its heading. Empty if it has none, or several."""
    found = [each.text for each in next(filter(None, readings(Region.of(item), name)), []) if each.certain]
    if not found and words(name) in (("price",), ("cost",)):
        shown = (run.raw.text for run in item.runs() if not run.closest(lambda up: up.has(Flag.STRUCK)))
        found = [text for text in shown if (amount := read_amount(text)) and amount.unit not in ("", "%")]
    if not found and words(name) in (("name",), ("title",)):
        found = [node.text for node in item.subtree() if node.role == "heading"]
    return found[0] if len(found) == 1 else ""
