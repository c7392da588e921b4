"""Binds a value that stands with no label, where nothing else could be meant."""

import re

from proofpass.grounding.claims.paraphrases import is_qualified
from proofpass.grounding.claims.pieces import SAME, anywhere_in, is_of_another_time, pieces_in, showing
from proofpass.grounding.claims.situation import Found, Situation, text_of, unbound
from proofpass.grounding.subjects import rows, wording
from proofpass.grounding.subjects.labels import subject_showing, term_of
from proofpass.grounding.subjects.parts import is_in_an_aside
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.subjects import content_of
from proofpass.language.claims.phrases import is_a_figure
from proofpass.page import regions
from proofpass.page.listings import item_name, item_texts, items_around, listing_of
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node
from proofpass.record.bindings import Doubt, Shows
from proofpass.record.checks import Phrase, Relation, Value
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.words import words

_MOST_WORDS_OF_A_PRICE = 4
_VERSION = re.compile(r"\bv\d+(?:\.\d+)+(?:-[\w.]+)?")


def without_its_label(check: Value, holder: Region, at: Situation) -> Found | None:
    """A card need not label its price, or its tag. What it shows under another label is not that."""
    wanted = read_amount(check.expected.text)
    if not wanted:
        subject = showing(check.expected, holder, alone=True) if check.relation in SAME else None
        before = holder.text.partition(check.expected.text)[0].rstrip()
        has_a_term = any(
            term_of(run) for run in holder.nodes if not run.tag and occurs(run.raw.text, check.expected.text)
        )
        is_labelled = has_a_term or before.endswith((":", " by", " to", " from"))
        if subject is None and check.relation in SAME and _is_a_value_of_others(check.expected, holder):
            return anywhere_in(check, holder, at)
        return (
            None
            if subject is None or is_labelled
            else Found(Shows((subject,), expected=check.expected, relation=Relation.EQUALS), True)
        )
    is_a_price = bool({"price", "cost"}.intersection(check.names))
    runs = (run for run in pieces_in(holder) if not run.tag and not run.closest(lambda up: up.has(Flag.STRUCK)))
    sums = [
        run
        for run in runs
        if len(run.raw.text.split()) <= _MOST_WORDS_OF_A_PRICE
        and any(each.unit not in ("", "%") for each in amounts_in(run.raw.text))
    ]
    if not sums or not (is_a_price or (len(sums) == 1 and wanted.unit not in ("", "%"))):
        return None
    return Found(
        Shows(tuple(run.index for run in sums), expected=check.expected, relation=check.relation),
        not is_a_price,
        "the price",
    )


def version_in(check: Value, holder: Region) -> Found | None:
    """The "v" of "v2.1" is its label."""
    if words(check.names[0]) not in (("version",), ("latest", "version"), ("current", "version")):
        return None
    shown = {found[0]: run for run in pieces_in(holder) if not run.tag and (found := _VERSION.search(run.raw.text))}
    if len(shown) != 1 or check.relation not in SAME:
        return None
    text, run = shown.popitem()
    wanted = Phrase(f"v{check.expected.text.removeprefix('v')}")
    return Found(Shows((subject_showing(run, text),), expected=wanted, relation=Relation.EQUALS, as_text=True))


def _is_a_value_of_others(wanted: Phrase, holder: Region) -> bool:
    """Other cards have it, and not as their name, so this one would show it too."""
    listing = listing_of(holder.first)
    others = [item for item in listing.items if rows.is_named(item, wanted.text)] if listing else []
    return bool(others) and all(fold(item_name(item)) != fold(wanted.text) for item in others)


def alone_on_the_page(check: Value, at: Situation) -> Found:
    """On a thing's own page its state stands by itself: not in a list, on a control, or as one step of several."""
    wanted = check.expected
    runs = [
        run
        for run in at.page.root.runs()
        if not regions.in_chrome(run) and compare(run.raw.text, Relation.EQUALS, wanted)
    ]
    alone = [
        run
        for run in runs
        if not run.closest(lambda up: up.has(Flag.CONTROL)) and not _is_one_of_several(run) and not is_in_an_aside(run)
    ]
    alone = [run for run in alone if not is_of_another_time(run)]
    alone += [field for field in at.page.fields if field.raw.options and fold(content_of(field)) == fold(wanted.text)]
    if alone and check.relation in SAME and not is_a_figure(wanted.text):
        return Found(Shows((alone[0].index,), expected=wanted, relation=Relation.EQUALS), True)
    return unbound(Doubt.NO_SUBJECT, f"it is not clear where the page would show {quote(wanted.text)}")


def _is_one_of_several(run: Node) -> bool:
    items = [item for item in items_around(run) if (home := listing_of(item)) and len(home.items) > 1]
    return any(bool(column_heading(run)) or item.text == run.text for item in items)


def only_of_its_sort(check: Value, holder: Region, is_a_row: bool) -> Found | None:
    """ "Belongs to Ada" names no column. It holds of a row named Ada, or where nothing else could be meant."""
    wanted = check.expected
    if check.relation not in SAME or check.negated:
        return None
    said = f"{check.names[0]} {wanted.text}"
    lines = [line for line in holder.text.split("\n") if occurs(line, said)]
    if any(
        not is_qualified(line, said) and not any(mood.search(fold(line)) for mood in wording.MOODS.values())
        for line in lines
    ):
        return Found(Shows((text_of(holder),), expected=Phrase(said), as_text=True), True)
    subject = showing(wanted, holder, alone=True) if is_a_row and not occurs(holder.text, check.names[0]) else None
    own = check.row.name.text if check.row and check.row.name else ""
    others = {
        text
        for text in item_texts(holder.first)
        if fold(text) not in (fold(wanted.text), fold(own)) and "\n" not in text
    }
    has_rival = any(_shape(text) == _shape(wanted.text) for text in others)
    # What is done "by" somebody is seldom done by the one whose row it is.
    is_its_name = fold(item_name(holder.first)) == fold(wanted.text) and not check.names[0].endswith(" by")
    if subject is None or (has_rival and not is_its_name):
        return None
    return Found(Shows((subject,), expected=wanted, relation=Relation.EQUALS), True)


def _shape(text: str) -> list[bool]:
    return [word[0].isalpha() for word in text.split()]
