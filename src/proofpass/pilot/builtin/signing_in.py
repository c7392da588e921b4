"""The skill of signing in."""

from dataclasses import replace

from proofpass.language.steps import Clause
from proofpass.language.tokens import Span, tokenize
from proofpass.page import names, wording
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
            [b for b in buttons_in(form) if vocabulary.canonical(words(names.display_name(b))) == ("sign", "in")]
            if form
            else []
        )
        await (driver.click(named[0]) if len(named) == 1 else submit_from(driver, password))

    return plan
