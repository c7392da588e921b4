"""Which fields may take a password."""

import re

from proofpass.page import names, regions, wording
from proofpass.page.tree import Node
from proofpass.text.folding import fold
from proofpass.text.secret_words import PASSWORD

_PASSWORD = re.compile(rf"(?<!\w)(?:{PASSWORD})s?(?!\w)")


def is_a_password_label(label: str) -> bool:
    return bool(_PASSWORD.search(fold(label))) and not wording.ABOUT_A_PASSWORD.search(fold(label))


def takes_a_password(field: Node) -> bool:
    """A password field, or one whose own label says so. Text nearby labels only a field that has no other name."""
    raw = field.raw
    if raw.type == "password":
        return True
    if own := raw.name or raw.placeholder or raw.tooltip:
        return is_a_password_label(own)
    caption = names.caption(field)
    is_a_heading = any(heading.text == caption for heading in field.page.derived(regions.headings))
    return is_a_password_label(caption) and not is_a_heading and raw.type not in ("email", "search")
