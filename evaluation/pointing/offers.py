"""Reads and writes `offers/SET.jsonl`, which has one offer a line."""

from pathlib import Path

import msgspec
from msgspec import Struct

from evaluation.expectations.labels import Claim

_OFFERS = Path(__file__).with_name("offers")


class Offer(Struct, omit_defaults=True):
    claim: Claim
    points: list[tuple[str, str]] = []
    """Each thing as the table describes it, since its number is not stable, and the test with its words."""
    checks: list[dict[str, object]] = []
    defines: bool = False


def sets() -> list[str]:
    return sorted(path.stem for path in _OFFERS.glob("*.jsonl"))


def load(name: str) -> list[Offer]:
    return msgspec.json.Decoder(Offer).decode_lines((_OFFERS / f"{name}.jsonl").read_bytes())


def add(name: str, offer: Offer) -> None:
    with (_OFFERS / f"{name}.jsonl").open("ab") as file:
        file.write(msgspec.json.encode(offer) + b"\n")
