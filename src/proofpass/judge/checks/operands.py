"""Reads the operands of an arithmetic check from a page."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import NamedTuple, TypeVar

from proofpass.page import figures
from proofpass.page.tables import tables
from proofpass.page.tree import Node, Page
from proofpass.record.operands import Column, Constant, Entry, Named, Rows, Series, Spot
from proofpass.text.folding import quote, tidy

K = TypeVar("K")
T = TypeVar("T")
Leaf = Spot | Entry | Column | Series | Rows | Named | Constant
_EXACT, _HALF_A_CENT = Decimal(0), Decimal("0.005")
_PLAIN = re.compile(r"([$€£]?)([0-9]{1,15}(\.[0-9]{2})?)")


class Unreadable(Exception):
    """An operand is not on the page, or is no figure."""


class Figure(NamedTuple):
    value: Decimal
    blur: Decimal = _EXACT
    """How far the true value may lie from the printed one."""
    places: int = 0
    unit: str = ""
    text: str = ""


def once_per_page(read: Callable[[K, Page], T]) -> Callable[[K, Page], T]:
    """An oracle and the judge ask the same of a page, which never changes."""

    def reader(page: Page) -> Callable[[K], T]:
        return cache(lambda what: read(what, page))

    return lambda what, page: page.derived(reader)(what)


def figure_of(text: str, page: Page) -> Figure | None:
    # The commonest form needs no search, which tells on a long table.
    if plain := _PLAIN.fullmatch(text):
        return Figure(Decimal(plain[2]), _HALF_A_CENT if plain[3] else _EXACT, 2 * bool(plain[3]), plain[1], text)
    printed = figures.only_figure(text)
    value = figures.worth(printed, page) if printed else None
    if printed is None or value is None:
        return None
    places = -int(value.as_tuple().exponent)
    blur = Decimal(5).scaleb(-places - 1) if places else _EXACT
    if printed.unit == "%":
        return Figure(value.scaleb(-2), blur.scaleb(-2), places + 2, "%", text)
    return Figure(value, blur, places, printed.unit, text)


def is_a_column(leaf: Leaf) -> bool:
    return isinstance(leaf, Column | Series)


@once_per_page
def texts_of(leaf: Leaf, page: Page) -> list[str]:
    """One text, or one for each row."""
    match leaf:
        case Spot():
            return [page.text[leaf.start : leaf.end]]
        case Constant():
            return [leaf.text]
        case Entry():
            return [_said_by(_node(leaf.node, page))]
        case Series():
            return [text for item in leaf.items for text in texts_of(item, page)]
        case Rows():
            return [str(len({_node(index, page).index for index in leaf.items}))]
        case Column():
            table = page.derived(tables).get(leaf.table)
            if table is None:
                raise Unreadable("the table is not on the page")
            plain = figures.said_down(table, leaf.column, leaf.rows)
            return plain or [
                _said_by(cell) if cell else "" for cell in figures.column_of(table, leaf.column, leaf.rows)
            ]
    raise Unreadable(f"{quote(leaf.names[0])} was not bound to the page")


def _node(index: int, page: Page) -> Node:
    if not 0 <= index < len(page.nodes):
        raise Unreadable("the element is not on the page")
    return page.nodes[index]


def _said_by(node: Node) -> str:
    text = figures.said_by(node)
    # A number field has a decimal point in every locale, and a fourth place keeps it from reading as thousands.
    is_number_field = text[-4:-3] == "." and any(field.raw.type == "number" for field in figures.value_fields(node))
    return text + "0" * is_number_field


def extent_of(leaf: Leaf, page: Page) -> Node | None:
    """The list that must have been read in full."""
    match leaf:
        case Column():
            return _node(leaf.table, page)
        case Rows():
            return _node(leaf.items[0] if leaf.items else leaf.within, page)
        case Series(items=(Spot(start=start), *_)):
            return figures.run_at(page, start)
        case Series(items=(Entry(node=index), *_)):
            return _node(index, page)
    return None


def figures_of(leaf: Leaf, page: Page) -> list[Figure | None]:
    texts = texts_of(leaf, page)
    read = {text: figure_of(text, page) for text in set(texts)}
    if not is_a_column(leaf) and (figure := read[texts[0]]):
        if isinstance(leaf, Constant):
            return [figure._replace(blur=_EXACT)]
        return [figure._replace(value=abs(figure.value)) if getattr(leaf, "unsigned", False) else figure]
    if not is_a_column(leaf):
        raise Unreadable(f"{quote(tidy(texts[0]))} is not one figure")
    return [read[text] for text in texts]
