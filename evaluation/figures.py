"""A measured figure, and a table of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    misses: Sequence[str] = ()
    """What fell short of the target. A figure that has no target has none."""


def all_of(name: str, total: int, misses: Sequence[str]) -> Figure:
    return Figure(name, f"{total - len(misses)} of {total}", misses)


def none_of(name: str, misses: Sequence[str]) -> Figure:
    return Figure(name, str(len(misses)), misses)


def table(title: str, figures: Sequence[Figure]) -> Iterator[str]:
    yield f"\n{title}"
    for figure in figures:
        yield f"  {figure.name:<46}{figure.value}{'   MISS' if figure.misses else ''}"
