"""Finds the controls that a claim names."""

from proofpass.grounding.subjects.labels import field_names, fields_named
from proofpass.grounding.subjects.parts import naming_words
from proofpass.language.lexicon import CANONICAL
from proofpass.language.tokens import tokenize
from proofpass.page import names
from proofpass.page.editors import editor_called
from proofpass.page.regions import Region, innermost
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.text.caching import cached_by_text
from proofpass.text.words import has_run, words


def _of_kind(node: Node, kind: str) -> bool:
    match kind:
        case "" | "menu" | "option":
            return node.has(Flag.CONTROL) or node.role == "option"
        # People call a link that looks like a button a button, and either a tab.
        case "button" | "link" | "tab":
            return node.has(Flag.CONTROL) and not node.has(Flag.FIELD) and node.role not in ("option", "columnheader")
        case "field":
            return node.has(Flag.FIELD)
        case "checkbox":
            return node.has(Flag.CHECKABLE)
    return node.role == kind


@cached_by_text
def meaning(name: str) -> tuple[str, ...]:
    """Its words, less a count, with each synonym replaced by the one that stands for it."""
    rest, found = tokenize(" ".join(word for word in words(name) if not word.isdigit())), []
    while rest:
        word, rest = rest.starts(CANONICAL) or (rest[0].key, rest[1:])
        found.append(word)
    return tuple(found)


def controls_named(
    name: str, kind: str, parts: list[Region], *, exactly: bool = False
) -> tuple[list[Node], list[Node]]:
    """Those that go by the whole name, and those that are only like it. `exactly` leaves a synonym among the latter."""
    nodes = [node for part in parts for node in part.nodes if node.tag and _of_kind(node, kind)]
    named = [(node, names.display_name(node)) for node in nodes]
    wanted, meant = words(name), meaning(name)

    def is_called(node: Node, text: str) -> bool:
        return wanted in (words(text), words(node.text), tuple(word for word in words(text) if not word.isdigit()))

    same = [node for node, text in named if is_called(node, text)]
    if not same and kind in ("field", "checkbox"):
        same = [field for part in parts for field in fields_named(part, name, exactly=True) if _of_kind(field, kind)]
    if not same and not exactly and meant and not any(map(str.isdigit, name)):
        same = [node for node, text in named if meant in (meaning(text), meaning(node.text))]
    joined = "".join(wanted)
    alike = [
        node for node, text in named if meant and (set(meant) <= set(meaning(text)) or joined == "".join(words(text)))
    ]
    if not same and kind in ("field", "checkbox"):
        loosely = (field for part in parts for field in fields_named(part, name, exactly=False))
        # Markup names only a field that has no label.
        alike += [
            field
            for field in loosely
            if field not in alike
            and (not names.label(field) or has_run(words(" ".join(field_names(field))), naming_words(name)))
        ]
        alike = alike or editor_called([node for node in nodes if node.has(Flag.FIELD)], wanted)
    return innermost([node for node in same if not node.has(Flag.BLOCKED)] or same), alike
