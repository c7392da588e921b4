"""The files under `baselines/`, and which of them a run would change if it were approved."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from proofpass.judge.checks.visual import answer_of
from proofpass.record.audits import Audit, Known
from proofpass.record.chain import text_bytes
from proofpass.record.comparisons import Comparison
from proofpass.record.events import Audited, Compared
from proofpass.record.log import Record, digest
from proofpass.record.policy import Oracle
from proofpass.record.remarks import Injected

FORMAT = 1
_LONGEST_SLUG = 60
_FILE = re.compile(r"\w[\w-]*/\w[\w.-]*\.(?:png|json)")


class Unapprovable(Exception):
    pass


class UnreadableBaseline(Exception):
    pass


class _KnownViolations(Struct, frozen=True):
    format: int
    known: tuple[Known, ...]


@dataclass(frozen=True)
class BaselineFile:
    oracle: Oracle
    name: str
    path: str
    """Under the folder of baselines, with `/`. It cannot lead out of that folder."""
    content: bytes
    change: str
    """What approving it accepts, in words."""


def slug(text: str) -> str:
    whole = "-".join(re.findall(r"[^\W_]+", text.lower()))
    return whole.encode()[:_LONGEST_SLUG].decode(errors="ignore").strip("-")


def folder_of(test_key: str) -> str:
    """A digest keeps apart what the slugs alone would not."""
    return f"{slug(re.sub(r'[.]ya?ml|[.]feature', '', test_key.rpartition('/')[2])) or 'test'}-{_short(test_key)}"


def file_of(test_key: str, name: str, screen: str, suffix: str) -> str:
    is_plain = re.fullmatch(r"[a-z0-9-]{1,150}", name) and not name.startswith("-")
    return f"{folder_of(test_key)}/{name if is_plain else f'{slug(name)}_{_short(name)}'}.{screen}.{suffix}"


def is_baseline_file(path: str) -> bool:
    return _FILE.fullmatch(path) is not None


def _short(text: str) -> str:
    return digest(text_bytes(text))[:8]


def read_known(content: bytes) -> tuple[Known, ...]:
    try:
        if msgspec.json.decode(content, type=dict).get("format", FORMAT) != FORMAT:
            raise UnreadableBaseline("it was written by a newer proofpass")
        return msgspec.json.decode(content, type=_KnownViolations).known
    except (msgspec.DecodeError, UnicodeError) as error:
        raise UnreadableBaseline(str(error)) from None


def baseline_files(record: Record) -> list[BaselineFile]:
    """What the run saw, wherever that is not the baseline that applied to it. Verify the record first."""
    if any(isinstance(event, Injected) for event in record.events):
        raise Unapprovable("faults were injected into this run, so it does not show the app as it is")
    audits = [event.audit for event in record.events if isinstance(event, Audited)]
    comparisons = [event.comparison for event in record.events if isinstance(event, Compared)]
    files = [*_pictures(comparisons, record), *_known_violations(audits)]
    for file in files:
        if not is_baseline_file(file.path):
            raise Unapprovable(f"the record names the file {file.path!r}, which is no place for a baseline")
    return files


def _pictures(comparisons: list[Comparison], record: Record) -> Iterator[BaselineFile]:
    # Where a spec uses a name again, its first picture is the one that the later ones must match.
    firsts = {comparison.file: comparison for comparison in reversed(comparisons)}
    for comparison in reversed(firsts.values()):
        if comparison.seen and not (answer := answer_of(comparison, record)).truth:
            change = answer.seen if comparison.approved else "a new picture"
            content = record.blobs[comparison.seen.picture]
            yield BaselineFile(Oracle.VISUAL, comparison.name, comparison.file, content, change)


def _known_violations(audits: list[Audit]) -> Iterator[BaselineFile]:
    done = [audit for audit in audits if audit.engine]
    for file, first in {audit.file: audit for audit in done}.items():
        found: Counter[tuple[str, str]] = Counter()
        for audit in (audit for audit in done if audit.file == file):
            found |= Counter((violation.rule, violation.element) for violation in audit.violations)
        before = Counter({(known.rule, known.element): known.count for known in first.known})
        # After an audit that ran, the only problem can be a baseline that was unreadable.
        if found != before or first.problem:
            known = tuple(sorted(Known(*identity, count) for identity, count in found.items()))
            content = msgspec.json.format(msgspec.json.encode(_KnownViolations(FORMAT, known))) + b"\n"
            changes = {"accepts": found - before, "drops the fixed": before - found}
            change = "; ".join(f"{verb} {_by_rule(entries)}" for verb, entries in changes.items() if entries)
            yield BaselineFile(Oracle.ACCESSIBILITY, first.name, file, content, change or "no violation")


def _by_rule(entries: Counter[tuple[str, str]]) -> str:
    rules = Counter(rule for rule, _ in entries.elements())
    return ", ".join(f"{rule} × {count}" for rule, count in sorted(rules.items()))
