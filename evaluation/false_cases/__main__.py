"""Measures false passes on generated false cases, and rebuilds the default calibration. Exits 1 on any false pass."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import structs

import proofpass
from evaluation.false_cases.collecting import collect
from evaluation.false_cases.figures import false_case_figures, healthy_figures, held_out_figures
from evaluation.false_cases.judging import outcomes_of
from evaluation.false_cases.trials import Kind, Shelf
from evaluation.figures import table
from evaluation.suites import DEMO, Suite, suite_in
from proofpass.calibration import store, summary
from proofpass.calibration.fitting import Fit, fit
from proofpass.calibration.labels import Label
from proofpass.files import write_atomically
from proofpass.runner import calibrating

_APPS = Path(__file__).parents[1] / "apps"
FITTED = (DEMO, *(Suite(n, _APPS / n) for n in ("bootstrap-datatables", "dokuwiki", "flask-admin", "roundup", "trac")))
HELD_OUT = (Suite("sqladmin", _APPS / "sqladmin"),)


def _ship(labels: Sequence[Label], default: Fit) -> None:
    package = Path(proofpass.__file__).parent
    alike = sorted(msgspec.json.encode(structs.replace(label, runs=runs)) for label, runs in Counter(labels).items())
    one_a_line = b'{"format": %d, "labels": [\n%b\n]}\n' % (calibrating.FORMAT, b",\n".join(alike))
    write_atomically(package / "calibration" / store.SHIPPED, one_a_line)
    fitted = calibrating.Fitted(calibrating.FORMAT, default.calibration)
    write_atomically(package / "runner" / calibrating.SHIPPED, calibrating.encode(fitted))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evaluation.false_cases", description=__doc__)
    parser.add_argument("suites", metavar="FOLDER", nargs="*", type=suite_in, help="more apps, never fitted on")
    parser.add_argument("--work", metavar="DIR", type=Path, help="keep the records here, and use those that it has")
    parser.add_argument("--run", metavar="APP", nargs="*", help="run only these apps live; the rest are in --work")
    parser.add_argument("--inject-everywhere", action="store_true", help="inject faults into every app, not just two")
    parser.add_argument("--ship", action="store_true", help="write the default calibration into the package")
    arguments = parser.parse_args(argv)
    suites = [*FITTED, *HELD_OUT, *arguments.suites]
    if unknown := set(arguments.run or ()) - {suite.name for suite in suites}:
        parser.error(f"no app is called {', '.join(sorted(unknown))}")
    with TemporaryDirectory() as scratch:
        shelves = {suite: Shelf((arguments.work or Path(scratch)) / suite.name) for suite in suites}
        for suite, shelf in shelves.items():
            if arguments.run is None or suite.name in arguments.run:
                collect(suite, shelf, everywhere=arguments.inject_everywhere)
        outcomes = [outcome for suite, shelf in shelves.items() for outcome in outcomes_of(suite, shelf)]
        injected = sum(len(shelf.all(Kind.FAULT)) for shelf in shelves.values())
    fitted_on = {suite.name for suite in FITTED}
    labels = [outcome.label for outcome in outcomes if outcome.app in fitted_on]
    held_out = [outcome.label for outcome in outcomes if outcome.app not in fitted_on]
    default, false_cases = fit(labels, "default"), false_case_figures(outcomes, injected)
    print(*table("False cases", false_cases), *table("Healthy runs", healthy_figures(outcomes)), sep="\n")
    print(f"\nThe default, fitted on {', '.join(sorted(fitted_on))}", *summary.lines(default), sep="\n  ")
    print(*table("On the other apps", held_out_figures(held_out, default.calibration)), sep="\n")
    if arguments.ship:
        if unmeasured := fitted_on - {outcome.app for outcome in outcomes}:
            parser.error(f"nothing is shipped, since there are no runs of {', '.join(sorted(unmeasured))}")
        _ship(labels, default)
    misses = [miss for figure in false_cases for miss in figure.misses]
    print("\nMisses" if misses else "\nNo false case passed.", *misses, sep="\n  ")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
