"""Binds a claim about how many there are: rows, columns, options, or the number that the page states."""

import re

from msgspec import structs

from proofpass.grounding.claims.items import extent_of, is_the_list, no_scope, says_none
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.subjects import rows, wording
from proofpass.grounding.subjects.controls import controls_named
from proofpass.grounding.subjects.labels import Labelled, best_values, column_named, fields_named
from proofpass.grounding.subjects.parts import find_scope, naming_words
from proofpass.judge.checks.answers import whole
from proofpass.judge.checks.comparison import in_relation
from proofpass.judge.checks.states import state_of
from proofpass.judge.checks.subjects import content_of
from proofpass.page import regions
from proofpass.page import wording as page_wording
from proofpass.page.listings import Form, Listing, items_around, shape
from proofpass.page.regions import Region
from proofpass.page.tables import column_heading, heading_text
from proofpass.page.tree import Node, Page
from proofpass.record.bindings import Aspect, Doubt, Exists, InState, Part, Quantity, Shows, Subject
from proofpass.record.checks import IN_TOTAL, Condition, Count, Phrase
from proofpass.text.folding import fold, quote
from proofpass.text.words import has_run, words

_NUMBER = re.compile(r"(?<![\w.,:/#(-])\d{1,3}(?:,\d{3})+(?![\d,])|(?<![\w.,:/#(-])\d{1,9}(?![\w.,:/-])")
_PART_OF_MORE = re.compile(r"\d (?:out )?of \d|\bnext\b|\b(?:load|show) more\b")
_OF_A_PART = re.compile(r"(?<![\d–-])\d+ (?:out )?of $")
_TOTAL_OF_RANGE = re.compile(r"\d ?(?:-|–|to) ?[\d,]+ (?:out )?of (\d+(?:,\d{3})*)\b")
_LONGEST_STATEMENT = 200


def count(check: Count, at: Situation) -> Found:
    if check.noun.endswith(IN_TOTAL):
        return _in_total(structs.replace(check, noun=check.noun.removesuffix(IN_TOTAL)), at)
    return _of_the_interface(check, at) or _of_rows(check, at)


def _quantity(check: Count) -> Quantity:
    return Quantity(check.relation, check.number)


def _stated(check: Count, values: list[Labelled], *, likely: bool = False) -> Found:
    test = Shows(tuple(each.subject for each in values), expected=Phrase(str(check.number)), relation=check.relation)
    return Found(test, likely, f"the number of {check.noun} that the page states")


def _in_total(check: Count, at: Situation) -> Found:
    """A list may show one page of them."""
    page = at.page
    if not _PART_OF_MORE.search(fold(page.text)):
        return count(check, at)
    totals = [
        Labelled(found[1], node) for node in _short_lines(whole(page)) for found in _TOTAL_OF_RANGE.finditer(node.text)
    ]
    lists = rows.main_listings(rows.listings_in(page, "") or [], check.noun)
    stated = _stated_numbers(whole(page), check.noun)
    if totals and _is_word_for_rows(check.noun, page, lists) and {each.text for each in stated} <= {totals[0].text}:
        return _stated(check, totals)
    if stated and not totals and not check.condition:
        return _stated(check, stated, likely=True)
    return unbound(Doubt.EVIDENCE, "the list may have more pages; say “rows” to count what is shown")


def _either_way(check: Count, some: list[Subject], more: list[Subject], at: Situation, looked_at: str) -> Found:
    """Not everyone counts a column with no heading, or the option "Choose one"."""
    tests = [Exists(tuple(subjects), _quantity(check)) for subjects in (some, more)]
    if at.truth_of(tests[0]) != at.truth_of(tests[1]):
        return unbound(Doubt.AMBIGUOUS, f"there are {len(some)} or {len(more)}, depending on what is counted")
    return Found(tests[0], looked_at=looked_at)


