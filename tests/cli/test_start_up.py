import subprocess
import sys

import pytest
import typer

from proofpass import __version__
from proofpass.cli import application
from proofpass.cli.summaries import SUMMARIES


def proofpass(*arguments, cwd):
    command = [sys.executable, "-X", "importtime", "-m", "proofpass.cli", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True)


def test_prints_the_version(tmp_path):
    assert proofpass("--version", cwd=tmp_path).stdout == f"proofpass {__version__}\n"


def test_the_overview_says_what_each_command_says():
    commands = typer.main.get_command(application()).commands
    assert list(SUMMARIES.items()) == [(name, each.get_short_help_str(200)) for name, each in commands.items()]


HEAVY = {"playwright", "proofpass.runner", "rich", "PIL", "jinja2", "ruamel", "asyncio"}


@pytest.mark.parametrize(
    ("call", "needless"),
    [
        ("--help", {"msgspec", "proofpass.cli.arguments"}),
        ("run --help", {"cryptography"}),
        ("key", {"proofpass.judge"}),
        ("verify public.pem --key public.pem", {"django", "simplemma"}),
    ],
)
def test_loads_nothing_heavy(tmp_path, call, needless):
    (tmp_path / "public.pem").write_text(proofpass("key", cwd=tmp_path).stdout)
    done = proofpass(*call.split(), cwd=tmp_path)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines() if line.startswith("import time:")}
    assert done.stdout or "Refused: " in done.stderr
    assert "proofpass.cli" in loaded
    assert not loaded & (HEAVY | needless)
