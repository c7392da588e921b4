"""Chooses the run folders to delete. Nothing outside the folder of runs is ever looked at."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from proofpass.history.index import Index
from proofpass.history.stored import CERTIFICATE
from proofpass.home import Home
from proofpass.record.events import Verdict

_STILL_WRITING = timedelta(days=1)


@dataclass(frozen=True)
class Limits:
    runs_a_test: int | None = None
    age: timedelta | None = None
    size: int | None = None
    keep_last_pass: bool = True


@dataclass(frozen=True)
class RunFolder:
    path: Path
    time: datetime
    size: int
    test: str = ""
    """Empty for what is in no test's history: a challenge's runs, and remains."""
    passed: bool = False


def run_folders(home: Home, now: datetime) -> list[RunFolder]:
    """Oldest first. A recent folder with no certificate may be a run in progress, and is left out."""
    index = Index(home)
    index.refresh()
    known = {
        name: (order, run.key, run.time, run.verdict) for order, (name, run) in enumerate(index.every_run(), start=1)
    }
    found = []
    for path in home.runs_folder.glob("*"):
        if path.is_symlink() or not path.is_dir():
            continue
        order, test, began, verdict = known.get(path.name, (0, "", "", None))
        time = datetime.fromisoformat(began) if began else datetime.fromtimestamp(path.stat().st_mtime, UTC)
        if (path / CERTIFICATE).exists() or now - time > _STILL_WRITING:
            size = sum(file.lstat().st_size for file in path.rglob("*") if file.is_file())
            found.append((time, order, RunFolder(path, time, size, test, verdict is Verdict.PASSED)))
    return [folder for *_, folder in sorted(found, key=lambda entry: entry[:2])]


def beyond(limits: Limits, folders: Sequence[RunFolder], now: datetime) -> list[RunFolder]:
    """`folders` and the answer are oldest first. A test's last pass stays, since its failures are compared with it."""
    last_passes = {folder.test: folder for folder in folders if folder.passed and limits.keep_last_pass}
    newer, size = Counter(folder.test for folder in folders), sum(folder.size for folder in folders)
    doomed = set()
    candidates = []
    for folder in folders:
        newer[folder.test] -= 1
        if last_passes.get(folder.test) is folder:
            continue
        too_many = limits.runs_a_test is not None and newer[folder.test] >= limits.runs_a_test
        if too_many or (limits.age is not None and now - folder.time > limits.age):
            doomed.add(folder)
            size -= folder.size
        else:
            candidates.append(folder)
    for folder in candidates:
        if limits.size is not None and size > limits.size:
            doomed.add(folder)
            size -= folder.size
    return [folder for folder in folders if folder in doomed]
