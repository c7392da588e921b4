"""Gates that hold every pilot to the names and values of its step, and an outside pilot to `taught` as well."""

from collections.abc import Iterator
from itertools import chain

from proofpass.judge import terms
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.gates import taught
from proofpass.judge.gates.gate import StepCase
from proofpass.judge.judgement import Finding
from proofpass.record.actions import Delivery
from proofpass.record.events import Asked, Delegated
from proofpass.record.terms import Term


def _terms(step: StepEvidence) -> list[Term]:
    return [term for asked in step.of(Asked) for term in asked.terms]


def _deeds(step: StepEvidence) -> list[terms.Deed]:
    """With the try at a disabled control, since that is a finding to be earned."""
    acts = [act for act in step.acts if act.delivery.arrived or act.delivery is Delivery.DISABLED]
    pages = (step.record.page(act.page) for act in acts)
    return [
        terms.Deed(act.action, page.find(act.element) if page and act.element else None)
        for act, page in zip(acts, pages, strict=True)
    ]


def _gaps(step: StepEvidence) -> Iterator[str]:
    for act in step.acts:
        if act.built_in and not (step.of(Asked) and (not act.page or step.record.page(act.page))):
            yield f"the record lacks the values or the page from which {act.action} was chosen"


def _first(gate: str, reasons: Iterator[str], advice: str) -> Finding | None:
    reason = next(reasons, None)
    return Finding(gate, f"The step was not done as it says: {reason}.", advice, excuses_app=True) if reason else None


def step_words_unserved(step: StepCase) -> Finding | None:
    evidence = step.evidence
    given = _terms(evidence) if evidence.ended and evidence.ended.carried_out else []
    reasons = terms.lost_values(given, _deeds(evidence), is_taught=bool(evidence.of(Delegated)))
    advice = 'Name the field for each value, as in: Type "…" into "…".'
    return taught.step_words_unserved(step) or _first("step-words-unserved", reasons, advice)


def action_not_in_step(step: StepCase) -> Finding | None:
    reasons = chain(_gaps(step.evidence), terms.misplaced_values(_terms(step.evidence), _deeds(step.evidence)))
    advice = "Check that the page has the field, and name it by its own label."
    return taught.action_not_in_step(step) or _first("action-not-in-step", reasons, advice)


def target_not_singled_out(step: StepCase) -> Finding | None:
    reasons = terms.names_in_part(_terms(step.evidence), step.evidence.plan.do, _deeds(step.evidence))
    advice = "If that is the one meant, give its whole name."
    return taught.target_not_singled_out(step) or _first("target-not-singled-out", reasons, advice)
