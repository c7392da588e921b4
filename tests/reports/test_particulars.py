"""What qualifies a verdict shows in every report."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest
from msgspec import structs
from sample_runs import CHECK, PLAN, finished, judgement

from proofpass.judge.judgement import CheckResult, Finding, Link, OracleNote, StepJudgement
from proofpass.record.events import Mailed, Outcome, PlannedStep, Remembered, Verdict
from proofpass.record.policy import Level, Oracle, Policy
from proofpass.record.remarks import SignedIn
from proofpass.reports.ctrf import ctrf
from proofpass.reports.html import render_report
from proofpass.reports.json_results import json_results
from proofpass.reports.junit import junit
from proofpass.reports.suite import suite_of
from proofpass.reports.summary import summarise

BANNER = PlannedStep(2, do="Close the banner", optional=True, user="bob", flow="tidy up")
TEARDOWN = PlannedStep(0, do="Delete the note", teardown=True)
COUNT = CheckResult(CHECK, "12 rows are listed", Outcome.CONTRADICTED, "11 rows", Outcome.CONTRADICTED)


@pytest.fixture(scope="module")
def run():
    opening, saving = judgement(Verdict.PASSED).steps
    stuck = Finding("step-changed-nothing", "Nothing changed.", "", step=0)
    steps = (
        opening,
        replace(saving, notes=(OracleNote(Oracle.CLAIMS, Level.NOTE, COUNT, 1),)),
        StepJudgement(2, BANNER, Verdict.PASSED, skipped=True),
        StepJudgement(3, TEARDOWN, Verdict.INCOMPLETE, findings=(stuck,)),
    )
    links = (Link("exact", 0.99999, "click Save", 1), Link("synonym", 0.9996, "Stored for Saved", 1, (0, 0)))
    judged = judgement(Verdict.INCOMPLETE, steps=steps, links=links, stopped_at=None)
    run = finished(
        replace(judged, findings=(stuck,)),
        Remembered(1, "order", "17"),
        Mailed(1, "Hi", "a@b.test"),
        SignedIn(0, "ada"),
    )
    policy = Policy(allowed_errors=("ResizeObserver",))
    run.record.events[0] = structs.replace(run.record.started, plan=(*PLAN, BANNER, TEARDOWN), policy=policy)
    return run


@pytest.mark.parametrize("write", [junit, ctrf])
def test_the_files_for_ci_say_what_the_terminal_does(run, write):
    text = write(suite_of([summarise(run, None)])).decode()
    for words in (
        "Step 2 (as bob, flow tidy up, optional): Close the banner",
        "skipped: ",
        "Teardown: Delete the note",
        "claims: in step 1, expected that 12 rows are listed; seen: 11 rows",
        "Confidence: 0.999; the weakest link is synonym: Stored for Saved",
        "ResizeObserver",
    ):
        assert words in text


def test_the_page(run):
    text = " ".join(unescape(re.sub(r"<[^>]*>", " ", render_report(run))).split())
    for words in (
        "Teardown : Delete the note Nothing changed.",
        "1 of 2 steps passed 1 skipped",
        "Skipped as bob flow tidy up optional",
        "step-changed-nothing in teardown",
        "Claims, in step 1; it does not change the verdict Expected 12 rows are listed Seen 11 rows",
        "Confidence 0.999 · synonym",
        "which is synonym: Stored for Saved",
        "Page errors that match ResizeObserver",
        "Login ada",
        "Remembered order: “17”",
        "E-mail “Hi” from a@b.test",
    ):
        assert words in text


def test_the_json(run):
    [entry] = json.loads(json_results([summarise(run, None)]))["runs"]
    _, saving, banner, teardown = entry["steps"]
    weakest = {"grade": "synonym", "what": "Stored for Saved", "confidence": 0.9996}
    assert entry["weakest_link"] == saving["expectations"][0]["checks"][0]["weakest_link"] == weakest
    assert [(note["oracle"], note["seen"]) for note in entry["notes"]] == [("claims", "11 rows")]
    assert (banner["skipped"], banner["user"], banner["flow"], teardown["teardown"]) == (True, "bob", "tidy up", True)
    assert [event["event"] for event in saving["gathered"]] == ["remembered", "mailed"]
    assert entry["allowed_errors"] == ["ResizeObserver"]
