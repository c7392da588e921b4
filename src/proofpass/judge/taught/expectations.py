"""When an outside pilot's checks may stand in for the grammar's."""

import re

from proofpass.judge.judgement import ExpectationResult
from proofpass.judge.taught.vocabulary import UNDECIDED
from proofpass.record import checks
from proofpass.record.events import Outcome

_NEVER_TAUGHT = (
    *(checks.Looks, checks.Accessible, checks.Holds, checks.Equation),
    *(checks.Changed, checks.Status, checks.Requested, checks.Downloaded),
)


def is_open_to_teaching(result: ExpectationResult) -> bool:
    """Whether it could not be read, or is undecided only because its words were not found on the page."""
    if result.outcome is not Outcome.UNDECIDED or not (result.checks or result.problem):
        return False
    # No check on text may stand in for a picture, an audit, arithmetic or what the browser witnessed.
    if any(isinstance(part.check, _NEVER_TAUGHT) for part in result.checks):
        return False
    undecided = [check for check in result.checks if check.outcome is Outcome.UNDECIDED]
    reasons = [re.sub("“[^”]*”", "", check.seen).lower() for check in undecided]
    return not any(check.doubt for check in undecided) and all(
        UNDECIDED["wording"].search(reason) and not UNDECIDED["page"].search(reason) for reason in reasons
    )
