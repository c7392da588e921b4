"""Binds a claim about what a field, a labelled value, a cell or a row holds."""

from dataclasses import replace

from msgspec import structs

from proofpass.grounding.claims import badges, pieces, unlabelled
from proofpass.grounding.claims.holders import Holders, holders
from proofpass.grounding.claims.items import no_scope
from proofpass.grounding.claims.other_senses import is_blank
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.subjects import rows, wording
from proofpass.grounding.subjects.columns import cell_of_a_comparison, columns_having
from proofpass.grounding.subjects.controls import controls_named
from proofpass.grounding.subjects.labels import Labelled, best_values, column_named, every_label
from proofpass.grounding.subjects.parts import find_scope, naming_words
from proofpass.judge.checks.answers import whole
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.subjects import content_of, said_by
from proofpass.language.lexicon import synonyms
from proofpass.page import names
from proofpass.page.listings import item_name, items_around, listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table, column_heading, heading_text, tables
from proofpass.page.tree import Node
from proofpass.record.bindings import SOME, Aspect, Doubt, Exists, InState, Part, Quantity, Shows, Unbound
from proofpass.record.checks import ANY_FIELD, Condition, Phrase, Relation, Row, Value, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount
from proofpass.text.words import has_run, words

_MOST_NAMESAKES = 50
_PREPOSITIONS = (("to",), ("by",), ("at",), ("on",), ("in",), ("for",), ("from",))
_CONTROL_KINDS = ("button", "link", "tab")


def value(check: Value, at: Situation) -> Found:
    # A word that the app itself uses is a value, though the sentence has it in lower case.
    if check.names and check.expected.wording is Wording.PROSE and at.has_shown_alone(check.expected.text):
        check = structs.replace(check, expected=Phrase(check.expected.text, Wording.NAME))
    if at.sentence and (counted := badges.count_beside(check, at)):
        return counted
    if not (check.row or check.every_row or check.in_rows is not None):
        return _of_the_topic(check, at) or _on_the_page(check, at)
    name = check.row.name.text if check.row and check.row.name else ""
    if name and check.names and (cell := cell_of_a_comparison(at.page, name, check.names)):
        return pieces.of_values(check, [Labelled(content_of(cell), cell)], at)
    field = at.last_pressed() if check.row == Row(Phrase("", Wording.EARLIER)) and not check.names else None
    if field and field.has(Flag.EDITABLE | Flag.READONLY | Flag.DISABLED) and not items_around(field):
        test = Shows((field.index,), expected=check.expected, relation=Relation.EQUALS)
        return Found(test, True, quote(names.label(field)))
    found = holders(check.row, check.scope, at)
    if isinstance(found, Found):
        is_empty = isinstance(found.test, Exists) and check.in_rows is not None
        return (
            replace(found, test=structs.replace(found.test, quantity=Quantity(Relation.EQUALS, check.in_rows or 0)))
            if is_empty
            else found
        )
    if check.expected.wording is Wording.EARLIER:
        own = (
            each.value for each in at.entered() if each.target and words(each.target.name) == words(check.expected.text)
        )
        meant = next(own, "") or next(at.referents(), "") or check.expected.text
        check = structs.replace(check, expected=Phrase(meant, Wording.PROSE))
        found = replace(found, likely=True)
    return _in_row(check, found, at) if check.row else _in_every_row(check, found, at)


def _of_the_topic(check: Value, at: Situation) -> Found | None:
    """After "Find T-122", "Height is 26" is about that row."""
    if not at.sentence or not at.topic or check.scope or words(check.names[0])[-1:] == ("field",):
        return None
    found = value(structs.replace(check, row=Row(Phrase(at.topic, Wording.NAME))), at)
    is_elsewhere = any(
        each.certain and each.is_drawn and not items_around(each.node)
        for each in best_values(whole(at.page), check.names)
    )
    return None if isinstance(found.test, Unbound) or is_elsewhere else found


def _table_of(row: Node) -> Table | None:
    listing = listing_of(row)
    return listing.table if listing and listing.table and listing.table.headings else None


def _in_holder(check: Value, holder: Region) -> list[Labelled]:
    """The cell, or the value beside a label, that the check names in one row or part."""
    table = _table_of(holder.first)
    if not table:
        return best_values(holder, check.names)
    cell = table.cell(
        holder.first, next((n for name in check.names if (n := column_named(table, name)) is not None), -1)
    )
    return (
        [Labelled(content_of(cell), cell)]
        if cell
        else [each for each in best_values(holder, check.names) if each.certain]
    )


