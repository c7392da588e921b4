"""Decides a check from a step's evidence: first on the settled page, then in the light of what could not be seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from proofpass.judge.checks import (
    accessibility,
    addresses,
    changes,
    counts,
    downloads,
    elements,
    equations,
    hidden,
    lists,
    messages,
    ranking,
    replies,
    spans,
    states,
    surveys,
    texts,
    values,
    visual,
    witnessed,
)
from proofpass.judge.checks.answers import Answer, Scene, listed, quoted, unknown
from proofpass.judge.checks.passing_messages import reconsider
from proofpass.judge.checks.phrasing import describe
from proofpass.judge.checks.stale_messages import is_stale
from proofpass.judge.evidence import StepEvidence
from proofpass.judge.judgement import CheckResult
from proofpass.page.condition import PageKind
from proofpass.page.difference import difference
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.checks import Check
from proofpass.record.events import Outcome

NOT_SETTLED = "page-not-settled"
DEAD_PAGE = "absence-on-dead-page"
PARTLY_READ = "page-not-fully-read"
_PAGES_REMEMBERED = 10
_OUTCOMES = {True: Outcome.HELD, False: Outcome.CONTRADICTED, None: Outcome.UNDECIDED}


def _unchanged(check: checks.Unchanged, scene: Scene) -> Answer:
    start = spans.page_before(scene.step) if scene.step else scene.start
    if start is None:
        return unknown("the page before the step is not in the record")
    if start.url != scene.page.url:
        return Answer(False, f"the address became {scene.page.url}")
    changes = difference(start, scene.page)
    if changes.appeared:
        return Answer(False, f"new text: {quoted(changes.appeared)}")
    if changes.in_text:
        return Answer(False, f"text went: {quoted(changes.vanished)}" if changes.vanished else "the order changed")
    return Answer(True, "nothing changed")


_ANSWERS: dict[type, Callable[[Any, Scene], Answer]] = {
    checks.Text: texts.text,
    checks.Url: addresses.url,
    checks.Title: texts.title,
    checks.Place: texts.place,
    checks.Message: messages.message,
    checks.Unchanged: _unchanged,
    checks.Element: elements.element,
    checks.Listed: lists.listed,
    checks.Count: counts.count,
    checks.Only: lists.only,
    checks.Order: lists.order,
    checks.Sorted: lists.is_sorted,
    checks.Value: values.value,
    checks.State: states.state,
    checks.Changed: changes.changed,
    checks.Status: witnessed.status,
    checks.Requested: witnessed.requested,
    checks.Downloaded: downloads.downloaded,
    checks.Equation: equations.equation,
    checks.Ranked: ranking.ranked,
    checks.Delivered: replies.delivered,
    checks.Accessible: accessibility.accessible,
    checks.Looks: visual.looks,
}


def ask(check: Check, scene: Scene) -> Answer:
    """The answer on one page, with the check's negation applied."""
    answer = _ANSWERS[type(check)](check, scene)
    if check.negated and answer.truth is not None and not answer.despite_negation:
        return replace(answer, truth=not answer.truth)
    return answer


def _outcome(answer: Answer) -> Outcome:
    return _OUTCOMES[answer.truth]


def scene_of(step: StepEvidence, page: Page) -> Scene:
    dialogs = tuple(dialog for effect in spans.effects_of(step) for dialog in effect.dialogs)
    return Scene(page, step.start, step.words_so_far, dialogs, _EarlierPages(step), step)


def decide(check: Check, step: StepEvidence) -> CheckResult:
    if step.observed is None or step.page is None or not step.has_every_page:
        why = "the record has no observation of the page"
        return CheckResult(check, describe(check), Outcome.UNDECIDED, why, Outcome.UNDECIDED)
    if isinstance(check, checks.Holds):
        return surveys.holds(check, [decide(part, step) for part in surveys.proposed_for(check.topic, step)])
    scene = scene_of(step, step.page)
    plain = ask(check, scene)
    answer = reconsider(check, plain, step, lambda page: ask(check, replace(scene, page=page)))
    at_face_value = Outcome.HELD if plain.truth else _outcome(answer)
    result = CheckResult(check, describe(check), _outcome(answer), answer.seen, at_face_value)
    if answer.truth is check.negated and hidden.may_hold_digits(
        step.page.text, describe(check), step.record.started.expected_digits
    ):
        return replace(result, outcome=Outcome.UNDECIDED, seen=hidden.MAY_BE_IN_A_SECRET)
    doubt, why = _doubt(answer, step, negated=check.negated)
    if not doubt and is_stale(check, answer, step, lambda page: ask(check, replace(scene, page=page))):
        why = f"{answer.seen} was there before the step, which did not draw it again"
        return replace(result, outcome=Outcome.UNDECIDED, seen=why)
    return replace(result, outcome=Outcome.UNDECIDED, seen=why, doubt=doubt) if doubt else result


@dataclass(frozen=True)
class _EarlierPages:
    """Few checks look back, so these are read only for those that do."""

    step: StepEvidence

    def __iter__(self) -> Iterator[Page]:
        pages = (step.page for step in spans.back_from(self.step.previous))
        return islice(filter(None, pages), _PAGES_REMEMBERED)


def _doubt(answer: Answer, step: StepEvidence, *, negated: bool) -> tuple[str, str]:
    assert step.observed and step.page
    if not step.observed.settled:
        return NOT_SETTLED, f"the page was still waiting for {listed(step.observed.waiting_for)}"
    extent = answer.reads_all_of
    is_an_absence = answer.truth and answer.holder is None and (negated or extent is not None)
    if is_an_absence and step.unasked_page is not PageKind.ORDINARY:
        return DEAD_PAGE, f"it is absent, but from a {step.unasked_page}".replace("a error", "an error")
    if extent is None or answer.truth is None:
        return "", ""
    if any(extent.contains(node) or node.contains(extent.first) for node in step.page.flagged(Flag.PARTIAL)):
        return PARTLY_READ, f"a list or frame was not fully read ({answer.seen})"
    if step.observed.waiting_for:
        return PARTLY_READ, f"the page is still loading {listed(step.observed.waiting_for)} ({answer.seen})"
    return "", ""
