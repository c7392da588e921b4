"""The fenced examples of a docs page, so that tests can run them.

A fence may name its file, as in ```yaml title="flows/add-to-cart.yaml".
"""

import re
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
_PARTS = re.compile(r"^#+ ([^\n]+)$|^```(\w*)(?: title=\"([^\"\n]+)\")?\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    heading: str
    language: str
    title: str
    text: str


def examples(page: str, language: str = "", heading: str = "") -> list[Example]:
    found, above = [], ""
    for part in _PARTS.finditer((DOCS / page).read_text(encoding="utf-8")):
        above = part[1] or above
        if not part[1] and language in ("", part[2]) and heading in ("", above):
            found.append(Example(above, part[2], part[3] or "", part[4]))
    assert found, f"{page} has no such example"
    return found


def save_examples(page: str, folder: Path) -> list[Path]:
    """Writes every example that names its file."""
    saved = {folder / example.title: example.text for example in examples(page) if example.title}
    for path, text in saved.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return list(saved)
