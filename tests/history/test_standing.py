from dataclasses import replace

import pytest
from hand_records import Step, saving, write
from history.past_runs import STEPS, past, series, showing
from msgspec import structs

from proofpass.history.standing import RECENT, Standing, assess, flips_of
from proofpass.history.trail import Difference
from proofpass.record.audits import Audit, Known
from proofpass.record.checks import Accessible, Wcag
from proofpass.record.events import Approval, Audited, Cause, Declined, Delegated


def standing(runs):
    return assess(runs[-1], runs).standing


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("1:PP", Standing.PASSING),
        ("1:PPF", Standing.FLAKY),
        ("1:FPP", Standing.FLAKY),
        ("1:PI", Standing.FLAKY),
        (":PF", Standing.SUSPECTED_REGRESSION),
        (":PPFFF", Standing.REGRESSION),
        ("1:P :FF", Standing.REGRESSION),
        (":PFP", Standing.PASSING),
        (":PFFPFFP", Standing.PASSING),
        (":PFPF", Standing.SUSPECTED_REGRESSION),
        (":PFPFP", Standing.POSSIBLY_FLAKY),
        (":PFPFPF", Standing.POSSIBLY_FLAKY),
        (":PFPFPFF", Standing.REGRESSION),
        (":PFPF" + "P" * RECENT, Standing.PASSING),
        ("1:PFP 2:FF", Standing.REGRESSION),
        (":F" + "P" * RECENT, Standing.PASSING),
        ("1:F" + "P" * RECENT, Standing.FLAKY),
        ("1:P 2:F", Standing.SUSPECTED_REGRESSION),
        ("1:P 2:I", Standing.SUSPECTED_REGRESSION),
        ("1:P 2:F 3:F", Standing.SUSPECTED_REGRESSION),
        ("1:PFF 2:F", Standing.SUSPECTED_REGRESSION),
        ("1:P 2:EF", Standing.SUSPECTED_REGRESSION),
        ("1:P 2:FF", Standing.REGRESSION),
        ("1:P 2:FF 3:F", Standing.REGRESSION),
        ("1:P 2:FI", Standing.REGRESSION),
        ("1:P 2:FP", Standing.FLAKY),
        ("1:P 2:FF 3:P", Standing.PASSING),
        ("1:FF", Standing.NEVER_PASSED),
        ("1:PEP", Standing.PASSING),
        ("1:P 2:EE", Standing.UNKNOWN),
    ],
)
def test_the_standing_after_these_runs(story, expected):
    assert standing(series(story)) is expected


@pytest.mark.parametrize("edit", [{"spec_text": "renamed"}, {"included": ("flow",)}])
def test_a_pass_before_an_edit_makes_a_regression_and_never_flakiness(edit):
    runs = [past("P", build="1", **edit), past("F", build="1")]
    found = assess(runs[-1], runs)
    assert (found.standing, "before its spec was edited" in found.reason) == (Standing.SUSPECTED_REGRESSION, True)


@pytest.mark.parametrize(
    ("words", "expected"), [(Step().do, Standing.SUSPECTED_REGRESSION), ("Click New", Standing.NEVER_PASSED)]
)
def test_being_stuck_after_an_edit_is_a_regression_only_at_a_step_that_had_passed(words, expected):
    stuck = Step(do=words, acts=(), also=(Declined(0, Cause.MISSING, "no such control"),))
    assert standing([past(Step(), spec_text="before"), past(stuck)]) is expected


@pytest.mark.parametrize("other", [{"case": "row 2"}, {"inputs": ("base URL=http://b",)}])
def test_a_pass_of_another_case_is_no_swing(other):
    assert standing([past("P", **other), past("F")]) is Standing.NEVER_PASSED


def test_a_step_that_passes_once_it_is_taught_is_not_flaky():
    declined = Step(acts=(), also=(Declined(0, Cause.MISSING, "no such control"),))
    assert standing([past(declined, build="1"), past("P", build="1")]) is Standing.FLAKY
    taught = Step(also=(Delegated(0, "agent"),))
    assert standing([past(declined, build="1"), past(taught, build="1")]) is Standing.PASSING


def test_a_wrong_pick_that_a_person_replaced_is_not_flaky_and_hides_no_regression():
    def picked(letter, build, time):
        return past(Step(also=(Delegated(0, "person", approved=Approval("ada", time)),)), letter, build=build)

    assert standing([picked("F", "1", "09:00"), picked("P", "1", "09:00")]) is Standing.FLAKY
    assert standing([picked("F", "1", "09:00"), picked("P", "1", "10:00")]) is Standing.PASSING
    assert standing([picked("P", "1", "09:00"), picked("F", "2", "10:00")]) is Standing.SUSPECTED_REGRESSION


def test_a_failure_that_passes_once_another_picture_is_approved_is_not_flaky():
    def looks(story):
        pictures = ["old", "old", "new", "new", "newer"]
        return [structs.replace(run, aids=((1, seen),)) for run, seen in zip(series(story), pictures, strict=True)]

    assert [standing(looks(story)) for story in (":PFPFP", "1:P 2:FP 3:FP")] == [Standing.PASSING] * 2


def test_nor_is_one_that_passes_once_its_violations_are_approved():
    def audited(letter, *known):
        audit = Audit(Accessible(), "page", "page.json", Wcag.AA, known=known)
        return past(replace(STEPS[letter], also=(Audited(0, audit),)), build="1")

    assert standing([audited("F"), audited("P")]) is Standing.FLAKY
    assert standing([audited("F"), audited("P", Known("label", "input"))]) is Standing.PASSING


def test_the_runs_of_one_call_met_one_build_though_it_has_no_id():
    runs = [past(letter, build="", call="first") for letter in "PPFF"]
    assert [assess(run, runs).standing for run in runs] == [Standing.FLAKY] * 4
    later = [standing([*runs, *series(story)]) for story in (":P", ":F", ":FF")]
    assert later == [Standing.POSSIBLY_FLAKY, Standing.POSSIBLY_FLAKY, Standing.REGRESSION]


def test_the_flip_rate_has_its_exact_interval_and_leaves_out_the_environment():
    flips = flips_of(series("1:PPFPPFPPFPE"))
    assert (flips.runs, flips.flips) == (10, 3)
    assert (flips.low, flips.high) == pytest.approx((0.0667, 0.6525), abs=1e-4)
    assert flips_of(series("1:PE")) is None


def test_records_part_at_the_request_before_its_effects_and_not_at_noise():
    def run(status, uid):
        busy = showing(f"Hello {uid}, order {len(uid) * status}", "Hello", "Greet")
        return past(busy, saving(write(status, url=f"http://app.test/api/notes/{status}")), uid=uid)

    flips = flips_of([run(200, "abcdefgh"), run(500, "ijklmnop")])
    assert flips.parting == Difference("step 2", "POST /api/notes/#", "answered 500", "answered 200")


def test_a_request_that_only_the_pass_sent_is_a_parting():
    flips = flips_of([past(saving(write())), past("F")])
    assert flips.parting == Difference("step 1", "POST /api/notes", "none", "answered 200")