def _of_the_interface(check: Count, at: Situation) -> Found | None:
    page, noun = at.page, words(check.noun)
    if check.condition or not noun:
        return None
    if noun == ("column",):
        headed = [
            each.table for each in rows.listings_in(page, check.scope) or () if each.table and each.table.headings
        ]
        if len(headed) != 1:
            return unbound(Doubt.NO_SUBJECT, "found no list with columns to count")
        cells = list(headed[0].headings.values())
        return _either_way(
            check, [c.index for c in cells if heading_text(c)], [c.index for c in cells], at, "the columns"
        )
    fields = fields_named(whole(page), check.scope, exactly=True) if check.scope and noun[-1] in wording.OPTION else []
    if len(fields) == 1 and (options := fields[0].raw.options):
        every = [Part(fields[0].index, aspect=Aspect.OPTION, which=n) for n in range(len(options))]
        return _either_way(check, [each for each in every if options[each.which].value], list(every), at, "the options")
    if noun[-1] in wording.CONTROLS or noun[-2:] == ("error", "message"):
        name = check.noun.rpartition(" ")[0]
        found = (
            page.derived(regions.errors)
            if "error" in noun
            else controls_named(name, noun[-1], [extent_of(page, check.scope)])[0]
        )
        if not found or not (name or "error" in noun):
            return unbound(Doubt.NO_SUBJECT, f"it is not clear which {check.noun} are meant")
        return Found(
            Exists(tuple(node.index for node in found), _quantity(check), within=0),
            "error" in noun,
            f"the {check.noun}",
        )
    return None


def _of_rows(check: Count, at: Situation) -> Found:
    page, candidates = at.page, rows.listings_in(at.page, check.scope)
    if candidates is None:
        return no_scope(check.scope, page)
    tables = [each for each in rows.listings_in(page, "") or [] if each.form is Form.TABLE]
    if check.scope and at.sentence and rows.named_rows(page, Phrase(check.scope), tables, loosely=False):
        return unbound(Doubt.NO_SUBJECT, f"{quote(check.scope)} is in a row, and is no list")
    if check.condition is Condition.SELECTED and not any(each.form is Form.TABLE for each in candidates):
        # What is chosen may stand in a list of its own, under that word.
        titled = [each for each in candidates if words(each.title)[:1] in (("chosen",), ("selected",))]
        if len(titled) == 1 and has_run(words(titled[0].title), words(check.noun)):
            return _of_list(structs.replace(check, condition=None), titled[0])
    extent, main = extent_of(page, check.scope), rows.main_listings(candidates, check.noun)
    if rows.is_under_another_heading(check.noun, page, main) and not naming_words(check.scope):
        section = rows.section_of(check.noun, page)[0]
        main = rows.main_listings([listing for listing in candidates if section.contains(listing.node)])
    stated = [] if check.condition else _stated_numbers(extent, check.noun)
    # "Five are listed" is about the rows, whatever the page says of them.
    is_of_what_shows = (check.shown or check.scope in ("list", "table")) and bool(main)
    if not main or _doubt_about_noun(check, page, main):
        if stated and not (is_of_what_shows and check.number):
            return _stated(check, stated, likely=len(words(check.noun)) == 1 and bool(main))
        if (
            not (main or check.condition)
            and is_the_list([], check.scope, at)
            and (check.number == 0 or _was_of_rows(check, at))
        ):
            none = Exists((), _quantity(check), within=text_of(extent), instead="nothing is listed")
            # That one note says "none" does not show that there are none of these.
            is_of_these = check.number == 0 or any(map(says_none, _lines_about(extent, check.noun))) or bool(at.start)
            return Found(none, not is_of_these, "the list")
        why = (
            f"it is not clear that the list is of {check.noun}"
            if main
            else f"found no list of {check.noun or 'rows'} to count"
        )
        return unbound(Doubt.NO_SUBJECT, why, check.noun, (each.title for each in candidates))
    states = (state_of(item, check.condition) for listing in main for item in listing.items if check.condition)
    if check.condition and main[0].items and all(state is None for state in states):
        return unbound(Doubt.WORDING, f"the rows do not show whether they are {check.condition}")
    each = [_of_list(check, listing) for listing in main]
    truths = {at.truth_of(one.test) for one in each}
    is_sure = _is_sure(check, page, main)
    if truths == {True} and (is_sure or len(main) == 1):
        return Found(each[0].test, not is_sure, each[0].looked_at)
    if stated and not is_of_what_shows and at.truth_of((said := _stated(check, stated, likely=True)).test):
        return said
    if len(truths) > 1:
        return unbound(
            Doubt.AMBIGUOUS,
            f"the page has {len(main)} lists that this could mean",
            check.noun,
            (each.title for each in main),
        )
    built = {shape(item) for listing in main for item in listing.items[:1]}
    alike = sum(shape(node) in built for node in extent.nodes if node.raw.classes) if main[0].form is Form.CARDS else -1
    others = [alike, sum(len(listing.items) for listing in main), *_quantities(main, check.noun)]
    others += [
        int(each.text.replace(",", ""))
        for each in ([] if check.condition else _stated_numbers(whole(page), check.noun))
    ]
    fits_otherwise = any(in_relation(number, check.relation, check.number) for number in others if number >= 0)
    return Found(each[0].test, not is_sure or fits_otherwise, each[0].looked_at)


