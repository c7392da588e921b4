"""`proofpass init`."""

import re
import shlex
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.arguments import DEFAULT_HOME, BrowserPath, HomePath
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.home import Home
from proofpass.reports.printable import printable
from proofpass.text.addresses import origin_of


def init(
    url: Annotated[str, typer.Argument(metavar="URL", help="A page of your app.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: a file in specs/, named for the page.")
    ] = None,
    home: HomePath = DEFAULT_HOME,
    browser: BrowserPath = "",
) -> None:
    """Write a first spec that passes on a page, and a proofpass.yaml if there is none. No file is replaced.

    Exits 0, or 3 when the page gives no spec that passes, or 2 for a wrong call.
    """
    import asyncio

    from proofpass.runner.calibrating import UnusableCalibration
    from proofpass.runner.options import ReplayUse, RunOptions
    from proofpass.runner.starting import NoStart, first_spec
    from proofpass.spec.errors import SpecError
    from proofpass.spec.project import Project, find_project_file, read_project
    from proofpass.spec.sources import PROJECT_NAMES, YAML_SUFFIXES, Sources
    from proofpass.spec.starter import project_text

    if not origin_of(url):
        wrong_call(f"`{url}` is not a web address. Begin it with http:// or https://.")
    if urlsplit(url).username:
        wrong_call("The address holds a user name. Put `basic_auth` in proofpass.yaml instead.")
    path = out or Path("specs") / f"{_stem(url)}.yaml"
    if path.suffix not in YAML_SUFFIXES or path.name in PROJECT_NAMES:
        wrong_call(f"A spec cannot be called {path}. Give --out a name like specs/home.yaml.")
    if path.exists():
        wrong_call(f"{path} is there already. Name another file with --out.")
    try:
        file = find_project_file(path.parent)
        project = read_project(file, "", Sources()) if file else Project(base_url=origin_of(url))
        options = RunOptions(Home(home), replay=ReplayUse.OFF, browser=browser)
        text = asyncio.run(first_spec(url, path, project, options))
    except (SpecError, BrowserNotFound, UnusableCalibration) as error:
        wrong_call(str(error))
    except NoStart as error:
        complain(f"No spec was written for {url}: {str(error).rstrip('.')}.")
        raise typer.Exit(Exit.INCOMPLETE) from None
    _create(path, text)
    if file is None:
        _create(Path(PROJECT_NAMES[0]), project_text(project.base_url))
    typer.echo("\n".join(["", *map(printable, text.splitlines()), ""]))
    typer.echo(printable(f"It passes. Run it with: proofpass run {shlex.quote(str(path))}"))
    typer.echo(printable(f"To add steps by using your app, open the studio: proofpass studio {shlex.quote(str(path))}"))


def _stem(url: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", urlsplit(url).path.lower()))[:60].replace("proofpass", "page") or "home"


def _create(path: Path, text: str) -> None:
    with file_errors(f"{path} cannot be written"):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    typer.echo(printable(f"Wrote {path}"))
