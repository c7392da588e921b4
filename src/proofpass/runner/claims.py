"""The built-in pilot's claim: what an ordinary runner would conclude from the expectations alone."""

from proofpass.judge.evidence import steps_of
from proofpass.judge.judgement import Judgement
from proofpass.record.actions import Delivery
from proofpass.record.events import Outcome, Remembered, Verdict
from proofpass.record.log import Record


def claim_at_face_value(record: Record, judgement: Judgement) -> Verdict:
    for evidence, step in zip(steps_of(record), judgement.steps, strict=True):
        if step.skipped:
            continue
        outcomes = {result.at_face_value for result in step.checks}
        disabled = any(act.delivery is Delivery.DISABLED for act in evidence.acts)
        if (disabled or Outcome.CONTRADICTED in outcomes) and step.plan.number:
            return Verdict.FAILED
        carried_out = step.verdict is not None and evidence.ended is not None and evidence.ended.carried_out
        if (
            not carried_out
            or any(event.problem for event in evidence.of(Remembered))
            or outcomes - {Outcome.HELD}
            or not all(expectation.checks for expectation in step.expectations)
        ):
            return Verdict.INCOMPLETE
    return Verdict.PASSED
