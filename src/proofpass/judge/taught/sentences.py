"""Whether checks that an outside pilot wrote say what their sentence says: all of it, and nothing else.

The runner asks before it accepts an offer or loads a saved one, and a gate asks again of the record.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from proofpass.judge.checks.elements import locate
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.taught.literals import gives, is_part_of_same_date, literals, masked
from proofpass.judge.taught.readings import Reading, read
from proofpass.judge.taught.vocabulary import (
    FUNCTION,
    IMPLIED,
    NUMBERS,
    SENTENCES,
    as_written,
    left_over,
    positions_in,
    shared,
    stems,
)
from proofpass.page import names, regions
from proofpass.page.difference import lines
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.checks import Check, Relation, Test
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.patterns import deferred
from proofpass.text.words import any_of, entries, written_words

_FRAME, _QUALIFIERS = frozenset(entries(SENTENCES["frame"])), stems(SENTENCES["qualifiers"])
_LISTING, _IN_A_LIST = any_of(SENTENCES["listing"]), any_of(SENTENCES["in_a_list"])
_SWITCHED_ON = deferred(rf"{any_of(SENTENCES['switched_on']).pattern}(?:$|[.,;]| and | but | now| again)")
_NEGATION = deferred(rf"{any_of(SENTENCES['negations']).pattern}|\w+n't")
_EXACT, _CONTAINING, _REVERSING, _DESCENDING = (
    any_of(SENTENCES[name]) for name in ("exact", "containing", "reversing", "descending")
)
_JOIN = deferred(r"[,;] (?:and |but )?| (?:and|but|while) ")
_COUNTED = deferred(rf"\b(?:\d+|no|only|{'|'.join(NUMBERS)}) (?!of )(\w+)")
_DETERMINED = deferred(r"\b(?:the|this|my|our|her|his) (\w+)")
_MOST_CHECKS = 12
_MOST_WORDS_FOR_A_LABEL = 2
_LINES_UNDER_A_LEAD_IN = 10


@dataclass(frozen=True)
class Sentence:
    text: str
    variables: tuple[str, ...] = ()
    words_so_far: str = ""
    pages: tuple[Page, ...] = ()
    """The page that it is about, then the earlier ones. With none, rules that need one are left to the gate."""

    @property
    def plain(self) -> str:
        return fold(masked(self.text, self.variables))

    @property
    def frame(self) -> frozenset[str]:
        """The stems of its words that only say that something is on a page."""
        return stems(" ".join(_FRAME.intersection(written_words(self.plain))))

    def spells_out(self, text: str) -> bool:
        """Whether the text is nothing but quotations, names and numbers of the sentence, and so no paraphrase."""
        own = [literal.text for literal in literals(self.text, self.variables)]
        opening = [word for word in written_words(self.text)[:1] if not _NEGATION.fullmatch(word)]
        named = set(written_words(" ".join(own))) | (set(opening) - _FRAME - FUNCTION)
        said = written_words(text)
        is_name = bool(said) and named >= {said[0], said[-1]} and named >= set(said) - FUNCTION
        return fold(text) in map(fold, own) or (is_name and gives(self.text, text))


def objection(sentence: Sentence, offered: Sequence[Check]) -> str:
    """Why the checks do not stand for the sentence; empty if they do."""
    if not 0 < len(offered) <= _MOST_CHECKS:
        return f"a sentence takes from 1 to {_MOST_CHECKS} checks"
    readings = [reading for check in offered if (reading := read(check))]
    if len(readings) < len(offered):
        return (
            "`css`, `testid` and `matches`, and checks on anything but the page's words, cannot be compared with a "
            "sentence; use the words that a person sees"
        )
    rules = (
        _never_false,
        _brought_in,
        _looked_for_elsewhere,
        _left_out,
        _turned_round,
        _reordered,
        _weakened,
        _taken_apart,
    )
    return next((reason for rule in rules for reason in rule(sentence, readings)), "")


def _about(reading: Reading, text: str) -> frozenset[str]:
    numbers = {word for word in written_words(text) if str(NUMBERS.get(word)) in reading.expected}
    dated = {text} if any(gives(text, value) for value in reading.expected) else set()
    return (shared(text, f"{reading.words} {reading.implied}") | numbers) or frozenset(dated)


def _never_false(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    for reading in readings:
        check = reading.check
        boundless = isinstance(check, checks.Count) and (check.relation, check.number) == (Relation.AT_LEAST, 0)
        says_nothing = any(not stems(text) and not sentence.spells_out(text) for text in reading.expected)
        if boundless or says_nothing or not (_about(reading, sentence.text) or isinstance(check, checks.Count)):
            yield f"“{describe(check)}” would hold whether or not the sentence is true"
        for text in reading.expected if reading.denies and sentence.pages else ():
            is_known = sentence.spells_out(text) or any(occurs(page.text, text) for page in sentence.pages)
            if not is_known and not _has_none_by_any_name(check, sentence.pages[0]):
                yield f"{quote(text)} has been on no page of this run, so its absence could not be false"


def _has_none_by_any_name(check: Check, page: Page) -> bool:
    """ "No button to confirm it" names no button, but is settled by a page whose content has no button at all."""
    if not isinstance(check, checks.Element) or check.locator.role not in ("button", "link", "checkbox"):
        return False
    of_that_role = page.with_role(check.locator.role)
    return all(regions.in_chrome(n) and not shared(check.locator.name, names.display_name(n)) for n in of_that_role)


def _brought_in(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    for reading in readings:
        for text in reading.expected:
            has_number = any(char.isdigit() for char in text)
            numbers_given = all(gives(sentence.text, part) for part in written_words(text) if part[0].isdigit())
            reworded = not left_over(text, sentence.text) and (numbers_given or not has_number)
            if not gives(sentence.text, text) and not reworded:
                yield f"the sentence does not say {quote(text)}; an expected value may not come from the page"
        if reading.row and not gives(f"{sentence.text}\n{sentence.words_so_far}", reading.row):
            yield f"neither the sentence nor a step names the row {quote(reading.row)}"
        check = reading.check
        position = check.row.position if isinstance(check, checks.Value) and check.row else 0
        if position and position not in positions_in(sentence.plain):
            yield "the sentence does not give that row's position"
        if isinstance(check, checks.Element) and sentence.pages and not locate(check.locator, sentence.pages[0]):
            # A label that the pilot got wrong must not be blamed on the app.
            yield from (f"no field is called {quote(t)}" for t in reading.labels if not sentence.spells_out(t))


def _looked_for_elsewhere(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    """Anything is absent from the wrong place, and some part of a page has any number of rows."""
    plain = sentence.plain
    for reading in readings:
        check, scope = reading.check, getattr(reading.check, "scope", "")
        if scope and not shared(sentence.text, scope):
            yield f"the sentence does not speak of a part called {quote(scope)}"
        if isinstance(check, checks.Listed) and check.negated and not _LISTING.search(plain):
            yield "the sentence does not speak of a list, so use `no_text`"
        if isinstance(check, checks.Text) and not check.negated and not scope and _IN_A_LIST.search(plain):
            yield "a message that mentions it would satisfy `text`, so use `listed`"
        if isinstance(check, checks.Element) and reading.denies and check.test in (Test.VISIBLE, Test.COUNT):
            role = check.locator.role or "textbox"
            if not shared(plain, f"{role} {IMPLIED.get(role, '')}"):
                yield f"the sentence does not speak of a {role}, so use `no_text`"


def _left_out(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    texts = [text for reading in readings for text in (*reading.expected, reading.row, *reading.labels)]
    texts += ["0" for reading in readings if reading.denies and isinstance(reading.check, checks.Count)]
    found = literals(sentence.text, sentence.variables)
    for literal in found:
        implied = not literal.quoted and any(shared(literal.text, reading.implied) for reading in readings)
        if not implied and not any(
            gives(text, literal.text) or is_part_of_same_date(literal, sentence.text, text) for text in texts
        ):
            yield f"no check has {quote(literal.text)}"
    plain, said = sentence.plain, " ".join([*texts, *(reading.implied for reading in readings)])
    excused = " ".join([*(literal.text for literal in found), *_NEGATION.findall(plain)])
    excused += "".join(f" {word}" for word, number in NUMBERS.items() if str(number) in texts)
    if any(isinstance(reading.check, checks.Count | checks.Only) for reading in readings):
        excused += " " + " ".join(_COUNTED.findall(plain))
    dropped = left_over(plain, said) - sentence.frame - (stems(excused) - _QUALIFIERS) - _subjects(sentence)
    strict = _QUALIFIERS | stems(" ".join(NUMBERS))
    if dropped and (dropped & strict or not _stands_in(dropped, sentence, readings)):
        yield f"no check accounts for {quote(as_written(plain, dropped))}"
    if _SWITCHED_ON.search(plain) and not shared("ticked", said) and "on" not in map(fold, texts):
        yield "no check accounts for “on”"
    if re.search(r"\bone (?!of\b)", plain) and "1" not in texts and not positions_in(plain) and "only" not in plain:
        yield "no check has the number one"


def _subjects(sentence: Sentence) -> frozenset[str]:
    """ "The order", on the page of an order, is that page."""
    nouns = " ".join(_DETERMINED.findall(sentence.plain))
    if not sentence.pages:
        return stems(nouns) - _QUALIFIERS
    page = sentence.pages[0]
    main = [node.text for node in page.with_role("heading") if regions.heading_level(node) == 1]
    return shared(nouns, " ".join([page.title, path_of(page.url).replace("/", " "), *main])) - _QUALIFIERS


def _stands_in(dropped: frozenset[str], sentence: Sentence, readings: list[Reading]) -> bool:
    """The page's label for a value may replace the sentence's, unless the page has the sentence's too."""
    valued = [reading for reading in readings if isinstance(reading.check, checks.Value | checks.Element)]
    own = [label for reading in valued for label in reading.labels[:1] if not shared(label, sentence.text)]
    on_page = bool(sentence.pages) and bool(shared(as_written(sentence.plain, dropped), sentence.pages[0].text))
    return len(dropped) <= _MOST_WORDS_FOR_A_LABEL * len(own) and not on_page


