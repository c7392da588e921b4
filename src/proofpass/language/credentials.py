"""Reads the user's name and the password of a sign-in."""

from proofpass.language.lexicon import STEP_WORDS
from proofpass.language.tokens import Span
from proofpass.language.verbs import PEOPLE

_LABELS = STEP_WORDS.words("about_credentials") | STEP_WORDS.words("describing") | {","}


_NO_CREDENTIALS = frozenset({"empty", "blank", "no", "without", "fields", "nothing", "same"})


def given_in(rest: Span) -> list[str]:
    """The values of "as ada with password x", "ada / x" or 'with username "ada" and password "x"', the name first."""
    # "Log in to the admin as …"
    start = next((at for at, word in enumerate(rest.words) if word in ("as", "with", "using")), 0)
    span = rest[start:] if rest.words[:1] in (("to",), ("the",)) else rest
    values = [token.text for token in span if token.quoted or token.variable or token.key not in _LABELS]
    # In 'as the editor "ada"' the first is her role.
    if len(values) == 3 and values[0] in PEOPLE:
        del values[0]
    if span.keys[-2:] == ("password", "password"):
        values.append(span[-1].text)
    if span.keys[:2] == ("as", "user") and len(values) == 1:
        values.insert(0, span[1].text)
    if len(values) == 1 and values[0].count("/") == 1:
        values = values[0].split("/")
    at = span.keys.index("password") if "password" in span.keys else len(span)
    password_first = len(values) == 2 and at < len(span) and not any(token.text == values[0] for token in span[:at])
    return values[::-1] if password_first else values


def credentials_in(rest: Span) -> tuple[str, str] | None:
    """None for "with Google Workspace" or "as a regular member", which have two words and no password."""
    values = given_in(rest)
    if rest.has(_NO_CREDENTIALS):
        return None
    is_one_name = len(values) == 2 and f"{values[0]} {values[1]}" in rest.source and rest.has(("as", "with", "using"))
    is_a_description = is_one_name and (values[1].istitle() or rest.has(("a", "an", "the", "my")))
    return (values[0], values[1]) if len(values) == 2 and not is_a_description else None
