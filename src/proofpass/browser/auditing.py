"""Audits the current tab with axe-core."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from proofpass.browser.staging import NoEvidence, held_still, load
from proofpass.browser.tab import Tab
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Impact, Wcag

AUDIT_SECONDS = 30.0


class Finding(Struct, frozen=True):
    """Its texts are whole, and may hold secrets."""

    rule: str
    impact: Impact
    help: str
    link: str
    fix: str
    kind: str
    address: str
    text: str
    place: str
    selector: str
    tag: str
    in_frame: bool


class Report(Struct, frozen=True):
    engine: str
    findings: tuple[Finding, ...]
    to_review: tuple[str, ...]
    crashed: tuple[str, ...]
    """The rules that threw."""
    unread_frames: int = 0


async def audit(tab: Tab, page: Page, part: Sequence[Node], wcag: Wcag) -> Report:
    """`page` is the latest reading of the tab. With no `part`, all of it is audited."""
    levels = list(Wcag)[: list(Wcag).index(wcag) + 1]
    tags = [f"wcag{version}{level.lower()}" for version in (2, 21, 22) for level in levels]
    keys: dict[str, list[int]] = defaultdict(list)
    for node in part:
        keys[tab.frame_of(node.identity[0])].append(node.raw.key)
    try:
        async with held_still(tab), asyncio.timeout(AUDIT_SECONDS):
            auditors = {frame: _Auditor(tab, page, tags) for frame in keys or [tab.main]}
            reports = [await auditor.report(frame, keys[frame]) for frame, auditor in auditors.items()]
    except TimeoutError:
        raise NoEvidence(f"axe-core took more than {AUDIT_SECONDS:.0f} s") from None
    return Report(
        reports[0].engine,
        tuple(finding for report in reports for finding in report.findings),
        tuple(sorted({rule for report in reports for rule in report.to_review})),
        tuple(sorted({rule for report in reports for rule in report.crashed})),
        sum(auditor.unread_frames for auditor in auditors.values()),
    )


class _Auditor:
    def __init__(self, tab: Tab, page: Page, tags: list[str]) -> None:
        self._tab, self._tags = tab, tags
        self._embedded = {tab.embedding(frame): frame for frame in tab.frames()}
        unread = (node for node in page.flagged(Flag.PARTIAL) if node.tag in ("iframe", "frame"))
        self._unread = {(tab.frame_of(node.identity[0]), node.raw.key) for node in unread}
        self.unread_frames = 0

    async def report(self, frame: str, keys: list[int]) -> Report:
        partials = await self._partials(frame, keys, None)
        return msgspec.convert(await self._tab.call(frame, "auditing.finish", self._tags, partials), Report)

    async def _partials(self, frame: str, keys: list[int], inherited: object) -> list[str]:
        """The results of this frame and of those in it, in the order that axe-core's `finishRun` takes."""
        await load(self._tab, frame, "auditing", "axe/axe.min.js")
        own, inner_frames = await self._tab.call(frame, "auditing.partial", self._tags, keys, inherited)
        partials = [own]
        for key, context in inner_frames:
            is_unread, inner = (frame, key) in self._unread, self._embedded.get((frame, key))
            self.unread_frames += is_unread
            partials += await self._partials(inner, [], context) if inner and not is_unread else ["null"]
        return partials
