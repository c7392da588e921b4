import base64
import hashlib
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from msgspec import structs
from sample_runs import CHECK, PLAN, STARTED, finished, judgement
from signed_runs import record_of_saving

from proofpass.judge.judgement import EnvironmentProblem, ExpectationResult, Finding, QuotedValue, StepJudgement
from proofpass.judge.verdict import judge
from proofpass.record.actions import Action, Delivery, Dialog, Effect, FieldChange, PageError, Request, Target, Verb
from proofpass.record.events import (
    Acted,
    Cause,
    Claimed,
    Compiled,
    Declined,
    Observed,
    PlannedStep,
    Repaired,
    Trouble,
    Verdict,
)
from proofpass.record.policy import Mode
from proofpass.record.remarks import Decided
from proofpass.reports.html import render_report, write_report

PASSED, FAILED, INCOMPLETE = Verdict.PASSED, Verdict.FAILED, Verdict.INCOMPLETE
SAVE = Action(Verb.CLICK, Target("button", "Save"))
MARKUP = "\"'></pre></title><script>alert(1)</script><img src=x onerror=alert(2)>“<i>”{{ 7 * 7 }}&amp;"


class Report(HTMLParser):
    """The page's elements, and the text within each one that has an id."""

    def __init__(self, run):
        super().__init__()
        self.source = render_report(run)
        self.elements, self._open, self._texts = [], [], {}
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag not in ("meta", "link", "img"):
            self._open.append(dict(attrs).get("id"))
        if tag in ("dt", "dd", "p", "li"):
            self.handle_data(" ")

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        for name in filter(None, self._open):
            self._texts[name] = self._texts.get(name, "") + data

    def __getitem__(self, name):
        return " ".join(self._texts[name].split())

    def __contains__(self, name):
        return name in self._texts

    def attribute(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def report_of(record):
    return Report(replace(finished(judge(record)), record=record))


def run_that_says(text):
    """A run with this text in every place that a page, a spec or an agent can write to."""
    target, finding = Target("button", text, row=text), Finding(text, text, text, step=1)
    effect = Effect(
        appeared=(text,),
        vanished=(text,),
        address=text,
        fields=(FieldChange(text, text, text),),
        other=(text,),
        requests=(Request(1, text, text, "fetch", failure=text, redirect=text, reply=text),),
        errors=(PageError(text, thrown=True, source=text),),
        dialogs=(Dialog(text, text, accepted=True),),
        refused_address=text,
    )
    judged = judgement(FAILED, seen=text, findings=(finding,))
    result = replace(judged.steps[1].checks[0], expected=text)
    expectations = (ExpectationResult(text, (result,)), ExpectationResult(text, (), text))
    step = replace(judged.steps[1], plan=PlannedStep(1, do=text), expectations=expectations)
    environment = (EnvironmentProblem(Trouble.TIMED_OUT, text, 1),)
    run = finished(
        replace(judged, steps=(judged.steps[0], step), environment=environment, quoted=(QuotedValue(text, False),)),
        Repaired(1, target, target),
        Decided(1, text, text),
        Acted(1, Action(Verb.FILL, target, text), Delivery.COVERED, effect, text, kept=text * 2),
        Declined(1, Cause.MISSING, f"no {text}", text, (text,), text),
        Observed(1, "", settled=False, waiting_for=(text,)),
        Claimed(FAILED, text, text),
    )
    fields = ("name", "spec_path", "spec_text", "build", "browser", "time", "run_id", "tool")
    run.record.events[0] = structs.replace(STARTED, **dict.fromkeys(fields, text))
    return run


def test_markup_from_a_page_a_spec_or_an_agent_stays_text():
    marked, plain = Report(run_that_says(MARKUP)), Report(run_that_says("a “word” here"))
    assert [(tag, list(names)) for tag, names in marked.elements] == [(t, list(n)) for t, n in plain.elements]
    for part in ("verdict", "step-1", "integrity", "environment", "agent-report", "spec"):
        assert MARKUP in marked[part]


def test_characters_that_reorder_text_or_cannot_be_encoded_are_spelt_out(tmp_path):
    run = replace(run_that_says("a\u202eb\ud800"), certificate=tmp_path / "certificate.json")
    assert write_report(run) == tmp_path / "report.html"
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "\u202e" not in page
    assert r"a\u202eb\ud800" in page


def test_the_page_needs_nothing_else_and_its_policy_admits_only_its_own_style():
    report = report_of(record_of_saving())
    [style] = re.findall(r"<style>(.*)</style>", report.source, re.DOTALL)
    allowed = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert report.attribute("content")[0].startswith(
        f"default-src 'none'; img-src data:; style-src 'sha256-{allowed}';"
    )
    assert set(report.attribute("src")) == {f"data:image/webp;base64,{base64.b64encode(b'a picture').decode()}"}
    assert report.attribute("href") == ["data:,", "certificate.json"]
    assert "script" not in dict(report.elements)


def test_a_pass():
    report = report_of(record_of_saving())
    assert report["verdict"].startswith("✓ Passed Saving Every step was carried out")
    assert "Expect text: Saved ✓ Held Expected the text “Saved” can be read Seen “Saved”" in report["step-1"]
    assert "Shadow verdict ✓ Passed" in report["integrity"]
    assert "nothing was changed. Mode Enforce." in report["integrity"]
    assert report["integrity"].endswith("Gates triggered None")
    assert "- do: Click Save" in report["spec"]
    assert "proofpass verify certificate.json --key public.pem" in report["certificate"]
    assert ["final-screenshot" in report, "environment" in report, "agent-report" in report] == [True, False, False]


def test_a_failure_leads_with_expected_beside_seen():
    report = Report(finished(judgement(FAILED)))
    assert report["verdict"].startswith("✕ Failed")
    assert "Step 1: Click Save Expected the page shows “Saved” Seen “Draft”" in report["verdict"]
    assert "#step-1" in report.attribute("href")
    assert "✕ Contradicted" in report["step-1"]


def test_enforce_says_which_gate_changed_the_verdict():
    report = report_of(record_of_saving(changed=False))
    assert report["verdict"].startswith("! Incomplete")
    assert "Enforce changed Passed to Incomplete, because of step-changed-nothing." in report["integrity"]
    assert "Gates triggered Gate step-changed-nothing in step 1 Nothing changed" in report["integrity"]
    assert "What to do." in report["step-1"]


@pytest.mark.parametrize("changed", [False, True])
def test_report_only_rings_a_disputed_pass_and_names_the_gate(changed):
    report = report_of(record_of_saving(changed=changed, mode=Mode.REPORT_ONLY))
    signs = [
        "passed ringed" in report.attribute("class"),
        report["verdict"].startswith("✓ Passed, but disputed"),
        "step-changed-nothing disputes it. Under Enforce this run would be Incomplete." in report["verdict"],
        "Report only kept the claim of Passed" in report["integrity"],
    ]
    assert signs == [not changed] * 4


def test_an_undecided_check_says_why():
    report = Report(finished(judgement(INCOMPLETE, seen="the page had not settled")))
    assert "? Undecided Expected the page shows “Saved” Why undecided the page had not settled" in report["step-1"]


def test_a_declined_step_shows_its_hints_and_the_next_is_not_reached():
    later = PlannedStep(2, do="Sign out")
    steps = (
        StepJudgement(0, PLAN[0], PASSED),
        StepJudgement(1, PLAN[1], INCOMPLETE, (ExpectationResult("text: Saved", ()),)),
        StepJudgement(2, later, None),
    )
    declined = Declined(1, Cause.MISSING, "no control fits", "Save", ("button “Store”", "link “Back”"), "Click Store")
    run = finished(judgement(INCOMPLETE, steps=steps), Compiled(1, 0, (CHECK,), "spec"), declined)
    run.record.events[0] = structs.replace(STARTED, plan=(*PLAN, later))
    report = Report(run)
    assert "Not checked: the step was not carried out." in report["step-1"]
    assert "Unplaced words Save Nearest controls button “Store” link “Back” Try Click Store" in report["step-1"]
    assert report["step-2"] == "Step 2 – Not reached Sign out"


def test_each_action_has_its_pilot_its_requests_and_its_errors():
    sent = Request(1, "POST", "http://app.test/notes", "fetch", writes=True, pending=True)
    answered = structs.replace(sent, pending=False, status=503)
    errors = (PageError("x is not defined", thrown=True, source="app.js:3"), PageError("oops", thrown=False))
    run = finished(
        judgement(FAILED),
        Repaired(1, Target("textbox", "Note"), Target("textbox", "Your note")),
        Decided(1, "replay", "fill textbox “Your note” with “a”"),
        Acted(1, Action(Verb.FILL, Target("textbox", "Your note"), "a"), Delivery.DELIVERED),
        Decided(1, "built-in", "the only such button"),
        Acted(1, SAVE, Delivery.DELIVERED, Effect(requests=(sent,), errors=errors)),
        Observed(1, "", settled=True, late=Effect(requests=(answered,))),
    )
    assert Report(run)["step-1"].endswith(
        "Replay repaired 1 target Before textbox “Note” After textbox “Your note” "
        "2 actions by replay and built-in · 1 request · 2 console errors "
        "fill textbox “Your note” with “a” chosen by replay · delivered "
        "click button “Save” chosen by built-in · delivered Reason the only such button "
        "Requests POST http://app.test/notes ✕ 503 write Exception x is not defined app.js:3 Console error oops"
    )


def test_a_problem_of_the_environment_is_kept_apart_from_the_application():
    lost = EnvironmentProblem(Trouble.BROWSER_LOST, "it was closed", 1)
    report = Report(finished(judgement(INCOMPLETE, environment=(lost,))))
    assert report["environment"].startswith("Test environment (not the application)")
    assert report["environment"].endswith("Step 1 Browser lost: it was closed")


def test_the_values_in_an_agents_report_are_verified_or_not():
    record = record_of_saving()
    record.events[-2] = Claimed(PASSED, "an agent", "It said “Saved”, for 42 notes.")
    assert report_of(record)["agent-report"].endswith("for 42 notes. ✓ Verified Saved ? Unverified 42")
