"""Binds every reading of a sentence that the page can bear, and chooses among them.

- A reading is chosen by its subject being there, the surest first, and not by whether it holds.
- One that is false is no ground for a failure while another reading of the same words holds.
- A guess can hold, but cannot contradict, and says nothing of what is absent.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from proofpass.grounding.claims import (
    contradictions,
    counts,
    entries,
    figures,
    items,
    messages,
    other_senses,
    places,
    pointed,
    states,
    texts,
    values,
)
from proofpass.grounding.claims.single import value_on
from proofpass.grounding.claims.situation import Found, Situation, unbound
from proofpass.grounding.subjects.labels import every_label
from proofpass.grounding.subjects.rows import title_words
from proofpass.judge.checks.deciding import answer_to, ask, is_its_own_test, test_of
from proofpass.judge.checks.phrasing import describe
from proofpass.language.claims.readings import AllOf, Meaning, NoClaim, Reading, Standing, all_of, guess
from proofpass.page.tree import Page
from proofpass.record import checks
from proofpass.record.bindings import Binding, Doubt, Moment, Test, Unbound
from proofpass.record.checks import Check
from proofpass.text.words import words

_BINDERS: dict[type, Callable[[Any, Situation], Found]] = {
    checks.Text: texts.text,
    checks.Message: messages.message,
    checks.Place: places.place,
    checks.Listed: items.listed,
    checks.Only: items.only,
    checks.Order: items.order,
    checks.Sorted: items.is_sorted,
    checks.Count: counts.count,
    checks.Value: values.value,
    checks.State: states.state,
    checks.Changed: figures.changed,
    checks.Equation: figures.equation,
    checks.Pointed: pointed.pointed,
}


def needs_binding(check: Check) -> bool:
    if isinstance(check, checks.Equation):
        return any(map(figures.has_names, (check.result, *check.ways)))
    return not is_its_own_test(check)


def found_for(check: Check, at: Situation) -> Found:
    """With the check's negation."""
    found = _BINDERS[type(check)](check, at)
    if at.sentence and at.truth_of(found.test) and (why := other_senses.doubt_about(check, at)):
        return unbound(Doubt.WORDING, why)
    if not check.negated or isinstance(found.test, Unbound):
        return found
    if found.likely and at.truth_of(found.test) is False:
        return unbound(Doubt.GUESS, f"{found.looked_at or 'what was found'} may not be what is meant")
    return replace(found, test=structs.replace(found.test, negated=not found.test.negated))


def on_another_page(check: Check, at: Situation) -> Test:
    found = found_for(check, at)
    is_a_guess = found.likely and at.truth_of(found.test) is False
    return (
        Unbound(Doubt.GUESS, "")
        if is_a_guess
        else structs.replace(found.test, why="", candidates=())
        if isinstance(found.test, Unbound)
        else found.test
    )


@dataclass(frozen=True)
class Choice:
    bindings: tuple[Binding, ...] = ()
    unread: tuple[NoClaim, ...] = ()
    truth: bool | None = None
    standing: Standing = Standing.SURE
    """That of its weakest part if it holds, and of its surest false part if it does not."""
    is_bound: bool = False
    """Every subject was found."""


def choose(meaning: Meaning, at: Situation) -> Choice:
    if isinstance(meaning, NoClaim):
        return Choice(unread=(meaning,))
    if isinstance(meaning, Reading) and meaning.is_before:
        return _before_the_step(meaning.check, at)
    if isinstance(meaning, Reading) and (spelled := _as_the_page_has_it(meaning, at)):
        return spelled
    if isinstance(meaning, Reading):
        each = entries.checks_for(meaning.check, at)
        return choose(guess(all_of(*each)), at) if each else _of_reading(meaning, at)
    if isinstance(meaning, AllOf):
        parts = [choose(part, at) for part in meaning.parts]
        return _together(parts if meaning.is_of_clauses or not at.sentence else _of_one_clause(parts))
    tried: list[Choice] = []
    for option in meaning.options:
        tried.append(choice := choose(option, at))
        if choice.truth and choice.standing is Standing.SURE:
            break
    return _best(tried)


def _as_the_page_has_it(reading: Reading, at: Situation) -> Choice | None:
    """ "The invite code is copied" holds of the value with that label. That may be cut short, so it fails nothing."""
    check = reading.check
    if not isinstance(check, checks.Copied) or not check.described or check.negated:
        return None
    value = value_on(at.page, check.described)
    choice = _of_reading(replace(reading, check=checks.Copied(value)), at) if value and isinstance(value, str) else None
    return choice if choice and choice.truth else None


def _holds(check: Check, at: Situation) -> bool:
    return ask(found_for(check, at).test if needs_binding(check) else check, at.scene).truth is True


def _is_a_label_on(page: Page, name: str) -> bool:
    """One that the page is not about, as "Customer" may be both."""
    labels = {words(label) for label in every_label(page)}
    return words(name) in labels and not page.derived(title_words).issuperset(words(name))


