"""Where a command's results go: the terminal, and the file of `--json`."""

from pathlib import Path
from typing import Annotated

import typer

from proofpass.cli.exits import file_errors, wrong_call
from proofpass.files import is_stream, write_atomically
from proofpass.reports.printable import printable

JsonFile = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Write the results here.")]


def say(line: str) -> None:
    typer.echo(printable(line))


def clear_json(file: Path | None) -> None:
    """Proves that the file can be written, and leaves no earlier results to be taken for this call's."""
    if file is None:
        return
    if file.suffix.lower() in (".yaml", ".yml", ".feature", ".pem") or file.name == "certificate.json":
        wrong_call(f"--json {file} is named like a spec, a key or a certificate. Name another .json file.")
    with file_errors(f"--json {file} cannot be written"):
        if is_stream(file):
            file.stat()
        else:
            write_atomically(file, b"")
            file.resolve().unlink()


def write_json(file: Path | None, data: bytes) -> None:
    if file:
        with file_errors(f"--json {file} cannot be written"):
            write_atomically(file, data)
