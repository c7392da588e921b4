"""The commands of `python -m evaluation.expectations`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from evaluation.decisions.showing import lines
from evaluation.expectations import labels, runs
from evaluation.expectations.deciding import results_of
from evaluation.figures import Figure, table
from proofpass.history.stored import read_run
from proofpass.judge.evidence import step_at
from proofpass.page.difference import difference
from proofpass.record.events import Outcome

app = typer.Typer(add_completion=False)
Apps = Annotated[list[str] | None, typer.Argument()]
_WRONG = {True: Outcome.CONTRADICTED, False: Outcome.HELD}
_MOST_LINES = 90


@app.command()
def measure(apps: Apps = None, undecided: bool = False) -> None:
    """Prints each wrong outcome, and the figures. Exits 1 if there is one, or if half are undecided."""
    counts = Counter[tuple[bool, Outcome]]()
    for claim, result in results_of(each for name in apps or labels.apps() for each in labels.claims_of(name)):
        counts[claim.is_true, result.outcome] += 1
        if result.outcome is _WRONG[claim.is_true] or (undecided and result.outcome is Outcome.UNDECIDED):
            seen = "; ".join(filter(None, [result.problem, *(f"{c.expected}: {c.seen}" for c in result.checks)]))
            where = f"{claim.app} {claim.run} {claim.position}"
            print(f"{where}: {claim.is_true}, {result.outcome}: {claim.sentence} => {seen}")
    figures = [Figure(str(truth), ", ".join(f"{counts[truth, each]} {each}" for each in Outcome)) for truth in _WRONG]
    print("\n".join(table("Expected results", figures)))
    for truth, wrong in _WRONG.items():
        if counts[truth, wrong] or counts[truth, Outcome.UNDECIDED] >= counts[truth, _WRONG[not truth]]:
            raise typer.Exit(1)


@app.command()
def keep(certificate: Path, app_name: str, name: str) -> None:
    """Stores a run, so that its steps can be labelled."""
    runs.store(app_name, name, read_run(certificate)[0])


@app.command()
def show(app_name: str, name: str) -> None:
    """Prints each step of a run for a labeller: its words, what it changed, and the page after it."""
    run = runs.load(app_name, name)
    record = run.record()
    for step in (step_at(record, position) for position in run.steps):
        change = difference(step.start, step.page)
        print(f"\n== {name} {step.position}\nSTEP: {step.plan.do or step.plan.goto or '(only looks)'}")
        print(f"ADDRESS: {step.start.url} -> {step.page.url}\nTITLE: {step.page.title}")
        print(f"CAME: {change.appeared[:12]}\nWENT: {change.vanished[:12]}")
        print("\n".join(list(lines(step.page))[:_MOST_LINES]))


@app.command()
def check(apps: Apps = None) -> None:
    """Checks the form of the labels, and counts them."""
    for name in apps or labels.apps():
        claims = list(labels.claims_of(name))
        unknown = {(c.run, c.position) for c in claims if c.position not in runs.load(name, c.run).steps}
        print(name, sum(c.is_true for c in claims), "true,", sum(not c.is_true for c in claims), "false", *unknown)


app()
