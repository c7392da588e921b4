"""A challenge's results, for the terminal and as JSON."""

import json
from collections.abc import Callable, Sequence

from proofpass.challenge.campaign import Challenged, Trial
from proofpass.challenge.outcomes import Fate, Result
from proofpass.challenge.suggesting import Suggestion
from proofpass.record.chain import text_bytes
from proofpass.spec.model import Spec

Say = Callable[[str], None]
"""Prints one line, whatever it holds."""
JSON_FORMAT = 1


def begin(whole: Spec, challenged: Spec, say: Say) -> None:
    say("")
    say(f"{whole.name} ({whole.key})")
    if skipped := len(whole.steps) - len(challenged.steps):
        say(f"  Left out, from the first final step on: {skipped} of its steps. --allow-final runs them.")


def progress(result: Result, say: Say) -> None:
    reason = "" if result.fate is Fate.SURVIVED else f"  ({result.reason})"
    say(f"  {result.fate:<10}{step_named(result.step)}: {result.fault}{reason}")


def conclude(done: Challenged, say: Say) -> None:
    if done.score is None:
        say(f"  No score. {done.problem}")
        return
    blind = [trial for trial in done.trials if trial.result.fate is Fate.SURVIVED]
    suggestions = dict.fromkeys(trial.remedy.suggestion for trial in blind if trial.remedy)
    # In the order in which they go into the spec: a reload clears what the others look for.
    for suggestion in sorted(suggestions, key=lambda each: (each.position, each.reloads)):
        closed = [trial for trial in blind if trial.remedy and trial.remedy.suggestion == suggestion]
        _blind_spots(closed, say)
        is_confirmed = all(trial.remedy and trial.remedy.confirmed for trial in closed)
        tried = "confirmed by a healthy and a faulty run" if is_confirmed else "NOT confirmed when it was tried"
        say(f"  Add {_where(done.spec, suggestion)} ({tried}):")
        for line in suggestion.yaml.split("\n"):
            say(f"  {line}")
    if unclosed := [trial for trial in blind if not trial.remedy]:
        _blind_spots(unclosed, say)
        say("  No lasting text or field told the two runs apart. Expect the result where the app shows it,")
        say("  and put ${uid} into what the test creates, so that an earlier run's data cannot stand in for it.")
    say("")
    if done.was_disturbed:
        say("  Side by side its runs disturbed each other, so they took turns.")
    say(f"  Score: {done.score}")
    say(f"  Certificate: {done.certificate}")


def _blind_spots(trials: Sequence[Trial], say: Say) -> None:
    say("")
    for trial in trials:
        say(f"  Blind spot in {step_named(trial.result.step)}: {trial.result.fault}")


def step_named(step: int) -> str:
    return f"step {step}" if step else "the opening page"


def _where(spec: Spec, suggestion: Suggestion) -> str:
    if not suggestion.position:
        return "as the first step"
    step = spec.steps[suggestion.position - 1]
    place = f"comes from the flow {step.flow}" if step.flow else f"begins on line {step.line}"
    place = f"comes from a phrase on line {step.line}" if step.phrase and not step.flow else place
    return f"after step {step.number}, which {place}"


def as_json(challenges: Sequence[Challenged]) -> bytes:
    document = {"format": JSON_FORMAT, "challenges": [_entry(done) for done in challenges]}
    return text_bytes(json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _entry(done: Challenged) -> dict[str, object]:
    return {
        "spec": done.spec.path.as_posix(),
        "case": done.spec.case,
        "score": done.score and done.score.share,
        "problem": done.problem or None,
        "certificate": done.certificate and str(done.certificate),
        "faults": [_fault(trial, done.spec) for trial in done.trials],
    }


def _fault(trial: Trial, spec: Spec) -> dict[str, object]:
    result, suggestion = trial.result, None
    if remedy := trial.remedy:
        position = remedy.suggestion.position
        after = spec.steps[position - 1].number if position else 0
        suggestion = {"after_step": after, "yaml": remedy.suggestion.yaml, "confirmed": remedy.confirmed}
    return {
        "step": result.step,
        "kind": result.fault.kind,
        "fault": str(result.fault),
        "fate": result.fate,
        "reason": result.reason,
        "suggestion": suggestion,
    }
