"""What was taught for one of several steps with the same words, after an edit."""

from pathlib import Path

import msgspec
import pytest
from server_runs import queued

from proofpass.pilot.person.picks import Picked
from proofpass.pilot.replay.files import FORMAT, Contents, SavedSentence, SavedStep
from proofpass.pilot.replay.places import file_for
from proofpass.record.events import Approval
from proofpass.server.jobs import bindings, queueing
from proofpass.server.jobs.ordering import order_for

ADD, WORKS = "Click Add", "It works"


def text_of(story):
    """A letter is a step with the shared words and an expectation of its own, and a dot is any other step."""
    steps = (f"{{do: {ADD}, expect: [{WORKS}, {{text: {each}}}]}}" if each != "." else "Click Next" for each in story)
    return "url: /\nsteps:\n" + "".join(f"  - {step}\n" for step in steps)


def teach(project, story):
    """Each binding is signed with the place that its step has now."""
    run = queued(project, text_of(story))
    spec, places = order_for(run.job).spec, range(1, len(story) + 1)
    steps = tuple(SavedStep(ADD, str(at), (), at) for at in places)
    sentences = tuple(SavedSentence(WORKS, str(at), (), occurrence=at) for at in places)
    content = msgspec.json.encode(Contents(FORMAT, "", "a.yaml", steps, sentences))
    project.stored_files.create(path=file_for(spec, Path("replay")).as_posix(), content=content)
    for at in places:
        bindings.keep_pick(run.case, Picked(ADD, at, 0, 1, Approval(str(at), "")))
    return run


def replayed(order):
    contents = msgspec.json.decode(order.home[file_for(order.spec, Path("replay")).as_posix()], type=Contents)
    return [{int(each.by): each.occurrence for each in entries} for entries in (contents.steps, contents.sentences)]


@pytest.mark.parametrize(
    ("before", "after", "moves"),
    [
        ("ab", "b", {2: 1}),
        ("ab", "ba", {1: 2, 2: 1}),
        ("a", "ba", {1: 2}),
        ("ab", ".ac", {1: 1, 2: 2}),
        ("aa", "aaa", {1: 1, 2: 2}),
        ("aa", ".a", {}),
    ],
)
def test_a_binding_follows_its_own_step_or_is_dropped(project, before, after, moves):
    teach(project, before)
    for _ in range(2):
        order = order_for(queued(project, text_of(after)).job)
        assert replayed(order) == [moves, moves]
        assert {int(pick.approval.by): pick.occurrence for pick in order.picks} == moves


def test_a_branch_borrows_them_renumbered_and_changes_nothing(project):
    own = teach(project, "ab")
    wishes = queueing.Wishes("ci", base_url=own.base_url)
    (sent,) = queueing.start(project, [queueing.Pick("a.yaml", None)], wishes, {"a.yaml": text_of("b").encode()})
    assert replayed(order_for(sent.job)) == [{2: 1}] * 2
    assert replayed(order_for(own.job)) == [{1: 1, 2: 2}] * 2


def test_a_page_from_before_an_edit_and_its_run_takes_no_pick(project):
    old = teach(project, "ab")
    order_for(queued(project, text_of("ba")).job)
    with pytest.raises(queueing.NotStarted, match="edited and run since"):
        bindings.step_of(old, 1)
