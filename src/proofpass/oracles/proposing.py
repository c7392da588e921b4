"""The consistency and claims oracles, as the runner calls them."""

from proofpass.judge.evidence import StepEvidence
from proofpass.record.checks import Check
from proofpass.record.policy import Oracle


def asked_for(check: Check) -> Oracle | None:
    """The oracle whose proposals this written check stands for, if any."""
    return None


def propose(oracle: Oracle, step: StepEvidence) -> tuple[Check, ...]:
    return ()
