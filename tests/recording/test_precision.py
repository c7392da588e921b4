"""A recorded line is about the very field or row that the person used."""

from case_server import serve_case
from live_runs import story

from evaluation.recording.person import person_at
from proofpass.record.events import Approval
from proofpass.recording.saving import keep_bindings, with_recorded
from proofpass.runner.options import ReplayUse
from proofpass.spec.editing import new_spec
from proofpass.spec.loading import read_spec

PAGE = """<h1>Chores</h1><p role="status" id="note"></p>
<label>Key <input type="password" id="key"></label>
<button id="reveal"
  onclick="key.type = 'text'; key.replaceWith(key.cloneNode()); this.disabled = true">Reveal</button>
<label>Query <input id="query" value="mops"
  onkeydown="if (event.key == 'Enter') note.textContent = 'Found mops'"></label>
<label><input type="radio" name="way" checked> Post</label><label><input type="radio" name="way"> Courier</label>
<table onclick="if (event.target.matches('button')) event.target.closest('tr').cells[2].textContent = 'Done'">
<thead><tr><th>Chore</th><th>Owner</th><th>State</th><th></th><th>Hours</th></tr></thead>
<tr><td>Sweep</td><td>Ann</td><td>Open</td><td><button id="finish">Finish</button></td><td><input value="2"></td></tr>
<tr><td>Dust</td><td>Bob</td><td>Open</td><td><button>Finish</button></td><td><input id="hours" value="3"></td></tr>
<tr><td>Sweep</td><td>Dee</td><td id="last">Open</td><td><button>Finish</button></td><td><input value="4"></td></tr>
</table>"""
DONE = """\
click #reveal
click #key
type hunter-22
click #query
press Enter
press Tab
press ArrowDown
click #finish
expect #last
expect #hours"""
RECORDED = """\
steps:
  - do: Click Reveal
    expect: The "Reveal" button is disabled
  - Type ${password} into Key
  - do: Press Enter in Query
    expect: A message says "Found mops"
  - do: Press ArrowDown in Post
    expect: '"Courier" is ticked'
  - do: Click "Finish" in the "Ann" row
    expect:
      - The State of "Ann" is "Done"
      - The State of "Dee" is "Open"
      - The Hours of "Dust" is "3"
"""


def test_a_shown_password_a_moved_focus_and_rows_of_one_name(runner):
    text, environ = new_spec("Chores", "/"), {"KEY_PASSWORD": "hunter-22"}

    async def record(url):
        async with person_at(text, url, runner.chromium, runner.home, environ) as person:
            await person.follow(DONE.splitlines())
        return person

    with serve_case({"page": PAGE, "routes": {}}) as served:
        person = runner.wait_for(record(served.url))
        steps, variables = person.recorder.steps, person.recorder.variables
        for step in steps:
            step.expect[:0] = step.offers[:1]
        written = with_recorded(text, person.spec, 0, steps, variables.secrets)
        assert written.endswith(RECORDED), written

        spec = read_spec(written, runner.folder / "chores.yaml", base_url=served.url, overrides={}, environ=environ)
        keep_bindings(spec, 0, steps, variables.values, runner.home.replay_folder, Approval("Ana", "2031-01-01"))
        finished = runner.run_loaded(spec, replay=ReplayUse.FROZEN)
    assert finished.judgement.verdict == "passed", story(finished)
