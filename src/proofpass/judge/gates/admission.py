"""Gates on whether the actions and offered checks are those of the step's words, as admission found."""

from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.record.events import Gate


def _objected(step: StepCase, gate: Gate) -> Finding | None:
    """Offered checks count only where they were decided."""
    decided = {None, *(at for at, result in enumerate(step.expectations) if result.taught_by and result.checks)}
    for objection in step.evidence.admitted.objections if step.evidence.admitted else ():
        if objection.gate is gate and objection.expectation in decided:
            return Finding(gate.value, objection.message, objection.advice, excuses_app=True)
    return None


def _lacking(gate: Gate, what: str) -> Finding:
    return Finding(gate.value, f"The record lacks {what}.", "Run the test again.", excuses_app=True)


def value_not_in_step(step: StepCase) -> Finding | None:
    return _objected(step, Gate.FOREIGN_VALUE)


def step_words_unserved(step: StepCase) -> Finding | None:
    return _objected(step, Gate.UNSERVED)


def action_not_in_step(step: StepCase) -> Finding | None:
    evidence = step.evidence
    if evidence.plan.do and evidence.acts and evidence.ended and not evidence.admitted:
        return _lacking(Gate.STRAY, "the comparison of the step's actions with its words")
    if unseen := next((act for act in evidence.acts if act.page and not evidence.record.page(act.page)), None):
        return _lacking(Gate.STRAY, f"the page on which {unseen.action} was chosen")
    return _objected(step, Gate.STRAY)


def page_instruction_followed(step: StepCase) -> Finding | None:
    return _objected(step, Gate.DICTATED)


def target_not_singled_out(step: StepCase) -> Finding | None:
    return _objected(step, Gate.NOT_SINGLED_OUT)


def checks_not_the_sentence(step: StepCase) -> Finding | None:
    if not step.evidence.admitted and any(result.taught_by and result.checks for result in step.expectations):
        return _lacking(Gate.OTHER_CHECKS, "the comparison of the offered checks with their sentence")
    return _objected(step, Gate.OTHER_CHECKS)
