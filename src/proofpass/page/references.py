"""Tells where a row or a card has a name only as that of something else. `known` has the step's words and pairs."""

import re
from collections.abc import Collection

from proofpass.page.listings import item_name
from proofpass.page.tables import cells, column_heading
from proofpass.page.tree import Node
from proofpass.page.wording import RELATION
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.words import words

_ROW_WORDS = ("one", "row", "s")
"""With these a step picks a row by anything in it. The "s" is that of "Ann's"."""


def is_mentioned(line: str, title: str, name: str, known: Collection[str]) -> bool:
    """For "Reports to Ann Lee" under the title "Bob Ray", where the step says neither of those."""
    lead = re.search(rf"(.+) (to|by|with):? {re.escape(fold(name))}(?!\w)", fold(line))
    if lead is None or line.endswith("?") or occurs(title, name):
        return False
    telling = (*words(title), *words(lead[1]), f"{lead[2]} {(*words(name), '')[0]}", *_ROW_WORDS)
    return not any(word in known for word in telling)


def in_another_column(row: Node, name: str, known: Collection[str]) -> str:
    """The cell with its heading, for Ann Lee under "Manager", or for the 7 of "order 7" under "Items"."""
    name = name.removeprefix("#")
    headed = [(column_heading(cell), cell.text) for cell in cells(row).values()]
    having = [(heading, text) for heading, text in headed if occurs(text, name)]
    if not having or any(word in known for heading, _ in having for word in words(heading)):
        return ""
    numbered = (words(heading) for heading, text in headed if any(map(str.isdigit, text)))
    is_anothers_number = name.isdigit() and any(f"{word} {name}" in known for said in numbered for word in said)
    is_picked_otherwise = any(word in known for word in (*words(item_name(row)), *_ROW_WORDS))
    is_a_relation = not is_picked_otherwise and all(RELATION.search(fold(heading)) for heading, _ in having)
    return ": ".join(having[0]) if is_anothers_number or is_a_relation else ""
