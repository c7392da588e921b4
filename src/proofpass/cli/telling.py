"""How `challenge` and `verify` tell their results."""

from pathlib import Path

import typer

from proofpass.cli.exits import file_errors
from proofpass.files import write_atomically
from proofpass.reports.printable import printable


def say(line: str) -> None:
    typer.echo(printable(line))


def write_json(file: Path | None, data: bytes) -> None:
    if file:
        with file_errors(f"--json {file} cannot be written"):
            write_atomically(file, data)
