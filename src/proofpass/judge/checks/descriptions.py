"""Unquoted words that may describe a thing and not spell it out, so that their absence proves nothing."""

import re

from proofpass.judge import wording
from proofpass.judge.taught.vocabulary import left_over, stems
from proofpass.page import wording as page_wording
from proofpass.page.tree import Page
from proofpass.record.checks import Phrase, Wording
from proofpass.text.folding import fold
from proofpass.text.patterns import deferred
from proofpass.text.words import has_run, singular, words

_OWNED = deferred(r"(?P<name>.+?)['’]s(?: [a-z]+){1,3}")
_NAMED = deferred(r"(?P<number>\d+ )?(?P<name>[A-Z]\S*(?: [A-Z0-9]\S*)*)(?P<kind>(?: [a-z]+){0,2})")
_NO_NOUN = deferred(r"\b(?:\w+ed|\w+ly|back|out|in|up|on|off|again|now|here|you|me|ready|left)$")
_ASIDE = deferred(r"\s*\([^)]*\)")
_SAYS_ITS_TYPE = deferred(r" (?:address|number|name|code)$")


def _name_in(text: str) -> tuple[str, bool]:
    """The Ada of "Ada's comment", or the Yoga of "2 Yoga classes"; and whether a number stands before it."""
    if owned := _OWNED.fullmatch(text):
        return owned["name"], False
    name, _, last = text.rpartition(" ")
    if singular(last) in wording.KINDS_OF_THING:
        return name, False
    named, said = _NAMED.fullmatch(text), fold(text)
    is_a_statement = any(signs.search(said) for signs in (_NO_NOUN, page_wording.FAILURE, page_wording.NOTHING))
    if not named or is_a_statement or not (named["number"] or named["kind"]):
        return "", False
    return named["name"], bool(named["number"])


def may_describe_something(phrase: Phrase, page: Page) -> bool:
    """Whether the page has the name in words like "the Drafts folder"."""
    name, is_counted = ("", False) if phrase.wording is Wording.EXACT else _name_in(phrase.text)
    if not name:
        return False
    shown, wanted = words(page.root.doubtful_text), words(name)
    # "5 Results" is simply false beside "4 Results".
    is_the_wording = is_counted and re.search(rf"\d {re.escape(fold(phrase.text).partition(' ')[2])}", fold(page.text))
    return has_run(shown, wanted) and not is_the_wording


def is_another_wording(said: str, name: str) -> bool:
    """As "Log out" is of "Sign out", "Check-out" of "Checkout", and "Phone number" of "Phone (optional)"."""
    one, other = (_SAYS_ITS_TYPE.sub("", fold(_ASIDE.sub("", text))) for text in (said, name))
    if re.sub(r"\W", "", fold(said)) == re.sub(r"\W", "", fold(name)) or re.sub(r"\W", "", one) == other != "":
        return True
    # "Remove" may be "Delete Blue Mug", whose name has its row's.
    alike = (other, other.partition(" ")[0]) if fold(said) not in fold(name) else (other,)
    return any(stems(one) and stems(each) and not left_over(one, each) and not left_over(each, one) for each in alike)
