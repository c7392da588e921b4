"""Finds where words give a password, before any page says which field takes it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from proofpass.text.secret_words import MAYBE_PASSWORD, NO_VALUE, PASSWORD, SIGNING_IN, TYPING

Place = tuple[int, int]

_QUOTED = r"""(?<!\w)(?:\\?["“„«`][^"“”„«»`\n]{1,200}?\\?["”“»`]|['‘][^'’\n]{1,200}['’])(?!\w)"""
_BARE = r"""[^\s"“”'‘,;:(](?:\S{0,200}?)(?=[,;:.!?)"”'’]{0,3}(?:\s|$))"""
_VALUE = rf"(?P<value>{_QUOTED}|{_BARE})"
_ANY_VALUE = rf"(?:{_QUOTED}|[^\s/]{{1,200}})"
_FIELD = r"""["”'’]?(?: (?:field|box|input|again|confirmation))?"""
_EXAMPLE = r"(?:e\.? ?g\.?|i\.e\.|ex[.:]|for (?:example|instance)|such as|like|say)[,:]? "
_JOIN = rf"(?P<join>(?: ?\(|,? ){_EXAMPLE}| ?(?:[:=]|->) ?| (?:is|to|of|with|as|being) | ?\()"
_LEADS_IN = re.compile(
    r"(?:\b(?:with|using|and|enter|type)|,) (?:(?:the|my|a|new|old|current|wrong) ){0,2}$", re.IGNORECASE
)
_ENDS = re.compile(r"""["']?\s*(?:$|[,;.)\n]|(?:and|then|in|into)\b)""")
_VARIABLE_NAME = re.compile(
    rf"(?:^|[\W_])(?:{PASSWORD}|\w+password)(?:[\W_]?(?:\d+|confirm\w*|again|repeat))?$", re.IGNORECASE
)
_SIGN_IN_FORMS = (
    re.compile(rf"\b(?:{SIGNING_IN})\b[^\n/]{{0,80}}?{_ANY_VALUE}(?<![\s:]) ?/ ?{_VALUE}", re.IGNORECASE),
    re.compile(
        rf"\b(?:{SIGNING_IN})\b[^\n]{{0,40}}? (?:as|with|using) {_ANY_VALUE},? (?:with|and|using) {_VALUE}", re.I
    ),
)


@lru_cache(maxsize=64)
def _named_forms(labels: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    name = rf"(?<![^\W_])(?:{'|'.join([*map(re.escape, filter(None, labels)), PASSWORD])})\d?(?![^\W_])"
    after = rf"{name}{_FIELD}(?:{_JOIN}| )(?={_VALUE})"
    before = rf"""(?:\b(?:{TYPING})|,) {_VALUE} (?:in|into|as|for) (?:["“'‘]?\w+ ){{0,3}}?["“'‘]?{name}"""
    return re.compile(after, re.IGNORECASE), re.compile(before, re.IGNORECASE)


def is_plain(value: str) -> bool:
    """A word or a short number, such as a page may well have for reasons of its own."""
    is_word = all(word.isalpha() and word[1:] in (word[1:].lower(), word.upper()[1:]) for word in value.split())
    return (is_word and len(value.split()) <= 2) or len(value) <= 3 or (value.isdigit() and len(value) <= 6)


def names_a_password(name: str) -> bool:
    """Of a variable or a column: `admin_password` does, and `password_hint` does not."""
    return _VARIABLE_NAME.search(name) is not None


def _unquoted(match: re.Match[str]) -> Place:
    start, end = match.span("value")
    if not re.fullmatch(_QUOTED, match["value"]):
        return start, end
    return start + 1 + match["value"].startswith("\\"), end - 1 - (match["value"][-2] == "\\")


def _is_value(match: re.Match[str], is_introduced: bool) -> bool:
    value = match["value"]
    if _unquoted(match) != match.span("value"):
        return True
    if value.lower() in NO_VALUE or re.fullmatch(PASSWORD, value, re.IGNORECASE) or not any(map(str.isalnum, value)):
        return False
    return not is_plain(value) or (is_introduced and _ENDS.match(match.string, match.end("value")) is not None)


def _is_led_in(match: re.Match[str]) -> bool:
    return _LEADS_IN.search(match.string, max(match.start() - 40, 0), match.start()) is not None


@lru_cache(maxsize=4096)
def given_in(words: str, labels: tuple[str, ...] = ()) -> tuple[Place, ...]:
    """Where a step's words surely give one. `labels` are those of the page's password fields."""
    after, before = _named_forms(labels)
    found = [
        *(m for m in after.finditer(words) if _is_value(m, bool(m["join"] or _is_led_in(m)))),
        *(m for m in before.finditer(words) if _is_value(m, True)),
        *(m for form in _SIGN_IN_FORMS for m in form.finditer(words) if _is_value(m, True) and "://" not in m[0]),
    ]
    return tuple(sorted(set(map(_unquoted, found))))


def places_of(password: str, text: str, labels: Sequence[str]) -> Iterator[Place]:
    """Where any text gives this password as one: "password admin", `pwd=admin`, "ada / admin", a cell, a `fill`."""
    yield from (cell.span(1) for cell in re.finditer(rf"(?m)\| *({re.escape(password)}) *(?=\|)", text))
    filled = rf"""\bwith"?: *["']?({re.escape(password)})["']? *(?:[,}}]|$)"""
    yield from (entry.span(1) for entry in re.finditer(filled, text, re.MULTILINE))
    # "Confirm password" and "with password …" do not give the password `password`.
    forms: Sequence[re.Pattern[str]]
    if re.fullmatch(PASSWORD, password, re.IGNORECASE):
        forms = (*_named_forms(()), _SIGN_IN_FORMS[0])
    else:
        forms = (*_named_forms((*labels, *MAYBE_PASSWORD.split("|"))), *_SIGN_IN_FORMS)
    for match in (match for form in forms for match in form.finditer(text)):
        start, end = _unquoted(match)
        # In an address, or in YAML on one line, more follows at once.
        if text.startswith(password, start) and not re.match(r"[\w@-]", text[start + len(password) : end]):
            yield start, start + len(password)
