"""Proposes that what was saved is still there after a reload. It never reloads a page itself."""

from collections.abc import Iterator
from itertools import takewhile

from proofpass.grounding.subjects import rows
from proofpass.judge import writes
from proofpass.judge.evidence import StepEvidence
from proofpass.oracles import doubts
from proofpass.oracles.wording import says
from proofpass.page import names, regions, wording
from proofpass.page.difference import held
from proofpass.page.listings import item_name, listing_of
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Verb
from proofpass.record.checks import Check, Condition, Listed, Phrase, State, Value
from proofpass.record.events import Acted
from proofpass.text.folding import fold
from proofpass.text.matching import occurs

_LOADS = (Verb.RELOAD, Verb.GOTO)
_INPUTS = (Verb.FILL, Verb.CHOOSE, Verb.TICK, Verb.UNTICK)
_MOST_ROWS = 50


def saved(step: StepEvidence) -> Iterator[Check]:
    before, after = step.before, step.page
    if not step.acts or step.acts[-1].action.verb not in _LOADS or not before or not after or before.url != after.url:
        return
    acts = list(takewhile(lambda act: act.action.verb not in _LOADS, list(doubts.acts_back(step))[1:]))[::-1]
    for at, act in enumerate(acts):
        target = act.action.target
        if act.action.verb not in _INPUTS or not target or target.role == "searchbox" or target.type == "password":
            continue
        is_confirmed = _is_confirmed(acts[at:], before)
        if (is_confirmed or _is_written(acts[at:])) and (check := _new_row(act, before, after)):
            yield check
        elif is_confirmed and all(later.action.target != target for later in acts[at + 1 :]):
            yield from _field(act, acts[at + 1 :], before, after)


def _is_confirmed(acts: list[Acted], before: Page) -> bool:
    said = [line for act in acts for line in act.effect.appeared if len(line) < 120]
    if any(act.effect.new_document for act in acts):
        said = [message.text for message in before.derived(regions.messages)]
    return any(says(line, "saved") for line in said) and not any(wording.FAILURE.search(fold(line)) for line in said)


def _is_written(acts: list[Acted]) -> bool:
    sent = [request for act in acts for request in act.effect.requests if request.writes and writes.is_own(request)]
    return not any(map(writes.has_failed, sent)) and (bool(sent) or any("storage" in act.effect.other for act in acts))


def _fields_called(page: Page, name: str) -> list[Node]:
    return [field for field in page.fields if fold(names.label(field)) == fold(names.bare(name))]


def _new_row(act: Acted, before: Page, after: Page) -> Check | None:
    assert act.action.target
    typed, label = act.action.value, act.action.target.name
    if act.action.verb is not Verb.FILL or not any(map(str.isalpha, typed)) or says(label, "filters"):
        return None
    found = rows.named_rows(
        before, Phrase(typed), rows.main_listings(rows.listings_in(before, "") or []), loosely=False
    )
    listing = listing_of(found[0]) if len(found) == 1 else None
    if listing is None or says(found[0].text, "held_back") or doubts.is_paged(listing.items):
        return None
    # The same list must be on show again, and not another tab or another filter.
    others = [item_name(item) for item in listing.items[:_MOST_ROWS] if item is not found[0]]
    is_back = all(occurs(after.text, name) for name in others) if others else bool(_fields_called(after, label))
    return Listed(Phrase(typed)) if is_back else None


def _field(act: Acted, later: list[Acted], before: Page, after: Page) -> Iterator[Check]:
    assert act.action.target
    label = act.action.target.name
    was, now = _fields_called(before, label), _fields_called(after, label)
    if not label or says(label, "not_kept") or len(was) != 1 or len(now) != 1 or not held(was[0]):
        return
    pressed = [a.action.target.name for a in later if a.action.verb is Verb.CLICK and a.action.target]
    buttons = [node for node in before.with_role("button") if names.display_name(node) in pressed]
    if buttons and all(_form_of(button) is not _form_of(was[0]) for button in buttons):
        return
    old = next((change.before for change in act.effect.fields if fold(change.name) == fold(names.bare(label))), "")
    kept = held(was[0])
    if was[0].has(Flag.CHECKABLE):
        yield State(
            Condition.CHECKED,
            Phrase(label),
            was[0].role if was[0].role == "checkbox" else "",
            negated=not was[0].has(Flag.CHECKED),
        )
    elif held(now[0]) == kept or (
        held(now[0]) in (old, "")
        and not occurs(after.text, kept)
        and (old or any(says(name, "saves") for name in pressed))
    ):
        yield Value(Phrase(kept), names=(label,))


def _form_of(node: Node) -> Node | None:
    return node.closest(lambda up: up.tag == "form")
