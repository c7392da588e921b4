"""`proofpass check` and `proofpass list`, which read specs and open no browser."""

from typing import Annotated

import typer

from proofpass.cli.arguments import (
    BaseUrl,
    Environment,
    Names,
    NotTags,
    ProjectPath,
    ShardText,
    SpecChoice,
    SpecPaths,
    Tags,
    Variables,
    list_specs,
    read_specs,
)
from proofpass.cli.exits import Exit
from proofpass.reports.printable import printable

# No page is opened, so a relative `url` needs no real base.
_ANY_BASE = "http://localhost"


def check(
    paths: SpecPaths,
    base_url: BaseUrl = "",
    variables: Variables = None,
    project: ProjectPath = None,
    environment: Environment = "",
    tags: Tags = None,
    not_tags: NotTags = None,
    names: Names = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what each phrase and sentence stands for.")] = False,
) -> None:
    """Find what is wrong with specs, without a browser.

    Exits 0 when nothing was found, 3 when a run would be incomplete, 2 for a wrong call or an unreadable spec.
    """
    from proofpass.runner.checking import remarks

    specs = read_specs(paths, base_url, variables, SpecChoice(project, environment, tags, not_tags, names), _ANY_BASE)
    # Data rows and scenarios share lines, and so remarks.
    found = dict.fromkeys((spec.path, remark) for spec in specs for remark in remarks(spec))
    for path, remark in found:
        if remark.advice or explain:
            typer.echo(printable(f"{path}:{remark.line}: {remark.text}"))
        if remark.advice:
            typer.echo(f"  {remark.advice}")
    problems = sum(bool(remark.advice) for _, remark in found)
    typer.echo(f"{len(specs)} spec{'s' * (len(specs) != 1)} read, {problems or 'no'} problem{'s' * (problems != 1)}")
    raise typer.Exit(Exit.INCOMPLETE if problems else Exit.OK)


def list_tests(
    paths: SpecPaths,
    project: ProjectPath = None,
    environment: Environment = "",
    tags: Tags = None,
    not_tags: NotTags = None,
    names: Names = None,
    shard: ShardText = "",
) -> None:
    """Print the key, name and tags of each test that `run` would run. Needs no secret or base URL."""
    for test in list_specs(paths, SpecChoice(project, environment, tags, not_tags, names, shard)):
        typer.echo("\t".join(map(printable, (test.key, test.name, " ".join(test.tags)))))
