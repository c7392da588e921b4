"""`proofpass challenge`."""

from typing import Annotated

import typer

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli.arguments import (
    DEFAULT_HOME,
    BaseUrl,
    BrowserPath,
    Environment,
    HomePath,
    Names,
    NotTags,
    ProjectPath,
    SpecChoice,
    SpecPaths,
    Tags,
    Variables,
    issuer_key,
    read_specs,
)
from proofpass.cli.exits import Exit, file_errors, wrong_call
from proofpass.cli.outputs import JsonFile, Outputs
from proofpass.cli.telling import say, write_json
from proofpass.home import Home

_WARNING = (
    "This runs each spec many times, and repeats its writes each time. Some runs break off half-way, so use an app "
    "whose data you can lose."
)


def challenge(
    paths: SpecPaths,
    base_url: BaseUrl = "",
    variables: Variables = None,
    home: HomePath = DEFAULT_HOME,
    json_file: JsonFile = None,
    min_score: Annotated[
        float, typer.Option(metavar="SHARE", min=0, max=1, help="The share of faults that each spec must notice.")
    ] = 1.0,
    values: Annotated[int, typer.Option(metavar="N", min=0, help="How many values to change in each step.")] = 3,
    allow_final: Annotated[bool, typer.Option("--allow-final", help="Repeat the final steps too.")] = False,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="How many faults run at once. Default: one, unless the spec only reads."),
    ] = None,
    build: Annotated[str, typer.Option(metavar="ID", help="The build under test, for the certificate.")] = "",
    browser: BrowserPath = "",
    project: ProjectPath = None,
    environment: Environment = "",
    tags: Tags = None,
    not_tags: NotTags = None,
    names: Names = None,
) -> None:
    """Show whether passing specs can fail, by injecting one fault at a time. It repeats their writes.

    Exits 0 when every score reaches --min-score, 1 when any does not, 3 when a spec could not be scored, 2 for a wrong
    call, an unreadable spec or no browser.
    """
    import asyncio

    from proofpass.challenge.challenger import Challenger
    from proofpass.challenge.report import as_json
    from proofpass.runner.options import RunOptions

    specs = read_specs(paths, base_url, variables, SpecChoice(project, environment, tags, not_tags, names))
    options = RunOptions(Home(home), build=build, workers=workers or 0, browser=browser)
    challenger = Challenger(options, issuer_key(options.home), say, values=values, allow_final=allow_final)
    if json_file:
        Outputs(json_file).clear()
    say(_WARNING + " Final steps are repeated too." * allow_final)
    try:
        with file_errors(f"--home {home} cannot be written"):
            done = asyncio.run(challenger.challenge_all(specs))
    except BrowserNotFound as error:
        wrong_call(str(error))
    write_json(json_file, as_json(done))
    shares = [each.score.share if each.score else None for each in done]
    if any(share is not None and not share >= min_score for share in shares):
        raise typer.Exit(Exit.FAILED)
    raise typer.Exit(Exit.INCOMPLETE if None in shares else Exit.OK)
