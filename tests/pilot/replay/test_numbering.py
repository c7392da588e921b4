"""What was taught for one of several steps with the same words, after an edit."""

from pathlib import Path

import pytest
from live_runs import events
from scripted_agent import Script, click, run_with

from proofpass.agent.commands import Done
from proofpass.pilot.replay.blanks import for_spec, without_secrets, words_of
from proofpass.pilot.replay.files import Lessons, SavedSentence, SavedStep
from proofpass.pilot.replay.namesakes import uses_in
from proofpass.record.events import Acted, Verdict
from proofpass.record.undeclared import Undeclared
from proofpass.spec.loading import read_spec

ADD, WORKS = "Click Add", "It works"


def spec_of(*steps):
    text = "url: /\nsteps:\n" + "".join(f"  - {step}\n" for step in steps)
    return read_spec(text, Path("a.yaml"), base_url="http://app.test", overrides={}, environ={})


def told(story):
    """A letter is a step with the shared words and an expectation of its own, and a dot is any other step."""
    return spec_of(*(f"{{do: {ADD}, expect: [{WORKS}, {{text: {c}}}]}}" if c != "." else "Click Next" for c in story))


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
def test_a_binding_follows_its_own_step_or_is_dropped(before, after, moves):
    places = range(1, len(before) + 1)
    steps = {(ADD, at): SavedStep(ADD, str(at), (), at, taught_from=0) for at in places}
    sentences = {(WORKS, at): SavedSentence(WORKS, str(at), (), True, occurrence=at, defines=True) for at in places}
    lessons = for_spec(Lessons(steps, sentences), told(before))
    for _ in range(2):
        lessons = for_spec(lessons, told(after))
        for entries in (lessons.steps, lessons.sentences):
            assert {int(each.by): each.occurrence for each in entries.values()} == moves


@pytest.mark.parametrize("words", ["Sign in as ann with password {}", "Type {}9! into Key"])
def test_the_marks_do_not_depend_on_a_secret(words):
    one, other = (uses_in(spec_of(words.format(secret), ADD))[0][ADD] for secret in ("walrus", "badger"))
    assert one == other


def test_no_mark_is_stored_that_rests_on_a_plain_password():
    spec, secrets = spec_of("Type walrus into Key", ADD), Undeclared()
    lessons = for_spec(Lessons({(ADD, 1): SavedStep(ADD, "ann", (), taught_from=0)}), spec)
    assert without_secrets(lessons, words_of(spec), secrets).steps[ADD, 1].among
    secrets.foresee("walrus")
    assert not without_secrets(lessons, words_of(spec), secrets).steps[ADD, 1].among


def test_a_replay_does_not_do_a_deleted_namesakes_action(runner):
    page = "<p role=status id=said></p>" + "".join(
        f"<button onclick=\"said.textContent = '{said}'\">{name}</button>"
        for name, said in (("Stow", "Put away"), ("Fetch", "Taken out"))
    )
    first, second = (f"  - {{do: See to it, expect: {{text: {said}}}}}\n" for said in ("Put away", "Taken out"))
    script = Script(click("Stow"), Done(), click("Fetch"))
    taught = run_with(runner, script, f"steps:\n{first}{second}", page)
    assert taught.judgement.verdict is Verdict.PASSED
    replayed = runner.run_on(page, f"steps:\n{second}")
    assert [act.action.target.name for act in events(replayed, Acted) if act.step] == ["Fetch"]
