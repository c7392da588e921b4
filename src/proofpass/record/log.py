"""A record: its events, and the large evidence that they name by digest."""

import hashlib
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import structs

from proofpass.page.snapshot import Flag, Snapshot
from proofpass.page.tree import Page
from proofpass.record.events import Event, Started

MAX_UNPACKED_BYTES = 512 * 2**20
MAX_STORED_NODES = 12_000_000


class RecordFull(Exception):
    pass


@dataclass(frozen=True)
class Bulk:
    """What stored pages come to when they are unpacked."""

    size: int = 0
    nodes: int = 0

    @staticmethod
    def of(page_json: bytes) -> "Bulk":
        return Bulk(len(page_json), page_json.count(b"{"))

    @property
    def fits(self) -> bool:
        return self.size <= MAX_UNPACKED_BYTES and self.nodes <= MAX_STORED_NODES

    def plus(self, other: "Bulk") -> "Bulk":
        total = Bulk(self.size + other.size, self.nodes + other.nodes)
        if not total.fits:
            most = f"{MAX_UNPACKED_BYTES // 2**20} MB or {MAX_STORED_NODES:,} elements and texts"
            raise RecordFull(f"the pages of the run come to more than {most}")
        return total


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Record:
    events: list[Event] = field(default_factory=list)
    blobs: dict[str, bytes] = field(default_factory=dict)
    """By SHA-256: WebP pictures, and snapshots as zlib-compressed JSON."""
    _pages: dict[str, Page] = field(default_factory=dict, init=False, repr=False, compare=False)
    _bulk: Bulk = field(default=Bulk(), init=False, repr=False, compare=False)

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
        """Raises `RecordFull`, since evidence is never dropped to make room."""
        stored = page.derived(_stored_form)
        if stored.name not in self.blobs:
            self._bulk = self._bulk.plus(stored.bulk)
            self.blobs[stored.name], self._pages[stored.name] = stored.blob, stored.page
        return stored.name

    def store_instead(self, name: str, page: Page) -> str:
        """Drops the stored page of that name for this one, which is of much the same size."""
        stored = page.derived(_stored_form)
        del self.blobs[name]
        self.blobs[stored.name], self._pages[stored.name] = stored.blob, stored.page
        return stored.name

    def page(self, name: str) -> Page | None:
        """The stored page, or None where the record lacks it or it is not a page."""
        if name not in self.blobs:
            return None
        if name not in self._pages:
            try:
                text = zlib.decompressobj().decompress(self.blobs[name], MAX_UNPACKED_BYTES)
                page = Page(msgspec.json.decode(text, type=Snapshot))
                page.nodes  # noqa: B018 - only building the tree shows that it is one
            except (zlib.error, msgspec.DecodeError, IndexError):
                return None
            self._pages[name] = page
        return self._pages[name]

    def scratch(self) -> "Record":
        """A copy to try evidence on, without keeping it."""
        copy = Record(list(self.events), dict(self.blobs))
        copy._pages, copy._bulk = dict(self._pages), self._bulk
        return copy

    def adopt(self, scratch: "Record") -> None:
        """Keeps what a scratch copy added."""
        known = set(map(id, self.events))
        self.events += [event for event in scratch.events if id(event) not in known]
        self.blobs, self._pages, self._bulk = scratch.blobs, scratch._pages, scratch._bulk


class _Stored(NamedTuple):
    name: str
    blob: bytes
    bulk: Bulk
    page: Page
    """What the judge would read from the blob."""


def _stored_form(page: Page) -> _Stored:
    text = msgspec.json.encode(page.snapshot.evidence())
    blob = zlib.compress(text)
    return _Stored(digest(blob), blob, Bulk.of(text), _as_evidence(page))


def _as_evidence(page: Page) -> Page:
    """Its nodes stand where they will in the stored form. It keeps the geometry, which the judge does not read."""
    concealed = int(Flag.CONCEALED)
    frames = page.snapshot.frames
    kept = [tuple(node for node in frame.nodes if not node.flags & concealed) for frame in frames]
    if all(len(nodes) == len(frame.nodes) for nodes, frame in zip(kept, frames, strict=True)):
        return page
    return Page(Snapshot(tuple(structs.replace(f, nodes=nodes) for f, nodes in zip(frames, kept, strict=True))))
