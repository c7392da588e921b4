"""Binds a claim that a piece of the interface is there, or that it or a row is enabled, ticked, selected or empty."""

from dataclasses import replace

from proofpass.grounding.claims.holders import Holders, holders
from proofpass.grounding.claims.items import no_scope
from proofpass.grounding.claims.places import last_part, own_names
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.subjects import rows
from proofpass.grounding.subjects.columns import headings_of
from proofpass.grounding.subjects.controls import controls_named, meaning
from proofpass.grounding.subjects.labels import best_values, column_named
from proofpass.grounding.subjects.parts import every_part, find_scope, naming_words, region_kind
from proofpass.judge.checks.answers import quoted, whole
from proofpass.judge.checks.states import state_of
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.condition import PageKind, page_kind
from proofpass.page.listings import Form, Listing, items_around
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import heading_text, table_of, tables
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Verb
from proofpass.record.bindings import SOME, Aspect, Doubt, Exists, InState, Part, Shows, Subject
from proofpass.record.checks import SIGN_IN_FORM, Condition, Phrase, Relation, Row, State, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import has_run, words, written_words

_MOST_NAMED = 300
_OF_ROWS = (Condition.CHECKED, Condition.SELECTED)
_SHOWN_BY_NAME = ("part", "mark", "list", "form", "menu", "heading")
_DENYING = frozenset(
    {"no", "not", "never", "disable", "hide", "mute", "stop", "block", "unsubscribe", "opt", "off", "don't", "without"}
)


def state(check: State, at: Situation) -> Found:
    field = at.last_pressed() if check.row and check.row.name == Phrase("", Wording.EARLIER) else None
    if field and field.has(Flag.FIELD) and not check.subject and not items_around(field):
        return _stated([field], check.condition, quote(names.label(field)), likely=True)
    if not check.row and not check.every_row:
        parts = find_scope(at.page, check.scope)
        return _of_subject(check, parts, at) if parts else no_scope(check.scope, at.page)
    found = holders(check.row, check.scope, at)
    if isinstance(found, Found):
        return found
    each = [_within(check, holder, at) for holder in found.regions]
    tests = [one.test for one in each]
    if len(tests) > 1 and all(isinstance(test, InState) for test in tests):
        subjects = tuple(subject for test in tests if isinstance(test, InState) for subject in test.subjects)
        within = text_of(Region(found.regions[0].first, found.regions[-1].final))
        return Found(
            InState(subjects, None, check.every_row, within, condition=check.condition), found.likely, found.looked_at
        )
    truths = [at.truth_of(test) for test in tests]
    if len(set(truths)) > 1 and not check.every_row:
        return unbound(Doubt.AMBIGUOUS, f"{len(each)} rows fit, and they differ", "", (r.text for r in found.regions))
    worst = each[truths.index(False if False in truths else None if None in truths else True)]
    return Found(
        worst.test, worst.likely or found.likely, " of ".join(filter(None, [worst.looked_at, found.looked_at]))
    )


def _within(check: State, holder: Region, at: Situation) -> Found:
    row = holder.first
    if not check.subject:
        if row.parent is None:
            return unbound(Doubt.NO_SUBJECT, "it does not say what it is about")
        return _stated([row], check.condition, "")
    table = table_of(row)
    column = column_named(table, check.subject.text) if table and check.kind_of in ("", "checkbox") else None
    cell = table.cell(row, column) if table and column is not None else None
    if cell and check.condition in (Condition.CHECKED, Condition.EMPTY):
        return _stated([cell], check.condition, quote(check.subject.text))
    return _of_subject(check, [holder], at)


def _stated(nodes: list[Node], condition: Condition, looked_at: str, *, likely: bool = False) -> Found:
    showing = [node for node in nodes if state_of(node, condition) is not None]
    if not showing:
        name = names.display_name(nodes[0]) or nodes[0].text
        return unbound(Doubt.WORDING, f"{quote(name, 60)} does not show whether it is {condition}")
    return Found(InState(tuple(node.index for node in showing), condition=condition), likely, looked_at)


