"""Measures proofpass on the demo shop against plain Playwright scripts. Exits 1 if any figure misses its target."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.certificate_figures import alteration_figures, certificate_figures
from evaluation.demo_scripts import CASES, Case
from evaluation.figures import Figure, table
from evaluation.model_figures import model_figures
from evaluation.shop_runs import ground_truth, label, run_cases
from evaluation.verdict_figures import replay_figures, verdict_figures
from proofpass.certificate.keys import load_or_create_key
from proofpass.demo.builds import Build
from proofpass.home import Home
from proofpass.pilot.model.assembly import model_pilots
from proofpass.pilot.model.choice import DEFAULT_TOKENS, ModelChoice, PilotChoice
from proofpass.pilot.model.settings import WrongSetting
from proofpass.runner.options import ReplayUse, RunOptions

REPEATS = 2


def measure(cases: Sequence[Case], options: RunOptions) -> Iterator[tuple[str, list[Figure]]]:
    to_replay = [case for case in cases if case.build is not Build.GOOD]
    to_record = list(dict.fromkeys(Case(case.spec, Build.GOOD) for case in to_replay))
    truth = ground_truth(list(dict.fromkeys([*cases, *to_record])))

    trials = run_cases(cases, truth, replace(options, repeat=REPEATS, replay=ReplayUse.OFF))
    yield f"Verdicts: {len(cases)} cases, {REPEATS} runs each, no replay", verdict_figures(trials)

    key = load_or_create_key(options.home)
    yield "Certificates", certificate_figures(trials, key)
    yield f"Altered certificates refused, of {len(trials)}", alteration_figures(trials, key)

    if to_replay:
        recorded = run_cases(to_record, truth, replace(options, replay=ReplayUse.LEARN))
        # Frozen, so that every build meets the good build's files and not what another build taught.
        replayed = run_cases(to_replay, truth, replace(options, replay=ReplayUse.FROZEN))
        yield "Replays", replay_figures(recorded, replayed)


def measure_model(cases: Sequence[Case], options: RunOptions) -> Iterator[tuple[str, list[Figure]]]:
    """Once each, since calls cost money. A model may leave a case undecided; it misses only by a false verdict."""
    trials = run_cases(cases, ground_truth(cases), replace(options, replay=ReplayUse.OFF))
    key = load_or_create_key(options.home).public_key()
    yield f"Model: {len(cases)} cases, no replay", model_figures(trials, key)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evaluation.demo_shop", description=__doc__)
    parser.add_argument(
        "--only", metavar="WORD", nargs="+", default=[], help="only cases whose build, spec or user has every word"
    )
    parser.add_argument("--workers", metavar="N", type=int, default=2, help="how many runs go at once (default 2)")
    parser.add_argument("--model", metavar="PROVIDER:NAME", default="", help="measure this model, as for `run`")
    parser.add_argument("--pilot", type=PilotChoice, choices=PilotChoice, default=PilotChoice.AUTO, help="as for `run`")
    parser.add_argument("--price", metavar="IN,OUT", default="", help="US dollars for a million tokens")
    parser.add_argument("--budget-tokens", metavar="N", type=int, default=DEFAULT_TOKENS, help="for each run")
    arguments = parser.parse_args(argv)
    cases = [case for case in CASES if all(word in label(case) for word in arguments.only)]
    if not cases:
        parser.error(f"no case has the words {' '.join(arguments.only)}")
    if arguments.workers < 1:
        parser.error("--workers must be 1 or more")

    print(f"Running {len(cases)} of {len(CASES)} cases. All of them take some minutes.", flush=True)
    misses: list[str] = []
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        choice = ModelChoice(
            arguments.model, arguments.pilot, price=arguments.price, budget_tokens=arguments.budget_tokens
        )
        try:
            pilots = model_pilots(choice, os.environ, load_or_create_key(home))
        except WrongSetting as error:
            parser.error(str(error))
        options = RunOptions(home, workers=arguments.workers, outside_pilot=pilots)
        for title, figures in (measure_model if pilots else measure)(cases, options):
            print(*table(title, figures), sep="\n", flush=True)
            misses += [f"{title.partition(':')[0]}: {miss}" for figure in figures for miss in figure.misses]
    print("\nMisses" if misses else "\nEvery figure meets its target.", *dict.fromkeys(misses), sep="\n  ")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
