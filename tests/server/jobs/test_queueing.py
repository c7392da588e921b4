from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from server_runs import READING, queued, runs_of, scenario

from proofpass.record.policy import Level, Mode
from proofpass.server import limits
from proofpass.server.core import vault
from proofpass.server.core.models import Run
from proofpass.server.core.projects import create_project
from proofpass.server.jobs import bundles, domains, files, queueing, schedules, shelves, timing
from proofpass.server.jobs.models import Bundle, Job
from proofpass.server.jobs.ordering import has_final_step, model_settings, order_for
from proofpass.server.jobs.queueing import NotStarted, Pick, Wishes
from proofpass.server.jobs.supervising import scrubbed_environment

WITH_SECRET = f"vars: {{word: {{secret: WORD}}}}\n{READING}"
FLOW = b"name: Greet\nsteps:\n  - Click %s\n"
MAILING = "url: /\nsteps:\n  - {mail: {to: ada@shop.test, code: pin}}\n  - expect: {text: Hello}\n"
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
    runs = runs_of(scenario(project, text, "specs/a.yaml"))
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


@pytest.mark.parametrize(
    ("level", "asked", "given"),
    [
        ("fail", ("A", "critical"), ("AA", "serious")),
        ("note", ("AAA", "minor"), ("AAA", "minor")),
        ("off", ("A", "critical"), ("A", "critical")),
    ],
)
def test_a_spec_cannot_blunt_the_accessibility_oracle_that_an_admin_turned_on(project, level, asked, given):
    project.oracles = {"accessibility": level}
    project.save()
    settings = order(queued(project, "oracles: {wcag: %s, impact: %s}\n" % asked + READING)).spec.settings  # noqa: UP031
    assert (settings.wcag, settings.impact) == given


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://ada:${word}@mail.zone.test", True),
        ("http://127.0.0.1:8251", True),
        ("http://127.0.0.1:8252", False),
        ("https://other.test/${word}", False),
        ("https://zone.test@other.test", False),
        ("https://other.test%2f.zone.test", False),
    ],
)
@pytest.mark.parametrize("text", [MAILING, f"login: ada\n{READING}"], ids=["spec", "login"])
def test_mailpit_is_held_to_the_rule_for_pages(project, address, is_allowed, text):
    vault.set_secret(project, "WORD", "sesame")
    domains.allow("127.0.0.1:8251", by="ada")
    project.domains.create(name="zone.test", token="t", method="dns", proven_at=timezone.now())
    settings = f"mailpit: '{address}'\nvars: {{word: {{secret: WORD}}}}\nlogins: {{ada: {{spec: in.yaml}}}}"
    files.put(project, "proofpass.yaml", settings.encode())
    files.put(project, "in.yaml", MAILING.encode())
    if is_allowed:
        assert shelves.with_logins(order(queued(project, text)).spec)[-1].settings.mailpit.endswith(address[-9:])
    else:
        with pytest.raises(NotStarted, match="neither at a verified domain") as refusal:
            order(queued(project, text))
        assert "sesame" not in str(refusal.value)
    assert order(queued(project)).spec.settings.mailpit == ""


def test_the_admins_base_url_wins_over_a_stored_project_files_unless_the_request_chooses(project):
    settings = b"base_url: https://file.test\nenvironments: {live: {base_url: 'https://live.test'}, same: {locale: de}}"
    files.put(project, "proofpass.yaml", settings)
    pick = Pick("a.yaml", scenario(project).current)
    runs = [queueing.start(project, [pick], Wishes("ci", environment=name))[0] for name in ("", "same", "live")]
    runs += queueing.start(project, [pick], Wishes("ci"), {"proofpass.yaml": settings})
    urls = [order(run).spec.base_url for run in runs]
    assert urls == [project.base_url, project.base_url, "https://live.test", "https://file.test"]


def sent_run(project, filling):
    return queueing.start(project, [Pick("a.yaml")], Wishes("ci"), {"a.yaml": READING.encode(), "b": filling * 1000})[0]


