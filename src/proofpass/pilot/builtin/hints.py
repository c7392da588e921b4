"""Says why a phrase found no control, or too many, and offers a wording that would."""

import re
from collections import Counter
from collections.abc import Callable
from difflib import SequenceMatcher

from proofpass.language.tokens import Span
from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import targets, vocabulary
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Target
from proofpass.record.events import Cause
from proofpass.text.folding import fold, quote
from proofpass.text.words import words

_MOST_LISTED = 5
_MOST_COMPARED = 600
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def wording_for(node: Node, place: str = "") -> str:
    """A step that acts on this control."""
    name = targets.name_of(node)
    sort = "checkbox" if node.has(Flag.CHECKABLE) else "field" if node.has(Flag.FIELD) else "button"
    control = f'"{name}"' if names.has_words(name) else " ".join(["the", *_id_words(node), sort])
    if node.has(Flag.CHECKABLE):
        return f"Tick {control}{place}"
    if node.raw.options or node.role == "combobox":
        return f'Choose "…" from {control}{place}'
    return f'Type "…" into {control}{place}' if node.has(Flag.FIELD) else f"Click {control}{place}"


def _id_words(node: Node) -> list[str]:
    """A control with no words of its own answers to those in its id or class."""
    return re.findall(r"[a-z]{2,}", (node.raw.ids or node.raw.classes).partition(" ")[0].lower())


def _label(node: Node) -> str:
    name = targets.name_of(node)
    return name if names.has_words(name) else " ".join(_id_words(node)) or name


def _place_of(target: Target) -> str:
    return f' in the "{target.row}" row' if target.row and target.row != target.name else ""


def missing(page: Page, phrase: Span, what: str, fits: Callable[[Node], bool]) -> Decline:
    candidates = [node for node in page.controls if fits(node) and not node.has(Flag.BLOCKED)][:_MOST_COMPARED]
    named = [(_label(node), node) for node in candidates]
    said, text = set(vocabulary.canonical(words(phrase.text))) - vocabulary.FUNCTION, fold(phrase.text)

    def likeness(entry: tuple[str, Node]) -> tuple[float, float]:
        own = set(vocabulary.canonical(words(entry[0])))
        return len(said & own) / max(len(said | own), 1), SequenceMatcher(None, text, fold(entry[0])).quick_ratio()

    first_of_each = {name: node for name, node in reversed(named) if name}
    nearest = [node for _, node in sorted(first_of_each.items(), key=likeness, reverse=True)[:_MOST_LISTED]]
    known = (
        set(words(" ".join([page.title, page.text[:200_000], *first_of_each])))
        | vocabulary.FUNCTION
        | vocabulary.THINGS
    )
    unplaced = [
        token.text
        for token in phrase
        if not (token.quoted and len(phrase) > 2 and what == "field")
        and not known.issuperset(words(token.text))
        and token.key not in ("the", "a", "an")
    ]
    suggestion = ""
    if nearest and likeness((_label(nearest[0]), nearest[0]))[0]:
        repeated = Counter(name for name, _ in named)[_label(nearest[0])] > 1
        suggestion = wording_for(nearest[0], ' in the "…" row' if repeated else "")
    values = [token.text for token in phrase if token.quoted]
    if what == "field" and len(values) == 1:
        suggestion = suggestion.replace("…", values[0], 1)
    return Decline(
        Cause.MISSING,
        f"no {what} fits {quote(phrase.source)}",
        unplaced=" ".join(unplaced) or phrase.source,
        nearest=tuple(f"{targets.role_of(node)} {quote(_label(node), 60)}" for node in nearest),
        suggestion=suggestion or 'the name that the page gives it, in quotes, as in: Click "Save"',
    )


def ambiguous(phrase: Span, nodes: list[Node]) -> Decline:
    described = [targets.describe(node) for node in nodes[:_MOST_LISTED]]
    first, others = described[0], described[1:]
    if all(first.name != other.name for other in others):
        suggestion = wording_for(nodes[0])
    elif first.row and all(first.row != other.row for other in others):
        suggestion = wording_for(nodes[0], _place_of(first))
    elif first.section and all(first.section != other.section for other in others):
        suggestion = wording_for(nodes[0], f' under "{first.section}"')
    else:
        suggestion = wording_for(nodes[0]).replace(f'"{first.name}"', f'the {_ORDINALS[0]} "{first.name}"', 1)
    message = f"{len(nodes)} controls fit {quote(phrase.source)}, and the step does not say which"
    return Decline(Cause.AMBIGUOUS, message, nearest=tuple(map(str, described)), suggestion=suggestion)


def unreadable(span: Span, example: str) -> Decline:
    return Decline(
        Cause.UNREADABLE, f"the words {quote(span.source)} could not be read", span.source, suggestion=example
    )
