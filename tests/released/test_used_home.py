"""A home as version 0.1.0 left it, after `run` and `serve`, with its databases dumped as SQL.

`results.json` is what that `run` wrote, and `served.json` what that server's API gave for each run. The account, the
token and the server's secret were made for the sample, and guard nothing.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest
from case_server import serve_case
from live_runs import events, story
from markupsafe import Markup, escape
from ports import reserved_port
from postgres_server import running_postgres
from typer.testing import CliRunner

from proofpass.cli import application
from proofpass.record.events import Troubled
from proofpass.record.remarks import Decided
from proofpass.runner.options import ReplayUse
from proofpass.spec.loading import load_specs

USED = Path(__file__).with_name("used")
RAN = json.loads((USED / "results.json").read_bytes())["runs"]
SERVED = json.loads((USED / "served.json").read_bytes())
SIGNED = ("run_id", "spec", "name", "time", "build", "mode", "verdict", "claimed", "shadow", "stopped_at", "gates")


@pytest.fixture(autouse=True)
def _in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(USED, tmp_path, dirs_exist_ok=True))
    for dump in Path().rglob("*.sql"):
        with closing(sqlite3.connect(dump.with_suffix(""))) as database:
            database.executescript(f"PRAGMA synchronous = OFF; {dump.read_text(encoding='utf-8')}")


def call(line):
    result = CliRunner().invoke(application(), line.split(), catch_exceptions=False)
    return result.exit_code, result.stdout


def checks_of(run):
    return [check for step in run["steps"] for each in step["expectations"] for check in each["checks"]]


def signed_part(run):
    checks = [(check["check"], check["expected"], check["seen"], check["outcome"]) for check in checks_of(run)]
    return [run[name] for name in SIGNED], [(step["do"], step["verdict"]) for step in run["steps"]], checks


def test_its_certificates_verify_and_pass_no_release_gate():
    code, said = call(f"verify {RAN[0]['certificate']} --key public.pem")
    assert (code, "was issued as failed" in said, "not judged again" in said) == (0, True, True)
    assert call("verify home/runs --key public.pem")[0] == 0
    code, said = call("verify home/runs --key public.pem --require specs/saved.yaml --build 1")
    assert (code, said.startswith("other rules")) == (1, True)


@pytest.mark.parametrize("source", ["home/runs", "results.json"])
def test_a_report_is_made_of_its_certificates_or_its_results(source):
    assert call(f"report {source} --junit all.xml --html all.html")[0] == 0
    junit = Path("all.xml").read_text(encoding="utf-8")
    assert (junit.count("<testcase "), junit.count("<failure "), junit.count("<error ")) == (4, 2, 1)
    assert all(run["name"] in Path("all.html").read_text(encoding="utf-8") for run in RAN)


@pytest.mark.parametrize("how", ["", "--rebuild"])
def test_the_history_has_its_verdicts_and_issues(how):
    history = json.loads(call(f"history --home home --json {how}")[1])
    verdicts = {test["test"]: [run["shadow"] for run in test["runs"]] for test in history["tests"]}
    assert verdicts == {run["spec"]: [run["verdict"]] for run in RAN}
    assert {issue["id"] for issue in history["issues"]} == {run["failure"]["issue"] for run in RAN if run["failure"]}


def test_its_replay_file_carries_out_the_step(runner):
    with serve_case({"page": Path("page.html").read_text(encoding="utf-8"), "routes": {"/tea": {}}}) as site:
        (spec,) = load_specs([Path("specs/saved.yaml")], base_url=site.url, overrides={}, environ={})
        run = runner.run_loaded(spec, replay=ReplayUse.FROZEN)
    assert run.judgement.verdict == "passed", story(run)
    assert ({event.pilot for event in events(run, Decided)}, events(run, Troubled)) == ({"replay"}, [])


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def database(request):
    """Its URL, and a connection. The sample gains a Flaky tag with no build id, and a run that a token started."""
    file = Path("home/server/server.sqlite3").resolve()
    with closing(sqlite3.connect(file)) as old:
        old.executescript(
            "UPDATE core_run SET flaky = 1, requested_by = 'token CI', base_url = 'http://branch.test' WHERE id = 6;"
            "UPDATE core_case SET flaky = 1, standing = 'possibly flaky' WHERE id = 5"
        )
        if request.param == "SQLite":
            yield f"sqlite:///{file.as_posix()}", old
            return
    with running_postgres() as url, psycopg.connect(url, autocommit=True) as copy:
        subprocess.run([sys.executable, Path(__file__).with_name("on_postgres.py"), file, url], check=True)
        yield url, copy


def columns_of(connection, table):
    rows = connection.execute(f"SELECT * FROM {table}")
    names, values = [column[0] for column in rows.description], rows.fetchall()
    return {(table, name): Counter(repr(row[at]) for row in values) for at, name in enumerate(names)}


@contextmanager
def serving(database_url):
    port, environ = reserved_port(), os.environ | {"PROOFPASS_SECRET_KEY": "0" * 32}
    command = [sys.executable, "-m", "proofpass.cli", "serve", "--home", "home", "--port", str(port), "--no-worker"]
    command += ["--database", database_url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environ) as process:
        try:
            next(line for line in process.stdout if str(port) in line)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


def test_the_server_migrates_its_database_whole(database):
    url, connection = database
    dump = Path("home/server/server.sqlite3.sql").read_text(encoding="utf-8")
    tables = set(re.findall(r'^CREATE TABLE "((?:core_|jobs_|auth_user)\w*)"', dump, re.M)) - {"core_instancevalue"}

    def everything():
        return {place: values for table in tables for place, values in columns_of(connection, table).items()}

    before = everything()
    with serving(url) as server:
        after = everything()
        changed = {f"{table}.{name}" for table, name in before if before[table, name] - after[table, name]}
        assert changed == {"core_case.digest", "core_case.flaky", "core_case.standing", "core_run.flaky"}
        assert after["jobs_job", "base_url"] == {"''": 1, "'http://branch.test'": 1}
        held = connection.execute("SELECT digest FROM core_heldrecord").fetchall()
        own = "SELECT record_digest FROM core_run WHERE source = 'server' AND record_digest IS NOT NULL"
        assert set() < set(connection.execute(own).fetchall()) <= set(held)
        assert_it_shows_everything(server)


def assert_it_shows_everything(server):
    csrf = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', server.get("/sign-in/").text)[1]
    server.post("/sign-in/", data={"csrfmiddlewaretoken": csrf, "username": "ada", "password": "a long pass phrase"})
    server.headers["Authorization"] = f"Bearer {Path('token.txt').read_text(encoding='utf-8')}"

    def page(path):
        return server.get(f"/p/default/{path}").raise_for_status().text

    assert set(re.findall(r'id="run-(\w+)"', page("runs/"))) == SERVED.keys()
    for name, then in SERVED.items():
        now, shown = server.get(f"/api/v1/runs/{name}/result").json(), page(f"runs/{name}/")
        assert (signed_part(now), now["confidence"]) == (signed_part(then), then["confidence"])
        texts = [*(step["do"] for step in then["steps"]), *(check["seen"] for check in checks_of(then))]
        words = Markup(shown).striptags()
        assert [text for text in [*texts, *then["gates"]] if text.replace("`", "") not in words.replace("`", "")] == []
        assert "data:image/webp" in shown
        assert not then["failure"] or page(f"runs/{name}/picture.webp")
    assert all(escape(run["name"]) in page("") for run in SERVED.values())
    assert all(escape(run["failure"]["title"]) in page("issues/") for run in SERVED.values() if run["failure"])
    assert "picture: notes" in page("scenarios/1/")
    assert "WORD" in page("settings/secrets/")
    assert "Approved notes" in page("settings/changes/")
    assert "Test failed" in page("scenarios/")
    assert ">Flaky</span>" not in page("") + page("runs/")
    (run,) = server.post("/api/v1/runs", json={}).raise_for_status().json()["runs"]
    own = re.search(r"\?test=\w+", page(f"runs/{run['id']}/"))[0]
    assert page(f"runs/{own}").count('id="run-') == 3
