"""Binds a claim about which page is shown."""

import re
from collections.abc import Iterator
from urllib.parse import urljoin

from proofpass.grounding.claims.situation import Found, Situation, unbound
from proofpass.grounding.subjects import wording
from proofpass.grounding.subjects.labels import best_values
from proofpass.grounding.subjects.parts import find_scope, naming_words
from proofpass.judge.checks.answers import quoted, whole
from proofpass.judge.checks.subjects import content_of
from proofpass.language.lexicon import synonyms
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.bindings import Doubt, Shows, Test
from proofpass.record.checks import Phrase, Place, Relation, Title, Url, Wording
from proofpass.text.addresses import path_of, without_query
from proofpass.text.folding import fold, quote
from proofpass.text.whole_names import Fit, fit_in
from proofpass.text.words import has_run, root, words, written_words

_HOMES = (("hom",), ("main",), ("start",), ("dashboard",))
_BETWEEN_NAMES = re.compile(r"\s+[-–—|·›»/]\s+|\s*::\s*|\s*\(\d+\)")


def place(check: Place, at: Situation) -> Found:
    page, name = at.page, check.name
    if name.wording is Wording.EARLIER:
        return _of_what_was_opened(name.text, at)
    if check.is_about:
        return _about(name, at)
    if name.text.isdecimal() and (current := _current_page(name.text, page)):
        return current
    if found := _named(page, name.text):
        return found
    is_home = _stems(name.text) == _HOMES[0] and not path_of(page.url).strip("/#")
    if is_home or _is_linked(name.text, at) or _stems(last_part(page.url)) in _wordings(name.text):
        return Found(_at_its_address(page), True, "the address")
    own = [text for text, _ in own_names(page)]
    if (wording.WHOLE - {"search", "result", "query"}).issuperset(naming_words(name.text)):
        return _of_what_was_opened(name.text, at)
    is_alike = any(set(_stems(name.text)) <= set(_stems(text)) for text in own)
    # Only a page that the run has met under that name is known not to be this one.
    known = [other for other in at.earlier if (found := _named(other, name.text)) and not found.likely]
    stayed = name.wording is Wording.EXACT and at.start is not None and at.start.url == page.url
    if (stayed or (known and without_query(known[0].url) != without_query(page.url))) and not is_alike:
        headings = tuple(node.index for _, node in own_names(page) if node)
        test = Shows(headings[:1], expected=Phrase(name.text), as_text=True) if headings else Title(name.text)
        return Found(test, looked_at="the page's heading")
    return unbound(Doubt.WORDING, f"the title and headings are {quoted(own)}", name.text, own)


def _current_page(number: str, page: Page) -> Found | None:
    """Of a list, by the entry that its pager marks."""
    numbered = [node for node in page.elements if node.text.isdecimal() and names.is_current(node)]
    if len({node.text for node in numbered}) != 1 or not any(
        regions.in_chrome(node) or node.has(Flag.CONTROL) for node in numbered
    ):
        return None
    test = Shows((numbered[0].index,), expected=Phrase(number), relation=Relation.EQUALS)
    return Found(test, True, "the pager")


def _about(name: Phrase, at: Situation) -> Found:
    """A page of one thing has its name in a main heading, in a field or beside a label, and not in a list of others."""
    page = at.page
    titles = [node for text, node in own_names(page) if node and fit_in(text, name.text, wording.DOINGS) is Fit.WHOLE]
    fields = [field for field in page.fields if fold(content_of(field)) == fold(name.text) and field.role == "textbox"]
    values = best_values(whole(page), wording.NAMING_LABELS)
    named = [
        each.node
        for each in values
        if each.certain and fold(each.text) == fold(name.text) and not column_heading(each.node)
    ]
    if found := [*titles, *fields, *named]:
        return Found(Shows((found[0].index,), expected=name), True, "what the page is about")
    own = [text for text, _ in own_names(page)]
    if title := next((text for text in own if fit_in(text, name.text, wording.DOINGS) is Fit.WHOLE), ""):
        return Found(Title(title), True, "the page's title")
    return unbound(Doubt.WORDING, f"the title and headings are {quoted(own)}", name.text, own)


def _stems(text: str) -> tuple[str, ...]:
    return tuple(map(root, naming_words(text)))


def own_names(page: Page) -> Iterator[tuple[str, Node | None]]:
    """What the page calls itself: in its main headings, at the end of its breadcrumb, and in its title."""
    headings = [part.first for part in find_scope(page, "heading")]
    headings = [node for node in headings if not regions.in_sidebar(node)] or headings
    titles = [
        title for dialog in page.derived(regions.dialogs) for title in dialog.subtree() if title.role == "heading"
    ]
    for node in (*titles[:1], *sorted(headings, key=regions.heading_level)):
        # A second rank names a section, unless it comes first.
        if (
            node in titles
            or regions.heading_level(node) == min(map(regions.heading_level, headings))
            or node in headings[:2]
        ):
            yield node.text, node
    for trail in (node for node in page.elements if "breadcrumb" in markup_words(node) or "readcrumb" in node.raw.name):
        last = [run for run in trail.runs() if names.has_words(run.raw.text)][-1:]
        yield from ((run.raw.text.strip(" ›»/>"), run) for run in last if not run.closest(lambda up: up.raw.href))
    pieces = list(filter(None, _BETWEEN_NAMES.split(page.title)))
    # The header has the site's own name, which is on every page.
    header = {fold(run.raw.text) for part in find_scope(page, "header") for run in part.nodes if not run.tag}
    yield from ((piece, None) for piece in pieces if piece is pieces[0] or fold(piece) not in header)


