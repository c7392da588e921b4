"""The `run` command round a stand-in for the runner."""

import asyncio
import gc
import json
import signal
import sys
import weakref
from dataclasses import replace
from pathlib import Path

import pytest
from sample_runs import SPEC_TEXT, finished, judgement
from typer.testing import CliRunner

from proofpass.browser.discovery import BrowserNotFound
from proofpass.cli import application, reporting
from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.record.policy import Mode
from proofpass.runner.options import ReplayUse, RunOptions

PASSED, FAILED, INCOMPLETE = Verdict.PASSED, Verdict.FAILED, Verdict.INCOMPLETE


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PROOFPASS_BROWSER", raising=False)
    for name in ("a.yaml", "b.yaml"):
        Path(name).write_text(SPEC_TEXT)


@pytest.fixture
def runner(monkeypatch):
    """Gives the specs these verdicts, last spec first, and then does `afterwards`. Returns the calls that it got."""

    def install(*verdicts, afterwards=lambda: None):
        calls = []

        async def run_specs(specs, options):
            calls.append((specs, options))
            for spec, verdict in zip(reversed(specs), verdicts, strict=False):
                yield finished(judgement(verdict), spec=spec, folder=options.home.run_folder(spec.path.stem))
            afterwards()
            await asyncio.sleep(0)

        monkeypatch.setattr(reporting, "run_specs", run_specs)
        return calls

    return install


def run(*arguments):
    return CliRunner().invoke(application(), ["run", *arguments], catch_exceptions=False)


def results():
    return json.loads(Path("out.json").read_text())


def raising(error):
    def afterwards():
        raise error

    return afterwards


@pytest.mark.parametrize(
    ("verdicts", "code"), [((PASSED, PASSED), 0), ((INCOMPLETE, FAILED), 1), ((PASSED, INCOMPLETE), 3)]
)
def test_the_exit_code_and_the_results_in_the_order_of_the_specs(runner, verdicts, code):
    runner(*verdicts)
    assert run(".", "--json", "out.json").exit_code == code
    assert (results()["format"], results()["complete"]) == (1, True)
    got = [(entry["spec"], entry["verdict"]) for entry in results()["runs"]]
    assert got == [("a.yaml", verdicts[1]), ("b.yaml", verdicts[0])]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a screen")
def test_headed_with_no_screen_says_so(runner, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    calls, result = runner(PASSED), run("a.yaml", "--headed")
    assert (result.exit_code, calls) == (2, [])
    assert "--headed needs a screen" in result.stderr


def test_the_flags_reach_the_runner(runner, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    calls = runner(PASSED)
    run("a.yaml")
    run("a.yaml", "--frozen", "--no-replay")
    flags = ["--home", "h", "--mode", "report-only", "--build", "7", "--repeat", "2", "--workers", "3", "--frozen"]
    run("a.yaml", "--headed", "--trace", "--confirm", "2")
    run("a.yaml", *flags, "--browser", sys.executable, "--var", "sum=1+1=2", "--base-url", "http://app.test")
    assert len({options.call for _, options in calls}) == len(calls)
    assert [replace(options, call="") for _, options in calls] == [
        RunOptions(Home(Path(".proofpass")), workers=0),
        RunOptions(Home(Path(".proofpass")), workers=0, replay=ReplayUse.OFF),
        RunOptions(Home(Path(".proofpass")), workers=1, headed=True, trace=True, confirm=2),
        RunOptions(Home(Path("h")), Mode.REPORT_ONLY, "7", "", 2, 3, ReplayUse.FROZEN, sys.executable),
    ]
    [spec] = calls[-1][0]
    assert (spec.variables["sum"], spec.base_url) == ("1+1=2", "http://app.test")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.yaml"], "missing.yaml: cannot be read"),
        (["--var", "hunter2"], "--var number 1 is not NAME=VALUE"),
        (["--var", "a=1", "--var", "=hunter2"], "--var number 2 is not NAME=VALUE"),
        (["--workers", "0"], "--workers"),
        (["--repeat", "0"], "--repeat"),
        (["--mode", "lenient"], "--mode"),
        (["--json", "a.yaml/out.json"], "cannot be written"),
        (["--json", "."], "--json . cannot be written"),
        (["--json", "b.yaml"], "is named like a spec"),
        (["--home", "a.yaml"], "--home a.yaml cannot be written"),
        (["--browser", "no-such-browser"], "--browser names `no-such-browser`"),
    ],
)
def test_a_wrong_call_exits_2_before_any_run(runner, arguments, message):
    calls = runner(PASSED)
    result = run("a.yaml", *arguments)
    assert (result.exit_code, calls) == (2, [])
    assert message in result.stderr
    assert "hunter2" not in result.output


def test_a_damaged_key_exits_2_before_any_run(runner):
    calls, key_file = runner(PASSED), Home(Path(".proofpass")).key_file
    key_file.parent.mkdir(parents=True)
    key_file.write_text("damaged")
    result = run("a.yaml")
    assert (result.exit_code, calls) == (2, [])
    assert "Restore it" in result.stderr


def test_no_browser_exits_2_and_leaves_no_earlier_results(runner):
    runner(afterwards=raising(BrowserNotFound()))
    Path("out.json").write_text("earlier")
    result = run("a.yaml", "--json", "out.json")
    assert result.exit_code == 2
    assert result.stderr.startswith("No browser was found. Install")
    assert not Path("out.json").exists()


@pytest.mark.parametrize(
    ("afterwards", "code"),
    [
        (lambda: signal.raise_signal(signal.SIGINT), 130),
        (raising(OSError(28, "No space left on device")), 3),
        (raising(RuntimeError()), 3),
        (lambda: None, 3),
    ],
    ids=["ctrl-c", "disk full", "fault", "runs missing"],
)
def test_a_call_that_ends_early_keeps_its_finished_runs_and_is_no_pass(runner, afterwards, code):
    runner(PASSED, afterwards=afterwards)
    result = run(".", "--json", "out.json")
    assert result.exit_code == code
    assert "1 of 2 runs did not finish" in result.stdout
    assert (results()["complete"], len(results()["runs"])) == (False, 1)


def test_a_record_is_let_go_once_reported(monkeypatch):
    records, alive = [], []

    def watched(event):
        records.append(weakref.ref(event.record))
        return event

    async def run_specs(specs, options):
        for spec in specs:
            gc.collect()
            alive.append(sum(record() is not None for record in records))
            yield watched(finished(judgement(PASSED), spec=spec, folder=options.home.run_folder(spec.path.stem)))

    monkeypatch.setattr(reporting, "run_specs", run_specs)
    run(".")
    assert alive == [0, 0]
