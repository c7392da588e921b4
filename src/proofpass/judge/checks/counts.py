"""How many there are: the rows of a list, the columns of a table, or the number that the page states."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import structs

from proofpass.judge import wording
from proofpass.judge.checks import comparison, rows
from proofpass.judge.checks.answers import Answer, Scene, agreed, quoted, unknown
from proofpass.judge.checks.answers import whole as whole_page
from proofpass.judge.checks.columns import headings_of
from proofpass.judge.checks.lists import extent_of, no_scope
from proofpass.judge.checks.readings import cell_text, fields_named
from proofpass.judge.checks.single import Unread
from proofpass.judge.checks.states import row_state
from proofpass.page import wording as page_wording
from proofpass.page.listings import Form, Listing, item_name
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import heading_text
from proofpass.page.tree import Page
from proofpass.record.checks import IN_TOTAL, Condition, Count
from proofpass.text.addresses import without_query
from proofpass.text.folding import fold, quote
from proofpass.text.patterns import deferred
from proofpass.text.words import has_run, words

_OF_THE_WORD_BEFORE = deferred(r"\([\d,]+\)")
_PART_OF_MORE = deferred(r"\d (?:out )?of \d|\bnext\b|\b(?:load|show) more\b")
_TOTAL_OF_RANGE = deferred(r"\d ?(?:-|–|to) ?[\d,]+ (?:out )?of (\d+(?:,\d{3})*)\b")


def count(check: Count, scene: Scene) -> Answer:
    if check.noun.endswith(IN_TOTAL):
        return _in_total(structs.replace(check, noun=check.noun.removesuffix(IN_TOTAL)), scene)
    return _of_columns(check, scene.page) or _of_options(check, scene.page) or _of_rows(check, scene)


def _in_total(check: Count, scene: Scene) -> Answer:
    """A list may show one page of them."""
    text = scene.page.text
    if not _PART_OF_MORE.search(fold(text)):
        return count(check, scene)
    totals = {int(found[1].replace(",", "")) for found in _TOTAL_OF_RANGE.finditer(fold(text))}
    if len(totals) == 1 and totals >= set(_stated_numbers(text, words(check.noun))) and not check.condition:
        lists = rows.main_listings(rows.listings_in(scene.page, "") or [], check.noun)
        if _counts_rows(check, scene.page, lists):
            return Answer(_fits(check, min(totals)), f"the page says that there are {min(totals)}")
    return unknown("the list may have more pages; say “rows” to count what is shown")


def _of_columns(check: Count, page: Page) -> Answer | None:
    if words(check.noun) != ("column",):
        return None
    headed = [listing.table for listing in rows.listings_in(page, check.scope) or () if listing.table]
    if len(headed) != 1 or not headed[0].headings:
        return unknown("found no list with columns to count")
    named = headings_of(headed[0])
    # A column of tick boxes or buttons has no heading, and not everyone counts it.
    counts = {len(named), len(headed[0].headings)}
    return agreed([Answer(_fits(check, n), f"the columns are {quoted(named)}") for n in counts], "the number")


def _of_options(check: Count, page: Page) -> Answer | None:
    is_of_options = check.scope and not check.condition and wording.OPTION.intersection(words(check.noun))
    fields = fields_named(whole_page(page), check.scope, exactly=True) if is_of_options else []
    if len(fields) != 1 or not (options := fields[0].raw.options):
        return None
    # Nor does everyone count "Choose one".
    counts = {len(options), sum(bool(option.value) for option in options)}
    seen = f"it offers {quoted(option.label for option in options)}"
    return agreed([Answer(_fits(check, n), seen, fields[0]) for n in counts], "the number")


def _of_rows(check: Count, scene: Scene) -> Answer:
    page = scene.page
    candidates = rows.listings_in(page, check.scope)
    if candidates is None:
        return no_scope(check.scope)
    if check.condition is Condition.SELECTED and (chosen := _list_of_chosen(candidates, check.noun)):
        return _count_of(Count(check.number, check.relation, check.noun), chosen, True)
    extent, noun = extent_of(page, check.scope), words(check.noun)
    stated = [] if check.condition else _stated_numbers(extent.text, noun)
    said = [Answer(_fits(check, number), f"the page says {number} {check.noun}") for number in stated]
    main = rows.main_listings(candidates, check.noun)
    qualifiers = set(noun) - wording.ANY_ITEM if len(noun) > 1 else set()
    if qualifiers and not (main and all(qualifiers <= listing.described_by for listing in main)):
        return agreed(said, "the number") if said else unknown(f"nothing on the page counts {quote(check.noun)}")
    if not main:
        return agreed(said, "the number") if said else _without_a_list(check, scene, extent)
    if not check.scope and (elsewhere := rows.under_another_heading(check.noun, page, main)):
        return elsewhere
    is_of_controls = noun and noun[-1] in wording.CONTROLS and not check.condition
    if is_of_controls or _is_of_a_column(noun, page, main) or _is_of_a_timetable(noun, main):
        return agreed(said, "the number") if said else unknown(f"it is not clear that the list is of {check.noun}")
    answer = agreed([_count_of(check, listing, len(main) == 1) for listing in main], "the list")
    if answer.truth is False and not _counts_rows(check, page, main):
        return (
            agreed(said, "the number")
            if said
            else unknown(f"it is not clear that the list is of {check.noun} ({answer.seen})")
        )
    if answer.truth and not any(statement.truth for statement in said) and _may_name_something_else(check, page, main):
        return unknown(f"it is not clear that the list is of {check.noun} ({answer.seen})")
    if answer.truth is False and len(main) > 1 and _fits(check, sum(len(listing.items) for listing in main)):
        return unknown(f"the number fits only if the lists are taken together ({answer.seen})")
    if answer.truth is False and noun != ("row",) and any(_fits(check, number) for number in _pieces(main)):
        return unknown(f"{answer.seen}, but their quantities add up to that; say “rows” to count what is shown")
    # The part may have been taken too narrowly, so a number that is stated outside it raises the doubt too.
    anywhere = _stated_numbers(page.text, noun) if answer.truth is False and not check.condition else []
    if fitting := [number for number in anywhere if _fits(check, number)]:
        return unknown(f"{answer.seen}, but the page says {fitting[0]} {check.noun}; say “rows” to count what is shown")
    return answer


def size_of(page: Page, noun: str, scope: str) -> int | Unread:
    """How many rows the one list of these has."""
    candidates = rows.listings_in(page, scope)
    if candidates is None:
        return Unread(no_scope(scope).seen)
    main, extent = rows.main_listings(candidates, noun), extent_of(page, scope)
    if not main and any(page_wording.NOTHING.search(fold(line)) for line in extent.text.split("\n") if len(line) < 120):
        return 0
    if len(main) != 1 or not _counts_rows(Count(0, noun=noun, scope=scope), page, main):
        return Unread(f"no single list is clearly of {noun}")
    if any(node.contains(main[0].node) or main[0].node.contains(node) for node in page.flagged(Flag.PARTIAL)):
        return Unread("the list was not fully read")
    counted = _count_of(Count(len(main[0].items), noun=noun), main[0], main[0].form is not Form.CARDS)
    return len(main[0].items) if counted.truth else Unread(counted.seen)


def _title_words(page: Page) -> tuple[str, ...]:
    headings = (node.text for node in page.with_role("heading"))
    return words(" ".join([page.title, page.url.replace("/", " "), *headings]))


def _columns(main: list[Listing], is_wanted: Callable[[tuple[str, ...]], bool]) -> Iterator[list[str]]:
    """The texts under each heading whose words are wanted."""
    for table in (listing.table for listing in main if listing.table):
        for column in (at for at, heading in table.headings.items() if is_wanted(words(heading_text(heading)))):
            yield [cell_text(row[column]) if column in row else "" for row in table.grid]


def _is_of_a_column(noun: tuple[str, ...], page: Page, main: list[Listing]) -> bool:
    """ "2 debits" is not about the rows of a table that leaves some cells under Debit blank, or repeats them."""
    if not noun or wording.ANY_ITEM.union(_title_words(page)).issuperset(noun):
        return False
    return any(not all(texts) or len(set(texts)) < len(texts) for texts in _columns(main, lambda said: said == noun))


def _is_of_a_timetable(noun: tuple[str, ...], main: list[Listing]) -> bool:
    """Under a heading for each day, "3 classes" are cells. Rows are meant only by that word, or by a column's name."""
    if noun == ("row",) or any(_columns(main, lambda said: said == noun)):
        return False
    return len(list(_columns(main, lambda said: not wording.WEEKDAYS.isdisjoint(said)))) > 1


