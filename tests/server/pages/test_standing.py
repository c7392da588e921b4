"""What the pages say of a test's runs, taken together."""

import re

import pytest
from history.past_runs import showing
from server.furnished import SPEC
from server.stored_runs import end, push
from server_runs import runs_of

from proofpass.server.core import indexing
from proofpass.server.core.scenarios import store_version
from proofpass.server.jobs import queueing
from proofpass.server.jobs.ordering import order_for
from proofpass.server.jobs.queueing import Pick, Wishes

KINDS = {"P": "passed", "F": "failed"}
RELATIVE = SPEC.replace("http://app.test/", "/")


def tags(client, path=""):
    return re.findall(r'<span class="tag \w+">([^<]*)', client.get(f"/p/shop/{path}").text)


@pytest.fixture
def scenario(project):
    project.base_url = "http://old.test"
    project.save()
    return store_version(project, "save.yaml", "Saving", RELATIVE, "ada").scenario


@pytest.mark.parametrize(
    ("story", "on_the_card", "flaky_runs"),
    [
        (":PF", ["Suspected regression"], 0),
        (":PPFFF", ["Regression"], 0),
        (":PFFP", [], 0),
        (":PFPFP", ["Possibly flaky"], 0),
        ("1:PFP 2:FF", ["Regression"], 3),
        ("1:PFP 2:P", ["Flaky"], 3),
    ],
)
def test_the_tags_after_these_runs(signed_in, project, story, on_the_card, flaky_runs):
    for build, letters in (part.split(":") for part in story.split()):
        for letter in letters:
            push(project, KINDS[letter], build=build)
    assert (tags(signed_in), tags(signed_in, "runs/")) == (on_the_card, ["Flaky"] * flaky_runs)


def test_a_regression_stays_one_however_long_it_lasts(signed_in, project, monkeypatch):
    monkeypatch.setattr(indexing, "_REMEMBERED", 2)
    for letter in "PFFF":
        push(project, KINDS[letter], build="")
    assert tags(signed_in) == ["Regression"]


def test_the_repeats_of_one_request_met_one_build_in_whatever_order_they_end(signed_in, project, scenario):
    first, second = queueing.start(project, [Pick("save.yaml", scenario.current)], Wishes("ci", repeat=2))
    for run, kind in ((second, "failed"), (first, "passed")):
        end(run, kind, call=order_for(run.job).call)
    assert (tags(signed_in), tags(signed_in, "runs/")) == (["Flaky"], ["Flaky"] * 2)


def test_each_way_to_start_a_run_takes_a_build(signed_in, project, scenario):
    editor = f"/p/shop/scenarios/{scenario.pk}/"
    signed_in.post(editor, {"text": RELATIVE, "action": "run", "build": "7"})
    run = end(project.runs.get())
    signed_in.post(f"/p/shop/runs/{run.public_id}/again/", {"build": "8"})
    assert list(project.runs.order_by("id").values_list("build", flat=True)) == ["7", "8"]
    assert all('name="build"' in signed_in.get(page).text for page in (editor, f"/p/shop/runs/{run.public_id}/"))


def test_run_again_takes_things_as_they_are_now_and_says_so(signed_in, project, scenario):
    usual = end(runs_of(scenario, by="ada", build="1")[0], "failed")
    chosen = end(runs_of(scenario, by="ci", base_url="http://branch.test")[0])
    type(project).objects.update(base_url="http://new.test")
    store_version(project, "save.yaml", "Saving", f"{RELATIVE}# mended\n", "ada")
    for run, address in ((usual, "http://new.test"), (chosen, "http://branch.test")):
        said = signed_in.post(f"/p/shop/runs/{run.public_id}/again/", follow=True).text
        again = project.runs.latest("id")
        assert (again.version.number, again.base_url, again.build) == (2, address, "")
        assert order_for(again.job).spec.base_url == address
        assert "version 2, not 1" in said
        assert ("http://new.test, not http://old.test" in said) == (run == usual)
    signed_in.post(f"/p/shop/scenarios/{scenario.pk}/remove/")
    assert "Restore it" in signed_in.post(f"/p/shop/runs/{usual.public_id}/again/", follow=True).text


def test_an_issue_that_was_resolved_while_a_run_waited_opens_when_that_fails(signed_in, project, scenario):
    first, second = (runs_of(scenario, by="ada")[0] for _ in range(2))
    project.runs.update(created_at=first.created_at.replace(year=2020))
    end(first, "failed")
    signed_in.post(f"/p/shop/issues/{project.issues.get().pk}/state/", {"state": "resolved"})
    end(second, "failed")
    assert project.issues.get().resolved_at is None


def test_an_issue_keeps_its_title_and_is_told_as_a_person_would(signed_in, project):
    for order in (17, 18):
        push(project, "failed", steps=(showing("Hello", "Hello", "Greet"), showing("Sorry", f"Order {order}")))
    text = signed_in.get(f"/p/shop/issues/{project.issues.get().pk}/").text
    assert "Order 17" in re.search("<h1>(.*)</h1>", text)[1]
    assert "After “Click Save”, the test expected that the text “Order 18” can be read. The page at /notes" in text
    assert re.findall("<li>([^<]*)</li>", text) == [
        "Go to http://app.test/notes",
        "Step 1: Click Greet",
        "Step 2: Click Save",
    ]


def test_the_tiles_open_the_runs_that_they_count(signed_in, project):
    for kind in ("passed", "incomplete"):
        for days in (0, 6, 7):
            push(project, kind, days_ago=days)

    def listed(address):
        return len(re.findall(r'id="run-', signed_in.get(address.replace("&amp;", "&")).text))

    links = re.findall(r'href="(/p/shop/runs/\?(?:verdict|gate)[^"]*)"', signed_in.get("/p/shop/?days=7").text)
    assert list(map(listed, links)) == [2, 2, 2]
    day = project.runs.earliest("created_at").created_at.date()
    assert [listed(f"/p/shop/runs/?{query}") for query in (f"to={day}", "to=9999-12-31", "from=0001-01-01")] == [
        2,
        6,
        6,
    ]
    wrong = signed_in.get("/p/shop/runs/?from=soon")
    assert (wrong.status_code, "“soon” is not a date" in wrong.text) == (400, True)


def test_an_issue_is_closed_while_every_test_that_met_it_is_gone(signed_in, project, scenario):
    def is_open_after(action):
        signed_in.post(f"/p/shop/{action}/")
        return project.issues.get().resolved_at is None

    first, late = (runs_of(scenario)[0] for _ in range(2))
    end(first, "failed")
    remove, restore = (f"scenarios/{scenario.pk}/{verb}" for verb in ("remove", "restore"))
    assert [is_open_after(action) for action in (remove, restore, remove)] == [False, True, False]
    end(late, "failed")
    assert "since every test that met it is gone" in signed_in.get(f"/p/shop/issues/{project.issues.get().pk}/").text
    retire = f"tests/{push(project, 'failed').case_id}/retire"
    assert [is_open_after(action) for action in (restore, remove, retire)] == [
        True,
        True,
        False,
    ]
