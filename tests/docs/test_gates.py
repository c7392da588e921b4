import re
from pathlib import Path

from proofpass.judge.rulesets import CURRENT, RULESETS


def test_the_manual_lists_every_gate_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "verdicts.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([a-z-]+)`", manual.partition("## Gates")[2], re.MULTILINE)
    rules = RULESETS[CURRENT]
    assert sorted(listed) == sorted(gate.__name__.replace("_", "-") for gate in (*rules.step_gates, *rules.run_gates))
