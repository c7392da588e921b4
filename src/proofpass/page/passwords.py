"""Which fields may take a password, or another secret."""

import re

from proofpass.page import names, regions, wording
from proofpass.page.tree import Node
from proofpass.text.folding import fold
from proofpass.text.secret_words import PASSWORD, SECRET_FIELD

_PASSWORD = re.compile(rf"(?<!\w)(?:{PASSWORD})s?(?!\w)")
_OTHER_SECRET = re.compile(rf"(?<!\w)(?:{SECRET_FIELD})\W*$")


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


def takes_another_secret(field: Node) -> bool:
    """An "API token" or a "Card number", but no "Token name"."""
    return bool(_OTHER_SECRET.search(fold(names.label(field))))


def takes_a_secret(field: Node) -> bool:
    return takes_a_password(field) or takes_another_secret(field)
