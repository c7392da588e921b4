import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hand_records import Step, click, page
from sample_runs import SPEC
from server.furnished import SPEC as SPEC_TEXT
from server.furnished import failed_run
from server.stored_runs import KINDS, push, queue

from proofpass.server.core import lifecycle
from proofpass.server.core.models import Certificate
from proofpass.server.core.scenarios import store_version
from proofpass.server.pages import runs as runs_tab
from proofpass.server.pages.trends import Counts, trend_of

TABS = ("/p/shop/", "/p/shop/scenarios/", "/p/shop/runs/")


def listed(client, address):
    return re.findall(r'id="run-(\w+)"', client.get(address).text)


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    ("kind", "tooltip", "words"),
    [
        ("disputed", "Passed, but disputed by step-changed-nothing", "Test passed · 2 steps"),
        ("incomplete", "Incomplete: step-changed-nothing", "Test incomplete · 2 steps"),
    ],
)
def test_a_disputed_pass_is_ringed_in_report_only_and_incomplete_in_enforce(
    signed_in, project, tab, kind, tooltip, words
):
    store_version(project, "save.yaml", "Saving", SPEC_TEXT, "ada")
    push(project, kind)
    text = signed_in.get(tab).text
    assert set(re.findall(r'title="([^"]*)"[^>]*><span class="dot (\w+)"', text)) == {(tooltip, kind)}
    assert tab.endswith("/runs/") or words in text


def test_a_project_in_enforce_does_not_count_a_disputed_pass_that_was_signed_in_report_only(signed_in, project):
    earlier = push(project, "disputed")
    type(project).objects.update(mode="enforce")
    run = push(project, "disputed")
    assert (run.status, run.verdict) == ("incomplete", "passed")
    assert project.tallies.get(status="incomplete").count == 1
    pages = [signed_in.get(f"/p/shop/runs/{each.public_id}/").text for each in (earlier, run)]
    assert ["signed in Report only and says Passed" in text for text in pages] == [False, True]


def test_tallies_and_filters_count_incomplete_with_the_failures(signed_in, project):
    runs = {kind: push(project, kind, build=kind).public_id for kind in KINDS}
    lost = queue(project, None, SPEC, by="ada")
    lifecycle.end_without_evidence(lost, "The worker was lost.")
    lifecycle.cancel(queue(project, None, SPEC, by="ada"))
    push(project, days_ago=40, build="old", spec_path="old.yaml").delete()
    runs["lost"], trend = lost.public_id, trend_of(project, 30)
    assert (trend.whole, trend.whole.percent) == (Counts(passed=2, disputed=1, failed=4, incomplete=2), "33.3%")
    assert trend.gates == (("step-changed-nothing", 2), ("success-over-failed-write", 1))
    for query, kinds in {
        "verdict=failed": {"failed", "lost write", "incomplete", "lost"},
        "verdict=passed": {"passed", "disputed"},
        "verdict=incomplete": {"incomplete", "lost"},
        "gate=step-changed-nothing": {"incomplete", "disputed"},
        "gate=step-changed-nothing&verdict=passed": {"disputed"},
        "build=lost+write": {"lost write"},
        "test=unknown": set(),
    }.items():
        assert set(listed(signed_in, f"/p/shop/runs/?{query}")) == {runs[kind] for kind in kinds}, query
    assert "The worker was lost." in signed_in.get(f"/p/shop/runs/{lost.public_id}/").text


def test_one_failure_among_many_is_not_rounded_away():
    assert Counts(passed=9999, disputed=0, failed=1, incomplete=0).percent == "99.9%"


def test_a_swing_on_one_build_is_flaky_and_one_between_builds_is_not(signed_in, project):
    push(project, build="1")
    push(project, "failed", build="2")
    assert "Suspected regression" in signed_in.get("/p/shop/").text
    assert listed(signed_in, "/p/shop/runs/?flaky=yes") == []
    push(project, build="2")
    on_second = {run.public_id for run in project.runs.filter(build="2")}
    assert set(listed(signed_in, "/p/shop/runs/?flaky=yes")) == on_second
    assert "Flaky: 1 passed, 1 failed on build 2" in signed_in.get("/p/shop/").text


