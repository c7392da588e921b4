"""Chooses the run folders to delete. Nothing outside the folder of runs is ever looked at."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from proofpass.history.index import Index
from proofpass.history.runs import PastRun
from proofpass.home import Home
from proofpass.record.events import Verdict

_STILL_WRITING = timedelta(days=1)
_RUN_ID = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}")
_BEFORE_A_CERTIFICATE = re.compile(r"trace(-\d+)?\.zip|\.[0-9a-f]{16}\.tmp")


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
    run: PastRun | None = None
    """None for the remains of a run that was cut off."""
    is_ours: bool = True
    """Somebody's copy of a run is not, but the release gate would read it."""

    @property
    def test(self) -> str:
        return self.run.key if self.run else ""


def run_folders(home: Home, now: datetime) -> list[RunFolder]:
    """Oldest first. Those with a certificate that can be read, and the old remains of runs that have none."""
    index = Index(home)
    index.refresh()
    runs = dict(index.every_run())
    found = []
    for name, run in runs.items():
        path = home.runs_folder / name
        is_ours = name == run.run_id and not path.is_symlink()
        found.append(RunFolder(path, datetime.fromisoformat(run.time), _size(path) if is_ours else 0, run, is_ours))
    for path in filter(_is_remains, home.runs_folder.iterdir()):
        time = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        if now - time > _STILL_WRITING:
            found.append(RunFolder(path, time, _size(path)))
    return sorted(found, key=lambda folder: folder.time)


def _is_remains(path: Path) -> bool:
    if not _RUN_ID.fullmatch(path.name) or path.is_symlink() or not path.is_dir():
        return False
    return all(_BEFORE_A_CERTIFICATE.fullmatch(file.name) and file.is_file() for file in path.iterdir())


def _size(folder: Path) -> int:
    return sum(file.lstat().st_size for file in folder.rglob("*") if file.is_file())


def beyond(limits: Limits, folders: Sequence[RunFolder], now: datetime) -> list[RunFolder]:
    """From `folders`, which are oldest first, in the order in which to delete them.

    A test's last pass stays, since its failures are compared with it. What bars a build from release goes only for
    its age, and only after every other run of that build.
    """
    ours = [folder for folder in folders if folder.is_ours]
    passes = (folder for folder in ours if folder.run and folder.run.verdict is Verdict.PASSED)
    last_passes = {folder.test: folder.path for folder in passes if limits.keep_last_pass}
    bars = _bars(ours)
    spared = {*last_passes.values(), *(folder.path for folder in bars)}
    old_bars = [bar for bar in bars if _is_old(bar, limits, now)]
    gone = {folder.path for folder in (*_over(replace(limits, size=None), ours, spared, now), *old_bars)}
    living = {folder.run.build for folder in folders if folder.run and folder.path not in gone}
    lapsed = {bar.path: bar for bar in old_bars if bar.run and bar.run.build not in living}
    return [*_over(limits, [folder for folder in ours if folder.path not in lapsed], spared, now), *lapsed.values()]


def _bars(folders: Sequence[RunFolder]) -> list[RunFolder]:
    """For each build, the latest failed or disputed run of each test that the release gate tells apart."""
    runs = ((folder, folder.run) for folder in folders if folder.run and folder.run.build)
    return list({_bar_of(run): folder for folder, run in runs if run.bars_release}.values())


def _bar_of(run: PastRun) -> object:
    """A run that only may be a bar takes no other's place."""
    return (run.build, run.case, run.conditions, run.rules) if run.stated else run.run_id


def _is_old(folder: RunFolder, limits: Limits, now: datetime) -> bool:
    return limits.age is not None and now - folder.time > limits.age


def _over(limits: Limits, folders: Sequence[RunFolder], spared: set[Path], now: datetime) -> list[RunFolder]:
    newer, size = Counter(folder.test for folder in folders), sum(folder.size for folder in folders)
    doomed = set()
    candidates = []
    for folder in folders:
        newer[folder.test] -= 1
        if folder.path in spared:
            continue
        too_many = limits.runs_a_test is not None and newer[folder.test] >= limits.runs_a_test
        if too_many or _is_old(folder, limits, now):
            doomed.add(folder.path)
            size -= folder.size
        else:
            candidates.append(folder)
    for folder in candidates:
        if limits.size is not None and size > limits.size:
            doomed.add(folder.path)
            size -= folder.size
    return [folder for folder in folders if folder.path in doomed]