def _lines_about(extent: Region, noun: str) -> list[str]:
    return [line for line in extent.text.split("\n") if wording.ANY_ITEM.union(words(noun)).intersection(words(line))]


def _of_list(check: Count, listing: Listing) -> Found:
    items, within = tuple(item.index for item in listing.items), listing.node.index
    looked_at = f"the list {quote(listing.title)}" if listing.title else "the list"
    if check.condition:
        return Found(InState(items, _quantity(check), within=within, condition=check.condition), looked_at=looked_at)
    return Found(Exists(items, _quantity(check), within=within, instead="nothing is listed"), looked_at=looked_at)


def _is_word_for_rows(noun: str, page: Page, main: list[Listing]) -> bool:
    known = wording.ANY_ITEM.union(
        wording.OPTION, page.derived(rows.title_words), *(each.described_by for each in main)
    )
    return known.issuperset(words(noun))


def _was_of_rows(check: Count, at: Situation) -> bool:
    earlier = rows.listings_in(at.start, check.scope) if at.start else None
    is_empty = any(says_none(line) for part in find_scope(at.page, check.scope) for line in part.text.split("\n"))
    return bool(check.scope and (earlier or is_empty)) or (
        not check.scope and _is_word_for_rows(check.noun, at.page, earlier or [])
    )


def _is_sure(check: Count, page: Page, main: list[Listing]) -> bool:
    """Whether "3 eggs" is surely about the rows of these lists, and they are surely records."""
    is_named = (
        bool(check.scope or check.condition)
        or (check.shown and words(check.noun)[-1:] and words(check.noun)[-1] in wording.COMMON_ROWS)
        or _is_word_for_rows(check.noun, page, main)
    )
    first = [*main[0].items, main[0].node][0]
    is_recognised = (
        naming_words(check.scope)
        or set(words(check.noun)) & main[0].described_by
        or page_wording.marked_as(first, "item")
    )
    return is_named and (main[0].form is not Form.CARDS or bool(is_recognised))


