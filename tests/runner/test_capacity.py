import os

import pytest

from proofpass.runner.capacity import bearable_workers

GROUPS = "sys/fs/cgroup"


@pytest.mark.parametrize(
    ("cores", "files", "workers"),
    [
        (1, {}, 1),
        (6, {}, 3),
        (64, {f"{GROUPS}/cpu.max": "max 100000", f"{GROUPS}/memory.max": "max"}, 4),
        (64, {f"{GROUPS}/cpu.max": "400000 100000"}, 2),
        (64, {"proc/self/cgroup": "0::/ci/job", f"{GROUPS}/ci/memory.max": str(3 * 2**30)}, 3),
        (64, {f"{GROUPS}/cpu/cpu.cfs_quota_us": "50000", f"{GROUPS}/cpu/cpu.cfs_period_us": "100000"}, 1),
        (64, {f"{GROUPS}/cpu/cpu.cfs_quota_us": "-1", f"{GROUPS}/cpu/cpu.cfs_period_us": "100000"}, 4),
        (64, {"proc/meminfo": "MemTotal: 90000000 kB\nMemAvailable: 2200000 kB"}, 2),
    ],
)
def test_the_tightest_limit_decides(tmp_path, monkeypatch, cores, files, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(cores)), raising=False)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert bearable_workers(tmp_path) == workers