def _pieces(main: list[Listing]) -> Iterator[int]:
    """The sum of a Quantity column, which "4 items" may mean."""
    for texts in _columns(main, lambda said: not wording.QUANTITIES.isdisjoint(said)):
        yield sum(int(found[0]) for text in texts if (found := re.search(r"\d{1,9}", text)))


def _is_word_for_rows(noun: str, page: Page, main: list[Listing]) -> bool:
    known = wording.ANY_ITEM.union(wording.OPTION, _title_words(page), *(listing.described_by for listing in main))
    return known.issuperset(words(noun))


def _counts_rows(check: Count, page: Page, main: list[Listing]) -> bool:
    """Whether "3 eggs" is surely about the rows of these lists, and not about something else on the page."""
    return bool(check.scope or check.condition) or _is_word_for_rows(check.noun, page, main)


def _may_name_something_else(check: Count, page: Page, main: list[Listing]) -> bool:
    """Three users are not "3 admins" where only one row says Admin, nor "3 files" beside "Files (5)", nor "3 fees"."""
    noun = words(check.noun)
    if not noun or check.condition or _is_word_for_rows(check.noun, page, main):
        return False
    saying = [has_run(words(item.text), noun) for listing in main for item in listing.items]
    if any(number != check.number for number in _stated_numbers(page.text, noun)):
        return True
    if any(saying):
        return not all(saying)
    after = (second for first, second in pairwise(words(page.text)) if first == noun[-1] and second.isdecimal())
    # An empty list has none of anything.
    is_common = noun[-1] in wording.COMMON_ROWS or noun[-1] in words(check.scope) or not saying
    return not is_common or any(int(number) != check.number for number in after)


def _list_of_chosen(candidates: list[Listing], noun: str) -> Listing | None:
    """In a pair of boxes, what is chosen is all that the box called "Chosen …" holds."""
    titles = [(word, *words(noun)) for word in ("chosen", "selected")]
    return next((listing for listing in candidates if words(listing.title)[: len(titles[0])] in titles), None)


def _fits(check: Count, number: int) -> bool:
    return comparison.in_relation(number, check.relation, check.number)


def _stated_numbers(text: str, noun: tuple[str, ...]) -> list[int]:
    # A plural begins as its singular does, which rules out most lines of a long table before they are cut into words.
    likely = (line for line in text.split("\n") if noun and noun[0][:2] in fold(line))
    lines = (words(_OF_THE_WORD_BEFORE.sub(" and ", line)) for line in likely)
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
