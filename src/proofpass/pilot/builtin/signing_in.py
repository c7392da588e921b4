"""The skill of signing in."""

from dataclasses import replace

from proofpass.language.credentials import credentials_in
from proofpass.language.steps import Clause
from proofpass.language.tokens import Span, tokenize
from proofpass.page import names, regions, wording
from proofpass.page.passwords import takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import hints, wants
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.fields import is_search_box, usable_fields
from proofpass.pilot.builtin.submitting import buttons_in, form_around, submit, submit_button, submit_from
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.folding import fold
from proofpass.text.words import any_of, words

_JOINING = any_of(vocabulary.LISTS["joining"])


def _password_box(fields: list[Node]) -> Node | None:
    """Of several, as beside a form to register, the one whose form signs in."""
    boxes = [field for field in fields if takes_a_password(field)]
    signing_in = [box for box in boxes if _sign_in_buttons(box)]
    return next(iter(signing_in or boxes), None)


def _buttons_for(field: Node) -> list[Node]:
    form = form_around(field)
    return buttons_in(form) if form else []


def _sign_in_buttons(field: Node) -> list[Node]:
    return [b for b in _buttons_for(field) if vocabulary.canonical(words(names.display_name(b))) == ("sign", "in")]


def speaks_of_joining(text: str) -> bool:
    return bool(_JOINING.search(fold(text))) and not wording.SIGN_IN.search(fold(text))


def _joining_buttons(field: Node) -> list[Node]:
    return [button for button in _buttons_for(field) if speaks_of_joining(names.display_name(button))]


def _is_for_joining(field: Node) -> bool:
    """Whether it belongs to a form that registers or subscribes."""
    if speaks_of_joining(names.label(field)):
        return True
    form, joining, heading = form_around(field), _joining_buttons(field), regions.heading_over(field)
    if any(button.has(Flag.SUBMITS) or not joining for button in _sign_in_buttons(field)):
        return False
    other = form and submit_button(form, "next", joining)
    if any(button.has(Flag.SUBMITS) for button in joining):
        return not (other and other.has(Flag.SUBMITS))
    is_titled_so = heading is not None and speaks_of_joining(heading.text)
    return not _sign_in_buttons(field) and (is_titled_so or bool(joining and not other))


def _is_locked(field: Node) -> bool:
    """To keep autofill out, some sign-in forms are read-only until a field has the cursor."""
    form = field.closest(lambda up: up.tag == "form") if field.has(Flag.READONLY) and not field.raw.value else None
    return form is not None and any(node.raw.type == "password" and node.has(Flag.READONLY) for node in form.subtree())


async def _fill(driver: Driver, field: Node, value: str) -> None:
    if field.has(Flag.READONLY):
        await driver.do(Verb.FOCUS, field, incidental=True)
    await driver.do(Verb.FILL, driver.current(field) or field, value)


def _refuse_a_third_value(rest: Span, user: Node, password: Node | None) -> None:
    """In "to account 5521 as ada" the number may be meant for a field of its own."""
    where = next((head for head, _, _ in rest.cuts(("as", "with", "using")) if head.words[0] == "to"), Span())
    form = form_around(user)
    others = (node for node in form.subtree() if node.has(Flag.FIELD) and node not in (user, password)) if form else ()
    if any(token.is_literal for token in where) and any(not f.has(Flag.CHECKABLE | Flag.CONCEALED) for f in others):
        raise hints.unreadable(where, 'Type "…" into "…", then sign in as "NAME" with password "PASSWORD"')


def enter_credentials(driver: Driver, clause: Clause) -> Plan | None:
    """ "Enter valid credentials (ada / tulip)" leaves the button to the words that follow."""
    is_a_pair = clause.rest[:3].has(("credentials",)) and credentials_in(clause.rest)
    return sign_in(driver, clause, sends=False) if is_a_pair else None


def sign_in(driver: Driver, clause: Clause, *, may_join: bool = False, sends: bool = True) -> Plan:
    rest = clause.rest
    credentials = credentials_in(rest)
    if credentials is None:
        # With no form to sign in by, another form would be sent.
        if not rest and not any(field.raw.type == "password" for field in driver.page.fields):
            raise hints.missing(driver.page, clause.whole, "control")
        if not rest:
            return submit(driver, replace(clause, verb=tokenize("submit")))
        raise hints.unreadable(clause.whole, 'Sign in as "NAME" with password "PASSWORD"')

    def boxes() -> tuple[Node | None, Node | None]:
        fields = [field for field in usable_fields(driver.finder) if field.has(Flag.EDITABLE) or _is_locked(field)]
        fields = [field for field in fields if may_join or not _is_for_joining(field)]
        password = _password_box(fields)
        form = password and password.closest(lambda up: up.tag == "form")
        fields = [field for field in fields if not form or form.contains(field)]
        earlier = [f for f in fields if (password is None or f.index < password.index) and not is_search_box(f)]
        named = [
            f
            for f in earlier
            if not vocabulary.USERNAME.isdisjoint(
                {*(said := words(names.label(f))), *vocabulary.canonical(said), *markup_words(f)}
            )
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

    async def go_on_from(field: Node) -> None:
        field = driver.current(field) or field
        named = _sign_in_buttons(field)
        ruled_out = [] if may_join else _joining_buttons(field)
        await (driver.click(named[0]) if len(named) == 1 else submit_from(driver, field, "next", ruled_out))

    async def plan() -> None:
        if link:
            await driver.click(link)
        user, password = boxes()
        if user:
            _refuse_a_third_value(rest, user, password)
            await _fill(driver, user, credentials[0])
            if password is None:
                await go_on_from(user)
        elif password:
            raise Decline(Cause.MISSING, "the page has no field for the user's name")
        password = await driver.eventually(password_box)
        await _fill(driver, password, credentials[1])
        if sends:
            await go_on_from(password)

    return plan
