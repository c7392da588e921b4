import pytest
from gate_cases import FAILED, INCOMPLETE, PASSED
from hand_records import DRAFT, SAVED, SERVER_ERROR, SIGN_IN, Step, click, fill, record_of, saving, text, write
from msgspec import structs

from proofpass.judge.verdict import judge, judge_step
from proofpass.record.actions import Delivery, PageError
from proofpass.record.checks import Phrase, Text
from proofpass.record.events import Compiled, Observed, Outcome, Proposed, Trouble, Troubled
from proofpass.record.log import Record
from proofpass.record.policy import Level, Mode, Oracle, OracleLevels, Policy
from proofpass.record.remarks import Checked, Judged

FALSE = Step(ends_on=DRAFT)
DEAD_CLICK = Step(acts=(click(),))
SHOWING = {PASSED: Step(), FAILED: FALSE, INCOMPLETE: DEAD_CLICK}
TABLE = [
    # what the steps show, claim, shadow, enforced verdict
    (PASSED, PASSED, PASSED, PASSED),
    (PASSED, FAILED, INCOMPLETE, INCOMPLETE),
    (PASSED, INCOMPLETE, PASSED, INCOMPLETE),
    (FAILED, PASSED, FAILED, FAILED),
    (FAILED, FAILED, FAILED, FAILED),
    (FAILED, INCOMPLETE, FAILED, FAILED),
    (INCOMPLETE, PASSED, INCOMPLETE, INCOMPLETE),
    (INCOMPLETE, FAILED, INCOMPLETE, INCOMPLETE),
    (INCOMPLETE, INCOMPLETE, INCOMPLETE, INCOMPLETE),
]


@pytest.mark.parametrize(("shown", "claim", "shadow", "enforced"), TABLE)
def test_enforce_follows_the_evidence(shown, claim, shadow, enforced):
    judged = judge(record_of(SHOWING[shown], claim=claim))
    assert (judged.claimed, judged.shadow, judged.verdict) == (claim, shadow, enforced)


@pytest.mark.parametrize(("shown", "claim", "shadow"), [row[:3] for row in TABLE])
def test_report_only_keeps_the_claim_and_names_the_same_gates(shown, claim, shadow):
    judged = judge(record_of(SHOWING[shown], claim=claim, mode=Mode.REPORT_ONLY))
    assert (judged.shadow, judged.verdict) == (shadow, claim)
    assert judged.disputed_pass == (claim is PASSED and shown is not PASSED)
    assert judged.gates == judge(record_of(SHOWING[shown], claim=claim)).gates


@pytest.mark.parametrize(
    ("steps", "shadow", "stopped_at"),
    [
        pytest.param([Step(setup=True), Step(), Step()], PASSED, None, id="all held"),
        pytest.param([Step(setup=True), Step(), FALSE], FAILED, 2, id="setup is not counted"),
        pytest.param([Step(acts=(click(),), ends_on=DRAFT)], FAILED, 1, id="false and nothing changed"),
        pytest.param([Step(expect=(text("Saved"), text("Sent")))], FAILED, 1, id="one of two is false"),
        pytest.param([Step(), DEAD_CLICK, Step()], INCOMPLETE, 2, id="later steps do not clear a dispute"),
        pytest.param([DEAD_CLICK, FALSE], FAILED, 2, id="a failure after a dispute"),
        pytest.param([Step(ends_on=DRAFT, setup=True), Step()], INCOMPLETE, 0, id="setup did not hold"),
        pytest.param([saving(write(500), setup=True), FALSE], INCOMPLETE, 0, id="false after a disputed setup"),
        pytest.param(
            [Step(acts=(click(delivery=Delivery.DISABLED),), setup=True), Step()], INCOMPLETE, 0, id="disabled in setup"
        ),
        pytest.param(
            [Step(acts=(click(delivery=Delivery.NOT_RECEIVED),), ends_on=DRAFT)], INCOMPLETE, 1, id="false, undelivered"
        ),
        pytest.param([saving(after=(fill("Ada", ""),), ends_on=DRAFT)], INCOMPLETE, 1, id="false after lost input"),
        pytest.param([Step(expect=())], INCOMPLETE, None, id="nothing asserted"),
    ],
)
def test_shadow_verdict_and_the_step_that_decided_it(steps, shadow, stopped_at):
    judged = judge(record_of(*steps))
    assert (judged.shadow, judged.stopped_at) == (shadow, stopped_at)


