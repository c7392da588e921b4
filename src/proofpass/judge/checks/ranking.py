"""Decides whether the values of a list are in the order that its page claims."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from proofpass.judge.checks.answers import Answer, Scene, quoted, unknown
from proofpass.judge.checks.equations import doubted
from proofpass.judge.checks.operands import Unreadable, extent_of, figure_of, figures_of, once_per_page, texts_of
from proofpass.page.regions import Region
from proofpass.page.tree import Page
from proofpass.record.checks import Ranked
from proofpass.record.operands import Column, Series
from proofpass.text.dates import dates_in
from proofpass.text.folding import fold, quote
from proofpass.text.plain_words import ARTICLES

_DIGITS = re.compile(r"(\d+)")


def _letters(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", fold(text)) if char.isalnum())


def _natural(text: str) -> list[Any]:
    return [int(part[:30]) if at % 2 else part for at, part in enumerate(_DIGITS.split(text.casefold()))]


def _without_article(text: str) -> str:
    first, _, rest = fold(text).partition(" ")
    return rest if first in ARTICLES and rest else fold(text)


# Text has several fair orders, and is out of order only by all of them.
_TEXT_ORDERS: tuple[Callable[[str], Any], ...] = (str.casefold, str, _natural, fold, _letters, _without_article)


def ranked(check: Ranked, scene: Scene) -> Answer:
    try:
        return doubted(_ranked(check, scene.page), check.doubt)
    except Unreadable as error:
        return unknown(str(error))


@once_per_page
def _ranked(check: Ranked, page: Page) -> Answer:
    texts, orders, is_text = _keys(check.values, page)
    if len(set(texts)) < 2:
        return unknown("fewer than two different values cannot show an order")
    directions = (False, True) if check.descending is None else (check.descending,)
    faults = []
    for keys in orders:
        for descending in directions:
            fault = (at for at, (a, b) in enumerate(pairwise(keys)) if (a < b if descending else a > b))
            if (at := next(fault, None)) is None:
                extent = extent_of(check.values, page)
                return Answer(True, quoted(texts[:50]), page.root, Region.of(extent) if extent else None)
            faults.append(at)
    at = max(faults)
    seen = (
        f"{quote(texts[at], 60)} comes before {quote(texts[at + 1], 60)}, in {quoted(texts[max(at - 3, 0) : at + 3])}"
    )
    by_last_word = [fold(text).split()[-1] for text in texts]
    may_go_by_surname = any(" " in text for text in texts) and sorted(by_last_word) in (
        by_last_word,
        by_last_word[::-1],
    )
    if is_text and (not all(map(str.isascii, texts)) or may_go_by_surname):
        return unknown(f"{seen}; they may go by surname, or by another alphabet")
    return Answer(False, seen, page.root)


def _keys(values: Column | Series, page: Page) -> tuple[list[str], Iterable[list[Any]], bool]:
    """The texts that are not blank, their sort keys by each fair order, and whether they are words."""
    named = [text for text in texts_of(values, page) if text.strip("-–— ")]
    if named and all(text[0].isalpha() for text in named) and not _is_a_figure_or_date(named[0], page):
        return named, (list(map(order, named)) for order in _TEXT_ORDERS), True
    read = zip(texts_of(values, page), figures_of(values, page), strict=True)
    pairs = [(text, figure) for text, figure in read if figure or any(map(str.isalnum, text))]
    texts = [text for text, _ in pairs]
    numbers = [figure for text, figure in pairs if figure]
    if texts and dates_in(texts[0]):
        return texts, _date_keys(texts), False
    if (
        len(numbers) == len(texts)
        and len({re.sub(r"[\W\d]", "", text) for text in set(texts) if not text.isalpha()}) < 2
    ):
        if len({figure.unit for figure in numbers} - {""}) > 1:
            raise Unreadable("the amounts are in different units")
        return texts, [[figure.value for figure in numbers]], False
    raise Unreadable("the values are not all numbers, all dates or all words")


def _is_a_figure_or_date(text: str, page: Page) -> bool:
    figure = figure_of(text, page)
    return bool(dates_in(text) or (figure and (figure.unit or not any(map(str.isdigit, text)))))


def _date_keys(texts: list[str]) -> list[list[Any]]:
    """A form like 01/02/2024 is read day first in every row, or month first in every row."""
    orders: list[list[Any]] = [[], []]
    for text in texts:
        days, opening = dates_in(text), re.search(r"\d+", text)
        if not opening or not 0 < len(days) <= 2:
            raise Unreadable("not every value is one date")
        by_day_first = sorted(days, key=lambda day: day.day != int(opening[0][:4]))
        orders[0].append(by_day_first[0])
        orders[1].append(by_day_first[-1])
    return orders
