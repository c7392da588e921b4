import io

from live_runs import events, story
from PIL import Image
from scripted_agent import LOOSE, NOTES, Script, click, point, run_with, steps
from typer.testing import CliRunner

from proofpass.agent.commands import Done, Finish, Look
from proofpass.certificate.keys import load_or_create_key, public_pem
from proofpass.cli import application
from proofpass.record.events import Acted, Verdict
from proofpass.reports.html import write_report
from proofpass.runner.approvals import awaiting_approval

WAITS = (Verdict.INCOMPLETE, ("awaiting-approval",))
STORE = """
<h1>Store</h1><p role=status id=said></p>
<button onclick="said.textContent = 'Put away'">Stow</button>
<button onclick="said.textContent = 'Taken out'">Fetch</button>
<button onclick="fetch('/shelve', {method: 'POST'}); said.textContent = 'Shelved'">Cold store</button>
"""


def proofpass(*call):
    return CliRunner().invoke(application(), list(map(str, call)), catch_exceptions=False).output


def approve(runner, *options):
    return proofpass("approve", "--home", runner.home.path, "--by", "Ana", *options)


def outcome(finished):
    return finished.judgement.verdict, finished.judgement.gates


def test_a_point_is_saved_with_its_variable_and_fails_a_broken_build(runner):
    spec = "vars: {drink: Tea}\n" + steps("Click Favourites", '"${drink} fetches 4.00"')
    taught = run_with(runner, Script(point("cell “Price”: “4.00”", "is 4.00")), spec)
    assert outcome(taught) == (Verdict.PASSED, ()), story(taught)
    assert outcome(runner.run_on(NOTES.replace("Tea", "Mate"), spec, variables={"drink": "Mate"}))[0] is Verdict.PASSED
    assert outcome(runner.run_on(NOTES.replace("4.00", "4.50"), spec)) == (Verdict.FAILED, ())


def test_definitions_wait_for_a_person_and_the_certificate_names_both(runner):
    spec = "steps:\n" + "".join(
        f"  - {{do: Click {name}, expect: It works, timeout: 0.3}}\n" for name in ("Stow", "Fetch")
    )
    script = Script(point("message", "shows Put away", True), point("message: “Taken", "shows Taken out", True))
    assert outcome(run_with(runner, script, spec, STORE)) == WAITS
    first, second = awaiting_approval(runner.home)
    listed = approve(runner)
    assert "a message shows “Put away”" in listed
    assert Image.open(listed.partition("picture  ")[2].split("\n")[0]).width == 640
    approve(runner, "--name", first.name)
    assert [each.name for each in awaiting_approval(runner.home)] == [second.name]
    assert outcome(runner.run_on(STORE, spec)) == WAITS
    approve(runner, "--all")
    passed = runner.run_on(STORE, spec)
    assert outcome(passed) == (Verdict.PASSED, ()), story(passed)
    (key := runner.folder / "key.pem").write_text(public_pem(load_or_create_key(runner.home).public_key()))
    assert "defined by agent, approved by Ana" in proofpass("verify", passed.certificate, "--key", key)
    assert "defined by agent, approved by Ana" in write_report(passed).read_text()
    assert outcome(runner.run_on(STORE.replace("Put away", "No room"), spec)) == (Verdict.FAILED, ())


def test_a_doubtful_write_is_not_repeated_until_it_is_approved(runner):
    spec, routes = steps("Tidy things", "{text: Shelved}", timeout=5), {"/shelve": {}}
    assert outcome(run_with(runner, Script(click("Cold store")), spec, STORE, routes=routes)) == WAITS
    held_back = runner.run_on(STORE, spec, routes)
    assert (outcome(held_back), [act.step for act in events(held_back, Acted)]) == (WAITS, [0])
    approve(runner, "--all")
    assert outcome(runner.run_on(STORE, spec, routes)) == (Verdict.PASSED, ())


def test_a_loose_choice_blames_the_app_only_once_a_run_has_passed_with_it(runner):
    spec = steps(LOOSE, "{no_text: Jam}")
    assert (
        outcome(run_with(runner, Script(click("Move to cold store"), claim=Finish(Verdict.FAILED)), spec))[0]
        is WAITS[0]
    )
    assert outcome(run_with(runner, Script(click("Favourites")), spec, every_step=True)) == (Verdict.PASSED, ())
    assert awaiting_approval(runner.home) == []
    broken = NOTES.replace("jam.hidden = true", "said.textContent = 'Filtered'")
    assert outcome(runner.run_on(broken, spec)) == (Verdict.FAILED, ())


def test_a_slip_can_be_mended_and_a_picture_hides_secrets(runner):
    covered = (
        "<div style='position: relative'><button>Under</button><div style='position: absolute; inset: 0'></div></div>"
    )
    page = f"<p style='margin: 0; font: 90px monospace; color: #00f'>marmalade</p>{covered}{NOTES}"
    script = Script(Done(), click("Under"), Look(picture=True), click("Favourites"))
    spec = "vars: {word: {secret: WORD}}\n" + steps(LOOSE, "{no_text: Jam}")
    finished = run_with(runner, script, spec, page, environ={"WORD": "marmalade"})
    assert outcome(finished) == (Verdict.PASSED, ()), story(finished)
    assert "nothing has been done" in script.heard[1]
    assert "was not done" in script.heard[2]
    colours = [colour for _, colour in Image.open(io.BytesIO(script.pictures[0])).getcolors(10**6)]
    assert any(red > 180 and green < 40 for red, green, _ in colours)
    assert not any(blue > 220 and red + green < 60 for red, green, blue in colours)
