"""A code editor is a field like any other."""

import json
from pathlib import Path

import pytest
from live_runs import everything_kept, story
from read_pages import read_pages

from proofpass.page import names

LONG = "\n".join(f"line {number}" for number in range(30))


def editor(start="select 1\nfrom boats", room=1000):
    markup = Path(__file__).with_name("editor.html").read_text(encoding="utf-8")
    return markup.replace("START", json.dumps(start)).replace("ROOM", str(room))


def steps(*pairs):
    return "steps: " + json.dumps([{"do": do, "expect": expect} for do, expect in pairs])


@pytest.mark.parametrize("name", ["Statement", "the editor", "the query box", "the SQL editor"])
def test_its_text_is_replaced_and_read_back(runner, name):
    finished = runner.run_on(
        editor(),
        steps(
            (f'Type "count(id)" into {name}', f'{name} contains "count(id)"'),
            ("Click Save", {"text": "Stored [count(id)]"}),
            (f"Clear {name}", f"{name} is empty"),
        ),
    )
    assert finished.judgement.verdict == "passed", story(finished)


def test_it_is_not_any_field_that_a_step_names(runner):
    finished = runner.run_on(editor(), steps(('Type "Ada" into the Nickname box', "Statement is not empty")))
    assert finished.judgement.verdict == "incomplete", story(finished)


def test_text_in_it_is_not_emptiness(runner):
    finished = runner.run_on(editor(), steps(("Click Save", "Statement is empty")))
    assert finished.judgement.verdict == "failed", story(finished)


def test_lost_input_is_caught(runner):
    finished = runner.run_on(editor(room=8), steps(('Type "select name" into Statement', {"text": "Reports"})))
    assert "input-lost" in finished.judgement.gates, story(finished)


@pytest.mark.parametrize(
    "claim",
    ['Statement does not contain "line 20"', 'Statement contains "line 20"', 'The page does not show "line 20"'],
)
def test_the_lines_that_are_drawn_are_not_its_whole_value(runner, claim):
    finished = runner.run_on(editor(LONG).replace("${code}", ""), steps(("Click Save", claim)))
    assert finished.judgement.verdict == "incomplete", story(finished)


def test_a_long_text_is_not_lost_for_being_out_of_sight(runner):
    spec = steps(('Type "${long}" into Statement and click Save', {"text": "line 0 line 1"}))
    finished = runner.run_on(editor(), spec, variables={"long": LONG})
    assert finished.judgement.verdict == "passed", story(finished)


def test_a_secret_in_it_is_hidden(runner):
    spec = "vars: {KEY: {secret: KEY}}\n" + steps(('Type "${KEY}" into Statement', "Statement is not empty"))
    finished = runner.run_on(editor(), spec, environ={"KEY": "walrus-tundra-77"})
    assert finished.judgement.verdict == "passed", story(finished)
    assert not [name for name, text in everything_kept(runner, finished).items() if "tundra" in text]


def test_an_editable_box_of_code_is_not_named_by_its_line_numbers(runner):
    box = """<p>Query</p><div style="display:flex"><div>1<br>2<br>3</div><div contenteditable aria-multiline="true"
        style="font-family:monospace;white-space:pre;flex:1"><div>a</div><div><br></div><div>b</div>%s</div></div>"""
    whole, part = (page.fields[0] for page in read_pages(runner, (box % "", box % '<div style="height:900px"></div>')))
    assert (names.label(whole), names.values(whole)) == ("Query", ["a\n\nb"])
    assert (names.is_partly_drawn(whole), names.is_partly_drawn(part)) == (False, True)


def test_a_terminal_and_a_viewer_are_text_and_a_placeholder_is_no_value(runner):
    box = '<div style="overflow:hidden;%s"><textarea %s style="width:1px;opacity:0"></textarea>%s</div>'
    lines = '<div style="cursor:text"><pre>ready</pre></div>'
    hint = '<div contenteditable><span contenteditable="false" aria-hidden="true">Your query</span></div>'
    bodies = (box % ("cursor:text", "", lines), box % ("", "readonly", lines), box % ("", "", lines), hint)
    terminal, viewer, written, empty = read_pages(runner, bodies)
    assert (terminal.text.strip(), viewer.text.strip()) == ("ready", "ready")
    assert [names.values(page.fields[0]) for page in (written, empty)] == [["ready"], [""]]
