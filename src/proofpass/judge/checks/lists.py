"""Checks on lists: what is in them, how many, and in which order."""

from dataclasses import replace
from itertools import pairwise

from proofpass.judge import wording
from proofpass.judge.checks import comparison, rows
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, missing_subject, no, quoted, unknown, yes
from proofpass.judge.checks.answers import whole as whole_page
from proofpass.judge.checks.readings import cell_text, column_named, fields_named
from proofpass.judge.checks.scopes import find_scope
from proofpass.judge.checks.single import Unread
from proofpass.judge.checks.states import row_state
from proofpass.page import regions
from proofpass.page import wording as page_wording
from proofpass.page.listings import Form, Listing, item_name, items_around, listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Condition, Count, Listed, Only, Order, Phrase, Sorted
from proofpass.text.addresses import without_query
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import words


def _no_scope(scope: str) -> Answer:
    return unknown(f"no list or part of the page is called {quote(scope)}")


def _contents(listings: list[Listing]) -> str:
    return f"the list has {quoted(item_name(item) for listing in listings for item in listing.items[:50])}"


def _extent(page: Page, scope: str) -> Region:
    parts = find_scope(page, scope)
    return parts[0] if len(parts) == 1 else whole_page(page)


def listed(check: Listed, scene: Scene) -> Answer:
    page, name = scene.page, check.item
    fields = fields_named(whole_page(page), check.scope, exactly=True) if check.scope else []
    if len(fields) == 1 and fields[0].raw.options and fields[0].role == "combobox":
        labels = [option.label for option in fields[0].raw.options]
        return Answer(fold(name.text) in map(fold, labels), f"it offers {quoted(labels)}", fields[0])
    candidates = rows.listings_in(page, check.scope)
    if candidates is None:
        return _no_scope(check.scope)
    main, extent = rows.main_listings(candidates), _extent(page, check.scope)
    if found := rows.named_rows(page, name, main, loosely=False):
        return yes(f"the row {quote(found[0].doubtful_text)}", found[0])
    elsewhere = rows.named_rows(page, name, candidates, loosely=False) or _lines_saying(extent, name.text)
    if elsewhere and any(listing.form is Form.TABLE for listing in main):
        return unknown(f"{quote(name.text)} is on the page, but not in its table")
    if elsewhere:
        return yes(quote(elsewhere[0].text), elsewhere[0])
    if not scene.is_literal(name):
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


def count(check: Count, scene: Scene) -> Answer:
    page = scene.page
    candidates = rows.listings_in(page, check.scope)
    if candidates is None:
        return _no_scope(check.scope)
    if check.condition is Condition.SELECTED and (chosen := _list_of_chosen(candidates, check.noun)):
        return _count_of(Count(check.number, check.relation, check.noun), chosen, True)
    extent, noun = _extent(page, check.scope), words(check.noun)
    stated = [] if check.condition else _stated_numbers(extent.text, noun)
    said = [Answer(_fits(check, number), f"the page says {number} {check.noun}") for number in stated]
    main = rows.main_listings(candidates, check.noun)
    qualifiers = set(noun) - wording.ANY_ITEM if len(noun) > 1 else set()
    if qualifiers and not (main and all(qualifiers <= listing.described_by for listing in main)):
        return agreed(said, "the number") if said else unknown(f"nothing on the page counts {quote(check.noun)}")
    if not main:
        return agreed(said, "the number") if said else _without_a_list(check, scene, extent)
    answer = agreed([_count_of(check, listing, len(main) == 1) for listing in main], "the list")
    if answer.truth is False and not _counts_rows(check, page, main):
        return (
            agreed(said, "the number")
            if said
            else unknown(f"it is not clear that the list is of {check.noun} ({answer.seen})")
        )
    # The part may have been taken too narrowly, so a number that is stated outside it raises the doubt too.
    anywhere = _stated_numbers(page.text, noun) if answer.truth is False and not check.condition else []
    if fitting := [number for number in anywhere if _fits(check, number)]:
        return unknown(f"{answer.seen}, but the page says {fitting[0]} {check.noun}; say “rows” to count what is shown")
    return answer


def size_of(page: Page, noun: str, scope: str) -> int | Unread:
    """How many rows the one list of these has."""
    candidates = rows.listings_in(page, scope)
    if candidates is None:
        return Unread(_no_scope(scope).seen)
    main, extent = rows.main_listings(candidates, noun), _extent(page, scope)
    if not main and any(page_wording.NOTHING.search(fold(line)) for line in extent.text.split("\n") if len(line) < 120):
        return 0
    if len(main) != 1 or not _counts_rows(Count(0, noun=noun, scope=scope), page, main):
        return Unread(f"no single list is clearly of {noun}")
    if any(node.contains(main[0].node) or main[0].node.contains(node) for node in page.flagged(Flag.PARTIAL)):
        return Unread("the list was not fully read")
    counted = _count_of(Count(len(main[0].items), noun=noun), main[0], main[0].form is not Form.CARDS)
    return len(main[0].items) if counted.truth else Unread(counted.seen)


