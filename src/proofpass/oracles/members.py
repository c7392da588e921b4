"""Picks from a JSON reply the few numbers that a page could be held to. Nothing else of a read is recorded."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from proofpass.oracles.entries import stretches
from proofpass.oracles.wording import nouns
from proofpass.page.tree import Page
from proofpass.record.actions import Member
from proofpass.text.printed import printed_in
from proofpass.text.words import identifier_words, singular

_MOST_MEMBERS = 40
_MOST_RECORDS_READ = 200
_DEEPEST = 4
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d{1,20})?")


def key_words(key: str) -> frozenset[str]:
    """The words of a member's own name, without those of the objects round it."""
    return identifier_words(key.rpartition(".")[2])


def members_of(reply: str, page: Page) -> tuple[Member, ...]:
    try:
        parsed = json.loads(reply, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError):
        return ()
    found = list(_walk(parsed, "", page))
    times_seen = Counter((key_words(member.key), member.owner) for member in found)
    return tuple(member for member in found if times_seen[key_words(member.key), member.owner] == 1)[:_MOST_MEMBERS]


def _page_words(page: Page) -> frozenset[str]:
    said = {word for stretch in stretches(page) for word in re.findall(r"[a-z]+", page.text[slice(*stretch)].lower())}
    # A card shows its price without the word.
    return frozenset(map(singular, said)) | {"price"}


def _page_cells(page: Page) -> frozenset[str]:
    return frozenset(cell for stretch in stretches(page) for cell in re.split(r"[\t\n]", page.text[slice(*stretch)]))


def _walk(value: Any, path: str, page: Page) -> Iterator[Member]:
    if isinstance(value, list):
        records = [item for item in value if isinstance(item, dict)]
        texts = Counter(text for record in records for text in record.values() if isinstance(text, str))
        for record in records[:_MOST_RECORDS_READ]:
            own = (text for text in record.values() if isinstance(text, str) and texts[text] == 1)
            owner = next((text for text in own if text in page.derived(_page_cells) and _is_a_name(text)), "")
            yield from _numbers(record, "", owner, page) if owner else ()
    elif isinstance(value, dict) and path.count(".") < _DEEPEST:
        yield from _numbers(value, path, "", page)
        for key, inner in list(value.items())[:_MOST_RECORDS_READ]:
            yield from _walk(inner, f"{path}{key[:40]}.", page)


def _is_a_name(text: str) -> bool:
    return 2 < len(text) < 100 and any(map(str.isalpha, text)) and not _figure(text)


def _numbers(record: dict[str, Any], path: str, owner: str, page: Page) -> Iterator[Member]:
    numbers = {key: figure for key, value in list(record.items())[:100] if (figure := _figure(value))}
    named = {key: identifier_words(key) for key in numbers}
    has_a_list = any(isinstance(value, list) for value in record.values())
    is_altered = any(not nouns("alters_a_price").isdisjoint(found) for found in named.values())
    for key, own in named.items():
        if not own or "." in key or not own <= page.derived(_page_words) or not nouns("never_recorded").isdisjoint(own):
            continue
        counts_the_list = has_a_list and own <= nouns("counts_records") and isinstance(record[key], int)
        # Beside `price`, a `sale_price` may be the one that is shown.
        has_a_variant = any(own < other for other in named.values()) or (is_altered and own == {"price"})
        if not counts_the_list and not has_a_variant and (path + key).isprintable() and len(key) < 60:
            yield Member(path + key, numbers[key], owner)


def _figure(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, int | Decimal | str):
        return ""
    if _NUMBER.fullmatch(text := str(value)[:40]):
        return text
    found = printed_in(text) if isinstance(value, str) and len(value) < 24 else []
    return text if len(found) == 1 and found[0].has_currency and found[0].end - found[0].start == len(text) else ""
