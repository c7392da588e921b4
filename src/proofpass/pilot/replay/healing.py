"""Finds a saved target on today's page: as it was, or by what has stayed the same about it."""

from proofpass.judge.checks.rows import is_named
from proofpass.page import names
from proofpass.page.listings import items_around
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.finality.wording import reads_as_final
from proofpass.record.actions import Target
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold
from proofpass.text.words import root, words

_SORTS = (
    frozenset({"button", "link", "element", "menuitem", "tab", "option", "text"}),
    frozenset({"textbox", "searchbox", "spinbutton", "combobox"}),
    frozenset({"checkbox", "switch", "radio"}),
)
# A name that begins with one of these does something else than a name that does not.
_TELLING_VERBS = frozenset(
    {"delete", "add", "edit", "clear", "close", "cancel", "back", "next", "previous", "save", "sign", "no", "yes"}
    | {"reject", "approve", "decline", "deny", "disable", "enable", "stop", "pause", "hide", "collapse", "leave"}
    | {"undo", "discard", "revoke", "restore", "decrease"}
)
_NEGATIONS = frozenset({"no", "not", "never", "don't", "off"})
_PREFIXES = ("", "un", "de", "dis")


def _candidates(target: Target, page: Page) -> list[Node]:
    pool = page.controls if any(target.role in sort for sort in _SORTS) and target.role != "text" else page.elements
    if target.row:
        rows = {item.index: item for run in page.nodes if _may_name(run, target.row) for item in items_around(run)[:1]}
        inside = [row for row in rows.values() if is_named(row, target.row)]
        pool = [node for node in pool if any(row.contains(node) for row in inside)]
    usable = [node for node in pool if not node.has(Flag.BLOCKED)]
    return usable or pool


def _may_name(node: Node, row: str) -> bool:
    text = node.raw.text or node.raw.value
    return (bool(text) and (fold(text) in fold(row) or fold(row) in fold(text))) or bool(node.raw.options)


def _the_one(nodes: list[Node]) -> Node | None:
    """Twins are told apart only by what was saved about them, and never by their order."""
    nodes = [node for node in nodes if not any(other is not node and node.contains(other) for other in nodes[:50])]
    shown = [node for node in nodes if not node.has(Flag.CONCEALED)] or nodes
    if len({node.raw.href for node in shown}) == 1 and shown[0].raw.href and not shown[0].raw.href.endswith("#"):
        return shown[0]
    return shown[0] if len(shown) == 1 else None


def unchanged(target: Target, page: Page) -> Node | None:
    """The one control with the same role and name, in the same row."""
    same = [
        n for n in _candidates(target, page) if targets.role_of(n) == target.role and targets.name_of(n) == target.name
    ]
    if target.row and not same:
        # A pager or a toolbar may pass for a row, though nothing inside it is one.
        same = [node for node in targets.twins(target, page) if targets.describe(node).row == target.row]
    if not names.has_words(target.name):
        same = [node for node in same if (node.raw.ids, node.raw.classes) == (target.ids, target.classes)]
    if (
        not target.row
        and len(same) == 1
        and target.section
        and targets.section_of(same[0]) != target.section
        and not _shares_id(target, same[0])
    ):
        return None
    return _the_one(same)


def _shares_id(target: Target, node: Node) -> bool:
    stable = {part for part in target.ids.split() if not any(char.isdigit() or char == ":" for char in part)}
    same_address = bool(target.href) and not target.href.endswith("#") and path_of(node.raw.href) == target.href
    return same_address or not stable.isdisjoint(node.raw.ids.split())


def _meaning(name: str, row: str) -> tuple[str, ...]:
    ignored = vocabulary.SLIGHT | vocabulary.FUNCTION | set(words(row))
    said = vocabulary.canonical(tuple(word for word in words(name) if word not in ("my", "your", "our")))
    return tuple(word for at, word in enumerate(said) if word not in ignored or (at and said[at - 1] == "sign"))


def _names_another_thing(old: str, new: str) -> bool:
    """As "Delete row" and "Delete file" do, though either noun could be left out."""
    before, after = (vocabulary.THINGS.union({"file"}).intersection(words(name)) for name in (old, new))
    return bool(before and after) and before.isdisjoint(after)


def _is_same_verb(one: str, other: str) -> bool:
    """Also as its opposite ("unfollow"), or as the state that it leads to ("following")."""
    return any(root(prefix + one) == root(other) or root(prefix + other) == root(one) for prefix in _PREFIXES)


def _is_relabelled(target: Target, node: Node) -> bool:
    name = targets.name_of(node)
    old, new = _meaning(target.name, target.row), _meaning(name, target.row)
    if reads_as_final(target.name) != reads_as_final(name):
        return False
    if _NEGATIONS.isdisjoint(words(target.name)) != _NEGATIONS.isdisjoint(words(name)):
        return False
    if old and old == new and not _names_another_thing(target.name, name):
        return True
    if not _shares_id(target, node):
        return False
    if (node.has(Flag.FIELD) and not node.has(Flag.CHECKABLE)) or not old or not new:
        return True
    # "Delete draft" is not "Delete account", and "Follow" is not "Unfollow", whatever their id.
    return not _is_same_verb(old[0], new[0]) and _TELLING_VERBS.isdisjoint((old[0], new[0]))


def repaired(target: Target, page: Page) -> Node | None:
    """The one control of the same sort, in the same row, whose name means the same or whose id has stayed."""
    sort = next((sort for sort in _SORTS if target.role in sort), frozenset({target.role}))
    alike = [
        node for node in _candidates(target, page) if targets.role_of(node) in sort and _is_relabelled(target, node)
    ]
    # A form's button is not the link that leads to the form, though they may mean the same.
    alike = [node for node in alike if targets.role_of(node) == target.role] or alike
    same_name = [node for node in alike if targets.name_of(node) == target.name]
    if not target.row and target.section and any(targets.row_around(node) for node in same_name):
        return None
    return _the_one(alike) or (None if same_name else _the_one([n for n in alike if _shares_id(target, n)]))
