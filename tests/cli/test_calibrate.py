import shutil
from pathlib import Path

import pytest
from msgspec import structs
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.calibration import store
from proofpass.calibration.fitting import tally
from proofpass.calibration.labels import Label, label_of
from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.home import Home
from proofpass.judge.verdict import judge
from proofpass.record.calibration import Grade
from proofpass.record.events import Verdict
from proofpass.record.policy import Policy
from proofpass.runner.calibrating import calibration_file, calibration_for, shipped
from proofpass.spec.settings import Settings

HOME = Home(Path(".proofpass"))


def proofpass(call):
    return CliRunner().invoke(application(), call.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for run_id, record in (
        ("passed-1", record_of_saving()),
        ("failed-1", record_of_saving("Nothing to keep")),
        ("incomplete-1", record_of_saving(changed=False)),
    ):
        record.events[0] = structs.replace(record.started, run_id=run_id)
        (HOME.run_folder(run_id) / "certificate.json").write_bytes(sign(record, load_or_create_key(HOME)))


@pytest.mark.parametrize(
    ("call", "broken", "false_pass"),
    [
        ("passed-1 right", False, False),
        (".proofpass/runs/passed-1/certificate.json wrong", True, True),
        (".proofpass/runs/failed-1 right", True, False),
        ("failed-1 wrong", False, False),
        ("incomplete-1 broken", True, False),
    ],
)
def test_a_label_says_whether_the_run_should_have_passed(call, broken, false_pass):
    assert proofpass(f"label {call}").exit_code == 0
    [label] = store.own_labels(HOME)
    assert (label.broken, label.is_false_pass) == (broken, false_pass)


def test_a_label_outlives_its_run_and_can_be_changed_or_forgotten():
    proofpass("label passed-1 wrong")
    shutil.rmtree(HOME.runs_folder)
    assert "1 of 1 independent broken cases" in proofpass("calibrate --own-only").stdout
    proofpass("label passed-1 right")
    assert [label.is_right for label in store.own_labels(HOME)] == [True]
    proofpass("label passed-1 forget")
    assert store.own_labels(HOME) == []


def test_a_run_below_the_floor_keeps_what_it_pointed_to():
    record = record_of_saving()
    record.events[0] = structs.replace(record.started, policy=Policy(floor=0.5))
    assert judge(record).shadow is Verdict.INCOMPLETE
    assert label_of(record.started, judge(record), broken=True).is_false_pass


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("label incomplete-1 right", "neither right nor wrong"),
        ("label nothing right", "neither a certificate nor a run"),
        ("label .proofpass/runs/passed-1 right --home other", "give --key"),
        ("calibrate --target 1", "like 0.01 for 1%"),
        ("calibrate --target nan", "like 0.01 for 1%"),
        ("calibrate --level 95", "like 0.95 for 95%"),
    ],
)
def test_a_wrong_call_names_its_cause_and_stores_nothing(call, message):
    done = proofpass(call)
    assert (done.exit_code, message in done.stderr) == (2, True)
    assert not list(Path().glob("*/calibration"))


@pytest.mark.parametrize("name", ["calibration.json", "labels/a.json"])
@pytest.mark.parametrize(("text", "message"), [("<<<<<<< HEAD", "is damaged"), ('{"format": 2}', "has format 2")])
def test_a_file_that_cannot_be_read_is_named_and_left_alone(name, text, message):
    path = calibration_file(HOME).parent / name
    path.parent.mkdir(parents=True)
    path.write_text(text)
    done = proofpass("calibrate")
    assert (done.exit_code, f"{path} {message}" in done.stderr, path.read_text()) == (2, True, text)


def test_says_how_many_labels_a_target_lacks_and_sets_the_floor_once_it_is_met():
    def label(at):
        caught = Label(f"{at}.yaml", str(at), True, Verdict.FAILED, (Grade.EXACT,))
        store.save(HOME, f"run-{at}", store.LabelledRun(1, Verdict.FAILED, caught))

    for at in range(58):
        label(at)
    short = proofpass("calibrate --target 0.05 --own-only")
    assert (short.exit_code, calibration_for(HOME, Settings())[1]) == (3, 0)
    assert "too few. It needs 59 independent broken cases, 1 more" in short.stdout
    label(58)
    enough = proofpass("calibrate --own-only")
    assert (enough.exit_code, calibration_for(HOME, Settings())[1]) == (0, 0.950492)
    assert "0 of 59 independent broken cases, so at most 4.96% at 95%" in enough.stdout
    assert calibration_for(HOME, Settings(floor=0.0))[1] == 0


def test_the_default_is_what_the_shipped_labels_give_and_has_no_floor():
    calibration, floor = calibration_for(HOME, Settings())
    assert (calibration, floor) == (tally(store.shipped_labels(), shipped().calibration.name), 0)


def test_the_target_comes_from_the_project_unless_it_is_given():
    Path("proofpass.yaml").write_text("confidence: {false_pass_target: 0.1%}")
    assert "needs 2995 independent" in proofpass("calibrate --own-only").stdout
    assert "needs 299 independent" in proofpass("calibrate --own-only --target 0.01").stdout
