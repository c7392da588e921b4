"""Gates on expectations that were neither confirmed nor contradicted."""

from proofpass.judge.checks.deciding import DEAD_PAGE, NOT_SETTLED, PARTLY_READ
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.record.checks import Accessible, Looks
from proofpass.record.events import Outcome
from proofpass.text.folding import quote


def _undecided(step: StepCase, doubt: str, gate: str, advice: str) -> Finding | None:
    doubted = (result for result in step.checks if result.outcome is Outcome.UNDECIDED and result.doubt == doubt)
    result = next(doubted, None) if step.evidence.has_every_page else None
    return Finding(gate, f"It is not proven that {result.expected}: {result.seen}.", advice) if result else None


def absence_on_dead_page(step: StepCase) -> Finding | None:
    return _undecided(step, DEAD_PAGE, DEAD_PAGE, "Find out why the page is not there, and expect something on it too.")


def page_not_settled(step: StepCase) -> Finding | None:
    return _undecided(step, NOT_SETTLED, NOT_SETTLED, "Raise the step's `timeout`, or find out what hangs.")


def page_not_fully_read(step: StepCase) -> Finding | None:
    return _undecided(
        step, PARTLY_READ, PARTLY_READ, "Narrow the list first, or check a part of the page that is whole."
    )


def check_undecided(step: StepCase) -> Finding | None:
    first = next((result.check for result in step.checks if result.outcome is Outcome.UNDECIDED), None)
    if isinstance(first, Looks | Accessible):
        return _undecided(step, "", "check-undecided", "Look at the report. `proofpass approve` accepts what it shows.")
    return _undecided(step, "", "check-undecided", "Quote the page's own words, or use a structured expectation.")


def teardown_did_not_hold(step: StepCase) -> Finding | None:
    false = next((result for result in step.checks if result.outcome is Outcome.CONTRADICTED), None)
    if false is None or not step.evidence.plan.teardown:
        return None
    message = f"The teardown expected that {false.expected}, and saw {false.seen}."
    return Finding("teardown-did-not-hold", message, "Clean up by hand what the run left behind.")


def expectation_not_read(step: StepCase) -> Finding | None:
    unread = next((expectation for expectation in step.expectations if expectation.problem), None)
    advice = "Reword it with the page's own words in quotes, or use a structured expectation."
    if unread is None:
        return None
    return Finding("expectation-not-read", f"{quote(unread.source)} was not checked: {unread.problem}.", advice)


def assertion_never_happened(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if not evidence.plan.expectations or not (evidence.ended and evidence.ended.carried_out):
        return None
    compiled = {at for at, event in evidence.bound.items() if event.bindings or event.problem}
    skipped = [text for at, text in enumerate(evidence.plan.expectations) if at not in compiled]
    if not skipped and evidence.has_every_page:
        return None
    message = f"The record does not show {quote((skipped or evidence.plan.expectations)[0])} being checked."
    return Finding("assertion-never-happened", message, "Run the test again.")
