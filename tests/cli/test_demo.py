import re
import signal
import socket
import subprocess
import sys
from dataclasses import replace
from urllib.request import urlopen

import pytest
from sample_runs import finished, judgement
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.demo import SPECS, tour
from proofpass.record.events import Verdict

DEMO = [sys.executable, "-m", "proofpass.cli", "demo"]


def test_the_demo_comes_out_as_described_in_a_real_browser(tmp_path):
    done = subprocess.run(DEMO, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    shown = re.findall(r"^[✓✗!] (\w+)", done.stdout, re.MULTILINE)
    assert shown == ["Passed", "Failed", "Incomplete", "Verified", "Refused"]
    assert "Claimed passed, but disputed by step-changed-nothing." in done.stdout
    reports = {report.as_uri() for report in tmp_path.resolve().glob(".proofpass/runs/*/report.html")}
    assert len(reports) == 3
    assert set(re.findall(r"file://\S+", done.stdout)) == reports
    assert not (tmp_path / ".proofpass" / "replay").exists()


def test_a_demo_in_which_everything_passes_exits_1(tmp_path, monkeypatch):
    async def play(scene, options):
        run = finished(judgement(Verdict.PASSED), folder=options.home.run_folder(scene.title))
        run = replace(run, record=record_of_saving())
        run.certificate.write_bytes(sign(run.record, load_or_create_key(options.home)))
        yield run

    monkeypatch.setattr(tour, "play", play)
    result = CliRunner().invoke(application(), ["demo", "--home", str(tmp_path)], catch_exceptions=False)
    assert result.exit_code == 1
    assert re.findall(r"“(.*)” did not come out as described", result.stderr) == ["A real bug", "A false green"]


def test_serve_runs_the_named_build_until_interrupted():
    with subprocess.Popen([*DEMO, "--serve", "--build", "redesign"], stdout=subprocess.PIPE, text=True) as shop:
        try:
            [base_url] = re.findall(r"http://[\d.:]+", shop.stdout.readline())
            with urlopen(f"{base_url}/shop") as page:
                assert b"Add to bag" in page.read()
        finally:
            shop.send_signal(signal.SIGINT)
        assert f"{SPECS} --base-url {base_url}" in shop.stdout.read().replace("'", "")
    assert shop.returncode == 0


def test_a_port_in_use_is_a_wrong_call():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(application(), ["demo", "--serve", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert "cannot be used" in result.stderr


@pytest.mark.parametrize("arguments", [["--port", "0"], ["--build", "good"]])
def test_the_shops_options_need_serve(arguments):
    result = CliRunner().invoke(application(), ["demo", *arguments])
    assert result.exit_code == 2
    assert "go with --serve" in result.stderr
