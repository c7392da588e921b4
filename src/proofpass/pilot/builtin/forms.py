"""Skills for forms: fill, clear, submit, sign in, create and rename."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from proofpass.language.steps import Clause, Intent
from proofpass.language.tokens import Span, tokenize
from proofpass.language.vocabulary import DETERMINERS, NUMBERS
from proofpass.page import names, regions, wording
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import hints, naming, navigation, wants
from proofpass.pilot.builtin.aligning import Aligner, Entry, is_search_box, main_text_field, usable_fields
from proofpass.pilot.builtin.context import Surroundings
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.builtin.entering import enter
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.folding import fold, quote
from proofpass.text.words import words

Plan = Callable[[], Awaitable[object]]

_LIST_WORDS = frozenset({"list", "table", "page", "it", "them"})
_NAMING = ("called", "named", "titled", "entitled")


def field_in_hand(driver: Driver, within: Node | None = None) -> Node | None:
    """Where a value goes that names no field: the field with the cursor, or the only one."""
    fields = [field for field in usable_fields(driver.finder, within) if field.has(Flag.EDITABLE)]
    focused = [field for field in fields if field.has(Flag.FOCUSED)]
    return (focused or fields)[0] if len(focused or fields) == 1 else None


async def fill_in(driver: Driver, entries: list[Entry], *, typing: bool = False) -> None:
    for entry in entries:
        field = driver.current(entry.field) or await driver.eventually(lambda: redrawn(driver, entry.field))  # noqa: B023
        await enter(driver, field, entry.value, typing=typing and entry is entries[-1])


def redrawn(driver: Driver, field: Node) -> Node:
    wanted = targets.describe(field)
    alike = [
        f for f in driver.page.fields if (seen := targets.describe(f)).name == wanted.name and seen.row == wanted.row
    ]
    if len(alike) != 1:
        raise Decline(Cause.MISSING, f"{wanted} went away while the form was being filled")
    return alike[0]


def fill(driver: Driver, clause: Clause) -> Plan:
    rest = clause.rest
    if rest.without_leading(DETERMINERS).words[:1] == ("form",):
        rest = rest.without_leading(DETERMINERS)[1:].without_leading(DETERMINERS)
        rest = rest[1:] if rest.words[:1] == (":",) else rest
    entries = Aligner(driver.finder, rest, place=clause.place, default=field_in_hand(driver)).align()

    async def plan() -> None:
        await fill_in(driver, entries, typing=clause.intent is Intent.TYPE)
        last = driver.current(entries[-1].field)
        # Outside a form, a value that is "set" often counts only once its field is left.
        loose = (
            last
            and last.has(Flag.EDITABLE)
            and last.role != "combobox"
            and not last.closest(lambda up: up.tag == "form" or up.role == "dialog")
        )
        if loose and clause.intent is Intent.SET and driver.is_last_clause and last and not targets.row_around(last):
            await driver.do(Verb.PRESS, value="Tab", incidental=True)

    return plan


def choose_value(driver: Driver, clause: Clause) -> Plan | None:
    """ "Add Wales to Regions" or "show 25 rows per page", where the words name a list and one of its choices."""
    entries = Aligner(driver.finder, clause.rest, place=clause.place).align()
    named_lists = all(entry.field.role in ("combobox", "listbox") and entry.cost < naming.PART for entry in entries)
    return (lambda: fill_in(driver, entries)) if named_lists else None


def clear(driver: Driver, clause: Clause) -> Plan:
    remembered = driver.memory.last_field and driver.page.find(driver.memory.last_field)
    found = driver.finder.best(clause.rest + clause.place, wants.FIELD)
    if (
        remembered
        and clause.rest.words[:1] in (("that",), ("it",), ("this",))
        and (not found or remembered in [m.node for m in found])
    ):
        field, driver.hands.repeatable = remembered, False
    else:
        field = driver.find(clause.rest + clause.place, wants.FIELD)
    if field.has(Flag.CHECKABLE):
        return lambda: driver.do(Verb.UNTICK, field)
    if not field.has(Flag.EDITABLE):
        raise Decline(
            Cause.MISSING,
            f"{quote(names.label(field))} cannot be emptied by typing",
            suggestion=hints.wording_for(field),
        )
    return lambda: driver.do(Verb.FILL, field, "")


def form_around(field: Node) -> Node | None:
    """Its form, or the smallest part of the page that has a button for it."""
    explicit = field.closest(lambda up: up.tag == "form" or up.role in ("dialog", "form"))
    if explicit and _buttons(explicit):
        return explicit
    own = names.widget(field) if field.role == "combobox" else field
    return field.closest(
        lambda up: up.role == "dialog" or any(not own.contains(b) and _saves(b) for b in _buttons(up))
    ) or field.closest(lambda up: any(not own.contains(b) for b in _buttons(up)))


def _buttons(box: Node) -> list[Node]:
    return [node for node in box.subtree() if node.role == "button" and not node.has(Flag.CONCEALED | Flag.FIELD)]


def _saves(button: Node) -> bool:
    return (*words(names.display_name(button)), "")[0] in vocabulary.SAVE


def submit_button(form: Node, preferred: str = "") -> Node | None:
    buttons = [button for button in _buttons(form) if not button.has(Flag.BLOCKED)]
    said = [(words(names.display_name(button)), button) for button in buttons]
    submits = [
        button
        for button in buttons
        if button.has(Flag.SUBMITS) and (*words(names.display_name(button)), "")[0] not in vocabulary.REFUSE
    ]
    for verb in filter(None, (preferred, *vocabulary.SAVE)):
        exact = [button for name, button in said if name == (verb,)]
        begins = [
            button
            for name, button in said
            if name[:1] == (verb,) and not targets.row_around(button) and (button in submits or not submits)
        ]
        if exact or len(begins) == 1:
            return (exact or begins)[0]
    worded = [
        button
        for button in buttons
        if names.has_words(button.text) and (*words(button.text), "")[0] not in vocabulary.REFUSE
    ]
    candidates = submits or (worded if form.size < 40 and not any(map(targets.row_around, worded)) else [])
    return candidates[0] if len(candidates) == 1 else None


async def submit_from(driver: Driver, field: Node, preferred: str = "") -> None:
    now = driver.current(field) or next(iter(usable_fields(driver.finder)), None)
    form = now and form_around(now)
    if button := form and submit_button(form, preferred):
        await driver.click(button)
    elif now and now.has(Flag.EDITABLE) and now.tag == "input":
        await driver.do(Verb.PRESS, now, "Enter")
    else:
        raise Decline(
            Cause.MISSING, "the form has no one button that submits it", suggestion='end the step with: and click "…"'
        )


def submit(driver: Driver, clause: Clause) -> Plan:
    said = set(words(clause.rest.text)) - vocabulary.FUNCTION - vocabulary.THINGS - vocabulary.PRONOUNS - {"the"}
    about = {*driver.page.derived(Surroundings).title, "nothing", "filled", "empty", "blank", "edit", "new"}
    about |= {word for heading in driver.page.with_role("heading") for word in words(heading.text)}
    if not about.issuperset(vocabulary.canonical(tuple(said))):
        raise hints.missing(driver.page, clause.whole, "button", lambda node: node.role == "button")
    verb = clause.verb.keys[0].removesuffix("s")
    field = driver.memory.last_field and driver.page.find(driver.memory.last_field)
    open_dialogs = driver.page.derived(regions.dialogs)
    forms = open_dialogs[-1:] or ([form] if field and (form := form_around(field)) else [])
    forms = forms or [
        node
        for node in driver.page.elements
        if node.tag == "form" and not regions.in_chrome(node) and not _is_search_form(node)
    ]
    buttons = {button.index: button for form in forms or [driver.page.root] if (button := submit_button(form, verb))}
    if len(buttons) > 1:
        raise hints.ambiguous(clause.whole, list(buttons.values()))
    if buttons:
        return lambda: driver.click(next(iter(buttons.values())))
    if field and field.has(Flag.EDITABLE) and field.tag == "input":
        return lambda: driver.do(Verb.PRESS, field, "Enter")
    raise hints.missing(driver.page, clause.whole, "button", lambda node: node.role == "button")


def _is_search_form(form: Node) -> bool:
    fields = [node for node in form.subtree() if node.has(Flag.FIELD)]
    return bool(fields) and all(map(is_search_box, fields))


def _credentials(span: Span) -> tuple[str, str] | None:
    """A name and a password from "as ada with password x", "ada / x", 'with username "ada" and password "x"'."""
    labels = {
        "as",
        "with",
        "using",
        "and",
        "the",
        "my",
        "user",
        "username",
        "name",
        "email",
        "address",
        "login",
        "account",
        "password",
        "is",
        "being",
        "credentials",
        "/",
        ",",
        ":",
        "(",
        ")",
        "=",
        "of",
        "pass",
        "pw",
    }
    values = [token.text for token in span if token.quoted or token.variable or token.key not in labels]
    if span.keys[-2:] == ("password", "password"):
        values.append(span[-1].text)
    if span.keys[:2] == ("as", "user") and len(values) == 1:
        values.insert(0, span[1].text)
    if len(values) == 1 and values[0].count("/") == 1:
        values = values[0].split("/")
    at = span.keys.index("password") if "password" in span.keys else len(span)
    password_first = len(values) == 2 and not any(token.text == values[0] for token in span[:at])
    return (
        None
        if len(values) != 2
        else (values[1], values[0])
        if password_first and at < len(span)
        else (values[0], values[1])
    )


def sign_in(driver: Driver, clause: Clause) -> Plan:
    rest = clause.rest
    # "Log in to the admin as …"
    start = next((at for at, word in enumerate(rest.words) if word in ("as", "with", "using")), 0)
    credentials = _credentials(rest[start:] if rest.words[:1] in (("to",), ("the",)) else rest)
    if credentials is None:
        if not rest:
            return submit(driver, replace(clause, verb=tokenize("submit")))
        raise hints.unreadable(clause.whole, 'Sign in as "NAME" with password "PASSWORD"')

    def boxes() -> tuple[Node | None, Node | None]:
        fields = [field for field in usable_fields(driver.finder) if field.has(Flag.EDITABLE)]
        password = next((field for field in fields if field.raw.type == "password"), None)
        earlier = [f for f in fields if (password is None or f.index < password.index) and not is_search_box(f)]
        named = [
            f
            for f in earlier
            if not vocabulary.USERNAME.isdisjoint({*vocabulary.canonical(words(names.label(f))), *markup_words(f)})
        ]
        return next(reversed(named or (earlier if password else [])), None), password

    def password_box() -> Node:
        if (found := boxes()[1]) is None:
            raise Decline(Cause.MISSING, "the page has no password field", suggestion="open the sign-in page first")
        return found

    two_pages = boxes()[0] is not None and any(
        wording.SIGN_IN.search(fold(h.text)) for h in driver.page.with_role("heading")
    )
    link = None if boxes()[1] or two_pages else driver.find(tokenize("sign in"), wants.DESTINATION)

    async def plan() -> None:
        if link:
            await driver.click(link)
        user, password = boxes()
        if user:
            await driver.do(Verb.FILL, user, credentials[0])
            if password is None:
                await submit_from(driver, user, "next")
        elif password:
            raise Decline(Cause.MISSING, "the page has no field for the user's name")
        password = await driver.eventually(password_box)
        await driver.do(Verb.FILL, password, credentials[1])
        form = form_around(driver.current(password) or password)
        named = (
            [b for b in _buttons(form) if vocabulary.canonical(words(names.display_name(b))) == ("sign", "in")]
            if form
            else []
        )
        await (driver.click(named[0]) if len(named) == 1 else submit_from(driver, password))

    return plan


def _split_noun(rest: Span) -> tuple[Span, Span]:
    """ "a new author called X" is the noun "author" and the rest."""
    rest = rest.without_leading(DETERMINERS) if not rest[:1] or not rest[0].is_literal else rest
    while rest and (rest.words[0] in ("new", "another", "more", "following") or rest.words[0] in NUMBERS):
        rest = rest[1:]
    stops = vocabulary.FUNCTION | vocabulary.CUES.keys() | {",", ":"}
    size = next((at for at, word in enumerate(rest.words) if not word or word in stops), len(rest))
    after = rest[size:]
    after = after[3:] if after.words[:3] == ("for", "each", "of") else after
    return rest[:size], after[1:] if after.words[:1] in ((",",), (":",)) else after


def _items(span: Span) -> list[str]:
    """The entries of "A, B and C to my list"; none if the words are anything else."""
    for head, _, where in span.cuts(("to", "on", "in", "onto", "into")):
        if where.words[-1] in _LIST_WORDS or (
            where.starts(DETERMINERS) and all(where.words) and where.words[-1] in ("todos", "tasks", "items")
        ):
            span = head
    span = span[1:] if span.words[:1] and span.words[0] in _NAMING else span
    parts = span.split((",", "and", "then"))
    plain = all(
        (len(part) == 1 and part[0].is_literal)
        or (
            part[0].is_literal
            and not any(t.quoted for t in part)
            and not part.has(("to", "with", "by", "from", "as", "into"))
        )
        for part in parts
    )
    return [part.text for part in parts] if plain else []


def _entry_box(driver: Driver, noun: Span) -> Node | None:
    """The one box of a list that is added to in place."""
    fields = [
        f
        for f in usable_fields(driver.finder)
        if f.has(Flag.EDITABLE) and not is_search_box(f) and not targets.row_around(f)
    ]
    if len(fields) != 1:
        return None
    form = form_around(fields[0])
    button = form and submit_button(form)
    said = {
        *words(" ".join(naming.names_of(fields[0]))),
        *markup_words(fields[0]),
        *(words(button.text) if button else ()),
    }
    adds = "add" in vocabulary.canonical(tuple(said)) or not said.isdisjoint(words(noun.text))
    return (
        fields[0] if adds or (button is None and fields[0].raw.type == "text" and fields[0].has(Flag.FOCUSED)) else None
    )


def _is_form_for(driver: Driver, noun: Span) -> bool:
    titles = [driver.page.title, *(node.text for node in driver.page.with_role("heading"))]
    titles += [node.text.partition("\n")[0] for node in driver.page.derived(regions.dialogs)]
    titles += [
        names.display_name(node)
        for node in driver.page.controls
        if node.has(Flag.SUBMITS) and not node.has(Flag.CONCEALED)
    ]
    said = [set(vocabulary.canonical(words(title))) for title in titles]
    return any("add" in title and (title.issuperset(words(noun.text)) or title == {"add"}) for title in said)


def create(driver: Driver, clause: Clause) -> Plan:
    noun, details = _split_noun(clause.rest)
    if not details:
        raise hints.missing(driver.page, clause.whole, "control", lambda node: not node.has(Flag.FIELD))

    def entries() -> list[Entry]:
        fields = usable_fields(driver.finder)
        return Aligner(driver.finder, details, default=main_text_field(fields, noun.text)).align()

    async def fill_and_submit() -> None:
        found = await driver.eventually(entries)
        await fill_in(driver, found)
        if driver.is_last_clause or not driver.next_submits:
            await submit_from(driver, found[0].field)

    if (box := _entry_box(driver, noun)) and (items := _items(details)):
        return lambda: _add_each(driver, box, items)
    if not noun:
        raise hints.missing(driver.page, clause.whole, "control", lambda node: True)
    if box or _is_form_for(driver, noun):
        try:
            entries()
            return fill_and_submit
        except Decline:
            if box or not _opener(driver, noun):
                raise
    opener = _opener(driver, noun)
    section = None if opener else navigation.section_link(driver, noun)
    if not opener and not section:
        raise hints.missing(driver.page, clause.verb + noun, "control", lambda node: not node.has(Flag.FIELD))

    async def plan() -> None:
        if section:
            await driver.click(section)
        await driver.click(
            opener or await driver.eventually(lambda: driver.find(tokenize("add ") + noun, wants.ACTION))
        )
        await fill_and_submit()

    return plan


def _opener(driver: Driver, noun: Span) -> Node | None:
    return driver.try_find(
        tokenize("add") + tokenize(f" {noun.text}"),
        replace(wants.ACTION, cost=lambda node: None if node.has(Flag.FIELD) else 0),
    )


async def _add_each(driver: Driver, box: Node, items: list[str]) -> None:
    for item in items:
        field = driver.current(box) or redrawn(driver, box)
        await driver.do(Verb.FILL, field, item)
        await submit_from(driver, field, "add")


def rename(driver: Driver, clause: Clause) -> Plan:
    cuts = list(clause.rest.cuts(("to", "as")))
    if not cuts:
        raise hints.unreadable(clause.whole, 'Rename "OLD" to "NEW"')
    old, _, new = cuts[0]
    fields = [field for field in usable_fields(driver.finder) if field.has(Flag.EDITABLE)]
    holding = [field for field in fields if fold(field.raw.value) == fold(old.text)]
    this_one = not any(token.is_literal for token in old) and (field := main_text_field(fields)) and field.raw.value
    if len(holding) == 1 or this_one:
        target = holding[0] if holding else main_text_field(fields)
        assert target
        return lambda: _replace_text(driver, target, new.text, commit=driver.is_last_clause)
    control = driver.try_find(tokenize("rename ") + old, wants.ACTION) or driver.try_find(
        tokenize("edit ") + old, wants.ACTION
    )
    text = control or driver.find(old, replace(wants.ANYTHING, cost=lambda node: None))

    def editor() -> Node:
        now = [field for field in usable_fields(driver.finder) if field.has(Flag.EDITABLE) and field.raw.value]
        same_text = [field for field in now if fold(field.raw.value) in fold(old.text)]
        found = same_text[0] if len(same_text) == 1 else main_text_field(now)
        if found is None:
            raise Decline(Cause.MISSING, f"no field opened in which to rename {quote(old.text)}")
        return found

    async def plan() -> None:
        await driver.click(text, Verb.CLICK if control else Verb.DOUBLE_CLICK)
        await _replace_text(driver, await driver.eventually(editor), new.text, commit=not driver.next_submits)

    return plan


async def _replace_text(driver: Driver, field: Node, text: str, *, commit: bool) -> None:
    await driver.do(Verb.FILL, field, text)
    if (
        commit
        and targets.row_around(field) is None
        and field.closest(lambda up: up.tag == "form" or up.role == "dialog")
    ):
        await submit_from(driver, field)
    elif commit:
        await driver.do(Verb.PRESS, driver.current(field), "Enter")


def fill_and_press(driver: Driver, clause: Clause) -> Plan:
    """ "Apply the coupon SPROUT": the verb names a button, and the rest is what to enter before pressing it."""
    whole, trouble = clause.whole, None
    for cut in range(len(whole) - 1, 0, -1):
        found = driver.finder.best(
            whole[:cut] + clause.place, replace(wants.ACTION, cost=lambda node: 0 if node.role == "button" else None)
        )
        if len(found) != 1 or whole.words[cut - 1] in DETERMINERS:
            continue
        button = found[0].node
        form = button.closest(
            lambda up: any(node.has(Flag.FIELD) and not node.has(Flag.CONCEALED) for node in up.subtree())
        )
        fields = [field for field in usable_fields(driver.finder, form) if field.has(Flag.EDITABLE)] if form else []
        try:
            entries = Aligner(
                driver.finder, whole[cut:], default=fields[0] if len(fields) == 1 else None, within=form
            ).align()
        except Decline as decline:
            trouble = trouble or (decline if decline.cause is Cause.AMBIGUOUS else None)
            continue
        return lambda: _enter_and_click(driver, entries, button)
    return _split_round_value(driver, clause, trouble)


def _split_round_value(driver: Driver, clause: Clause, trouble: Decline | None) -> Plan:
    """ "Log 7.5 hours worked": the button's name has the value in the middle."""
    found = driver.finder.best(clause.verb + Span([t for t in clause.rest if not t.is_literal][:1]), wants.ACTION)
    if len(found) == 1 and clause.rest and clause.rest[0].is_literal:
        entries = Aligner(driver.finder, clause.rest).align()
        return lambda: _enter_and_click(driver, entries, found[0].node)
    raise trouble or hints.missing(driver.page, clause.whole + clause.place, "control", lambda node: True)


async def _enter_and_click(driver: Driver, entries: list[Entry], button: Node) -> None:
    await fill_in(driver, entries)
    await driver.click(driver.current(button) or driver.find(tokenize(f'"{targets.name_of(button)}"'), wants.CLICKABLE))
