"""Hides the quoted texts and variables of a step, so that a pattern sees only its own words."""

import re

_TEXT = re.compile(r"""\$\{[^{}]*\}|["“„][^"“”„]*["”“]|«[^«»]*»|`[^`]*`|(?<!\w)['‘][^'‘’]*['’](?!\w)""")


def masked(text: str) -> str:
    """Of the same length, with a `"` for each hidden character."""
    return re.sub(r"\s", " ", _TEXT.sub(lambda match: '"' * len(match[0]), text)).replace("’", "'")
