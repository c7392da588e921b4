"""What a worker and its child process tell each other.

The child is the less trusted, since it runs the browser. So it is sent pickles, and answers in JSON.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from proofpass.pilot.person.picks import Picked
from proofpass.record.policy import Mode
from proofpass.server.network.proxy import Guard
from proofpass.spec.model import Spec


@dataclass(frozen=True)
class Order:
    """Everything that one run may know."""

    spec: Spec
    mode: Mode
    build: str
    call: str
    replay: str
    guard: Guard
    files: Mapping[str, bytes] = field(repr=False)
    """What the spec may attach, by its path."""
    home: Mapping[str, bytes] = field(repr=False)
    signing_key: bytes = field(repr=False)
    model: str
    model_settings: Mapping[str, str] = field(repr=False)
    """The provider's address and key, by the names of their environment variables."""
    picks: tuple[Picked, ...]
    teaches: bool


class Ready(Struct, tag=True):
    pass


class Stepped(Struct, tag=True):
    number: int


class Signed(Struct, tag=True):
    certificate: bytes
    seconds: float
    learnt: dict[str, bytes]
    """The replay files that the run changed, by their paths in a home."""
    spent_picks: list[Picked] = []
    later: list[tuple[bytes, float]] = []
    """The certificate and the seconds of each further run that teaching took."""


class Unable(Struct, tag=True):
    problem: str


News = Ready | Stepped | Signed | Unable
