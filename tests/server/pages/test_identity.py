"""A scenario's results are its own, whatever it is called and whoever had its file name before."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from sample_runs import SPEC as LOADED
from server.furnished import SPEC
from server.stored_runs import end, push

from proofpass.oracles.baselines import file_of
from proofpass.pilot.replay.places import name_for
from proofpass.server.jobs import files
from proofpass.server.jobs.shelves import open_shelf

AT = "/p/shop/scenarios/"
FEATURE = """Feature: Notes
  Scenario: Keeping
    Given I go to http://app.test/
    Then I should see "Kept"
  Scenario: Sharing
    Given I go to http://app.test/
    Then I should see "Shared"
"""


@pytest.fixture
def save(signed_in, project):
    return lambda text, at=f"{AT}new/", **fields: signed_in.post(at, {"text": text, **fields})["Location"]


@pytest.fixture
def run(signed_in, project):
    def run(address, *kinds):
        signed_in.post(f"{address}run/")
        queued = project.runs.filter(status="queued").order_by("id")
        return [end(each, kind) for each, kind in zip(queued, kinds, strict=True)]

    return run


def cards(client):
    return re.findall(r"<h4><a [^>]*>([^<]*)</a>.*?Test (\w+)", client.get("/p/shop/").text, re.S)


def test_a_removed_scenario_leaves_analysis_and_gives_a_new_one_nothing(signed_in, project, save, run):
    first = save(SPEC)
    (passed,) = run(first, "passed")
    stored = (f"replay/{name_for('saving.yaml', '')}", f"baselines/{file_of('saving.yaml', 'notes', '1x1', 'png')}")
    for path in (*stored, f"replay/{name_for('other.yaml', '')}"):
        project.stored_files.create(path=path, content=b"")
    signed_in.post(f"{first}remove/")
    assert cards(signed_in) == []
    second = save(SPEC, path="saving.yaml")
    assert (second != first, cards(signed_in), "Not run yet" in signed_in.get(AT).text) == (True, [], True)
    with open_shelf(project) as shelf:
        assert shelf.home(replace(LOADED, path=Path("saving.yaml"), root=Path())) == {}
    assert project.stored_files.count() == 1
    (failed,) = run(second, "failed")
    assert (cards(signed_in), failed.case.runs.count()) == ([("Saving", "failed")], 1)

    assert "Another scenario is now called saving.yaml" in signed_in.post(f"{first}restore/", follow=True).text
    signed_in.post(f"{second}remove/")
    assert f"{first}restore/" in signed_in.get(AT).text
    signed_in.post(f"{first}restore/")
    assert cards(signed_in) == [("Saving", "passed")]
    assert passed.public_id in signed_in.get(AT).text


def test_every_name_gets_a_file_name_of_its_own(signed_in, project, save):
    signed_in.post(f"{save(SPEC)}remove/")
    for name in ("Оплата", "支付" * 60, "🛒", "💳", "C++", "C#", "Saving", "proofpass"):
        save(SPEC.replace("Saving", f'"{name}"'))
    paths = list(project.scenarios.filter(archived=False).order_by("id").values_list("path", flat=True))
    stems = ["оплата", "支付" * 22, "scenario", "scenario-2", "c", "c-2", "saving-2", "proofpass-2"]
    assert paths == [f"{stem}.yaml" for stem in stems]


def test_a_rename_reaches_every_page_at_once_and_an_older_run_does_not_undo_it(signed_in, project, save, run):
    address = save(SPEC)
    (failed,) = run(address, "failed")
    signed_in.post(f"{address}run/")
    save(SPEC.replace("Saving", "Keeping"), address)
    end(project.runs.get(status="queued"), "failed", name="Saving")
    for path in ("", "scenarios/", "runs/", f"issues/{project.issues.get().pk}/"):
        text = signed_in.get(f"/p/shop/{path}").text
        assert (">Keeping<" in text, ">Saving<" in text) == (True, False), path
    assert "now called Keeping" in signed_in.get(f"/p/shop/runs/{failed.public_id}/").text
    assert all("edited since" in signed_in.get(path).text.lower() for path in (AT, "/p/shop/"))


def test_a_test_that_its_scenario_no_longer_has_stops_counting(signed_in, project, save, run):
    address = save(FEATURE)
    run(address, "passed", "failed")
    save(FEATURE.replace("Sharing", "Sending"), address)
    assert cards(signed_in) == [("Keeping", "passed")]
    assert "1 of 2 tests passed, 1 not run yet" in signed_in.get(AT).text
    run(address, "passed", "passed")
    assert "2 of 2 tests passed" in signed_in.get(AT).text


def test_so_does_a_row_that_left_the_data_file(signed_in, project, save, run):
    files.put(project, "rows.csv", b"word\nSaved\nKept\n")
    address = save("data: rows.csv\n" + SPEC.replace("Saved", '"${word}"'))
    assert "[" not in project.scenarios.get().name
    run(address, "passed", "failed")
    files.put(project, "rows.csv", b"word\nSaved\n")
    run(address, "passed")
    assert [status for _, status in cards(signed_in)] == ["passed"]


def test_a_run_from_elsewhere_is_a_scenarios_only_if_it_ran_the_same_text(signed_in, project, save):
    push(project, spec_path="saving.yaml", spec_text=SPEC)
    save(SPEC)
    push(project, spec_path="saving.yaml", spec_text="another")
    assert "Not run yet" in signed_in.get(AT).text
    push(project, "failed", spec_path="saving.yaml", spec_text=SPEC)
    assert "Test failed" in signed_in.get(AT).text


def test_a_test_from_elsewhere_can_be_retired_until_it_runs_again(signed_in, project):
    case = push(project, "failed").case
    assert f"tests/{case.pk}/retire/" in signed_in.get(f"/p/shop/runs/?test={case.digest}").text
    signed_in.post(f"/p/shop/tests/{case.pk}/retire/")
    push(project, days_ago=1)
    assert cards(signed_in) == []
    push(project)
    assert cards(signed_in) == [("Saving", "passed")]
