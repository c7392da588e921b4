"""A run's explanation as plain text, for an exception or a complaint."""

from proofpass.reports.explanation import explain
from proofpass.reports.printable import printable
from proofpass.reports.summary import RunSummary


def explanation_text(run: RunSummary) -> str:
    lines = (f"  {line.label:<10} {line.text}" if line.label else line.text for line in explain(run))
    return "\n".join(map(printable, lines))
