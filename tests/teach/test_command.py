"""`proofpass teach` as a user calls it. The only client on PATH is a stand-in."""

import json
import os
import shlex
import signal
import sys
from pathlib import Path

import pytest
from case_server import serve_case
from faults.calls import Call, wait_until
from scripted_agent import LOOSE, NOTES, steps
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.teach.clients import TOOLS


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PROOFPASS_MODEL", raising=False)
    program = tmp_path / "bin" / "claude"
    program.parent.mkdir()
    stand_in = shlex.join([sys.executable, str(Path(__file__).with_name("stand_in_client.py"))])
    program.write_text(f'#!/bin/sh\nexec {stand_in} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    monkeypatch.setenv("STAND_IN_NOTES", str(tmp_path / "notes"))
    monkeypatch.setenv("NOTES_PASSWORD", "tannin-and-milk")
    secret = "vars: {password: {secret: NOTES_PASSWORD}}\n"
    Path("a.yaml").write_text(f"url: /\n{steps('Click Favourites', '{no_text: Jam}')}")
    Path("b.yaml").write_text(f"url: /\n{secret}{steps(LOOSE, '[Tea fetches 4.00, {no_text: Jam}]')}")


def noted(key):
    lines = Path("notes").read_text().split("\n")[:-1] if Path("notes").exists() else []
    return [note[key] for note in map(json.loads, lines) if key in note]


def test_a_call_that_is_stopped_or_killed_leaves_no_process_and_goes_on_without_paying_twice(
    runner, tmp_path, monkeypatch
):
    def teach(stop=None):
        hung = len(noted("hangs"))
        arguments = ["b.yaml", "--agent", "claude", "--base-url", served.url, "--json", "out.json"]
        call = Call(tmp_path, [*["a.yaml"] * (stop != signal.SIGKILL), *arguments, "--workers", "1"], command="teach")
        try:
            if stop:
                wait_until(lambda: len(noted("hangs")) > hung or call.process.poll() is not None)
                assert set(noted("hangs")[-1]) < set(call.descendants())
                call.process.send_signal(stop)
            call.finish()
        finally:
            call.end()
        return call

    with serve_case({"page": NOTES}) as served:
        monkeypatch.setenv("STAND_IN_HANGS_AT", "Tea fetches")
        teach(signal.SIGKILL)
        stopped = teach(signal.SIGINT)
        assert (stopped.process.returncode, stopped.errors) == (130, "")
        assert "Stopped early: 1 spec did not finish." in stopped.output
        assert [each["state"] for each in json.loads(Path("out.json").read_text())["specs"]] == [
            "decided",
            "unfinished",
        ]
        monkeypatch.delenv("STAND_IN_HANGS_AT")
        last = teach()
    assert (last.process.returncode, last.errors) == (0, "")
    assert noted("asked") == [LOOSE, *["Tea fetches 4.00"] * 3]
    assert last.output.splitlines()[-6:] == [
        "Result    Calls  Tokens     Cost  Spec",
        "✓ Passed      0       0  $0.0000  a.yaml",
        "✓ Passed      3     105  $0.2500  b.yaml",
        "In all        3     105  $0.2500",
        "",
        "2 specs: 2 decided (2 passed, 0 failed), 0 awaiting approval, 0 stuck",
    ]
    results = json.loads(Path("out.json").read_text())
    assert [(each["confirmed"], len(each["run_ids"])) for each in results["specs"]] == [(False, 1), (True, 2)]
    assert (results["calls"], results["cost"], [run["verdict"] for run in results["runs"]]) == (3, 0.25, ["passed"] * 2)
    assert {verdict for _, verdict in last.verdicts()} == {"passed"}
    assert [sorted(tools) for tools in noted("tools")] == [sorted(TOOLS)] * 3
    assert "Call `start`" in noted("task")[0]
    assert "NOTES_PASSWORD" not in noted("environ")[0]
    assert not any(Path(folder).exists() or Path(folder).is_relative_to(tmp_path) for folder in noted("folder"))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", "Name a teacher: --agent claude or"),
        ("--agent clod", "--agent takes claude, codex, gemini, copilot, not `clod`"),
        ("--agent claude --model openai:small", "only one of"),
        ("--model openai:small --agent-model large", "--agent-model goes with --agent"),
        ("--model small", "PROVIDER:NAME"),
        ("--agent-command ./nothing", "`./nothing` was not found"),
        ('--agent-command "claude \'"', "no closing quotation"),
    ],
)
def test_a_wrong_teacher_is_a_wrong_call_before_any_run(monkeypatch, options, said):
    monkeypatch.setattr("proofpass.cli.teach.find_browsers", str)
    result = CliRunner().invoke(
        application(), ["teach", "a.yaml", "--base-url", "http://app.test", *shlex.split(options)]
    )
    assert (result.exit_code, list(Path().glob(".proofpass/runs/*"))) == (2, [])
    assert said in result.stderr
