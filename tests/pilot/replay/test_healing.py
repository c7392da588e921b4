"""Which control a saved target is on a changed page, as a real browser reads both."""

from pathlib import Path

import pytest
import yaml
from read_pages import read_pages

from proofpass.pilot import targets
from proofpass.pilot.replay.healing import Sought
from proofpass.record.actions import Action, Verb
from proofpass.record.redaction import token

CHANGES = yaml.safe_load(Path(__file__).with_name("changes.yaml").read_text(encoding="utf-8"))
MEANT = "[data-it]"


def html(page):
    opened = page.replace("[[", "<button id=main data-it>").replace("((", "<button id=main>")
    closed = opened.replace("]]", "</button>").replace("))", "</button>")
    return f"<style>button {{min-width: 30px; min-height: 24px}}</style><h1>Desk</h1>{closed}"


def meant(page):
    return next((node for node in page.nodes if MEANT in node.raw.selectors), None)


def found(step, saved, today):
    step = step.replace("${secret}", token("secret"))
    target = targets.describe(meant(saved), step)
    action = Action(Verb.FILL, target, step.split()[1]) if step.startswith("Type") else Action(Verb.CLICK, target)
    return Sought.of(target, action, step, [action]).on(today)


@pytest.mark.parametrize("kind", CHANGES)
def test_a_replay_finds_the_control_that_was_meant_or_none(runner, kind):
    cases = CHANGES[kind]
    pages = read_pages(runner, [html(page) for _, *pair in cases for page in pair], (MEANT,))

    wrong = [
        f"{step}: {markup}"
        for (step, _, markup), saved, today in zip(cases, pages[::2], pages[1::2], strict=True)
        if found(step, saved, saved) is not meant(saved) or found(step, saved, today) is not meant(today)
    ]

    assert not wrong, "\n".join(wrong)
