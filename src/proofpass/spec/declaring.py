"""Variables as a file declares them, before any secret is looked up."""

from dataclasses import dataclass
from pathlib import Path

from proofpass.spec import scalars
from proofpass.spec.document import Item
from proofpass.spec.errors import SpecError

SOURCE_KEYS = ("secret", "totp")


@dataclass(frozen=True)
class Variable:
    file: Path
    line: int
    text: str = ""
    source: str = ""
    """Of a secret: the environment variable that holds it."""
    totp: bool = False
    is_cell: bool = False
    """Of a data row, where a blank is more often a slip than a choice."""


def read_variables(section: Item, what: str, file: Path) -> dict[str, Variable]:
    return {
        scalars.name(name, "variable", item.line): read_variable(item, f"variable `{name}`", file)
        for name, item in section.entries(what).items()
    }


def read_variable(item: Item, what: str, file: Path) -> Variable:
    if not item.is_mapping:
        return Variable(file, item.line, "" if item.content == "" else item.text(what))
    sources = item.entries(what, SOURCE_KEYS)
    if len(sources) != 1:
        raise SpecError(f"{what} needs one of `secret` and `totp`", "Write `{secret: SHOP_PASSWORD}`.", item.line)
    [(kind, source)] = sources.items()
    return Variable(file, item.line, source=scalars.words(source, kind), totp=kind == "totp")
