"""Does to a row what only its menu offers, where the entries are not drawn until it is open."""

from dataclasses import replace

from proofpass.language.lexicon import DETERMINERS
from proofpass.language.steps import Clause
from proofpass.language.tokens import Span, tokenize
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import naming, rows, wants
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.builtin.entering import is_new
from proofpass.record.actions import Verb


def through_row_menu(driver: Driver, clause: Clause) -> Plan | None:
    """ "Archive Dunlin", or "mark it as settled from the three dots"."""
    rest = _without_the_menu(clause.rest).without_leading(DETERMINERS)
    size = next((at for at, token in enumerate(rest) if not token.is_literal), len(rest))
    size = size or int(bool(rest) and rest.words[0] in vocabulary.PRONOUNS)
    row = rows.row_meant(driver, rest[:size]) if size and not clause.place else None
    menus = list(filter(naming.is_row_menu, row.subtree())) if row else []
    if len(menus) != 1 or menus[0].has(Flag.EXPANDED):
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
