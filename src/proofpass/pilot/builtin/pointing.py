"""Skills that act on one control: click, choose, hover, drag, and keys."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from proofpass.language.keys import key_named
from proofpass.language.lexicon import DETERMINERS, ROW_NOUNS
from proofpass.language.step_parts import head_noun
from proofpass.language.steps import Clause, Intent
from proofpass.language.terms import terms_in
from proofpass.language.tokens import Phrases, Span, tokenize
from proofpass.page import icons, names, regions
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import forms, hints, naming, navigation, rows, wants
from proofpass.pilot.builtin.aligning import Aligner
from proofpass.pilot.builtin.driver import POINTER_VERBS, Driver, Plan
from proofpass.pilot.builtin.fields import is_search_box
from proofpass.pilot.builtin.ticking import tick, tick_all
from proofpass.pilot.builtin.wants import Want
from proofpass.pilot.builtin.widgets.ends import days_of
from proofpass.pilot.builtin.widgets.lists import is_custom_list, offered
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.dates import read_date
from proofpass.text.words import words

_CLOSE_BY = 12
_SUGGESTED = ("option", "suggestion", "one", "result", "match", "entry", "dropdown")
_TOWARDS = ("to", "from", "into", "in", "as", "for")
_MEANS = Phrases(dict.fromkeys(("it", "with", "using", "via"), ""))


def named_action(driver: Driver, clause: Clause) -> Plan | None:
    """The clause, verb and all, is a control's name: "Sign out", "Add the mug to the cart"."""
    node = driver.try_find(clause.whole + clause.place, wants.ACTION)
    # "Show the comments" does not tick "Show in menus".
    is_a_box = node and node.has(Flag.CHECKABLE) and clause.intent in (Intent.OPEN, Intent.SUBMIT)
    if node and is_a_box and not set(words(names.label(node))) <= set(words(clause.whole.text)):
        return None
    # A Go button does not go to whatever page the step names.
    if node and clause.intent is Intent.OPEN and clause.rest and words(names.display_name(node)) == ("go",):
        return None
    if node and (_another_button_is_for(clause.rest, node) or driver.leaves_out_a_value(terms_in(clause), node)):
        return None
    if node and node.has(Flag.CHECKABLE) and node.has(Flag.FIELD):
        return lambda: driver.do(Verb.TICK, node)
    return (lambda: driver.click(node)) if node else None


def named_action_on_each(driver: Driver, clause: Clause) -> Plan | None:
    """ "Add the Mug and the Teapot to the cart" is one button in each of two rows."""
    parts = clause.rest.split((",", "and"))
    if len(parts) < 2:
        return None
    last, tail = next(((head, parts[-1][len(head) :]) for head, _, _ in parts[-1].cuts(_TOWARDS)), (parts[-1], Span()))
    phrases = [clause.verb + part + tail + clause.place for part in (*parts[:-1], last)]
    found = [driver.try_find(phrase, replace(wants.ACTION, cost=_button_of_a_row)) for phrase in phrases]
    if len({row.index for node in found if node and (row := targets.row_around(node))}) < len(parts):
        return None

    async def plan() -> None:
        for phrase in phrases:
            want = replace(wants.ACTION, cost=_button_of_a_row)
            await driver.click(await driver.eventually(partial(driver.find, phrase, want)))

    return plan


def _button_of_a_row(node: Node) -> float | None:
    return 0 if not node.has(Flag.FIELD) and targets.row_around(node) else None


def by_its_means(driver: Driver, clause: Clause) -> Plan | None:
    """ "Confirm with Remove address", "answer Not yet"."""
    name = clause.rest.without_leading(_MEANS)
    is_a_means = clause.verb.keys == ("answer",) or clause.rest[: len(clause.rest) - len(name)].has(
        ("with", "using", "via")
    )
    if not is_a_means or not any(token.is_literal for token in name.without_leading(DETERMINERS)[:1]):
        return None
    node = driver.try_find(name + clause.place, replace(wants.ACTION, has_verb=False))
    return (lambda: driver.click(node)) if node and node.role == "button" else None


def _another_button_is_for(rest: Span, control: Node) -> bool:
    """ "Remove it from favourites" is not the Remove beside a button Favourite."""
    row, own = targets.row_around(control), set(vocabulary.canonical(words(names.display_name(control))))
    places = [vocabulary.canonical(words(place.text)) for _, _, place in rest.cuts(("from", "to"))]
    others = (node for node in row.subtree() if node.role == "button" and node is not control) if row else ()
    named = {vocabulary.canonical(words(names.display_name(node))) for node in others}
    return any(place in named and own.isdisjoint(place) for place in places)


