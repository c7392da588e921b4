"""Puts a value into a field, whatever kind of widget it is."""

import re

from proofpass.page import names
from proofpass.page.picking import Name, separate_text, sighting_in
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.dates import MONTHS, read_date, read_time
from proofpass.text.folding import fold, quote
from proofpass.text.numbers import read_amount
from proofpass.text.signs import says_the_same
from proofpass.text.words import has_run, words

_DATE_HINT = re.compile(r"(yyyy|mm|dd)([-/. ])(mm|dd)\2(yyyy|dd)")
_MOST_SCROLLS = 15


def matching(labels: list[str], wanted: str, field: Node) -> list[int]:
    """The positions of the labels that say just `wanted`, else of those that only add an aside to it."""
    if same := [at for at, label in enumerate(labels) if fold(label) == fold(wanted)]:
        return same
    said, name = words(wanted), Name(wanted, words(names.label(field)))
    having = [at for at, label in enumerate(labels) if has_run(words(label), said)]
    whole = [at for at in having if (found := sighting_in(labels[at], name)) and found.is_whole]
    alike = [at for at in whole if words(labels[at]) == said]
    return [at for at in alike if says_the_same(labels[at], wanted)] if alike else whole


def option_label(field: Node, wanted: str, *, exactly: bool = False) -> str | None:
    labels = [option.label for option in field.raw.options]
    found = matching(labels, wanted, field) or [
        at for at, option in enumerate(field.raw.options) if option.value == wanted != ""
    ]
    label = labels[found[0]] if len({labels[at] for at in found}) == 1 else None
    return None if label is None or (exactly and words(label) != words(wanted)) else label


def is_custom_list(field: Node) -> bool:
    opens = field.role in ("combobox", "listbox") or field.has(Flag.POPUP)
    return field.tag != "select" and (opens or field.has(Flag.READONLY))


def as_typed(field: Node, value: str) -> str | None:
    """The value in the form that the field takes; None if it cannot take it."""
    kind, days = field.raw.type, read_date(value)
    day = min(days) if len(days) == 1 else None
    if not value or "⟦" in value:
        return value
    if kind == "date":
        return day.isoformat() if day else value if re.fullmatch(r"\d{4}-\d\d-\d\d", value) else None
    if kind == "time":
        return moment.isoformat("seconds" if moment.second else "minutes") if (moment := read_time(value)) else None
    if kind == "datetime-local":
        cut = re.fullmatch(r"(.+?)(?:,? at |T|,? )(\d{1,2}(?::\d\d)?(?: ?[ap]\.?m\.?)?)", value, re.IGNORECASE)
        found, moment = read_date(cut[1]) if cut else frozenset(), read_time(cut[2]) if cut else None
        return f"{min(found)}T{moment:%H:%M}" if len(found) == 1 and moment else None
    if kind == "month" and (cut := re.fullmatch(r"(\w+) (\d{4})", fold(value))) and cut[1] in MONTHS:
        return f"{cut[2]}-{MONTHS.index(cut[1]) + 1:02}"
    if kind in ("number", "range") or field.role == "slider":
        return str(amount.value) if (amount := read_amount(value)) else None
    hint = _DATE_HINT.search(fold(f"{field.raw.placeholder} {field.raw.name}"))
    if day and hint and any(char.isalpha() for char in value):
        return day.strftime(hint[0].replace("yyyy", "%Y").replace("mm", "%m").replace("dd", "%d"))
    return value


def fits(field: Node, value: str) -> bool:
    if field.raw.options:
        return option_label(field, value) is not None
    if field.has(Flag.CHECKABLE):
        return fold(value) in vocabulary.YES | vocabulary.NO
    return field.raw.type != "file" and as_typed(field, value) is not None


async def enter(driver: Driver, field: Node, value: str, *, typing: bool = False) -> None:
    """With `typing`, text goes into a list's own box and stays there, for the next words to pick from."""
    if field.has(Flag.CHECKABLE):
        await driver.do(Verb.UNTICK if fold(value) in vocabulary.NO else Verb.TICK, field)
    elif field.raw.options:
        await driver.do(Verb.CHOOSE, field, option_label(field, value) or value)
    elif is_custom_list(field) and not (typing and field.has(Flag.EDITABLE)):
        await _choose_from_custom_list(driver, field, value)
    else:
        before = driver.page
        await driver.do(Verb.FILL, field, as_typed(field, value) or value)
        # A calendar that opens under a typed date holds the date back until it is confirmed.
        calendars = (layer for layer in driver.page.flagged(Flag.FLOATING) if is_new(layer, before))
        if read_date(value) and any(node.role in ("table", "grid") for layer in calendars for node in layer.subtree()):
            await driver.do(Verb.PRESS, driver.current(field), "Enter", incidental=True)


