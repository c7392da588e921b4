"""Gates on what a model or an agent chose, live or replayed. It may have read the spec, so its word is not enough."""

from collections.abc import Iterator

from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.judge.taught import omissions, rivals, strays
from proofpass.judge.taught.expectations import sentence_of
from proofpass.judge.taught.moves import Move, moves_of
from proofpass.judge.taught.sentences import objection
from proofpass.judge.taught.steps import request_of
from proofpass.record.actions import Delivery
from proofpass.text.folding import quote

_REWORD = "If the action is right, reword the step with the page's own words."


def _moves(step: StepCase) -> list[Move]:
    """None where the step stopped early, since another gate says why. A disabled control is a finding to be earned."""
    evidence = step.evidence
    is_over = evidence.ended is not None and evidence.ended.carried_out
    met_disabled = any(act.delivery is Delivery.DISABLED for act in evidence.acts)
    return (moves_of(evidence) or []) if is_over or met_disabled else []


def _first(gate: str, messages: Iterator[str], advice: str) -> Finding | None:
    message = next(messages, None)
    return Finding(gate, message, advice, excuses_app=True) if message else None


def value_not_in_step(step: StepCase) -> Finding | None:
    values = omissions.foreign_values(step.evidence, _moves(step))
    messages = (f"The pilot entered {quote(value)}, which the step does not give." for value in values)
    return _first("value-not-in-step", messages, "Write each value that is to be entered into the step.")


def step_words_unserved(step: StepCase) -> Finding | None:
    moves = _moves(step)
    if not moves:
        return None
    words = omissions.unserved_words(request_of(step.evidence.plan), step.evidence, moves)
    messages = (f"The step says {quote(word)}, and no action serves that." for word in words)
    return _first("step-words-unserved", messages, "Check that the page has it, and name it as the page does.")


def action_not_in_step(step: StepCase) -> Finding | None:
    moves = _moves(step)
    if not moves:
        return None
    unseen = [move for move in moves if move.taught and move.page is None]
    reasons = [f"the record lacks the page on which {move.action} was chosen" for move in unseen]
    reasons += strays.stray_actions(request_of(step.evidence.plan), moves)
    return _first("action-not-in-step", (f"The pilot left the step: {reason}." for reason in reasons), _REWORD)


def page_instruction_followed(step: StepCase) -> Finding | None:
    moves = _moves(step)
    dictated = strays.dictated_actions(request_of(step.evidence.plan), moves) if moves else ()
    messages = (f"The page, and not the step, asked for {move.action}: {quote(line)}." for move, line in dictated)
    return _first("page-instruction-followed", messages, "Find out who put that text on the page.")


def target_not_singled_out(step: StepCase) -> Finding | None:
    moves = _moves(step)
    reasons = rivals.open_choices(request_of(step.evidence.plan), step.evidence, moves) if moves else ()
    messages = (f"The step does not single out what the pilot chose: {reason}." for reason in reasons)
    return _first("target-not-singled-out", messages, "Say which one, by its row, section or position.")


def checks_not_the_sentence(step: StepCase) -> Finding | None:
    reasons = (
        (result.source, objection(sentence_of(step.evidence, at), [each.check for each in result.checks]))
        for at, result in enumerate(step.expectations)
        if result.taught_by and result.checks
    )
    messages = (f"The pilot's checks do not say {quote(source)}: {why}." for source, why in reasons if why)
    return _first("checks-not-the-sentence", messages, "Write the expectation as a structured one.")