def _remembered(driver: Driver, phrase: Span) -> Node | None:
    """What "it" is: the control that was last pressed, even on a page that has been loaded again since."""
    memory, page = driver.memory, driver.page
    was = memory.last_target and (
        page.find(memory.last_target) or (memory.page_before or page).find(memory.last_target)
    )
    is_it = phrase.text in vocabulary.PRONOUNS or (len(phrase) == 3 and phrase.words[:2] == ("the", "same"))
    if not was or not is_it or phrase[0].is_literal or was.has(Flag.EDITABLE):
        return None
    driver.hands.repeatable = False

    def identity(node: Node) -> tuple[object, ...]:
        name = words(targets.name_of(node))
        if node.closest(lambda up: up.role == "columnheader"):
            # A sorted column may show its rank.
            return node.role, tuple(word for word in name if not word.isdecimal())
        return node.role, name, targets.describe(node).row

    alike = (node for node in page.controls if node.role == was.role and not node.has(Flag.CONCEALED))
    same = [was] if was.page is page else [node for node in alike if identity(node) == identity(was)]
    if len(same) != 1 and "again" in driver.hands.step.words.casefold().split():
        # It would otherwise be taken for a name of an earlier step.
        raise Decline(Cause.AMBIGUOUS, "the control that was last pressed is no longer on the page under that name")
    return same[0] if len(same) == 1 else None


def _pointed_at(driver: Driver, clause: Clause, want: Want) -> Node | None:
    phrase = clause.rest + clause.place
    if last := _remembered(driver, clause.rest):
        return last
    is_a_row = rows.position_in(clause.rest) or head_noun(clause.rest) in ROW_NOUNS
    by_row = is_a_row and not driver.finder.best(phrase, replace(want, text=False))
    if (by_row or rows.is_the_row_in_hand(driver, clause.rest)) and (row := rows.row_meant(driver, phrase)):
        first_text = (run.parent for run in row.runs() if not run.closest(lambda up: up.role == "button"))
        return next(first_text, row) if head_noun(clause.rest) in ("row", "line") else rows.main_link(row)
    return driver.try_find(phrase, want) or rows.link_meant(driver, phrase) or _picture_beside(driver, phrase)


def _picture_beside(driver: Driver, phrase: Span) -> Node | None:
    """ "The cog next to Size" is likely the one picture there, where no markup says what that shows."""
    look, _, _ = next(phrase.cuts(vocabulary.BESIDE), (Span(), "", Span()))
    if not all(look.words) or not any(word == "icon" or icons.icons_called(word) for word in look.words):
        return None

    meant = {icon for word in look.words for icon in icons.icons_called(word)}

    def cost(node: Node) -> float | None:
        is_a_picture = not names.has_words(names.display_name(node)) and not node.has(Flag.FIELD | Flag.CONCEALED)
        drawn = icons.drawn_on(node) if is_a_picture and meant else []
        return 0 if is_a_picture and not (drawn and meant.isdisjoint(drawn)) else None

    found = driver.finder.best(tokenize("the icon") + phrase[len(look) :], Want("icon", cost, unnamed=True))
    if len(found) != 1 or not found[0].around or found[0].around[0].size > _CLOSE_BY:
        return None
    driver.memory.fits[found[0].node.identity] = (len(phrase), False)
    return found[0].node


def click(driver: Driver, clause: Clause) -> Plan:
    if not clause.rest:
        raise hints.unreadable(clause.whole, 'Click "NAME"')
    verb = POINTER_VERBS.get(clause.intent, Verb.CLICK)
    node = _pointed_at(driver, clause, wants.CLICKABLE if verb is Verb.CLICK else wants.NOT_A_TICK_BOX)
    # "Follow Ada" is the Follow button before it is a press on Ada's name.
    if (node is None or not node.has(Flag.CONTROL)) and (named := named_action(driver, clause)):
        return named
    if node:
        return lambda: driver.click(node, verb)
    if plan := navigation.turn_page(driver, clause.rest) or navigation.along_path(driver, clause.rest + clause.place):
        return plan
    loosely = driver.try_find(
        clause.rest + clause.place,
        replace(wants.DESTINATION, text=False, cost=lambda node: 0 if node.role in ("link", "tab") else None),
    )
    return (
        (lambda: driver.click(loosely))
        if loosely
        else navigation.through_menu(driver, clause.rest + clause.place, wants.CLICKABLE)
    )


def press(driver: Driver, clause: Clause) -> Plan:
    keys, where = next(
        ((head, place) for head, _, place in clause.rest.cuts(("in", "on", "inside", "to"))), (clause.rest, Span())
    )
    if key_named(clause.rest):
        keys, where = clause.rest, Span()
    key = key_named(keys)
    # "Press Home" may mean a button of that name; Enter, Escape and Tab are always keys.
    named = (
        key not in ("Enter", "Escape", "Tab")
        and "key" not in keys.words
        and driver.finder.best(clause.rest, replace(wants.CLICKABLE, text=False))
    )
    if not key or named:
        return click(driver, clause)
    aims_at = where + clause.place if not clause.rest.has(("to",)) else clause.place
    node = driver.find(aims_at, wants.FIELD) if aims_at else None
    return lambda: driver.do(Verb.PRESS, node, key)


def hover(driver: Driver, clause: Clause) -> Plan:
    node = _pointed_at(driver, clause, wants.ANYTHING) or driver.find(clause.rest + clause.place, wants.ANYTHING)
    return lambda: driver.do(Verb.HOVER, node)


