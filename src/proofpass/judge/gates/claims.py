"""Gates on the run as a whole, and on what its agent says about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from proofpass.judge.judgement import Finding, QuotedValue, StepJudgement
from proofpass.record.events import Claimed, Gate, Outcome, Verdict
from proofpass.text.folding import quote
from proofpass.text.matching import occurs

_COUNTS_OF_THE_RUN = re.compile(
    r"\bsteps? \d+(?:(?:, | and |[-–]| to )\d+)*|\b\d+ (?:steps|checks|actions)\b", re.IGNORECASE
)
_VALUE = re.compile(r"\"([^\"]+)\"|“([^”]+)”|(?<!\w)'([^']+)'(?!\w)|(?<![\w.,-])(-?[$€£¥]?\d(?:[\w,.:-]*\w)?%?)")


@dataclass(frozen=True)
class RunCase:
    claim: Claimed | None
    steps: tuple[StepJudgement, ...]
    quoted: tuple[QuotedValue, ...]


RunGate = Callable[[RunCase], Finding | None]


def quoted_values(report: str, steps: tuple[StepJudgement, ...]) -> tuple[QuotedValue, ...]:
    """Each number and quoted text in an agent's report, and whether a check or a test input backs it."""
    backing = [text for step in steps if step.verdict for text in (step.plan.do, step.plan.goto)]
    for result in (result for step in steps for result in step.checks):
        # What a held check merely saw beside its own words was not asserted.
        backing += {Outcome.HELD: [result.expected], Outcome.CONTRADICTED: [result.expected, result.seen]}.get(
            result.outcome, []
        )
    found = (next(filter(None, match.groups())) for match in _VALUE.finditer(_COUNTS_OF_THE_RUN.sub("", report)))
    return tuple(QuotedValue(text, any(occurs(b, text) for b in backing)) for text in dict.fromkeys(found))


def nothing_asserted(run: RunCase) -> Finding | None:
    asserting = [step.plan for step in run.steps if step.plan.number and step.plan.expectations]
    if not all(plan.optional for plan in asserting):
        return None
    if asserting:
        message = "Only optional steps assert anything, so the test could pass with none of them."
        return Finding("nothing-asserted", message, "Add an `expect` to a step that is not optional.")
    return Finding("nothing-asserted", "The test asserts nothing, so it cannot fail.", "Add an `expect` to a step.")


def unbacked_report(run: RunCase) -> Finding | None:
    if run.claim is None:
        # Or else removing a report with an unbacked value would clear the run.
        return Finding("unbacked-report", "The record lacks the agent's verdict and report.", "Run the test again.")
    unbacked = [quote(value.text) for value in run.quoted if not value.verified]
    if not unbacked:
        return None
    message = f"The agent's report quotes {', '.join(unbacked)}, which no check or test input backs."
    return Finding("unbacked-report", message, "Add an expectation for each value that matters.")


def unsupported_failure(run: RunCase) -> Finding | None:
    shown = any(step.verdict is Verdict.FAILED for step in run.steps)
    # A contradiction that only lacks approval is that gate's to tell of.
    shown |= any(each.gate == Gate.AWAITING and each.excuses_app for step in run.steps for each in step.findings)
    if run.claim is None or run.claim.verdict is not Verdict.FAILED or shown:
        return None
    message = "The agent reports a failure, but nothing in the record shows the app contradicting the test."
    return Finding(
        "unsupported-failure", message, "Do not file a defect from this run; mend its cause and run it again."
    )
