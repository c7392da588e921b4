"""An expectation in a step of its own is about the last action, whoever took it and whatever was skipped since."""

import pytest
from hand_records import Step, act, click, page, record_of, write
from msgspec import structs

from proofpass.grounding.claims.expectations import decided
from proofpass.judge.evidence import steps_of
from proofpass.language.claims.sentences import read_sentence
from proofpass.record.actions import Action, Verb
from proofpass.record.checks import Unchanged
from proofpass.record.events import Outcome

HELD, CONTRADICTED, UNDECIDED = Outcome
ONE, TWO = page("Count: 1"), page("Count: 2")
BOB = {"user": "bob"}
ADDS = Step(acts=(click(requests=(write(),)),), ends_on=TWO)
LOOKS_FIRST, LOOKS = Step("", acts=(), ends_on=ONE), Step("", acts=(), ends_on=TWO)
ARRIVES = Step("", acts=(structs.replace(act(Verb.GOTO), action=Action(Verb.GOTO, incidental=True)),), ends_on=TWO)
SKIPPED = Step("Click No thanks", acts=(), ends_on=TWO)
CHECKS = (
    *read_sentence("The count is one more than before").checks,
    *read_sentence("The count is unchanged from before").checks,
    Unchanged(),
    *read_sentence("No request is made to /api/notes").checks,
)
SEES_IT_ALL = [HELD, CONTRADICTED, CONTRADICTED, CONTRADICTED]


def last_of(*planned):
    record = record_of(*(step for step, _ in planned), opens_on=ONE)
    opening, *plan = record.started.plan
    plan = (structs.replace(step, **keys) for step, (_, keys) in zip(plan, planned, strict=True))
    record.events[0] = structs.replace(record.started, plan=(opening, *plan))
    return steps_of(record)[-1]


@pytest.mark.parametrize(
    ("planned", "outcomes"),
    [
        ([(ADDS, {}), (SKIPPED, {"optional": True}), (LOOKS, {})], SEES_IT_ALL),
        ([(ADDS, {}), (ARRIVES, BOB), (LOOKS, {})], SEES_IT_ALL),
        ([(LOOKS_FIRST, BOB), (ADDS, {}), (LOOKS, BOB)], [HELD, CONTRADICTED, CONTRADICTED, UNDECIDED]),
        ([(LOOKS_FIRST, BOB), (ADDS, {}), (LOOKS, BOB), (LOOKS, BOB)], [HELD, CONTRADICTED, CONTRADICTED, UNDECIDED]),
        ([(ADDS, {}), (ARRIVES, BOB)], [UNDECIDED] * 4),
        (
            [(ADDS, {}), (Step(acts=(click(),), ends_on=TWO), {"optional": True}), (LOOKS, {})],
            [CONTRADICTED, *[HELD] * 3],
        ),
    ],
    ids=["skipped", "back again", "other user", "other user twice", "new user", "optional that acted"],
)
def test_before_is_what_this_user_saw_before_the_last_action(planned, outcomes):
    assert [decided(check, last_of(*planned)).outcome for check in CHECKS] == outcomes


def test_another_users_request_of_the_same_number_hides_none():
    assert decided(CHECKS[-1], last_of((ADDS, {}), (ADDS, BOB))).outcome is CONTRADICTED


def test_another_users_action_proves_nothing_about_downloads():
    (check,) = read_sentence("A file is downloaded").checks
    assert decided(check, last_of((ADDS, {}), (LOOKS, BOB))).outcome is UNDECIDED
