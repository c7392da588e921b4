import os
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest
from history.past_runs import certify, recorded
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.history.index import Index
from proofpass.home import Home
from proofpass.record.policy import Mode, Policy

KEPT = ("replay/a.json", "baselines/a/b.png", "calibration/calibration.json", "runs/running/trace.zip")


@pytest.fixture
def home(tmp_path):
    """Each run is named for its test, its age in days and its verdict, and takes a little over 100 KB."""
    home = Home(tmp_path)
    for name in ("a9P", "a8P", "b7F", "a6F", "a1F"):
        began = (datetime.now(UTC) - timedelta(days=int(name[1]))).isoformat(timespec="seconds")
        certificate = certify(home, recorded(name[2], run_id=name, spec_path=f"{name[0]}.yaml", time=began, build=""))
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


def age(path, days):
    os.utime(path, (time.time() - days * 86400,) * 2)


def test_only_folders_that_a_run_made_are_deleted(home):
    runs, remains = home.runs_folder, "20200101-000000-0000000"
    shutil.copytree(runs / "a9P", runs / "keep-for-audit")
    (runs / "link").symlink_to(runs / "keep-for-audit")
    foreign = ("experiment/model.ckpt", "tls/certificate.json", f"{remains}a/notes.txt", f"{remains}b/certificate.json")
    for name in (*foreign, f"{remains}c/trace.zip", f"{remains}d/trace.zip"):
        (runs / name).parent.mkdir()
        (runs / name).write_text("{}")
    (runs / "empty").mkdir()
    for folder in set(runs.iterdir()) - {runs / f"{remains}d"}:
        age(folder, 40)
    assert "Deleted 6 runs" in prune(home, "--keep", "0", "--max-size", "1KB", "--last-passes").stdout
    kept = {name.partition("/")[0] for name in foreign} | {"keep-for-audit", "link", "empty", "running", f"{remains}d"}
    assert {path.name for path in runs.iterdir()} == kept


def ran(home, name, letter, days, build, **started):
    began = (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")
    certify(home, recorded(letter, run_id=name, time=began, build=build, **started))


def left_after(home, arguments):
    assert prune(home, *arguments.split()).exit_code == 0
    return " ".join(sorted(path.name for path in home.runs_folder.iterdir()))


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ("--keep 1", "1F 2F-later 2P"),
        ("--max-size 1KB", "1F 2F-later 2P"),
        ("--keep 0 --last-passes", "1F 2F-later"),
        ("--older-than 30d", "2F-later 2P"),
        ("--older-than 30d --last-passes", "2F-later 2P"),
        ("--older-than 1d", "2F-later 2P"),
        ("--older-than 1d --last-passes", ""),
    ],
)
def test_a_builds_failure_goes_only_for_its_age_and_with_the_whole_build(tmp_path, arguments, left):
    home = Home(tmp_path)
    for name, days in (("1F", 50), ("1P", 49), ("2F", 41), ("2F-later", 40), ("2P", 2)):
        ran(home, name, name[1], days, name[0])
    assert left_after(home, arguments) == left


def test_each_failure_that_the_gate_tells_apart_stays_and_so_does_a_dispute(tmp_path):
    home = Home(tmp_path)
    ran(home, "as-written", "F", 9, "1")
    ran(home, "edited", "F", 8, "1", spec_text="# edited")
    ran(home, "laxer", "F", 7, "1", conditions=("masks=main",))
    ran(home, "disputed", "E", 6, "1", spec_path="b.yaml", policy=Policy(Mode.REPORT_ONLY))
    ran(home, "incomplete", "E", 5, "1", spec_path="b.yaml")
    ran(home, "passed", "P", 4, "1")
    assert left_after(home, "--keep 0 --older-than 1d") == "as-written disputed edited laxer passed"


def test_a_copy_of_a_pass_keeps_its_builds_failure(tmp_path):
    home = Home(tmp_path)
    ran(home, "failed", "F", 9, "1")
    ran(home, "passed", "P", 8, "1")
    shutil.copytree(home.runs_folder / "passed", home.runs_folder / "copy")
    assert left_after(home, "--older-than 1d --last-passes") == "copy failed"
