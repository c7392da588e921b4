"""A spec, read and validated. Its texts still hold their `${variables}`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_TIMEOUT = 5.0
DEFAULT_MAX_ACTIONS = 12


@dataclass(frozen=True)
class Expectation:
    """A sentence, or the keys of a structured check."""

    line: int
    sentence: str = ""
    keys: Mapping[str, str | tuple[str, ...]] = field(default_factory=dict)

    def __str__(self) -> str:
        shown = {key: value if isinstance(value, str) else f"[{', '.join(value)}]" for key, value in self.keys.items()}
        return self.sentence or ", ".join(f"{key}: {value}" for key, value in shown.items())


@dataclass(frozen=True)
class Step:
    line: int
    number: int
    """From 1; 0 in setup."""
    do: str = ""
    goto: str = ""
    expectations: tuple[Expectation, ...] = ()
    timeout: float = DEFAULT_TIMEOUT
    max_actions: int = DEFAULT_MAX_ACTIONS
    allow_final: bool = False


@dataclass(frozen=True)
class Spec:
    path: Path
    text: str
    name: str
    url: str
    base_url: str
    steps: tuple[Step, ...]
    """Setup first."""
    variables: Mapping[str, str] = field(default_factory=dict)
    """After `--var`. A secret stands here as its token."""
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    allowed_origins: tuple[str, ...] = ()
