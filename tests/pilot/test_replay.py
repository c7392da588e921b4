"""What a run saves, and what a later run may and may not do with it."""

import json

import pytest
from case_server import serve_case
from live_runs import events, story

from proofpass.record.calibration import Grade
from proofpass.record.events import Acted, Declined, Repaired, Trouble, Verdict
from proofpass.record.remarks import Decided
from proofpass.runner.options import ReplayUse

PROFILE = """
<label>Name <input id="who"></label>
<button onclick="out.textContent = 'Hello ' + who.value">Greet</button><p id="out"></p>
"""
GREETING = """
steps:
  - do: Type "Ada Lovelace" into Name and click Greet
    expect: The page shows "Hello Ada Lovelace"
"""
BRIEFLY = "    timeout: 0.5\n"
POSTS = "fetch('/done', {method: 'POST'}).then(() => out.textContent = 'Carried out')"
PASSWORD = "plum-Orchard-4417"


def pilots(finished):
    return {event.pilot for event in events(finished, Decided)}


def troubles(finished):
    return {problem.trouble for problem in finished.judgement.environment}


def saved_files(runner):
    return list(runner.home.replay_folder.glob("*"))


def teach(runner, page, steps, **options):
    """Runs the spec to a pass, and returns its replay file."""
    finished = runner.run_on(page, steps, **options)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    (file,) = saved_files(runner)
    return file


def edit(file, change):
    contents = json.loads(file.read_bytes())
    change(contents)
    file.write_text(json.dumps(contents))


def writes(runner, page, steps, replay=ReplayUse.LEARN):
    """The run, and the paths that it posted to."""
    with serve_case({"page": page, "routes": {"/done": {}}}) as served:
        finished = runner.run(steps, served.url, replay=replay)
        return finished, [request.path for request in served.requests if request.method == "POST"]


def button(label):
    return f'<h1>Notes</h1><button id="main-action" onclick="{POSTS}">{label}</button><p id="out"></p>'


def click(label):
    return f"steps:\n  - do: Click {label}\n    expect: {{text: Carried out}}\n"


def packing_list(*things):
    posts = "fetch('/done', {method: 'POST'}).then(() => out.textContent = 'Packed ' + this.dataset.thing)"
    rows = "".join(
        f'<li><span>{thing}</span> <button data-thing="{thing}" onclick="{posts}">Pack</button>' for thing in things
    )
    return f'<h1>Luggage</h1><ul>{rows}</ul><p id="out"></p>'


def test_a_second_run_is_carried_out_by_the_replay(runner):
    first, second = (runner.run_on(PROFILE, GREETING) for _ in range(2))

    assert "replay" not in pilots(first)
    assert pilots(second) == {"replay"}
    assert second.judgement.verdict is Verdict.PASSED, story(second)
    assert not events(second, Repaired)
    assert not troubles(second)


def test_a_replay_still_catches_a_bug(runner):
    teach(runner, PROFILE, GREETING)

    finished = runner.run_on(PROFILE.replace("who.value", "'stranger'"), GREETING + BRIEFLY)

    assert pilots(finished) == {"replay"}
    assert finished.judgement.verdict is Verdict.FAILED, story(finished)


def test_the_file_keeps_variables_as_variables_and_is_the_same_after_a_repeat(runner):
    page = PROFILE + '<label>Handle <input></label><label>Password <input type="password"></label>'
    steps = """
vars: {who: Grace Hopper, password: {secret: PASSWORD}}
steps:
  - Type ${who} into Name
  - Type "user-${uid}" into Handle
  - Type ${password} into Password
  - do: Click Greet
    expect: The page shows "Hello ${who}"
"""
    file = teach(runner, page, steps, environ={"PASSWORD": PASSWORD})
    text = file.read_text(encoding="utf-8")

    again = runner.run_on(page, steps, environ={"PASSWORD": "another-Secret-9"}, variables={"who": "Alan Turing"})

    typed = [entry["action"].get("value") for step in json.loads(text)["steps"] for entry in step["actions"]]
    assert typed == ["${who}", "user-${uid}", "${password}", None]
    assert "Grace" not in text and PASSWORD not in text
    assert '"words": "Click Greet",' in map(str.strip, text.splitlines())
    assert pilots(again) == {"replay"}
    assert again.judgement.verdict is Verdict.PASSED, story(again)
    assert file.read_text(encoding="utf-8") == text


PACK_THE_HAT = "steps:\n  - do: Click Pack in the Sun hat row\n    expect: {text: Packed Sun hat}\n"


def test_rows_in_a_new_order_do_not_misdirect_a_replay(runner):
    teach(runner, packing_list("Sun hat", "Sandals", "Towel"), PACK_THE_HAT, routes={"/done": {}})

    finished, posted = writes(runner, packing_list("Towel", "Sandals", "Sun hat"), PACK_THE_HAT)

    assert pilots(finished) == {"replay"}
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert posted == ["/done"]


