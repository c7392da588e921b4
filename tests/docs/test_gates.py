import re
from pathlib import Path

from proofpass.judge.rules import RUN_GATES, STEP_GATES


def test_the_manual_lists_every_gate_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "verdicts.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([a-z-]+)`", manual.partition("## Gates")[2], re.MULTILINE)
    assert sorted(listed) == sorted(gate.__name__.replace("_", "-") for gate in (*STEP_GATES, *RUN_GATES))
