"""One queue of all that waits for a person. An approval is what `proofpass approve` gives."""

import asyncio
from dataclasses import dataclass

from msgspec import Struct

from proofpass.runner import approvals
from proofpass.runner.approvals import Pending
from proofpass.studio.panel import Panel, Refusal
from proofpass.studio.queue import Item, Picture
from proofpass.studio.studio import Studio


class Named(Struct):
    name: str


async def gather(studio: Studio) -> None:
    tests = [spec for entry in studio.suite.entries.values() for spec in entry.tests]
    async with studio.queue.gathering:
        await asyncio.to_thread(studio.queue.gather, tests, dict(studio.runs.last))


async def pictures(studio: Studio, asked: Named) -> list[Picture]:
    return await asyncio.to_thread(studio.queue.pictures_of, _item(studio, asked))


async def approve(studio: Studio, asked: Named) -> None:
    subject = _item(studio, asked).subject
    if subject is None:
        raise Refusal("A repair is approved by pointing at the control that is meant.")
    if isinstance(subject, Pending):
        approvals.approve(subject, studio.approval())
    else:
        approvals.approve_baseline(subject, studio.options.home)
    await gather(studio)


async def reject(studio: Studio, asked: Named) -> None:
    subject = _item(studio, asked).subject
    if not isinstance(subject, Pending):
        raise Refusal("Nothing of that is saved, so there is nothing to drop. It stays until the app is mended.")
    approvals.reject(subject)
    await gather(studio)


async def open_step(studio: Studio, asked: Named) -> None:
    """Runs the test as far as the item's step. For a repair, it then asks which control is meant."""
    item = _item(studio, asked)
    session = await studio.open(studio.suite.test(item.test.key))
    await session.go_to(item.position or session.end, correcting=item.subject is None)


def _item(studio: Studio, asked: Named) -> Item:
    if found := next((item for item in studio.queue.items if item.name == asked.name), None):
        return found
    raise Refusal("That no longer waits for you, or has changed since it was listed.")


@dataclass(frozen=True)
class _Row:
    name: str
    kind: str
    test: str
    words: str
    meaning: list[str]
    doubt: str
    taught_by: str


def _row(item: Item) -> _Row:
    taught_by = item.subject.entry.by if isinstance(item.subject, Pending) else ""
    return _Row(item.name, item.kind, item.test.name, item.words, list(item.meaning), item.doubt, taught_by)


PANEL = Panel(
    "review", (gather, pictures, approve, reject, open_step), lambda studio: list(map(_row, studio.queue.items))
)
