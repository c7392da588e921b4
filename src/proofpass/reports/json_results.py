"""The file that `--json` writes. Within one format, keys are added and never changed or removed."""

import json
from collections.abc import Sequence

import msgspec

from proofpass.judge.judgement import ExpectationResult, StepJudgement
from proofpass.reports.summary import RunSummary, flaky_specs
from proofpass.reports.usage import Usage

FORMAT = 1


def json_results(runs: Sequence[RunSummary], *, complete: bool = True) -> bytes:
    """`complete` is false where the call ended before every run had finished."""
    flaky = set(flaky_specs(runs))
    document = {"format": FORMAT, "complete": complete, "runs": [_run(run, run.spec in flaky) for run in runs]}
    return json.dumps(document, indent=2).encode() + b"\n"


def _run(run: RunSummary, flaky: bool) -> dict[str, object]:
    judgement = run.judgement
    return {
        "spec": str(run.spec),
        "name": run.name,
        "run_id": run.run_id,
        "build": run.build,
        "mode": judgement.mode,
        "verdict": judgement.verdict,
        "claimed": judgement.claimed,
        "shadow": judgement.shadow,
        "confidence": judgement.confidence,
        "stopped_at": judgement.stopped_at,
        "gates": judgement.gates,
        "environment": [
            {"kind": problem.trouble, "step": problem.step, "message": problem.message}
            for problem in judgement.environment
        ],
        "flaky": flaky,
        "seconds": round(run.seconds, 3),
        "certificate": str(run.certificate.absolute()),
        "report": str(run.report.absolute()) if run.report else None,
        "usage": _usage(run.usage),
        "account": run.account,
        "quoted": [{"text": value.text, "verified": value.verified} for value in judgement.quoted],
        "findings": [
            {"gate": finding.gate, "step": finding.step, "message": finding.message, "advice": finding.advice}
            for finding in judgement.findings
        ],
        "steps": [_step(run, step) for step in judgement.steps],
    }


def _usage(usage: Usage) -> dict[str, object]:
    return {
        "actions": usage.actions,
        "model_actions": usage.model_actions,
        "model": usage.model or None,
        "calls": len(usage.receipts),
        "input_tokens": usage.input_tokens,
        "output_tokens": usage.output_tokens,
        "cost": None if usage.cost is None else float(usage.cost),
        "receipts_signed_by": usage.signer or None,
    }


def _step(run: RunSummary, step: StepJudgement) -> dict[str, object]:
    return {
        "number": step.plan.number,
        "do": step.plan.do,
        "goto": step.plan.goto,
        "verdict": step.verdict,
        "expectations": [_expectation(expectation) for expectation in step.expectations],
        "declined": [
            {
                "cause": event.cause,
                "message": event.message,
                "unplaced": event.unplaced,
                "nearest": event.nearest,
                "suggestion": event.suggestion,
            }
            for event in run.declined
            if event.step == step.position
        ],
        "repairs": [
            {"before": str(event.before), "after": str(event.after)}
            for event in run.repairs
            if event.step == step.position
        ],
    }


def _expectation(expectation: ExpectationResult) -> dict[str, object]:
    return {
        "source": expectation.source,
        "outcome": expectation.outcome,
        "problem": expectation.problem,
        "checks": [
            {
                "expected": result.expected,
                "seen": result.seen,
                "outcome": result.outcome,
                "check": msgspec.to_builtins(result.check),
            }
            for result in expectation.checks
        ],
    }
