"""What the terminal says under a run's verdict: where it stopped, why, and what to do."""

from collections.abc import Iterator
from dataclasses import dataclass

from proofpass.history.failures import CauseKind, words_of
from proofpass.history.issues import Diagnosis, Issue
from proofpass.judge.judgement import ExpectationResult, Finding, Judgement, StepJudgement
from proofpass.record.events import Declined, Outcome, Verdict
from proofpass.record.policy import Level, Mode
from proofpass.reports import wording
from proofpass.reports.sightings import Sighting
from proofpass.reports.summary import RunSummary
from proofpass.text.folding import quote

AMBER = "yellow"
_MOST_DIFFERENCES = 3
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
        yield Line(wording.place_of_one(problem, judgement), f"{problem.trouble}: {problem.message}", AMBER)
    if run.diagnosis:
        yield from _cause(run.diagnosis)
    if run.assessment.standing.is_news:
        yield Line("", f"{run.assessment.standing.capitalize()}: {run.assessment.reason}.", AMBER)
    yield from _notes(run)
    yield from _agent(run)


def trust(run: RunSummary) -> Iterator[Line]:
    """How far the verdict goes."""
    if weakest := run.judgement.weakest_link:
        link = f"{run.weakest_grade}: {weakest.what}"
        yield Line("confidence", f"{wording.confidence(weakest.bound)}; the weakest link is {link}")
    if run.allowed_errors:
        yield Line("allowed", f"page errors that match {', '.join(map(quote, run.allowed_errors))}")


def describe(issue: Issue) -> Iterator[Line]:
    """All that a ticket needs, from its latest failure."""
    latest = issue.latest
    yield Line("", f"Issue {latest.issue}: {issue.title}", "bold")
    for test in issue.tests:
        failures = [failure for failure in issue.failures if failure.test == test]
        yield Line("test", f"{test}, in {failures[-1].place} ({wording.counted(len(failures), 'run')})")
    yield Line("expected", latest.expected, "green")
    yield Line("seen", latest.seen, "red")
    yield from _behind(latest)
    for at, instruction in enumerate(latest.instructions):
        yield Line(" " if at else "reproduce", instruction)


def _cause(diagnosis: Diagnosis) -> Iterator[Line]:
    if lines := list(_behind(diagnosis, _MOST_DIFFERENCES)):
        yield Line("", f"Issue {diagnosis.issue}", "bold")
        yield from lines


def _behind(diagnosis: Diagnosis, most: int | None = None) -> Iterator[Line]:
    if diagnosis.kind in (CauseKind.REQUEST, CauseKind.EXCEPTION):
        yield Line("behind it", diagnosis.cause, "red")
    for fact in diagnosis.evidence:
        yield Line("also", fact)
    if diagnosis.last_pass:
        yield Line("last pass", wording.last_pass(diagnosis.last_pass))
        for difference in diagnosis.last_pass.differences[:most]:
            yield Line("differs", wording.difference(difference))


def _notes(run: RunSummary) -> Iterator[Line]:
    # One that fails the run is told by its gate.
    if notes := [note for note in run.judgement.notes if note.level is Level.NOTE]:
        yield Line("", "Oracle notes (they do not change the verdict)", "bold")
    for note in notes:
        told = f"expected that {note.result.expected}; seen: {note.result.seen}"
        yield Line(note.oracle, f"in {wording.place_of_one(note, run.judgement)}, {told}", AMBER)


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
    circumstances = ", ".join(wording.circumstances(step))
    return f"{wording.place(step)}{f' ({circumstances})' if circumstances else ''}: {words_of(plan)}"


def _step(run: RunSummary, step: StepJudgement) -> Iterator[Line]:
    if step.skipped:
        yield Line("skipped", "What it looks for was not there, so it proves nothing.")
        return
    for repair in run.repairs:
        if repair.step == step.position:
            yield Line("repaired", " is now ".join(repair.sides()), "cyan")
    if step.verdict is not Verdict.PASSED:
        yield from (Line(*wording.gathered(event)) for event in run.gathered if event.step == step.position)
    # A gate often quotes the event that set it off, and once is enough.
    said = " ".join(f"{finding.message} {finding.advice}" for finding in step.findings)
    for at, expectation in enumerate(step.expectations):
        sightings = [run.sightings[step.position][at, check] for check in range(len(expectation.checks))]
        yield from _unconfirmed(expectation, sightings, said)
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
    for control in () if event.candidates else event.nearest:
        yield Line("nearest", control)
    for each in event.candidates:
        yield Line("nearest", f"{each.control}, by: {each.wording}" if each.wording else str(each.control))
    if event.suggestion not in said:
        yield Line("try", event.suggestion)


def _unconfirmed(expectation: ExpectationResult, sightings: list[Sighting], said: str) -> Iterator[Line]:
    if expectation.outcome is Outcome.HELD or (not expectation.checks and expectation.problem in said):
        return
    yield Line("expect", expectation.source)
    if expectation.problem or not expectation.checks:
        yield Line("undecided", expectation.problem, AMBER)
    for result, sighting in zip(expectation.checks, sightings, strict=True):
        if result.outcome is Outcome.HELD:
            continue
        yield Line("expected", result.expected, "green")
        if sighting.in_words:
            yield Line("looked at", sighting.in_words)
        if result.outcome is Outcome.CONTRADICTED:
            yield Line("seen", result.seen, "red")
        else:
            yield Line("undecided", f"{sighting.doubt}: {result.seen}" if sighting.doubt else result.seen, AMBER)
        yield from (Line("nearest", quote(name)) for name in sighting.candidates)


def _finding(finding: Finding) -> Iterator[Line]:
    yield Line("gate", f"{finding.gate}: {finding.message}", COLOURS[finding.verdict])
    if finding.advice:
        yield Line("what to do", finding.advice)
