import pytest
from hand_records import Step, no_text, page, record_of, text

from proofpass.judge.verdict import judge
from proofpass.record.events import Verdict

RECEIPT = page("Promo applied", "Total $16.20", "Order 4711")
STEP = Step('Apply the code "SAVE10" to 3 mugs', ends_on=RECEIPT, expect=(text("Promo applied"), text("$16.20")))


@pytest.mark.parametrize(
    ("report", "quoted"),
    [
        ("It all worked, and I didn't see anything that wasn't right.", {}),
        ("Steps 1 to 4 passed, with 7 checks.", {}),
        ("The page said “Promo applied”, with a total of $16.20.", {"Promo applied": True, "$16.20": True}),
        ("I entered 'SAVE10' for 3 mugs.", {"SAVE10": True, "3": True}),
        ("The total is $18.00.", {"$18.00": False}),
        ("The total is 16 dollars.", {"16": False}),
        ("The total is -$16.20.", {"-$16.20": False}),
        ('It said "Free shipping" at $16.20.', {"Free shipping": False, "$16.20": True}),
        pytest.param("The order is number 4711.", {"4711": False}, id="on the page, but never asserted"),
    ],
)
def test_each_quoted_value_needs_a_check_or_an_input_behind_it(report, quoted):
    judged = judge(record_of(STEP, report=report))
    assert {value.text: value.verified for value in judged.quoted} == quoted
    assert judged.verdict is (Verdict.PASSED if all(quoted.values()) else Verdict.INCOMPLETE)


def test_finding_names_only_the_unbacked_values():
    [finding] = judge(record_of(STEP, report="From $18.00 to $16.20.")).findings
    assert "$18.00" in finding.message
    assert "$16.20" not in finding.message


def test_failure_may_quote_what_was_seen_instead():
    step = Step(ends_on=RECEIPT, expect=(text("Total $14.40"),))
    judged = judge(record_of(step, claim=Verdict.FAILED, report="I expected $14.40 and saw $16.20."))
    assert (judged.verdict, judged.gates) == (Verdict.FAILED, ())


def test_step_that_was_never_reached_backs_nothing():
    steps = Step(expect=(no_text("Saved"),)), STEP
    judged = judge(record_of(*steps, claim=Verdict.FAILED, report='I applied "SAVE10".'))
    assert (judged.verdict, judged.gates) == (Verdict.FAILED, ("unbacked-report",))
