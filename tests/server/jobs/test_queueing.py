from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from server_runs import READING, queued, scenario

from proofpass.record.policy import Level, Mode
from proofpass.server import limits
from proofpass.server.core import vault
from proofpass.server.core.models import Run
from proofpass.server.core.projects import create_project
from proofpass.server.jobs import files, queueing, schedules
from proofpass.server.jobs.models import Bundle, Job
from proofpass.server.jobs.ordering import has_final_step, model_settings, order_for
from proofpass.server.jobs.queueing import NotStarted, Pick, Wishes
from proofpass.server.jobs.supervising import scrubbed_environment

WITH_SECRET = f"vars: {{word: {{secret: WORD}}}}\n{READING}"
FLOW = b"name: Greet\nsteps:\n  - Click %s\n"
USING = "url: /\nsteps:\n  - use: %s\n  - expect: {text: Hello}\n"


@pytest.fixture
def project(project):
    project.base_url = "http://127.0.0.1:8250"
    project.save()
    return project


def order(run):
    return order_for(Job.objects.get(pk=run.pk))


def test_a_spec_reads_its_projects_secrets_and_nobody_elses(project, monkeypatch):
    monkeypatch.setenv("WORD", "the server's own")
    vault.set_secret(create_project("Other", None), "WORD", "another project's")
    with pytest.raises(NotStarted, match="Add WORD to the project's secrets"):
        queued(project, WITH_SECRET)
    vault.set_secret(project, "WORD", "its own")
    assert order(queued(project, WITH_SECRET)).spec.secrets == {"word": "its own"}


@pytest.mark.parametrize(
    "text", [USING, "url: /\ndata: %s\nsteps: [Click Go]\n", 'url: /\nsteps:\n  - Upload "%s" as Photo\n']
)
@pytest.mark.parametrize("way", ["absolute", "upwards"])
def test_a_spec_cannot_name_a_file_of_the_server(project, tmp_path, text, way):
    file = tmp_path / ("rows.csv" if "data" in text else "greet.yaml")
    file.write_bytes(FLOW % b"Go")
    with pytest.raises(NotStarted, match="outside the project's files"):
        queued(project, text % (file if way == "absolute" else f"../../../..{file}"))


def test_a_spec_cannot_name_another_projects_file(project):
    files.put(create_project("Other", None), "greet.yaml", FLOW % b"Go")
    with pytest.raises(NotStarted, match="there is no flow"):
        queued(project, USING % "greet.yaml")


@pytest.mark.parametrize("name", ["../a.txt", "/a.txt", "a/../../b", "a\\b", "C:a", "", "a//b", "a\0b", "é" * 101])
def test_a_file_name_cannot_lead_out_of_the_project(project, name):
    with pytest.raises(ValueError, match=r"not a path inside the project|200 bytes"):
        files.put(project, name, b"")
    with pytest.raises(NotStarted, match=r"not a path inside the project|200 bytes"):
        queueing.start(project, [Pick("a.yaml")], Wishes("ada"), {"a.yaml": READING.encode(), name: b""})


def test_uploads_keep_within_their_limits(project, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2048)
    monkeypatch.setattr(limits, "PROJECT_UPLOAD_BYTES", 3072)
    for _ in range(2):
        files.put(project, "a", bytes(2048))
    for name, size, why in (("b", 2049, "larger than 2 KB"), ("b", 2048, "keep 3 KB"), ("a/b", 1, "file and a folder")):
        with pytest.raises(ValueError, match=why):
            files.put(project, name, bytes(size))


def test_one_unreadable_spec_starts_nothing(project):
    sent = {"a.yaml": READING.encode(), "b.yaml": b"url: /\nstep: []\n"}
    with pytest.raises(NotStarted, match=r"b\.yaml:2"):
        queueing.start(project, [Pick("a.yaml"), Pick("b.yaml")], Wishes("ada"), sent)
    assert not Run.objects.exists()
    assert not Bundle.objects.exists()


def test_files_that_come_with_a_run_are_for_that_run_alone(project):
    files.put(project, "greet.yaml", FLOW % b"Main")
    stored = queued(project, USING % "greet.yaml")
    sent = {"a.yaml": (USING % "greet.yaml").encode(), "greet.yaml": FLOW % b"Branch"}
    (branch,) = queueing.start(project, [Pick("a.yaml")], Wishes("ci", variables={"pin": "4711-x"}), sent)
    again = queueing.run_again(branch, by="ada")
    assert [order(run).spec.steps[0].do for run in (stored, branch, again)] == ["Click Main", *["Click Branch"] * 2]
    queueing.start(project, [Pick("a.yaml")], Wishes("ci"), sent)
    assert Bundle.objects.count() == 1
    assert order(again).spec.variables == {"pin": "4711-x"}
    assert "4711-x" not in f"{list(Job.objects.values())}{list(Run.objects.values())}"


