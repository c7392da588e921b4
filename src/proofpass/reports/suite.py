"""A suite's results as the reports for CI need them, from one call or from the files of several shards."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from proofpass.history.issues import Diagnosis, Issue, issues_of
from proofpass.history.standing import Flips, Standing
from proofpass.history.trail import Difference
from proofpass.record.events import Verdict
from proofpass.record.identity import key_of
from proofpass.reports.json_results import FORMAT, run_fields
from proofpass.reports.summary import RunSummary, repeats_of
from proofpass.spec.errors import SpecError
from proofpass.spec.model import Spec
from proofpass.spec.selection import Shard


class UnreadableResults(Exception):
    pass


class Status(StrEnum):
    """Only the first may ever show green."""

    PASSED = "passed"
    FAILED = "failed"
    INCOMPLETE = "incomplete"
    DISPUTED = "disputed"
    UNFINISHED = "unfinished"


class _Finding(Struct, frozen=True):
    message: str


class _Note(Struct, frozen=True):
    oracle: str


class Entry(Struct, frozen=True):
    """The part of a run's JSON that these reports show. A run that never finished has no verdict."""

    spec: str
    name: str
    case: str = ""
    verdict: Verdict | None = None
    shadow: Verdict | None = None
    run_id: str = ""
    time: datetime | None = None
    build: str = ""
    tags: tuple[str, ...] = ()
    seconds: float = 0.0
    confidence: float | None = None
    flaky: bool = False
    standing: Standing = Standing.UNKNOWN
    failure: Diagnosis | None = None
    findings: tuple[_Finding, ...] = ()
    environment: tuple[_Finding, ...] = ()
    notes: tuple[_Note, ...] = ()
    explanation: tuple[str, ...] = ()
    certificate: str | None = None
    report: str | None = None
    picture: str | None = None
    trace: str | None = None

    @property
    def key(self) -> str:
        return key_of(self.spec, self.case)

    @property
    def status(self) -> Status:
        if self.verdict is Verdict.PASSED and self.shadow is not Verdict.PASSED:
            return Status.DISPUTED
        return Status(self.verdict) if self.verdict else Status.UNFINISHED

    @property
    def message(self) -> str:
        """Why it is not green, in a line."""
        if self.status is Status.PASSED:
            return ""
        if self.status is Status.UNFINISHED:
            return "It was planned, and did not finish."
        why = next((finding.message for finding in (*self.environment, *self.findings)), "")
        if self.failure and (self.shadow is Verdict.FAILED or not why):
            why = f"In {self.failure.place}, expected that {self.failure.expected}; seen: {self.failure.seen}"
        if self.status is Status.DISPUTED:
            return f"A disputed pass: the shadow verdict is {self.shadow}. {why}".strip()
        return why or "The agent did not claim a pass."

    @property
    def files(self) -> dict[str, str]:
        named = {"report": self.report, "certificate": self.certificate, "picture": self.picture, "trace": self.trace}
        return {name: path for name, path in named.items() if path}

    @property
    def account(self) -> list[str]:
        reproduce = [f"  {instruction}" for instruction in self.failure.instructions] if self.failure else []
        return [*self.explanation, *(["To reproduce", *reproduce] if reproduce else [])]


class _Repeats(Struct, frozen=True):
    test: str
    runs: int
    flips: int
    interval: tuple[float, float]
    parting: Difference | None


class _File(Struct, frozen=True):
    runs: tuple[Entry, ...]
    complete: bool
    unfinished: tuple[Entry, ...] = ()
    repeats: tuple[_Repeats, ...] = ()
    shard: str | None = None


class Suite(Struct, frozen=True):
    entries: tuple[Entry, ...]
    repeats: tuple[tuple[str, Flips], ...] = ()
    shards: tuple[Shard, ...] = ()

    @property
    def counts(self) -> Counter[Status]:
        return Counter(entry.status for entry in self.entries)

    @property
    def is_green(self) -> bool:
        return set(self.counts) == {Status.PASSED}

    @property
    def verdict(self) -> Verdict:
        return Verdict.FAILED if self.counts[Status.FAILED] else Verdict.PASSED if self.is_green else Verdict.INCOMPLETE

    @property
    def issues(self) -> list[Issue]:
        return issues_of(entry.failure for entry in self.entries)

    @property
    def builds(self) -> list[str]:
        return sorted({entry.build for entry in self.entries} - {""})

    def named(self) -> Iterator[tuple[str, Entry]]:
        """No two alike, since some CI systems drop the second of two tests with one name."""
        titles = {entry.key: _title(entry) for entry in self.entries}
        shared, taken = Counter(titles.values()), Counter[str]()
        for entry in self.entries:
            name = titles[entry.key] + (f" ({entry.spec})" if shared[titles[entry.key]] > 1 else "")
            while taken[name]:
                taken[name] += 1
                name = f"{name} (run {taken[name]})"
            taken[name] = 1
            yield name, entry


def _title(entry: Entry) -> str:
    return " ".join((entry.name if entry.case in entry.name else f"{entry.name} [{entry.case}]").split()) or entry.key


def suite_of(runs: Sequence[RunSummary], unfinished: Sequence[Spec] = ()) -> Suite:
    finished = (msgspec.convert(run_fields(run), Entry) for run in runs)
    missing = (Entry(str(spec.path), spec.name, spec.case) for spec in unfinished)
    return Suite((*finished, *missing), tuple(repeats_of(runs).items()))


def read_suite(file: Path) -> Suite:
    """From what `--json` wrote. Raises `UnreadableResults` or `OSError`."""
    try:
        document = json.loads(file.read_bytes())
        if (found := document["format"]) != FORMAT:
            raise UnreadableResults(f"its format is {found!r}, and this proofpass reads {FORMAT}")
        results = msgspec.convert(document, _File)
        shards = (Shard.read(results.shard),) if results.shard else ()
    except (ValueError, SpecError, KeyError, TypeError, RecursionError, msgspec.ValidationError) as error:
        raise UnreadableResults(f"it is not what `proofpass run --json` writes ({error})") from None
    repeats = tuple((told.test, Flips(told.runs, told.flips, *told.interval, told.parting)) for told in results.repeats)
    cut_short = () if results.complete or results.unfinished else (Entry(str(file), "The rest of this call"),)
    return Suite((*results.runs, *results.unfinished, *cut_short), repeats, shards)


def merged(suites: Sequence[Suite]) -> Suite:
    """A run that is given twice counts once. A shard that is missing stands as a run that never finished."""
    entries: dict[object, Entry] = {}
    for entry in (entry for suite in suites for entry in suite.entries):
        entries.setdefault(entry.run_id or object(), entry)
    shards = {shard for suite in suites for shard in suite.shards}
    expected = (Shard(number, of) for of in sorted({shard.of for shard in shards}) for number in range(1, of + 1))
    missing = (Entry("shards", f"Shard {shard.number}/{shard.of}") for shard in expected if shard not in shards)
    ordered = sorted(
        entries.values(), key=lambda entry: (entry.spec, not entry.run_id, entry.time.timestamp() if entry.time else 0)
    )
    return Suite((*ordered, *missing), tuple(dict(pair for suite in suites for pair in suite.repeats).items()))
