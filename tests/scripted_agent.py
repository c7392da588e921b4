"""An agent that follows a script, through the same commands that a real one sends."""

import re

from proofpass.agent.commands import Act, Checks, Done, Finish, point_keys
from proofpass.agent.conversation import Conversation
from proofpass.agent.pilot import AgentPilot
from proofpass.record.events import Verdict
from proofpass.spec.loading import read_spec

NOTES = """
<h1>Notes</h1>
<label>Find <input oninput="echo.textContent = 'Looking for ' + this.value"></label><p id=echo></p>
<table><thead><tr><th>Name<th>Price<th>Stock</thead>
<tbody><tr><td>Tea<td>4.00<td>9<tr id=jam><td>Jam<td>2.50<td>4</tbody></table>
<button onclick="jam.hidden = true">Favourites</button>
<button>Archive</button>
<button onclick="said.textContent = 'Archived'">Move to cold store</button>
<button disabled>Lock</button>
<p id=said></p>
"""
LOOSE = "Show only what I am fond of"
PASSED = Finish(Verdict.PASSED)


def number_of(name, shown):
    return int(re.search(rf"\[(\d+)\] \w+ “{re.escape(name)}”", shown)[1])


def click(name):
    return lambda shown: Act("click", number_of(name, shown))


def fill(name, value):
    return lambda shown: Act("fill", number_of(name, shown), value)


def point(thing, test, define=False):
    """At the last thing shown whose line begins so."""
    line = rf"\[(\d+)\] {re.escape(thing)}"
    return lambda shown: Checks((point_keys(f"{re.findall(line, shown)[-1]} {test}"),), define)


def checks(*offered):
    return Checks(offered)


class Script(Conversation):
    """Says `done` when it has nothing left but its claim."""

    def __init__(self, *commands, claim=PASSED):
        super().__init__()
        self._left, self._claim, self.heard = list(commands), claim, []
        self.pictures = []

    async def ask(self, reply):
        self.heard.append(reply.text)
        self.pictures += [reply.picture] * bool(reply.picture)
        if not self._left:
            return Done() if "`done`" in reply.text else self._claim
        command = self._left.pop(0)
        return command("\n".join(self.heard)) if callable(command) else command


def run_with(runner, script, steps, page=NOTES, *, every_step=False, **options):
    def pilot():
        path = runner.folder / "spec.yaml"
        spec = read_spec(
            path.read_text(), path, base_url="http://app.test", overrides={}, environ=options.get("environ", {})
        )
        agent = AgentPilot(script, spec)
        agent.takes_every_step = every_step
        return agent

    return runner.run_on(page, steps, outside_pilot=pilot, **options)


def steps(do, expect, timeout=0.3):
    return f"steps:\n  - do: {do}\n    expect: {expect}\n    timeout: {timeout}\n"