def _in_row(check: Value, found: Holders, at: Situation) -> Found:
    """Several rows of one name must agree."""
    each = [_in_one(check, holder, found, at) for holder in found.regions[:_MOST_NAMESAKES]]
    truths = {at.truth_of(one.test) for one in each}
    if len(truths) > 1:
        return unbound(
            Doubt.AMBIGUOUS, f"{len(found.regions)} rows fit, and they differ", "", (r.text for r in found.regions)
        )
    looked_at = " of ".join(filter(None, [each[0].looked_at, found.looked_at]))
    # A word that many rows have may be the name of something else.
    is_shared = len(each) > 1 and not check.names and at.sentence and False in truths
    return Found(each[0].test, found.likely or is_shared or any(one.likely for one in each), looked_at)


def _in_one(check: Value, holder: Region, found: Holders, at: Situation) -> Found:
    row, table = holder.first, _table_of(holder.first)
    if not check.names:
        flag = (
            table.cell(row, column)
            if table and (column := column_named(table, check.expected.text)) is not None
            else None
        )
        # In "the book is In print" the value heads a column of ticks.
        if flag and at.truth_of(ticked := InState((flag.index,), condition=Condition.CHECKED)) is not None:
            return Found(ticked, looked_at=quote(check.expected.text))
        if flag and check.relation is Relation.CONTAINS and content_of(flag).isdecimal():
            some = Shows((flag.index,), expected=Phrase("0"), relation=Relation.MORE_THAN)
            return Found(some, looked_at=quote(check.expected.text))
        if flag and content_of(flag) and is_blank(content_of(flag)):
            return unbound(Doubt.WORDING, f"{quote(check.expected.text)} is {quote(content_of(flag))}")
        is_elsewhere = flag and content_of(flag) and occurs(holder.text, check.expected.text)
        if flag and check.relation is Relation.CONTAINS and not is_elsewhere:
            return Found(
                InState((flag.index,), condition=Condition.EMPTY, negated=True), looked_at=quote(check.expected.text)
            )
        if (
            check.row
            and check.row.noun
            and not check.row.position
            and not _may_be_anywhere(check.row.noun, holder, found)
        ):
            return unbound(
                Doubt.NO_SUBJECT,
                f"nothing there is called {quote(check.row.noun)}",
                check.row.noun,
                every_label(at.page),
            )
        return unlabelled.alone_on_the_page(check, at) if found.is_the_page else pieces.anywhere_in(check, holder, at)
    listing = listing_of(row)
    values = _in_holder(check, holder)
    if not any(each.certain for each in values) and (version := unlabelled.version_in(check, holder)):
        return version
    # In "the loan for Ada is Late", "loan" is the row itself, though it may head the column of its number too.
    is_the_row = listing is not None and has_run(
        words(f"{listing.title} {listing.tab} {at.page.title}"), words(check.names[0])
    )
    if (
        values
        and check.row
        and check.row.name
        and fold(values[0].text) == fold(check.row.name.text) != fold(check.expected.text)
    ):
        # In "the Editor role has X" the last word says what the row is, and names no other cell.
        return unbound(Doubt.AMBIGUOUS, f"{quote(check.names[0])} is what names the row")
    is_its_code = values and values[0].text == item_name(row) and any(map(str.isdigit, values[0].text))
    if values and not (is_the_row and is_its_code and not any(map(str.isdigit, check.expected.text))):
        return pieces.of_values(check, values, at)
    if is_the_row:
        return pieces.anywhere_in(check, holder, at)
    if not found.are_rows and check.row and check.row.name and "price" in check.names:
        # "Shipping costs $9", where Shipping is a label.
        own = [
            each
            for each in best_values(whole(at.page), [check.row.name.text])
            if each.certain and read_amount(each.text)
        ]
        if len(own) == 1:
            return pieces.of_values(check, own, at)
    if words(check.names[0])[-1:] in _PREPOSITIONS and (
        only_one := unlabelled.only_of_its_sort(check, holder, found.are_rows)
    ):
        return only_one
    if (
        not table
        and not found.is_the_page
        and not (found.likely and found.are_rows)
        and (bare := unlabelled.without_its_label(check, holder, at))
    ):
        return bare
    headings = map(heading_text, table.headings.values()) if table else every_label(at.page)
    why = (
        f"the table has no column {quote(check.names[0])}"
        if table
        else f"nothing there is called {quote(check.names[0])}"
    )
    return unbound(Doubt.NO_SUBJECT, why, check.names[0], headings)


