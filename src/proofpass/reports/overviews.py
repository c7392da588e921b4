"""A whole suite on one page: an HTML index, and the summary of a GitHub job."""

import os
from pathlib import Path
from urllib.parse import quote

from proofpass.reports.html import render
from proofpass.reports.suite import Entry, Status, Suite

_WORST_FIRST = (Status.FAILED, Status.INCOMPLETE, Status.DISPUTED, Status.UNFINISHED, Status.PASSED)
_MOST_PICTURES = 30
_MOST_SUMMARY_ROWS = 100
"""With the texts cut short, this keeps a summary under the 1 MiB above which GitHub drops it whole."""


def suite_index(suite: Suite, file: Path) -> bytes:
    """It links to each run's report by a relative address, so the two can be moved together."""
    by_run = {entry.run_id: entry for entry in suite.entries}
    issues = suite.issues
    pictures = {issue.latest.issue: _picture(by_run[issue.latest.run_id]) for issue in issues[:_MOST_PICTURES]}
    links = {run_id: _link(entry, file) for run_id, entry in by_run.items()}
    return render("suite.html", **_overview(suite), pictures=pictures, links=links).encode()


def job_summary(suite: Suite) -> bytes:
    """One HTML block with no blank line in it, within which Markdown means nothing."""
    lines = render("job-summary.html", **_overview(suite), most=_MOST_SUMMARY_ROWS).split("\n")
    return "\n".join(["", *filter(None, map(str.strip, lines)), "", ""]).encode()


def _overview(suite: Suite) -> dict[str, object]:
    counts = suite.counts
    # As the terminal and the server count: a disputed pass is among the passes.
    disputed = counts.pop(Status.DISPUTED, 0)
    counts[Status.PASSED] += disputed
    return {
        "suite": suite,
        "issues": suite.issues,
        "rows": sorted(suite.named(), key=lambda named: _WORST_FIRST.index(named[1].status)),
        "counts": {status: counts[status] for status in Status if counts[status]},
        "disputed": f" ({disputed} disputed)" if disputed else "",
    }


def _picture(entry: Entry) -> bytes:
    try:
        picture = Path(entry.picture).read_bytes() if entry.picture else b""
    except OSError:
        return b""
    return picture if picture[8:12] == b"WEBP" else b""


def _link(entry: Entry, file: Path) -> str:
    if not entry.report or not Path(entry.report).is_file():
        return ""
    try:
        return quote(os.fsencode(Path(os.path.relpath(entry.report, file.parent)).as_posix()))
    except ValueError:
        # On another drive.
        return Path(entry.report).as_uri()
