"""What the terminal says under a run's verdict: where it stopped, why, and what to do."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.judge.judgement import ExpectationResult, Finding, Judgement, StepJudgement
from proofpass.record.events import Declined, Outcome, Verdict
from proofpass.record.policy import Mode
from proofpass.reports.summary import RunSummary
from proofpass.text.folding import quote

AMBER = "yellow"
COLOURS = {Verdict.PASSED: "green", Verdict.FAILED: "red", Verdict.INCOMPLETE: AMBER}


@dataclass(frozen=True)
class Line:
    """A heading where `label` is empty, and otherwise an entry under the heading before it."""

    label: str
    text: str
    style: str = ""


def explain(run: RunSummary) -> Iterator[Line]:
    judgement = run.judgement
    yield from _dispute(judgement)
    for step in judgement.steps:
        lines = list(_step(run, step))
        if lines or step.verdict in (Verdict.FAILED, Verdict.INCOMPLETE):
            yield Line("", _title(step), "bold")
            yield from lines
    told = {(finding.gate, finding.message) for step in judgement.steps for finding in step.findings}
    untold = [finding for finding in judgement.findings if (finding.gate, finding.message) not in told]
    if untold:
        yield Line("", "The run as a whole", "bold")
    for finding in untold:
        yield from _finding(finding)
    if judgement.environment:
        yield Line("", "Test environment (not the application)", "bold")
    for problem in judgement.environment:
        yield Line(f"step {problem.step}" if problem.step else "setup", f"{problem.trouble}: {problem.message}", AMBER)
    yield from _agent(run)


def _agent(run: RunSummary) -> Iterator[Line]:
    if run.account or run.usage.receipts:
        yield Line("", "The agent's side (a claim, not evidence)", "bold")
    if run.account:
        yield Line("report", " ".join(run.account.split()))
    for label, verified, style in (("verified", True, "green"), ("unverified", False, AMBER)):
        if values := [quote(value.text) for value in run.judgement.quoted if value.verified is verified]:
            yield Line(label, ", ".join(values), style)
    if run.usage.receipts:
        yield Line("model", f"{run.usage}; receipts signed by the {run.usage.signer}")


def _dispute(judgement: Judgement) -> Iterator[Line]:
    if judgement.claimed is judgement.shadow:
        return
    by = f" by {', '.join(judgement.gates)}" if judgement.gates else ""
    if judgement.mode is Mode.REPORT_ONLY:
        yield Line("", f"Disputed{by}. Report only keeps the claim; the shadow verdict is {judgement.shadow}.", AMBER)
    elif judgement.verdict is not judgement.claimed:
        yield Line("", f"Claimed {judgement.claimed}, but disputed{by}.", AMBER)
    else:
        yield Line("", f"The agent did not claim a pass, though the shadow verdict is {judgement.shadow}.", AMBER)


def _title(step: StepJudgement) -> str:
    plan = step.plan
    if step.position == 0:
        return f"Opening {plan.goto}".strip()
    words = plan.do or (f"go to {plan.goto}" if plan.goto else "check the page")
    return f"Step {plan.number}: {words}" if plan.number else f"Setup: {words}"


def _step(run: RunSummary, step: StepJudgement) -> Iterator[Line]:
    for repair in run.repairs:
        if repair.step == step.position:
            yield Line("repaired", f"{repair.before} is now {repair.after}", "cyan")
    # A gate often quotes the event that set it off, and once is enough.
    said = " ".join(f"{finding.message} {finding.advice}" for finding in step.findings)
    for expectation in step.expectations:
        yield from _unconfirmed(expectation, said)
    for finding in step.findings:
        yield from _finding(finding)
    for event in run.declined:
        if event.step == step.position:
            yield from _declined(event, said)


def _declined(event: Declined, said: str) -> Iterator[Line]:
    if event.message not in said:
        yield Line("not done", event.message, AMBER)
    if event.unplaced:
        yield Line("unplaced", event.unplaced, AMBER)
    for control in event.nearest:
        yield Line("nearest", control)
    if event.suggestion not in said:
        yield Line("try", event.suggestion)


def _unconfirmed(expectation: ExpectationResult, said: str) -> Iterator[Line]:
    if expectation.outcome is Outcome.HELD or (not expectation.checks and expectation.problem in said):
        return
    yield Line("expect", expectation.source)
    if not expectation.checks:
        yield Line("undecided", expectation.problem, AMBER)
    for result in expectation.checks:
        if result.outcome is Outcome.CONTRADICTED:
            yield Line("expected", result.expected, "green")
            yield Line("seen", result.seen, "red")
        elif result.outcome is Outcome.UNDECIDED:
            yield Line("expected", result.expected, "green")
            yield Line("undecided", result.seen, AMBER)


def _finding(finding: Finding) -> Iterator[Line]:
    yield Line("gate", f"{finding.gate}: {finding.message}", COLOURS[finding.verdict])
    if finding.advice:
        yield Line("what to do", finding.advice)
