"""Finds the single value on a page that some words or a locator mean."""

import re

from proofpass.judge.checks import single
from proofpass.judge.checks.single import Unread
from proofpass.language import noun_phrases as nouns
from proofpass.language.things import split_scope
from proofpass.language.tokens import Span, lowered, tokenize
from proofpass.page.tree import Page
from proofpass.record.checks import Locator
from proofpass.text.folding import quote, tidy

_CODE_NOUNS = nouns.WORDS.words("code_nouns")


def value_named(span: Span) -> tuple[nouns.Attribute, str]:
    """Its label and row, and the part of the page that it is in."""
    if not span:
        raise nouns.Unreadable(span)
    if (attribute := nouns.attribute(span)).row:
        return attribute, ""
    head, scope = split_scope(span)
    return nouns.attribute(head), scope


def value_on(page: Page, what: str | Locator) -> str | Unread:
    """For "the order number", "the price of Blue Mug" or "the total in the Summary"."""
    if isinstance(what, Locator):
        found = single.located(page, what)
        return found if isinstance(found, Unread) else found.text
    span = lowered(tokenize(what))
    try:
        attribute, scope = value_named(span)
    except nouns.Unreadable as error:
        return Unread(f"the words {quote(error.words)} do not name a value")
    found = single.named(page, attribute.names, attribute.row, scope)
    if attribute.row or scope or (isinstance(found, Unread) and found.several):
        return found if isinstance(found, Unread) else found.text
    if not isinstance(found, Unread) and found.certain and " " not in found.text:
        return found.text
    return _code_in_prose(page, attribute.names[0]) or (found if isinstance(found, Unread) else found.text)


def _code_in_prose(page: Page, label: str) -> str | Unread | None:
    """The order number of "Your order number is A-17" or "Order #17 placed"."""
    thing, _, last = label.lower().rpartition(" ")
    if last not in _CODE_NOUNS:
        return None
    lead = rf"{re.escape(thing)}(?: (?:{'|'.join(map(re.escape, _CODE_NOUNS))})\.?)?" if thing else re.escape(last)
    pattern = re.compile(rf"\b{lead}(?: is)?:? #?((?=[\w/-]*\d)\w+(?:[-/]\w+)*)(?![.,:]?\w| \d)", re.IGNORECASE)
    codes = list(dict.fromkeys(code for line in page.text.split("\n") for code in pattern.findall(tidy(line))))
    if len(codes) > 1:
        return Unread(f"{quote(label)} is ambiguous: {', '.join(map(quote, codes[:6]))}", several=True)
    return codes[0] if codes else None
