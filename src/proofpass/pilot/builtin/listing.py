"""Skills for lists: search, filter and sort."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl

from proofpass.grounding.subjects.labels import column_named
from proofpass.judge.checks.subjects import content_of
from proofpass.language.claims.words import DIRECTIONS
from proofpass.language.lexicon import DETERMINERS
from proofpass.language.steps import Clause, Intent
from proofpass.language.terms import names_in
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.page import names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tables import tables
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import hints, naming, navigation, wants
from proofpass.pilot.builtin.aligning import Aligner
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.entering import enter
from proofpass.pilot.builtin.fields import is_search_box, usable_fields
from proofpass.pilot.builtin.forms import fill_in
from proofpass.pilot.builtin.submitting import form_around
from proofpass.pilot.builtin.widgets.native import option_label
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Effect, Origin, Verb
from proofpass.record.events import Cause
from proofpass.text.folding import quote
from proofpass.text.ordering import in_order
from proofpass.text.words import words

_APPLIES = ("filter", "apply", "search", "go", "ok", "update", "submit", "find")
_ABOUT_ORDER = frozenset({"it", "the", "that", "sort", "sorting", "order", "direction", "round", "around"})
_DENYING = frozenset({"not", "no", "out", "aren't", "isn't", "don't", "without"})
_MOST_SORT_CLICKS = 3
_PREPOSITIONS = Phrases(dict.fromkeys(("by", "on", "to", "for", "down", "it", "them"), ""))


def _reacted(effect: Effect) -> bool:
    return bool(
        effect.vanished
        or effect.address
        or effect.new_document
        or any(r.origin is Origin.ACTION for r in effect.requests)
    )


def _search_box(driver: Driver, where: Span) -> Node | None:
    def rank(field: Node) -> tuple[bool, bool, bool]:
        said = {*words(" ".join(naming.names_of(field))), *markup_words(field)}
        named = bool(where) and not said.isdisjoint(set(words(where.text)) - vocabulary.THINGS)
        return named, not regions.in_chrome(field), "filter" not in said

    fields = [field for field in usable_fields(driver.finder) if not targets.row_around(field)]
    boxes = [field for field in fields if is_search_box(field) or _beside_search_button(field)]
    best = [box for box in boxes if rank(box) == max(map(rank, boxes))]
    if len(best) > 1:
        raise hints.ambiguous(tokenize("the search box"), best)
    return best[0] if best else None


def _beside_search_button(field: Node) -> bool:
    form = field.closest(lambda up: up.tag == "form") if field.has(Flag.EDITABLE) else None
    inner = form.subtree() if form else []
    only_box = sum(node.has(Flag.EDITABLE) for node in inner) == 1
    return only_box and any(
        node.role == "button" and words(names.display_name(node))[:1] == ("search",) for node in inner
    )


def _term_and_place(clause: Clause) -> tuple[Span, Span]:
    rest = clause.rest
    if clause.verb.keys[-1] != "for":
        for where, _, term in rest.cuts(("for",)):
            if not where[0].is_literal or where.has(("in",)) or term[0].quoted or len(where) == 1:
                return term, where
    for term, _, where in reversed(list(rest.cuts(("in", "among", "under", "on", "using", "from", "within")))):
        if where.starts(DETERMINERS) or (term[-1].quoted and len(where) <= 3):
            return term, where
    return rest, Span()


def search(driver: Driver, clause: Clause) -> Plan:
    term, where = _term_and_place(clause)
    quoted = [at for at, token in enumerate(term) if token.quoted]
    if len(quoted) == 1 and not any(token.is_literal for token in term[: quoted[0]]) and quoted[0] == len(term) - 1:
        term = term[quoted[0] :]
    elif term.starts(DETERMINERS) and (first := next((at for at, token in enumerate(term) if token.is_literal), 0)):
        term = term[first:]
    if not term or (len(term) > 1 and any(token.quoted for token in term)) or term.starts(DETERMINERS):
        raise hints.unreadable(clause.whole, 'Search for "WORDS"')
    names_the_box = where.has(("box", "field", "bar", "search"))
    link = navigation.section_link(driver, where) if where and not names_the_box else None
    if link and (
        link.raw.href.partition("?")[0] == driver.page.url.partition("?")[0]
        or (link.has(Flag.SELECTED) and _search_box(driver, where))
    ):
        link = None

    def box() -> Node:
        # "In the Title field" is no search box, however near one is.
        if where.has(("field", "box")) and names_in(where):
            return driver.find(where[:-1] if where.words[-1] == "only" else where, wants.FIELD)
        if found := _search_box(driver, where):
            return found
        raise hints.missing(driver.page, tokenize("the search box"), "field")

    opener = (
        None
        if link or _search_box(driver, where)
        else driver.try_find(tokenize("search"), replace(wants.CLICKABLE, text=False))
    )
    if not link and not opener:
        box()

    async def plan() -> None:
        if first := link or opener:
            await driver.click(first)
        field = await driver.eventually(box)
        live = _reacted(await driver.do(Verb.FILL, field, term.text))
        driver.memory.subject = term
        await _apply(driver, field, live=live)

    return plan


async def _apply(driver: Driver, field: Node, *, live: bool) -> None:
    if (now := driver.current(field)) is None:
        return
    button = None if now.closest(lambda up: up.tag == "form") else _apply_button(now)
    # A list that follows the typing may have nothing left to do on Enter.
    if button:
        await driver.do(Verb.CLICK, button, incidental=live)
    elif not (live and now.has(Flag.EXPANDED)):
        await driver.do(Verb.PRESS, now, "Enter", incidental=live or not now.closest(lambda up: up.tag == "form"))


def _is_in_the_address(value: str, address: str) -> bool:
    return any(value == given for _, given in parse_qsl(address.partition("?")[2]))


def clear_search(driver: Driver, clause: Clause) -> Plan | None:
    """A filter is not cleared until the list has heard of it. "Clear the search box" asks only for an empty box."""
    if words(clause.rest.text.removesuffix(" again"))[-1:] not in (("filter",), ("search",)) or driver.next_submits:
        return None
    field = driver.try_find(clause.rest + clause.place, wants.FIELD)
    if field is None or field.tag != "input" or not (field.has(Flag.EDITABLE) and field.raw.value):
        return None
    # Enter would save a form of settings that has a "Spam filter".
    is_in_a_form = field.closest(lambda up: up.tag == "form")
    if is_in_a_form and not (field.role == "searchbox" or _is_in_the_address(field.raw.value, driver.page.url)):
        return None

    async def plan() -> None:
        address = driver.page.url
        live = _reacted(await driver.do(Verb.FILL, field, ""))
        if driver.page.url == address and (is_in_a_form or not live):
            await _apply(driver, field, live=live)

    return plan


def _apply_button(field: Node) -> Node | None:
    form = form_around(field)
    buttons = (
        [node for node in form.subtree() if node.role == "button" and not node.has(Flag.CONCEALED)]
        if form and form.size < 150
        else []
    )
    named = [
        (words(names.display_name(button)), button) for button in buttons if not button.has(Flag.POPUP | Flag.COLLAPSED)
    ]
    return next((button for verb in _APPLIES for name, button in named if name[:1] == (verb,) and len(name) < 3), None)


def _criterion(clause: Clause) -> Span:
    """What follows "the list by" in "filter the list by …"."""
    rest = clause.rest
    if clause.verb.keys[-1] not in ("by", "on", "for", "only"):
        for subject, _, criterion in rest.cuts(("by", "on", "to", "for")):
            named = subject.without_leading(DETERMINERS)
            if named.words[-1:] == ("column",) and clause.intent is Intent.FILTER:
                return named[:-1] + criterion
            if len(subject) <= 3 and (all(subject.words) or len(named) == 1):
                return criterion
    return rest.without_leading(_PREPOSITIONS)


def filter_(driver: Driver, clause: Clause) -> Plan:
    criterion = _criterion(clause)
    criterion = (
        criterion[2:]
        if criterion.words[:2] == ("show", "only")
        else criterion[1:]
        if criterion.words[:1] in (("show",), ("only",))
        else criterion
    )
    criterion = criterion[1:] if criterion.words[:1] == ("just",) else criterion
    if not criterion:
        raise hints.unreadable(clause.whole, 'Filter by "VALUE"')
    try:
        return _filter_with_what_is_shown(driver, criterion)
    except Decline as decline:
        openers = (tokenize(f"filter {criterion[:size].source}") for size in range(len(criterion) - 1, -1, -1))
        found = next((best for phrase in openers if len(best := driver.finder.best(phrase, wants.ACTION)) == 1), None)
        if not found or decline.cause is not Cause.MISSING or found[0].node.has(Flag.SUBMITS | Flag.EXPANDED):
            raise

    async def plan() -> None:
        await driver.do(Verb.CLICK, found[0].node, incidental=True)
        values = criterion[next((at for at, token in enumerate(criterion) if at and token.is_literal), 0) :]
        with suppress(Decline):
            inner = _filter_with_what_is_shown(driver, criterion)
            await inner()
            return
        await (await driver.eventually(lambda: _filter_with_what_is_shown(driver, values)))()

    return plan


def apply_filter(driver: Driver, clause: Clause) -> Plan | None:
    """ "Apply the Gold filter"."""
    is_one = clause.verb.keys == ("apply",) and len(clause.rest) > 2 and clause.rest.words[-1] == "filter"
    return filter_(driver, replace(clause, rest=clause.rest[:-1].without_leading(DETERMINERS))) if is_one else None


def _filter_choice(node: Node) -> float | None:
    """A link, tab or box that picks a filter's value: no part of a row, and no heading that only folds."""
    in_row = node.closest(lambda up: up.role == "row") and not node.closest(lambda up: up.has(Flag.FLOATING))
    return None if in_row or node.has(Flag.EXPANDED | Flag.COLLAPSED) else wants.CHOICE.cost(node)


