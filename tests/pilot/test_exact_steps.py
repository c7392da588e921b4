"""Steps that name their control by a locator, in a browser."""

import pytest
from live_runs import events, everything_kept, story

from proofpass.record.events import Acted, Cause, Declined, Verdict
from proofpass.record.remarks import Decided

PAGE = """
<form id="card" onsubmit="event.preventDefault(); say('sent ' + nick.value)">
  <label>Name <input id="name"></label> <span class="wrap"><input id="nick" data-testid="nick"></span>
  <input id="pw1" type="password"> <input id="password" type="password">
  <input id="short" oninput="this.value = this.value.slice(0, 2)">
  <select id="land"><option>Chile</option><option>Peru</option></select>
  <label class="news"><input id="news" type="checkbox"> News</label>
  <input id="file" type="file" hidden onchange="say('got ' + files[0].name)">
  <button id="save"><span class="text">Save draft</span></button>
</form>
<div id="left"><label>Note <input id="n1"></label>
  <button type="button" class="twin" onclick="say('left')">Pick</button></div>
<div id="right"><label>Note <input id="n2"></label>
  <button type="button" class="twin" onclick="say('right')">Pick</button></div>
<div id="till" style="display: inline-block"><button id="pay" onclick="say('paid')"><b>Pay now</b></button></div>
<button id="ask" onclick="say(confirm('Sure?') ? 'yes' : 'no')">Ask</button> <button id="off" disabled>Off</button>
<a href="#" onclick="say('channel')">#general</a> <button id="general" onclick="say('by id')">Other</button>
<p id="out">nothing</p><script>function say(text) { out.textContent = text }</script>
"""


def run(runner, *steps):
    return runner.run_on(PAGE, "timeout: 1\nsteps:\n" + "".join(f"  - {step}\n" for step in steps))


def said(text):
    return f"expect: {{css: '#out', equals: '{text}'}}"


def test_each_form_reaches_its_control_and_none_is_saved_for_a_replay(runner):
    (runner.folder / "a.txt").write_text("a")
    steps = [
        """{do: 'Type "Ada" into Name', testid: nick, expect: {label: Name, value: ''}}""",
        f"{{do: Click the Save button, css: '#save .text', {said('sent Ada')}}}",
        """{fill: {css: .wrap, with: 'say "hi", then go'}, expect: {css: '#nick', value: 'say "hi", then go'}}""",
        f"{{do: Type Bo and press Enter, css: '#nick', {said('sent Bo')}}}",
        f"""{{do: 'I fill in "#nick" with "#f00" and click Save draft', {said("sent #f00")}}}""",
        "{do: Choose Peru, role: combobox, expect: {css: '#land', value: Peru}}",
        """{do: 'Select "Chile" from "select#land"', expect: {css: '#land', value: Chile}}""",
        "{do: Tick it, css: .news, expect: {css: '#news', checked: true}}",
        f"{{do: Upload a.txt, css: '#file', {said('got a.txt')}}}",
        f"{{click: {{css: '#right .twin'}}, {said('right')}}}",
        f"""{{do: 'Click "Pick" within "#left"', {said("left")}}}""",
        f"{{do: Click it and accept the confirmation, role: button, name: Ask, {said('yes')}}}",
        f"""{{do: 'Click "#general"', {said("channel")}}}""",
        """{do: 'I fill in "Note" with "x" within "#right"', expect: {css: '#n2', value: x}}""",
        f"""{{do: 'In "#right", click ".twin"', {said("right")}}}""",
        f"{{click: {{css: '#pay'}}, allow_final: true, {said('paid')}}}",
    ]
    for _ in range(2):
        finished = run(runner, *steps)
        assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert [event.step for event in events(finished, Decided) if event.pilot == "replay"] == [13]
    assert finished.record.started.plan[2].do == "Click the Save button (css: #save .text)"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("{do: Click, css: '#gone'}", Cause.MISSING),
        ("""'Click "#draft"'""", Cause.MISSING),
        ("""'Click "Ask" within "#left"'""", Cause.MISSING),
        ("""'Click "Pay now" within "#till"'""", Cause.FINAL),
        ("{do: Click, css: .twin}", Cause.AMBIGUOUS),
        ("{do: Type Ada, css: '#card'}", Cause.AMBIGUOUS),
        ("{do: Click, css: 'a >> b'}", Cause.UNREADABLE),
        ("{do: Type a valid name, css: '#name'}", Cause.UNREADABLE),
        ("{do: Do not click, css: '#save'}", Cause.UNREADABLE),
        ("{do: Click twice, css: '#save'}", Cause.UNREADABLE),
        ("{do: Add Milk, css: '#name'}", Cause.UNREADABLE),
        ("{do: Choose Mali, css: '#land'}", Cause.MISSING),
        ("{do: Choose Mali, css: '#ask'}", Cause.MISSING),
        ("{do: Click, css: '#pay'}", Cause.FINAL),
        ("{do: Click, css: '#pay b'}", Cause.FINAL),
        ("""'Click "#till"'""", Cause.FINAL),
    ],
)
def test_nothing_is_done_where_the_locator_or_the_words_leave_doubt(runner, step, cause):
    finished = run(runner, step, f"{{{said('nothing')}}}")
    assert [event.cause for event in events(finished, Declined)] == [cause], story(finished)
    assert (finished.judgement.verdict, len(events(finished, Acted))) == (Verdict.INCOMPLETE, 1)


@pytest.mark.parametrize(
    ("scope", "verdict"), [("#card", Verdict.PASSED), ("#left", Verdict.FAILED), ("#gone", Verdict.INCOMPLETE)]
)
def test_a_check_is_scoped_by_a_selector(runner, scope, verdict):
    for expected in (f"{{text: News, in: '{scope}'}}", f"""'I see "News" within "{scope}"'"""):
        finished = run(runner, f"expect: {expected}")
        assert finished.judgement.verdict is verdict, story(finished)


def test_the_gates_hold(runner):
    cut = run(runner, f"{{do: Type Adalbert, css: '#short', {said('nothing')}}}")
    assert "input-lost" in cut.judgement.gates
    assert run(runner, f"{{do: Click, css: '#off', {said('nothing')}}}").judgement.verdict is Verdict.FAILED


@pytest.mark.parametrize(
    "steps",
    [
        ["""{do: 'Type "tiger"', css: '#pw1'}"""],
        ["{fill: {css: '#pw1', with: tiger}}"],
        ["Click Nowhere", "{do: Type tiger, css: '#password'}"],
        ["Click Nowhere", "{fill: {css: '#password', with: tiger}}"],
        ["Click Nowhere", """'Type "tiger" into "input[type=password]"'"""],
    ],
)
def test_a_password_is_kept_nowhere(runner, steps):
    finished = run(runner, *steps, f"{{{said('nothing')}}}")
    assert not [name for name, text in everything_kept(runner, finished).items() if "tiger" in text]
