"""Which controls are final, on pages as a real browser reads them."""

from pathlib import Path

import pytest
import yaml
from read_pages import read_pages

from proofpass.page.snapshot import Flag
from proofpass.pilot import guards
from proofpass.pilot.finality.wording import is_final_question
from proofpass.record.actions import Verb

TABLE = yaml.safe_load(Path(__file__).with_name("controls.yaml").read_text(encoding="utf-8"))


def is_stopped(page, case):
    if "<" not in case and "[[" not in case:
        return is_final_question(case)
    (node,) = [node for node in page.elements if node.raw.classes == "chosen"]
    verb, key = (Verb.PRESS, "Enter") if node.has(Flag.FIELD) else (Verb.CLICK, "")
    return guards.final_control(verb, key, node, page) is not None


@pytest.mark.parametrize("label", TABLE)
def test_each_control_is_classed_as_labelled(runner, label):
    cases = TABLE[label]
    pages = read_pages(
        runner, [case.replace("[[", "<button class=chosen>").replace("]]", "</button>") for case in cases]
    )

    wrong = [case for case, page in zip(cases, pages, strict=True) if is_stopped(page, case) != (label == "final")]

    assert not wrong, "\n".join([f"{len(wrong)} of {len(cases)}", *wrong])
