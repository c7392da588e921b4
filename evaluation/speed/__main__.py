"""The speed benchmark. Exits 1 if a figure misses its limit.

With no folder it uses the demo shop. A suite's folder also has a `truth.py URL`, which runs the same flows in plain
Playwright with the `chromium` on the path, and prints `{"seconds": {SPEC_FILE: SECONDS}}` for those that pass.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from evaluation.figures import Figure, table
from evaluation.speed import commands
from evaluation.speed.race import Track, race
from evaluation.speed.ratios import paired
from evaluation.suites import DEMO, suite_in


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", metavar="FOLDER", nargs="*", type=suite_in)
    parser.add_argument("--rounds", type=int, default=2, help="0 leaves out the paired runs")
    parser.add_argument("--peer", type=Path, help="a pytest that has pytest-playwright, for the whole suite's race")
    parser.add_argument("--workers", type=int, default=2, help="for both sides of that race")
    parser.add_argument("--keep", type=Path, help="a folder for the race's specs and home, to teach undecided specs in")
    given, figures = parser.parse_args(), list[Figure]()
    browser = shutil.which("chromium") or parser.error("both sides need a `chromium` on the path")

    def show(title: str, more: list[Figure]) -> None:
        print("\n".join(table(title, more)), flush=True)
        figures.extend(more)

    for suite in given.suites or [DEMO]:
        with suite.served() as base_url:
            more = list(paired(suite, base_url, browser, given.rounds)) if given.rounds else []
            if given.peer and suite.folder:
                more += race(Track(suite, base_url, browser, given.workers, given.peer.absolute()), given.keep)
        show(f"Against plain Playwright, on {suite.name}", more)
    show(f"Commands, on {os.cpu_count()} cores", commands.measure())
    return any(figure.misses for figure in figures)


if __name__ == "__main__":
    sys.exit(int(main()))