def _wordings(name: str) -> set[tuple[str, ...]]:
    """ "The new issue page" may be headed "Add issue"."""
    first, *rest = naming_words(name) or ("",)
    reworded = (" ".join([other, *rest]) for other in synonyms(first))
    return {_stems(each) for each in (name, *synonyms(" ".join(naming_words(name))), *reworded)} - {()}


def _named(page: Page, name: str) -> Found | None:
    wordings = _wordings(name)
    own = list(own_names(page))
    whole = [
        (text, node)
        for text, node in own
        if _stems(_BETWEEN_NAMES.sub("", text)) in wordings or fold(text) == fold(name)
    ]
    # A title in one piece that the headings do not bear out may be the site's, and on every page.
    is_the_site_s = not _BETWEEN_NAMES.search(page.title) and any(node for _, node in own) and name.islower()
    in_part = [
        (text, node)
        for text, node in own
        if (node or not is_the_site_s)
        and _has_among_its_words(text, name, wordings if node or _BETWEEN_NAMES.search(page.title) else {_stems(name)})
    ]
    # "Onboarding" is not "Onboarding FAQ" where each has its link.
    links = {fold(link.text) for link in page.with_role("link")} if in_part else set()
    in_part = [(text, node) for text, node in in_part if not {fold(name), fold(text)} <= links]
    for text, node in whole or in_part:
        test: Test = Shows((node.index,), expected=Phrase(text), as_text=True) if node else Title(text)
        return Found(test, not whole, "the page's heading" if node else "the page's title")
    return None


def _has_among_its_words(text: str, name: str, wordings: set[tuple[str, ...]]) -> bool:
    """ "Revision history of X" is the history page. "Order confirmed" is not the Orders page, nor the order page."""
    stems, said = _stems(text), fold(text)
    if not any(has_run(stems, each) for each in wordings) or (
        Fit.EXTENDED <= fit_in(text, name) < Fit.ABSENT and " " in name
    ):
        return False
    # "Sign in to your Dashboard" only leads there.
    if re.search(rf"\b(?:to|from) (?:your |the |my )?{re.escape(fold(name))}", said):
        return False
    more = set(stems).difference(*wordings)
    tells_more = any(
        signs.search(said) and not signs.search(fold(name)) for signs in (page_wording.SUCCESS, page_wording.FAILURE)
    )
    last = written_words(name)[-1]
    is_other_number = last != words(name)[-1] and last not in written_words(text)
    return not (tells_more or is_other_number or more.intersection(map(root, wording.DOINGS)))


def last_part(address: str) -> str:
    path = without_query(path_of(address).replace("#", "/")).rstrip("/").rpartition("/")[2]
    return re.sub(r"[-_]", " ", re.sub(r"\.\w+$", "", path))


def _is_linked(name: str, at: Situation) -> bool:
    """A link of that name leads to this very address, and the page does not call itself otherwise by the same rule."""
    wanted, here = _stems(name), at.page.url.rstrip("/")
    links = (node for page in (at.page, *at.earlier[:2]) for node in page.with_role("link") if node.raw.href)
    named = (
        link
        for link in links
        if wanted and _stems(names.display_name(link)) == wanted and not link.raw.href.endswith("#")
    )
    leads_here = [link for link in named if urljoin(link.page.url, link.raw.href).rstrip("/") == here]
    # A link that leads to the wrong page is the very fault to find, so the address must have a word of its name.
    in_address = set(wanted) & set(_stems(re.sub(r"[\W_]", " ", path_of(here))))
    return bool(leads_here) and (bool(in_address) or not path_of(here).strip("/") or wanted in _HOMES)


def _at_its_address(page: Page) -> Url:
    return Url(path_of(page.url))


def _of_what_was_opened(noun: str, at: Situation) -> Found:
    """ "Its page" is headed by what was clicked or typed. With no noun, any other page will do."""
    if not noun:
        has_moved = at.start is not None and (at.start.url != at.page.url or at.start.document != at.page.document)
        return (
            Found(_at_its_address(at.page), True, "the address")
            if has_moved
            else unbound(Doubt.NO_SUBJECT, "no other page was opened")
        )
    clicked = [
        act.action.target.name for act in at.acts[:1] if act.action.target and act.action.target.role != "button"
    ]
    for name in filter(None, (*clicked, next(at.referents(), ""))):
        if found := _named(at.page, name):
            return Found(found.test, True, found.looked_at)
    return unbound(
        Doubt.NO_SUBJECT,
        f"{quote(noun)} does not say which page it is",
        noun,
        (text for text, _ in own_names(at.page)),
    )
