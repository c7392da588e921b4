"""The skill of signing in."""

from dataclasses import replace

from proofpass.language.credentials import credentials_in
from proofpass.language.steps import Clause
from proofpass.language.tokens import tokenize
from proofpass.page import names, wording
from proofpass.page.passwords import takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import hints, wants
from proofpass.pilot.builtin.aligning import is_search_box, usable_fields
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.forms import buttons_in, form_around, submit, submit_from
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.folding import fold
from proofpass.text.words import words


def _password_box(fields: list[Node]) -> Node | None:
    """Of several, as beside a form to register, the one whose form signs in."""
    boxes = [field for field in fields if takes_a_password(field)]
    signing_in = [box for box in boxes if _sign_in_buttons(box)]
    return next(iter(signing_in or boxes), None)


def _sign_in_buttons(field: Node) -> list[Node]:
    form = form_around(field)
    buttons = buttons_in(form) if form else []
    return [b for b in buttons if vocabulary.canonical(words(names.display_name(b))) == ("sign", "in")]


def sign_in(driver: Driver, clause: Clause) -> Plan:
    rest = clause.rest
    credentials = credentials_in(rest)
    if credentials is None:
        if not rest:
            return submit(driver, replace(clause, verb=tokenize("submit")))
        raise hints.unreadable(clause.whole, 'Sign in as "NAME" with password "PASSWORD"')

    def boxes() -> tuple[Node | None, Node | None]:
        fields = [field for field in usable_fields(driver.finder) if field.has(Flag.EDITABLE)]
        password = _password_box(fields)
        form = password and password.closest(lambda up: up.tag == "form")
        fields = [field for field in fields if not form or form.contains(field)]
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
        named = _sign_in_buttons(driver.current(password) or password)
        await (driver.click(named[0]) if len(named) == 1 else submit_from(driver, password))

    return plan