def _there(nodes: list[Node], looked_at: str, *, likely: bool = False) -> Found:
    return Found(Exists(tuple(node.index for node in nodes), SOME), likely, looked_at)


def _not_there(instead: str, parts: list[Region], check: State) -> Found:
    """With no subject, a claim about its state fails however it is turned."""
    quantity = SOME if check.condition is Condition.VISIBLE else None
    return Found(Exists((), quantity, within=text_of(Region(parts[0].first, parts[-1].final)), instead=instead))


def _of_subject(check: State, parts: list[Region], at: Situation) -> Found:
    page, kind, subject = at.page, check.kind_of, check.subject or Phrase("")
    if kind == SIGN_IN_FORM:
        asks = _sign_in_fields(page)
        return _there(asks, "the sign-in form") if asks else _not_there("there is no sign-in form", parts, check)
    if kind == "dialog":
        return _dialog(check, subject, at)
    if kind == "form" and not naming_words(subject.text):
        return _form(check, at)
    if kind == "column":
        return _column(check, subject, at)
    if subject.wording is Wording.EARLIER:
        return _by_its_kind(check, parts, at)
    if kind in _SHOWN_BY_NAME and (shown := _shown_by_name(check, subject, parts, at)):
        return shown
    kind = "field" if check.condition is Condition.EMPTY else kind
    found, alike = controls_named(subject.text, kind, parts, exactly=subject.wording is Wording.EXACT)
    alike = [node for node in alike if check.condition is not Condition.EMPTY or not node.has(Flag.CHECKABLE)]
    looked_at = f"{check.kind_of} {quote(subject.text)}".strip()
    if check.condition is Condition.ENABLED and any(_may_mean_on(check, node) for node in found or alike):
        return unbound(
            Doubt.WORDING,
            f"{quote(subject.text)} does not show whether “enabled” means on, or usable; say “on” or “off”",
        )
    if found and check.condition is Condition.VISIBLE:
        return _there(found, looked_at)
    if any(state_of(node, check.condition) is not None for node in found):
        return _stated(found, check.condition, looked_at)
    # One of a row of buttons is not selected because another is.
    is_one_of_several = any(
        other.role == node.role == "button" and other is not node
        for node in found
        if node.parent
        for other in node.parent.children
    )
    if not is_one_of_several and (other := _not_a_control(check, subject, at)):
        return other
    if found:
        return _stated(found, check.condition, looked_at)
    is_plain = len(alike) == 1 and _DENYING.isdisjoint(
        set(words(names.display_name(alike[0]))) - set(words(subject.text))
    )
    # "Enable maintenance mode" can be pressed while that mode is off.
    is_plain &= (
        bool(check.kind_of) or check.condition is not Condition.ENABLED or alike[0].has(Flag.FIELD) if alike else False
    )
    if is_plain and (check.condition is not Condition.VISIBLE or alike[0].has(Flag.FIELD)):
        return _stated(
            alike,
            check.condition,
            looked_at,
            likely=not alike[0].has(Flag.FIELD) or check.condition is Condition.VISIBLE,
        )
    every = [names.display_name(node) for node in alike or page.controls[:_MOST_NAMED]]
    is_text = any(
        occurs(run.raw.text, subject.text) and not run.closest(_is_a_control)
        for part in parts
        for run in part.nodes
        if not run.tag
    )
    if (alike and not _was_there(check, at)) or (
        is_text and (check.condition is not Condition.VISIBLE or not check.negated)
    ):
        return unbound(Doubt.NO_SUBJECT, f"no control is clearly called {quote(subject.text)}", subject.text, every)
    # "Trash is empty" names no field, though something was called so.
    if subject.wording is Wording.EXACT or (_was_there(check, at) and kind == check.kind_of):
        return replace(
            _not_there(f"no {kind or 'control'} is called {quote(subject.text)}", parts, check), looked_at=looked_at
        )
    why = f"nothing is called {quote(subject.text)}; put it in quotes if it is the page's own wording"
    return unbound(Doubt.NO_WITNESS, why, subject.text, every)


