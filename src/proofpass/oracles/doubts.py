"""Signs that a page has an honest reason for figures that disagree."""

import re
from collections.abc import Iterator

from proofpass.judge.evidence import StepEvidence
from proofpass.oracles.entries import stretches
from proofpass.oracles.wording import listed, nouns, pattern, says
from proofpass.page import figures, names
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.actions import Verb
from proofpass.record.events import Acted
from proofpass.text.folding import fold

MORE_ROWS = "the list may have more rows than it shows"
_OF_SEVERAL = re.compile(
    r"\bpage \d+ (?:of|/) (?!1\b)\d|\b\d+ ?(?:[-–]|to) ?(\d+) of (?!\1\b)\d|\bper page", re.IGNORECASE
)
_MOST_STEPS_BACK = 12
_MOST_CONTROLS = 1000


def controls_beside(items: list[Node]) -> list[Node]:
    """The controls before and after a list's items, as far as they show."""
    nodes, mask = items[0].page.nodes, int(Flag.CONTROL | Flag.CONCEALED)
    outside = (*nodes[: items[0].index], *nodes[items[-1].last + 1 :])
    return [node for node in outside if node.raw.flags & mask == Flag.CONTROL][-_MOST_CONTROLS:]


def is_paged(items: list[Node]) -> bool:
    page = items[0].page
    return any(_OF_SEVERAL.search(page.text, *stretch) for stretch in stretches(page)) or any(
        _turns_the_page(control) for control in controls_beside(items) if not control.has(Flag.DISABLED | Flag.FIELD)
    )


def _turns_the_page(control: Node) -> bool:
    name = fold(names.accessible_name(control))
    if name.isdecimal():
        return name != "1" and not control.closest(lambda up: up.role == "banner" or says(up.raw.ids, "cart"))
    if name in listed("paging") or pattern("paging_on").match(name.lstrip("«‹<← ")):
        return True
    marked = (markup_words(up) for up in list(control.lineage())[:2])
    return not names.has_words(name) and any(not nouns("paging_markup").isdisjoint(found) for found in marked)


def acts_back(step: StepEvidence) -> Iterator[Acted]:
    """The run's actions, from the latest backwards."""
    earlier: StepEvidence | None = step
    while earlier and earlier.position > step.position - _MOST_STEPS_BACK:
        yield from reversed(earlier.acts)
        earlier = earlier.previous


def awaits_a_button(step: StepEvidence, buttons: str) -> bool:
    """Whether a field was changed, and the page may not have been told: it waits for Update, or for a blur."""
    assert step.page
    for at, act in enumerate(acts_back(step)):
        effect, target = act.effect, act.action.target
        if effect.new_document or (target and act.action.verb is Verb.CLICK and says(target.name, buttons)):
            return False
        if effect.fields:
            has_button = any(says(names.accessible_name(node), buttons) for node in step.page.with_role("button")[:200])
            return has_button or (not at and act.action.verb is Verb.FILL)
    return False


def is_in_flux(page: Page) -> bool:
    """Whether a part says that it is loading, or an amount or a row changes by itself. A clock does not count."""
    for node in page.flagged(Flag.BUSY | Flag.RESTLESS)[:50]:
        if node.has(Flag.BUSY) and not node.raw.value:
            return True
        if node.has(Flag.RESTLESS) and node.role != "tooltip" and (node.size > 20 or figures.prices_in(node)):
            return True
    return False