def _clauses(sentence: Sentence) -> list[tuple[str, str]]:
    """Each as written, and with its quotations hidden."""
    plain = masked(sentence.text, sentence.variables)
    edges = [0, *(join.end() for join in _JOIN.finditer(plain)), len(plain)]
    return [(sentence.text[start:end], fold(plain[start:end])) for start, end in pairwise(edges)]


def _turned_round(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    clauses, signs = _clauses(sentence), list[tuple[list[Reading], list[str] | None]]()
    for text, plain in clauses:
        best = [r for r in readings if 0 < len(_about(r, text)) == max(len(_about(r, other)) for other, _ in clauses)]
        own = readings if len(clauses) == 1 else best
        # The "not" of "Not found" belongs to the text that is looked for.
        looked_for = " ".join(text for reading in own for text in reading.expected)
        negations = [word for word in _NEGATION.findall(plain) if not occurs(looked_for, word)]
        if negations and not own:
            yield f"no check has the negation {quote(negations[0])}"
        has_verb = negations or _EXACT.search(plain) or _CONTAINING.search(plain) or stems(plain) & sentence.frame
        signs.append((own, negations if has_verb else None))
    for at, (own, _) in enumerate(signs):
        # A bare name in a list shares the verb that follows it, or else the one before it.
        negations = next((found for _, found in (*signs[at:], *signs[at::-1]) if found is not None), [])
        for reading in own:
            if reading.denies != len(negations) % 2 and not isinstance(reading.check, checks.Unchanged):
                lost = f"drops the negation {quote(negations[0])}" if negations else "turns the sentence round"
                yield f"“{describe(reading.check)}” {lost}"


def _reordered(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    for reading in readings:
        check = reading.check
        if isinstance(check, checks.Order):
            places = [fold(sentence.text).find(fold(item.text)) for item in check.items]
            if places != sorted(places, reverse=bool(_REVERSING.search(sentence.plain))):
                yield "the order is not the sentence's"
        if isinstance(check, checks.Sorted) and check.descending != bool(_DESCENDING.search(sentence.plain)):
            yield "the direction is not the sentence's"


def _weakened(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    plain = sentence.plain
    for reading in readings:
        if reading.relation is Relation.CONTAINS:
            if reading.labels and _EXACT.search(plain) and not _CONTAINING.search(plain) and not reading.denies:
                yield "the sentence says what the value is, so use `equals` and not `contains`"
        elif reading.relation is not Relation.EQUALS and not shared(plain, IMPLIED[reading.relation]):
            yield f"the sentence does not say “{reading.relation}”"


def _taken_apart(sentence: Sentence, readings: list[Reading]) -> Iterator[str]:
    """ "Tea costs 4" is not shown by "Tea" here and "4" there."""
    for text, _ in _clauses(sentence):
        own = [reading for reading in readings if shared(text, reading.words) - sentence.frame]
        joined = own[:1]
        while more := [r for r in own if r not in joined and any(_are_tied(r, other, sentence) for other in joined)]:
            joined += more
        if len(joined) < len(own):
            yield f"the checks look for the parts of {quote(text)} apart; tie them with `row`, `field` or `in`"


def _are_tied(first: Reading, second: Reading, sentence: Sentence) -> bool:
    if (first.row and first.row in (second.row, *second.expected)) or second.row in first.expected:
        return True
    kinds = {type(first.check), type(second.check)}
    if kinds == {checks.Message}:
        return True
    places = " ".join(set(first.labels) & set(second.labels))
    if shared(sentence.text, places) - sentence.frame or set(first.expected) & set(second.expected):
        return True
    if not kinds <= {checks.Text, checks.Listed, checks.Message} or not (first.expected and second.expected):
        return False
    texts = first.expected[0], second.expected[0]
    if not sentence.pages or not all(occurs(sentence.pages[0].text, text) for text in texts):
        return True
    return _read_together(sentence.pages[0], *texts) or _read_together(sentence.pages[0], *reversed(texts))


def _read_together(page: Page, first: str, second: str) -> bool:
    """On one line, or in the list that the first one's line leads into."""
    shown = lines(page)
    reach = (
        (at, 1 + _LINES_UNDER_A_LEAD_IN * line.endswith(":")) for at, line in enumerate(shown) if occurs(line, first)
    )
    return any(occurs(line, second) for at, length in reach for line in shown[at : at + length])
