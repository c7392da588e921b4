"""Which model a user asks for, as they wrote it. Light to import, since `--help` needs it."""

from dataclasses import dataclass
from enum import StrEnum

DEFAULT_TOKENS = 200_000
DEFAULT_TIMEOUT = 120.0


class PilotChoice(StrEnum):
    AUTO = "auto"
    MODEL = "model"
    BUILT_IN = "built-in"


@dataclass(frozen=True)
class ModelChoice:
    model: str = ""
    pilot: PilotChoice = PilotChoice.AUTO
    gateway: str = ""
    price: str = ""
    budget_tokens: int = DEFAULT_TOKENS
    budget_cost: str = ""
    timeout: float = DEFAULT_TIMEOUT
