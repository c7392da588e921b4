"""Times `proofpass verify` as a user calls it: on one certificate, and on a folder of a thousand.

The certificates are those of the demo shop's specs, copied. Nothing is cached from one file's verification to the
next but the folding of texts.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from evaluation.figures import Figure, table
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve

MANY = 1000
ONE_LIMIT_SECONDS, MANY_LIMIT_SECONDS = 0.4, 10.0


def _proofpass(*arguments: object) -> bytes:
    command = [sys.executable, "-m", "proofpass.cli", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _timed(name: str, path: Path, key: Path, limit: float, tries: int) -> Figure:
    times = []
    for _ in range(tries):
        began, used = time.perf_counter(), _processor_seconds()
        _proofpass("verify", path, "--key", key)
        times.append((time.perf_counter() - began, _processor_seconds() - used))
    wall, processor = sorted(times)[tries // 2]
    misses = [f"{name} took {wall:.2f} s"] if wall >= limit else []
    return Figure(f"{name}, under {limit:g} s", f"{wall:.2f} s ({processor:.2f} s of processor time)", misses)


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, serve(Build.GOOD) as base_url:
        home, many, key = (Path(scratch, name) for name in ("home", "many", "public.pem"))
        _proofpass("run", SPECS, "--base-url", base_url, "--home", home)
        key.write_bytes(_proofpass("key", "--home", home))
        certificates = sorted(home.glob("runs/*/certificate.json"), key=lambda path: path.stat().st_size)
        many.mkdir()
        for number in range(MANY):
            (many / f"{number}.json").write_bytes(certificates[number % len(certificates)].read_bytes())
        figures = [
            _timed("one certificate (median of 9)", certificates[-1], key, ONE_LIMIT_SECONDS, tries=9),
            _timed(f"{MANY:,} certificates", many, key, MANY_LIMIT_SECONDS, tries=1),
        ]
    print("\n".join(table(f"verify, on {os.cpu_count()} cores", figures)))
    return any(figure.misses for figure in figures)


if __name__ == "__main__":
    sys.exit(int(main()))
