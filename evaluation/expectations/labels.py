"""Reads `labels/APP.txt`, where `== RUN POSITION` heads the true (+) and false (-) sentences of that step."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_LABELS = Path(__file__).with_name("labels")


@dataclass(frozen=True)
class Claim:
    app: str
    run: str
    position: int
    is_true: bool
    sentence: str


def apps() -> list[str]:
    return sorted(path.stem for path in _LABELS.glob("*.txt"))


def claims_of(app: str) -> Iterator[Claim]:
    run, position = "", 0
    for line in filter(None, (_LABELS / f"{app}.txt").read_text(encoding="utf-8").splitlines()):
        mark, _, rest = line.partition(" ")
        if mark == "==":
            run, position = rest.split()[0], int(rest.split()[1])
        elif mark in ("+", "-") and run:
            yield Claim(app, run, position, mark == "+", rest)
        else:
            raise ValueError(f"{app}.txt has a line that is no heading and no sentence: {line}")
