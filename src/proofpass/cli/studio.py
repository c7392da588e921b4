"""`proofpass studio`."""

import asyncio
import os
import sys
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import (
    DEFAULT_HOME,
    BaseUrl,
    BrowserPath,
    Environment,
    HomePath,
    ProjectPath,
    Variables,
    read_variables,
)
from proofpass.cli.exits import wrong_call
from proofpass.home import Home

if TYPE_CHECKING:
    from proofpass.runner.options import RunOptions
    from proofpass.studio.suite import Suite

_USUAL_FOLDER = Path("specs")


def studio(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[SPEC_OR_FOLDER]...", help="Spec files, or folders of them. Default: specs."),
    ] = None,
    base_url: BaseUrl = "",
    variables: Variables = None,
    home: HomePath = DEFAULT_HOME,
    project: ProjectPath = None,
    environment: Environment = "",
    browser: BrowserPath = "",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="On 127.0.0.1. Default: 8732 if it is free.")
    ] = None,
    by: Annotated[str, typer.Option(metavar="NAME", help="Who points, for the record. Default: this account.")] = "",
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
) -> None:
    """Write, debug and teach tests by pointing, in a local web page that shows the app live.

    It runs until Ctrl-C.
    """
    from proofpass.browser.discovery import BrowserNotFound
    from proofpass.cli.approve_taught import account_name
    from proofpass.cli.run import prepare_home
    from proofpass.cli.stopping import Signals
    from proofpass.runner.options import RunOptions
    from proofpass.spec.binding import Given
    from proofpass.spec.project import ProjectChoice
    from proofpass.studio.suite import Suite

    for missing in (path for path in paths or () if not path.exists()):
        wrong_call(f"There is no {missing}. Name spec files, or folders of them.")
    given = Given(base_url, read_variables(variables), os.environ)
    suite = Suite(paths or [_USUAL_FOLDER], given, ProjectChoice(project, environment))
    options, person = RunOptions(Home(home), browser=browser), by.strip() or account_name()
    prepare_home(options.home)
    try:
        with Signals() as signals:
            asyncio.run(signals.run(lambda: _serve(suite, options, person, port, opens=not no_open and _has_screen())))
    except BrowserNotFound as error:
        wrong_call(str(error))
    except OSError as error:
        wrong_call(f"The studio cannot listen on port {port}: {error.strerror or error}. Choose another with --port.")


def _has_screen() -> bool:
    """Without one, a browser for the terminal would take it over."""
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


async def _serve(suite: "Suite", options: "RunOptions", person: str, port: int | None, *, opens: bool) -> None:
    from proofpass.browser.launch import launch
    from proofpass.studio.server import serving
    from proofpass.studio.studio import Studio

    async with launch(options.browser) as chromium:
        opened = Studio(suite, options, chromium, person)
        async with opened.at_work(), serving(opened, port) as address:
            typer.echo(
                f"The studio is at {address}\nWhoever has that address can run and edit your specs. Ctrl-C ends it."
            )
            if opens:
                await asyncio.to_thread(webbrowser.open, address)
            await asyncio.Event().wait()