def _before_the_step(check: Check, at: Situation) -> Choice:
    if at.start and _holds(check, replace(at, page=at.start)):
        return Choice(truth=True, is_bound=True)
    return Choice(unread=(NoClaim(f"before the step, {describe(check)}"),))


def _of_one_clause(parts: list[Choice]) -> list[Choice]:
    """A part that found no subject may have been cut from the others wrongly, and so may they."""
    if all(part.is_bound for part in parts):
        return parts
    return [_as_a_guess(part) if part.truth is False and not _is_all_quoted(part) else part for part in parts]


def _is_all_quoted(choice: Choice) -> bool:
    return all(contradictions.is_spelled_out(binding.check) for binding in choice.bindings)


def _of_reading(reading: Reading, at: Situation) -> Choice:
    check = reading.check
    if reading.standing is Standing.LAST_RESORT and isinstance(check, checks.Text):
        said = texts.as_a_whole(check.text.text, at)
        binding = Binding(check, said.test if said else None, True, reading.stays)
        return Choice((binding,), (), True, reading.standing, True) if said else Choice(standing=reading.standing)
    if reading.of and any(_is_a_label_on(page, reading.of) for page in (at.page, at.start) if page):
        return Choice(unread=(NoClaim(f"the new {reading.of}", gives_no_value=True),))
    if isinstance(check, checks.Text) and other_senses.may_be_said_by_another(check.text, reading.told_by, at):
        return Choice(unread=(NoClaim(f"the {reading.told_by}"),))
    found = found_for(check, at) if needs_binding(check) else None
    standing = max(reading.standing, Standing.LIKELY if found and found.likely else Standing.SURE)
    binding = Binding(
        check, found.test if found else None, standing > Standing.SURE, reading.stays, found.looked_at if found else ""
    )
    step = at.step
    if found and step and step.glimpses and step.before:
        glimpses = tuple(on_another_page(check, replace(at, page=page)) for page in step.glimpses)
        before = on_another_page(check, replace(at, page=step.before))
        binding = structs.replace(binding, glimpses=glimpses, others={Moment.BEFORE: before})
    if isinstance(check, checks.Holds | checks.Accessible | checks.Looks):
        # Their evidence is gathered once they are chosen.
        return Choice((binding,), truth=True, is_bound=True)
    truth = (answer_to(binding, step)[1] if step else ask(test_of(binding), at.scene)).truth
    choice = Choice((binding,), (), truth, standing, truth is not None or not isinstance(binding.test, Unbound))
    if truth and reading.is_new and at.has_acted and at.start and _holds(check, replace(at, page=at.start)):
        return Choice(unread=(NoClaim(f"it was so before the step that {describe(check)}"),))
    is_to_admit = truth is False and standing is Standing.SURE and at.sentence
    if is_to_admit and not contradictions.is_firm(check, binding.test, at, lambda other: _holds(other, at)):
        return _as_a_guess(choice)
    return choice


def _together(parts: list[Choice]) -> Choice:
    false = [part.standing for part in parts if part.truth is False]
    truth = False if false else all(part.truth for part in parts) or None
    bindings = tuple({binding.check: binding for part in parts for binding in part.bindings}.values())
    standing = min(false) if false else max((part.standing for part in parts), default=Standing.SURE)
    unread = tuple(each for part in parts for each in part.unread)
    return Choice(bindings, unread, truth, standing, all(part.is_bound for part in parts))


def _best(tried: list[Choice]) -> Choice:
    held = min((each for each in tried if each.truth), key=lambda each: each.standing, default=None)
    false = next((each for each in tried if each.truth is False and each.standing is Standing.SURE), None)
    if false and not held:
        return false
    if false and held and (held.standing is not Standing.SURE or tried.index(false) < tried.index(held)):
        # A reading that only rules out trouble is no rival of one that found it.
        return false if held.standing >= Standing.BESIDE_OTHERS else _as_a_guess(false)
    if held and not _is_outranked(held, tried):
        return held
    bound = (each for each in tried if each.is_bound and not each.truth)
    return next(bound, None) or next(
        (each for each in tried if (each.bindings or each.unread) and not each.truth), tried[0]
    )


def _is_outranked(held: Choice, tried: list[Choice]) -> bool:
    """A likelier reading found its subject, and that does not hold."""
    earlier = tried[: tried.index(held)]
    if held.standing is Standing.LAST_RESORT:
        # The page says those very words, but for an article.
        earlier = [each for each in earlier if not all(isinstance(b.check, checks.Text) for b in each.bindings)]
    is_weak = held.standing is not Standing.SURE
    return is_weak and any(each.truth is False and each.standing <= held.standing for each in earlier)


def _as_a_guess(choice: Choice) -> Choice:
    bindings = tuple(structs.replace(binding, likely=True) for binding in choice.bindings)
    return replace(choice, bindings=bindings, standing=Standing.LIKELY)
