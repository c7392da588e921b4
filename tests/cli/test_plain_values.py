"""The short cut gives what Typer's own conversion gives, for every parameter of every command."""

import os
from pathlib import Path

import pytest
import typer

from proofpass.cli import application


def converted(convert, value, param, context):
    try:
        return convert().coerce(value, param=param, ctx=context)
    except typer.BadParameter as error:
        return error.message


@pytest.mark.parametrize("name", typer.main.get_command(application()).commands)
def test_converts_as_typer_does(name, tmp_path, monkeypatch):
    command = typer.main.get_command(application([name])).commands[name]
    context = command.make_context(name, [], resilient_parsing=True)
    (file := tmp_path / "file").touch()
    (locked := tmp_path / "locked").touch()
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and not (Path(path) == locked and mode))
    texts = ["", "0", "two words", "a\nb", "\udcff", *map(str, (tmp_path, file, locked, tmp_path / "missing"))]
    for param in command.params:
        given = [(text,) for text in texts] if param.multiple or param.nargs == -1 else texts
        for value in (None, param.default, *given):
            ours = converted(param.get_runtime_param, value, param, context)
            typers = converted(type(param).get_runtime_param.__get__(param), value, param, context)
            assert (ours, type(ours)) == (typers, type(typers)), (param.name, value)