@pytest.mark.parametrize("left", [("Sandals", "Towel"), ("Sandals",), ("Straw hat", "Towel")], ids=", ".join)
def test_a_row_that_is_gone_is_not_replaced_by_another(runner, left):
    teach(runner, packing_list("Sun hat", "Sandals", "Towel"), PACK_THE_HAT, routes={"/done": {}})

    finished, posted = writes(runner, packing_list(*left), PACK_THE_HAT + BRIEFLY)

    assert posted == []
    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)


def test_a_taught_action_does_not_follow_its_position_into_another_row(runner):
    def as_taught(contents):
        contents["steps"][0].update(by="agent", taught_from=0)
        contents["steps"][0]["actions"][0].update(place=[0, 2])

    edit(teach(runner, packing_list("Sun hat", "Sandals"), PACK_THE_HAT, routes={"/done": {}}), as_taught)

    finished, posted = writes(runner, packing_list("Towel", "Sandals"), PACK_THE_HAT + BRIEFLY)

    assert posted == []
    assert not troubles(finished)


def test_a_row_is_not_replaced_by_one_whose_name_only_contains_its_own(runner):
    teach(runner, packing_list("Sun hat", "Sandals"), PACK_THE_HAT, routes={"/done": {}})

    finished, _ = writes(runner, packing_list("Sun hat box", "Sandals"), PACK_THE_HAT + BRIEFLY)

    assert "replay" not in pilots(finished)


def test_look_alike_icons_in_a_new_order_do_not_misdirect_a_replay(runner):
    def toolbar(*icons):
        return '<style>button {width: 32px; height: 32px}</style><h1>Notes</h1><p id="out"></p>' + "".join(
            f"""<button class="icon-{icon}" onclick="out.textContent = 'Pressed {icon}'"></button>""" for icon in icons
        )

    steps = "steps:\n  - {do: Click the pencil icon, expect: {text: Pressed pencil}}"
    teach(runner, toolbar("pencil", "trash", "star"), steps)

    finished = runner.run_on(toolbar("trash", "star", "pencil"), steps)

    assert pilots(finished) == {"replay"}
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)


def test_a_relabelled_control_is_repaired_and_the_record_says_so(runner):
    teach(runner, button("Export"), click("Export"), routes={"/done": {}})

    finished, posted = writes(runner, button("Download"), click("Export"))

    assert [(event.before.name, event.after.name) for event in events(finished, Repaired)] == [("Export", "Download")]
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert posted == ["/done"]


@pytest.mark.parametrize(
    ("old", "new", "step"),
    [
        ("Preview", "Send to all subscribers", 'Click "Preview"'),
        ("Send", "Send to everyone", "Click Send"),
        ("Volume +", "Volume -", 'Click "Volume +"'),
        ("Save", "Publish", "Save the form"),
    ],
)
def test_a_control_that_now_does_something_else_is_offered_and_not_pressed(runner, old, new, step):
    steps = f"steps:\n  - do: {step}\n    expect: {{text: Carried out}}\n{BRIEFLY}"
    teach(runner, f"<form onsubmit='return false'>{button(old)}</form>", steps, routes={"/done": {}})

    finished, posted = writes(runner, f"<form onsubmit='return false'>{button(new)}</form>", steps, ReplayUse.FROZEN)

    assert not events(finished, Repaired)
    assert posted == []
    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
    assert f"call it “{new}” in the step" in events(finished, Declined)[0].suggestion


def test_no_pilot_types_a_secret_into_a_relabelled_field(runner):
    page = '<label>{} <input id="key" type="password" oninput="out.textContent = 1"></label><p id="out"></p>'
    steps = "vars: {key: {secret: KEY}}\nsteps:\n  - do: Type ${key} into Password\n    expect: {text: 1}\n" + BRIEFLY
    teach(runner, page.format("Password"), steps, environ={"KEY": PASSWORD})

    finished = runner.run_on(page.format("Password hint"), steps, environ={"KEY": PASSWORD})

    assert [act for act in events(finished, Acted) if act.action.verb == "fill"] == []
    assert events(finished, Declined)[0].nearest == ("textbox “Password hint”",)


@pytest.mark.parametrize(
    "layout",
    [
        '<div class="carousel"><div><h2>{here}</h2>{press}</div><div hidden><h2>{other}</h2></div></div>',
        "<section><h2>{here}</h2>{press}</section><section><h2>{other}</h2><p>Full</p></section>",
        "<ul><li><b>{here}</b> {press}<li><b>{other}</b> Full</ul>",
    ],
    ids=["slides", "sections", "rows"],
)
def test_no_pilot_presses_the_same_button_of_another_slide_or_card(runner, layout):
    def page(here, other):
        return layout.format(here=here, other=other, press=f'<button onclick="{POSTS}">Book</button>') + "<p id=out>"

    teach(runner, page("Lisbon", "Oslo"), click("Book"), routes={"/done": {}})

    finished, posted = writes(runner, page("Oslo", "Lisbon"), click("Book") + BRIEFLY)

    assert posted == []
    assert (
        events(finished, Declined)[0].message == "the saved button “Book” belongs to “Lisbon”, and this one to “Oslo”"
    )


