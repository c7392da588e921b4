"""Finds where a sentence's unquoted words are on the page in another sense, and so prove nothing either way."""

import re

from proofpass.grounding.claims.items import says_none
from proofpass.grounding.claims.situation import Situation
from proofpass.grounding.subjects import wording
from proofpass.judge.checks.subjects import content_of
from proofpass.page import regions
from proofpass.page.listings import items_around, listings
from proofpass.page.snapshot import Flag
from proofpass.page.tables import column_heading
from proofpass.page.tree import Node
from proofpass.record import checks
from proofpass.record.checks import Check, Condition, Phrase, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs


def is_blank(value: str) -> bool:
    """ "None", "—" and "Not provided" stand where a value would."""
    said = fold(value).strip(" .-–—()")
    return not said or said in wording.BLANKS or said.startswith("not ")


def doubt_about(check: Check, at: Situation) -> str:
    """For a check whose words were found. Empty where nothing speaks against their plain sense."""
    said = _looked_for(check)
    if said and said.wording in (Wording.NAME, Wording.PROSE):
        runs = [run for run in at.page.root.runs() if fold(run.raw.text).partition(":")[0].strip() == fold(said.text)]
        if runs and all(map(_labels_a_blank, runs)):
            return f"{quote(said.text)} is only a label, and has no value or says no"
        if runs and all(map(_heads_nothing, runs)) and not {"section", "heading", "tab"} & set(at.sentence.split()):
            return f"{quote(said.text)} heads a part that has nothing in it"
        is_of_a_session = "signed in" in at.sentence or "logged in" in at.sentence
        named = [run for run in at.page.root.runs() if is_of_a_session and occurs(run.raw.text, said.text)]
        if isinstance(check, checks.Text) and named and all(column_heading(run) for run in named):
            return f"{quote(said.text)} is only in a table"
        is_a_place = said.wording is Wording.PROSE and re.search(
            rf"\bthe {re.escape(fold(said.text))}(?: is |$)", at.sentence
        )
        if (
            isinstance(check, checks.Text)
            and is_a_place
            and not check.scope
            and runs
            and all(map(_is_a_way_there, runs))
        ):
            return f"{quote(said.text)} is only a link in a menu"
    if (
        said
        and not isinstance(check, checks.Value)
        and "available" in at.sentence.split()
        and _is_unavailable(said.text, at)
    ):
        return f"{quote(said.text)} is there, but may not be available"
    return ""


def may_be_said_by_another(text: Phrase, teller: str, at: Situation) -> bool:
    """ "The pinned post" is one of several, and the one that has the text does not say "pinned"."""
    if not (which := teller.split()[:-1]) or not occurs(at.page.text, text.text):
        return False
    holders = [
        item
        for listing in at.page.derived(listings)
        for item in listing.items
        if len(listing.items) > 1 and occurs(item.text, text.text)
    ]
    return bool(holders) and not any(all(occurs(item.text, word) for word in which) for item in holders)


def _looked_for(check: Check) -> Phrase | None:
    match check:
        case checks.Text():
            return check.text
        case checks.Listed():
            return check.item
        case checks.State(Condition.VISIBLE):
            return check.subject if check.kind_of not in ("field", "checkbox", "column") else None
        case checks.Value():
            return check.expected
    return None


def _labels_a_blank(run: Node) -> bool:
    label = run.closest(lambda up: up.tag in ("dt", "th"))
    if column_heading(run) or not (label or ":" in run.raw.text):
        return False
    if value := run.raw.text.partition(":")[2].strip():
        return is_blank(value)
    label = label or run.closest(lambda up: up.parent is not None and up is not up.parent.children[-1])
    after = label.parent.children[label.parent.children.index(label) + 1 :] if label and label.parent else []
    return bool(after) and not after[0].holds(Flag.FIELD) and is_blank(content_of(after[0]))


def _is_a_way_there(run: Node) -> bool:
    link = run.closest(lambda up: up.role == "link")
    return link is not None and regions.in_chrome(link)


def _heads_nothing(run: Node) -> bool:
    title = run.closest(regions.heading_level)
    lines = regions.section_under(title).text.split("\n")[1:] if title and title.tag != "h1" else []
    return len(lines) == 1 and (says_none(lines[0]) or is_blank(lines[0]) or fold(lines[0]).startswith("be the first"))


def _is_unavailable(name: str, at: Situation) -> bool:
    """It is a disabled control, or its row has one, or says so."""
    runs = (run for run in at.page.root.runs() if fold(run.raw.text) == fold(name))
    boxes = (next(iter(items_around(run)), None) or run.closest(lambda up: up.has(Flag.CONTROL)) for run in runs)
    return any(
        box.holds(Flag.DISABLED)
        or wording.UNAVAILABLE.search(fold(box.text))
        or any(fold(column_heading(cell)).startswith("availab") for cell in box.children)
        for box in boxes
        if box
    )
