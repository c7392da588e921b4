"""`proofpass run` writes a report for each run, round a stand-in for the runner."""

import json
from pathlib import Path

import pytest
from sample_runs import SPEC, finished, judgement

from proofpass.cli import reporting
from proofpass.cli.exits import Exit
from proofpass.cli.outputs import Outputs
from proofpass.home import Home
from proofpass.record.events import Verdict
from proofpass.runner.options import RunOptions


@pytest.fixture
def run_twice(tmp_path, monkeypatch):
    async def run_specs(specs, options):
        for name in ("first", "second"):
            yield finished(judgement(Verdict.PASSED), folder=options.home.run_folder(name))

    def run():
        code = reporting.run_and_report([SPEC], RunOptions(Home(tmp_path), repeat=2), Outputs(tmp_path / "out.json"))
        return code, [entry["report"] for entry in json.loads((tmp_path / "out.json").read_text())["runs"]]

    monkeypatch.setattr(reporting, "run_specs", run_specs)
    return run


def test_the_results_name_each_report(run_twice, tmp_path):
    _, reports = run_twice()
    assert reports == [str(tmp_path / "runs" / name / "report.html") for name in ("first", "second")]
    assert "<title>Passed: Saving</title>" in Path(reports[0]).read_text(encoding="utf-8")


def test_a_report_that_cannot_be_written_costs_no_verdict(run_twice, tmp_path, capsys):
    (tmp_path / "runs" / "first" / "report.html").mkdir(parents=True)
    assert run_twice() == (Exit.OK, [None, str(tmp_path / "runs" / "second" / "report.html")])
    assert "The report of save.yaml cannot be written" in capsys.readouterr().err
