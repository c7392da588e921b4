"""The stored pages. A label speaks of a control by its number, which only the snapshot decides."""

import gzip
from pathlib import Path

import msgspec

from proofpass.page.snapshot import Snapshot
from proofpass.page.tree import Node, Page
from proofpass.record.undeclared import Undeclared

FOLDER = Path(__file__).with_name("pages")
_SUFFIX = ".json.gz"


def apps() -> list[str]:
    return sorted(folder.name for folder in FOLDER.iterdir() if folder.is_dir())


def names_of(app: str) -> list[str]:
    return sorted(file.name.removesuffix(_SUFFIX) for file in (FOLDER / app).glob(f"*{_SUFFIX}"))


def load(app: str, name: str) -> Page:
    return Page(msgspec.json.decode(gzip.decompress((FOLDER / app / f"{name}{_SUFFIX}").read_bytes()), type=Snapshot))


def store(app: str, name: str, page: Page) -> None:
    """Without its passwords and tokens."""
    secrets = Undeclared()
    secrets.notice_page(page)
    (FOLDER / app).mkdir(parents=True, exist_ok=True)
    encoded = msgspec.json.encode(secrets.snapshot(page.snapshot))
    (FOLDER / app / f"{name}{_SUFFIX}").write_bytes(gzip.compress(encoded, mtime=0))


def numbered(page: Page) -> dict[int, Node]:
    return dict(enumerate(page.controls, 1))
