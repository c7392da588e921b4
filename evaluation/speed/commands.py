"""Times `proofpass --help`, and `proofpass verify` on one certificate, and on a folder of a thousand.

The certificates are those of the demo shop's specs, copied. Copies share more texts than a suite's certificates do,
so the thousand are also verified with every cache emptied before each. Real ones lie between the two figures.
"""

import gc
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context
from pathlib import Path

from evaluation.calls import PROOFPASS
from evaluation.figures import Figure
from proofpass.certificate.keys import read_public_key
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve
from proofpass.release.reading import verify_any

MANY = 1000
HELP_LIMIT_SECONDS, ONE_LIMIT_SECONDS, MANY_LIMIT_SECONDS = 0.3, 0.4, 10.0
_CACHE = type(lru_cache(len))


def _proofpass(*arguments: object) -> bytes:
    command = [*PROOFPASS, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def _processor_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _verify_each_afresh(key: Path, files: list[Path]) -> None:
    caches = [each for each in gc.get_objects() if type(each) is _CACHE and each.__module__.startswith("proofpass.")]
    public_key = read_public_key(key.read_bytes())
    gc.freeze()
    gc.set_threshold(50_000)
    for file in files:
        for cache in caches:
            cache.cache_clear()
        gc.collect(0)
        verify_any(file.read_bytes(), public_key, None)


def _verify_afresh(folder: Path, key: Path) -> None:
    files, cores = sorted(folder.iterdir()), os.cpu_count() or 1
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        list(pool.map(partial(_verify_each_afresh, key), (files[at::cores] for at in range(cores))))


def _timed(name: str, call: Callable[[], object], limit: float, tries: int) -> Figure:
    times = []
    for _ in range(tries):
        began, used = time.perf_counter(), _processor_seconds()
        call()
        times.append((time.perf_counter() - began, _processor_seconds() - used))
    wall, processor = sorted(times)[tries // 2]
    misses = [f"{name} took {wall:.2f} s"] if wall >= limit else []
    return Figure(f"{name}, under {limit:g} s", f"{wall:.2f} s ({processor:.2f} s of processor time)", misses)


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch, serve(Build.GOOD) as base_url:
        home, many, key = (Path(scratch, name) for name in ("home", "many", "public.pem"))
        _proofpass("run", SPECS, "--base-url", base_url, "--home", home)
        key.write_bytes(_proofpass("key", "--home", home))
        certificates = sorted(home.glob("runs/*/certificate.json"), key=lambda path: path.stat().st_size)
        many.mkdir()
        for number in range(MANY):
            (many / f"{number}.json").write_bytes(certificates[number % len(certificates)].read_bytes())
        verify = partial(_proofpass, "verify", "--key", key)
        return [
            _timed("--help (median of 9)", partial(_proofpass, "--help"), HELP_LIMIT_SECONDS, tries=9),
            _timed("one certificate (median of 9)", partial(verify, certificates[-1]), ONE_LIMIT_SECONDS, tries=9),
            _timed(f"{MANY:,} certificates", partial(verify, many), MANY_LIMIT_SECONDS, tries=1),
            _timed(f"{MANY:,} that share no text", partial(_verify_afresh, many, key), MANY_LIMIT_SECONDS, tries=1),
        ]
