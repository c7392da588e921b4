from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from sample_runs import SPEC
from server.furnished import member_of
from server.page_forms import shown_once
from server.stored_runs import PEM, push, queue

from proofpass.record.policy import Level, OracleLevels
from proofpass.server import limits
from proofpass.server.core import calibrating, lifecycle, tokens, vault
from proofpass.server.jobs import domains
from proofpass.spec.settings import Settings

AT = "/p/shop/settings/"
ENFORCE = {
    "mode": "enforce",
    "floor": "0.9",
    "consistency": "off",
    "claims": "note",
    "accessibility": "fail",
    "visual": "off",
}


def test_a_change_of_verdict_settings_is_logged_and_reaches_future_runs_alone(signed_in, project):
    earlier, waiting = push(project, "disputed"), queue(project, None, SPEC, by="ada")
    page = signed_in.post(f"{AT}verdict/", ENFORCE, follow=True).text
    later = queue(project, None, SPEC, by="ada")
    for run in (earlier, waiting):
        run.refresh_from_db()
    assert (earlier.status, waiting.mode, waiting.oracles["accessibility"]) == ("disputed", "report-only", "off")
    assert (later.mode, later.floor, later.oracles["accessibility"]) == ("enforce", 0.9, "fail")
    assert [(change.who, change.what) for change in project.changes.order_by("id")] == [
        ("ada", "Verdict Enforcement: Report only → Enforce"),
        ("ada", "Confidence floor: the calibration’s → 0.9"),
        ("ada", "Consistency: Note → Off"),
        ("ada", "Accessibility: Off → Fail"),
    ]
    assert "Report only → Enforce" in page


def test_a_spec_can_raise_the_projects_levels_and_not_lower_them(signed_in, project):
    signed_in.post(f"{AT}verdict/", ENFORCE)
    spec = replace(SPEC, settings=Settings(floor=0.1, oracles=OracleLevels(claims=Level.OFF, visual=Level.FAIL)))
    settings = lifecycle.under_settings(queue(project, None, spec, by="ada"), spec).settings
    assert (settings.floor, settings.oracles) == (0.9, OracleLevels(Level.OFF, Level.NOTE, Level.FAIL, Level.FAIL))


@pytest.mark.parametrize("wrong", [{"floor": "nan"}, {"floor": "1.5"}, {"mode": "lenient"}, {"visual": ""}])
def test_wrong_verdict_settings_change_nothing(signed_in, project, wrong):
    assert signed_in.post(f"{AT}verdict/", ENFORCE | wrong).status_code == 400
    project.refresh_from_db()
    assert (project.mode, project.changes.count()) == ("report-only", 0)


def test_a_member_sees_the_verdict_settings_read_only(client, project):
    client.force_login(member_of(project, "max"))
    page = client.get(f"{AT}verdict/").text
    assert '<fieldset class="stack" disabled>' in page and "Verdict Enforcement" in page and ">Save<" not in page


def test_a_secret_is_encrypted_and_never_shown_even_after_a_mistake(signed_in, project):
    for name, status in (("no good", 400), ("PASSWORD", 200)):
        response = signed_in.post(f"{AT}secrets/", {"name": name, "value": " hunter2-x "}, follow=True)
        assert (response.status_code, "hunter2" in response.text) == (status, False)
    assert "hunter2" not in str([*project.secrets.values(), *project.changes.values()])
    assert vault.secrets_of(project) == {"PASSWORD": " hunter2-x "}


def test_a_token_is_shown_once_and_stops_working_when_revoked(signed_in, project):
    token = shown_once(signed_in.post(f"{AT}tokens/", {"name": "CI"}, follow=True))
    assert token not in signed_in.get(f"{AT}tokens/").text + str(project.tokens.values().get())
    signed_in.post(f"{AT}tokens/{tokens.find_token(token).pk}/revoke/")
    assert tokens.find_token(token) is None


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"model": "openai:large"}, "sk-4711"),
        ({"address": "https://other.test/v1"}, ""),
        ({"model": "anthropic:a"}, ""),
    ],
)
def test_the_models_key_does_not_follow_it_to_another_place(signed_in, project, change, key):
    first = {"model": "openai:small", "address": "https://models.test/v1"}
    assert "sk-4711" not in signed_in.post(f"{AT}model/", first | {"key": "sk-4711"}, follow=True).text
    signed_in.post(f"{AT}model/", first | change)
    project.refresh_from_db()
    assert vault.model_key_of(project) == key


def test_only_a_public_key_is_registered(signed_in, project):
    assert "Ed25519 public key" in signed_in.post(f"{AT}keys/", {"name": "CI", "pem": "nonsense"}).text
    signed_in.post(f"{AT}keys/", {"name": "CI", "pem": PEM.replace("\n", "\r\n")})
    assert project.keys.get().public_pem == PEM


@pytest.mark.parametrize(
    ("name", "size", "status", "said"),
    [
        ("data/rows.csv", 3, 200, "Uploaded data/rows.csv"),
        ("../rows.csv", 3, 400, "not a path inside the project"),
        ("big.bin", limits.UPLOAD_BYTES + 1, 400, "larger than 10 MB"),
        ("big.bin", limits.UPLOAD_BYTES + limits.FORM_BYTES, 413, "too large"),
    ],
)
def test_uploads_have_limits(signed_in, project, name, size, status, said):
    response = signed_in.post(
        f"{AT}uploads/", {"file": SimpleUploadedFile("a", b"x" * size), "name": name}, follow=True
    )
    assert (response.status_code, said in response.text, project.uploads.exists()) == (status, True, status == 200)


def test_labels_reach_the_projects_calibration(signed_in, project):
    passed, undecided = push(project), push(project, "incomplete")
    for run, answer in ((passed, "right"), (passed, "wrong"), (undecided, "right"), (undecided, "nonsense")):
        signed_in.post(f"/p/shop/runs/{run.public_id}/label/", {"answer": answer})
    assert (passed.label.answer, hasattr(undecided, "label")) == ("wrong", False)
    before = calibrating.fitted_for(project).calibration
    assert "Calibrated on 1 own" in signed_in.post(f"{AT}calibration/", follow=True).text
    after = calibrating.fitted_for(project).calibration
    assert sum(tally.wrong for tally in after.tallies) > sum(tally.wrong for tally in before.tallies)


def test_only_a_few_domain_checks_are_under_way_at_once(signed_in, project, monkeypatch):
    address, answers = reverse("check-domain", args=("shop", domains.claim(project, "zone.test").pk)), []
    monkeypatch.setattr(domains, "check", lambda _, by: answers.append(signed_in.post(address, follow=True).text))
    for _ in range(2):
        signed_in.post(address)
    assert ["Try again in a few seconds" in answer for answer in answers] == [True, False] * 2
