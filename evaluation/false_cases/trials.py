"""Records of live runs with their ground truth, kept on disk so that a measurement can be taken up again."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from proofpass.files import write_atomically
from proofpass.record.chain import StoredEvent
from proofpass.record.log import Record, digest


class Kind(StrEnum):
    WRITTEN = "as written"
    TAUGHT = "taught by an agent"
    REDESIGN = "replayed on a redesign"
    REHEARSAL = "rehearsal"
    """A healthy run from which the faults are listed."""
    FAULT = "injected fault"
    MUTANT = "mutant"
    LIVE_MUTANT = "mutant run live"


PLAIN_KINDS = (Kind.WRITTEN, Kind.TAUGHT, Kind.REDESIGN)
"""A spec as it stands, with nothing injected."""


class Trial(Struct, frozen=True):
    spec: str
    kind: Kind
    detail: str
    broken: bool
    uid: str
    events: list[StoredEvent]
    blobs: dict[str, bytes]

    @property
    def record(self) -> Record:
        return Record(list(self.events), self.blobs)


@dataclass(frozen=True)
class Shelf:
    """The trials of one app."""

    folder: Path

    def _path(self, spec: str, kind: Kind, detail: str) -> Path:
        return self.folder / f"{Path(spec).stem}.{kind.name.lower()}.{digest(detail.encode())[:8]}.msgpack"

    def has(self, spec: str, kind: Kind, detail: str = "") -> bool:
        return self._path(spec, kind, detail).exists()

    def put(self, trial: Trial) -> None:
        write_atomically(self._path(trial.spec, trial.kind, trial.detail), msgspec.msgpack.encode(trial))

    def all(self, *kinds: Kind) -> list[Trial]:
        paths = sorted(path for kind in kinds for path in self.folder.glob(f"*.{kind.name.lower()}.*.msgpack"))
        return [msgspec.msgpack.decode(path.read_bytes(), type=Trial) for path in paths]