def offered(page: Page, before: Page | None = None) -> list[Node]:
    """The options of the lists that are open now."""
    options = [
        node
        for node in page.with_role("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
        if not (node.parent and node.closest(lambda up: up.tag == "select")) and not node.has(Flag.BLOCKED)
    ]
    if before is None:
        return options
    layers = [node for node in page.flagged(Flag.FLOATING) if is_new(node, before)]
    fresh = [node for node in options if is_new(node, before) or node.role == "option"]
    # Some lists give their visible options no role.
    plain = [
        run.parent for layer in layers for run in layer.runs() if run.parent and not run.closest(lambda up: up in fresh)
    ]
    return [*fresh, *({node.index: node for node in plain}.values() if not fresh else ())]


def is_new(node: Node, before: Page) -> bool:
    was = before.find(node.identity)
    return was is None or was.has(Flag.CONCEALED)


def _pick(options: list[Node], value: str, field: Node, *, exactly: bool) -> Node | None:
    labels = [
        separate_text(option) if names.has_words(option.text) else names.content_name(option) for option in options
    ]
    found = [options[at] for at in matching(labels, value, field)]
    if len(found) > 1 and not exactly:
        listed = tuple(quote(option.text) for option in found[:5])
        raise Decline(
            Cause.AMBIGUOUS,
            f"{len(found)} options fit {quote(value)}",
            nearest=listed,
            suggestion="give the option's whole text",
        )
    return found[0] if len(found) == 1 and (not exactly or words(found[0].text) == words(value)) else None


async def _choose_from_custom_list(driver: Driver, field: Node, value: str) -> None:
    if fold(names.values(field)[0]) == fold(value) and not field.has(Flag.DISABLED):
        return driver.hands.already_so(Verb.CHOOSE, field, f"{quote(value)} is chosen already")
    before = driver.page
    if not field.has(Flag.EXPANDED) and field.role != "listbox":
        await driver.do(Verb.CLICK, field, incidental=True)
    option = _pick(offered(driver.page, before), value, field, exactly=True)
    box = next((node for node in driver.page.flagged(Flag.FOCUSED) if node.has(Flag.EDITABLE)), None)
    opened = driver.current(field)
    if (
        box
        and not is_new(box, before)
        and not (opened and (opened.contains(box) or names.widget(opened).contains(box)))
    ):
        box = None
    if option is None and box is not None:
        await driver.do(Verb.FILL, box, value)
        # Free text is a value too, where the box only suggests.
        if (
            box.identity == field.identity
            and not offered(driver.page, before)
            and field.has(Flag.EDITABLE)
            and not _has_closed_list(driver, field)
        ):
            return None
    for _ in range(_MOST_SCROLLS if box is None else 0):
        options = offered(driver.page, before)
        scroller = options and options[0].closest(lambda up: up.has(Flag.SCROLLABLE))
        if option or _pick(options, value, field, exactly=True) or not scroller:
            break
        if "scroll" not in (await driver.do(Verb.SCROLL, scroller, "down", incidental=True)).other:
            break

    def chosen() -> Node:
        options = offered(driver.page, before)
        found = _pick(options, value, field, exactly=False)
        # 'Create "Ann Lee"' is offered where there is no Ann Lee.
        creates = found and vocabulary.canonical(words(found.text))[:1] == ("add",)
        if found and (not creates or "add" in vocabulary.canonical(words(driver.hands.step.plain_words))):
            return found
        listed = tuple(quote(names.content_name(option), 60) for option in options[:8])
        raise Decline(Cause.MISSING, f"{quote(names.label(field))} offers no {quote(value)}", value, listed)

    await driver.do(Verb.CLICK, option or await driver.eventually(chosen))
    # A list that takes several choices stays open, over whatever comes next.
    if (now := driver.current(field)) and now.has(Flag.EXPANDED) and field.role != "listbox":
        await driver.do(Verb.PRESS, value="Escape", incidental=True)
    return None


def _has_closed_list(driver: Driver, field: Node) -> bool:
    now = driver.current(field)
    return now is not None and now.has(Flag.EXPANDED)
