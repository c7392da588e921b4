"""`proofpass history`."""

from typing import Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, HomePath
from proofpass.cli.exits import file_errors, wrong_call
from proofpass.home import Home


def history(
    test: Annotated[
        str, typer.Argument(metavar="[TEST]", help="A spec's path, or part of it or of a test's name.")
    ] = "",
    issues: Annotated[bool, typer.Option("--issues", help="Show the failures, grouped by cause.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Make the index again from the certificates.")] = False,
    home: HomePath = DEFAULT_HOME,
) -> None:
    """Show which tests pass, are flaky or have regressed; or one test's runs; or the issues."""
    from proofpass.history.index import Index, UnusableIndex
    from proofpass.history.overview import cases_of, issues_among, tests_named
    from proofpass.reports import past

    index = Index(Home(home))
    if not Home(home).runs_folder.is_dir():
        wrong_call(f"Nothing has run under {home} yet. If the runs are elsewhere, give --home.")
    try:
        with file_errors(f"--home {home} cannot be read"):
            if rebuild:
                index.rebuild()
            index.refresh()
            tests = tests_named(test, {key: index.runs_of(key) for key in index.tests()})
    except UnusableIndex as error:
        wrong_call(str(error))
    if test and not tests:
        wrong_call(f"No test in the history matches `{test}`. `proofpass history` lists them.")
    cases = [case for runs in tests.values() for case in cases_of(runs)]
    found = issues_among(tests.values(), cases)
    if as_json:
        typer.echo(past.as_json(cases, found, Home(home)))
    elif issues:
        past.show_issues(found, Home(home))
    elif test and len(tests) == 1:
        past.show_runs(cases, found, Home(home))
    else:
        past.show_cases(cases, found)
