"""A record: its events, and the large evidence that they name by digest."""

import hashlib
import zlib
from dataclasses import dataclass, field

import msgspec

from proofpass.page.snapshot import Snapshot
from proofpass.page.tree import Page
from proofpass.record.events import Event, Started

MAX_SNAPSHOT_BYTES = 256 * 1024 * 1024


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Record:
    events: list[Event] = field(default_factory=list)
    blobs: dict[str, bytes] = field(default_factory=dict)
    """By SHA-256: WebP pictures, and snapshots as zlib-compressed JSON."""
    _pages: dict[str, Page] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def started(self) -> Started:
        if not self.events or not isinstance(self.events[0], Started):
            raise ValueError("the record does not begin with a `started` event")
        return self.events[0]

    def store(self, data: bytes) -> str:
        name = digest(data)
        self.blobs[name] = data
        return name

    def store_page(self, page: Page) -> str:
        evidence = page.derived(_stored_form)
        return self.store(evidence)

    def page(self, name: str) -> Page | None:
        """The stored page, or None where the record lacks it or it is not a page."""
        if name not in self.blobs:
            return None
        if name not in self._pages:
            try:
                text = zlib.decompressobj().decompress(self.blobs[name], MAX_SNAPSHOT_BYTES)
                self._pages[name] = Page(msgspec.json.decode(text, type=Snapshot))
            except (zlib.error, msgspec.DecodeError, IndexError):
                return None
        return self._pages[name]

    def scratch(self) -> "Record":
        """A copy to try evidence on, without keeping it."""
        copy = Record(list(self.events), dict(self.blobs))
        copy._pages = dict(self._pages)
        return copy

    def adopt(self, scratch: "Record") -> None:
        """Keeps what a scratch copy added."""
        known = set(map(id, self.events))
        self.events += [event for event in scratch.events if id(event) not in known]
        self.blobs, self._pages = scratch.blobs, scratch._pages


def _stored_form(page: Page) -> bytes:
    return zlib.compress(msgspec.json.encode(page.snapshot.evidence()))
