"""`proofpass schema`."""

import json
from enum import StrEnum
from typing import Annotated

import typer


class FileKind(StrEnum):
    SPEC = "spec"
    FLOW = "flow"
    PROJECT = "project"


def schema(kind: Annotated[FileKind, typer.Argument(help="Which kind of file.")] = FileKind.SPEC) -> None:
    """Print a JSON Schema, for an editor to complete and check files with."""
    from proofpass.spec.schema import json_schema

    typer.echo(json.dumps(json_schema(kind), indent=2))
