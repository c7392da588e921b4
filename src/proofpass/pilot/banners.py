"""Recognises a banner that any visitor would dismiss."""

from proofpass.page import names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.pilot import vocabulary
from proofpass.text.folding import fold
from proofpass.text.words import any_of

_BANNER = any_of(vocabulary.LISTS["banner"])


def dismissal(cover: Node) -> Node | None:
    """The control that puts away the banner of which `cover` is a part, or a backdrop."""
    own = [up for up in cover.lineage() if up.has(Flag.FLOATING) or up.tag in ("dialog", "iframe")]
    is_backdrop = not any(layer.text for layer in own)
    beside = [*cover.page.flagged(Flag.FLOATING), *cover.page.with_role("dialog")] if is_backdrop else []
    for layer in [*own, *beside]:
        if _BANNER.search(fold(f"{layer.raw.name} {layer.text} {' '.join(markup_words(layer))}")):
            buttons = [node for node in layer.subtree() if node.has(Flag.CONTROL)]
            named = [(fold(names.display_name(b)), b) for b in buttons if not b.has(Flag.FIELD | Flag.CONCEALED)]
            for wording in vocabulary.DISMISS:
                for name, button in named:
                    if f"{name.replace(',', '')} ".startswith(f"{wording} ") and len(name.split()) <= 4:
                        return button
    return None
