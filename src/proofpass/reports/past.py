"""The history, for a terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from proofpass.history.overview import Case, KnownIssue
from proofpass.history.runs import PastRun
from proofpass.history.standing import Standing
from proofpass.history.stored import CERTIFICATE
from proofpass.home import Home
from proofpass.reports import wording
from proofpass.reports.explanation import AMBER, COLOURS, Line, describe
from proofpass.reports.json_results import issue_fields, repeats_fields
from proofpass.reports.printable import printable
from proofpass.reports.summary import PICTURE, REPORT
from proofpass.reports.terminal import MARKS, TerminalReport

FORMAT = 1
_MOST_MARKS = 12
_MOST_ROWS = 30
_UNWRAPPED = 10_000
_STYLES = {Standing.PASSING: "green", Standing.REGRESSION: "red", Standing.NEVER_PASSED: "red"}


def show_cases(cases: Sequence[Case], issues: Sequence[KnownIssue]) -> None:
    rows = (
        (
            Text(printable(" ".join([case.latest.key, *_telling_inputs(case, cases)]))),
            _standing(case),
            Text.assemble(*map(_mark, case.runs[-_MOST_MARKS:])),
            Text(str(len(case.runs))),
            Text(printable(case.latest.build)),
            Text(_time(case.latest)),
        )
        for case in sorted(cases, key=lambda case: case.assessment.standing is Standing.PASSING)
    )
    _table(("Test", "Standing", "Oldest → latest", "Runs", "Build", "Last run (UTC)"), rows)
    counts = Counter(case.assessment.standing for case in cases)
    told = ", ".join(f"{counts[standing]} {standing}" for standing in Standing if counts[standing])
    Console().print(Text(f"\n{told or 'No runs'}."), soft_wrap=True)
    if any(run.excuse for case in cases for run in case.runs[-_MOST_MARKS:]):
        Console().print(Text("A run marked · says nothing about the app, and does not count."), soft_wrap=True)
    if still_open := sum(known.open for known in issues):
        Console().print(Text(f"{wording.counted(still_open, 'open issue')}: see --issues."), soft_wrap=True)


def show_runs(cases: Sequence[Case], issues: Sequence[KnownIssue], home: Home) -> None:
    for case in cases:
        TerminalReport(0).tell(_about(case))
        rows = (
            (
                Text(printable(run.run_id)),
                Text.assemble(_mark(run), f" {run.verdict}"),
                Text(printable(run.build)),
                Text(run.version[:8]),
                Text(printable(run.excuse or (f"{run.failure.place}: {run.failure.seen}" if run.failure else ""))),
            )
            for run in case.runs[-_MOST_ROWS:]
        )
        _table(("Run", "Verdict", "Build", "Spec", "Why"), rows)
        Console().print()
    if any(known.open for known in issues):
        show_issues(issues, home)


def show_issues(issues: Sequence[KnownIssue], home: Home) -> None:
    still_open = [known.issue for known in issues if known.open]
    for issue in still_open:
        files = {
            "picture": _file(home, issue.latest.run_id, PICTURE),
            "report": _file(home, issue.latest.run_id, REPORT),
        }
        TerminalReport(0).tell([*describe(issue), *(Line(label, str(path)) for label, path in files.items() if path)])
    gone = len(issues) - len(still_open)
    told = wording.counted(len(still_open), "open issue") + (f", and {gone} no longer seen" if gone else "")
    Console().print(Text(f"{told}."), soft_wrap=True)


def as_json(cases: Sequence[Case], issues: Sequence[KnownIssue], home: Home) -> str:
    issue_of = {failure.run_id: failure.issue for known in issues for failure in known.issue.failures}
    tests = [
        {
            "test": case.latest.key,
            "name": case.latest.name,
            "inputs": case.latest.inputs,
            "standing": case.assessment.standing,
            "standing_reason": case.assessment.reason,
            "flaky": case.assessment.standing is Standing.FLAKY,
            "repeats": repeats_fields(case.latest.key, case.flips) if case.flips else None,
            "runs": [_run_fields(run, issue_of.get(run.run_id), home) for run in case.runs],
        }
        for case in cases
    ]
    listed = [
        {**issue_fields(known.issue, _file(home, known.issue.latest.run_id, PICTURE)), "open": known.open}
        for known in issues
    ]
    return json.dumps(msgspec.to_builtins({"format": FORMAT, "tests": tests, "issues": listed}), indent=2)


def _run_fields(run: PastRun, issue: str | None, home: Home) -> dict[str, object]:
    certificate = _file(home, run.run_id, CERTIFICATE)
    return {
        "run_id": run.run_id,
        "time": run.time,
        "build": run.build,
        "version": run.version,
        "shadow": run.verdict,
        "excuse": run.excuse or None,
        "issue": issue,
        "certificate": str(certificate.absolute()) if certificate else None,
    }


def _file(home: Home, run_id: str, name: str) -> Path | None:
    path = home.runs_folder / run_id / name
    return path if path.exists() else None


def _about(case: Case) -> Iterator[Line]:
    yield Line("", f"{case.latest.name}  {case.latest.key}", "bold")
    if case.latest.inputs:
        yield Line("inputs", ", ".join(case.latest.inputs))
    standing = case.assessment.standing
    yield Line("standing", f"{standing}: {case.assessment.reason}", _STYLES.get(standing, AMBER))
    if case.flips:
        yield Line("flip rate", wording.flip_rate(case.flips))
    if case.flips and case.flips.parting:
        yield Line("first parting", wording.difference(case.flips.parting, "otherwise"))


def _telling_inputs(case: Case, cases: Sequence[Case]) -> list[str]:
    """Those that set it apart from the other cases of its test."""
    others = [other.latest.inputs for other in cases if other.latest.key == case.latest.key]
    return [f"[{given}]" for given in case.latest.inputs if not all(given in inputs for inputs in others)]


def _standing(case: Case) -> Text:
    return Text(case.assessment.standing, _STYLES.get(case.assessment.standing, AMBER))


def _mark(run: PastRun) -> tuple[str, str]:
    return ("·", "dim") if run.excuse else (MARKS[run.verdict], COLOURS[run.verdict])


def _time(run: PastRun) -> str:
    return printable(run.time[:16].replace("T", " "))


def _table(headings: Sequence[str], rows: Iterable[Sequence[Text]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*row)
    # A log keeps each row on one line, where it can be searched for.
    Console(width=None if Console().is_terminal else _UNWRAPPED).print(table)
