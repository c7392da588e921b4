"""What a model is asked, and who can be asked it."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

from msgspec import Struct

from proofpass.record.receipts import Place


class Question(Struct, frozen=True):
    model: str
    place: Place
    system: str
    prompt: str
    schema: dict[str, Any]


class Source(Protocol):
    async def ask(self, question: Question) -> str:
        """The signed receipt, which holds the answer. Raises `PilotUnavailable`."""


@cache
def prompt_file(name: str) -> str:
    return files(__package__).joinpath("prompts", name).read_text(encoding="utf-8").strip()


def question(model: str, place: Place, prompt: str) -> Question:
    purpose = place.purpose
    return Question(model, place, prompt_file(f"{purpose}.txt"), prompt, json.loads(prompt_file(f"{purpose}.json")))
