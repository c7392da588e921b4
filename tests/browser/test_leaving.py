"""What a page throws as it is left is told from what the step's handler throws."""

import pytest
from live_runs import story

LEAVES = "steps:\n  - {do: Click Next, expect: {text: Harbour}}"
HANGS_UP = "() => { throw new Error('Transport not open') }"


@pytest.mark.parametrize(
    ("script", "handler", "gates"),
    [
        (f"addEventListener('beforeunload', {HANGS_UP})", "", ()),
        (f"onbeforeunload = {HANGS_UP}", "", ()),
        (f"addEventListener('pagehide', {HANGS_UP})", "", ()),
        (f"addEventListener('beforeunload', {HANGS_UP})", "save()", ("handler-threw",)),
        (f"addEventListener('beforeunload', {HANGS_UP})", "location = '/next'; save()", ("handler-threw",)),
    ],
)
def test_only_the_exception_of_the_handler_disputes_the_step(runner, script, handler, gates):
    page = f'<h1>Boats</h1><a href="/next" onclick="{handler}">Next</a><script>{script}</script>'
    finished = runner.run_on(page, LEAVES, {"/next": {"html": "<h1>Harbour</h1>"}})
    assert finished.judgement.gates == gates, story(finished)
