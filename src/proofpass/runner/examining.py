"""Gathers the evidence for accessibility and visual checks."""

import asyncio
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import structs

from proofpass.browser import auditing, stills
from proofpass.browser.errors import DocumentGone
from proofpass.browser.staging import NoEvidence
from proofpass.browser.witness import Witness
from proofpass.home import Home
from proofpass.judge import pixels
from proofpass.oracles.baselines import UnreadableBaseline, file_of, read_known, slug
from proofpass.oracles.parts import NoSuchPart, elements_of
from proofpass.page.tree import Node, Page
from proofpass.record.audits import Audit, Violation
from proofpass.record.checks import Accessible, Check, Impact, Locator, Looks, Wcag
from proofpass.record.comparisons import Comparison, Still
from proofpass.record.events import Audited, Compared, StepEvent
from proofpass.record.log import Record
from proofpass.record.policy import Oracle
from proofpass.spec.model import Spec
from proofpass.text.folding import quote, shorten, tidy

# A page that goes away, or that makes one of our scripts throw, leaves the check undecided and the run alive.
_FAILURES = (NoEvidence, NoSuchPart, DocumentGone, RuntimeError)


class Examiner:
    def __init__(self, spec: Spec, home: Home, witness: Witness) -> None:
        self._spec, self._home, self._witness = spec, home, witness
        # A spec that is named by its full path is the same test as one named from the working folder.
        self._key = spec.key.removeprefix(f"{Path.cwd().as_posix()}/")
        if spec.spelled_out:
            # What was approved under the name with its password stays approved.
            former = self._key.removesuffix(spec.case) + spec.spelled_out[1]
            if (home.baselines_folder / file_of(former, "any", "", "")).parent.exists():
                self._key = former
        self._pictured_whole: set[int] = set()
        self._reports: dict[tuple[int, Page, Locator | str, Wcag], auditing.Report] = {}
        self._last_shots: dict[str, tuple[stills.Shot, bytes]] = {}

    def propose(self, oracle: Oracle, position: int) -> tuple[Check, ...]:
        """What the accessibility or the visual oracle checks when it watches this step."""
        settings = self._spec.settings
        if any(step.teardown for step in self._spec.steps[:position]):
            return ()
        if oracle is Oracle.ACCESSIBILITY:
            return (Accessible(wcag=Wcag(settings.wcag), impact=Impact(settings.impact)),)
        return () if position in self._pictured_whole else (Looks(),)

    async def examine(self, checks: Sequence[Check], position: int, record: Record) -> list[StepEvent]:
        """The evidence that any of these checks need, about the page as it is now. Blobs go into `record`."""
        events: list[StepEvent] = []
        # Nothing is decided on a page that has not settled, and nothing of it should be approved.
        for check in () if self._witness.view.waiting_for else dict.fromkeys(checks):
            if isinstance(check, Accessible):
                events.append(Audited(position, await self._audit(check, position, record)))
            elif isinstance(check, Looks):
                self._pictured_whole |= set() if check.part else {position}
                events.append(Compared(position, await self._compare(check, position, record)))
        return events

    async def _audit(self, check: Accessible, position: int, record: Record) -> Audit:
        name, wcag = self._name(check.part, position), check.wcag or Wcag(self._spec.settings.wcag)
        audit = Audit(check, name, file_of(self._key, name, self._screen(), "json"), wcag)
        asked = (position, self._witness.page, check.part, wcag)
        try:
            if asked not in self._reports:
                page, part = await self._find(check.part, several=True)
                self._reports = {asked: await auditing.audit(self._witness.window.tab, page, part, wcag)} | {
                    other: report for other, report in self._reports.items() if other[:2] == asked[:2]
                }
        except _FAILURES as error:
            return structs.replace(audit, problem=str(error), missing=_is_missing(error))
        report = self._reports[asked]
        values = {value for step in record.started.plan for value in step.variables}
        audit = structs.replace(
            audit,
            engine=report.engine,
            violations=tuple(self._violation(finding, values) for finding in report.findings),
            to_review=report.to_review,
            gaps=(
                *(f"the rule {rule} threw" for rule in report.crashed),
                *["a frame did not load"] * bool(report.unread_frames),
            ),
        )
        try:
            baseline = self._baseline(audit.file)
            return structs.replace(audit, known=() if baseline is None else read_known(baseline))
        except UnreadableBaseline as error:
            return structs.replace(audit, problem=f"the baseline {audit.file} cannot be read: {error}")

    def _violation(self, found: auditing.Finding, values: set[str]) -> Violation:
        def shown(text: str, limit: int) -> str:
            return shorten(tidy(self._witness.window.redactor.text(text)), limit)

        def lasting(text: str) -> str:
            """Without what differs from run to run."""
            text = shown(text, sys.maxsize)
            for value in sorted(filter(None, values), key=lambda value: (-len(value), value)):
                text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", "…", text)
            return shorten(re.sub(r"\b[0-9a-f-]*\d[0-9a-f-]*\b|\d+", "0", text), 80)

        address = self._witness.window.redactor.text(found.address)
        with suppress(ValueError):
            address = urlsplit(address).path
        words = [lasting(found.kind), lasting(address), quote(lasting(found.text)) * bool(found.text.strip())]
        words += [f"in {lasting(found.place)}" * bool(found.place), "in a frame" * found.in_frame]
        selector = shown(found.selector, 300) + " (in a frame)" * found.in_frame
        html = shown(found.tag + found.text, 200)
        element = " ".join(filter(None, words))
        return Violation(
            found.rule, found.impact, element, selector, html, found.help, shown(found.fix, 600), found.link
        )

    async def _compare(self, check: Looks, position: int, record: Record) -> Comparison:
        name = check.name or self._name(check.part, position)
        self._witness.window.undeclared.notice_page(self._witness.page)
        # Each operating system draws text in its own way.
        comparison = Comparison(check, name, file_of(self._key, name, f"{self._screen()}.{sys.platform}", "png"))
        approved, problem = None, ""
        known = [self._last_shots[name]] if name in self._last_shots else []
        try:
            if (approved := self._baseline(comparison.file)) is not None:
                known.insert(0, (stills.Shot(*await asyncio.to_thread(pixels.decode, approved)), approved))
        except (UnreadableBaseline, pixels.UnreadablePicture) as error:
            approved, problem = None, f"the approved picture {comparison.file} cannot be read: {error}"
        try:
            _, part = await self._find(check.part, several=False)
            masks = (*self._spec.settings.masks, *check.masks)
            shot = await stills.take(self._witness.window, part, masks, [shot for shot, _ in known])
        except _FAILURES as error:
            return structs.replace(comparison, problem=str(error), missing=_is_missing(error))
        png = next((png for same, png in known if same == shot), None)
        png = png or await asyncio.to_thread(pixels.encode, shot.picture, shot.masks)
        self._last_shots = {name: (shot, png)}
        seen, kept = Still(record.store(png)), Still(record.store(approved)) if approved else None
        return structs.replace(comparison, seen=seen, approved=kept, problem=problem)

    async def _find(self, part: Locator | str, *, several: bool) -> tuple[Page, list[Node]]:
        window, page = self._witness.window, self._witness.page
        if isinstance(part, Locator) and part.selector:
            page = window.as_page((await window.tab.read({"selectors": [part.selector]}, None)).snapshot)
        return page, elements_of(part, page, several=several)

    def _baseline(self, file: str) -> bytes | None:
        try:
            return (self._home.baselines_folder / file).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise UnreadableBaseline(error.strerror) from None

    def _name(self, part: Locator | str, position: int) -> str:
        """After the step's words as written, not its number, so that adding a step moves no baseline."""
        names = ["opening"]
        for step in self._spec.steps[:position]:
            words = slug(step.do or step.goto) or "start" * bool(step.goto)
            names.append(f"{'after' if step.do else 'at'}-{words}" if words else names[-1])
        # An agent writes its spec as it goes.
        names += [f"step-{position}"] * (len(names) <= position)
        words = " ".join(structs.astuple(part)) if isinstance(part, Locator) else part
        current = names.count(names[-1])
        return "-".join(filter(None, (slug(words), names[-1], str(current) * (current > 1))))

    def _screen(self) -> str:
        settings = self._spec.settings
        size = settings.viewport or (None if settings.device else (1280, 720))
        return "-".join(filter(None, (slug(settings.device), size and "{}x{}".format(*size))))


def _is_missing(error: Exception) -> bool:
    return isinstance(error, NoSuchPart) and error.for_certain
