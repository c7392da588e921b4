"""The file that `--json` writes. Within one format, keys are added and never changed or removed."""

import json
from collections.abc import Sequence
from pathlib import Path

import msgspec

from proofpass.history.issues import Issue, issues_of
from proofpass.history.standing import Flips
from proofpass.judge.judgement import CheckResult, ExpectationResult, Link, StepJudgement
from proofpass.reports.explanation import explain, trust
from proofpass.reports.sightings import Sighting
from proofpass.reports.summary import PICTURE, TRACE, RunSummary, repeats_of
from proofpass.reports.timeline import weakest_of
from proofpass.reports.usage import Usage
from proofpass.spec.model import Spec

FORMAT = 1


def json_results(runs: Sequence[RunSummary], unfinished: Sequence[Spec] = (), shard: str = "") -> bytes:
    """`unfinished` has a spec once for each planned run of it that did not end."""
    pictures = {run.run_id: run.beside(PICTURE) for run in runs if run.diagnosis}
    head = {
        "format": FORMAT,
        "complete": not unfinished,
        "shard": shard or None,
        "unfinished": [{"spec": str(spec.path), "case": spec.case, "name": spec.name} for spec in unfinished],
        "issues": [
            issue_fields(issue, pictures[issue.latest.run_id]) for issue in issues_of(run.diagnosis for run in runs)
        ],
        "repeats": [repeats_fields(key, flips) for key, flips in repeats_of(runs).items()],
    }
    # A run a line, encoded one by one, so that a large suite is never in memory as dictionaries.
    entries = ",\n".join(f"    {json.dumps(run_fields(run))}" for run in runs)
    return f'{json.dumps(head, indent=2)[:-2]},\n  "runs": [\n{entries}\n  ]\n}}\n'.encode()


def issue_fields(issue: Issue, picture: Path | None) -> dict[str, object]:
    latest = msgspec.to_builtins(issue.latest)
    latest["title"] = issue.title
    runs = [failure.run_id for failure in issue.failures]
    return {"id": latest.pop("issue"), **latest, "picture": _whole(picture), "tests": issue.tests, "runs": runs}


def repeats_fields(key: str, flips: Flips) -> dict[str, object]:
    return {
        "test": key,
        "runs": flips.runs,
        "flips": flips.flips,
        "rate": flips.rate,
        "interval": [flips.low, flips.high],
        "parting": msgspec.to_builtins(flips.parting),
    }


def _whole(path: Path | None) -> str | None:
    return str(path.absolute()) if path else None


def run_fields(run: RunSummary) -> dict[str, object]:
    judgement = run.judgement
    return {
        "spec": str(run.spec),
        "case": run.case,
        "name": run.name,
        "feature": run.feature,
        "tags": run.tags,
        "run_id": run.run_id,
        "time": run.past.time,
        "build": run.build,
        "mode": judgement.mode,
        "verdict": judgement.verdict,
        "claimed": judgement.claimed,
        "shadow": judgement.shadow,
        "confidence": judgement.confidence,
        "weakest_link": _link(judgement.weakest_link),
        "stopped_at": judgement.stopped_at,
        "gates": judgement.gates,
        "environment": [
            {"kind": problem.trouble, "step": problem.step, "message": problem.message}
            for problem in judgement.environment
        ],
        "flaky": run.flaky,
        "standing": run.assessment.standing,
        "standing_reason": run.assessment.reason,
        "failure": msgspec.to_builtins(run.diagnosis),
        "seconds": round(run.seconds, 3),
        "certificate": _whole(run.certificate),
        "report": _whole(run.report),
        "picture": _whole(run.beside(PICTURE)),
        "trace": _whole(run.beside(TRACE)),
        "usage": _usage(run.usage),
        "account": run.account,
        "quoted": [{"text": value.text, "verified": value.verified} for value in judgement.quoted],
        "findings": [
            {"gate": finding.gate, "step": finding.step, "message": finding.message, "advice": finding.advice}
            for finding in judgement.findings
        ],
        "notes": [
            {"oracle": note.oracle, "level": note.level, "step": note.step, **_check(note.result)}
            for note in judgement.notes
        ],
        "allowed_errors": run.allowed_errors,
        "explanation": [f"  {line.label}: {line.text}" if line.label else line.text for line in explain(run)]
        + [f"{line.label.capitalize()}: {line.text}" for line in trust(run)],
        "steps": [_step(run, step) for step in judgement.steps],
    }


def _link(link: Link | None) -> dict[str, object] | None:
    return {"grade": link.grade, "what": link.what, "confidence": link.bound} if link else None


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
        "optional": step.plan.optional,
        "skipped": step.skipped,
        "teardown": step.plan.teardown,
        "user": step.plan.user,
        "flow": step.plan.flow,
        "phrases": step.plan.phrases,
        "expectations": [
            _expectation(expectation, at, step.position, run) for at, expectation in enumerate(step.expectations)
        ],
        "declined": [
            {
                "cause": event.cause,
                "message": event.message,
                "unplaced": event.unplaced,
                "nearest": event.nearest,
                "suggestion": event.suggestion,
                "candidates": [
                    {"control": str(each.control), "belief": each.belief, "wording": each.wording or None}
                    for each in event.candidates
                ],
            }
            for event in run.declined
            if event.step == step.position
        ],
        "gathered": [msgspec.to_builtins(event) for event in run.gathered if event.step == step.position],
        "repairs": [
            {"before": str(event.before), "after": str(event.after)}
            for event in run.repairs
            if event.step == step.position
        ],
    }


def _expectation(expectation: ExpectationResult, at: int, position: int, run: RunSummary) -> dict[str, object]:
    return {
        "source": expectation.source,
        "outcome": expectation.outcome,
        "problem": expectation.problem,
        "checks": [
            {
                **_check(result),
                **_sighting(run.sightings[position][at, check_at]),
                "weakest_link": _link(weakest_of(run.judgement.links, position, (at, check_at))),
            }
            for check_at, result in enumerate(expectation.checks)
        ],
    }


def _sighting(sighting: Sighting) -> dict[str, object]:
    return {
        "looked_at": sighting.looked_at or None,
        "guess": sighting.is_a_guess,
        "doubt": sighting.doubt,
        "candidates": [{"text": text} for text in sighting.candidates],
    }


def _check(result: CheckResult) -> dict[str, object]:
    return {
        "expected": result.expected,
        "seen": result.seen,
        "outcome": result.outcome,
        "check": msgspec.to_builtins(result.check),
    }