def _is_furniture(node: Node) -> bool:
    return (
        node.role in ("button", "heading", "columnheader", "tab")
        or node.has(Flag.FIELD)
        or (node.role == "link" and regions.in_chrome(node))
    )


def _is_a_control(node: Node) -> bool:
    return node.has(Flag.CONTROL)


def _was_there(check: State, at: Situation) -> bool:
    name = check.subject.text if check.subject else ""
    if check.kind_of in _SHOWN_BY_NAME and check.kind_of != "menu":
        return any(_parts_called(name, check.kind_of, [whole(page)]) for page in (at.page, *at.earlier))
    return any(controls_named(name, check.kind_of, [whole(page)])[0] for page in (at.page, *at.earlier))


def _sign_in_fields(page: Page) -> list[Node]:
    passwords = [field for field in page.fields if field.raw.type == "password"]
    buttons = (fold(names.display_name(node)) for node in page.with_role("button"))
    asks = page.derived(page_kind) is PageKind.SIGN_IN or any(map(page_wording.SIGN_IN.match, buttons))
    return passwords if asks and len(passwords) == 1 else []


def _may_mean_on(check: State, node: Node) -> bool:
    """ "Alerts are enabled" is about a tick. "The checkbox is enabled" is not, nor is one that is on and usable."""
    return (
        node.has(Flag.CHECKABLE)
        and (not check.kind_of or node.role == "switch")
        and node.has(Flag.CHECKED) == node.has(Flag.DISABLED)
    )


def _dialog(check: State, name: Phrase, at: Situation) -> Found:
    every, wanted = at.page.derived(regions.dialogs), naming_words(name.text)
    is_any = not wanted or region_kind(f"{name.text} dialog") == "dialog"
    named = [node for node in every if is_any or _is_dialog_called(node, name)]
    if named:
        return _there(named, "the dialog")
    own = [Part(aspect=Aspect.DIALOG, which=n) for n, each in enumerate(at.scene.dialogs) if each.kind != "validation"]
    if own and is_any and not check.negated:
        return Found(Exists(tuple(own), SOME), looked_at="the browser's dialog")
    if every:
        texts = [node.text for node in every]
        return unbound(
            Doubt.NO_SUBJECT, f"a dialog is open, but not clearly that one: {quoted(texts)}", name.text, texts
        )
    # What a page lays over itself with no such markup may be one.
    was_one = any(page.derived(regions.dialogs) for page in at.earlier)
    floats = any(node.holds(Flag.CONTROL) and not regions.in_chrome(node) for node in at.page.flagged(Flag.FLOATING))
    if floats and not was_one:
        return unbound(Doubt.NO_SUBJECT, "something is laid over the page, but it is not clearly a dialog")
    return _not_there("no dialog is open", [whole(at.page)], check)


def _is_dialog_called(dialog: Node, name: Phrase) -> bool:
    """By its title, if the name is spelled out. Its buttons' words do not name it."""
    lines = [line for line in dialog.text.split("\n") if line][: 2 if name.wording is not Wording.PROSE else None]
    said = " ".join([dialog.raw.name, *lines])
    numbers = {word for word in words(name.text) if word.isdigit()}
    return set(meaning(name.text)) <= set(meaning(said)) and numbers <= set(words(said))


