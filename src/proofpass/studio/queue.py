"""What waits for a person: taught bindings, offered repairs, and pictures and audits that are not approved."""

import asyncio
import base64
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.sizes import read_certificate
from proofpass.certificate.verification import Refused, verify
from proofpass.history.runs import PastRun
from proofpass.history.stored import CERTIFICATE, read_run
from proofpass.home import Home
from proofpass.oracles.baselines import BaselineFile, Unapprovable, baseline_files
from proofpass.pilot.replay import files, places
from proofpass.record.events import Declined
from proofpass.record.log import Record, digest
from proofpass.record.policy import Oracle
from proofpass.record.remarks import Pictured
from proofpass.runner.approvals import Pending, awaiting_approval, is_approved, step_key
from proofpass.spec.model import Spec
from proofpass.studio.screen import Outline


@dataclass(frozen=True)
class Item:
    name: str
    """It changes with what would be approved."""
    kind: str
    test: Spec
    words: str
    meaning: Sequence[str]
    doubt: str
    run: str
    position: int | None = None
    """Of its step; None for the run's last."""
    subject: Pending | BaselineFile | None = None
    """A repair has none: the person points at the control that is meant."""


@dataclass(frozen=True)
class Picture:
    caption: str
    address: str
    outlines: list[Outline] = field(default_factory=list)


@dataclass(frozen=True)
class _Findings:
    """What one run left for a person."""

    baselines: Sequence[BaselineFile] = ()
    refusals: Sequence[Declined] = ()


class Queue:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.items: list[Item] = []
        self.gathering = asyncio.Lock()
        self._by_run: dict[str, _Findings] = {}

    def gather(self, tests: Sequence[Spec], last_runs: Mapping[str, PastRun]) -> None:
        """A run of an earlier version of its test offers nothing."""
        current = {
            spec.key: run.run_id for spec in tests if (run := last_runs.get(spec.key)) and run.version == spec.version
        }
        self._by_run = {run: self._by_run.get(run) or self._findings_of(run) for run in current.values()}
        self.items = [item for spec in tests for item in self._items_of(spec, current.get(spec.key, ""))]

    def pictures_of(self, item: Item) -> list[Picture]:
        if isinstance(file := item.subject, BaselineFile) and file.oracle is Oracle.VISUAL:
            approved = self._home.baselines_folder / file.path
            earlier = [Picture("Approved", _address(approved.read_bytes(), "png"))] if approved.is_file() else []
            return [*earlier, Picture("Seen in the last run", _address(file.content, "png"))]
        with suppress(OSError, Refused):
            return _pictures_in(read_run(self._certificate(item.run))[0], item.position)
        return []

    def _certificate(self, run: str) -> Path:
        return self._home.runs_folder / Path(run).name / CERTIFICATE

    def _findings_of(self, run: str) -> _Findings:
        """Only a certificate that verifies offers a baseline."""
        with suppress(OSError, Refused, Unapprovable):
            record, _ = read_run(self._certificate(run))
            if baseline_files(record):
                record = verify(
                    read_certificate(self._certificate(run)), load_or_create_key(self._home).public_key()
                ).record
            refusals = [event for event in record.events if isinstance(event, Declined) and event.nearest]
            return _Findings(baseline_files(record), refusals)
        return _Findings()

    def _items_of(self, spec: Spec, run: str) -> Iterator[Item]:
        for each in awaiting_approval(self._home, spec):
            waits = each.awaits
            yield Item(
                each.name,
                each.kind,
                spec,
                each.entry.words,
                each.meaning,
                waits.reason,
                waits.run,
                waits.position,
                each,
            )
        findings = self._by_run.get(run, _Findings())
        for refusal in findings.refusals:
            if (words := self._lost_words(spec, refusal.step)) and not refusal.candidates:
                yield Item(
                    f"{run} {refusal.step}", "repair", spec, words, refusal.nearest, refusal.message, run, refusal.step
                )
        for file in (file for file in findings.baselines if not is_approved(file, self._home)):
            kind = "picture" if file.oracle is Oracle.VISUAL else "audit"
            yield Item(
                digest(file.path.encode() + file.content), kind, spec, file.name, (), file.change, run, None, file
            )

    def _lost_words(self, spec: Spec, position: int) -> str:
        """Of that step, if it has saved actions, and no person has pointed anew since."""
        with suppress(files.DamagedFile, IndexError):
            words, _ = key = step_key(spec, position)
            saved = files.load(places.file_for(spec, self._home.replay_folder)).steps.get(key)
            return words if saved and not (saved.untried and saved.approved) else ""
        return ""


def _address(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _pictures_in(record: Record, position: int | None) -> list[Picture]:
    taken = [each for each in record.events if isinstance(each, Pictured) and position in (each.step, None)]
    return [
        Picture(
            "The page after the step",
            _address(record.blobs[each.picture], "webp"),
            [Outline(outline.box, "picked") for outline in each.outlines],
        )
        for each in taken[-1:]
        if each.picture in record.blobs
    ]
