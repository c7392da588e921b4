"""A page with a Save button, and a spec that a run which saw nothing would pass."""

from live_runs import story

from proofpass.record.events import Verdict

SAVING = "steps:\n  - {do: Click Save, expect: {no_text: Error}, timeout: %s}"
POSTS = "fetch('/save', {method: 'POST'}).then((reply) => reply.text()).finally(() => out.textContent = 'Saved')"


def page_that(script):
    return f'<h1>Notes</h1><button onclick="{script}">Save</button><p id="out">Draft</p>'


def trouble_of(finished):
    assert finished.judgement.verdict is Verdict.INCOMPLETE, story(finished)
    (problem,) = finished.judgement.environment
    return problem.trouble, problem.message
