"""Binds a step's expectations to the page that it ended on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from proofpass.grounding.claims.choosing import Choice, choose, needs_binding, on_another_page
from proofpass.grounding.claims.situation import Situation
from proofpass.judge.checks import spans
from proofpass.judge.checks.answers import Scene
from proofpass.judge.checks.deciding import answer_to, ask, decide
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import CheckResult
from proofpass.language.claims.readings import NoClaim, Standing, all_of, problem_of
from proofpass.language.claims.sentences import meaning
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.bindings import Binding, Doubt, Moment
from proofpass.record.checks import Check
from proofpass.record.events import BY_PERSON, Bound, Outcome

# No check on text may stand in for a picture, an audit, arithmetic or what the browser witnessed.
_NEVER_TAUGHT = (
    *(checks.Looks, checks.Accessible, checks.Holds, checks.Equation),
    *(checks.Changed, checks.Status, checks.Requested, checks.Downloaded, checks.Copied),
)


def bound(step: StepEvidence, sentences: Sequence[str]) -> list[Bound]:
    """`sentences` has each expectation with its variables marked, or nothing for a structured one."""
    if step.page is None:
        return []
    at, choices = Situation(step.page, step), {}
    for number, made in step.compiled.items():
        if sentences[number]:
            previous = next(filter(None, sentences[:number][::-1]), "")
            choices[number] = choose(meaning(sentences[number], previous, at.names), at.reading(sentences[number]))
        else:
            choices[number] = choose(all_of(*made.checks), at) if made.checks else Choice()
    has_turned = any(each.standing is Standing.BESIDE_OTHERS for each in choices.values()) and _has_turned(
        choices.values(), at
    )
    events = []
    for number, choice in sorted(choices.items()):
        if choice.truth and choice.standing is Standing.BESIDE_OTHERS and not has_turned:
            choice = Choice(unread=(NoClaim(step.plan.expectations[number], gives_no_value=True),))
        problem = problem_of(list(choice.unread)) if sentences[number] else step.compiled[number].problem
        event = _with_what_was_taught(Bound(step.position, number, choice.bindings, problem), at)
        if sentences[number] or event.taught_by or any(binding.test for binding in event.bindings):
            events.append(structs.replace(event, bindings=tuple(_completed(each, at) for each in event.bindings)))
    return events


def _has_turned(choices: Iterable[Choice], at: Situation) -> bool:
    """Whether some claim that looks for something was made true by the step."""
    bindings = (binding for choice in choices for binding in choice.bindings)
    concrete = (
        b
        for b in bindings
        if not (b.check.negated and isinstance(b.check, checks.Message)) and not _is_of_signing_in(b)
    )
    return at.start is not None and any(
        _truth_on(at.start, b, at) is not True and _truth_on(at.page, b, at) for b in concrete
    )


def _is_of_signing_in(binding: Binding) -> bool:
    return (
        isinstance(binding.check, checks.State)
        and binding.check.negated
        and binding.check.kind_of in ("", checks.SIGN_IN_FORM)
    )


def _truth_on(page: Page, binding: Binding, at: Situation) -> bool | None:
    if page is at.page and at.step and not isinstance(binding.check, checks.Holds):
        return answer_to(binding, at.step)[1].truth
    if isinstance(binding.check, checks.Holds):
        return None
    return ask(
        on_another_page(binding.check, replace(at, page=page)) if binding.test else binding.check, Scene(page)
    ).truth


def _with_what_was_taught(event: Bound, at: Situation) -> Bound:
    """An outside pilot's checks count only where the parser's are undecided for their wording.

    A person may also correct what the parser decided.
    """
    assert at.step
    taught = at.step.taught.get(event.expectation)
    is_a_correction = taught and taught.by == BY_PERSON and taught.approved and may_be_pointed_at(event)
    if (
        taught is None
        or not (is_a_correction or is_open_to_teaching(event, at.step))
        or (event.bindings and not event.problem and not taught.checks)
    ):
        return event
    if not taught.checks:
        return structs.replace(
            event, bindings=(), problem=f"{event.problem}, and {taught.problem}", taught_by=taught.by
        )
    return structs.replace(event, bindings=choose(all_of(*taught.checks), at).bindings, problem="", taught_by=taught.by)


def may_be_pointed_at(event: Bound) -> bool:
    return not any(isinstance(binding.check, _NEVER_TAUGHT) for binding in event.bindings)


def is_open_to_teaching(event: Bound, step: StepEvidence) -> bool:
    """Whether it could not be read, or is undecided only because what its words mean was not found."""
    if not may_be_pointed_at(event):
        return False
    results = [(decide(binding, step), binding) for binding in event.bindings]
    undecided = [(result, binding) for result, binding in results if result.outcome is Outcome.UNDECIDED]
    if any(result.outcome is Outcome.CONTRADICTED or result.doubt for result, _ in results):
        return False
    answers = (answer_to(binding, step)[1] for _, binding in undecided)
    is_for_its_words = all(a.truth is False or (a.truth is None and a.doubt is not Doubt.EVIDENCE) for a in answers)
    return bool(event.problem or undecided) and is_for_its_words


def _completed(binding: Binding, at: Situation) -> Binding:
    """With its tests on the pages before the step, by which the judge sees what turned."""
    step = at.step
    if binding.test is None or step is None:
        return binding
    pages = {Moment.START: spans.acting_step(step).start} | (
        {} if step.before is step.start else {Moment.BEFORE: step.before}
    )
    is_wanted = at.acts and not isinstance(binding.check, checks.Changed) and at.truth_of(binding.test)
    others = {
        moment: on_another_page(binding.check, replace(at, page=page))
        for moment, page in pages.items()
        if is_wanted and page and moment not in binding.others
    }
    return structs.replace(binding, others=binding.others | others)


def with_later_page(event: Bound, step: StepEvidence, page: Page) -> Bound:
    """For the page as the step's pending timers left it."""

    def rebound(binding: Binding) -> Binding:
        later = {Moment.LATER: on_another_page(binding.check, Situation(page, step))} if binding.test else {}
        return structs.replace(binding, others=binding.others | later)

    return structs.replace(event, bindings=tuple(map(rebound, event.bindings)))


def bindings_for(wanted: Iterable[Check], step: StepEvidence) -> tuple[Binding, ...]:
    """Of those checks that name their subject in words."""
    at = Situation(step.page, step) if step.page else None
    return tuple(each for check in wanted if at and needs_binding(check) for each in choose(all_of(check), at).bindings)


def decided(check: Check, step: StepEvidence) -> CheckResult:
    """What would come of a check that the step does not have."""
    return decide(next(iter(bindings_for([check], step)), Binding(check)), step)
