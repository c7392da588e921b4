"""The ways to name a control in a step, from the plainest to the most particular."""

import re
from collections.abc import Iterator
from itertools import islice

from proofpass.language.lexicon import ORDINALS
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.pilot.builtin.candidates import phrases_for
from proofpass.pilot.builtin.fields import is_search_box
from proofpass.recording.steadiness import Steadiness

_NEEDS_NO_QUOTES = re.compile(r'"([A-Z][A-Za-z]+(?: [A-Za-z]+)?)"')
_NOUN_BEFORE_A_ROW = re.compile(r'^the ("[^"]+") (?:button|link)(?= in the )')
_QUOTED = re.compile(r'"([^"]*)"')
_LONGEST_NAME, _SHORTEST_OPENING = 50, 2
_MOST_TEXTS_BEFORE, _MOST_NODES_BEFORE = 2, 60


def phrases_of(node: Node, entered: str) -> list[str]:
    """`entered` is what the person has typed, by which a row is best named."""
    usual, name, steadiness = list(phrases_for(node, entered)), targets.name_of(node), Steadiness(entered)
    is_in_a_row = targets.row_around(node) is not None
    shortest = [*_without_its_count(node), *usual[:1]]
    bare = [found[1] for each in shortest if not is_in_a_row and (found := _NEEDS_NO_QUOTES.fullmatch(each))]
    usual = [way for each in usual for way in (_NOUN_BEFORE_A_ROW.sub(r"\1", each), each)]
    phrases = [*bare, *_by_its_kind(node), *_by_its_opening(node), *usual, *_by_its_place(node)]

    def weakness(phrase: str) -> tuple[bool, ...]:
        """What another run, or one more row, would be likely to break."""
        said, own_words = _QUOTED.findall(phrase), _QUOTED.sub("", phrase).split()
        is_by_order = not ORDINALS.keys().isdisjoint(own_words) and phrase not in bare
        lacks_its_row = is_in_a_row and not names.has_words(name) and "row" not in own_words
        repeats_its_name = len(set(map(names.bare, said))) < len(said)
        return lacks_its_row, not all(map(steadiness.is_steady, said)), is_by_order, repeats_its_name

    return sorted(dict.fromkeys(phrases), key=weakness)


def _without_its_count(node: Node) -> Iterator[str]:
    """As in "Inbox (3)"."""
    label, value = names.label_and_value(node)
    if value.isdecimal() and not node.has(Flag.FIELD):
        yield f'"{label}"'


def _by_its_kind(node: Node) -> Iterator[str]:
    """For a field with no label of its own. The words near it may belong to something else."""
    if node.has(Flag.EDITABLE) and not node.raw.name:
        yield from ["the search box"] * is_search_box(node)
        if not names.has_words(targets.name_of(node)):
            yield from ["the password field"] * (node.raw.type == "password")
            yield from ["the editor", "the text area"] * (node.tag != "input")


def _by_its_opening(node: Node) -> Iterator[str]:
    """A field's label may run on into its help text."""
    name = targets.name_of(node)
    if node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE) and len(name) > _LONGEST_NAME:
        yield from (f'"{" ".join(name.split()[:size])}"' for size in range(_SHORTEST_OPENING, 5))


def _by_its_place(node: Node) -> Iterator[str]:
    """By the line of a menu that it is on, or by the plain text before it, such as the title of its box."""
    name = targets.name_of(node)
    control = f'"{name}"' if names.has_words(name) else "the field" if node.has(Flag.FIELD) else "the icon"
    before = node.page.nodes[max(node.index - _MOST_NODES_BEFORE, 0) : node.index][::-1]
    line = node.closest(lambda up: up.tag in ("tr", "li") and up.text != node.text)
    for text in [run.text for run in before if not run.tag and line and line.contains(run)][-1:]:
        yield from (f'{control} in the "{text}" row', f'{control} next to "{text}"')
    plain = (run for run in before if not run.tag and not run.closest(lambda up: up.has(Flag.CONTROL)))
    texts = (names.bare(run.text) for run in plain if any(map(str.isalpha, run.text)) and '"' not in run.text)
    texts = (text for text in texts if len(text) <= _LONGEST_NAME and text[0].isupper())
    yield from (f'{control} under "{text}"' for text in islice(texts, _MOST_TEXTS_BEFORE))
