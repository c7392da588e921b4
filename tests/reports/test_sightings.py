"""What a check looked at, from a real browser to each report."""

import json
import re

import pytest
from live_runs import events, story

from proofpass.record.remarks import Pictured
from proofpass.reports.explanation import explain
from proofpass.reports.html import render_report
from proofpass.reports.json_results import json_results
from proofpass.reports.summary import summarise

# The viewport is 1000 by 1000, so a pixel is one unit of the picture.
PLACED = """<style>body > * { position: absolute; margin: 0; border: 0; width: 200px; height: 50px }</style>
<h1 style="left: 0; top: 500px">Loans</h1>
<p id=fine style="left: 100px; top: 600px">Fine paid</p>
<iframe src=/frame style="left: 500px; top: 700px; height: 100px"></iframe>
<div style="left: 0; top: 900px; overflow: auto"><p style="margin-top: 300px">Small print</p></div>
<p style="left: 300px; top: 2500px">The end</p><script>scrollTo(0, 500)</script>"""
FRAME = "<p style='position: absolute; margin: 0; left: 10px; top: 20px; width: 90px; height: 30px'>Framed</p>"
DRAWN_AT = [
    ({"text": "Fine paid"}, (100, 100, 300, 150)),
    ({"css": "#fine", "visible": True}, (100, 100, 300, 150)),
    ("The Loans page is shown", (0, 0, 200, 50)),
    ({"text": "Framed"}, (510, 220, 600, 250)),
    ({"text": "Small print"}, (0, 450, 200, 450)),
    ({"text": "The end"}, (300, 1000, 500, 1000)),
    ({"no_text": "Overdue"}, None),
]
TABLE = "<h1>Loans</h1><table><tr><th>Book<th>Status<tr><td>Emma<td>Late<tr><td>Walden<td>Due</table>"


def test_a_box_is_where_its_subject_is_in_the_picture_or_at_the_edge_that_hides_it(runner):
    steps = f"viewport: 1000x1000\nsteps: {json.dumps([{'expect': [each for each, _ in DRAWN_AT]}])}"
    run = runner.run_on(PLACED, steps, {"/frame": {"html": FRAME}})
    [picture] = events(run, Pictured)
    assert [(each.expectation, each.box) for each in picture.outlines] == [
        (at, box) for at, (_, box) in enumerate(DRAWN_AT) if box
    ], story(run)
    report = render_report(run)
    assert '<rect x="51%" y="22%" width="9%" height="3%"' in report
    assert sorted(re.findall(r">(\d)</text>", report)) == list("123456")
    assert report.count("scrolled out of the picture") == 2


@pytest.fixture
def undecided(runner):
    sentences = ["The status of Emma is Due", "The penalty is $4", "There are 2 rows"]
    return runner.run_on(TABLE, f"steps: {json.dumps([{'expect': sentences, 'timeout': 0.1}])}")


def test_every_report_says_what_was_looked_at_and_what_unbound_words_may_have_meant(undecided):
    run = summarise(undecided, None)
    value, unbound, count = (
        each["checks"][0] for each in json.loads(json_results([run]))["runs"][0]["steps"][1]["expectations"]
    )
    assert (value["looked_at"], value["guess"], value["doubt"]) == ("“status” of the row “Emma”", False, None)
    assert (unbound["doubt"], unbound["looked_at"], count["outcome"]) == ("subject not found", None, "held")
    assert {"text": "Status"} in unbound["candidates"]
    told = [(line.label, line.text) for line in explain(run)]
    assert ("looked at", value["looked_at"]) in told and ("nearest", "“Status”") in told
    assert ("undecided", f"subject not found: {unbound['seen']}") in told
    report = render_report(undecided)
    assert "Why undecided: subject not found" in report and "<li><b>“Status”</b></li>" in report
    assert [len(run.sightings[1][at, 0].boxes) for at in range(3)] == [1, 0, 2]


def test_a_guess_is_marked_as_one(runner):
    run = runner.run_on("<h1>Revision history of Emma</h1>", "steps: [{expect: The history page is shown}]")
    assert summarise(run, None).sightings[1][0, 0].is_a_guess, story(run)
    report = render_report(run)
    assert "A guess" in report and '<g class="held guess">' in report
