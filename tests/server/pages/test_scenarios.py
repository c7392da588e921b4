import pytest
from server.furnished import SPEC
from server.page_forms import form_in

from proofpass.server import limits

AT = "/p/shop/scenarios/"


@pytest.fixture
def saved(signed_in, project):
    return signed_in.post(f"{AT}new/", {"text": SPEC.replace("\n", "\r\n")})["Location"]


def test_an_error_is_shown_at_its_line_and_nothing_typed_is_lost(signed_in, project):
    wrong = SPEC.replace("expect:", "expcet:")
    for address, status in ((f"{AT}check/", 200), (f"{AT}new/", 400)):
        response = signed_in.post(address, {"text": wrong})
        assert response.status_code == status
        assert 'data-line="5"' in response.text and "Did you mean `expect`?" in response.text
    assert f"\n{wrong}</textarea>" in response.text
    assert not project.scenarios.exists()


def test_each_change_is_a_version_that_can_be_compared_and_restored(signed_in, project, saved):
    for text in (SPEC, SPEC.replace("Saved", "Kept"), SPEC):
        signed_in.post(saved, {"text": text})
    scenario = project.scenarios.get()
    assert (scenario.path, scenario.current.number, scenario.current.text) == ("saving.yaml", 3, SPEC)
    second = signed_in.get(f"{saved}versions/2/").text
    assert "+    expect: {text: Kept}" in second and "Restore this version" in second


def test_a_save_never_buries_someone_elses_unawares(signed_in, project, saved):
    editor = form_in(signed_in.get(saved), "Save and run")
    editor.send(text=f"{SPEC}# theirs\n")
    checked = editor.send(text=f"{SPEC}# mine\n", action="check")
    stale = form_in(checked, "Save and run").send()
    assert "saved version 2 meanwhile" in stale.text
    assert "already a scenario called saving.yaml" in signed_in.post(f"{AT}new/", {"text": SPEC}).text
    assert project.scenarios.get().current.text.endswith("# theirs\n")
    restoring = form_in(signed_in.get(f"{saved}versions/1/"), "Restore this version")
    form_in(stale, "Save and run").send()
    assert "saved version 3 meanwhile" in restoring.send().text
    assert project.scenarios.get().current.text.endswith("# mine\n")


def test_a_spec_reads_the_projects_secrets_and_not_the_servers(signed_in, project, monkeypatch):
    monkeypatch.setenv("PASSWORD", "the server's own")
    text = f"vars:\n  password: {{secret: PASSWORD}}\n{SPEC}"
    response = signed_in.post(f"{AT}new/", {"text": text, "action": "run"}, follow=True)
    assert "Add PASSWORD to the project" in response.text
    assert (project.scenarios.count(), project.runs.count()) == (1, 0)


@pytest.mark.parametrize(
    ("fields", "status", "said"),
    [
        ({"text": "#" * limits.SPEC_BYTES + SPEC}, 400, "at most 256 KB"),
        ({"text": "#" * limits.FORM_BYTES}, 413, "at most 1 MB"),
        ({"text": SPEC, "path": "../up.yaml"}, 400, "not a path inside the project"),
        ({"text": SPEC, "path": "notes.txt"}, 400, "End it with"),
        ({"text": SPEC + "\0"}, 400, "Null characters"),
    ],
)
def test_what_cannot_be_a_scenario_is_refused_with_the_reason(signed_in, project, fields, status, said):
    response = signed_in.post(f"{AT}new/", fields)
    assert (response.status_code, said in response.text, project.scenarios.count()) == (status, True, 0)


def test_a_run_is_started_followed_cancelled_and_started_again(signed_in, project, saved):
    address = signed_in.post(f"{AT}run/", {"build": "42"})["Location"]
    for live in (address, "/p/shop/runs/"):
        text = signed_in.get(live).text
        assert " data-live" in text and "No worker is running" in text
    assert " data-live" not in signed_in.post(f"{address}cancel/", follow=True).text
    signed_in.post(f"{address}again/")
    assert list(project.runs.order_by("id").values_list("status", "build")) == [("cancelled", "42"), ("queued", "")]


def test_a_schedule_is_checked_and_goes_with_its_scenario(signed_in, project, saved):
    fields = {"scenario": project.scenarios.get().pk, "timezone": "UTC"}
    assert "names no time" in signed_in.post("/p/shop/schedules/", fields | {"cron": "often"}).text
    assert "06:00 UTC" in signed_in.post("/p/shop/schedules/", fields | {"cron": "0 6 * * *"}, follow=True).text
    signed_in.post(f"{saved}remove/")
    assert not project.schedules.exists()
    assert "No scenarios yet" in signed_in.get(AT).text
