"""Checks on what a field, a labelled value, a cell or a row holds."""

from dataclasses import replace
from functools import reduce

from msgspec import structs

from proofpass.judge import wording
from proofpass.judge.checks import rows
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, for_all, unknown, whole
from proofpass.judge.checks.columns import only_refers_to
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.paraphrases import is_qualified
from proofpass.judge.checks.readings import Reading, cell_text, column_named, readings
from proofpass.judge.checks.scopes import find_scope
from proofpass.judge.checks.states import cell_state
from proofpass.judge.checks.texts import text_in
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.listings import Form, item_name, item_texts, listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import heading_text, tables
from proofpass.page.tree import Node
from proofpass.record.checks import Phrase, Relation, Row, Value, Wording
from proofpass.text.folding import fold, quote, tidy
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.numbers import Amount, amounts_in, read_amount
from proofpass.text.patterns import deferred
from proofpass.text.words import has_run, words

_PRICE_NAMES = frozenset({"price", "cost"})
_POSITION = deferred(r"\d+ (?:of|/) \d+")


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
    answers = [_in_row(check, row) for row in found]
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
    return _named_value(check, whole(page)) if about_it and check.names else None


def _beside_its_name(check: Value, scene: Scene) -> Answer | None:
    """ "Shipping costs $9", where Shipping is a label and no row."""
    name = check.row.name if check.row else None
    if not name or check.scope or _PRICE_NAMES.isdisjoint(check.names) or not read_amount(check.expected.text):
        return None
    found = next(filter(None, readings(whole(scene.page), name.text)), [])
    is_a_price = len(found) == 1 and found[0].certain and (amount := read_amount(found[0].text)) and amount.unit
    return _judged(check, found[0]) if is_a_price else None


def _without_struck(reading: Reading) -> Reading | None:
    """The new price of "$40 $25", where the old one is struck out."""
    struck = [node.text for node in reading.node.subtree() if node.has(Flag.STRUCK) and node.tag]
    text = tidy(reduce(lambda left, old: left.replace(old, "", 1), struck, reading.text))
    return replace(reading, text=text) if text and text != tidy(reading.text) and amounts_in(text) else None


def _judged(check: Value, reading: Reading) -> Answer:
    if read_amount(check.expected.text) and (current := _without_struck(reading)):
        answer = _judged(check, current)
        if answer.truth is False and compare(reading.text, Relation.CONTAINS, check.expected):
            return unknown(f"{quote(check.expected.text)} is struck out, which neither matches nor rules it out")
        return answer
    truth = compare(reading.text, check.relation, check.expected)
    # "Step 2 of 4" does not give the step's name.
    if _POSITION.fullmatch(reading.text) and not any(map(str.isdigit, check.expected.text)):
        truth = None
    if reading.node.has(Flag.FIELD) and not truth:
        options = [fold(option.label) for option in reading.node.raw.options]
        if any(fold(held) == fold(check.expected.text) for held in names.values(reading.node)):
            truth = check.relation in (Relation.EQUALS, Relation.CONTAINS) or truth
        elif check.relation is Relation.EQUALS and not reading.node.has(Flag.MULTIPLE):
            # A field holds one whole value, so one that merely contains the words is another.
            literal = check.expected.wording is not Wording.PROSE or fold(check.expected.text) in options
            truth = False if literal and occurs(reading.text, check.expected.text) else truth
            truth = False if fold(check.expected.text) in options else truth
    wanted, shown = read_amount(check.expected.text), read_amount(reading.text)
    same_sort = wanted and shown
    if wanted and shown and check.relation in (Relation.EQUALS, Relation.CONTAINS):
        truth = _as_its_label_means(check, wanted, shown, reading.text, truth)
    if truth is False and not reading.certain and not same_sort:
        return unknown(f"{quote(reading.text)} stands beside that name, but may not be its value")
    seen = quote(reading.text) if reading.text else "it is empty"
    return Answer(truth, seen if truth is not None else f"{seen}, which neither matches nor rules it out", reading.node)


def _as_its_label_means(check: Value, wanted: Amount, shown: Amount, text: str, truth: bool | None) -> bool | None:
    label = set(words(check.names[0])[-1:]) if check.names else set()
    if label & wording.CODES:
        return truth and fold(text) == fold(check.expected.text)
    # A tax is both a rate and a sum.
    if wanted.unit and shown.unit and (wanted.unit == "%") != (shown.unit == "%"):
        return None
    is_taken_off = label & wording.DEDUCTIONS and wanted.comparable_with(shown) and wanted.value == -shown.value > 0
    return True if is_taken_off else truth


def _named_value(check: Value, within: Region) -> Answer | None:
    for tiers in zip(*(readings(within, name) for name in check.names), strict=True):
        if found := next(filter(None, tiers), None):
            return agreed([_judged(check, reading) for reading in found], quote(check.names[0]))
    return None


def _on_the_page(check: Value, scene: Scene) -> Answer:
    parts = find_scope(scene.page, check.scope)
    if not parts:
        return _as_row(check, scene, check.scope, check.names) or unknown(f"nothing is called {quote(check.scope)}")
    name = check.names[0]
    as_row = _as_row(check, scene, name, ())
    if as_row and _heads_a_wide_row(scene, name):
        return as_row
    answers = [answer for part in parts if (answer := _named_value(check, part))]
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
    return agreed([_in_row(about_row, row) for row in found], "the row") if found else None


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