def _doubt_about_noun(check: Count, page: Page, main: list[Listing]) -> bool:
    """Three users are not "3 admins" where only one row says Admin, nor "3 paid orders", nor "3 fees"."""
    noun = words(check.noun)
    if not noun or noun == ("row",):
        return False
    if check.condition:
        return not (_is_word_for_rows(check.noun, page, main) or noun[-1] in (*wording.COMMON_ROWS, "checkbox", "box"))
    # A list under the heading Activity is not of comments, nor of the tasks that the page is about.
    titled = [each for each in main if each.form is not Form.TABLE and each.title and not check.scope]
    heads = (
        regions.heading_over(each.node) for each in titled if not each.described_by & {noun[-1], *wording.ANY_ITEM}
    )
    if noun[-1] not in wording.ANY_ITEM and any(
        head and regions.heading_level(head) > 1 and len(words(head.text)) < 3 for head in heads
    ):
        return True
    if noun[-1] in ("card", "tile") and not any(noun[-1] in each.described_by for each in main):
        return (
            any(
                noun[-1] in page_wording.markup_words(node) and not node.contains(main[0].node)
                for node in page.elements
            )
            and main[0].form is not Form.CARDS
        )
    qualifiers = set(noun[:-1]) - wording.ANY_ITEM - {"search", "data"}
    if any(map(rows.is_a_matrix, main)) and not all(
        each.table and column_named(each.table, check.noun) is not None for each in main
    ):
        return True
    if not all(qualifiers <= listing.described_by.union(words(page.title)) for listing in main):
        return True
    for table in (
        listing.table for listing in main if listing.table and noun[-1] not in page.derived(rows.title_words)
    ):
        # "2 debits" is not about the rows of a table that leaves some cells under Debit blank, or repeats them.
        if (column := column_named(table, check.noun)) is not None and noun[-1] not in wording.ANY_ITEM:
            grid = table.grid[: sum(len(each.items) for each in main if each.table is table)]
            texts = [row[column].doubtful_text if column in row else "" for row in grid]
            return not all(texts) or len(set(texts)) < len(texts)
    if _is_word_for_rows(check.noun, page, main):
        return False
    saying = [has_run(words(item.text), noun) for listing in main for item in listing.items]
    if any(saying):
        return not all(saying) or bool(_stated_numbers(whole(page), check.noun, in_rows=True))
    is_elsewhere = bool(_stated_numbers(whole(page), check.noun))
    return is_elsewhere or not (check.scope or noun[-1] in wording.COMMON_ROWS or not saying)


def _quantities(main: list[Listing], noun: str) -> list[int]:
    """The sum of a Quantity column, which "4 items" may mean."""
    found = []
    for table in (listing.table for listing in main if listing.table and words(noun) != ("row",)):
        for column in (
            n for n, cell in table.headings.items() if wording.QUANTITIES.intersection(words(heading_text(cell)))
        ):
            numbers = (_NUMBER.search(content_of(row[column])) for row in table.grid if column in row)
            found.append(sum(int(number[0].replace(",", "")) for number in numbers if number))
    return found


def _short_lines(extent: Region) -> list[Node]:
    """The largest elements that are one line with a digit in it."""
    found: list[Node] = []
    for node in extent.nodes:
        if not (found and found[-1].contains(node)) and node.end - node.start < _LONGEST_STATEMENT:
            text = node.text
            found += [node] if "\n" not in text and "\t" not in text and any(map(str.isdigit, text)) else []
    return found


def _stated_numbers(extent: Region, noun: str, *, in_rows: bool = False) -> list[Labelled]:
    """ "13 results", "Comments (2)" and "Open tickets: 17"."""
    wanted = words(noun)
    # A plural begins as its singular does, which rules out most pages at a glance.
    if not wanted or wanted[-1][:3] not in extent.text.casefold():
        return []
    found = [
        Labelled(number[0], node)
        for node in _short_lines(extent)
        for number in _NUMBER.finditer(node.text)
        # "3 of 5 tasks done" does not say that five are.
        if _counts(node.text[number.end() :], wanted)
        and not (len(wanted) > 1 and _OF_A_PART.search(node.text, 0, number.start()))
    ]
    beside = (
        each
        for each in best_values(extent, [noun])
        if _NUMBER.fullmatch(each.text) and not each.node.raw.flags and not column_heading(each.node)
    )
    found = found or [each for each in beside if words(noun) != (fold(noun),)]
    return [each for each in found if in_rows or len(wanted) > 1 or not _is_in_a_record(each.node)]


def _counts(after: str, noun: tuple[str, ...]) -> bool:
    """ "2 products need reordering" does not say how many there are."""
    said = words(re.split(r"[,.;:(·|]", after)[0])
    return said[: len(noun)] == noun and (len(said) == len(noun) or said[len(noun)] in wording.AFTER_A_COUNT)


def _is_in_a_record(node: Node) -> bool:
    return any(item.text != node.text and item.role in ("row", "article") for item in items_around(node))