def _form(check: State, at: Situation) -> Found:
    """ "The form" is the one that was filled in, or else the fields that the step brought."""
    typed = [act.element for act in at.acts if act.action.verb is Verb.FILL and act.element][:1]
    fields = [each for each in at.page.fields if each.has(Flag.EDITABLE) and not each.has(Flag.BLOCKED)]
    fields = [each for each in fields if not regions.in_chrome(each) and each.role != "searchbox"]
    if check.condition is Condition.EMPTY:
        texts = tuple(each.index for each in fields if each.raw.type in ("", "text", "email", "password", "textarea"))
        return Found(InState(texts, every=True, condition=check.condition), True, "the form's text fields")
    labels = {action.target.name for action in at.entered() if action.target}
    if typed and check.negated and labels:
        left = [each for each in at.page.fields if names.label(each) in labels]
        gone = _not_there("the fields that were filled in have gone", [whole(at.page)], check)
        return _there(left, "the form that was filled in", likely=True) if left else gone
    return _there(fields[:1], "the form", likely=True) if fields else unbound(Doubt.NO_SUBJECT, "found no form")


def _column(check: State, name: Phrase, at: Situation) -> Found:
    headed = [table for table in at.page.derived(tables).values() if table.headings]
    cells = [cell for table in headed for cell in table.headings.values()]
    same = [cell for cell in cells if words(heading_text(cell)) == words(name.text)]
    if same:
        return _there(same, f"the column {quote(name.text)}")
    headings = [text for table in headed for text in headings_of(table)]
    alike = [table.headings[n] for table in headed if (n := column_named(table, name.text)) is not None]
    if alike and not check.negated:
        return _there(alike, f"the column {quote(name.text)}", likely=True)
    earlier = (table for page in at.earlier for table in page.derived(tables).values())
    was_one = name.wording is Wording.EXACT or any(column_named(table, name.text) is not None for table in earlier)
    if headed and not alike and (was_one or (name.wording is Wording.NAME and not check.negated)):
        return _not_there(f"the columns are {quoted(headings)}", [whole(at.page)], check)
    return unbound(Doubt.NO_WITNESS, f"the columns are {quoted(headings)}", name.text, headings)


def _parts_called(name: str, kind: str, parts: list[Region]) -> list[Node]:
    """A section, a list or a badge, by its heading, its markup or its own word."""
    page = parts[0].first.page
    found = [] if kind == "mark" else [each.first for each in find_scope(page, name) if each.first.parent]
    if kind == "form":
        found = [
            each.first
            for each in find_scope(page, name)
            if any(node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE) for node in each.nodes)
        ]
    if kind == "list":
        found = [listing.node for listing in _lists_of(name, page)]
    if kind == "mark":
        wanted = meaning(name)
        nodes = (node for part in parts for node in part.nodes if not node.closest(_is_furniture))
        own = (
            (node, text)
            for node in nodes
            for text in (node.raw.text, node.raw.name, node.raw.tooltip)
            if 0 < len(text) < 80
        )
        found = [node for node, text in own if wanted and words(text) == words(name)]
    elif not found and kind not in ("form", "list"):
        found = [
            run
            for part in parts
            for run in part.nodes
            if not run.tag and words(run.raw.text) == words(name) and not run.closest(_is_a_control)
        ]
    return [node for node in found if any(part.contains(node) for part in parts)]


def _lists_of(name: str, page: Page) -> list[Listing]:
    """Those that go by the name, or the page's own if its heading has the name in the plural, or beside "list"."""
    wanted, every = naming_words(name), rows.listings_in(page, "") or []
    named = [each for each in every if wanted and each.items and has_run(words(f"{each.title} {each.tab}"), wanted)]
    main = [each for each in rows.main_listings(every) if each.items and each.prominence == 1]
    main = [each for each in main if each.form is Form.TABLE or len(each.items) > 1]
    headings = [*(text for text, _ in own_names(page)), last_part(page.url)]
    is_of_several = any(_says_several(text, wanted) for text in headings)
    is_headed = any(each.form is Form.TABLE and each.described_by.issuperset(wanted) for each in main)
    is_any = set(wanted) <= {"main"}
    return [each for each in named if each.form is Form.TABLE or len(each.items) > 1] or main * (
        is_of_several or is_headed or is_any
    )


