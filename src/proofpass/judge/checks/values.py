"""Checks on what a field, a labelled value, a cell or a row holds: finds which of them is meant."""

from dataclasses import replace

from msgspec import structs

from proofpass.judge.checks import rows
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, for_all, unknown, whole
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.labelled_values import judged, named_value
from proofpass.judge.checks.readings import cell_text, column_named, readings
from proofpass.judge.checks.row_values import PRICE_NAMES, in_row
from proofpass.judge.checks.scopes import find_scope
from proofpass.judge.checks.texts import text_in
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import heading_text, tables
from proofpass.record.checks import Phrase, Relation, Row, Value, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import read_amount
from proofpass.text.words import words


def value(check: Value, scene: Scene) -> Answer:
    # A word that the app itself uses is a value, though the sentence has it in lower case.
    if check.names and check.expected.wording is Wording.PROSE and scene.has_shown_alone(check.expected.text):
        check = structs.replace(check, expected=Phrase(check.expected.text, Wording.NAME))
    if not check.row and not check.every_row and check.in_rows is None:
        return _on_the_page(check, scene)
    found = rows.find_rows(scene, check.row, check.scope)
    if isinstance(found, Answer):
        in_none = found.despite_negation and check.in_rows == 0
        if in_none:
            return replace(found, truth=True, despite_negation=False)
        return _on_its_own_page(check, scene) or _beside_its_name(check, scene) or found
    answers = [in_row(check, row) for row in found]
    if check.in_rows is not None:
        if undecided := next((answer for answer in answers if answer.truth is None), None):
            return undecided
        so = [answer for answer in answers if answer.truth]
        return Answer(
            len(so) == check.in_rows,
            f"it is so in {len(so)} of {len(found)} rows",
            so[0].holder if so else None,
            Region(found[0], found[-1]),
        )
    if check.every_row:
        return replace(for_all(answers), reads_all_of=Region(found[0], found[-1]))
    return agreed(answers, "the row")


def _on_its_own_page(check: Value, scene: Scene) -> Answer | None:
    """ "The price of X" where the page is about X alone."""
    page, name = scene.page, check.row.name if check.row else None
    titles = [page.title, *(heading.text for heading in page.with_role("heading"))]
    about_it = any(occurs(title, name.text) for title in titles) if name else check.row == Row()
    return named_value(check, whole(page)) if about_it and check.names else None


def _beside_its_name(check: Value, scene: Scene) -> Answer | None:
    """ "Shipping costs $9", where Shipping is a label and no row."""
    name = check.row.name if check.row else None
    if not name or check.scope or PRICE_NAMES.isdisjoint(check.names) or not read_amount(check.expected.text):
        return None
    found = next(filter(None, readings(whole(scene.page), name.text)), [])
    is_a_price = len(found) == 1 and found[0].certain and (amount := read_amount(found[0].text)) and amount.unit
    return judged(check, found[0]) if is_a_price else None


def _on_the_page(check: Value, scene: Scene) -> Answer:
    parts = find_scope(scene.page, check.scope)
    if not parts:
        return _as_row(check, scene, check.scope, check.names) or unknown(f"nothing is called {quote(check.scope)}")
    name = check.names[0]
    if in_column := _in_a_named_column(check, scene):
        return in_column
    as_row = _as_row(check, scene, name, ())
    if as_row and _heads_a_wide_row(scene, name):
        return as_row
    answers = [answer for part in parts if (answer := named_value(check, part))]
    named = agreed(answers, quote(name)) if answers else None
    if as_row and as_row.truth:
        # A tile may have a second figure, such as its target.
        if named and named.truth is False and check.relation is Relation.EQUALS and read_amount(check.expected.text):
            return unknown(f"{named.seen} stands beside that name, but may not be its value")
        return as_row
    if named and (named.truth or check.relation is not Relation.CONTAINS or _is_field(named)):
        return named
    # "The summary shows X" may speak of a whole part of the page.
    if check.relation is Relation.CONTAINS and fold(check.expected.text) and (areas := find_scope(scene.page, name)):
        in_area = text_in(areas, check.expected, scene)
        if in_area.truth and _is_only_mentioned(check.expected.text, areas):
            return unknown(f"only a message there mentions it: {in_area.seen}")
        if not named or not read_amount(check.expected.text):
            return in_area
    return named or as_row or _as_row_and_column(check, scene) or _nowhere(check, scene)