def _may_be_anywhere(noun: str, holder: Region, found: Holders) -> bool:
    """ "Ada's order" is her row, and "Ada's manager" is a cell."""
    listing = listing_of(holder.first)
    about = holder.first.page.derived(rows.title_words).union(wording.ANY_ITEM, wording.COMMON_ROWS)
    return found.are_rows and about.union(
        listing.described_by if listing and not _table_of(holder.first) else words(listing.title) if listing else ()
    ).issuperset(words(noun))


def _in_every_row(check: Value, found: Holders, at: Situation) -> Found:
    table = _table_of(found.regions[0].first)
    if at.sentence and not check.names and table and column_named(table, check.expected.text) is not None:
        return unbound(Doubt.AMBIGUOUS, f"{quote(check.expected.text)} is a column; say what it holds")
    if at.sentence and not check.names and len(columns_having(found.regions[0].first, check.expected.text)) > 1:
        return unbound(Doubt.AMBIGUOUS, f"several columns have {quote(check.expected.text)}; say which")
    subjects = []
    for holder in found.regions:
        values = _in_holder(check, holder) if check.names else []
        if check.names and len(values) != 1:
            return unbound(
                Doubt.NO_SUBJECT, f"not every row has a {quote(check.names[0])}", check.names[0], every_label(at.page)
            )
        subjects.append(
            values[0].subject
            if values
            else pieces.showing(check.expected, holder, alone=check.in_rows is not None) or holder.first.index
        )
    has_it = [each for each in subjects if compare(said_by(each, at.scene), Relation.EQUALS, check.expected)]
    if check.expected.wording is Wording.PROSE and has_it:
        check = structs.replace(check, expected=Phrase(check.expected.text, Wording.NAME))
    is_known = (
        check.expected.wording is Wording.EXACT
        or at.is_witnessed(check.expected)
        or (check.expected.wording is Wording.NAME and (check.names or not check.in_rows))
    )
    if not has_it and not is_known and check.relation in (Relation.EQUALS, Relation.CONTAINS):
        return unbound(
            Doubt.NO_WITNESS,
            f"the app has not shown {quote(check.expected.text)}; put it in quotes if it is its wording",
        )
    quantity = None if check.in_rows is None else Quantity(Relation.EQUALS, check.in_rows)
    relation = check.relation if check.names and check.relation is not Relation.CONTAINS else Relation.EQUALS
    within = text_of(Region(found.regions[0].first, found.regions[-1].final))
    test = Shows(tuple(subjects), quantity, not quantity, within, expected=check.expected, relation=relation)
    if at.truth_of(test) is None and check.names and relation is Relation.EQUALS:
        # Where the value is some cell's whole text, a cell that has more is another value.
        is_whole = any(
            fold(content_of(at.page.nodes[each])) == fold(check.expected.text)
            for each in subjects
            if isinstance(each, int)
        )
        test = structs.replace(test, as_text=is_whole and check.relation is Relation.EQUALS, relation=check.relation)
    return Found(test, found.likely, " of ".join([*map(quote, check.names[:1]), found.looked_at]))


def _on_the_page(check: Value, at: Situation) -> Found:
    page, name = at.page, check.names[0]
    if name == ANY_FIELD:
        relation = Relation.CONTAINS if check.expected.wording is Wording.EXACT else Relation.EQUALS
        having = [field for field in page.fields if compare(content_of(field), relation, check.expected)]
        test = Shows(tuple(field.index for field in having[:1]), expected=check.expected, relation=relation)
        return Found(test, True, "a field") if having else unbound(Doubt.NO_SUBJECT, "no field holds it")
    parts = find_scope(page, check.scope)
    if not parts:
        as_row = value(structs.replace(check, row=Row(Phrase(check.scope, Wording.PROSE)), scope=""), at)
        return no_scope(check.scope, page) if isinstance(as_row.test, Unbound) else as_row
    is_a_column = words(name)[-1:] == ("column",)
    values = [
        each
        for part in parts
        for each in best_values(part, check.names)
        if (not is_a_column or column_heading(each.node)) and (each.is_drawn or name not in wording.CONTENT)
    ]
    if check.expected.wording is Wording.EARLIER:
        typed = at.typed(values[0].node if values and values[0].node.has(Flag.FIELD) else None)
        if not typed:
            return unbound(Doubt.NO_SUBJECT, f"no step has typed what {quote(check.expected.text)} could mean")
        check = structs.replace(check, expected=Phrase(typed))
    if not naming_words(name) and len(values) != 1 and (pressed := at.last_pressed()) and pressed.has(Flag.FIELD):
        values = [Labelled(content_of(pressed), pressed, certain=False)]
    candidates = [
        _of_a_control(check, parts, at) if words(name)[-1:] and words(name)[-1] in _CONTROL_KINDS else None,
        *(_of_a_row(check, *split, at, wide_only=False) for split in _as_row_and_column(name, at)),
        _of_a_row(check, name, (), at, wide_only=bool(values)),
        pieces.of_values(check, values, at) if values else None,
        _of_a_column(check, at) if not values else None,
    ]
    found = list(filter(None, candidates))
    is_open = not found or (isinstance(found[0].test, Unbound) and found[0].test.doubt is Doubt.NO_SUBJECT)
    others = [*found[1:], _nowhere(check, at)] if is_open else []
    return next((each for each in others if not isinstance(each.test, Unbound)), None) or (found or others)[0]