def test_a_card_shows_the_latest_run_whichever_arrived_last(signed_in, project):
    push(project, "failed", name="New name", feature="Cart", tags=("smoke", "money"))
    push(project, name="Old name", days_ago=1)
    by_feature, by_tag = (signed_in.get(f"/p/shop/?group={group}").text for group in ("feature", "tag"))
    assert "Test failed · 1 step" in by_feature and "Old name" not in by_feature
    assert [re.findall(r"<h3>(\w+)", text) for text in (by_feature, by_tag)] == [["Cart"], ["money", "smoke"]]


@pytest.mark.parametrize("query", ["", "gate=step-changed-nothing"])
def test_paging_lists_each_run_once(signed_in, project, monkeypatch, query):
    monkeypatch.setattr(runs_tab, "_RUNS_A_PAGE", 2)
    pushed, found = [push(project, "incomplete").public_id for _ in range(5)], []
    while more := listed(signed_in, f"/p/shop/runs/?{query}&before={found[-1] if found else ''}"):
        found += more
    assert found == pushed[::-1]


def test_runs_with_one_cause_are_one_issue_which_only_a_later_run_reopens(signed_in, project):
    runs = [push(project, "lost write", spec_path=f"{days}.yaml", days_ago=days) for days in (1, 3)]
    issue = project.issues.get()
    address = f"/p/shop/issues/{issue.pk}/"
    assert (issue.count, issue.last_seen, issue.first_seen) == (2, *(run.created_at for run in runs))
    assert listed(signed_in, address) == [run.public_id for run in runs]
    assert "POST /api/notes" in signed_in.get(address).text
    signed_in.post(f"{address}state/", {"state": "resolved"})
    push(project, "lost write", days_ago=2)
    assert project.issues.get().resolved_by == "ada"
    push(project, "lost write")
    assert project.issues.get().resolved_at is None


def test_the_viewer_tells_the_run_and_hands_out_what_was_signed(signed_in, project):
    run = failed_run(project, "Keep")
    address = f"/p/shop/runs/{run.public_id}/"
    text = signed_in.get(address).text
    for part in ("Verdict Integrity", "success-over-failed-write", "POST http://app.test/api/notes", "was wrong"):
        assert part in text
    assert signed_in.get(f"{address}certificate.json").content == bytes(run.certificate.content)
    assert signed_in.get(f"{address}picture.webp").content[8:12] == b"WEBP"


def test_a_certificate_that_was_changed_in_the_database_is_not_shown_as_evidence(signed_in, project):
    run = push(project)
    Certificate.objects.update(content=bytes(run.certificate.content).replace(b'"payload":"e', b'"payload":"f'))
    text = signed_in.get(f"/p/shop/runs/{run.public_id}/").text
    assert "no longer verifies" in text and "Verdict Integrity" not in text


def test_text_that_a_database_would_refuse_is_stored_and_shown(signed_in, project):
    odd = "a\0b\u202ec"
    step = Step(acts=(click(appeared=(odd,)),), ends_on=page(odd))
    run = push(project, "failed", steps=(step,), name=odd, build=odd, tags=(odd,), feature=odd, spec_path=odd)
    for address in (*TABS, f"/p/shop/runs/{run.public_id}/", f"/p/shop/issues/{project.issues.get().pk}/"):
        response = signed_in.get(address)
        assert (response.status_code, {"\0", "\u202e"} & set(response.text)) == (200, set())
    assert signed_in.get("/p/shop/runs/?build=%00").status_code == 400


def test_each_tab_takes_the_same_queries_however_much_is_stored(signed_in, project):
    def store(numbers):
        for number in numbers:
            store_version(project, f"{number}.yaml", "Saving", SPEC_TEXT, "ada")
            queue(project, None, SPEC, by="ada")
            for kind in ("passed", "lost write"):
                push(project, kind, spec_path=f"{number}.yaml", days_ago=number, feature=str(number))

    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert signed_in.get(address).status_code == 200
        return len(captured)

    store([0])
    addresses = (*TABS, "/p/shop/issues/", f"/p/shop/issues/{project.issues.get().pk}/")
    few = list(map(queries, addresses))
    store(range(1, 5))
    assert list(map(queries, addresses)) == few
    assert max(few) <= 10
