import pytest
from hand_records import DRAFT, Step, saving, text, write
from history.past_runs import past, showing

from proofpass.history.failures import CauseKind
from proofpass.history.issues import diagnose, issues_of
from proofpass.history.trail import Difference
from proofpass.record.actions import Origin, PageError, Request

WIDGET = Request(9, "GET", "http://app.test/api/tips", "fetch", Origin.LOAD, status=500)


def crashing(path="notes/7", reply="{}", status=500, expected="Saved", button="Save"):
    return showing("Error", expected, button, requests=(write(status, reply, url=f"http://app.test/api/{path}"),))


def throwing(source="/app.js:10", expected="Saved", message="TypeError: x is undefined"):
    return showing("Busy", expected, errors=(PageError(message, True, source=source),))


def grouped(*steps):
    runs = [past(step, spec_path=f"{number}.yaml") for number, step in enumerate(steps)]
    return [issue.tests for issue in issues_of(map(diagnose, runs))]


def test_a_failure_tells_what_a_ticket_needs():
    good = past(showing("Hello", "Hello", "Greet"), saving(write(url="http://app.test/api/notes/3")), build="1")
    bad = past(showing("Hello", "Hello", "Greet"), crashing(reply='{"error": "disk is full"}'), build="2")
    found = diagnose(bad, [good, bad])
    assert (found.kind, found.cause) == ("request", "In step 2, POST /api/notes/7 answered 500: “disk is full”.")
    assert (found.place, found.expected) == ("step 2", "the text “Saved” can be read")
    assert found.reproduce == ("Go to http://app.test/notes", "Click Greet", "Click Save")
    assert (found.last_pass.run_id, found.last_pass.build) == (good.run_id, "1")
    assert found.last_pass.differences[0] == Difference("step 2", "POST /api/notes/#", "answered 500", "answered 200")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (crashing(), crashing("notes/12?at=3", expected="Stored", button="Keep")),
        (crashing(reply='{"error": "lock 17 lost"}'), crashing(reply='{"error": "lock 4 lost", "at": "noon"}')),
        (throwing(), throwing("/app.js?v=2:10", expected="Stored")),
        (showing("Total 3", "Total 4"), showing("Total 13", "Total 14")),
    ],
)
def test_failures_with_one_cause_are_one_issue_across_specs(first, second):
    assert grouped(first, second) == [("0.yaml", "1.yaml")]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (crashing(), crashing("tags/7")),
        (crashing(), crashing(status=503)),
        (crashing(reply='{"error": "disk is full"}'), crashing(reply='{"error": "no such column"}')),
        (crashing(status=422), crashing(status=422, expected="Too long")),
        (throwing(), throwing("/app.js:90")),
        (throwing(), throwing(message="RangeError: too deep")),
        (showing("Nothing"), showing("Nothing", button="Publish")),
        (showing("Nothing", requests=(WIDGET,)), showing("Nothing", "Sent", requests=(WIDGET,))),
    ],
)
def test_different_causes_stay_apart(first, second):
    assert grouped(first, second) == [("0.yaml",), ("1.yaml",)]


def test_a_failed_read_is_the_cause_only_where_a_pass_shows_that_it_is_new():
    failed = past(showing("Nothing", requests=(WIDGET,)))
    assert diagnose(failed, [past("P")]).kind is CauseKind.REQUEST
    always = diagnose(failed, [past(showing("Saved", requests=(WIDGET,)))])
    assert always.kind is CauseKind.PAGE
    assert always.evidence == ("In step 1, GET /api/tips answered 500. It did so in a pass too.",)


def test_only_what_the_record_holds_against_the_app_is_an_issue():
    assert [diagnose(past(letter)) for letter in "PIE"] == [None] * 3
    assert diagnose(past(throwing(expected="Busy"))).verdict == "incomplete"


def test_a_pass_with_another_spec_or_other_inputs_says_so():
    other = past("P", spec_text="older", inputs=("user=ada",))
    found = diagnose(past("F", inputs=("user=bob",)), [other]).last_pass.differences
    assert [difference.topic for difference in found] == ["inputs", "spec"]
    assert (found[0].here, found[0].there) == ("user=bob", "user=ada")


def test_a_write_that_failed_in_a_later_step_is_the_cause():
    late = write(500, step=1, origin=Origin.BACKGROUND)
    bad = past(saving(), showing("Hello", "Hello", "Greet", requests=(late,)))
    assert diagnose(bad, [bad]).cause == "In step 1, POST /api/notes answered 500."


def test_an_issue_keeps_its_first_title_and_its_steps_have_the_specs_numbers():
    looking = Step(do="", acts=(), expect=(text("Draft"),), ends_on=DRAFT)
    (issue,) = issues_of(diagnose(past(looking, showing("Nothing", f"Order {number}"))) for number in (17, 18))
    assert "Order 17" in issue.title
    assert issue.latest.instructions == ["Go to http://app.test/notes", "Step 2: Click Save"]
