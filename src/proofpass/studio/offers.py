"""The checks that could be made of one thing and a sentence's words. Admission has not seen them yet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from msgspec import structs

from proofpass.grounding.admission.alike import FUNCTION, stems
from proofpass.grounding.admission.bearing import says_its_test
from proofpass.grounding.admission.sentences import FRAME, Sentence, denials_in
from proofpass.grounding.pointing.points import pointed
from proofpass.grounding.pointing.row_names import name_in, rows_beside
from proofpass.grounding.pointing.tests import TESTS, WrongPoint, asked
from proofpass.grounding.pointing.things import Thing
from proofpass.grounding.subjects.rows import is_named
from proofpass.language.asides import with_asides_attached
from proofpass.language.lexicon import DETERMINERS, NUMBERS
from proofpass.language.tokens import Span, tokenize
from proofpass.page.listings import item_name, item_texts, listings
from proofpass.page.snapshot import Flag
from proofpass.record.checks import Check, Condition, Mark, Pointed, Sort, Sorted
from proofpass.recording.steadiness import Steadiness
from proofpass.text.folding import fold, tidy
from proofpass.text.matching import occurs

_LONGEST_STRETCH, _LONGEST_PLAIN_VALUE, _LONGEST_DEFINING_TEXT = 12, 4, 120
_HAVE_STATES = (Sort.CONTROL, Sort.CELL, Sort.ROW, Sort.COLUMN)
_ARE_READ = (Sort.MESSAGE, Sort.HEADING, Sort.TEXT, Sort.CELL, Sort.ROW)
_WITHIN_A_NAME = frozenset({"of", "the", "a", "de", "van", "von"})


@dataclass(frozen=True)
class Offer:
    checks: tuple[Pointed, ...]
    is_a_stab: bool = False
    """Its value is only a part of a name, or was chosen because the page has it. So it may leave no doubt at all."""


def offers_for(thing: Thing, said: Sentence, whole: Sentence) -> Iterator[Offer]:
    """`said` is the whole sentence, or one of its statements. Those that use most of its words come first."""

    def point(test: str, words: str = "") -> Pointed | None:
        with suppress(WrongPoint):
            bare = asked(test, words, Mark(thing.sort))
            if _suits(bare, thing) and says_its_test(bare, thing, said.tokens):
                check = pointed(thing, test, words, whole)
                # A row that is found by its name shows that name whatever else is so.
                return None if words and occurs(check.subject.row, words) else check
        return None

    holds_a_value = thing.sort in (Sort.CELL, Sort.COLUMN) or thing.node.has(Flag.FIELD)
    tests = sorted(TESTS, key=lambda test: (test == "there", test in ("is", "shows"), (test == "is") != holds_a_value))
    spelled, is_denied = _spelled_out(said.tokens), bool(denials_in(said.tokens))
    rows = map(item_name, thing.listing.items) if thing.listing and thing.sort is Sort.LIST else ()
    named = sorted(
        [*spelled, *(name for name in rows if stems(name) and occurs(said.text, name))], key=len, reverse=True
    )
    firm = [*examples_in(said), *named, *_after_its_verb(said.tokens, thing), ""]
    values = dict.fromkeys([*firm, *_stabs(said.tokens, thing)])
    for sign in ("not-", "") if is_denied else ("",):
        each_shown = [check for value in spelled if (check := point(f"{sign}shows", value))]
        all_there_is = point("count", str(len(each_shown))) if each_shown and "only" in said.tokens.keys else None
        if all_there_is or len(each_shown) > 1:
            yield Offer((*filter(None, [all_there_is]), *each_shown))
        for test in tests:
            found = ((point(f"{sign}{test}", words), words) for words in values)
            yield from (Offer((check,), words not in firm) for check, words in found if check)
    if is_denied and (none := point("count", "0")):
        yield Offer((none,))


def _suits(check: Pointed, thing: Thing) -> bool:
    """A heading is always enabled, and any name is absent from the caption of some button."""
    is_a_caption = thing.sort is Sort.CONTROL and not (thing.node.has(Flag.FIELD) or thing.skips)
    if check.condition not in (None, Condition.VISIBLE):
        return thing.sort in _HAVE_STATES
    return not (check.negated and check.expected and is_a_caption)


def examples_in(sentence: Sentence) -> list[str]:
    """The "2 of 10" of "the right number (e.g., 2 of 10)"."""
    asides = (token.aside for token in with_asides_attached(tokenize(sentence.text)))
    return [aside.words.text for aside in asides if aside and aside.is_example]


def _spelled_out(tokens: Span) -> list[str]:
    """Its quotations, numbers, paths and names. "Moths of the Estuary" is one name, also as its first words."""
    names: list[tuple[int, int]] = []
    for at in (at for at, token in enumerate(tokens) if token.is_literal and not token.quoted):
        start = at
        while start and tokens[start - 1].word in _WITHIN_A_NAME and tokens[at].text.istitle():
            start -= 1
        opens_it = start == 1 and tokens[0].key not in FUNCTION | FRAME and tokens[at].text.istitle()
        if names and names[-1][1] == start and (start == at or tokens[start - 1].text.istitle()):
            names[-1] = names[-1][0], at + 1
        else:
            names.append((0 if opens_it else at, at + 1))
    alone = (token.text for token in tokens if token.quoted or token.key in NUMBERS or _is_a_path(token.key))
    return list(dict.fromkeys([*alone, *(tokens[start:end].text for start, end in names)]))


def _is_a_path(word: str) -> bool:
    return any(mark in word[1:-1] for mark in "./_")


def _after_its_verb(tokens: Span, thing: Thing) -> list[str]:
    """A value in lower case, as in "the stage is on hold". Only what has a label holds one."""
    verbs = [at for at, key in enumerate(tokens.keys) if key in FRAME or key in ("is", "are", ":")]
    tail = Span([each for each in tokens[verbs[-1] + 1 :] if not each.is_mark]) if verbs else Span()
    tail = tail[1:] if tail.keys[:1] in (("now",), ("still",), ("not",), ("as",), ("to",)) else tail
    has_a_label = thing.name and (thing.sort in (Sort.CELL, Sort.COLUMN, Sort.TEXT) or thing.node.has(Flag.FIELD))
    is_plain = not (tail.starts(DETERMINERS) or any(token.is_literal for token in tail))
    return [tail.text] if has_a_label and is_plain and 0 < len(tail) <= _LONGEST_PLAIN_VALUE else []


def _stabs(tokens: Span, thing: Thing) -> list[str]:
    """The longest stretch that the thing shows, and each word of a name."""
    ends = range(1, len(tokens) + 1)
    stretches = (tokens[end - size : end] for size in range(_LONGEST_STRETCH, 0, -1) for end in ends if end >= size)
    worded = (each for each in stretches if not (each[0].is_mark or each[-1].is_mark or FRAME.issuperset(each.keys)))
    shown = next((each.text for each in worded if stems(each.text) and occurs(thing.content, each.text)), "")
    return list(filter(None, [shown, *(token.text for token in tokens if token.is_literal)]))


def definitions_for(pick: Sequence[Thing], sentence: Sentence, words: str = "") -> list[Check]:
    """That its innermost thing has come or gone, by the page's own words or else by these.

    Only one of the two can have turned. A column's heading stands for the column's order.
    """
    thing = pick[0]
    headed = (each for each in pick if each.sort is Sort.COLUMN and each.region.contains(thing.node) and not words)
    found: list[Check] = [Sorted(column=each.name, descending=falls) for each in headed for falls in (False, True)]
    shown = _lasting_texts(thing.content, sentence.words_so_far) if thing.sort in _ARE_READ else []
    texts = [words] if words else shown
    tests = [(f"{sign}shows", text) for text in texts for sign in ("", "not-")[: 1 if words else 2]]
    for test, text in tests or [("there", ""), ("not-there", "")]:
        with suppress(WrongPoint):
            check = _in_its_old_row(pointed(thing, test, text, sentence), thing, sentence)
            # A row that is missing only leaves a check of itself undecided, and contradicts one of its list.
            is_its_name = bool(text) and occurs(check.subject.row, text)
            home = next((each for each in pick if each.sort is Sort.LIST and is_its_name), None)
            found.append(pointed(home, test, check.subject.row, sentence) if home else check)
    return found


def _in_its_old_row(check: Pointed, thing: Thing, sentence: Sentence) -> Pointed:
    """A new value may tell a new row from others. In a row that was there, it would let any other row stand in."""
    if not (thing.row and check.expected and occurs(check.subject.row, check.expected)):
        return check
    others = [row for row in rows_beside(thing.row) if row is not thing.row]
    before = sentence.step.previous.page if sentence.step and sentence.step.previous else None
    old_rows = [row for each in before.derived(listings) for row in each.items] if before else []
    said = (name_in(words, thing.row) for words in (sentence.text, sentence.words_so_far.rpartition("\n")[2]))
    for name in filter(None, (*said, *item_texts(thing.row))):
        is_its_own = not occurs(thing.content, name) and not any(is_named(row, name) for row in others)
        if is_its_own and any(is_named(row, name) for row in old_rows):
            return structs.replace(check, subject=structs.replace(check.subject, row=name))
    return check


def _lasting_texts(content: str, entered: str) -> list[str]:
    """First its longest stretch with no quotation or number, which may differ next time. Never a time or an id."""
    line = tidy(content.partition("\n")[0].partition("\t")[0]).rstrip(".")
    runs = groupby(tokenize(line), lambda token: token.quoted or any(map(str.isdigit, token.text)))
    lasting = max(
        (Span(list(run)).text.strip(" ,.:;") for may_differ, run in runs if not may_differ), key=len, default=""
    )
    steadiness = Steadiness(entered)
    lasting, line = (each if steadiness.is_steady(each) else steadiness.longest_part(each) for each in (lasting, line))
    texts = {fold(text): text for text in (lasting * (len(lasting.split()) > 1), line)}
    return [text for text in texts.values() if 0 < len(text) <= _LONGEST_DEFINING_TEXT]
