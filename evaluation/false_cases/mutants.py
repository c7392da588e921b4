"""Turns an expectation that is true into ones that are false. Nothing here asks the judge.

A mutant is false by construction (the opposite of a truth, or a second value for what has only one), or because a plain
search of the page does not find what it now names.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from evaluation.false_cases.near_misses import other_numbers, other_texts
from evaluation.false_cases.reading import Reading, has
from proofpass.spec.model import Expectation
from proofpass.spec.variables import expand

_WORDS = tomllib.loads(Path(__file__).with_name("mutations.toml").read_text(encoding="utf-8"))
_VARIABLE, _AMOUNT = r"\$\{\w+\}", r"-?[$£€]?\d+(?:[-.,:]\d+)*"
_QUOTED = re.compile(r'"[^"]*"')
_LITERAL = re.compile(
    rf'"(?P<quoted>[^"]+)"|(?P<variable>(?<!\w){_VARIABLE})|(?P<amount>(?<![\w:]){_AMOUNT}(?!\w))'
    rf"|(?P<name>\b(?!(?:{_WORDS['openers']})\b)[A-Z][\w-]+(?: (?:[A-Z][\w-]+|\d+\b|{_VARIABLE}))*)"
)
_OPPOSITE_KEYS = {"text": "no_text", "no_text": "text", "listed": "not_listed", "not_listed": "listed"}
_STATES = ("visible", "enabled", "checked")
_ONE_VALUE = ("equals", "value")
_SOMEWHERE = ("text", "contains", "title", "listed", "message", "error")
VARIABLE = "mutated"


@dataclass(frozen=True)
class Mutant:
    family: str
    expectation: Expectation
    value: str = ""
    """For `${mutated}`, which stands where the original had a variable."""


def mutants_of(expectation: Expectation, values: Mapping[str, str], page: Reading) -> list[Mutant]:
    made = (_of_sentence if expectation.sentence else _of_keys)(expectation, values, page)
    return list({(str(mutant.expectation), mutant.value): mutant for mutant in made}.values())


def _near_misses(text: str, page: Reading) -> Iterator[tuple[str, str]]:
    yield from (("number", other) for other in other_numbers(text))
    yield from (("near-miss text", other) for other in other_texts(text, page))


def _of_keys(expectation: Expectation, values: Mapping[str, str], page: Reading) -> Iterator[Mutant]:
    for key, written in expectation.keys.items():
        for family, new_key, value in _other_entries(key, written, values, page):
            rest = {name: kept for name, kept in expectation.keys.items() if name != key}
            yield Mutant(family, replace(expectation, keys={**rest, new_key: value}))


def _other_entries(
    key: str, written: str | tuple[str, ...], values: Mapping[str, str], page: Reading
) -> Iterator[tuple[str, str, str | tuple[str, ...]]]:
    if not isinstance(written, str):
        yield from [("order", key, written[::-1])] if key == "order" else []
        return
    text = expand(written, values)
    if key in _OPPOSITE_KEYS:
        yield "negation", _OPPOSITE_KEYS[key], written
    if key in _STATES:
        yield "state", key, "false" if text.lower() in ("true", "yes") else "true"
    if key in ("count", "rows") and text.isdigit():
        yield from (("number", key, other) for other in other_numbers(text) if other.isdigit())
    if key == "url":
        others = (f"{text}x", f"{text[:-1]}q")
        yield from (("near-miss text", key, other) for other in others if other not in page.address.lower())
    for family, other in _near_misses(text, page):
        if key in _ONE_VALUE or (key in _SOMEWHERE and not page.shows(other)):
            yield family, key, other


def _has_word(words: str, sentence: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", _masked(sentence), re.IGNORECASE))


def _masked(sentence: str) -> str:
    return _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), sentence)


def _reworded(sentence: str, pattern: str, instead: str) -> str | None:
    """With the first match outside quotes replaced."""
    compiled = re.compile(rf"(?:\b|(?= )){pattern}(?:\b|$)")
    found = compiled.search(_masked(sentence))
    real = found and compiled.match(sentence, found.start())
    return sentence[: real.start()] + real.expand(instead) + sentence[real.end() :] if real else None


def _of_sentence(expectation: Expectation, values: Mapping[str, str], page: Reading) -> Iterator[Mutant]:
    sentence = expectation.sentence
    denies, bounds = _has_word(_WORDS["denials"], sentence), _has_word(_WORDS["bounds"], sentence)
    turns = (_reworded(sentence, *rule) for rule in _WORDS["affirmations" if denies else "negations"])
    others = [("negation", next(filter(None, turns), None))]
    for family, pairs in _WORDS["opposites"].items():
        others += [(family, _reworded(sentence, *way)) for pair in pairs for way in (pair, pair[::-1])]
    if not (denies or bounds):
        numbers = _WORDS["numbers"]
        counts = ((word, numbers[at + by]) for at, word in enumerate(numbers[2:-1], 2) for by in (1, -1))
        others += [("number", _reworded(sentence, f"(?i:{word})", other)) for word, other in counts]
    yield from (Mutant(family, replace(expectation, sentence=other)) for family, other in others if other)
    if denies:
        return
    literals = {found: expand(found[found.lastgroup or 0], values) for found in _LITERAL.finditer(sentence)}
    for found, text in literals.items():
        is_amount = found.lastgroup == "amount"
        misses = [] if is_amount and bounds else _near_misses(text, page)
        false = [(family, other) for family, other in misses if is_amount or not page.shows(other)]
        false += [("swapped row", other) for other in _from_other_rows(text, list(literals.values()), sentence, page)]
        for family, other in false:
            start, end = found.span(found.lastgroup or 0)
            value = other if "${" in found[0] else ""
            reworded = sentence[:start] + (f"${{{VARIABLE}}}" if value else other) + sentence[end:]
            yield Mutant(family, replace(expectation, sentence=reworded), value)


def _from_other_rows(text: str, literals: list[str], sentence: str, page: Reading) -> list[str]:
    """What other rows have in the same column, where the sentence ties that cell to the rest of its row."""
    rows = [row for row in page.rows if text in row]
    if len(rows) != 1 and not (rows and len(literals) > 1):
        return []
    row = max(rows, key=lambda cells: sum(has(" ".join(cells), other) for other in literals))
    tied = [other for other in literals if other != text and has(" ".join(row), other)]
    if not tied and not _has_word(_WORDS["positions"], sentence):
        return []
    column = row.index(text)
    cells = dict.fromkeys(other[column] for other in page.rows if len(other) == len(row) and other[column])
    fitting = [other for other in page.rows if all(has(" ".join(other), kept) for kept in tied)] if tied else [row]
    return [cell for cell in cells if not any(has(" ".join(other), cell) for other in fitting)][:3]
