"""What an agent is told of each step that has ended, and of the run."""

from collections.abc import Iterator
from pathlib import Path

from proofpass.agent.prompts import prompt
from proofpass.judge.judgement import StepJudgement
from proofpass.record.events import Outcome
from proofpass.runner.results import RunFinished

_MAY_BE_A_WRONG_CHOICE = frozenset(
    {"action-was-a-guess", "guess-sent-a-write", "step-changed-nothing", "expectation-not-read"}
)


def step_lines(step: StepJudgement) -> Iterator[str]:
    plan = step.plan
    if step.position == 0:
        return
    words = plan.do or (f"go to {plan.goto}" if plan.goto else "check the page")
    yield f"{f'Step {plan.number}' if plan.number else 'Setup'} {step.verdict}: {words}"
    for result in step.checks:
        seen = "" if result.outcome is Outcome.HELD else f"; the page (data) has: {' '.join(result.seen.split())}"
        yield f"  {result.outcome}: {result.expected}{seen}"
    yield from (f"  disputed by {finding.gate}: {finding.message}" for finding in step.findings)


def run_lines(finished: RunFinished, report: Path) -> Iterator[str]:
    judgement = finished.judgement
    yield f"VERDICT: {judgement.verdict} (claimed {judgement.claimed}, shadow {judgement.shadow})"
    yield f"Gates: {', '.join(judgement.gates) or 'none'}"
    yield from (f"  {finding.gate}: {finding.message} {finding.advice}" for finding in judgement.findings)
    yield from [prompt("take_it")] * (not _MAY_BE_A_WRONG_CHOICE.isdisjoint(judgement.gates))
    yield from (f"Test environment: {problem.trouble}: {problem.message}" for problem in judgement.environment)
    yield f"Taught steps and sentences saved for replay: {finished.taught}"
    yield f"Certificate: {finished.certificate}"
    yield f"Report: {report}"
