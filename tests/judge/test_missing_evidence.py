"""Taking evidence out of a record never turns it into a pass."""

from itertools import combinations

import pytest
from gate_cases import CASES, FAILED, INCOMPLETE, PASSED
from hand_records import (
    BLANK,
    DRAFT,
    SAVED,
    SERVER_ERROR,
    SIGN_IN,
    Step,
    click,
    fill,
    no_text,
    page,
    record_of,
    text,
    write,
)
from hypothesis import given
from hypothesis import strategies as st

from proofpass.judge.verdict import judge
from proofpass.record.actions import Delivery, Dialog, Effect, PageError
from proofpass.record.checks import Unchanged
from proofpass.record.events import Cause, Declined
from proofpass.record.log import Record
from proofpass.record.policy import Mode

DISPUTED = {f"{gate}: {name}": record for gate, cases in CASES.items() for name, record in cases.fires.items()}

_WORKS = click(appeared=("Saved",))
_ACTS = [
    *(_WORKS, click(), fill("Ada"), fill("Ada", "A")),
    *(click(delivery=delivery) for delivery in Delivery),
    *(click(appeared=("Saved",), requests=(request,)) for request in (write(), write(500), write(0, None))),
    click(requests=(write(id=2, retry_of=1),)),
    click(appeared=("Saved",), errors=(PageError("TypeError", thrown=True),)),
    click(dialogs=(Dialog("confirm", "Sure?", accepted=False, foreseen=False),)),
]
_PAGES = st.sampled_from([SAVED, DRAFT, BLANK, SIGN_IN, SERVER_ERROR, page("Notes", "Saved", "Upload failed")])
_EXPECTATIONS = st.sampled_from(
    [text("Saved"), text("Draft"), no_text("Upload failed"), ("unchanged: true", Unchanged()), ("It is nice", None)]
)
_FAULTS = {
    "do": st.sampled_from(["", "Sign out"]),
    "acts": st.lists(st.sampled_from(_ACTS), max_size=3).map(tuple),
    "expect": st.lists(_EXPECTATIONS, max_size=2).map(tuple),
    "ends_on": _PAGES,
    "glimpses": st.lists(_PAGES, max_size=2).map(tuple),
    "waiting_for": st.just(("GET /",)),
    "late": st.just(Effect(requests=(write(500),))),
    "also": st.sampled_from([(Declined(0, cause, "no"),) for cause in Cause]),
}


@st.composite
def steps(draw):
    """A healthy step with few changes, since only a record that nearly passes can be tipped over."""
    changed = draw(st.lists(st.sampled_from(sorted(_FAULTS)), max_size=2, unique=True))
    return Step(**{name: draw(_FAULTS[name]) for name in changed})


@st.composite
def records(draw):
    return record_of(
        *[Step(setup=True)] * draw(st.integers(0, 1)),
        *draw(st.lists(steps(), min_size=1, max_size=3)),
        claim=draw(st.sampled_from([PASSED, PASSED, FAILED, INCOMPLETE])),
        report=draw(st.sampled_from(["", "", "It cost $5."])),
        mode=draw(st.sampled_from(Mode)),
    )


def _parts(record):
    """The place of each event after `Started`, without which nothing can be judged, and the name of each blob."""
    return [*range(1, len(record.events)), *record.blobs]


def _assert_no_new_pass(record, whole, removed):
    events = [event for at, event in enumerate(record.events) if at not in removed]
    judged = judge(Record(events, {name: blob for name, blob in record.blobs.items() if name not in removed}))
    assert whole.shadow is PASSED or judged.shadow is not PASSED, removed
    assert whole.verdict is PASSED or judged.verdict is not PASSED, removed


@pytest.mark.parametrize("gate", CASES)
def test_no_one_or_two_removals_clear_a_disputed_record(gate):
    for record in CASES[gate].fires.values():
        whole = judge(record)
        for removed in (*combinations(_parts(record), 1), *combinations(_parts(record), 2)):
            _assert_no_new_pass(record, whole, removed)


@given(records())
def test_no_single_removal_or_cut_off_end_makes_a_pass(record):
    whole, last = judge(record), len(record.events) - 1
    for removed in (*combinations(_parts(record), 1), *(range(at, last) for at in range(1, last))):
        _assert_no_new_pass(record, whole, removed)


@given(records() | st.sampled_from(sorted(DISPUTED)).map(DISPUTED.get), st.data())
def test_no_subset_of_the_evidence_makes_a_pass(record, data):
    _assert_no_new_pass(record, judge(record), data.draw(st.sets(st.sampled_from(_parts(record)), min_size=1)))


def test_record_without_its_first_event_is_refused():
    record = record_of(Step())
    with pytest.raises(ValueError, match="does not begin"):
        judge(Record(record.events[1:], record.blobs))
