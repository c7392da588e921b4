"""Compares one value that was found by its name with what a check expects."""

import re
from dataclasses import replace

from proofpass.judge import wording
from proofpass.judge.checks.answers import Answer, agreed, unknown
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.readings import Reading, readings
from proofpass.page import names
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.record.checks import Relation, Value, Wording
from proofpass.text.dates import read_date
from proofpass.text.folding import fold, quote, tidy
from proofpass.text.matching import occurs
from proofpass.text.numbers import Amount, amounts_in, read_amount
from proofpass.text.patterns import deferred
from proofpass.text.words import words

_POSITION = deferred(r"\d+ (?:of|/) \d+")


def named_value(check: Value, within: Region) -> Answer | None:
    for tiers in zip(*(readings(within, name) for name in check.names), strict=True):
        if found := next(filter(None, tiers), None):
            return agreed([judged(check, reading) for reading in found], quote(check.names[0]))
    return None


def judged(check: Value, reading: Reading) -> Answer:
    current = _without_struck(reading) if read_amount(check.expected.text) else ""
    answer = _as_it_reads(check, replace(reading, text=current) if current else reading)
    if current and answer.truth is False and compare(reading.text, Relation.CONTAINS, check.expected):
        return unknown(f"{quote(check.expected.text)} is struck out, which neither matches nor rules it out")
    return answer


def _without_struck(reading: Reading) -> str:
    """The new price of "$40 $25", where the old one is struck out. Empty where there is no such pair."""
    text = reading.text
    for old in (node.text for node in reading.node.subtree() if node.has(Flag.STRUCK) and node.tag and node.text):
        text = re.sub(rf"(?<![\d.,]){re.escape(old)}(?![.,]?\d)", "", text)
    return tidy(text) if text != reading.text and amounts_in(text) else ""


def _as_it_reads(check: Value, reading: Reading) -> Answer:
    truth = compare(reading.text, check.relation, check.expected)
    # "Step 2 of 4" does not give the step's name, nor a date under "From" who it is from.
    is_of_figures = _POSITION.fullmatch(reading.text) or read_date(reading.text)
    if truth is False and is_of_figures and check.expected.text.replace(" ", "").isalpha():
        truth = None
    if reading.node.has(Flag.FIELD) and not truth:
        options = [fold(option.label) for option in reading.node.raw.options]
        if any(fold(held) == fold(check.expected.text) for held in names.values(reading.node)):
            truth = check.relation in (Relation.EQUALS, Relation.CONTAINS) or truth
        elif check.relation is Relation.EQUALS and not reading.node.has(Flag.MULTIPLE):
            # A field holds one whole value, so one that merely contains the words is another.
            literal = check.expected.wording is not Wording.PROSE or fold(check.expected.text) in options
            truth = False if literal and occurs(reading.text, check.expected.text) else truth
            truth = False if fold(check.expected.text) in options else truth
    wanted, shown = read_amount(check.expected.text), read_amount(reading.text)
    same_sort = wanted and shown
    if wanted and shown and check.relation in (Relation.EQUALS, Relation.CONTAINS):
        truth = _as_its_label_means(check, wanted, shown, reading.text, truth)
    if truth is False and not reading.certain and not same_sort:
        return unknown(f"{quote(reading.text)} stands beside that name, but may not be its value")
    seen = quote(reading.text) if reading.text else "it is empty"
    return Answer(truth, seen if truth is not None else f"{seen}, which neither matches nor rules it out", reading.node)


def _as_its_label_means(check: Value, wanted: Amount, shown: Amount, text: str, truth: bool | None) -> bool | None:
    label = set(words(check.names[0])[-1:]) if check.names else set()
    if label & wording.CODES:
        return truth and fold(text) == fold(check.expected.text)
    # A tax is both a rate and a sum.
    if wanted.unit and shown.unit and (wanted.unit == "%") != (shown.unit == "%"):
        return None
    is_taken_off = label & wording.DEDUCTIONS and wanted.comparable_with(shown) and wanted.value == -shown.value > 0
    return True if is_taken_off else truth
