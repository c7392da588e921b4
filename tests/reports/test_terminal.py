import io
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from sample_runs import SPEC, judgement, summary

from proofpass.judge.judgement import EnvironmentProblem, Finding
from proofpass.record.actions import Target
from proofpass.record.events import Candidate, Cause, Declined, Repaired, Trouble, Verdict
from proofpass.record.policy import Mode
from proofpass.reports.summary import with_hindsight
from proofpass.reports.terminal import TerminalReport
from proofpass.runner.results import RunBegan, StepFinished

PASSED, FAILED, INCOMPLETE = Verdict.PASSED, Verdict.FAILED, Verdict.INCOMPLETE
NO_CHANGE = Finding("no-change", "The click changed nothing.", "Check the button.", step=1)


def terminal():
    return Console(file=io.StringIO(), force_terminal=True, color_system="standard", width=60, _environ={})


def printed(*runs, console=None, planned=None):
    console = console or Console(file=io.StringIO(), force_terminal=False, width=40)
    with TerminalReport(planned or len(runs), console) as report:
        for run in runs:
            report.progress(RunBegan(run.run_id, SPEC))
            report.finished(run)
    report.totals(runs)
    return console.file.getvalue()


def test_a_failure_shows_the_step_and_expected_beside_seen():
    assert printed(summary(judgement(FAILED))).splitlines() == [
        "✗ Failed     Saving  save.yaml, 1.4 s",
        "  Step 1: Click Save",
        "    expect       text: Saved",
        "    expected     the page shows “Saved”",
        "    seen         “Draft”",
        f"  report         {Path('runs/run-1/report.html')}",
        f"  certificate    {Path('runs/run-1/certificate.json')}",
        "",
        "1 run: 0 passed, 1 did not pass (1 failed, 0 incomplete)",
    ]


def test_a_pass_shows_no_step_but_a_repaired_one():
    assert "Step 1" not in printed(summary(judgement(PASSED)))
    repair = Repaired(1, Target("button", "Save"), Target("button", "Store"))
    assert "repaired     button “Save” is now button “Store”" in printed(summary(judgement(PASSED), repair))


def test_a_declined_step_shows_the_words_the_nearest_controls_and_a_wording():
    declined = Declined(1, Cause.MISSING, "No control is named so.", "Save", ("button “Send”",), "Click Send")
    text = printed(summary(judgement(INCOMPLETE), declined))
    for line in (
        "not done     No control",
        "unplaced     Save",
        "nearest      button “Send”",
        "try          Click Send",
    ):
        assert line in text


def test_a_declined_step_shows_its_candidates_with_the_wordings_that_reach_them():
    found = (Candidate(Target("button", "Send"), 0.6, 'Click "Send"'), Candidate(Target("link", "Sent"), 0.1))
    text = printed(summary(judgement(INCOMPLETE), Declined(1, Cause.MISSING, "None fits.", candidates=found)))
    assert 'nearest      button “Send”, by: Click "Send"' in text
    assert "nearest      link “Sent”\n" in text


def test_what_a_gate_quotes_from_a_declined_step_is_not_repeated():
    declined = Declined(1, Cause.MISSING, "no control is named so", suggestion="Click Send")
    gate = Finding("not-carried-out", "Not carried out: no control is named so.", "Try: Click Send", step=1)
    text = printed(summary(judgement(INCOMPLETE, findings=(gate,)), declined))
    assert text.count("no control is named so") == text.count("Click Send") == 1


def test_each_gate_is_told_once_with_its_advice():
    whole_run = Finding("nothing-asserted", "Nothing was asserted.", "Add an expectation.")
    judged = replace(judgement(INCOMPLETE, findings=(NO_CHANGE,), claimed=PASSED), findings=(NO_CHANGE, whole_run))
    text = printed(summary(judged))
    assert "Claimed passed, but disputed by no-change, nothing-asserted." in text
    for words in (NO_CHANGE.message, NO_CHANGE.advice, whole_run.message, whole_run.advice):
        assert text.count(words) == 1


def test_report_only_counts_a_disputed_pass_and_rings_it_in_amber():
    run = summary(judgement(INCOMPLETE, findings=(NO_CHANGE,), verdict=PASSED, claimed=PASSED, mode=Mode.REPORT_ONLY))
    text = printed(run)
    assert text.startswith("◯ Passed")
    assert "Disputed by no-change. Report only keeps the claim; the shadow verdict is incomplete." in text
    assert text.endswith("1 run: 1 passed (◯ 1 disputed)\n")
    assert "\x1b[1;33m◯" in printed(run, console=terminal())


def test_the_environment_has_a_heading_of_its_own():
    problem = EnvironmentProblem(Trouble.BROWSER_LOST, "The browser closed.", 1)
    expected = "  Test environment (not the application)\n    step 1       browser lost: The browser closed.\n"
    assert expected in printed(summary(judgement(INCOMPLETE, environment=(problem,))))


def test_the_totals_count_incomplete_with_the_failures_and_name_what_is_flaky_or_unfinished():
    runs = [summary(judgement(verdict)) for verdict in (PASSED, FAILED, INCOMPLETE)]
    lines = printed(*with_hindsight(runs, lambda key: []), planned=4).split("\n\n")[-1].splitlines()
    assert lines[:4] + lines[-2:] == [
        "✗ Failed     save.yaml, at step 1",
        "! Incomplete save.yaml, at step 1",
        "Flaky: save.yaml: 1 passed, 1 failed, 1 incomplete on build build-7, from the same spec.",
        "save.yaml: 2 of 3 runs flipped: 67% (95% interval 9% to 99%).",
        "Stopped early: 1 of 4 runs did not finish.",
        "3 runs: 1 passed, 2 did not pass (1 failed, 1 incomplete)",
    ]


def test_text_from_a_page_or_a_spec_is_never_markup_or_an_escape():
    odd = "[/b]:smile:\x1b]0;t\x07\x9b\u202e\ud83d\n✓"
    spelt = r"[/b]:smile:\x1b]0;t\x07\x9b\u202e\ud83d ✓"
    declined = Declined(1, Cause.MISSING, odd, unplaced=odd, nearest=(odd,), suggestion=odd)
    run = replace(summary(judgement(FAILED, seen=odd), declined), name=odd)
    assert printed(run).count(spelt) == 6
    assert "\x1b]" not in printed(run, console=terminal())


def test_a_terminal_shows_the_step_that_each_worker_is_at():
    console = terminal()
    with TerminalReport(3, console) as report:
        report.progress(RunBegan("a", SPEC))
        report.progress(RunBegan("b", replace(SPEC, name="[/b]\x1b]Other")))
        report.progress(StepFinished("a", judgement(PASSED).steps[0]))
    for words in ("step 1 of 1: Click Save", r"[/b]\x1b]Other", "opening the page", "0 of 3 runs finished"):
        assert words in console.file.getvalue()
