"""Holds what was done in a step to the step's words.

Whoever acted, each value reaches its field and each name picks as a whole. A model or an agent may choose any control
for any reason, so its choices must also be borne out by the words, and leave none of them unserved.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from proofpass.grounding.admission import omissions, rivals, strays, values
from proofpass.grounding.admission.deeds import Deed, deeds_of
from proofpass.grounding.admission.demands import Demand
from proofpass.grounding.admission.doubts import Reason, gravest_doubt, refusals
from proofpass.grounding.admission.excesses import excesses
from proofpass.grounding.admission.offers import reasons_against, sentence_of
from proofpass.judge.evidence import StepEvidence, step_at
from proofpass.language.exact import aims_in, in_words
from proofpass.language.terms import Term, terms_in, terms_of
from proofpass.record.actions import Delivery
from proofpass.record.events import Admitted, Delegated, Gate, Objection
from proofpass.record.log import Record
from proofpass.text.folding import quote

_NOT_AS_SAID = "The step was not done as it says: {}."


def admit(step: StepEvidence, marked_words: str) -> Admitted | None:
    """For a step that has ended. None where it has neither words nor offered checks."""
    if not (step.plan.do or step.taught):
        return None
    found = [*(_to_actions(step, marked_words) if step.plan.do else ()), *_to_checks(step)]
    # No approval could mend what is refused.
    refused = {each.expectation for each in found if each.gate is not Gate.AWAITING}
    kept = (each for each in found if each.gate is not Gate.AWAITING or each.expectation not in refused)
    return Admitted(step.position, tuple(kept))


def breaks_terms(terms: Sequence[Term], step_words: str, deeds: Sequence[Deed], *, is_taught: bool) -> bool:
    """What a pilot can tell before it acts."""
    misplaced, in_part = values.misplaced_values(terms, deeds), rivals.names_in_part(terms, step_words, deeds)
    return any(misplaced) or any(in_part) or any(values.lost_values(terms, deeds, is_taught=is_taught))


def _first(gate: Gate, message: str, reasons: Iterable[Reason], advice: str) -> list[Objection]:
    found = list(reasons)
    if refused := refusals(found):
        return [Objection(gate, message.format(refused[0]), advice)]
    doubt = gravest_doubt(found)
    return [Objection(Gate.AWAITING, message.format(doubt.reason), advice, None, doubt.only_if_false)] if doubt else []


def _terms(step: StepEvidence, marked_words: str) -> Sequence[Term]:
    """A locator outranks any words for its control, and its clause's value can reach no other."""
    used = {"", *(act.locator.css for act in step.acts if act.locator)}
    if len(used) == 1 and not step.plan.has_locator:
        return terms_of(marked_words)
    aims = aims_in(marked_words, has_locator=step.plan.has_locator)
    left = (aim.inner if aim and aim.selector in used else clause for clause, aim in aims)
    inner = ((clause, in_words(clause)) for clause in left if clause)
    return [term for clause, aim in inner if not (aim and aim.selector in used) for term in terms_in(clause)]


def _to_actions(step: StepEvidence, marked_words: str) -> Iterator[Objection]:
    terms, deeds = _terms(step, marked_words), deeds_of(step)
    is_taught = bool(step.of(Delegated)) or step.first_outside_act < len(step.acts)
    is_over = step.ended is not None and step.ended.carried_out
    # Where the step stopped early, another gate says why. A disabled control is a finding to be earned.
    if is_taught and deeds and (is_over or any(act.delivery is Delivery.DISABLED for act in step.acts)):
        yield from _to_free_choices(step, Demand(marked_words), deeds)
    lost = values.lost_values(terms if is_over else (), deeds, is_taught=is_taught)
    yield from _first(Gate.UNSERVED, _NOT_AS_SAID, lost, 'Name the field for each value, as in: Type "…" into "…".')
    advice = "Check that the page has the field, and name it by its own label."
    yield from _first(Gate.STRAY, _NOT_AS_SAID, values.misplaced_values(terms, deeds), advice)
    in_part = rivals.names_in_part(terms, step.plan.do, deeds)
    yield from _first(Gate.NOT_SINGLED_OUT, _NOT_AS_SAID, in_part, "If that is the one meant, give its whole name.")


def _to_free_choices(step: StepEvidence, demand: Demand, deeds: list[Deed]) -> Iterator[Objection]:
    yield from _first(
        Gate.FOREIGN_VALUE,
        "The pilot entered {}, which the step does not give.",
        map(quote, values.foreign_values(step, deeds)),
        "Write each value that is to be entered into the step.",
    )
    yield from _first(
        Gate.UNSERVED,
        "The step says {}, and no action serves that.",
        omissions.unserved_words(demand, step.start, deeds),
        "Check that the page has it, and name it as the page does.",
    )
    yield from _first(
        Gate.STRAY,
        "The pilot may have left the step: {}.",
        (*strays.stray_actions(demand, deeds), *excesses(demand, deeds)),
        "If the action is right, reword the step with the page's own words.",
    )
    yield from _first(
        Gate.DICTATED,
        "The page, and not the step, asked for {}.",
        (f"{deed.action}: {quote(line)}" for deed, line in strays.dictated_actions(demand, deeds)),
        "Find out who put that text on the page.",
    )
    yield from _first(
        Gate.NOT_SINGLED_OUT,
        "The step does not single out what the pilot chose: {}.",
        rivals.open_choices(demand, step, deeds),
        "Say which one, by its row, section or position.",
    )


def _to_checks(step: StepEvidence) -> Iterator[Objection]:
    """A saved offer was taken without a page, and a live one on the page as it then was."""
    for at, offer in step.taught.items():
        reasons = (
            list(reasons_against(sentence_of(step, at), offer.checks, defines=offer.defines)) if offer.checks else []
        )
        said, advice = quote(step.plan.expectations[at]), "Write the expectation as a structured one."
        if refused := refusals(reasons):
            yield Objection(Gate.OTHER_CHECKS, f"The pilot's checks do not say {said}: {refused[0]}.", advice, at)
        elif doubt := gravest_doubt(reasons):
            yield Objection(Gate.AWAITING, f"As for {said}: {doubt.reason}.", advice, at, doubt.only_if_false)


def reworded(sealed: Record) -> Record:
    """With each objection put again from the sealed words and actions.

    An ordinary word that is also a password is hidden only where it stands as one, which a quotation does not show.
    """
    for at, event in enumerate(sealed.events):
        if isinstance(event, Admitted) and event.objections:
            step = step_at(sealed, event.step)
            again = admit(step, step.plan.do) or Admitted(event.step)
            said = {(each.gate, each.advice, each.expectation): each.message for each in again.objections}
            unsaid = _NOT_AS_SAID.format("the reason would show a secret")
            objections = (
                structs.replace(each, message=said.get((each.gate, each.advice, each.expectation), unsaid))
                for each in event.objections
            )
            sealed.events[at] = structs.replace(event, objections=tuple(objections))
    return sealed
