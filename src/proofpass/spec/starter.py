"""A first spec for a page: a few things on it that are likely to be there tomorrow."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from proofpass.page import names, regions
from proofpass.page.condition import PageKind, page_kind
from proofpass.page.listings import items_around, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.redaction import has_token
from proofpass.spec.writing import inline, literal
from proofpass.text.folding import tidy

Keys = dict[str, str | bool]
_LONGEST = 80
_TITLE_PARTS = re.compile(r"\s[|·•–—-]\s|\(\d+\)")
_NEXT_STEPS = ("  # - do: Click …", '  #   expect: The page shows "…"')
_SIGNING_IN = (
    "  # - do: Sign in as USER with password ${password}",
    "  #   expect: {text: Sign out}",
    "# vars:",
    "#   password: {secret: APP_PASSWORD}",
)


def expectations_for(page: Page) -> list[Keys]:
    """Numbers, clocks, messages and the rows of lists come and go, so none is used."""
    found: list[Keys] = [{"title": text} for text in _steady(_TITLE_PARTS.split(page.title), 1)]
    headings = sorted(filter(_is_fixture, page.with_role("heading")), key=regions.heading_level)
    found += _named("heading", headings, 1)
    labels = (field.raw.name for field in page.fields if _is_fixture(field))
    found += [{"label": text, "visible": True} for text in _steady(map(names.bare, labels), 2)]
    for role in ("button", "link"):
        found += _named(role, filter(_is_fixture, page.with_role(role)), int(len(found) < 4))
    if len(found) < 2:
        found += [{"text": text} for text in _steady(_openings(page), 1)]
    return found


def _openings(page: Page) -> Iterator[str]:
    for run in filter(_is_fixture, page.root.runs()):
        yield " ".join(run.raw.text.split()[:6])


def _named(role: str, nodes: Iterable[Node], most: int) -> list[Keys]:
    return [{"role": role, "name": text, "visible": True} for text in _steady(map(names.accessible_name, nodes), most)]


def _is_fixture(node: Node) -> bool:
    in_data = any((listing := listing_of(item)) and listing.is_content for item in items_around(node))
    comes_and_goes = node.closest(lambda up: up.has(Flag.FLOATING)) or any(n.has(Flag.RESTLESS) for n in node.subtree())
    return not (in_data or comes_and_goes or regions.in_message(node))


def _steady(texts: Iterable[str], most: int) -> list[str]:
    tidied = (text for text in map(tidy, texts) if names.has_words(text) and len(text) <= _LONGEST)
    usable = dict.fromkeys(text for text in tidied if not any(map(str.isdigit, text)) and not has_token(text))
    return list(islice(map(literal, usable), most))


def starter_text(url: str, expectations: Sequence[Keys], page: Page) -> str:
    is_sign_in = page.derived(page_kind) is PageKind.SIGN_IN
    name = "The sign-in page opens" if is_sign_in else f"The page {url} opens"
    lines = [f"name: {inline(literal(name))}", f"url: {inline(literal(url))}", "steps:", "  - expect:"]
    lines += [f"      - {inline(keys)}" for keys in expectations]
    return "\n".join([*lines, *(_SIGNING_IN if is_sign_in else _NEXT_STEPS), ""])


def project_text(base_url: str) -> str:
    return f"version: 1\nbase_url: {inline(base_url)}\n"