def test_sent_files_count_towards_the_limit_and_give_way_once_their_runs_have_ended(project, monkeypatch):
    monkeypatch.setattr(limits, "PROJECT_UPLOAD_BYTES", 3072)
    first, second = sent_run(project, b"1"), sent_run(project, b"2")
    with pytest.raises(NotStarted, match="keep 3 KB"):
        sent_run(project, b"3")
    with pytest.raises(ValueError, match="keep 3 KB"):
        files.put(project, "c", bytes(1000))
    for run in (first, second):
        queueing.cancel(run)
    sent_run(project, b"3")
    with pytest.raises(NotStarted, match="no longer kept"):
        queueing.run_again(Run.objects.get(pk=first.pk), by="ada")
    assert order(queueing.run_again(Run.objects.get(pk=second.pk), by="ada")).spec.text == READING


def test_old_sent_files_are_dropped_unless_a_run_waits_for_them(project):
    ended, waiting = sent_run(project, b"1"), sent_run(project, b"2")
    queued(project)
    Bundle.objects.update(used_at=timezone.now() - bundles.LIFE)
    recent = sent_run(project, b"3")
    for run in (ended, recent):
        queueing.cancel(run)
    bundles.drop_old()
    assert set(Bundle.objects.all()) == {waiting.job.bundle, recent.job.bundle}
    assert project.runs.count() == 4


def test_a_name_that_cannot_be_stored_is_refused(project):
    with pytest.raises(NotStarted, match=r"a\.yaml: the test's name .* cannot be stored"):
        queued(project, 'data: [{word: "a\\u0000b"}]\n' + READING.replace("Hello", "'${word}'"))


def test_many_runs_are_queued_in_few_statements(project):
    pick = Pick("a.yaml", scenario(project).current)
    with CaptureQueriesContext(connection) as queries:
        runs = queueing.start(project, [pick], Wishes("ci", repeat=200))
    assert len(queries) < 40
    assert list(Job.objects.order_by("pk").values_list("run", flat=True)) == [run.pk for run in runs]


def test_the_nearest_project_file_gives_the_base_url_and_the_logins(project):
    project.base_url = ""
    project.save()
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
    schedule = schedules.add_schedule(project, "0 6 1 1 *", by="ada")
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


def test_a_schedule_reads_one_shelf_outside_any_transaction(project, monkeypatch):
    for name in "abc":
        scenario(project, path=f"{name}.yaml")
    schedules.add_schedule(project, "@daily", by="ada")
    depths, outside = [], len(connection.atomic_blocks)

    def open_shelf(*arguments):
        depths.append(len(connection.atomic_blocks))
        return shelves.open_shelf(*arguments)

    monkeypatch.setattr(queueing, "open_shelf", open_shelf)
    come_due(project)
    assert (project.runs.count(), depths) == (3, [outside])


def test_a_schedule_that_breaks_says_so_moves_on_and_holds_up_no_other(project, monkeypatch):
    breaking, zoneless = create_project("Breaking", None), create_project("Zoneless", None)
    for each in (breaking, zoneless, project):
        scenario(each)
        schedules.add_schedule(each, "@daily", by="ada")
        each.schedules.update(next_at=timezone.now())
    zoneless.schedules.update(timezone="Nowhere/Town")
    monkeypatch.setattr(queueing, "open_shelf", lambda each: 1 / 0 if each == breaking else shelves.open_shelf(each))
    schedules.start_due()
    assert project.runs.count() == 1
    for each, said in ((breaking, "could not be started"), (zoneless, "Nowhere/Town")):
        assert said in each.schedules.get(next_at__gt=timezone.now()).problem


def test_a_schedule_follows_its_time_zone():
    summer, winter = (datetime(2030, month, 1, tzinfo=UTC) for month in (7, 12))
    hours = [timing.next_time("30 6 * * *", "Europe/Dublin", day).astimezone(UTC).hour for day in (summer, winter)]
    assert hours == [5, 6]


@pytest.mark.parametrize(
    ("cron", "zone"), [("daily", "UTC"), ("* * * * * *", "UTC"), ("0 0 31 2 *", "UTC"), ("@daily", "../etc")]
)
def test_a_wrong_schedule_says_why(project, cron, zone):
    with pytest.raises(ValueError, match=r"names no time|not a time zone"):
        schedules.add_schedule(project, cron, timezone=zone, by="ada")
