"""Binds a claim about the number beside a facet, a folder or a tab: "Old Town has 19 trees"."""

import re

from proofpass.grounding.claims.situation import Found, Situation
from proofpass.grounding.subjects import rows
from proofpass.grounding.subjects.labels import subject_showing
from proofpass.page.listings import Form, listings
from proofpass.record.bindings import Shows
from proofpass.record.checks import Phrase, Relation, Value, Wording
from proofpass.text.folding import fold, quote

_NAME_AND_NUMBER = re.compile(r"(\D+?)\s*\(?(\d[\d,]*)\)?[\s|]*")


def count_beside(check: Value, at: Situation) -> Found | None:
    """None where the name is not that of one such entry, or is a row's too."""
    name = check.row.name.text if check.row and check.row.name else "".join(check.names[:1]) if not check.row else ""
    if not name or not check.expected.text.replace(",", "").isdecimal() or check.scope:
        return None
    # The last word may say what it is: "the Spam folder".
    wordings = {fold(name), *[fold(name.rpartition(" ")[0])] * (name[0].isupper() and name.split()[-1].islower())}
    menus = (each for each in at.page.derived(listings) if not each.is_content and each.form is not Form.TABLE)
    matches = ((item, _NAME_AND_NUMBER.fullmatch(item.text)) for menu in menus for item in menu.items)
    entries = [(item, found[2]) for item, found in matches if found and fold(found[1]) in wordings]
    named = rows.named_rows(at.page, Phrase(name, Wording.NAME), rows.listings_in(at.page, "") or [], loosely=False)
    # "Its price is 19" names another figure than the count.
    is_a_count = not check.row or not check.names or check.names[0].endswith(("s", "count"))
    if len(entries) != 1 or len(named) == 1 or not is_a_count:
        return None
    relation = Relation.EQUALS if check.relation is Relation.CONTAINS else check.relation
    test = Shows((subject_showing(*entries[0]),), expected=check.expected, relation=relation)
    return Found(test, looked_at=f"the number beside {quote(name)}")