def _says_several(heading: str, wanted: tuple[str, ...]) -> bool:
    written = written_words(heading)
    return has_run(words(heading), wanted) and (
        "list" in written or wanted[-1] not in written or wanted[-1].endswith("s")
    )


def _shown_by_name(check: State, name: Phrase, parts: list[Region], at: Situation) -> Found | None:
    if check.condition is not Condition.VISIBLE:
        return None
    if found := _parts_called(name.text, check.kind_of, parts):
        return _there(found[:1], f"{check.kind_of} {quote(name.text)}")
    if check.kind_of == "menu":
        return None
    if any(occurs(part.text, name.text) for part in parts) and not (check.negated and _was_there(check, at)):
        return unbound(Doubt.NO_SUBJECT, f"{quote(name.text)} is on the page, but not clearly as a {check.kind_of}")
    if name.wording is Wording.EXACT or _was_there(check, at):
        return _not_there(f"nothing is called {quote(name.text)}", parts, check)
    why = f"nothing is called {quote(name.text)}; put it in quotes if it is the page's own wording"
    return unbound(Doubt.NO_WITNESS, why, name.text, every_part(at.page))


def _by_its_kind(check: State, parts: list[Region], at: Situation) -> Found:
    """ "The checkbox" is the one that was pressed, or the only one."""
    sorts = {"field": Flag.EDITABLE, "checkbox": Flag.CHECKABLE}
    flag = sorts.get(check.kind_of, Flag.CONTROL)
    every = [
        node
        for part in parts
        for node in part.nodes
        if node.has(flag) and (check.kind_of in sorts or node.role == check.kind_of)
    ]
    acted = (at.last_pressed(), *(at.page.find(act.element) for act in at.acts if act.element))
    found = every if len(every) == 1 else [node for node in acted if node in every and node][:1]
    if not found:
        why = f"it does not say which {check.kind_of or 'one'} it means"
        return unbound(Doubt.AMBIGUOUS if every else Doubt.NO_SUBJECT, why, "", map(names.display_name, every))
    looked_at = f"the {check.kind_of} {quote(names.display_name(found[0]))}"
    return _stated(found, check.condition, looked_at, likely=not check.kind_of)


def _not_a_control(check: State, subject: Phrase, at: Situation) -> Found | None:
    """An option of a drop-down, a row, or a value beside a label."""
    page, wanted = at.page, fold(subject.text)
    options: list[Subject] = [
        Part(field.index, aspect=Aspect.OPTION, which=which)
        for field in page.fields
        for which, option in enumerate(field.raw.options)
        if fold(option.label) == wanted
    ]
    is_of_an_option = check.condition is Condition.SELECTED or (
        check.kind_of == "option" and check.condition is Condition.ENABLED
    )
    if options and is_of_an_option:
        return Found(InState(tuple(options), condition=check.condition), looked_at=f"the option {quote(subject.text)}")
    if check.condition in _OF_ROWS and check.kind_of != "tab":
        for field in (
            field for field in page.fields if field.role == "combobox" and fold(names.values(field)[0]) == wanted
        ):
            return Found(Shows((field.index,), expected=subject, relation=Relation.EQUALS), looked_at="a drop-down")
        found = holders(Row(subject), check.scope, at)
        if isinstance(found, Holders) and found.are_rows:
            return _stated(
                [each.first for each in found.regions], check.condition, found.looked_at, likely=found.likely
            )
    if check.condition in (Condition.CHECKED, Condition.EMPTY) and check.kind_of != "field":
        values = [each for each in best_values(whole(page), [subject.text]) if not each.node.has(Flag.CONTROL)]
        # The 0 of "Review (0)" is not what the part holds.
        if len(values) == 1 and values[0].certain and values[0].text != "0" and isinstance(values[0].subject, int):
            return _stated([values[0].node], check.condition, quote(subject.text))
    return None
