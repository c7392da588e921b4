"""`proofpass serve` as a process, on the SQLite that it makes for itself. proofpass's own specs drive its pages."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from case_server import serve_case
from live_runs import story
from loopback_dns import serve_names
from ports import reserved_port
from server.stored_runs import finished_record
from typer.testing import CliRunner

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.certificate.verification import verify
from proofpass.cli import application
from proofpass.cli import serve as command
from proofpass.home import Home
from proofpass.runner.options import RunOptions
from proofpass.runner.run import run_spec
from proofpass.spec.loading import load_specs

SPECS, PASSWORD = Path(__file__).parent / "specs", "a long pass phrase"


@contextmanager
def serving(home, *options):
    """Gives the first admin's link."""
    with serve_names() as names:
        environ = {name: value for name, value in os.environ.items() if name != "PROOFPASS_SECRET_KEY"}
        environ["PROOFPASS_DNS"] = f"127.0.0.1:{names.server_address[1]}"
        call = [sys.executable, "-m", "proofpass.cli", "serve", "--home", str(home.path), *options]
        with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, env=environ) as server:
            try:
                yield next(line.strip() for line in server.stdout if "/join/" in line)
            finally:
                server.terminate()
    assert server.returncode == 0


def passes(runner, name, url, **variables):
    (spec,) = load_specs([SPECS / name], base_url=url, overrides=variables, environ={"PASSWORD": PASSWORD})
    news = []
    key = load_or_create_key(runner.home)
    runner.wait_for(run_spec(spec, RunOptions(runner.home), runner.chromium, key, news.append))
    assert news[-1].judgement.verdict == "passed", story(news[-1])


def post(client, path, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **fields})


def test_from_the_first_link_to_a_run_on_the_built_in_worker(runner, tmp_path):
    home = Home(tmp_path / "served")
    key = load_or_create_key(home)
    (home.run_folder("earlier") / "certificate.json").write_bytes(sign(finished_record(), key))
    with serving(home, "--port", "0") as link, serve_case({"page": "<p>Hello</p>", "routes": {}}) as site:
        url = link.partition("/join/")[0]
        passes(runner, "first-admin.yaml", url, link=link)
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            assert client.get(link).status_code == 404
            post(client, "/sign-in/", username="ada", password=PASSWORD)
            spec = f"name: Greeting\nurl: {site.url}\nsteps:\n  - expect: [{{text: Hello}}, {{picture: greeting}}]\n"
            assert post(client, "/p/default/scenarios/new/", text=spec).status_code == 302
            passes(runner, "run-a-scenario.yaml", url)
            latest = re.search(r'id="run-(\w+)"', client.get("/p/default/runs/").text)[1]
            verified = verify(client.get(f"/p/default/runs/{latest}/certificate.json").content, key.public_key())
    assert (verified.judgement.verdict, verified.judgement.mode) == ("passed", "enforce")


def test_behind_tls_it_answers_to_its_own_name_with_safe_cookies(tmp_path):
    port = reserved_port()
    options = ("--port", str(port), "--public-url", "https://proofpass.test:443/", "--no-worker")
    with serving(Home(tmp_path), *options) as link, httpx.Client(timeout=60, trust_env=False) as client:
        own, other = (
            client.get(f"http://127.0.0.1:{port}/sign-in/", headers={"host": name})
            for name in ("proofpass.test", "other.test")
        )
    assert link.startswith("https://proofpass.test/join/")
    assert (own.status_code, other.status_code) == (200, 400)
    assert "Secure" in own.headers["set-cookie"] and "max-age" in own.headers["strict-transport-security"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--host", "example.test"], "--host must be an IP address"),
        (["--public-url", "https://proofpass.test/app"], "with no path"),
        (["--proxy", "127.0.0.1"], "goes with --public-url"),
        (["--database", "mysql://db.test/a"], "must be postgresql://"),
    ],
)
def test_a_wrong_call_names_its_cause(tmp_path, options, said):
    result = CliRunner().invoke(application(), ["serve", "--home", str(tmp_path), *options])
    assert (result.exit_code, said in result.output) == (2, True)


@pytest.mark.parametrize("call", [["serve"], ["serve", "--no-worker"], ["worker", "--database", "postgresql:///a"]])
def test_wrong_name_servers_are_named(tmp_path, call):
    result = CliRunner().invoke(application(), [*call, "--home", str(tmp_path)], env={"PROOFPASS_DNS": "names.test"})
    assert (result.exit_code, "PROOFPASS_DNS must list" in result.output) == (2, True)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda name: name != "waitress")
    result = CliRunner().invoke(application(), ["serve"])
    assert (result.exit_code, "pip install '.[server]'" in result.output) == (2, True)
