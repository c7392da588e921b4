"""Runs the commands of history.md and ci.md, in order, in a real browser against a server whose builds differ."""

import json
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path

import pytest
from junitparser import JUnitXml
from spec.doc_examples import examples, save_examples
from typer.testing import CliRunner

from proofpass.cli import application

PAGE = b"""<!doctype html><title>Notes</title><h1>Notes</h1><p id=state>Draft</p>
<button onclick="fetch('/api/notes', {method: 'POST'}).then(() => state.textContent = 'Saved')">Save</button>"""
STATUSES = {"41": (200, 500, 200), "42": (500,), "43": (200,)}


class Notes(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200, "text/html", PAGE)

    def do_POST(self):
        status = next(self.server.statuses)
        self.answer(status, "application/json", b"{}" if status == 200 else b'{"error": "disk is full"}')

    def answer(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def follow(_shared_runner, tmp_path, monkeypatch):
    """Runs a page's commands, and finds each line that it shows in what they printed. Gives the exit codes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)

    def call(line):
        arguments = shlex.split(line.replace("$URL", f"http://127.0.0.1:{server.server_port}"))[1:]
        if "--build" in arguments:
            server.statuses = cycle(STATUSES[arguments[arguments.index("--build") + 1]])
        return CliRunner().invoke(application(), arguments, catch_exceptions=False)

    def follow(page):
        codes = []
        for commands, shown in zip(examples(page, "sh"), examples(page, "text"), strict=True):
            results = list(map(call, commands.text.splitlines()))
            printed = "".join(result.output for result in results)
            assert [line for line in shown.text.splitlines() if line not in printed] == [], printed
            codes += [result.exit_code for result in results]
        return codes

    save_examples("history.md", tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Notes) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield follow
        server.shutdown()


def test_a_build_that_fails_one_time_in_three_is_flaky_and_one_that_broke_is_not(follow):
    assert follow("history.md") == [1, 0, 1, 0, 0, 0]
    history = json.loads(CliRunner().invoke(application(), ["history", "--json", "--rebuild"]).stdout)
    [test], [issue] = history["tests"], history["issues"]
    assert (test["standing"], test["flaky"], len(test["runs"])) == ("regression", False, 8)
    assert (len(issue["runs"]), issue["open"]) == (4, True)
    assert Path(issue["picture"]).read_bytes()[8:12] == b"WEBP"
    CliRunner().invoke(application(), ["report", ".proofpass/runs", "--junit", "all.xml"])
    attached = list(map(Path, re.findall(r"\[\[ATTACHMENT\|(.*)]]", Path("all.xml").read_text(encoding="utf-8"))))
    assert attached and all(file.is_file() and not file.is_absolute() for file in attached)


def test_the_files_for_ci_whole_and_from_shards(follow):
    save_examples("ci.md", Path.cwd())
    assert follow("ci.md") == [0] * 5
    for file in ("out/junit.xml", "all.xml"):
        cases = [(case.name, case.is_passed) for suite in JUnitXml.fromfile(file) for case in suite]
        assert cases == [("A note is saved", True), ("The notes open", True)]
