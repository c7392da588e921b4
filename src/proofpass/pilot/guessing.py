"""What a guess may do: look, lead somewhere, or fill a field that something else will send."""

from proofpass.language.lexicon import Vocabulary
from proofpass.page import names
from proofpass.page.passwords import takes_a_password
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import guards
from proofpass.record.actions import Verb
from proofpass.text.addresses import path_of
from proofpass.text.words import identifier_words, words

_WORDS = Vocabulary(__package__, "guess_words.toml")
WRITING, _LOOKING = _WORDS.words("writing"), _WORDS.words("looking")
_ONLY_LOOKING = (Verb.HOVER, Verb.SCROLL, Verb.FOCUS, Verb.RIGHT_CLICK)
_LEADING = ("tab", "treeitem", "columnheader", "row", "cell", "gridcell")


def is_harmless(verb: Verb, node: Node) -> bool:
    """What is not known to be harmless is taken to write."""
    if verb in _ONLY_LOOKING:
        return True
    if verb in (Verb.DRAG, Verb.UPLOAD) or guards.is_final(node):
        return False
    if verb is Verb.PRESS:
        return node.role == "searchbox" or "search" in words(names.label(node))
    if node.has(Flag.FIELD):
        return _is_sent_later(node)
    return not speaks_of_writing(node) and _only_shows(node)


def _is_sent_later(field: Node) -> bool:
    if field.has(Flag.EDITABLE):
        return not takes_a_password(field)
    # A switch, and a tick box or a list in the row of a record, tend to act at once.
    box = field.closest(lambda up: up.tag == "form" or up.role in ("dialog", "row", "listitem"))
    in_form = box is not None and (box.tag == "form" or box.role == "dialog")
    return field.role != "switch" and (in_form or (box is None and not field.has(Flag.CHECKABLE)))


def speaks_of_writing(node: Node) -> bool:
    name = names.display_name(node)
    said = {*words(f"{name} {node.raw.tooltip}"), *identifier_words(path_of(node.raw.href))}
    if not names.has_words(node.text):
        said.update(*map(markup_words, node.subtree()[:6]))
    # "Toggle sidebar" only opens something, where its markup says so.
    return not WRITING.isdisjoint(said - {"toggle"} if _opens_something(node) else said)


def _opens_something(node: Node) -> bool:
    return node.has(Flag.POPUP | Flag.COLLAPSED | Flag.EXPANDED)


def _only_shows(node: Node) -> bool:
    if _opens_something(node) or node.role in _LEADING or node.closest(lambda up: up.role == "columnheader"):
        return True
    address = node.raw.href
    if node.role == "link" and address.startswith("http") and not address.endswith("#"):
        return True
    verb = words(names.display_name(node))[:1]
    return not _LOOKING.isdisjoint(verb) and (not node.has(Flag.SUBMITS) or verb[0] in ("search", "filter", "find"))
