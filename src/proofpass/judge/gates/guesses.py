"""Gates on actions that the built-in pilot only guessed at."""

from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.judge.writes import is_own, writes_of
from proofpass.record.actions import Delivery
from proofpass.record.events import Acted
from proofpass.text.addresses import path_of

_NAME_IT = "If it is the control that you mean, name it as the page does."


def _last_guess(step: StepEvidence | None) -> Acted | None:
    while step:
        if guess := next((act for act in reversed(step.acts) if act.guess), None):
            return guess
        step = step.previous
    return None


def action_was_a_guess(step: StepCase) -> Finding | None:
    met_disabled = any(act.delivery is Delivery.DISABLED for act in step.evidence.acts)
    guess = _last_guess(step.evidence) if step.contradicted or met_disabled else None
    if guess is None:
        return None
    message = f"The step did not hold, but the app may not be to blame: {guess.action} was only a guess."
    return Finding("action-was-a-guess", message, _NAME_IT, excuses_app=True)


def guess_sent_a_write(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if not any(act.guess for act in evidence.acts):
        return None
    # A request is listed again when it ends. One that no action lists came late, and may be any action's.
    sender = {request.id: act for act in reversed(evidence.acts) for request in act.effect.requests}
    for request in writes_of(evidence):
        act = sender.get(request.id, evidence.acts[-1])
        if act.guess and is_own(request, evidence.address):
            message = f"The pilot only guessed at {act.action}, and that sent {request.method} {path_of(request.url)}."
            return Finding("guess-sent-a-write", message, _NAME_IT, excuses_app=True, stops_run=True)
    return None
