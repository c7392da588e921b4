from pathlib import Path

import pytest
from hand_records import Step, page, record_of

from proofpass.challenge.suggesting import Sight, Suggestion, telling_expectation
from proofpass.judge.evidence import steps_of
from proofpass.record.faults import Fault, FaultKind
from proofpass.spec.loading import read_spec
from proofpass.spec.structured import structured_check

UIDS = ("aaaaaaaa", "bbbbbbbb", "cccccccc")


def told_apart(*runs, kind=FaultKind.SWALLOWED_WRITE):
    """Two healthy pages and a faulty one, each as its lines."""
    *healthy, faulty = (
        Sight(steps_of(record_of(Step(ends_on=page("Notes", *(line.replace("UID", uid) for line in lines)))))[1], uid)
        for lines, uid in zip(runs, UIDS, strict=True)
    )
    return telling_expectation(healthy, faulty, Fault(kind))


@pytest.mark.parametrize(
    ("first", "second", "faulty", "expected"),
    [
        (["Total", "$5"], ["Total", "$5"], ["Total", "$0"], {"text": "Total $5"}),
        (["Saved", "Note UID"], ["Saved", "Note UID"], ["Empty"], {"text": "Note ${uid}"}),
        (["Order 17", "Paid"], ["Order 18", "Paid"], ["Order 19", "Open"], {"text": "Paid"}),
        (["Milk"], ["Milk"], ["Milk", "Eggs"], {"no_text": "Eggs"}),
        (["Eggs", "Milk"], ["Eggs", "Milk"], ["Milk", "Eggs"], {"text": "Notes Eggs"}),
        (["Costs ${x}"], ["Costs ${x}"], [], {"text": "Costs $${x}"}),
        (["Saved on 3 May 2026"], ["Saved on 3 May 2026"], [], None),
        (["Hello ⟦secret:user⟧"], ["Hello ⟦secret:user⟧"], [], None),
        (["Same"], ["Same"], ["Same"], None),
    ],
)
def test_suggests_what_lasts_and_tells_the_runs_apart(first, second, faulty, expected):
    assert told_apart(first, second, faulty) == expected


def test_a_changed_value_is_not_closed_by_ruling_out_that_one_change():
    runs = ["Paid", "Due", "Paid"], ["Paid", "Due", "Paid"], ["Paid", "Due", "diaP"]
    assert told_apart(*runs, kind=FaultKind.CHANGED_VALUE) == {"text": "Due Paid"}


@pytest.mark.parametrize("text", ['Order #5: {"a", b}', "$1,200", "no", "a\\b", "x\x7fy\u202e", "日本 🙂"])
@pytest.mark.parametrize("reloads", [False, True])
def test_a_pasted_suggestion_means_what_was_tried(text, reloads):
    pasted = "name: A\nurl: http://app.test/\nsteps:\n" + Suggestion(0, (("text", text),), reloads).yaml
    (step,) = read_spec(pasted, Path("a.yaml"), base_url="", overrides={}, environ={}).steps
    assert (bool(step.do), structured_check(step.expectations[0], {}).text.text) == (reloads, text)
