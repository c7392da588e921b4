"""The word lists of `wording.toml`, ready for use."""

import re

from proofpass.page.tree import Node
from proofpass.text.words import any_of, entries, identifier_words, load_word_lists

_LISTS = load_word_lists(__package__, "wording.toml")
_MARKUP = {kind: frozenset(entries(listing)) for kind, listing in _LISTS["markup"].items()}

FAILURE = any_of(_LISTS["text"]["failure"])
SUCCESS = any_of(_LISTS["text"]["success"])
PROGRESS = any_of(_LISTS["text"]["progress"])
NOTHING = any_of(_LISTS["text"]["nothing"])
FREE = any_of(_LISTS["text"]["free"])
SUM_ROW = re.compile(rf"{any_of(_LISTS['text']['sum_row']).pattern} ?(?:$|[:(])")
SIGN_IN = any_of(_LISTS["text"]["sign_in"])
ERROR_PAGE = any_of(_LISTS["text"]["error_page"])


def markup_words(node: Node) -> frozenset[str]:
    return identifier_words(f"{node.raw.ids} {node.raw.classes}")


def marked_as(node: Node, kind: str) -> bool:
    """Whether the node's id or class uses a common word for this kind of thing."""
    return bool(node.raw.ids or node.raw.classes) and not _MARKUP[kind].isdisjoint(markup_words(node))
