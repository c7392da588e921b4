"""How many runs this machine bears at once."""

import os
from collections.abc import Iterator
from pathlib import Path

_CORES_A_RUN = 2
"""One for the page, and one for the browser, the judge and perhaps the app."""
_MEMORY_A_RUN = 2**30
_MOST = 4
"""One process judges all of them, and beyond this it is what they wait for."""


def bearable_workers(root: Path = Path("/")) -> int:
    cores: list[float] = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1]
    memory = [kilobytes * 1024 for kilobytes in _numbers(root / "proc/meminfo", "MemAvailable:")]
    for group in _control_groups(root):
        # The names of version 2, then those of version 1. Where there is no limit, the file has no number for it.
        for quota in (_numbers(group / "cpu.max"), _first_version_quota(group)):
            cores += [quota[0] / quota[1]] if len(quota) == 2 and quota[1] else []
        memory += _numbers(group / "memory.max") + _numbers(group / "memory/memory.limit_in_bytes")
    return max(1, min(_MOST, int(min(cores) // _CORES_A_RUN), *(size // _MEMORY_A_RUN for size in memory)))


def _first_version_quota(group: Path) -> list[int]:
    return _numbers(group / "cpu/cpu.cfs_quota_us") + _numbers(group / "cpu/cpu.cfs_period_us")


def _control_groups(root: Path) -> Iterator[Path]:
    """This process's own, and those above it, whose limits hold too."""
    own = Path(_line(root / "proc/self/cgroup", "0::").strip().lstrip("/"))
    return (root / "sys/fs/cgroup" / group for group in (own, *own.parents))


def _numbers(file: Path, start: str = "") -> list[int]:
    return [int(word) for word in _line(file, start).split() if word.isdecimal()]


def _line(file: Path, start: str) -> str:
    try:
        lines = file.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return ""
    return next((line.removeprefix(start) for line in lines if line.startswith(start)), "")
