"""The recorded runs: of each, only its steps' words, its actions and its pages."""

import gzip
from pathlib import Path

import msgspec
from msgspec import Struct, structs

from proofpass.page.snapshot import Snapshot
from proofpass.page.tree import Page
from proofpass.record.events import Acted, Compiled, Ended, Observed, PlannedStep, Started
from proofpass.record.log import Record
from proofpass.record.policy import Policy

_RUNS = Path(__file__).with_name("runs")


class Run(Struct):
    plan: list[PlannedStep]
    events: list[Acted | Observed | Ended]
    pages: dict[str, Snapshot]

    @property
    def steps(self) -> list[int]:
        """Those that were carried out, by position."""
        return [event.step for event in self.events if isinstance(event, Ended) and event.carried_out and event.step]

    def record(self) -> Record:
        record, text = Record(), msgspec.json.encode(self.events)
        for name, snapshot in self.pages.items():
            text = text.replace(name.encode(), record.store_page(Page(snapshot)).encode())
        started = Started(0, "", "", "", "", "", "", "", tuple(self.plan), Policy())
        record.events = [started, *msgspec.json.decode(text, type=list[Acted | Observed | Ended])]
        return record


def expecting(record: Record, position: int, sentence: str) -> Record:
    """The record up to that step, as if the step had expected this sentence."""
    trial, plan = record.scratch(), list(record.started.plan[: position + 1])
    plan[position] = structs.replace(plan[position], expectations=(sentence,))
    so_far = [event for event in record.events[1:] if event.step <= position]
    trial.events = [structs.replace(record.started, plan=tuple(plan)), Compiled(position, 0, (), "built-in"), *so_far]
    return trial


def apps() -> list[str]:
    return sorted(path.name for path in _RUNS.iterdir())


def names_of(app: str) -> list[str]:
    return sorted(path.name.removesuffix(".json.gz") for path in (_RUNS / app).iterdir())


def load(app: str, name: str) -> Run:
    return msgspec.json.decode(gzip.decompress((_RUNS / app / f"{name}.json.gz").read_bytes()), type=Run)


def store(app: str, name: str, record: Record) -> None:
    events = [event for event in record.events if isinstance(event, Acted | Observed | Ended)]
    pages = {digest: page.snapshot.evidence() for digest in record.blobs if (page := record.page(digest))}
    plan = [PlannedStep(step.number, step.do, step.goto) for step in record.started.plan]
    (_RUNS / app).mkdir(parents=True, exist_ok=True)
    (_RUNS / app / f"{name}.json.gz").write_bytes(gzip.compress(msgspec.json.encode(Run(plan, events, pages)), mtime=0))
