"""The `proofpass` command. A command imports what is slow only when it is called, so that the others stay quick."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated

import typer

from proofpass import __version__
from proofpass.cli import agent, check, demo, gateway, inspect_page, key, run, verify

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    # Typer's own tracebacks can show local variables, and those hold secrets.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("run")(run.run)
app.command("check")(check.check)
app.command("inspect")(inspect_page.inspect)
app.command("key")(key.key)
app.command("verify")(verify.verify)
app.add_typer(agent.app, name="agent")
app.command("mcp")(agent.mcp)
app.command("gateway")(gateway.gateway)
app.command("demo")(demo.demo)
for _module in pkgutil.iter_modules(__path__):
    if _module.name != "__main__":
        for _name, _command in getattr(importlib.import_module(f"{__name__}.{_module.name}"), "COMMANDS", {}).items():
            app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"proofpass {__version__}")
        raise typer.Exit


@app.callback()
def _proofpass(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """End-to-end web tests in plain language, with a proven and signed verdict."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A page may be in any script, and a pipe in any encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="proofpass")