def _counts_rows(check: Count, page: Page, main: list[Listing]) -> bool:
    """Whether "3 eggs" is surely about the rows of these lists, and not about something else on the page."""
    titles = words(
        " ".join([page.title, page.url.replace("/", " "), *(node.text for node in page.with_role("heading"))])
    )
    known = wording.ANY_ITEM.union(wording.OPTION, titles, *(listing.described_by for listing in main))
    return bool(check.scope or check.condition) or known.issuperset(words(check.noun))


def _list_of_chosen(candidates: list[Listing], noun: str) -> Listing | None:
    """In a pair of boxes, what is chosen is all that the box called "Chosen …" holds."""
    titles = [(word, *words(noun)) for word in ("chosen", "selected")]
    return next((listing for listing in candidates if words(listing.title)[: len(titles[0])] in titles), None)


def _fits(check: Count, number: int) -> bool:
    return comparison.in_relation(number, check.relation, check.number)


def _stated_numbers(text: str, noun: tuple[str, ...]) -> list[int]:
    # A plural begins as its singular does, which rules out most lines of a long table before they are cut into words.
    lines = (words(line) for line in text.split("\n") if noun[0][:2] in fold(line)) if noun else ()
    return [
        int(word.replace(",", ""))
        for line in lines
        for at, word in enumerate(line)
        if word.replace(",", "").isdecimal() and line[at + 1 : at + 1 + len(noun)] == noun
    ]


def _count_of(check: Count, listing: Listing, alone: bool) -> Answer:
    items = listing.items
    if check.condition:
        states = [row_state(item, check.condition).truth for item in items]
        if None in states:
            return unknown(f"not every row shows whether it is {check.condition}")
        items = [item for item, state in zip(items, states, strict=True) if state]
    fits = _fits(check, len(items))
    seen = f"{len(items)} {check.condition or 'listed'}" + (f": {quoted(map(item_name, items[:50]))}" if items else "")
    recognised = set(words(check.noun)) & listing.described_by or page_wording.marked_as(
        [*items, listing.node][0], "item"
    )
    if listing.form is Form.CARDS and not recognised and not (fits and alone):
        return unknown(f"it is not clear that these are the {check.noun or 'rows'} meant ({seen})")
    return Answer(fits, seen, items[0] if items else None, Region.of(listing.node))


def _without_a_list(check: Count, scene: Scene, extent: Region) -> Answer:
    start = scene.start
    earlier = (
        rows.listings_in(start, check.scope)
        if start and without_query(start.url) == without_query(scene.page.url)
        else None
    )
    says_so = any(page_wording.NOTHING.search(fold(line)) for line in extent.text.split("\n") if len(line) < 120)
    if (earlier or says_so) and (check.number == 0 or _counts_rows(check, scene.page, earlier or [])):
        return Answer(_fits(check, 0), "nothing is listed", reads_all_of=extent)
    return unknown(f"found no list of {check.noun or 'rows'} to count")


def only(check: Only, scene: Scene) -> Answer:
    candidates = rows.listings_in(scene.page, check.scope)
    if candidates is None:
        return _no_scope(check.scope)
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
        return _no_scope(check.scope)
    places = []
    for name in check.items:
        found = rows.named_rows(scene.page, name, rows.main_listings(candidates), loosely=False)
        found = found or rows.named_rows(scene.page, name, candidates, loosely=True)
        found = found or _lines_saying(_extent(scene.page, check.scope), name.text)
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
    tables = [listing.table for listing in rows.listings_in(scene.page, "") or () if listing.table]
    columns = [(table, column) for table in tables if (column := column_named(table, check.column)) is not None]
    if len(columns) != 1:
        return unknown(f"{len(columns) or 'no'} tables have a column {quote(check.column)}")
    table, column = columns[0]
    texts = [text for row in table.rows if (cell := table.cell(row, column)) and (text := cell_text(cell))]
    if len(set(texts)) < 2:
        return unknown("fewer than two different values cannot show an order")
    answer = Answer(comparison.in_order(texts[::-1] if check.descending else texts), quoted(texts), table.node)
    return replace(answer, reads_all_of=Region.of(table.node))
