"""Whether a page is one that a test can learn from: not blank, not an error page, not a sign-in page."""

from enum import StrEnum
from itertools import chain

from proofpass.page import regions, wording
from proofpass.page.names import display_name, has_words
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.folding import fold

_SHORT_PAGE = 300
_LITTLE_ELSE = 40


class PageKind(StrEnum):
    ORDINARY = "ordinary page"
    BLANK = "blank page"
    ERROR = "error page"
    SIGN_IN = "sign-in page"


def page_kind(page: Page) -> PageKind:
    if _is_sign_in(page):
        return PageKind.SIGN_IN
    if page.status >= 400 or page.url.startswith("chrome-error:"):
        # A form that comes back with its errors is a refusal, not an error page.
        refused_form = page.status in (400, 409, 422) and page.fields
        return PageKind.ORDINARY if refused_form else PageKind.ERROR
    text = fold(page.text)
    if len(text) < _SHORT_PAGE and any(wording.ERROR_PAGE.search(title) for title in _titles(page)) and not page.fields:
        return PageKind.ERROR
    return PageKind.BLANK if len(text) < _SHORT_PAGE * 3 and _has_no_content(page) else PageKind.ORDINARY


def _has_no_content(page: Page) -> bool:
    """Nothing but furniture, and perhaps a word that it is still loading."""
    said = (
        run for run in page.root.runs() if has_words(run.raw.text) and not wording.PROGRESS.match(fold(run.raw.text))
    )
    content = chain(page.fields, said)
    return all(
        regions.in_chrome(node) and not node.closest(lambda up: up.role == "heading" or up.has(Flag.FIELD))
        for node in content
    )


def _titles(page: Page) -> list[str]:
    return [fold(page.title), *(fold(heading.text) for heading in page.with_role("heading") if heading.tag == "h1")]


def _is_sign_in(page: Page) -> bool:
    passwords = [field for field in page.fields if field.raw.type == "password"]
    if not passwords:
        # The first page of a sign-in that asks for the name alone, or offers only single sign-on.
        only_heading = (fold(heading.text) for heading in page.with_role("heading")[:1])
        return len(page.text) < _SHORT_PAGE and len(page.fields) < 2 and any(map(wording.SIGN_IN.match, only_heading))
    titled = any(map(wording.SIGN_IN.search, _titles(page)))
    box = passwords[0].closest(_holds_a_button) or page.root
    buttons = (fold(display_name(node)) for node in box.subtree() if node.role == "button")
    if len(passwords) > 1 or not (titled or any(map(wording.SIGN_IN.search, buttons))):
        return False
    return titled or _content_beside(box) < _LITTLE_ELSE


def _holds_a_button(node: Node) -> bool:
    return node.tag == "form" or any(inner.has(Flag.SUBMITS) or inner.text for inner in _buttons(node))


def _buttons(node: Node) -> list[Node]:
    return [inner for inner in node.subtree() if inner.role == "button"]


def _content_beside(box: Node) -> int:
    """How much the page says outside its sign-in box and its furniture."""
    own = box.page.root is box or box.tag == "body"
    beside = [
        run
        for run in box.page.root.runs()
        if (own or not box.contains(run))
        and not regions.in_chrome(run)
        and not regions.in_message(run)
        and not run.closest(lambda up: up.tag == "label" or up.role == "button")
        and not wording.SIGN_IN.search(fold(run.raw.text))
    ]
    in_lists = any(run.closest(lambda up: up.role in ("row", "listitem", "article")) for run in beside)
    return _LITTLE_ELSE if in_lists else sum(len(run.raw.text) for run in beside)
