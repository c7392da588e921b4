"""Live progress, a block for each finished run, and the totals.

Everything is printed as `Text` made of `printable` strings, so no page or spec can inject markup or an escape.
"""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from proofpass.history.failures import deciding_step
from proofpass.history.issues import issues_of
from proofpass.history.trail import place_of
from proofpass.record.events import Verdict
from proofpass.record.undeclared import Undeclared
from proofpass.reports import wording
from proofpass.reports.explanation import AMBER, COLOURS, Line, explain, trust
from proofpass.reports.printable import printable
from proofpass.reports.summary import TRACE, RunSummary, repeats_of
from proofpass.reports.usage import Usage
from proofpass.runner.results import RunBegan, StepFinished
from proofpass.spec.model import Spec
from proofpass.text.likely_passwords import likely_in
from proofpass.text.passwords import given_in

MARKS = {Verdict.PASSED: "✓", Verdict.FAILED: "✗", Verdict.INCOMPLETE: "!"}
_RING = "◯"
_LABEL_WIDTH = len("certificate  ")
_LONGEST_ENTRY = 1000
_NARROWEST = 30


class TerminalReport:
    """A context manager. A run is printed whole when it ends, so several workers never interleave their lines."""

    noun = "run"

    def __init__(self, planned: int, console: Console | None = None, *, show_paths: bool = True) -> None:
        self._planned = planned
        self._show_paths = show_paths
        self._finished = 0
        self._running: dict[str, tuple[Spec, int]] = {}
        self._console = console or Console()
        self._spinner = Spinner("dots")
        self._live = Live(console=self._console, transient=True, refresh_per_second=4)

    def __enter__(self) -> Self:
        if self._console.is_interactive:
            self._live.start()
        self._show_progress()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def progress(self, event: RunBegan | StepFinished) -> None:
        if isinstance(event, RunBegan):
            self._running[event.run_id] = (event.spec, 0)
        elif event.run_id in self._running:
            self._running[event.run_id] = (self._running[event.run_id][0], event.step.position + 1)
        self._show_progress()

    def finished(self, run: RunSummary) -> None:
        self._running.pop(run.run_id, None)
        self._finished += 1
        self._show_progress()
        paths = {"report": run.report, "certificate": run.certificate, "trace": run.beside(TRACE)}
        self._print(
            _headline(run),
            *map(self._line, explain(run)),
            *(_aside(line.label, line.text) for line in trust(run)),
            *(_aside(label, str(path)) for label, path in paths.items() if path and self._show_paths),
            Text(),
        )

    def tell(self, lines: Iterable[Line]) -> None:
        self._print(*map(self._line, lines), Text())

    def totals(
        self,
        runs: Sequence[RunSummary],
        unfinished: int | None = None,
        asides: Sequence[str] = (),
        hint: Sequence[str] = (),
    ) -> None:
        counts = Counter(run.judgement.verdict for run in runs)
        passed, failed = counts[Verdict.PASSED], counts[Verdict.FAILED]
        unfinished = self._planned - len(runs) if unfinished is None else unfinished
        lines = [
            Text.assemble(_verdict(run), " ", printable(run.key), _stop(run))
            for run in runs
            if len(runs) > 1 and (run.judgement.verdict is not Verdict.PASSED or run.judgement.disputed_pass)
        ]
        if len(runs) > 1:
            lines += [Text(printable(text), style) for text, style in (*_swings(runs), *_issues(runs))]
        lines += [Text(printable(aside), "dim") for aside in asides]
        lines += map(Text, map(printable, hint))
        if unfinished:
            lines.append(Text(f"Stopped early: {unfinished} of {_runs(len(runs) + unfinished)} did not finish.", AMBER))
        usage = sum((run.usage for run in runs), Usage())
        if usage.receipts and len(runs) > 1:
            lines.append(Text(printable(f"In all, {usage}."), "dim"))
        total = f"{_runs(len(runs))}: {passed} passed"
        if disputed := sum(map(_is_ringed, runs)):
            total += f" ({_RING} {disputed} disputed)"
        if passed < len(runs):
            total += f", {len(runs) - passed} did not pass ({failed} failed, {counts[Verdict.INCOMPLETE]} incomplete)"
        colour = "red" if failed else AMBER if passed < len(runs) or unfinished or disputed else "green"
        self._print(*lines, Text(total, f"bold {colour}"))

    def _print(self, *lines: Text) -> None:
        self._console.print(Text("\n").join(lines), soft_wrap=True)

    def _line(self, line: Line) -> Text:
        lead = f"    {line.label:<{_LABEL_WIDTH - 1}} " if line.label else "  "
        text = printable(line.text)
        if len(text) > _LONGEST_ENTRY:
            text = f"{text[:_LONGEST_ENTRY]}…"
        # A log keeps each entry on one line, where it can be searched for.
        if self._console.is_terminal:
            rows = textwrap.wrap(text, max(self._console.width - len(lead), _NARROWEST), break_on_hyphens=False)
            text = f"\n{' ' * len(lead)}".join(rows)
        return Text.assemble((lead, "dim"), (text, line.style))

    def _show_progress(self) -> None:
        if not self._live.is_started:
            return
        table = Table.grid(padding=(0, 1))
        table.add_column(width=1)
        table.add_column()
        for spec, position in self._running.values():
            doing = printable(_doing(spec, position))
            row = Text.assemble(printable(spec.name), (f"  {doing}", "dim"), no_wrap=True, overflow="ellipsis")
            table.add_row(self._spinner, row)
        planned = max(self._planned, self._finished + len(self._running))
        table.add_row(Text(), Text(f"{self._finished} of {wording.counted(planned, self.noun)} finished", "dim"))
        self._live.update(table)


