"""`proofpass worker`: the workers' evaluation at a small size, with real processes on a real PostgreSQL."""

import os
import subprocess
import sys
from pathlib import Path

from postgres_server import required_programs
from typer.testing import CliRunner

from proofpass.cli import application

TESTS = Path(__file__).parents[1]


def test_each_run_ends_once_though_workers_and_the_server_are_killed(runner):
    required_programs()
    paths = os.pathsep.join(filter(None, [str(TESTS), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-m", "evaluation.server_workers", "--runs", "6", "--lease", "10"],
        cwd=TESTS.parent,
        env=os.environ | {"PYTHONPATH": paths},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "incomplete; attempts: 1; writes: 1" in done.stdout
    assert "passed; attempts: 2; writes: 2" in done.stdout


def test_a_worker_does_not_make_a_database_of_its_own(tmp_path):
    result = CliRunner().invoke(application(), ["worker", "--home", str(tmp_path)])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "Start `proofpass serve` first" in result.stderr
