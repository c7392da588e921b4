"""Whether a step asks for a sign-in page or an error page, either of which would otherwise stop it."""

import re
from collections.abc import Sequence

from proofpass.grounding.admission.alike import pattern
from proofpass.record.checks import is_an_absence
from proofpass.record.events import Asked, Compiled, PlannedStep
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.numbers import CURRENCY

_SIGN_IN, _EXPECTS_SIGN_IN, _ERROR, _ANY_ERROR, _STATUS = map(
    pattern, ("asks_sign_in", "expects_sign_in", "asks_error", "asks_any_error", "statuses")
)
_SIGNS_IN, _PROVIDER, _CREDENTIALS = map(pattern, ("signs_in", "asks_provider", "gives_credentials"))
_NAMES_A_STATUS = re.compile(r"\b(?:status|code|error|http) ([45]\d\d)\b|\b([45]\d\d) (?:page|error|status|response)\b")
_MONEY = re.compile(rf"(?:{CURRENCY}) ?\d+|(?<!\d)\d+ ?(?:{CURRENCY})", re.IGNORECASE)


def asked_for(steps: Sequence[PlannedStep], position: int, compiled: Sequence[Compiled]) -> Asked | None:
    """By its words, by an expectation that something is there, or by the next step, which signs in."""
    plan = steps[position]
    # The opening page has a rule of its own.
    following = _next_words(steps, position) if position else ""
    absences = {made.expectation for made in compiled if made.checks and all(map(is_an_absence, made.checks))}
    expected = (text for at, text in enumerate(plan.expectations) if at not in absences)
    do, wanted = fold(plan.do), fold(" ".join([path_of(plan.goto), *expected]))
    said = f"{do} {wanted}"
    # The 500 in "Transfer 500" or "$500" is an amount, not a status.
    statuses = [first or second for first, second in _NAMES_A_STATUS.findall(do)]
    statuses += [status for status in set(_STATUS.findall(wanted)) if occurs(_MONEY.sub("", wanted), status)]
    asked = Asked(
        position,
        sign_in=bool(_SIGN_IN.search(said) or _EXPECTS_SIGN_IN.search(wanted) or _SIGNS_IN.search(following)),
        statuses=tuple(sorted(set(map(int, statuses)))),
        errors=tuple(dict.fromkeys(_ERROR.findall(said))),
        any_error=bool(_ANY_ERROR.search(said)),
        provider=bool(_PROVIDER.search(do) or _CREDENTIALS.search(following)),
        signs_in=bool(_SIGNS_IN.search(do)),
    )
    return None if asked == Asked(position) else asked


def _next_words(steps: Sequence[PlannedStep], position: int) -> str:
    """Of the same user's next action, if it must work on the page that this step ends on."""
    own = (step for step in steps[position + 1 :] if step.user == steps[position].user)
    following = next((step for step in own if step.do or step.goto or step.mail), None)
    is_bound = following and not (following.goto or following.mail or following.optional or following.teardown)
    return fold(following.do) if following and is_bound else ""
