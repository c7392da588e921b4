"""What people call a code editor, whatever its label."""

from collections.abc import Iterable

from proofpass.page import names, wording
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tree import Node
from proofpass.text.words import words


def editor_called(fields: Iterable[Node], said: tuple[str, ...]) -> list[Node]:
    """The code editor that is "the editor" or "the SQL box", where no other field is large."""
    large = [field for field in fields if field.has(Flag.EDITABLE) and field.tag != "input"]
    large = [field for field in large if not field.has(Flag.CONCEALED | Flag.BLOCKED)]
    sorts = set(said) - wording.EDITOR_NOUNS
    if len(large) != 1 or not large[0].looks(Look.CODE) or not (sorts - {"text"} or "editor" in said):
        return []
    # "Custom CSS" is not the SQL editor.
    own = wording.CODE_LANGUAGES.intersection(words(names.label(large[0])))
    fits = sorts <= wording.CODE | (own or wording.CODE_LANGUAGES)
    # With no noun, "the code" or "the source" may be any other field.
    is_plain = said[-1] in wording.EDITOR_NOUNS or said[-1] in wording.CODE_LANGUAGES or said[-1] == "query"
    return large if fits and is_plain else []
