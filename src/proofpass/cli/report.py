"""`proofpass report`."""

from pathlib import Path
from typing import Annotated

import typer

from proofpass.cli.exits import Exit, file_errors, wrong_call
from proofpass.cli.outputs import CtrfFile, HtmlFile, JunitFile, Outputs, add_job_summary
from proofpass.reports.printable import printable


def report(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="Files that --json wrote, certificates, or folders of certificates."),
    ],
    html: HtmlFile = None,
    junit: JunitFile = None,
    ctrf: CtrfFile = None,
) -> None:
    """Make one index, JUnit file or CTRF file of runs that are over, such as those of several shards.

    It checks no signature, and exits 0 whatever the verdicts: the gate is `proofpass verify`.
    """
    from proofpass.reports.gathering import gather
    from proofpass.reports.suite import Status, UnreadableResults

    outputs = Outputs(None, junit, ctrf, html)
    if not list(outputs):
        wrong_call("Say what to write: --html FILE, --junit FILE or --ctrf FILE.")
    try:
        with file_errors("The results cannot be read"):
            for flag, path in outputs:
                if path.resolve() in (given.resolve() for given in paths):
                    wrong_call(f"{flag} {path} is one of the files to read, and would be overwritten.")
            outputs.clear()
            suite = gather(paths)
    except UnreadableResults as error:
        wrong_call(str(error))
    written = outputs.write(suite)
    add_job_summary(suite)
    counts = ", ".join(f"{suite.counts[status]} {status}" for status in Status if suite.counts[status])
    if not written:
        raise typer.Exit(Exit.WRONG_CALL)
    typer.echo(printable(f"{counts}. Wrote {', '.join(str(path) for _, path in outputs)}."), err=True)
