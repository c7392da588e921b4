"""Whether a page, or a part of one, is one that a test can learn from: not blank, loading, broken or a sign-in page."""

from enum import StrEnum
from itertools import chain

from proofpass.page import regions, wording
from proofpass.page.names import display_name, has_words
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.folding import fold

_SHORT_PAGE = 300
_LITTLE_ELSE = 40
_LONGEST_NOTICE = 60
_LARGEST_LINE = 20
_INLINE = ("", "span", "i", "svg", "a", "b", "strong", "em", "small", "time")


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


def is_loading(part: Node) -> bool:
    """Whether it is busy, or in something that is, or has a spinner, a skeleton or the word that it is loading."""
    return any(part.contains(sign) or sign.contains(part) for sign in part.page.derived(loading_signs))


def loading_signs(page: Page) -> list[Node]:
    # A progress bar with a value measures something, and may stay for good.
    busy = [node for node in page.flagged(Flag.BUSY) if not node.raw.value and not node.has(Flag.CONCEALED)]
    drawn = [node for node in page.elements if node.raw.classes and _is_a_placeholder(node)]
    said = [node for node in page.nodes if not node.tag and _says_loading(node)]
    return [*(sign for sign in (*busy, *drawn) if not _adorns_a_line(sign)), *said]


def _adorns_a_line(spinner: Node) -> bool:
    """One that turns for good beside "Live since 10:42" stands in for no content. One beside "Saving" may."""
    line = spinner.parent
    if spinner.text or line is None or line.size > _LARGEST_LINE or "\n" in line.text or not has_words(line.text):
        return False
    is_inline = all(part.tag in _INLINE for part in line.children if part.text or part is spinner)
    return is_inline and not wording.PROGRESS.search(fold(line.text)) and not wording.LOADING.search(fold(line.text))


def _is_a_placeholder(node: Node) -> bool:
    """The arrows of a number field are classed "spinner" too, and a picture that loads late "loading"."""
    if not wording.marked_as(node, "loading") or has_words(node.text) or node.holds(Flag.CONTROL):
        return False
    return node.tag != "img" and not (node.parent and node.parent.size < 10 and node.parent.holds(Flag.FIELD))


def _says_loading(run: Node) -> bool:
    """ "Loading…" or "Loading orders…", and not the "Loading bay" of a row."""
    text = fold(run.raw.text) if len(run.raw.text) < _LONGEST_NOTICE else ""
    said = wording.LOADING.match(text)
    if not said or run.has(Flag.DOUBTFUL) or not run.parent:
        return False
    if text.endswith("..."):
        return True
    is_a_name = run.closest(
        lambda up: up.has(Flag.CONTROL) or up.role in ("heading", "row", "listitem") or up.tag == "label"
    )
    return fold(run.parent.text).rstrip(".") == said[0] and not is_a_name


def failed_to_load(part: Node) -> bool:
    """Whether it shows an error in place of its content: beside it are only headings, controls and furniture."""
    errors = [error for error in part.page.derived(regions.errors) if part.contains(error) or error.contains(part)]
    errors = [error for error in errors if not (regions.is_of_a_field(error) or regions.is_of_a_row(error))]
    if not errors:
        return False
    if any(wording.NOT_LOADED.search(fold(error.text)) for error in errors):
        return True
    # A form that is refused still shows its content.
    if sum(part.contains(field) and field.has(Flag.EDITABLE) for field in part.page.fields) > 1:
        return False
    beside = (run for run in part.runs() if has_words(run.raw.text) and not any(e.contains(run) for e in errors))
    return all(regions.in_chrome(run) or run.closest(_stands_without_content) for run in beside)


def _stands_without_content(node: Node) -> bool:
    return node.role in ("heading", "columnheader", "button", "caption") or node.tag == "label" or node.has(Flag.FIELD)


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
