"""A pick for one of several steps with the same words, after an edit."""

import pytest
from server_runs import queued

from proofpass.pilot.person.picks import Picked
from proofpass.record.events import Approval
from proofpass.server.jobs import bindings, queueing
from proofpass.server.jobs.ordering import order_for

ADD = "Click Add"


def text_of(story):
    return "url: /\nsteps:\n" + "".join(f"  - {{do: {ADD}, expect: {{text: {each}}}}}\n" for each in story)


def pick_for_each_step(project, story):
    """Each is signed with the place that its step has now."""
    run = queued(project, text_of(story))
    order_for(run.job)
    for at in range(1, len(story) + 1):
        bindings.keep_pick(run.case, Picked(ADD, at, 0, 1, Approval(str(at), "")))
    return run


@pytest.mark.parametrize(("before", "after", "moves"), [("ab", "b", {2: 1}), ("ab", "ba", {1: 2, 2: 1})])
def test_a_pick_follows_its_own_step_or_is_dropped(project, before, after, moves):
    pick_for_each_step(project, before)
    for _ in range(2):
        order = order_for(queued(project, text_of(after)).job)
        assert {int(pick.approval.by): pick.occurrence for pick in order.picks} == moves


def test_a_page_from_before_an_edit_and_its_run_takes_no_pick(project):
    old = pick_for_each_step(project, "ab")
    order_for(queued(project, text_of("ba")).job)
    with pytest.raises(queueing.NotStarted, match="edited and run since"):
        bindings.step_of(old, 1)
