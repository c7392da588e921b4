"""Nothing that a page does to its own world changes what is observed."""

from pathlib import Path

import pytest
from live_runs import story

from proofpass.record.events import Outcome, Verdict

VANDAL = Path(__file__).with_name("vandal.js").read_text(encoding="utf-8")
BUTTON = '<h1>Notes</h1><span>Save</span><p id="out">Draft</p>'
APP = VANDAL.partition("const forge")[0]
POLICY = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
LOADS = '<script src="/app.js"></script>'
CLOBBERS = "".join(
    f'<input type="hidden" name="{name}">' for name in ("observe", "childNodes", "shadowRoot", "matches")
)
PAGES = {
    "built-ins replaced": (BUTTON + LOADS, VANDAL),
    "strict policy": (
        f'<!doctype html><meta http-equiv="Content-Security-Policy" content="{POLICY}">{BUTTON}{LOADS}',
        APP,
    ),
    "names taken by fields": (f'<h1>Shop</h1><form id="proofpass">{CLOBBERS}{BUTTON}</form>{LOADS}', APP),
    "document written anew": (
        LOADS,
        f"onload = () => {{ document.open(); document.write(`{BUTTON}`); document.close(); {APP} }}",
    ),
}


@pytest.mark.parametrize(("page", "script"), PAGES.values(), ids=PAGES)
def test_a_late_error_is_seen_all_the_same(runner, page, script):
    """The page says “Saved”, and after two timers “Error”. The first step passes only if those were awaited."""
    steps = """steps:
      - {do: Click Save, expect: [{text: Notes}, {css: "#out", visible: true}]}
      - {expect: {no_text: Error}, timeout: 0.01}
    """

    finished = runner.run_on(page, steps, {"/app.js": {"script": script}})

    verdicts = [step.verdict for step in finished.judgement.steps[1:]]
    assert verdicts == [Verdict.PASSED, Verdict.FAILED], story(finished)


def test_a_frame_that_may_run_no_script_is_read(runner):
    page = '<h1>Mail</h1><iframe sandbox srcdoc="<p>Your order has failed</p>"></iframe>'

    finished = runner.run_on(page, "steps: [{expect: [{text: Your order}, {no_text: failed}], timeout: 0.1}]")

    outcomes = [check.outcome for check in finished.judgement.steps[1].checks]
    assert outcomes == [Outcome.HELD, Outcome.CONTRADICTED], story(finished)