def _yes_or_no(driver: Driver, criterion: Span) -> Node | None:
    """ "The ones that are not paid" is No under "By paid"."""
    quality = next((after for _, _, after in criterion.cuts(("that", "which", "who"))), Span())
    is_denied = quality.has(_DENYING)
    said = set(words(quality.text)) - vocabulary.FUNCTION - _DENYING - {"do", "have"}
    titles = (
        heading
        for heading in driver.page.derived(regions.headings)
        if said and set(words(heading.text)) - vocabulary.FUNCTION == said
    )
    parts = (node for title in titles for node in regions.section_under(title).nodes if node.has(Flag.CONTROL))
    found = [node for node in parts if words(names.display_name(node)) == ("no" if is_denied else "yes",)]
    return found[0] if len(found) == 1 else None


def _filter_with_what_is_shown(driver: Driver, criterion: Span) -> Plan:
    boxes = [field for field in usable_fields(driver.finder) if is_search_box(field)]
    entries = None
    with suppress(Decline):
        entries = Aligner(driver.finder, criterion).align()
    if entries and any(
        entry.field.closest(lambda up: up.role in ("cell", "gridcell")) and targets.row_around(entry.field)
        for entry in entries
    ):
        entries = None
    if entries and any(entry.field in boxes and entry.cost >= naming.PART for entry in entries):
        entries = None
    if not entries and len(criterion) > 1 and criterion[0].is_literal and navigation.is_here(driver, criterion[-1:]):
        with suppress(Decline):
            return _filter_with_what_is_shown(driver, criterion[:-1])
    choice = None if entries else driver.try_find(criterion, replace(wants.CHOICE, text=False, cost=_filter_choice))
    choice = choice or (None if entries else _yes_or_no(driver, criterion))
    if not entries and not choice:
        if len(boxes) == 1 and len(criterion) == 1 and "filter" in words(" ".join(naming.names_of(boxes[0]))):
            entries = Aligner(driver.finder, criterion, default=boxes[0]).align()
        else:
            raise hints.missing(driver.page, criterion, "filter")

    async def plan() -> None:
        before = driver.page
        await (fill_in(driver, entries) if entries else driver.click(choice))  # type: ignore[arg-type]
        last = driver.current(entries[-1].field if entries else choice)  # type: ignore[arg-type]
        if last and last.role != "link" and before.url == driver.page.url:
            if (button := _apply_button(last)) and not button.has(Flag.DISABLED):
                await driver.do(Verb.CLICK, button, incidental=True)
            elif last.has(Flag.EDITABLE) and last.role != "combobox":
                await driver.do(Verb.PRESS, last, "Enter", incidental=True)

    return plan


