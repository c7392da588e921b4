"""Real runs, in the child process and through its proxy."""

import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from case_server import serve_case
from django.contrib.auth.models import User
from django.db import connection
from markupsafe import Markup
from server.page_forms import client_of
from server_runs import READING, allowed, queued, wait_until

from proofpass.server.core import intake, vault
from proofpass.server.core.models import Project
from proofpass.server.jobs import domains, files, queueing

WAITING = "url: /\nsteps:\n  - {do: Click Go, expect: {text: Gone}, timeout: 100, allow_final: %s}\n"
WAITS = {"page": "<button onclick=\"fetch('/go', {method: 'POST'})\">Go</button>", "routes": {"/go": {"hang": True}}}


@pytest.fixture
def project(transactional_db):
    """With the same id in every test, so that they share a browser."""
    return Project.objects.create(pk=1_000_000, slug="shop", name="Shop")


def story(run):
    judgement = intake.read_back(run.certificate).judgement
    return " ".join(each.message for each in (*judgement.findings, *judgement.environment))


def assert_refused(run, why):
    assert (run.verdict, run.shadow) == ("incomplete", "incomplete")
    assert why in story(run)


def advice_on(run):
    """The run's page, which sends nobody to a command line, or to look for a fault in the app."""
    reader = User.objects.get_or_create(username="root", is_superuser=True)[0]
    run.project.memberships.get_or_create(user=reader, role="member")
    page = client_of(reader).get(f"/p/shop/runs/{run.public_id}/").text
    shown = Markup(re.sub(r'<li class="quiet local">.*', "", page)).striptags()
    assert not re.findall(r".{0,80}(?:net::ERR|app is running|proofpass approve|_API_KEY| --[a-z]).{0,40}", shown)
    return page


def test_a_domain_is_claimed_checked_and_then_tested(project, execute, names):
    with serve_case({"page": "Hello"}) as site:
        url = f"http://shop.test:{site.port}"
        domain = domains.claim(project, url)
        names.records[domain.txt_name, "TXT"] = [f'"{domain.token}"']
        unproven = execute(queued(project, base_url=url))
        assert_refused(unproven, "is not a verified domain")
        assert 'href="/p/shop/settings/domains/"' in advice_on(unproven)

        assert domains.check(domain).is_verified
        unlisted = execute(queued(project, base_url=url))
        assert_refused(unlisted, "resolves to a loopback address")
        assert 'href="/server/"' in advice_on(unlisted)
        assert site.requests == []

        allowed(site)
        assert execute(queued(project, base_url=url)).status == "passed"


@pytest.mark.parametrize(
    "text",
    [
        "url: /away\nallowed_origins: ['http://shop.test:%s']\nsteps:\n  - expect: {text: Hello}\n",
        "url: /\nsteps:\n  - {goto: 'http://shop.test:%s/there', expect: {text: Hello}, timeout: 1}\n",
    ],
)
def test_no_tab_gets_to_an_unverified_domain(project, execute, text):
    routes = {"/away": {"redirect": "http://shop.test:%PORT%/there"}, "/there": {"html": "Hello"}}
    with serve_case({"page": "Hello", "routes": routes}) as site:
        assert_refused(execute(queued(project, text % site.port, allowed(site))), "is not a verified domain")
    assert site.count("/there") == 0


@pytest.mark.parametrize(
    ("script", "expected"),
    [("fetch('http://127.0.0.1:%s/')", "Hello"), ("new WebSocket('ws://shop.test:%s/')", "What it would have sent")],
)
def test_a_refused_sub_request_is_neither_a_pass_nor_a_failure(project, execute, script, expected):
    with serve_case({}) as closed, serve_case({"page": f"Hello<script>{script % closed.port}</script>"}) as site:
        run = execute(queued(project, READING.replace("Hello", expected), allowed(site)))
    assert_refused(run, "not on the server's allow-list")
    assert closed.requests == []


def test_a_run_has_its_projects_secret_and_upload_and_keeps_what_it_learnt(project, execute):
    page = """<label>Word <input id=word></label><label>Note <input type=file id=note></label><p id=out></p>
      <script>const live = new WebSocket('ws://shop.test:%PORT%/live');
      live.onmessage = async e => out.textContent = `${e.data} ${word.value.length} ${await note.files[0].text()}`;
      note.onchange = () => live.send('all this is filled in');</script>"""
    text = """vars: {word: {secret: WORD}}\nurl: /\nsteps:
      - Type ${word} into Word
      - {do: Upload files/note.txt as Note, expect: {text: Got 11 kiln}}"""
    vault.set_secret(project, "WORD", "open-sesame")
    files.put(project, "specs/files/note.txt", b"kiln")
    with serve_case({"page": page, "routes": {"/live": {"socket": ["Got"]}}}) as site:
        run = execute(queued(project, text, allowed(site), "specs/a.yaml"))
    assert run.status == "passed", story(run)
    (replay,) = project.stored_files.all()
    assert b"${word}" in bytes(replay.content)