def _in_a_named_column(check: Value, scene: Scene) -> Answer | None:
    """ "The Hosting amount" is one cell of the row Hosting, and not all of it."""
    row, _, last = check.names[0].rpartition(" ")
    headed = [table for table in scene.page.derived(tables).values() if row and table.headings]
    if not last.islower() or all(column_named(table, last) is None for table in headed):
        return None
    if any(fold(heading_text(cell)) == fold(row) for table in headed for cell in table.headings.values()):
        return unknown(f"{quote(row)} is a column; say which row")
    lists = rows.main_listings(rows.listings_in(scene.page, "") or [])
    if any(rows.is_named(item, check.names[0]) for listing in lists for item in listing.items):
        return None
    answer = _as_row(check, scene, row, (last,))
    # In "the Mug product is Sold", the last word only says what kind of thing the row is.
    is_its_kind = answer and answer.holder and fold(answer.holder.text) == fold(row)
    return None if is_its_kind else answer


def _is_only_mentioned(name: str, areas: list[Region]) -> bool:
    """ "Socks added to cart" does not put them in it."""
    if any(regions.in_message(area.first) for area in areas) or page_wording.SUCCESS.search(fold(name)):
        return False
    runs = [node for area in areas for node in area.nodes if not node.tag and occurs(node.raw.text, name)]
    messages = areas[0].first.page.derived(regions.messages)
    glad = [node for node in messages if page_wording.SUCCESS.search(fold(node.text))]
    return bool(runs) and all(any(message.contains(run) for message in glad) for run in runs)


def _is_field(answer: Answer) -> bool:
    return answer.holder is not None and answer.holder.has(Flag.FIELD)


def _heads_a_wide_row(scene: Scene, name: str) -> bool:
    wide = [listing for listing in rows.listings_in(scene.page, "") or () if listing.table and listing.table.headings]
    return bool(rows.named_rows(scene.page, Phrase(name, Wording.NAME), wide, loosely=False))


def _as_row(check: Value, scene: Scene, name: str, column: tuple[str, ...]) -> Answer | None:
    """ "WEB-1 is Shipped", where the name is a row's and not a label."""
    candidates = rows.main_listings(rows.listings_in(scene.page, "") or [])
    found = rows.named_rows(scene.page, Phrase(name, Wording.NAME), candidates, loosely=False)
    about_row = structs.replace(check, names=column)
    return agreed([in_row(about_row, row) for row in found], "the row") if found else None


def _as_row_and_column(check: Value, scene: Scene) -> Answer | None:
    """ "The Blue Mug price", which names a row and then a column."""
    parts = check.names[0].split()
    splits = ((" ".join(parts[:at]), " ".join(parts[at:])) for at in range(len(parts) - 1, 0, -1))
    return next(filter(None, (_as_row(check, scene, row, (column,)) for row, column in splits)), None)


def _nowhere(check: Value, scene: Scene) -> Answer:
    page, expected = scene.page, check.expected
    if not fold(expected.text):
        return unknown(f"nothing is called {quote(check.names[0])}")
    if words(check.names[0]) == ("title",):
        titles = [page.title, *(node.text for node in page.with_role("heading") if node.tag == "h1")]
        if title := next((text for text in titles if compare(text, Relation.CONTAINS, expected)), None):
            return Answer(True, quote(title), page.root)
    everything = "\n".join([page.root.doubtful_text, *(names.values(field)[0] for field in page.fields)])
    quoted_text = expected.wording is Wording.EXACT and check.relation in (Relation.EQUALS, Relation.CONTAINS)
    if quoted_text and compare(everything, Relation.CONTAINS, expected) is False and not check.negated:
        return absent(f"{quote(expected.text)} is nowhere on the page", whole(page))
    headed = (table for table in page.derived(tables).values() if column_named(table, check.names[0]) is not None)
    if table := next(headed, None):
        column = (table.cell(row, column_named(table, check.names[0]) or 0) for row in table.rows)
        holder = next((cell for cell in column if cell and compare(cell_text(cell), check.relation, expected)), None)
        if holder and check.relation is Relation.CONTAINS:
            return Answer(True, quote(cell_text(holder)), holder)
        return unknown(f"{quote(check.names[0])} is a column of {len(table.rows)} rows; say which row")
    return unknown(f"no field, label or column is called {quote(check.names[0])}")
