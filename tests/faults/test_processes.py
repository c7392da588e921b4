"""What happens to the call itself: signals, a full disk, and another call on the same home."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from case_server import serve_case
from faults.calls import wait_until

from proofpass.history.index import Index
from proofpass.home import Home
from proofpass.release.batch import certificates_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are found in /proc")

PAGE = """<h1>Welcome</h1><button onclick="fetch('/gate', {method: 'POST'})">Save</button>"""
PASSES = "[{expect: {text: Welcome}}]"
WAITS = "[{do: Click Save, expect: {no_text: Error}, timeout: 200}]"


@pytest.fixture
def site():
    with serve_case({"page": PAGE, "routes": {"/gate": {"hang": True}}}) as served:
        yield served


@pytest.fixture
def halfway(call, site):
    """A call whose first run has passed, and whose second waits for the server."""

    def start(*arguments, then=()):
        running = call(site.url, {"a.yaml": PASSES, "b.yaml": WAITS, **dict(then)}, *arguments)
        wait_until(lambda: site.count("/gate") or running.process.poll() is not None)
        assert len(running.descendants()) > 2
        return running

    return start


def results(file):
    written = json.loads(file.read_text())
    return written["complete"], [(run["spec"], run["verdict"]) for run in written["runs"]]


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_keeps_the_finished_run_and_leaves_no_browser(halfway, tmp_path, number, code):
    running = halfway("--json", "out.json")

    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if number == signal.SIGINT else os.kill)(running.process.pid, number)

    assert (running.finish(), running.errors) == (code, "")
    assert results(tmp_path / "out.json") == (False, [("a.yaml", "passed")])
    assert running.verdicts() == [("a.yaml", "passed")]


@pytest.mark.parametrize("whole_group", [False, True])
def test_a_killed_call_keeps_its_certificate_and_leaves_no_browser(halfway, tmp_path, whole_group):
    running = halfway("--json", "out.json")

    (os.killpg if whole_group else os.kill)(running.process.pid, signal.SIGKILL)

    assert running.finish() == -signal.SIGKILL
    assert running.verdicts() == [("a.yaml", "passed")]
    assert not (tmp_path / "out.json").exists()


def test_the_next_spec_runs_after_playwrights_driver_is_killed(halfway, tmp_path):
    running = halfway("--json", "out.json", then={"c.yaml": PASSES})

    os.kill(running.descendants()[0], signal.SIGKILL)

    assert running.finish() == 3, running.errors
    assert results(tmp_path / "out.json")[1] == [("a.yaml", "passed"), ("b.yaml", "incomplete"), ("c.yaml", "passed")]


def test_a_disk_that_fills_leaves_no_part_of_a_certificate_and_is_no_pass(halfway, site):
    import resource

    running = halfway()
    wait_until(lambda: list(running.home.runs_folder.glob("*/*.html")))

    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
    site.closing.set()

    assert running.finish() == 3
    assert "could not go on" in running.errors
    assert "1 of 2 runs did not finish" in running.output
    assert running.verdicts() == [("a.yaml", "passed")]
    assert not list(running.home.path.rglob("*.tmp"))


def test_two_calls_share_a_new_home_though_one_cannot_print(call, site, tmp_path):
    with Path("/dev/full").open("w") as full:
        calls = [
            call(site.url, {"a.yaml": PASSES}, "--repeat", "2", "--json", f"{at}.json", stdout=stdout)
            for at, stdout in enumerate((subprocess.PIPE, full))
        ]

    assert [(each.finish(), each.errors) for each in calls] == [(0, "")] * 2
    assert [results(tmp_path / f"{at}.json") for at in (0, 1)] == [(True, [("a.yaml", "passed")] * 2)] * 2
    assert calls[0].verdicts() == [("a.yaml", "passed")] * 4
    assert len(Index(calls[0].home).runs_of("a.yaml")) == 4


_DIES_WHILE_WRITING = """
import pathlib, resource, signal, sys
from proofpass.files import write_atomically
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
write_atomically(pathlib.Path(sys.argv[1]), b'{"payloadType": "%1000s"}' % b"")
"""


def test_a_death_in_the_middle_of_writing_leaves_nothing_that_is_taken_for_a_certificate(tmp_path):
    home = Home(tmp_path)
    certificate = home.run_folder("1") / "certificate.json"

    died = subprocess.run([sys.executable, "-c", _DIES_WHILE_WRITING, certificate], check=False)

    assert died.returncode == -signal.SIGXFSZ
    assert [file.stat().st_size for file in certificate.parent.iterdir()] == [500]
    assert certificates_in([home.runs_folder]) == []
    index = Index(home)
    index.refresh()
    assert index.runs_of("a.yaml") == []