def sort(driver: Driver, clause: Clause) -> Plan:
    criterion = _criterion(clause)
    direction, column = criterion.ends(DIRECTIONS) or criterion.starts(DIRECTIONS) or ("", criterion)
    column = column.without_trailing(
        Phrases(dict.fromkeys((",", "column", "with", "the", "in", "from"), ""))
    ).without_leading(DETERMINERS)
    for field in usable_fields(driver.finder):
        sorts = not {"sort", "order"}.isdisjoint({*words(names.label(field)), *markup_words(field)})
        if sorts and (label := option_label(field, criterion.text) or _option_with(field, criterion)):
            return lambda: driver.do(Verb.CHOOSE, field, label)
    found = [
        (t, at)
        for t in driver.page.derived(tables).values()
        if column and (at := column_named(t, column.text)) is not None
    ]
    if len(found) != 1:
        raise hints.missing(driver.page, criterion, "column")

    def heading_and_values() -> tuple[Node, list[str]]:
        for table in driver.page.derived(tables).values():
            if (at := column_named(table, column.text)) is not None:
                cell = table.headings[at]
                worded = (
                    n
                    for n in reversed(cell.subtree())
                    if n.has(Flag.CONTROL) and not n.has(Flag.CONCEALED) and names.has_words(n.text)
                )
                texts = [text for row in table.rows if (own := table.cell(row, at)) and (text := content_of(own))]
                return next(worded, None) or next((run.parent for run in cell.runs()), None) or cell, texts
        raise Decline(Cause.MISSING, f"the column {quote(column.text)} went away")

    async def plan() -> None:
        # How many presses it takes depends on the order that the list is in now.
        driver.hands.repeatable &= not direction
        for _ in range(_MOST_SORT_CLICKS):
            await driver.do(Verb.CLICK, heading_and_values()[0])
            values = heading_and_values()[1]
            wanted, opposite = (values[::-1], values) if direction == "descending" else (values, values[::-1])
            if (
                not direction
                or in_order(wanted) is not False
                or (in_order(opposite) is False and len(driver.hands.done) > 1)
            ):
                return

    return plan


