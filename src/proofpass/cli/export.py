"""`proofpass export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.arguments import (
    DEFAULT_HOME,
    BaseUrl,
    BrowserPath,
    Environment,
    HomePath,
    Names,
    ProjectPath,
    SpecChoice,
    SpecPaths,
    Tags,
    Variables,
    read_specs,
)
from proofpass.cli.exits import Exit, complain, file_errors, wrong_call
from proofpass.home import Home
from proofpass.reports.printable import printable

if TYPE_CHECKING:
    from proofpass.runner.options import RunOptions
    from proofpass.spec.model import Spec


def export(
    paths: SpecPaths,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the tests.")] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Replace tests that are there.")] = False,
    base_url: BaseUrl = "",
    variables: Variables = None,
    home: HomePath = DEFAULT_HOME,
    project: ProjectPath = None,
    environment: Environment = "",
    tags: Tags = None,
    names: Names = None,
    browser: BrowserPath = "",
) -> None:
    """Run specs once, and write each as a plain Playwright test for pytest.

    Exits 0 when all were written in full, 1 when a spec failed, 3 when one was refused or has a part that must be
    written by hand, 2 for a wrong call.
    """
    import asyncio

    from proofpass.export.module import function_name
    from proofpass.runner.calibrating import UnusableCalibration
    from proofpass.runner.options import ReplayUse, RunOptions

    choice = SpecChoice(project, environment, tags, names=names)
    files: dict[Path, Spec] = {}
    for spec in read_specs(paths, base_url, variables, choice):
        stems = (function_name(spec) + f"_{number}" * (number > 1) for number in range(1, len(files) + 2))
        files[next(file for stem in stems if (file := out / f"{stem}.py") not in files)] = spec
    for file in (file for file in files if file.exists() and not force):
        wrong_call(f"{file} is there already. Give another --out, or --force to replace it.")
    with file_errors(f"--out {out} cannot be made"):
        out.mkdir(parents=True, exist_ok=True)
    options = RunOptions(Home(home), replay=ReplayUse.FROZEN, browser=browser)
    try:
        codes = asyncio.run(_export_all(files, choice, options))
    except (BrowserNotFound, UnusableCalibration) as error:
        wrong_call(str(error))
    raise typer.Exit(Exit.FAILED if Exit.FAILED in codes else max(codes))


async def _export_all(files: "dict[Path, Spec]", choice: SpecChoice, options: "RunOptions") -> list[Exit]:
    from proofpass.api.reading import Circumstances
    from proofpass.browser.launch import launch
    from proofpass.export import exporting
    from proofpass.files import write_atomically
    from proofpass.record.events import Verdict

    codes = []
    async with launch(options.browser) as chromium:
        for file, spec in files.items():
            sources = Circumstances(choice.project_choice()).secret_sources(spec)
            try:
                exported = await exporting.export(spec, sources, file.parent, options, chromium)
            except exporting.Unexportable as error:
                complain(f"{spec.key} was not exported: {error}")
                codes.append(Exit.FAILED if error.verdict is Verdict.FAILED else Exit.INCOMPLETE)
                continue
            with file_errors(f"{file} cannot be written"):
                write_atomically(file, exported.text.encode())
            typer.echo(printable(f"{spec.key} → {file}"))
            if exported.environment:
                typer.echo(f"  It holds no password or token. Set {', '.join(exported.environment)} to run it.")
            for gap in exported.gaps:
                complain(f"  Not exported: {gap}. The test fails there until you write that part.")
            codes.append(Exit.INCOMPLETE if exported.gaps else Exit.OK)
    return codes
