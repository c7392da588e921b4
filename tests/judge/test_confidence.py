from dataclasses import replace

import pytest
from hand_records import HOME, SAVED, Step, act, admitted, click, no_text, page, record_of, saving, text, write
from msgspec import structs
from taught_cases import controls, pressing, taught

from proofpass.judge.confidence import links_of
from proofpass.judge.evidence import steps_of
from proofpass.judge.verdict import judge
from proofpass.record.actions import Action, Delivery, Target, Verb
from proofpass.record.calibration import Calibration, Grade, Tally
from proofpass.record.checks import Phrase, Text, Unchanged, Wording
from proofpass.record.events import Acted, Compiled, Observed, Repaired, Verdict
from proofpass.record.policy import Policy

MEASURED = Calibration("test", 0.95, (Tally(Grade.EXACT, 299, 0), Tally(Grade.LOOSE, 59, 0)))
LOOSELY = Step(do="Keep the note", acts=(structs.replace(click(appeared=("Saved",)), reworded=True),))
EXACT, LOOSE = Grade.EXACT, Grade.LOOSE


def judged(record, floor=0.0):
    record.events[0] = structs.replace(record.started, policy=Policy(calibration=MEASURED, floor=floor))
    return judge(record)


def grades(record):
    return [link.grade for link in judged(record).links]


def rewritten(record, kind, rewrite):
    record.events = [new for old in record.events for new in (rewrite(old) if isinstance(old, kind) else [old])]
    return record


def sentence(words):
    return record_of(Step(expect=((words, Text(Phrase(words, Wording.PROSE))),), ends_on=page("Your note is saved")))


def test_confidence_is_the_bound_of_the_weakest_link():
    judgement = judged(record_of(Step(), replace(LOOSELY, ends_on=page("Kept"), expect=(text("Kept"),))))
    weakest = judgement.weakest_link
    assert (judgement.confidence, weakest.grade, weakest.position) == (0.950492, LOOSE, 2)
    assert weakest.what == "click button “Save”"


def test_a_sentence_is_exact_only_in_the_pages_own_words():
    assert grades(sentence("note is saved")) == [EXACT, EXACT]
    assert grades(sentence("the note was saved")) == [LOOSE, EXACT]


def test_a_repair_marks_only_the_action_that_follows_it():
    repair = Repaired(1, Target("button", "Store"), Target("button", "Save"))
    record = record_of(Step(acts=(click(appeared=("Sure?",)), click(appeared=("Saved",)))))
    record = rewritten(record, Acted, lambda e: [repair, e] if e.effect.appeared == ("Sure?",) else [e])
    assert grades(record) == [Grade.REPAIRED, EXACT, EXACT]


def test_a_repair_is_not_spent_on_a_banner_that_is_dismissed_first():
    repair = Repaired(1, Target("button", "Store"), Target("button", "Save"))
    record = record_of(Step(acts=(click(appeared=("Thanks",)), click(appeared=("Saved",)))))
    dismiss = Action(Verb.CLICK, Target("button", "Reject all"), incidental=True)
    record = rewritten(
        record, Acted, lambda e: [repair, structs.replace(e, action=dismiss)] if "Thanks" in e.effect.appeared else [e]
    )
    assert grades(record) == [Grade.REPAIRED, EXACT]


def test_a_grade_without_labels_has_no_confidence_and_says_so():
    judgement = judged(taught("Click Save", pressing(controls("button Save"), "Save")))
    assert (judgement.shadow, judgement.confidence) == (Verdict.PASSED, 0)
    assert judgement.weakest_link.grade == Grade.MODEL_CHOICE
    assert "no labelled run" in judgement.weakest_link.what


def test_a_taught_check_is_model_written():
    record = record_of(Step(expect=(('It says "Saved"', None),)))
    offer = Compiled(1, 0, (Text(Phrase("Saved")),), "agent", taught=True)
    assert grades(admitted(rewritten(record, Compiled, lambda event: [event, offer]))) == [Grade.MODEL_CHECK, EXACT]


@pytest.mark.parametrize(
    ("step", "faulted"),
    [
        (Step(expect=(text("Notes"),)), True),
        (Step(expect=(no_text("Error"),)), True),
        (Step(expect=(text("Notes"), text("Saved"))), False),
        (Step(do="", acts=(), expect=(text("Notes"),)), False),
        (Step("", HOME, (act(Verb.GOTO, value=HOME, new_document=True),), (text("Notes"),)), False),
        (Step("Reload", acts=(act(Verb.RELOAD, new_document=True),), expect=(text("Notes"),)), False),
        (Step(acts=(click(),), expect=(("unchanged", Unchanged()),), ends_on=page("Notes", "Draft")), False),
    ],
)
def test_true_beforehand_faults_only_actions_that_no_check_bears_out(step, faulted):
    judgement = judged(record_of(step))
    assert judgement.shadow is Verdict.PASSED
    assert (judgement.weakest_link.grade == Grade.TRUE_BEFOREHAND) == faulted


def test_a_step_that_undoes_its_own_work_is_not_true_beforehand():
    record = record_of(Step(expect=(no_text("Milk"),)))
    midway = record.store_page(page("Notes", "Milk"))
    assert grades(rewritten(record, Observed, lambda event: [structs.replace(event, before=midway)])) == [EXACT, EXACT]


def test_a_setup_counts_but_its_precondition_may_have_held_already():
    setup = replace(LOOSELY, expect=(text("Notes"),), ends_on=page("Notes"), setup=True)
    assert grades(record_of(setup, Step())) == [LOOSE, EXACT, EXACT, EXACT]


def test_a_teardown_and_a_skipped_step_bear_no_weight():
    record = record_of(Step(), LOOSELY, LOOSELY)
    evidence, steps = steps_of(record), list(judge(record).steps)
    steps[2] = replace(steps[2], skipped=True)
    evidence[3] = replace(evidence[3], plan=structs.replace(evidence[3].plan, teardown=True))
    assert {link.position for link in links_of(evidence, steps, Verdict.PASSED, MEASURED)} == {1}


def test_a_failure_rests_on_its_actions_and_its_strongest_ground():
    held_before = replace(LOOSELY, expect=(text("Notes"),))
    failing = saving(write(500), expect=(text("Saved"), text("Synced")))
    links = judged(record_of(held_before, failing)).links
    assert [(link.grade, link.check) for link in links] == [(LOOSE, None), (EXACT, None), (EXACT, (1, 0))]


def test_a_gate_is_a_ground_too():
    assert grades(record_of(saving(write(500)))) == [LOOSE, EXACT]
    assert grades(record_of(Step(acts=(click(delivery=Delivery.DISABLED),)))) == [EXACT, EXACT]


@pytest.mark.parametrize(("ends_on", "verdict"), [(SAVED, Verdict.PASSED), (page("Oops"), Verdict.FAILED)])
def test_a_verdict_below_the_floor_is_incomplete(ends_on, verdict):
    record = record_of(replace(LOOSELY, ends_on=ends_on), claim=verdict)
    assert judged(record, floor=0.950492).shadow is verdict
    below = judged(record, floor=0.950493)
    assert (below.shadow, below.gates) == (Verdict.INCOMPLETE, ("below-confidence-floor",))
