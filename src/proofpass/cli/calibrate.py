"""`proofpass calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.cli.arguments import DEFAULT_HOME, Environment, HomePath, ProjectPath
from proofpass.cli.exits import Exit, file_errors, wrong_call
from proofpass.files import write_atomically
from proofpass.home import Home

if TYPE_CHECKING:
    from proofpass.spec.settings import Settings

_FINEST = 0.000001


def calibrate(
    target: Annotated[
        float | None,
        typer.Option(
            "--target",
            metavar="RATE",
            help="The highest share of broken cases that may pass, like 0.01. Default: the project's, else the last.",
        ),
    ] = None,
    level: Annotated[
        float | None,
        typer.Option("--level", metavar="LEVEL", help="How sure each bound is. Default: the last, at first 0.95."),
    ] = None,
    own_only: Annotated[bool, typer.Option("--own-only", help="Leave out the labels that proofpass ships.")] = False,
    home: HomePath = DEFAULT_HOME,
    project: ProjectPath = None,
    environment: Environment = "",
) -> None:
    """Measure each grade of evidence on the labelled runs, and pick the confidence floor.

    Later runs are judged by the result. Exits 0, or 3 where the labels cannot show that the target is met; 2 for a
    wrong call.
    """
    from proofpass.calibration import store, summary
    from proofpass.calibration.fitting import fit
    from proofpass.runner.calibrating import FORMAT, Fitted, UnusableCalibration, calibration_file, encode, fitted_for

    settings = _settings(project, environment)
    named, target = ("`false_pass_target`", settings.false_pass_target) if target is None else ("--target", target)
    for option, value, usual in ((named, target, "0.01 for 1%"), ("--level", level, "0.95 for 95%")):
        if value is not None and not _FINEST <= value < 1:
            wrong_call(f"{option} is a share from {_FINEST:f} to below 1, like {usual}.")
    place = Home(home)
    try:
        with file_errors(f"The labels in {home} cannot be read"):
            earlier, own = fitted_for(place), store.own_labels(place)
    except UnusableCalibration as error:
        wrong_call(str(error))
    shipped = () if own_only else store.shipped_labels()
    name = f"{sum(label.runs for label in own)} own and {sum(label.runs for label in shipped)} shipped labels"
    result = fit([*own, *shipped], name, target or earlier.target, level or earlier.calibration.level, earlier.floor)
    path = calibration_file(place)
    with file_errors(f"{path} cannot be written"):
        place.prepare()
        write_atomically(path, encode(Fitted(FORMAT, result.calibration, result.floor, result.target)))
    typer.echo("\n".join([f"Calibrated on {name}.", "", *summary.lines(result), f"Saved in {path}."]))
    if settings.floor is not None:
        typer.echo(f"The project file sets a floor of {settings.floor}, which runs use in place of this one.")
    if result.target is not None and not result.met:
        raise typer.Exit(Exit.INCOMPLETE)


def _settings(file: Path | None, environment: str) -> "Settings":
    from proofpass.spec.errors import SpecError
    from proofpass.spec.project import find_project_file, read_project
    from proofpass.spec.sources import Sources

    try:
        return read_project(file or find_project_file(Path()), environment, Sources()).layer.settings
    except SpecError as error:
        wrong_call(str(error))
