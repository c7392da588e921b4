"""Texts and numbers that a careless comparison would take for the right one."""

import re
from collections.abc import Iterator
from decimal import Decimal

from evaluation.false_cases.reading import Reading

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


def other_numbers(text: str) -> Iterator[str]:
    """Its last number one unit off, ten times as much, with a digit lost or gained, and with a sign."""
    *_, found = [None, *_NUMBER.finditer(text)]
    if found is None:
        return
    written, value = found[0], Decimal(found[0])
    unit = Decimal(1).scaleb(-len(written.partition(".")[2]))
    others = [f"{value + unit}", f"{value - unit}", f"{value * 10}", f"1{written}", written[1:], f"{value + unit / 2}"]
    for other in dict.fromkeys(others):
        if _NUMBER.fullmatch(other) and Decimal(other) != value:
            yield text[: found.start()] + other + text[found.end() :]
    if value and re.fullmatch(r"-?[$£€]?[\d.]+", text):
        yield text[1:] if text.startswith("-") else f"-{text}"


def other_texts(text: str, page: Reading) -> Iterator[str]:
    """Cut at either end, with a letter changed, with a word more, and with a word from elsewhere on the page."""
    if not re.search(r"[^\W\d]{3}", text):
        return
    if text[-1].isalpha() and text[-2].isalpha() and text[-1] != "s":
        yield text[:-1]
    if text[:2].isalpha():
        yield text[1].upper() + text[2:] if text[0].isupper() else text[1:]
    letters = [at for at, char in enumerate(text) if char.isalpha()]
    middle = letters[len(letters) // 2]
    yield text[:middle] + ("k" if text[middle].lower() != "k" else "p") + text[middle + 1 :]
    strangers = [word for word in re.findall(r"\b[A-Z][a-z]{3,}\b", page.text) if word.lower() not in text.lower()]
    if strangers:
        yield f"{text} {strangers[len(strangers) // 2]}"
        if " " in text:
            yield f"{text.rpartition(' ')[0]} {strangers[-1]}"
