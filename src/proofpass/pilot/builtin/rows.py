"""Finds the row that a phrase means, and what in it opens its record."""

from dataclasses import replace

from proofpass.grounding.subjects.rows import listings_in, main_listings, named_rows
from proofpass.language.lexicon import CONTROL_NOUNS, DETERMINERS, NUMBERS, ORDINALS, ROW_NOUNS
from proofpass.language.step_parts import AREAS, head_noun
from proofpass.language.tokens import Span
from proofpass.page import names, regions
from proofpass.page.listings import items_around
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.builtin import hints, wants
from proofpass.pilot.builtin.context import Surroundings
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.builtin.wants import Want
from proofpass.record.checks import Phrase, Wording
from proofpass.text.words import singular, words

_ROW_OPENERS = ("view", "open", "detail", "edit")
_NO_ROWS = {*CONTROL_NOUNS, *NUMBERS, *(AREAS - {"post", "article", "card"}), "menu", "name", "column"} - {"one"}


def position_in(phrase: Span) -> int:
    """For "the second row", "the last ticket in the list", "row 3"; else 0."""
    said = phrase.without_leading(DETERMINERS)
    said = next((head for head, _, where in said.cuts(("in", "of", "from")) if _is_the_list(where)), said)
    if len(said) == 2 and said.words[0] in ROW_NOUNS:
        return int(said.keys[1]) if said.keys[1].isdecimal() else NUMBERS.get(said.keys[1], 0)
    counts = said and (said.words[0] or said.keys[0][:1].isdigit()) and len(said) <= 3 and all(said.words[1:])
    return ORDINALS.get(said.keys[0], 0) if counts and not said[1:].has(_NO_ROWS | vocabulary.FUNCTION) else 0


def _is_the_list(phrase: Span) -> bool:
    return {"list", "table", "search", "result"}.issuperset(words(phrase.text))


def is_the_row_in_hand(driver: Driver, phrase: Span) -> bool:
    """ "It", or "the tag" on the page of Tags. Neither is the link Tags."""
    if all(word in vocabulary.PRONOUNS for word in phrase.words):
        return bool(driver.memory.subject)
    noun = phrase.words[1] if len(phrase) > 1 and phrase.words[0] in ("the", "that", "this") else ""
    is_its_kind = singular(noun) == noun and (
        noun in driver.page.derived(Surroundings).title or noun in ("name", "title")
    )
    is_a_name = any(
        words(node.text) == words(phrase.text) and node.text.lower().endswith(noun) for node in driver.page.controls
    )
    return is_its_kind and not is_a_name and all(phrase.words) and _says_nothing_of_it(driver, phrase)


def _says_nothing_of_it(driver: Driver, phrase: Span) -> bool:
    telling = set(words(phrase.text)) - vocabulary.PRONOUNS - vocabulary.FUNCTION - ROW_NOUNS - vocabulary.OF_THE_ROW
    is_definite = phrase[:1].has((*vocabulary.PRONOUNS, "the"))
    return all(phrase.words) and telling <= set(driver.page.derived(Surroundings).title if is_definite else ())


def row_meant(driver: Driver, phrase: Span) -> Node | None:
    """The row that these words pick out by position, by pronoun, or by something that it says."""
    finder, rest = driver.finder, phrase.without_leading(DETERMINERS) or phrase
    if position := position_in(phrase):
        return finder.row_at(position, rest[1:].text if rest.keys[0] in ORDINALS else "")
    if _says_nothing_of_it(driver, phrase) and (row := _row_in_hand(driver)):
        return row
    if not set(words(phrase.text)) - vocabulary.PRONOUNS - vocabulary.FUNCTION - ROW_NOUNS - vocabulary.OF_THE_ROW:
        return None
    matches = finder.best(phrase, replace(wants.ANYTHING, cost=lambda node: None if node.has(Flag.FIELD) else 0))
    rows = {row.index: row for match in matches for row in items_around(match.node)[:1] if not regions.in_chrome(row)}
    if len(rows) > 1:
        raise hints.ambiguous(phrase, [match.node for match in matches])
    return next(iter(rows.values()), None)


def _row_in_hand(driver: Driver) -> Node | None:
    driver.finder.relied_on_state = True
    lists = listings_in(driver.page, "") or []
    for name in filter(None, (driver.memory.subject.text, driver.memory.row)):
        if len(found := named_rows(driver.page, Phrase(name, Wording.PROSE), lists, loosely=True)) == 1:
            return found[0]
    main = main_listings(lists)
    return main[0].items[0] if len(main) == 1 and len(main[0].items) == 1 else None


def link_meant(driver: Driver, phrase: Span) -> Node | None:
    """A link by its part in a row, whatever it says: "the id in the Oak row", "the title of the first post"."""
    noun = words(head_noun(Span([token for token in phrase if token.word != "link"])))

    def cost(node: Node) -> float | None:
        is_a_cell = node.role == "link" and not node.has(Flag.CONCEALED) and targets.row_around(node)
        return 0 if is_a_cell and noun and words(column_heading(node))[-1:] == noun else None

    if noun in (("name",), ("title",)) and (whose := next(phrase.cuts(("of",)), None)):
        row = row_meant(driver, whose[2])
        return row and main_link(row)
    return driver.try_find(phrase, Want("link", cost, unnamed=True))


def main_link(row: Node) -> Node:
    """What opens a row's record: its first worded link, else a view or edit control, else the row itself."""
    controls = [node for node in row.subtree() if node.has(Flag.CONTROL) and not node.has(Flag.FIELD | Flag.CONCEALED)]
    links = [
        node
        for node in controls
        if node.role == "link" and names.has_words(node.text) and node.raw.href.startswith("http")
    ]
    named = [(vocabulary.canonical(words(names.display_name(node)))[:1], node) for node in controls]
    openers = [node for verb in _ROW_OPENERS for name, node in named if name == (verb,)]
    acting = [node for name, node in named if name in (("delete",), ("add",))]
    first_text = next(
        (run.parent for run in row.runs() if not run.closest(lambda up: up in controls and up is not row)), None
    )
    if row.has(Flag.POINTER):
        # Its links then lead to other records, unless one is the row's own name.
        links = [link for link in links if link.start <= next(row.runs()).start]
    return next(iter([node for node in links if node not in acting] or openers), None) or (
        row if row.has(Flag.CONTROL) else first_text or row
    )
