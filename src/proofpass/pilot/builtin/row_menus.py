"""Does to a row what only its menu offers, where the entries are not drawn until it is open."""

from dataclasses import replace

from proofpass.judge.checks.rows import listings_in, named_rows
from proofpass.language.lexicon import DETERMINERS
from proofpass.language.steps import Clause
from proofpass.language.tokens import Span, tokenize
from proofpass.page.picking import Name
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import naming, navigation, wants
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.entering import is_new
from proofpass.pilot.builtin.wholeness import picks_as_a_whole
from proofpass.record.actions import Verb
from proofpass.record.checks import Phrase, Wording
from proofpass.text.words import words


def through_row_menu(driver: Driver, clause: Clause) -> Plan | None:
    """ "Archive Dunlin", or "mark it as settled from the three dots"."""
    rest = _without_the_menu(clause.rest).without_leading(DETERMINERS)
    size = next((at for at, token in enumerate(rest) if not token.is_literal), len(rest))
    if size and not clause.place:
        name = Phrase(rest[:size].text, Wording.NAME)
        rows = named_rows(driver.page, name, listings_in(driver.page, "") or [], loosely=False)
        rows = [row for row in rows if picks_as_a_whole([Name(name.text, words(rest.text))], row, set())]
    elif rest and rest.words[0] in vocabulary.PRONOUNS and not clause.place:
        rows, size = list(filter(None, [navigation.row_meant(driver, rest[:1])])), 1
    else:
        return None
    menus = [node for row in rows for node in row.subtree() if naming.is_row_menu(node)]
    if len(rows) != 1 or len(menus) != 1 or menus[0].has(Flag.EXPANDED):
        return None
    entry = tokenize(f"{clause.verb.source} {rest[size:].source}")

    async def plan() -> None:
        before = driver.page
        await driver.do(Verb.CLICK, menus[0], incidental=True)

        def cost(node: Node) -> float | None:
            """A button of that name that was there already is not this row's."""
            return 0 if is_new(node, before) and not node.has(Flag.FIELD) else None

        await driver.click(await driver.eventually(lambda: driver.find(entry, replace(wants.ACTION, cost=cost))))

    return plan


def _without_the_menu(rest: Span) -> Span:
    for deed, _, menu in rest.cuts(("from", "using", "via", "through", "with")):
        if " ".join(word for word in menu.keys if word not in ("the", "its", "row")) in vocabulary.ROW_MENUS:
            return deed
    return rest
