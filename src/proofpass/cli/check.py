"""`proofpass check`."""

from typing import Annotated

import typer

from proofpass.cli.arguments import BaseUrl, SpecPaths, Variables, read_specs
from proofpass.cli.exits import Exit
from proofpass.reports.printable import printable

# No page is opened, so a relative `url` needs no real base.
_ANY_BASE = "http://localhost"


def check(
    paths: SpecPaths,
    base_url: BaseUrl = "",
    variables: Variables = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the checks made from each sentence.")] = False,
) -> None:
    """Find what is wrong with specs, without a browser.

    Exits 0 when nothing was found, 3 when a run would be incomplete, 2 for a wrong call or an unreadable spec.
    """
    from proofpass.runner.checking import remarks

    specs, problems = read_specs(paths, base_url or _ANY_BASE, variables), 0
    for spec in specs:
        for remark in remarks(spec):
            problems += bool(remark.advice)
            if remark.advice or explain:
                typer.echo(printable(f"{spec.path}:{remark.line}: {remark.text}"))
            if remark.advice:
                typer.echo(f"  {remark.advice}")
    typer.echo(f"{len(specs)} spec{'s' * (len(specs) != 1)} read, {problems or 'no'} problem{'s' * (problems != 1)}")
    raise typer.Exit(Exit.INCOMPLETE if problems else Exit.OK)