def reverse_sort(driver: Driver, clause: Clause) -> Plan | None:
    """ "Reverse the order": one more press on the column that was last named."""
    reverses = clause.verb.text.lower() in ("reverse", "flip", "invert") and _ABOUT_ORDER.issuperset(clause.rest.keys)
    if not reverses or not driver.memory.subject:
        return None
    driver.hands.repeatable = False
    return sort(driver, replace(clause, verb=tokenize("sort by"), rest=driver.memory.subject))


def clear_all(driver: Driver, clause: Clause) -> Plan | None:
    """ "Clear the filter" is "Clear all filters"."""
    is_a_filter = words(clause.rest.text) == ("filter",)
    control = driver.try_find(tokenize("clear all filters"), wants.ACTION) if is_a_filter else None
    return (lambda: driver.click(control)) if control else None


def sort_by_choice(driver: Driver, clause: Clause) -> Plan:
    """Where the orders are radio buttons, links or a drawn list."""
    criterion = _criterion(clause)
    lists = [f for f in usable_fields(driver.finder) if f.role == "combobox" and "sort" in words(names.label(f))]
    if len(lists) == 1 and not lists[0].raw.options:
        return lambda: enter(driver, lists[0], criterion.text)
    choice = driver.find(criterion + tokenize(" in sort"), replace(wants.CHOICE, text=False, cost=_filter_choice))
    return lambda: driver.click(choice)


def _option_with(field: Node, criterion: Span) -> str | None:
    said = set(words(criterion.text)) - vocabulary.FUNCTION
    found = [option.label for option in field.raw.options if said == set(words(option.label)) - vocabulary.FUNCTION]
    return found[0] if len(found) == 1 else None
