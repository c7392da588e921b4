"""The `proofpass` command. A command imports what is slow only when it is called, so that the others stay quick."""

import atexit
import gc
import io
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from proofpass import __version__
from proofpass.cli.summaries import SUMMARIES

# Each command's module and function.
_COMMANDS = {
    "init": "init:init",
    "import": "import_cases:import_cases",
    "run": "run:run",
    "studio": "studio:studio",
    "teach": "teach:teach",
    "check": "check:check",
    "list": "check:list_tests",
    "inspect": "inspect_page:inspect",
    "approve": "approve:approve",
    "challenge": "challenge:challenge",
    "export": "export:export",
    "report": "report:report",
    "history": "history:history",
    "prune": "prune:prune",
    "label": "label:label",
    "calibrate": "calibrate:calibrate",
    "key": "key:key",
    "verify": "verify:verify",
    "serve": "serve:serve",
    "worker": "worker:worker",
    "push": "push:push",
    "agent": "agent:app",
    "mcp": "agent:mcp",
    "gateway": "gateway:gateway",
    "schema": "schema:schema",
    "doctor": "doctor:doctor",
    "demo": "demo:demo",
}


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"proofpass {__version__}")
        raise typer.Exit


def _proofpass(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """End-to-end web tests in plain language, with a proven and signed verdict."""


def application(names: Iterable[str] = _COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_proofpass,
        no_args_is_help=True,
        rich_markup_mode=None,
        # Typer's own tracebacks can show local variables, and those hold secrets.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        module, _, attribute = _COMMANDS[name].partition(":")
        command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _overview() -> typer.Typer:
    """Lists the commands, and can run none."""
    app = application(())
    for name, summary in SUMMARIES.items():
        app.command(name, help=summary)(lambda: None)
    return app


def main() -> None:
    # A page is thousands of small objects, and the collector would go over them again and again, and once more at exit.
    gc.set_threshold(50_000)
    gc.freeze()
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A page may be in any script, and a pipe in any encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    named = [name for name in sys.argv[1:2] if name in _COMMANDS]
    app = _overview() if sys.argv[1:] in (["--help"], ["-h"], ["--version"]) else application(named or _COMMANDS)
    app(prog_name="proofpass")