def test_an_upload_that_a_variable_names_stays_inside_the_project(project, execute, tmp_path):
    (private := tmp_path / "private.txt").write_text("The server's own")
    page = "<label>Note <input type=file onchange=\"fetch('/sent'); this.after('Hello')\"></label>"
    text = b'url: /\nsteps:\n  - do: Upload "${file}" as Note\n    expect: {text: Hello}\n'
    with serve_case({"page": page}) as site:
        wishes = queueing.Wishes("ada", base_url=allowed(site), variables={"file": str(private)})
        (run,) = queueing.start(project, [queueing.Pick("a.yaml")], wishes, {"a.yaml": text})
        assert execute(run).status == "incomplete"
    assert site.count("/sent") == 0


def test_a_picture_is_approved_for_the_projects_later_runs(project, execute):
    with serve_case({"page": "Hello"}) as site:
        first = execute(queued(project, "url: /\nsteps:\n  - {expect: {picture: home}, timeout: 1}\n", allowed(site)))
        assert first.shadow == "incomplete" and "then press Approve" in advice_on(first)
        assert [file.name for file in files.approve_baselines(first)] == ["home"]
        assert execute(queueing.run_again(first, by="ada")).shadow == "passed"


def test_the_models_address_is_guarded_too(project, execute):
    text = "url: /\nsteps:\n  - {do: Frobnicate the widget, expect: {text: Hello}, timeout: 1}\n"
    with serve_case({}) as model, serve_case({"page": "Hello"}) as site:
        project.model, project.model_url = "openai:any", model.url
        project.save()
        assert_refused(execute(queued(project, text, allowed(site))), "not on the server's allow-list")
    assert model.requests == []


def test_a_models_wrong_key_points_to_the_projects_settings(project, execute):
    text = "url: /\nsteps:\n  - {do: Frobnicate the widget, expect: {text: Hello}, timeout: 1}\n"
    with serve_case({"page": "Hello", "routes": {"/chat/completions": {"status": 401}}}) as site:
        project.model, project.model_url = "openai:any", allowed(site)
        project.save()
        page = advice_on(execute(queued(project, text, site.url)))
    assert "did not accept the key" in page and 'href="/p/shop/settings/model/"' in page


def test_mailpits_address_is_guarded_too(project, execute):
    text = f"{READING}  - {{mail: {{to: ada@shop.test, open: Confirm}}, timeout: 1}}\n"
    with serve_case({}) as mailpit, serve_case({"page": "Hello"}) as site:
        files.put(project, "proofpass.yaml", f"mailpit: {mailpit.url}".encode())
        run = execute(queued(project, text, allowed(site)))
    assert (run.status, mailpit.requests) == ("incomplete", [])
    assert "nor on the server's allow-list" in run.problem


def test_a_saved_login_is_read_from_the_projects_files(project, execute):
    cookie = {"name": "user", "value": "Hello", "domain": "127.0.0.1", "path": "/"}
    files.put(project, "proofpass.yaml", b"logins: {ada: {state: logins/ada.json}}")
    files.put(project, "logins/ada.json", json.dumps({"cookies": [cookie], "origins": []}).encode())
    with serve_case({"page": "<script>document.write(document.cookie ? 'Hello' : 'Who?')</script>"}) as site:
        run = execute(queued(project, f"login: ada\n{READING}", allowed(site)))
    assert run.status == "passed", story(run)


def test_a_ca_file_is_read_from_the_projects_files(project, execute):
    files.put(project, "certs/ca.pem", (Path(__file__).parents[2] / "released/samples/later/ca.pem").read_bytes())
    with serve_case({"page": "Hello"}) as site:
        run = execute(queued(project, f"ca_file: certs/ca.pem\n{READING}", allowed(site)))
    assert run.status == "passed", story(run)


def test_a_spec_that_can_no_longer_be_read_is_incomplete(project, execute):
    vault.set_secret(project, "WORD", "open-sesame")
    run = queued(project, f"vars: {{word: {{secret: WORD}}}}\n{READING}")
    project.secrets.all().delete()
    assert execute(run).status == "incomplete"
    assert "the secret `word` is not set" in run.problem


@pytest.mark.parametrize(
    ("mishap", "is_final", "status"),
    [("cancelled", False, "cancelled"), ("child killed", False, "queued"), ("lease lost", True, "incomplete")],
)
def test_a_run_is_stopped_in_mid_step(project, lease, executor, execute, mishap, is_final, status):
    with serve_case(WAITS) as site, ThreadPoolExecutor() as pool:
        run = queued(project, WAITING % is_final, allowed(site))
        running = pool.submit(lambda: (execute(run), connection.close()))
        wait_until(lambda: site.count("/go"))
        child = executor._child
        if mishap == "cancelled":
            queueing.cancel(project.runs.get())
        elif mishap == "child killed":
            child._process.send_signal(signal.SIGKILL)
        else:
            lease.clear()
        running.result(60)
    assert (run.status, child.is_alive, site.count("/go")) == (status, False, 1)