def focus(driver: Driver, clause: Clause) -> Plan:
    node = driver.find(clause.rest + clause.place, wants.FIELD)
    return lambda: driver.do(Verb.FOCUS, node)


def choose(driver: Driver, clause: Clause) -> Plan:
    rest, trouble = clause.rest, None
    options = offered(driver.page)
    position = rows.position_in(rest) or rows.position_in(rest[:2] if rest.has(_SUGGESTED) else Span())
    is_open = rest.has(_SUGGESTED) or any(option.closest(lambda up: up.has(Flag.FLOATING)) for option in options[:1])
    if position and is_open and abs(position) <= len(options):
        driver.hands.repeatable = False
        return lambda: driver.click(options[position - 1 if position > 0 else position])
    if rest.words[:1] == ("all",) and all(rest.words) and (every := tick_all(driver, clause)):
        return every
    shown = driver.finder.best(rest + clause.place, replace(wants.CHOICE, text=False))
    in_open_list = len(shown) == 1 and shown[0].node in offered(driver.page) and shown[0].cost < naming.PART
    if not in_open_list:
        try:
            only_values = len(rest) == 1 or all(token.is_literal or token.key in (",", "and") for token in rest)
            placed = rest + clause.place if only_values and not shown else rest
            entries = Aligner(driver.finder, placed, place=clause.place).align()
            typed = (entry for entry in entries if entry.field.has(Flag.EDITABLE) and entry.field.role != "combobox")
            # In "select Settings in the left menu" there is a link, and no list to choose from.
            is_a_link = (
                len(shown) == 1 and shown[0].node.role in ("link", "tab") and not entries[0].field.has(Flag.FIELD)
            )
            searches = any(is_search_box(entry.field) and not is_custom_list(entry.field) for entry in entries)
            if not (is_a_link or searches) and all(
                entry.cost < naming.PART or read_date(entry.value) or days_of(entry.value) for entry in typed
            ):
                return lambda: forms.fill_in(driver, entries)
        except Decline as decline:
            trouble = decline if decline.cause is Cause.AMBIGUOUS or " offers no " in decline.message else None
    with suppress(Decline):
        if not shown or (
            shown[0].node.role in ("link", "row", "cell", "gridcell")
            and clause.verb.keys[0].startswith("select")
            and rows.row_meant(driver, rest)
        ):
            return tick(driver, replace(clause, intent=Intent.TICK))
    if node := driver.try_find(rest + clause.place, wants.CHOICE):
        return lambda: (
            driver.do(Verb.TICK, node) if node.has(Flag.CHECKABLE) and node.has(Flag.FIELD) else driver.click(node)
        )
    if trouble:
        raise trouble
    plan = named_action(driver, clause) or navigation.along_path(driver, rest + clause.place)
    return plan or navigation.through_menu(driver, rest + clause.place, wants.CHOICE)


def expand(driver: Driver, clause: Clause) -> Plan:
    node = driver.find(clause.rest + clause.place, wants.EXPANDER)
    if not node.has(Flag.CONTROL) and node.closest(lambda up: up.tag == "label"):
        raise hints.missing(driver.page, clause.rest, wants.EXPANDER.what)

    async def plan() -> None:
        if node.has(Flag.EXPANDED if clause.intent is Intent.EXPAND else Flag.COLLAPSED):
            driver.hands.already_so(Verb.CLICK, node, "it is so already")
        else:
            await driver.click(node)

    return plan


def edit(driver: Driver, clause: Clause) -> Plan:
    row = rows.row_meant(driver, clause.rest + clause.place)
    if row is None:
        # "Edit Dunlin" gives no value, also where there is no such row.
        if not clause.rest.has(("to", "with", "as", ":", "=")):
            raise hints.missing(driver.page, clause.whole + clause.place, "control")
        return forms.fill(driver, clause)
    opener = rows.main_link(row)
    return lambda: driver.click(opener, Verb.CLICK if opener.role in ("link", "button") else Verb.DOUBLE_CLICK)


def drag(driver: Driver, clause: Clause) -> Plan:
    cuts = list(clause.rest.cuts(("to", "onto", "into", "over", "on")))
    for source, _, destination in cuts:
        source = next((head for head, _, _ in source.cuts(("from",))), source)
        node, onto = driver.try_find(source, wants.ANYTHING), driver.try_find(destination, wants.ANYTHING)
        if node and onto and (clause.verb.keys[0] != "move" or node.closest(lambda up: up.has(Flag.DRAGGABLE))):
            # A column is named by its heading, and takes the drop on its body.
            heading = onto.closest(regions.heading_level)
            area = (regions.section_under(heading).first.parent if heading else None) or onto
            return lambda: driver.do(Verb.DRAG, node, onto=area if not area.contains(node) else onto)
    raise (
        hints.missing(driver.page, clause.rest, "pair of elements")
        if cuts
        else hints.unreadable(clause.whole, 'Drag "A" to "B"')
    )
