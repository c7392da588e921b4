"""Writes a folder of files, and loads it as the commands do."""

from pathlib import Path

import pytest

from proofpass.spec.errors import UnreadableSpecs
from proofpass.spec.loading import load_specs
from proofpass.spec.project import ProjectChoice
from proofpass.spec.variables import expand, resolve

SAVE = "url: /\nsteps: [Click Save]\n"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def load(files, *paths, environment="", **options):
    write(files)
    defaults = {"base_url": "http://app.test", "overrides": {}, "environ": {}}
    return load_specs(
        [*map(Path, paths or ["."])], **defaults | {"project": ProjectChoice(None, environment)} | options
    )


def fault(files, *paths, **options):
    """The one error, as its author sees it."""
    with pytest.raises(UnreadableSpecs) as raised:
        load(files, *paths, **options)
    (error,) = raised.value.errors
    return " ".join(str(error).split())


def filled(spec, text, **remembered):
    return expand(text, resolve(spec.variables, "abcdefgh") | remembered)


def told(spec, **remembered):
    """Each step as its number, its words and its expectations, with the variables filled in."""
    return [
        (step.number, *(filled(spec, str(text), **remembered) for text in (step.do or step.goto, *step.expectations)))
        for step in spec.steps
    ]