def _swings(runs: Sequence[RunSummary]) -> Iterator[tuple[str, str]]:
    for key, assessment in {run.key: run.assessment for run in runs if run.assessment.standing.is_news}.items():
        yield f"{assessment.standing.capitalize()}: {key}: {assessment.reason}.", AMBER
    for key, flips in repeats_of(runs).items():
        yield f"{key}: {wording.flip_rate(flips)}.", AMBER if flips.flips else "dim"
        if flips.parting:
            yield f"  The records first part in {wording.difference(flips.parting, 'otherwise')}", AMBER


def _issues(runs: Sequence[RunSummary]) -> Iterator[tuple[str, str]]:
    for issue in issues_of(run.diagnosis for run in runs):
        reach = issue.tests[0] if len(issue.tests) == 1 else f"{len(issue.tests)} tests"
        yield f"Issue {issue.latest.issue} ({reach}): {issue.title}", "red"


def _doing(spec: Spec, position: int) -> str:
    if position == 0:
        return "opening the page"
    if position > len(spec.steps):
        return "signing"
    step = spec.steps[position - 1]
    last = max(other.number for other in spec.steps)
    place = f"step {step.number} of {last}" if step.number else "teardown" if step.teardown else "setup"
    secrets = Undeclared()
    for start, end in given_in(step.do):
        secrets.foresee(step.do[start:end], as_written=True)
    for password in likely_in(step.do):
        secrets.suspect(password)
    return f"{place}: {secrets.shown(step.do or step.goto) or 'checking the page'}"


def _is_ringed(run: RunSummary) -> bool:
    return run.judgement.verdict is Verdict.PASSED and run.judgement.disputed_pass


def _verdict(run: RunSummary) -> Text:
    verdict = run.judgement.verdict
    mark = (_RING, f"bold {AMBER}") if _is_ringed(run) else (MARKS[verdict], f"bold {COLOURS[verdict]}")
    return Text.assemble(mark, (f" {verdict.capitalize():<{len(Verdict.INCOMPLETE)}}", f"bold {COLOURS[verdict]}"))


def _stop(run: RunSummary) -> str:
    step = deciding_step(run.judgement)
    return f", {'at' if step.plan.number else 'in'} {place_of(step.position, step.plan)}" if step else ""


def _headline(run: RunSummary) -> Text:
    where = f"  {printable(run.key)}, {run.seconds:.1f} s"
    return Text.assemble(_verdict(run), " ", printable(run.name), (where, "dim"))


def _aside(label: str, text: str) -> Text:
    return Text(f"  {label:<{_LABEL_WIDTH + 2}}{printable(text)}", "dim")


def _runs(count: int) -> str:
    return wording.counted(count, "run")