def _in_row(check: Value, row: Node) -> Answer:
    listing = listing_of(row)
    table = listing.table if listing and listing.table and listing.table.headings else None
    # "Status Out" is a column and its value.
    heading, _, rest = check.expected.text.partition(" ")
    if (
        table
        and not check.names
        and rest
        and check.expected.wording is not Wording.EXACT
        and fold(heading) in [fold(heading_text(cell)) for cell in table.headings.values()]
        and not occurs(row.text, check.expected.text)
    ):
        return _in_row(
            structs.replace(
                check, names=(heading,), expected=Phrase(rest, Wording.PROSE if rest.islower() else Wording.NAME)
            ),
            row,
        )
    if not check.names:
        column = column_named(table, check.expected.text) if table else None
        flag = table.cell(row, column) if table and column is not None else None
        state = cell_state(flag) if flag else None
        return state if state and state.truth is not None else _anywhere_in(check, row)
    if table:
        columns = (column for name in check.names if (column := column_named(table, name)) is not None)
        cell = table.cell(row, next(columns, -1))
        # In "the loan for Ada is Late", "loan" is the row itself, though it may head the column of its number too.
        is_the_row = listing and has_run(words(f"{listing.title} {row.page.title}"), words(check.names[0]))
        is_a_code = cell and any(map(str.isdigit, cell.text)) and not any(map(str.isdigit, check.expected.text))
        if cell and not (is_the_row and is_a_code and cell.text == item_name(row)):
            return _judged(check, Reading(cell_text(cell), cell))
        if is_the_row:
            return _anywhere_in(check, row)
        return unknown(f"the table has no column {quote(check.names[0])}")
    if named := _named_value(check, Region.of(row)):
        return named
    prices = [text for text in item_texts(row) if any(amount.unit not in ("", "%") for amount in amounts_in(text))]
    if _PRICE_NAMES.intersection(check.names) and prices:
        return agreed([_judged(check, Reading(text, row)) for text in prices], "the price")
    return unknown(f"nothing in the row {quote(item_name(row))} is called {quote(check.names[0])}")


def _anywhere_in(check: Value, row: Node) -> Answer:
    # A button that offers "Done" does not say that the row is done.
    offered = {tidy(node.text) for node in row.subtree()[1:] if node.role == "button"}
    texts = [text for text in item_texts(row) if text not in offered]
    if check.expected.wording is Wording.PROSE:
        texts = [text for text in texts if not any(occurs(text, offer) for offer in offered)]
    seen = f"the row reads {quote(row.doubtful_text or ' '.join(texts))}"
    by_position = check.row is not None and check.row.position != 0 and check.relation is Relation.EQUALS
    if by_position and only_refers_to(row, check.expected.text):
        return Answer(False, seen, row)
    if by_position and rows.is_named(row, check.expected.text):
        return Answer(True, seen, row)
    if check.relation not in (Relation.EQUALS, Relation.CONTAINS):
        return Answer(compare(item_name(row), check.relation, check.expected) or None, seen, row)
    if _is_only_part_of_its_value(check.expected, row):
        return unknown(f"{seen}, which has those words only as part of something else")
    answers = [compare(text, check.relation, check.expected) for text in texts]
    if True in answers and check.row is None and not check.every_row and _is_a_later_amount(check, texts):
        return unknown(f"{seen}, which has several such amounts; say which column")
    is_present = presence(row.text, check.expected.text) is Presence.PRESENT
    if True in answers or (check.relation is Relation.CONTAINS and is_present and not offered):
        return Answer(True, seen, row)
    if any(occurs(text, check.expected.text) for text in [*texts, *offered]):
        return unknown(f"{seen}, which has those words only as part of something else")
    literal = check.expected.wording is not Wording.PROSE or _other_rows_say(row, check.expected.text)
    # A card that is only a caption may be one line of a tile.
    is_a_caption = len(texts) == 1 and (home := listing_of(row)) and home.form is Form.CARDS and not by_position
    if literal and not is_a_caption and (False in answers or check.expected.wording is Wording.PROSE):
        return Answer(False, seen, row)
    return unknown(f"{seen}, which neither matches nor rules it out")


def _is_a_later_amount(check: Value, texts: list[str]) -> bool:
    """ "Rent is £5" is about the first sum in its row, if any, and not about a balance."""
    wanted = read_amount(check.expected.text) if check.relation is Relation.EQUALS and check.in_rows is None else None
    amounts = [amount for text in texts if (amount := read_amount(text))]
    units = {amount.unit for amount in amounts if wanted and amount.value == wanted.value}
    return wanted is not None and next((a.value for a in amounts if a.unit in units), wanted.value) != wanted.value


def _is_only_part_of_its_value(expected: Phrase, row: Node) -> bool:
    """As Paid is of "Partly paid", or Admin of "Super Admin" where another row has just Admin."""
    if expected.wording is Wording.EXACT or read_amount(expected.text) or not occurs(row.text, expected.text):
        return False
    if rows.is_named(row, expected.text):
        return False
    return is_qualified(row.text, expected.text) or _other_rows_say(row, expected.text)


def _other_rows_say(row: Node, text: str) -> bool:
    listing = listing_of(row)
    return listing is not None and any(rows.is_named(other, text) for other in listing.items if other is not row)
