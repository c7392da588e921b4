"""Gates on what a step was to fetch for later ones."""

from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.page.difference import held
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Page
from proofpass.record.events import Mailed, Remembered
from proofpass.text.folding import fold


def value_not_remembered(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if step.contradicted or not (evidence.ended and evidence.ended.carried_out and evidence.page):
        return None
    read = {event.name: event for event in evidence.of(Remembered)}
    for name in evidence.plan.remembers:
        event = read.get(name)
        settled = evidence.observed is not None and evidence.observed.settled
        if not (settled and event and event.value and _shows(evidence.page, event.value)):
            why = event.problem if event and event.problem else "the record does not show it on a settled page"
            advice = "Name it by its label on the page, or with a locator."
            return Finding("value-not-remembered", f"`{name}` could not be read: {why}.", advice, stops_run=True)
    return None


def _shows(page: Page, value: str) -> bool:
    def squeezed(text: str) -> str:
        return "".join(fold(text).split())

    return any(squeezed(value) in squeezed(text) for text in (page.text, *map(held, page.flagged(Flag.FIELD))))


def mail_not_received(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if not evidence.plan.mail or evidence.ended is None:
        return None
    mailed = next(iter(evidence.of(Mailed)), Mailed(evidence.position, problem="the record does not show one"))
    if not mailed.problem:
        return None
    advice = "Look in Mailpit. Raise the step's `timeout` if mail is slow, or name the link by its own words."
    message = f"The step needs {evidence.plan.mail}, and {mailed.problem}."
    return Finding("mail-not-received", message, advice, excuses_app=True)
