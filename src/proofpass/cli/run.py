"""`proofpass run`."""

import os
import secrets
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from proofpass.browser.discovery import BrowserNotFound, find_browsers
from proofpass.cli import models
from proofpass.cli.arguments import (
    DEFAULT_HOME,
    BaseUrl,
    BrowserPath,
    Environment,
    HomePath,
    Names,
    NotTags,
    ProjectPath,
    ShardText,
    SpecChoice,
    SpecPaths,
    Tags,
    Variables,
    issuer_key,
    read_specs,
)
from proofpass.cli.exits import file_errors, wrong_call
from proofpass.cli.outputs import CtrfFile, HtmlFile, JsonFile, JunitFile, Outputs
from proofpass.cli.remote import ServerUrl, run_on_server
from proofpass.home import Home
from proofpass.pilot.model.choice import DEFAULT_TIMEOUT, DEFAULT_TOKENS, ModelChoice, PilotChoice, Thinking
from proofpass.record.policy import Mode

if TYPE_CHECKING:
    from proofpass.pilot.model.pilot import ModelPilot


def run(
    paths: SpecPaths,
    base_url: BaseUrl = "",
    variables: Variables = None,
    home: HomePath = DEFAULT_HOME,
    project: ProjectPath = None,
    environment: Environment = "",
    tags: Tags = None,
    not_tags: NotTags = None,
    names: Names = None,
    shard: ShardText = "",
    json_file: JsonFile = None,
    junit: JunitFile = None,
    ctrf: CtrfFile = None,
    html: HtmlFile = None,
    mode: Annotated[Mode, typer.Option(help="Whether the gates change a verdict, or only mark it.")] = Mode.ENFORCE,
    build: Annotated[str, typer.Option(metavar="ID", help="The build under test, for the certificate.")] = "",
    repeat: Annotated[int, typer.Option(metavar="N", min=1, help="Run each spec this many times.")] = 1,
    confirm: Annotated[int, typer.Option(metavar="N", min=0, help="Run a failed spec up to N more times.")] = 0,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="How many runs go at once. Default: what the machine bears.")
    ] = None,
    no_replay: Annotated[bool, typer.Option("--no-replay", help="Neither read nor write replay files.")] = False,
    frozen: Annotated[bool, typer.Option("--frozen", help="Read replay files, and change none.")] = False,
    headed: Annotated[bool, typer.Option("--headed", help="Show the browser's window.")] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Leave a Playwright trace in each run's folder.")] = False,
    server: ServerUrl = "",
    browser: BrowserPath = "",
    model: models.ModelName = "",
    pilot: models.Pilot = PilotChoice.AUTO,
    gateway: models.GatewayUrl = "",
    price: models.PriceText = "",
    budget_tokens: models.BudgetTokens = DEFAULT_TOKENS,
    budget_cost: models.BudgetCost = "",
    model_timeout: models.ModelTimeout = DEFAULT_TIMEOUT,
    max_output_tokens: models.OutputTokens = None,
    effort: models.EffortLevel = None,
) -> None:
    """Run specs in a browser, and sign a certificate for each run.

    Exits 0 when all passed, 1 when any failed, 3 when none failed and any is incomplete, 2 for a wrong call, an
    unreadable spec or no browser.
    """
    from proofpass.cli.hints import TeachingHint
    from proofpass.cli.reporting import run_and_report
    from proofpass.runner.options import ReplayUse, RunOptions

    outputs = Outputs(json_file, junit, ctrf, html)
    outputs.clear()
    which = SpecChoice(project, environment, tags, not_tags, names, shard)
    replay = ReplayUse.OFF if no_replay else ReplayUse.FROZEN if frozen else ReplayUse.LEARN
    options = RunOptions(
        home=Home(home),
        mode=mode,
        build=build,
        call=secrets.token_hex(8),
        repeat=repeat,
        workers=workers or (1 if headed else 0),
        replay=replay,
        browser=browser,
        confirm=confirm,
        headed=headed,
        trace=trace,
    )
    needs_model = bool(model) or pilot is PilotChoice.MODEL
    if server:
        _refuse_local(model=needs_model, browser=browser, workers=workers, confirm=confirm, headed=headed, trace=trace)
        report = partial(run_and_report, options=options, outputs=outputs, shard=shard)
        raise typer.Exit(
            run_on_server(
                server, paths, variables, which, base_url, options, lambda specs, events: report(specs, events=events)
            )
        )
    if headed and sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        wrong_call("--headed needs a screen, and neither DISPLAY nor WAYLAND_DISPLAY is set. Try --trace instead.")
    specs = read_specs(paths, base_url, variables, which)
    try:
        find_browsers(browser)
        prepare_home(options.home)
        if needs_model:
            thinking = Thinking(max_output_tokens, effort)
            choice = ModelChoice(model, pilot, gateway, price, budget_tokens, budget_cost, model_timeout, thinking)
            options = replace(options, outside_pilot=pilots_of(choice, options.home))
        # What a model has just left open, or what no replay file is read for, is not for `teach` to resolve.
        hint = (
            None
            if options.outside_pilot or no_replay
            else TeachingHint(paths, base_url, variables, home, which, browser)
        )
        raise typer.Exit(run_and_report(specs, options, outputs, shard, hint=hint))
    except BrowserNotFound as error:
        wrong_call(str(error))


def _refuse_local(**options: object) -> None:
    for name, given in options.items():
        if given:
            wrong_call(f"--{name} is for runs on this machine, and cannot go with --server.")


def pilots_of(choice: ModelChoice, home: Home) -> "Callable[[], ModelPilot] | None":
    from proofpass.pilot.model.assembly import model_pilots
    from proofpass.pilot.model.settings import WrongSetting

    try:
        return model_pilots(choice, os.environ, issuer_key(home))
    except WrongSetting as error:
        wrong_call(str(error))


def prepare_home(home: Home) -> None:
    from proofpass.runner.calibrating import UnusableCalibration, fitted_for

    with file_errors(f"--home {home.path} cannot be written"):
        home.prepare()
        home.runs_folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=home.runs_folder).close()
    issuer_key(home)
    try:
        fitted_for(home)
    except UnusableCalibration as error:
        wrong_call(str(error))
