"""The examples in the manual, each run on the page that the manual names."""

import json
import re
from pathlib import Path

import pytest
from live_runs import events, story

from proofpass.record.events import Acted, Outcome

DOCS = Path(__file__).parents[2] / "docs"
PAGE = Path(__file__).with_name("library.html").read_text(encoding="utf-8")
CART = Path(__file__).with_name("cart.html").read_text(encoding="utf-8")
CART_ROUTES = {"/api/cart": {"status": 201, "json": {"cart": {"subtotal": 50, "total": 47.5}}}}


def table_rows(name, *, after_an_action=False):
    text = (DOCS / name).read_text(encoding="utf-8").partition("## After an action")[2 * after_an_action]
    return re.findall(r"^\| `(.+?)` \| (.+) \|$", text, re.MULTILINE)


@pytest.mark.parametrize(("step", "actions"), table_rows("steps.md"))
def test_step_is_carried_out_as_shown(runner, tmp_path, step, actions):
    (tmp_path / "photo.txt").write_text("a face")
    finished = runner.run_on(PAGE, f"steps:\n  - {{do: {json.dumps(step)}, timeout: 2}}")
    assert "; ".join(str(act.action) for act in events(finished, Acted)[1:]) == actions, story(finished)
    assert finished.judgement.gates == ("nothing-asserted",), story(finished)


@pytest.mark.parametrize(("column", "outcome"), [(0, Outcome.HELD), (1, Outcome.CONTRADICTED)])
@pytest.mark.parametrize("acts", [False, True])
def test_expectations_are_decided_as_shown(runner, column, outcome, acts):
    examples = [row[column].strip("`") for row in table_rows("expectations.md", after_an_action=acts)]
    listed = "".join(f"      - {example}\n" for example in examples)
    step = 'do: Click "Add a mug"\n    timeout: 3' if acts else "timeout: 0.1"
    finished = runner.run_on(CART if acts else PAGE, f"steps:\n  - {step}\n    expect:\n{listed}", CART_ROUTES)
    results = finished.judgement.steps[1].expectations
    assert len(results) == len(examples) > 0
    wrong = [
        (r.source, r.problem or [(c.expected, c.seen) for c in r.checks]) for r in results if r.outcome is not outcome
    ]
    assert not wrong, "\n".join(map(str, wrong))