def test_a_control_under_a_new_heading_is_a_repair_once(runner):
    retitled = button("Export").replace("Notes", "Journal")
    teach(runner, button("Export"), click("Export"), routes={"/done": {}})

    first, second = (runner.run_on(retitled, click("Export"), {"/done": {}}) for _ in range(2))

    (repair,) = events(first, Repaired)
    assert repair.sides() == ("button “Export” under “Notes”", "button “Export” under “Journal”")
    assert first.judgement.weakest_link.grade == Grade.REPAIRED
    assert not events(second, Repaired)


def test_an_edited_check_cannot_weaken_the_test(runner):
    def weaken(contents):
        (sentence,) = contents["sentences"]
        sentence["checks"] = json.loads(json.dumps(sentence["checks"]).replace("Hello Ada Lovelace", "Hello"))

    edit(teach(runner, PROFILE, GREETING), weaken)

    finished = runner.run_on(PROFILE.replace("who.value", "'stranger'"), GREETING + BRIEFLY)

    assert finished.judgement.verdict is Verdict.FAILED, story(finished)
    assert troubles(finished) == {Trouble.REPLAY_FILE}


@pytest.mark.parametrize("value", ["Mallory", "Ada", ""])
def test_an_edited_value_is_not_typed(runner, value):
    edit(teach(runner, PROFILE, GREETING), lambda saved: saved["steps"][0]["actions"][0]["action"].update(value=value))

    finished = runner.run_on(PROFILE, GREETING)

    assert [act.action.value for act in events(finished, Acted) if act.action.verb == "fill"] == ["Ada Lovelace"]
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert troubles(finished) == {Trouble.REPLAY_FILE}


@pytest.mark.parametrize("damage", [b"<<<<<<< HEAD\n{", b'{"format": 1, "steps": 7}', b"\xff\xfe"])
def test_a_damaged_file_is_reported_and_written_afresh(runner, damage):
    file = teach(runner, PROFILE, GREETING)
    whole = file.read_bytes()
    file.write_bytes(damage)

    finished = runner.run_on(PROFILE, GREETING)

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert troubles(finished) == {Trouble.REPLAY_FILE}
    assert file.read_bytes() == whole


def test_a_file_of_a_newer_format_is_neither_used_nor_overwritten(runner):
    file = teach(runner, PROFILE, GREETING)
    edit(file, lambda contents: contents.update(format=contents["format"] + 1))
    newer = file.read_bytes()

    finished = runner.run_on(PROFILE, GREETING)

    assert "replay" not in pilots(finished)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert troubles(finished) == {Trouble.REPLAY_FILE}
    assert file.read_bytes() == newer


def test_a_disputed_run_does_not_teach(runner):
    finished = runner.run_on(button("Export"), click("Export"), routes={"/done": {"status": 500}})

    assert finished.judgement.disputed_pass, story(finished)
    assert saved_files(runner) == []


@pytest.mark.parametrize("use", [ReplayUse.OFF, ReplayUse.FROZEN])
def test_no_file_is_made_unless_the_run_may_learn(runner, use):
    finished = runner.run_on(PROFILE, GREETING, replay=use)

    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert saved_files(runner) == []


def test_with_replay_off_a_saved_file_is_ignored(runner):
    teach(runner, PROFILE, GREETING)

    finished = runner.run_on(PROFILE, GREETING, replay=ReplayUse.OFF)

    assert "replay" not in pilots(finished)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)


def test_a_frozen_file_is_used_and_not_changed_by_a_repair(runner):
    file = teach(runner, button("Export"), click("Export"), routes={"/done": {}})
    frozen = file.read_bytes()

    finished = runner.run_on(button("Download"), click("Export"), {"/done": {}}, replay=ReplayUse.FROZEN)

    assert events(finished, Repaired)
    assert finished.judgement.verdict is Verdict.PASSED, story(finished)
    assert file.read_bytes() == frozen


def test_a_link_of_a_pager_that_passes_for_a_row_is_found_again(runner):
    link = """<li><a href="#" onclick="out.textContent = 'Page {0}'">{0}</a></li>"""
    pager = f"<nav><ul>{''.join(map(link.format, (1, 2, 3, 'Last')))}</ul></nav>"
    halves = "".join(f'<div class="half"><div>{part}</div></div>' for part in ("<p id=out>Page 1</p>", pager))
    page = f"<h1>Members</h1><div>{halves}</div>"
    first, second = (runner.run_on(page, "steps:\n  - {do: Click Last, expect: {text: Page Last}}") for _ in range(2))
    assert events(first, Acted)[-1].action.target.row
    assert [event.pilot for event in events(second, Decided)] == ["replay"], story(second)