def test_steps_after_an_unconfirmed_one_are_not_judged():
    assert [step.verdict for step in judge(record_of(FALSE, Step())).steps] == [PASSED, FAILED, None]


def test_runner_and_verifier_judge_a_step_alike():
    record = record_of(Step(), saving(write(500)))
    assert tuple(judge_step(record, position) for position in range(3)) == judge(record).steps


def test_lost_browser_is_a_problem_of_the_environment():
    record = record_of(Step(), Step())
    record.events[:] = [event for event in record.events if getattr(event, "step", 0) < 2]
    record.events.insert(-1, Troubled(2, Trouble.BROWSER_LOST, "the browser was lost"))
    judged = judge(record)
    assert (judged.verdict, judged.stopped_at) == (INCOMPLETE, 2)
    assert [(problem.trouble, problem.step) for problem in judged.environment] == [(Trouble.BROWSER_LOST, 2)]


@pytest.mark.parametrize(("page", "trouble"), [(SIGN_IN, Trouble.LOGIN_EXPIRED), (SERVER_ERROR, Trouble.LOAD_FAILED)])
def test_page_that_nobody_asked_for_is_a_problem_of_the_environment(page, trouble):
    assert [problem.trouble for problem in judge(record_of(Step(ends_on=page))).environment] == [trouble]


def test_dropped_click_that_a_retry_made_good_is_listed_and_passes():
    judged = judge(record_of(Step(also=(Troubled(0, Trouble.DROPPED_INPUT, "at first"),))))
    assert (judged.verdict, [problem.trouble for problem in judged.environment]) == (PASSED, [Trouble.DROPPED_INPUT])


@pytest.mark.parametrize("shown", SHOWING)
@pytest.mark.parametrize(("outcome", "verdict"), [(Outcome.HELD, PASSED), (Outcome.CONTRADICTED, FAILED)])
def test_stored_results_are_ignored(shown, outcome, verdict):
    record = record_of(SHOWING[shown])
    told = [*record.events, Checked(1, 0, 0, outcome, "anything"), Judged(verdict, verdict, (), None)]
    assert judge(Record(told, record.blobs)) == judge(record)


def test_checks_cannot_be_swapped_for_ones_that_hold():
    record = record_of(Step(ends_on=DRAFT, also=(Compiled(0, 0, (Text(Phrase("Draft")),), "agent"),)))
    assert judge(record).verdict is FAILED


def test_blob_that_is_not_a_page_is_missing_evidence():
    record = record_of(Step())
    [seen] = [event for event in record.events if isinstance(event, Observed) and event.step == 1]
    assert record.page(seen.page).text == SAVED.text
    assert judge(Record(record.events, {**record.blobs, seen.page: b"Saved"})).verdict is INCOMPLETE


def _watched(record, level, position=1):
    """The claims oracle proposed a check that is false."""
    policy = structs.replace(record.started.policy, oracles=OracleLevels(claims=level))
    record.events[0] = structs.replace(record.started, policy=policy)
    record.events.insert(-1, Proposed(position, Oracle.CLAIMS, (Text(Phrase("Published")),)))
    return judge(record)


@pytest.mark.parametrize(
    ("level", "position", "verdict", "notes"),
    [
        (Level.OFF, 1, "passed", 0),
        (Level.NOTE, 1, "passed", 1),
        (Level.FAIL, 1, "failed", 1),
        (Level.FAIL, 0, "failed", 1),
    ],
)
def test_an_oracle_counts_as_much_as_its_level_says(level, position, verdict, notes):
    judged = _watched(record_of(Step()), level, position)
    assert (judged.verdict, len(judged.notes)) == (verdict, notes)


@pytest.mark.parametrize(("allowed", "verdict"), [("^ResizeObserver loop", "passed"), ("^TypeError", "incomplete")])
def test_an_allowed_error_disputes_nothing(allowed, verdict):
    error = PageError("ResizeObserver loop completed", thrown=True)
    record = record_of(Step(acts=(click(appeared=("Saved",), errors=(error,)),)))
    record.events[0] = structs.replace(record.started, policy=Policy(allowed_errors=(allowed,)))
    assert judge(record).verdict == verdict
