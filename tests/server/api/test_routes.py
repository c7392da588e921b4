import base64
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from server_runs import READING, queued
from signed_runs import record_of_saving

from proofpass.certificate.keys import public_pem
from proofpass.certificate.signing import sign
from proofpass.record.policy import Mode
from proofpass.server import limits
from proofpass.server.core import intake, issuer
from proofpass.server.core.projects import create_project, register_key
from proofpass.server.core.tokens import create_token
from proofpass.server.jobs import files


@pytest.fixture
def call(client, token):
    def call(line, body="", token=token):
        method, path = line.split(" ", 1)
        how = {"content_type": "application/json", "headers": {"authorization": f"Bearer {token}"} if token else {}}
        return getattr(client, method.lower())(f"/api/v1{path}", body or None, **how)

    return call


@pytest.fixture
def finished(project):
    run = queued(project, path="save.yaml")
    intake.finish(run, sign(record_of_saving(changed=False, mode=Mode.REPORT_ONLY), issuer.signing_key()), 1.5)
    return run


def routes(call, run_id):
    paths = call("GET /openapi.json", token="").json()["paths"]
    lines = [f"{method.upper()} {path.removeprefix('/api/v1')}" for path in paths for method in paths[path]]
    return [line.format(run_id=run_id, path="a.yaml") for line in lines]


def test_every_route_needs_a_token_that_still_stands(call, project, finished, client, admin):
    client.force_login(admin)
    revoked = create_token(project, "old", "ada")
    project.tokens.filter(name="old").delete()
    answers = {call(line, token=t).status_code for line in routes(call, finished.public_id) for t in ("", revoked)}
    assert answers == {401}


def test_another_projects_token_sees_nothing(call, project, finished):
    files.put(project, "save.txt", b"")
    other = create_token(create_project("Other", None), "theirs", "bob")
    naming_a_run = [line for line in routes(call, finished.public_id) if finished.public_id in line]
    assert [call(line, token=other).status_code for line in naming_a_run] == [404] * 5
    assert call(f"GET /runs?id={finished.public_id}", token=other).json() == {"runs": []}
    assert call("GET /scenarios", token=other).json() == call("GET /files", token=other).json() == []
    assert call("POST /runs", {"specs": [{"path": "save.yaml"}]}, token=other).status_code == 422


def test_the_manual_names_every_route(call, pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "api.md").read_text(encoding="utf-8")
    named = re.findall(r"^\| `([A-Z]+ /\S+)`", manual, re.MULTILINE)
    assert {line.replace("PATH", "a.yaml") for line in named} == set(routes(call, "ID"))


def test_a_spec_is_submitted_started_followed_and_cancelled(call):
    assert call("PUT /files/specs/rows.csv", b"word\nHello\nBye\n").json() == {"name": "specs/rows.csv", "size": 15}
    text = "url: /\ndata: rows.csv\nsteps:\n  - expect:\n      text: ${word}\n"
    assert [call("PUT /scenarios/specs/a.yaml", {"text": t}).json()["version"] for t in (READING, text)] == [1, 2]
    started = call("POST /runs", {"build": "b7"})
    first, second = started.json()["runs"]
    assert (started.status_code, first["state"], first["verdict"], first["steps"]) == (201, "queued", None, 1)
    assert call(f"GET /runs/{first['id']}/certificate").status_code == 409
    assert call(f"POST /runs/{first['id']}/cancel").json()["state"] == "cancelled"
    again = call(f"POST /runs/{first['id']}/again?build=b7").json()
    assert (again["key"], again["build"], again["state"]) == (first["key"], "b7", "queued")
    page = call(f"GET /runs?build=b7&limit=1&before={again['id']}").json()["runs"]
    assert [run["id"] for run in page] == [second["id"]]


def test_a_finished_run_gives_its_result_and_the_bytes_that_were_signed(call, finished):
    run = call(f"GET /runs/{finished.public_id}").json()
    assert (run["state"], run["verdict"], run["shadow"], run["seconds"]) == ("finished", "passed", "incomplete", 1.5)
    result = call(f"GET /runs/{finished.public_id}/result").json()
    assert [finding["gate"] for finding in result["findings"]] == run["gates"] != []
    assert call(f"GET /runs/{finished.public_id}/certificate").content == bytes(finished.certificate.content)
    assert call(f"POST /runs/{finished.public_id}/cancel").json() == run


def test_a_pushed_run_needs_a_registered_key_and_is_stored_once(call, project):
    key = Ed25519PrivateKey.generate()
    data = sign(record_of_saving(), key)
    assert "Register the key" in call("POST /certificates", data).json()["detail"]
    register_key(project, "laptop", public_pem(key.public_key()).encode())
    assert [call("POST /certificates", data).status_code for _ in range(2)] == [201, 200]
    assert "made elsewhere" in call(f"POST /runs/{project.runs.get().public_id}/again").json()["detail"]


def sent(path, text):
    return {"specs": [{"path": path}], "files": {path: base64.b64encode(text.encode()).decode()}}


@pytest.mark.parametrize(
    ("line", "body", "status", "message"),
    [
        ("POST /runs", "{", 400, "Cannot parse"),
        ("POST /runs", {"mode": "report-only"}, 422, "`mode`"),
        ("POST /runs", {"repeat": 0}, 422, "`repeat`"),
        ("POST /runs", {"build": "a\0"}, 422, "`build`"),
        ("POST /runs", {"build": "\ud800"}, 422, "`build`"),
        ("POST /runs", {"build": "b"}, 422, "no test to run"),
        ("POST /runs", {"files": {"a.yaml": "?"}}, 422, "`files.a.yaml`"),
        ("POST /runs", {"specs": [{"path": "b.yaml"}]}, 422, "neither among"),
        ("POST /runs", sent("../a.yaml", READING), 422, "not a path inside"),
        ("POST /runs", sent("a.yaml", "url: /\nstep: []"), 422, "a.yaml:2"),
        ("POST /runs", sent("a.yaml", READING) | {"base_url": "file:///"}, 422, "not a web address"),
        ("POST /runs", sent("a.yaml", READING) | {"environment": "live"}, 422, "no project file"),
        ("POST /runs", sent("a.yaml", READING + "#" * limits.SPEC_BYTES), 422, "256 KB"),
        ("PUT /scenarios/a.yaml", {"text": "url: /\nstep: []"}, 422, "a.yaml:2"),
        ("PUT /scenarios/a.yaml", {"text": "#" * (limits.SPEC_BYTES + 1)}, 413, "256 KB"),
        ("PUT /scenarios/a.txt", {"text": READING}, 422, ".yaml"),
        ("PUT /files/a/%2e%2e/%2e%2e/b", b"x", 422, "not a path inside"),
        ("GET /nothing", "", 404, "no such route"),
        ("POST /nothing", {"a": 1}, 404, "no such route"),
        ("DELETE /runs", "", 405, "that method"),
        ("GET /runs/%00", "", 422, "`run_id`"),
        ("POST /certificates", b"\xff", 422, "not a proofpass certificate"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wrong_request_says_why_and_stores_nothing(call, project, line, body, status, message):
    response = call(line, body)
    assert (response.status_code, message in response.json()["detail"]) == (status, True), response.json()
    assert not (project.runs.exists() or project.scenarios.exists() or project.uploads.exists())


def test_a_request_has_a_size_limit(call, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    for line in ("POST /runs", "POST /certificates", "PUT /files/a.txt"):
        assert call(line, b" " * 101).status_code == 413