def _of_a_control(check: Value, parts: list[Region], at: Situation) -> Found | None:
    """ "The Inbox tab shows 7". With no name, the one that was pressed."""
    name, _, kind = check.names[0].rpartition(" ")
    found = controls_named(name, kind, parts)[0] if name else list(filter(None, [at.last_pressed()]))
    if len(found) != 1:
        if name or not at.start or controls_named(check.expected.text, kind, [whole(at.start)])[0]:
            return None
        # The one that was pressed has been drawn anew.
        found = controls_named(check.expected.text, kind, parts)[0]
    relation = Relation.CONTAINS if name and check.relation is Relation.EQUALS else check.relation
    label = (Part(node.index, aspect=Aspect.CONTENT if node.text else Aspect.LABEL) for node in found)
    test = Shows(tuple(label), expected=check.expected, relation=relation)
    return (
        Found(test, not name, f"the {kind} {quote(name)}" if name else f"the {kind} that was pressed")
        if found
        else None
    )


def _of_a_row(check: Value, name: str, column: tuple[str, ...], at: Situation, *, wide_only: bool) -> Found | None:
    """ "WEB-1 is Shipped", where the name is a row's and not a label."""
    lists = rows.main_listings(rows.listings_in(at.page, check.scope) or [])
    lists = [listing for listing in lists if not wide_only or (listing.table and listing.table.headings)]
    row = Row(Phrase(name, Wording.NAME))
    if not row.name or not rows.named_rows(at.page, row.name, lists, loosely=False):
        return None
    found = value(structs.replace(check, row=row, names=column), at)
    return None if column and isinstance(found.test, Unbound) and found.test.doubt is Doubt.NO_SUBJECT else found


def _as_row_and_column(name: str, at: Situation) -> list[tuple[str, tuple[str, ...]]]:
    """ "The Blue Mug price"."""
    said = name.split() if not at.has_shown_alone(name) else []
    splits = ((" ".join(said[:n]), " ".join(said[n:])) for n in range(len(said) - 1, 0, -1))
    return [(row, (column, *synonyms(column))) for row, column in splits]


def _of_a_column(check: Value, at: Situation) -> Found | None:
    for table in at.page.derived(tables).values():
        if (column := column_named(table, check.names[0])) is None:
            continue
        cells = tuple(cell.index for row in table.grid if (cell := row.get(column)))
        test = Shows(cells, SOME, within=table.node.index, expected=check.expected, relation=Relation.EQUALS)
        if check.relation is Relation.CONTAINS and "column" in words(check.names[0]):
            return Found(test, looked_at=f"the column {quote(check.names[0])}")
        return unbound(Doubt.AMBIGUOUS, f"{quote(check.names[0])} is a column of {len(cells)} rows; say which row")
    return None


def _nowhere(check: Value, at: Situation) -> Found:
    page, expected, name = at.page, check.expected, check.names[0]
    if version := unlabelled.version_in(check, whole(page)):
        return replace(version, likely=True)
    is_a_noun = " " not in name or name.islower()
    found = (
        holders(Row(Phrase(name, Wording.PROSE if is_a_noun else Wording.NAME)), check.scope, at)
        if fold(expected.text)
        else None
    )
    if isinstance(found, Holders) and "field" not in words(name):
        in_it = _in_row(structs.replace(check, names=(), row=Row()), found, at)
        if not isinstance(in_it.test, Unbound):
            return in_it
    is_quoted = expected.wording is Wording.EXACT and check.relation in (Relation.EQUALS, Relation.CONTAINS)
    if (
        is_quoted
        and fold(expected.text)
        and not check.negated
        and compare(at.everything, Relation.CONTAINS, expected) is False
    ):
        return Found(
            Exists((), SOME, within=0, instead=f"{quote(expected.text)} is nowhere on the page"), looked_at="the page"
        )
    return unbound(Doubt.NO_SUBJECT, f"no field, label or column is called {quote(name)}", name, every_label(page))
