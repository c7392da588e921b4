from pathlib import Path

from case_server import serve_case
from live_runs import everything_kept, story

from evaluation.recording.person import person_at
from proofpass.record.events import Approval
from proofpass.recording.saving import keep_bindings, with_recorded
from proofpass.runner.options import ReplayUse
from proofpass.spec.editing import new_spec
from proofpass.spec.loading import read_spec

DESK = (Path(__file__).parent / "desk.html").read_text(encoding="utf-8")
PASSWORD = "hunter-22"
DONE = f"""\
hover nav li
click text=Overdue
click #tool
type Jig "saw" $${{x}}s
press Backspace
choose #plan => Family
click text=Urgent
press Tab
type {PASSWORD[:3]}
click #secret
press End
type {PASSWORD[3:]}
click text=Save and close
click #branch
click role=option[name="South"]
click tr:has-text("Tile Cutter") button
double_click text=Belt Sander
expect #clock
expect #secret
expect #status
expect #plan
click h1
click #pegs button:nth-child(25)
click #tool
press Control+a
type Drill ${{uid}}
press Enter
click #wipe
agree"""
RECORDED = """\
name: Loans
url: /
vars:
  password: {secret: DESK_PASSWORD}
steps:
  - Hover over Reports
  - do: Click Overdue
    expect: The page heading is "Late loans"
  - do: Type «Jig "saw" $${x}» into Tool
    expect: The "Tool" field is set to «Jig "saw" $${x}»
  - do: Choose "Family" from Plan
    expect: The "Plan" field is set to "Family"
  - do: Tick Urgent
    expect: '"Urgent" is ticked'
  - Type ${password} into Password
  - do: Click "Save and close"
    expect: A message says "was added at"
  - do: Choose "South" from Branch
    expect: The "Branch" field is set to "South"
  - do: Click "Renew" in the "Tile Cutter" row
    expect: The State of "Tile Cutter" is "Renewed"
  - do: Double-click "Belt Sander"
    expect:
      - The State of "Belt Sander" is "Lost"
      - The "Plan" field is set to "Family"
  - do: Click Peg
    expect: The page heading is "Peg B"
  - do: Type "Drill ${uid}" into Tool and press Enter
    expect: '"Drill ${uid}" is listed'
  - do: Click Start over and accept the confirmation
    allow_final: true
    expect: '"Drill ${uid}" is not listed'
"""
CHORES = """<h1>Chores</h1><p role="status" id="note"></p>
<label>Key <input type="password" id="key"></label>
<button id="reveal"
  onclick="key.type = 'text'; key.replaceWith(key.cloneNode()); this.disabled = true">Reveal</button>
<label>API token <input id="token"></label><label>Token name <input id="name"></label>
<label>Query <input id="query" value="mops"
  onkeydown="if (event.key == 'Enter') note.textContent = 'Found mops'"></label>
<label><input type="radio" name="way" checked> Post</label><label><input type="radio" name="way"> Courier</label>
<table onclick="if (event.target.matches('button')) event.target.closest('tr').cells[2].textContent = 'Done'">
<thead><tr><th>Chore</th><th>Owner</th><th>State</th><th></th><th>Hours</th></tr></thead>
<tr><td>Sweep</td><td>Ann</td><td>Open</td><td><button id="finish">Finish</button></td><td><input value="2"></td></tr>
<tr><td>Dust</td><td>Bob</td><td>Open</td><td><button>Finish</button></td><td><input id="hours" value="3"></td></tr>
<tr><td>Sweep</td><td>Dee</td><td id="last">Open</td><td><button>Finish</button></td><td><input value="4"></td></tr>
</table>"""
CHORES_DONE = """\
click #reveal
click #key
type hunter-22
click #token
type tk-4f9a-77c1
click #name
type nightly
click #query
press Enter
press Tab
press ArrowDown
click #finish
expect #last
expect #hours"""
CHORES_RECORDED = """\
steps:
  - do: Click Reveal
    expect: The "Reveal" button is disabled
  - Type ${password} into Key
  - Type ${secret} into API token
  - do: Type "nightly" into Token name
    expect: The "Token name" field is set to "nightly"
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


def recorded_and_replayed(runner, page, done):
    """The steps, and their spec with the first offer of each. It has passed, and no password was kept."""
    text, environ = new_spec("Loans", "/"), {"DESK_PASSWORD": PASSWORD, "APP_SECRET": "tk-4f9a-77c1"}

    async def record(url):
        async with person_at(text, url, runner.chromium, runner.home, environ) as person:
            await person.follow(done.splitlines())
        return person

    with serve_case({"page": page, "routes": {}}) as served:
        person = runner.wait_for(record(served.url))
        steps, variables = person.recorder.steps, person.recorder.variables
        assert PASSWORD not in repr(steps)
        for step in steps:
            step.expect[:0] = step.offers[:1]
        written = with_recorded(text, person.spec, 0, steps, variables.secrets)

        spec = read_spec(written, runner.folder / "loans.yaml", base_url=served.url, overrides={}, environ=environ)
        keep_bindings(spec, 0, steps, variables.values, runner.home.replay_folder, Approval("Ana", "2031-01-01"))
        finished = runner.run_loaded(spec, replay=ReplayUse.FROZEN)
    assert finished.judgement.verdict == "passed", story(finished)
    assert not any(PASSWORD in kept for kept in everything_kept(runner, finished).values())
    return steps, written


def test_what_a_person_does_becomes_plain_steps_that_replay(runner):
    steps, written = recorded_and_replayed(runner, DESK, DONE)
    assert written == RECORDED
    assert [step.words for step in steps if step.binding] == ["Click Peg"]


def test_unmasked_secrets_a_moved_focus_and_rows_of_one_name(runner):
    _, written = recorded_and_replayed(runner, CHORES, CHORES_DONE)
    assert written.endswith(CHORES_RECORDED), written
