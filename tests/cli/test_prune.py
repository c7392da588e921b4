from datetime import UTC, datetime, timedelta

import pytest
from history.past_runs import certify, recorded
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.history.index import Index
from proofpass.home import Home

KEPT = ("replay/a.json", "baselines/a/b.png", "calibration/calibration.json", "runs/running/trace.zip")


@pytest.fixture
def home(tmp_path):
    """Each run is named for its test, its age in days and its verdict, and takes a little over 100 KB."""
    home = Home(tmp_path)
    for name in ("a9P", "a8P", "b7F", "a6F", "a1F"):
        time = (datetime.now(UTC) - timedelta(days=int(name[1]))).isoformat(timespec="seconds")
        certificate = certify(home, recorded(name[2], run_id=name, spec_path=f"{name[0]}.yaml", time=time))
        certificate.with_name("report.html").write_bytes(bytes(100_000))
    for name in KEPT:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("kept")
    return home


def prune(home, *arguments):
    return CliRunner().invoke(application(), ["prune", "--home", str(home.path), *arguments], catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ("--keep 1", "a1F a8P b7F"),
        ("--keep 0", "a8P"),
        ("--keep 1 --last-passes", "a1F b7F"),
        ("--older-than 48h", "a1F a8P"),
        ("--max-size 350KB", "a1F a6F a8P"),
        ("--keep 2 --max-size 250kb", "a1F a8P"),
        ("--keep 0 --dry-run", "a1F a6F a8P a9P b7F"),
    ],
)
def test_what_each_limit_leaves(home, arguments, left):
    assert prune(home, *arguments.split()).exit_code == 0
    assert sorted(path.parent.name for path in home.runs_folder.glob("*/certificate.json")) == left.split()
    assert sorted(name for name, _ in Index(home).every_run()) == left.split()
    assert all((home.path / name).exists() for name in KEPT)
    assert home.key_file.exists()


def test_a_dry_run_lists_what_would_go_and_a_size_that_is_missed_is_said(home):
    said = prune(home, "--max-size", "1KB", "--dry-run").stdout
    assert "a9P  a.yaml" in said
    assert "Would delete 4 runs (0.4 MB), leaving 1 (0.1 MB).\nThat is over --max-size" in said


@pytest.mark.parametrize("arguments", ["", "--older-than 30", "--older-than 3m", "--max-size -1GB", "--keep -1"])
def test_no_limit_or_an_unclear_one_deletes_nothing(home, arguments):
    assert prune(home, *arguments.split()).exit_code == 2
    assert len(list(home.runs_folder.glob("*/certificate.json"))) == 5
