"""`proofpass run --server` and `proofpass push`, against a real web server and its embedded worker."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from case_server import serve_case
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from loopback_dns import serve_names
from ports import reserved_port
from server_runs import queued, wait_until
from signed_runs import record_of_saving
from typer.testing import CliRunner

from proofpass.certificate.keys import load_or_create_key
from proofpass.certificate.signing import sign
from proofpass.cli import application
from proofpass.client import following
from proofpass.files import write_atomically
from proofpass.home import Home
from proofpass.server.configuration import instance
from proofpass.server.core import vault
from proofpass.server.core.projects import register_key
from proofpass.server.jobs import domains
from proofpass.server.jobs.models import Worker
from proofpass.server.jobs.worker import embedded_worker
from proofpass.server.serving import listening

pytestmark = pytest.mark.django_db(transaction=True)
PAGE = "Hello <button>Dead</button> <label>Note <input type=file onchange='this.after(this.files[0].name)'></label>"
FILES = {
    "proofpass.yaml": "environments: {live: {vars: {greeting: Hello}}}",
    "flows/attach.yaml": "steps:\n  - Upload note.txt as Note",
    "specs/note.txt": "kiln",
    "specs/rows.csv": "case,file\nopen-sesame,note.txt",
    "specs/sound.yaml": """url: /\ndata: rows.csv\nvars: {word: {secret: WORD}}\nsteps:
      - use: ../flows/attach.yaml
      - expect: [{text: "${file}"}, {text: "${greeting}"}, {no_text: "${word}"}]""",
    "disputed.yaml": "url: /\nsteps:\n  - {do: Click Dead, expect: {text: Hello}, timeout: 1}",
    "broken.yaml": "url: /\nsteps:\n  - {expect: {text: Goodbye}, timeout: 1}",
}


@pytest.fixture
def proofpass(token, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PROOFPASS_TOKEN", token)
    for name, text in FILES.items():
        write_atomically(Path(name), text.encode())
    with serve_names() as names, listening(instance(), 0) as port:
        monkeypatch.setenv("PROOFPASS_DNS", names.setting)

        def proofpass(call, server=f"http://127.0.0.1:{port}"):
            return CliRunner().invoke(application(), [*call.split(), "--server", server], catch_exceptions=False)

        yield proofpass


def test_a_ci_job_is_gated_on_the_evidence(proofpass, project, runner, tmp_path, monkeypatch):
    vault.set_secret(project, "WORD", "open-sesame")
    with serve_case({"page": PAGE}) as site, embedded_worker():
        refused = proofpass(f"run broken.yaml --base-url http://shop.test:{site.port}")
        assert refused.exit_code == 3 and not re.search("net::ERR|app is running", refused.output)
        assert re.search(r"Domains: http://127.0.0.1:\d+/p/shop/settings/domains/\n", refused.stderr)
        project.runs.all().delete()

        domains.allow(f"127.0.0.1:{site.port}", by="ada")
        result = proofpass(f"run specs --env live --base-url {site.url} --build b7 --json out.json")
        assert result.exit_code == 0, result.output
        (run,) = json.loads(Path("out.json").read_text())["runs"]
        assert (run["spec"], run["shadow"], run["build"]) == ("specs/sound.yaml", "passed", "b7")
        assert Path(run["certificate"]).read_bytes() == bytes(project.runs.get().certificate.content)
        assert Path(run["report"]).exists()

        disputed = proofpass(f"run disputed.yaml --base-url {site.url} --junit out.xml")
        assert (disputed.exit_code, "gated on the evidence" in disputed.stderr) == (3, True)
        assert ElementTree.parse("out.xml").find(".//testcase/error").get("type") == "disputed"
        assert proofpass(f"run disputed.yaml --base-url {site.url} --mode report-only").exit_code == 0
        monkeypatch.chdir("specs")
        assert proofpass(f"run {tmp_path}/broken.yaml --base-url {site.url}").exit_code == 1


def test_a_job_that_gets_no_worker_gives_up_and_takes_its_runs_with_it(proofpass, project, monkeypatch):
    monkeypatch.setattr(following, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(following, "_ASK_FOR_WORKERS_SECONDS", 0)
    result = proofpass("run broken.yaml --json out.json")
    assert (result.exit_code, "no worker" in result.stderr) == (3, True)
    assert json.loads(Path("out.json").read_text())["complete"] is False
    assert project.runs.get().status == "cancelled"


def test_a_built_in_worker_with_no_browser_says_so_and_takes_no_run(project, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFPASS_BROWSER", str(tmp_path / "missing"))
    run, said = queued(project), []
    with embedded_worker(said.append):
        wait_until(lambda: said)
        run.job.refresh_from_db()
        assert (run.job.stage, Worker.objects.exists()) == ("waiting", False)
    assert "without its built-in worker" in said[0] and "missing" in said[0]


def test_what_keeps_the_runs_from_starting_is_a_wrong_call(proofpass, project, monkeypatch):
    monkeypatch.setenv("WORD", "this machine's")
    results = {"Add WORD to the project's secrets": proofpass("run specs --env live")}
    results["cannot be reached"] = proofpass("run broken.yaml", f"http://127.0.0.1:{reserved_port()}")
    with serve_case({}) as site:
        results["Is it a proofpass server?"] = proofpass("run broken.yaml", site.url)
    project.tokens.all().delete()
    results["does not accept the token"] = proofpass("run broken.yaml")
    monkeypatch.delenv("PROOFPASS_TOKEN")
    results["Set PROOFPASS_TOKEN"] = proofpass("run broken.yaml")
    for message, result in results.items():
        assert (result.exit_code, message in result.stderr) == (2, True), result.output
    assert not project.runs.exists()


def test_push_sends_the_homes_own_runs(proofpass, project):
    home = Home(Path(".proofpass"))
    assert proofpass("push").exit_code == 2
    for name, key in (("own", load_or_create_key(home)), ("fetched", Ed25519PrivateKey.generate())):
        write_atomically(home.run_folder(name) / "certificate.json", sign(record_of_saving(name), key))
    unknown = proofpass("push")
    assert (unknown.exit_code, "not registered" in unknown.stderr) == (1, True)

    register_key(project, "laptop", CliRunner().invoke(application(), ["key"]).stdout.encode())
    first, second = proofpass("push"), proofpass("push own fetched")
    assert (first.exit_code, first.stdout.splitlines()[-1]) == (0, "1 pushed, 0 there already, 0 refused.")
    assert (second.exit_code, second.stdout) == (1, "0 pushed, 1 there already, 1 refused.\n")
    assert project.runs.get().requested_by == "token ci"
