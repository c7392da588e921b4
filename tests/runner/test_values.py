import re
from datetime import date

import pytest
from live_runs import events, story
from spec.doc_examples import DOCS

from proofpass.record.events import Remembered, Verdict
from proofpass.record.remarks import Decided
from proofpass.spec.errors import SpecError
from proofpass.spec.variables import expand, resolve

_VALUES = resolve({"count": "4", "name": "Ada"}, "uid", today=date(2024, 1, 31))
_DOCUMENTED = re.findall(
    r"^\| `(\$\{.*\})` \| (.*) \|$", (DOCS / "values.md").read_text(encoding="utf-8"), re.MULTILINE
)


@pytest.mark.parametrize(("written", "gives"), _DOCUMENTED)
def test_the_manuals_dates_and_sums(written, gives):
    assert expand(written.replace("\\|", "|"), _VALUES) == gives


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("${today + 3}", "not a number"),
        ("${name + 1}", "not a number"),
        ("${count + 1 day}", "not one date"),
        ("${today + 1.5 days}", "whole number"),
        ("${today + 99999 years}", "out of range"),
        ("${today | %d.%m}", "not a date format"),
        ("${cuont + 1}", "unknown variable `cuont`"),
        ("${3}", "unknown variable"),
    ],
)
def test_a_wrong_expression_is_refused(written, cause):
    with pytest.raises(SpecError, match=cause):
        expand(written, _VALUES)


def test_a_remembered_value_serves_later_steps_the_teardown_and_a_replay(manual, club):
    club.bookings["B-1"] = ("eve", "Monday")
    first, second = manual("book-a-court.yaml"), manual("book-a-court.yaml")
    for finished in (first, second):
        assert finished.judgement.verdict is Verdict.PASSED, story(finished)
        before, booking = (event.value for event in events(finished, Remembered))
        assert (before, finished.record.started.plan[-1].do) == ("1", f"Click Remove in the row {booking}")
    assert {event.pilot for event in events(second, Decided)} == {"replay"}
    assert list(club.bookings) == ["B-1"]


def test_teardown_runs_after_a_failure_and_leaves_it_a_failure(manual, runner, club):
    spec = (runner.folder / "book-a-court.yaml").read_text().replace("+ 1}", "+ 2}")
    judgement = manual(spec.replace("    expect:\n", "    timeout: 0.3\n    expect:\n")).judgement
    assert (judgement.verdict, judgement.stopped_at, club.bookings) == (Verdict.FAILED, 3, {})


def test_a_value_that_is_not_there_stops_the_run_and_the_teardown_that_needs_it(manual, club):
    club.bookings["B-1"] = ("eve", "Monday")
    finished = manual(
        "url: /bookings\nsteps:\n  - {remember: {n: the invoice number}, timeout: 0.3}\n  - expect: {text: Bookings}\n"
        "teardown:\n  - Click Remove in the row ${n}\n  - Click Remove\n  - goto: /\n"
    )
    assert [step.verdict for step in finished.judgement.steps] == [
        *(Verdict.PASSED, Verdict.INCOMPLETE, None),
        *(Verdict.INCOMPLETE, None, Verdict.PASSED),
    ]
    assert (finished.judgement.gates[0], len(club.bookings)) == ("value-not-remembered", 1)


def test_a_teardown_that_does_not_hold_is_neither_a_pass_nor_a_failure(manual):
    spec = "url: /\nsteps:\n  - expect: {text: Tennis}\nteardown:\n  - {expect: {text: Cleaned}, timeout: 0.2}\n"
    judgement = manual(spec).judgement
    assert (judgement.verdict, judgement.stopped_at) == (Verdict.INCOMPLETE, None)
    assert judgement.gates == ("teardown-did-not-hold",)


def test_an_optional_step_is_skipped_without_its_control(manual):
    judgement = manual("maybe-a-survey.yaml").judgement
    assert (judgement.verdict, [step.skipped for step in judgement.steps]) == (Verdict.PASSED, [False, True, False])


def test_an_optional_step_that_acted_is_judged(runner):
    steps = (
        "steps:\n  - {do: Click Close, optional: true, expect: {text: Closed}, timeout: 0.3}\n  - expect: {text: Hi}"
    )
    finished = runner.run_on("<p>Hi</p><button onclick='this.remove()'>Close</button>", steps)
    assert finished.judgement.verdict is Verdict.FAILED


def test_optional_steps_are_never_the_only_proof(runner):
    judgement = runner.run_on("<p>Hi</p>", "steps:\n  - {optional: true, expect: {text: Hi}}").judgement
    assert (judgement.verdict, judgement.gates) == (Verdict.INCOMPLETE, ("nothing-asserted",))


def test_a_request_is_recorded_for_a_later_check_whose_address_was_not_known_yet(runner):
    page = """<button onclick="this.after('Order number: 41'); new Image().src = '/pixel/41'">Reserve</button>"""
    steps = (
        "steps:\n  - {do: Click Reserve, remember: {n: the order number}}\n"
        '  - {expect: {not: {request: "/pixel/${n}"}}, timeout: 0.2}\n'
    )
    finished = runner.run_on(page, steps, {"/pixel/41": {"text": ""}})
    assert finished.judgement.verdict is Verdict.FAILED, story(finished)
