"""The commands of `python -m evaluation.decisions`."""

import asyncio
from typing import Annotated

import typer

from evaluation.decisions import labels, pages, showing
from evaluation.figures import table

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@commands.command()
def capture(app: str, name: str, address: str, steps: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Store the page that these steps lead to, from this address."""
    from evaluation.decisions.capturing import page_after

    pages.store(app, name, asyncio.run(page_after(address, steps or [])))


@commands.command()
def show(app: str, name: Annotated[str, typer.Argument()] = "") -> None:
    """Print an app's stored pages, or one of them, for a labeller."""
    for each in [name] if name else pages.names_of(app):
        print(f"\n== {each}", *showing.lines(pages.load(app, each)), sep="\n")


@commands.command()
def check(apps: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    """Check the form of the labels, and count them. It says nothing of how the product does on them."""
    for app in apps or labels.apps():
        try:
            found = list(labels.decisions_of(app))
        except labels.WrongLabel as error:
            raise SystemExit(str(error)) from None
        absent = sum(not each.right and not each.is_ambiguous for each in found)
        labelled = {each.page_name for each in found}
        print(f"{app}: {len(found)} steps, {absent} absent, on {len(labelled)} of {len(pages.names_of(app))} pages")


@commands.command()
def fit() -> None:
    """Fit the ranker's weights and its margin on all labels, and write them into the package."""
    from evaluation.decisions import fitting, measuring

    fitting.write(measuring.fitted_model(labels.every_decision()))


@commands.command()
def measure(misses: Annotated[bool, typer.Option(help="List each step that went wrong.")] = False) -> None:
    """Print the figures, leaving one app out. Exits 1 if the shipped weights miss what they are held to."""
    from evaluation.decisions import fitting, measuring
    from proofpass.grounding.controls.ranking import shipped_model

    decisions = labels.every_decision()
    results = list(measuring.leaving_each_app_out(decisions, fitting.table_of(decisions), shipped_model().likely))
    for each in results if misses else ():
        if each.is_wrong or (each.decision.right and not each.is_among(1)):
            print("wrong action" if each.is_wrong else "not first", each, sep=": ")
    title = f"{len(decisions)} decisions on {len(labels.apps())} apps, each app left out of its own fit"
    print(*table(title, measuring.figures_of(results)), sep="\n")
    print(*table("Hints", measuring.hint_figures(results, shipped_model())), sep="\n")
    if short := measuring.misses_of([measuring.decide(each, shipped_model()) for each in decisions]):
        raise SystemExit("\n".join(["With the shipped weights:", *short]))


if __name__ == "__main__":
    commands()
