"""Times first runs and replays against plain Playwright scripts of the same flows, turn about."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from evaluation import demo_scripts
from evaluation.calls import run_specs
from evaluation.figures import Figure
from evaluation.suites import Suite
from proofpass.demo.builds import Build

Times = dict[str, float]
_LIMITS = {"first run": 1.4, "replay": 1.15}


def _suite_scripts(folder: Path, base_url: str) -> Times:
    done = subprocess.run([sys.executable, folder / "truth.py", base_url], capture_output=True, text=True, check=True)
    return dict(json.loads(done.stdout.splitlines()[-1])["seconds"])


def _demo_scripts(base_url: str, browser: str) -> Times:
    times = {}
    with sync_playwright() as driver, driver.chromium.launch(executable_path=browser) as chromium:
        for spec in demo_scripts.SCRIPTS:
            began = time.perf_counter()
            if demo_scripts.run_script(chromium, base_url, demo_scripts.Case(spec, Build.GOOD)).passed:
                times[spec] = time.perf_counter() - began
    return times


def paired(suite: Suite, base_url: str, browser: str, rounds: int) -> Iterator[Figure]:
    """Over the specs that both sides pass."""
    ratios: defaultdict[str, list[float]] = defaultdict(list)
    passing: list[str] = []
    for _ in range(rounds):
        plain = _suite_scripts(suite.folder, base_url) if suite.folder else _demo_scripts(base_url, browser)
        with TemporaryDirectory() as home:
            for kind in _LIMITS:
                specs = [suite.specs / name for name in passing or plain]
                runs = run_specs(specs, base_url, Path(home), "--workers", 1, "--browser", browser)
                passing = [name for name, run in runs.items() if run["verdict"] == "passed"]
                ratios[kind] += [runs[name]["seconds"] / plain[name] for name in passing]
    for kind, limit in _LIMITS.items():
        low, middle, high = quantiles(ratios[kind], method="inclusive")
        value = f"{middle:.2f}× (quartiles {low:.2f} to {high:.2f}, {len(ratios[kind])} pairs)"
        yield Figure(f"{kind}, at most {limit}×", value, [kind] * (middle > limit))