def test_each_data_row_is_a_run(project):
    files.put(project, "specs/rows.csv", b"word\nHello\nBye\n")
    text = "url: /\ndata: rows.csv\nsteps:\n  - expect:\n      text: ${word}\n"
    runs = queueing.start_scenarios(project, [scenario(project, text, "specs/a.yaml")], by="ada")
    assert [order(run).spec.variables["word"] for run in runs] == ["Hello", "Bye"]


def test_a_run_keeps_the_settings_that_it_was_queued_with(project):
    project.floor, project.oracles = 0.5, {"claims": "fail"}
    project.save()
    run = queued(project, f"oracles: {{claims: off}}\n{READING}")
    project.mode, project.floor, project.oracles = Mode.ENFORCE, 0.1, {}
    project.save()
    settings = order(run).spec.settings
    assert (order(run).mode, settings.floor, settings.oracles.claims) == (Mode.REPORT_ONLY, 0.5, Level.FAIL)
    assert order(queueing.run_again(run, by="ada")).mode is Mode.ENFORCE


def test_the_nearest_project_file_gives_the_base_url_and_the_logins(project):
    settings = b"base_url: https://shop.test\nlogins: {ada: {spec: pay.yaml}, bob: {state: bob.json}}\n"
    files.put(project, "specs/proofpass.yaml", settings)
    files.put(project, "specs/pay.yaml", b"url: /\nsteps:\n  - {do: Click Pay, allow_final: true, expect: {text: Hi}}")
    files.put(project, "specs/bob.json", b"{}")
    files.put(project, "specs/unused.png", b"")
    ada, bob = (order(queued(project, f"login: {name}\n{READING}", "", "specs/deep/a.yaml")) for name in ("ada", "bob"))
    assert ada.spec.base_url == "https://shop.test"
    assert (has_final_step(ada.spec), has_final_step(bob.spec)) == (True, False)
    assert (bob.spec.login.state, bob.files) == (Path("specs/bob.json"), {"specs/bob.json": b"{}"})


@pytest.mark.parametrize(
    ("url", "key", "given"),
    [
        ("", "", ("https://instance.test", "the instance's")),
        ("https://own.test", "", ("https://own.test", "")),
        ("https://own.test", "its own", ("https://own.test", "its own")),
        ("", "its own", ("", "its own")),
    ],
)
def test_the_instances_key_goes_only_to_the_instances_address(project, url, key, given):
    project.model, project.model_url = "openai:any", url
    project.sealed_model_key = key and vault.seal(key, str(project.pk))
    environ = {"OPENAI_BASE_URL": "https://instance.test", "OPENAI_API_KEY": "the instance's", "OTHER": "x"}
    assert model_settings(project, environ) == {"OPENAI_BASE_URL": given[0], "OPENAI_API_KEY": given[1]}


def test_the_child_gets_none_of_the_workers_settings(monkeypatch):
    private = {"PROOFPASS_SECRET_KEY", "PROOFPASS_DATABASE_URL", "OPENAI_API_KEY", "PGPASSWORD", "no_proxy"}
    for name in private:
        monkeypatch.setenv(name, "x")
    assert "PATH" in scrubbed_environment()
    assert private.isdisjoint(scrubbed_environment())


def come_due(project):
    project.schedules.update(next_at=timezone.now() - timedelta(days=3))
    schedules.start_due()
    schedules.start_due()


def test_a_schedule_starts_each_readable_scenario_once_and_does_not_pile_up(project):
    scenario(project)
    scenario(project, WITH_SECRET, "b.yaml")
    schedule = schedules.set_schedule(project, "0 6 1 1 *", by="ada")
    schedules.start_due()
    assert not project.runs.exists()
    come_due(project)
    schedule.refresh_from_db()
    assert [run.case.key for run in project.runs.all()] == ["a.yaml"]
    assert "b.yaml:1" in schedule.problem
    come_due(project)
    assert project.runs.count() == 1
    queueing.cancel(project.runs.get())
    come_due(project)
    assert project.runs.count() == 2


def test_a_schedule_follows_its_time_zone():
    summer, winter = (datetime(2030, month, 1, tzinfo=UTC) for month in (7, 12))
    hours = [schedules.next_time("30 6 * * *", "Europe/Dublin", day).astimezone(UTC).hour for day in (summer, winter)]
    assert hours == [5, 6]


@pytest.mark.parametrize(
    ("cron", "zone"), [("daily", "UTC"), ("* * * * * *", "UTC"), ("0 0 31 2 *", "UTC"), ("@daily", "../etc")]
)
def test_a_wrong_schedule_says_why(project, cron, zone):
    with pytest.raises(ValueError, match=r"names no time|not a time zone"):
        schedules.set_schedule(project, cron, timezone=zone, by="ada")
