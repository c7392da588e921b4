"""The consistency and claims oracles, as the runner calls them."""

from msgspec import structs

from proofpass.judge.checks.surveys import oracle_of
from proofpass.judge.evidence import StepEvidence
from proofpass.oracles import doubts
from proofpass.oracles.badges import badges
from proofpass.oracles.counts import counts
from proofpass.oracles.discounts import discounts
from proofpass.oracles.ordering import orders
from proofpass.oracles.responses import responses
from proofpass.oracles.saving import saved
from proofpass.oracles.totals import totals
from proofpass.page.tree import Page
from proofpass.record.checks import Check, Delivered, Equation, Holds, Ranked
from proofpass.record.policy import Oracle


def asked_for(check: Check) -> Oracle | None:
    """The oracle whose proposals this written check stands for, if any."""
    return oracle_of(check.topic) if isinstance(check, Holds) else None


def _arithmetic(page: Page) -> list[Check]:
    return list(totals(page))


def _claims(page: Page) -> list[Check]:
    return [*discounts(page), *counts(page), *badges(page)]


def propose(oracle: Oracle, step: StepEvidence) -> tuple[Check, ...]:
    page = step.page
    if page is None:
        return ()
    if oracle is Oracle.CONSISTENCY:
        found = [*page.derived(_arithmetic), *responses(step), *saved(step)]
    else:
        found = [*page.derived(_claims), *orders(step)]
    doubt = _doubt_of_the_page(step, page) if found else ""
    return tuple(dict.fromkeys(_in_doubt(check, doubt) for check in found))


def _doubt_of_the_page(step: StepEvidence, page: Page) -> str:
    if doubts.awaits_a_button(step, "update"):
        return "a changed field may not have been applied yet"
    return "figures on the page change by themselves" * doubts.is_in_flux(page)


def _in_doubt(check: Check, doubt: str) -> Check:
    can_doubt = isinstance(check, Equation | Ranked | Delivered) and not check.doubt
    return structs.replace(check, doubt=doubt) if doubt and can_doubt else check
