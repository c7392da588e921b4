"""Times runs against plain Playwright scripts of the same flows, turn about. Exits 1 if a ratio misses its limit.

With no argument it uses the demo shop. A suite is a folder with `specs/` and a `truth.py URL`, whose last line is
`{"seconds": {SPEC_FILE: SECONDS}}` for the specs that pass.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from evaluation import demo_scripts
from evaluation.figures import Figure, table
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.shop import serve

Times = dict[str, float]
LIMITS = {"first run": 1.4, "replay": 1.15}
HELP_LIMIT_SECONDS = 0.3
_PROOFPASS = (sys.executable, "-m", "proofpass.cli")


def _suite_scripts(suite: Path, url: str) -> Times:
    done = subprocess.run([sys.executable, suite / "truth.py", url], capture_output=True, text=True, check=True)
    return dict(json.loads(done.stdout.splitlines()[-1])["seconds"])


def _demo_scripts(url: str) -> Times:
    times = {}
    with sync_playwright() as driver, driver.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        for spec in demo_scripts.SCRIPTS:
            began = time.perf_counter()
            if demo_scripts.run_script(browser, url, demo_scripts.Case(spec, Build.GOOD)).passed:
                times[spec] = time.perf_counter() - began
    return times


def _runs(specs: list[Path], url: str, home: Path) -> Times:
    results = home / "results.json"
    call = [*_PROOFPASS, "run", *specs, "--base-url", url, "--home", home, "--json", results, "--workers", "1"]
    subprocess.run(call, capture_output=True)
    runs = json.loads(results.read_text(encoding="utf-8"))["runs"]
    return {Path(run["spec"]).name: run["seconds"] for run in runs if run["verdict"] == "passed"}


def compare(folder: Path, url: str, scripts: Callable[[], Times], rounds: int) -> list[Figure]:
    ratios: defaultdict[str, list[float]] = defaultdict(list)
    passing = None
    for _ in range(rounds):
        plain = scripts()
        with TemporaryDirectory() as home:
            for kind in LIMITS:
                ours = _runs([folder / name for name in passing or plain], url, Path(home))
                passing = [name for name in ours if name in plain]
                ratios[kind] += [ours[name] / plain[name] for name in passing]
    figures = []
    for kind, limit in LIMITS.items():
        low, middle, high = quantiles(ratios[kind], method="inclusive")
        value = f"×{middle:.2f} (quartiles {low:.2f} to {high:.2f}, {len(ratios[kind])} pairs)"
        figures.append(Figure(f"{kind}, at most ×{limit}", value, [kind] * (middle > limit)))
    return figures


def _help() -> Figure:
    times = []
    for _ in range(9):
        began = time.perf_counter()
        subprocess.run([*_PROOFPASS, "--help"], capture_output=True, check=True)
        times.append(time.perf_counter() - began)
    took = median(times)
    return Figure(f"--help, under {HELP_LIMIT_SECONDS} s", f"{took:.2f} s", ["--help"] * (took >= HELP_LIMIT_SECONDS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", nargs=2, metavar=("FOLDER", "URL"), help="a suite, and where its app is running")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.suite:
        suite, url = Path(arguments.suite[0]), arguments.suite[1]
        name, figures = suite.name, compare(suite / "specs", url, partial(_suite_scripts, suite, url), arguments.rounds)
    else:
        with serve(Build.GOOD) as url:
            name, figures = "the demo shop", compare(SPECS, url, partial(_demo_scripts, url), arguments.rounds)
    figures.append(_help())
    print("\n".join(table(f"Against plain Playwright, on {name}", figures)))
    return any(figure.misses for figure in figures)


if __name__ == "__main__":
    sys.exit(int(main()))
