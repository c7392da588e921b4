"""`proofpass doctor`."""

import typer

from proofpass.cli.arguments import DEFAULT_HOME, BaseUrl, BrowserPath, Environment, HomePath, ProjectPath, SpecChoice
from proofpass.cli.exits import Exit
from proofpass.home import Home
from proofpass.reports.printable import printable


def doctor(
    base_url: BaseUrl = "",
    home: HomePath = DEFAULT_HOME,
    project: ProjectPath = None,
    environment: Environment = "",
    browser: BrowserPath = "",
) -> None:
    """Check that tests can run here, and say how to mend what is wrong.

    Exits 0, or 1 when there is a problem. A missing extra is only a note.
    """
    import asyncio

    from proofpass.runner.health import State, examine

    colours = {State.OK: "green", State.NOTE: "yellow", State.PROBLEM: "red"}

    async def count_problems() -> int:
        problems = 0
        async for sign in examine(Home(home), SpecChoice(project, environment).project_choice(), base_url, browser):
            text = printable(" ".join(sign.text.split()))
            typer.echo(f"{typer.style(f'{sign.state:<8}', colours[sign.state])} {sign.subject:<13} {text}")
            problems += sign.state is State.PROBLEM
        return problems

    raise typer.Exit(Exit.FAILED if asyncio.run(count_problems()) else Exit.OK)
