"""Skills that touch nothing: look at a thing, leave it as it is, or be on a page already."""

import re
from dataclasses import replace

from proofpass.language.lexicon import CONTROL_NOUNS, NUMBERS
from proofpass.language.step_parts import head_noun
from proofpass.language.steps import Clause, Intent
from proofpass.language.terms import names_in
from proofpass.language.tokens import Span
from proofpass.page import names, wording
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import vocabulary
from proofpass.pilot.builtin import forms, hints, naming, navigation, rows, wants
from proofpass.pilot.builtin.driver import Driver, Plan
from proofpass.pilot.outcomes import Decline
from proofpass.record.actions import Verb
from proofpass.record.events import Cause
from proofpass.text.addresses import path_of
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import words

_TITLE_PARTS = re.compile(r"\s[-–—|·•›»/]\s|:\s")
_SECONDS = re.compile(
    r"(?:for )?(?:about )?(\d+(?:\.\d+)?|a|a few|a couple of|one|two|three|four|five|ten) ?(?:s|secs?|seconds?)"
)
_LONGEST_WAIT = 60
_SEEN = replace(wants.ANYTHING, cost=lambda node: None if node.has(Flag.CONCEALED) else 0)


def _all_that_shows(page: Page) -> str:
    controls = (node for node in page.controls[:400] if not node.has(Flag.CONCEALED))
    return "\n".join([page.text, page.title, *map(names.display_name, controls)])


def look(driver: Driver, clause: Clause, *, guess: bool = False) -> Plan:
    """What it names must be there. It is what a following "it" means."""
    phrase, page = clause.rest + clause.place, driver.page
    found = driver.finder.best(phrase, _SEEN) or driver.finder.best(phrase, replace(wants.FIELD, unnamed=True))
    is_a_control = head_noun(clause.rest) in CONTROL_NOUNS and head_noun(clause.rest) not in (
        "box",
        "heading",
        "editor",
    )
    if not found and (is_a_control or not all(occurs(_all_that_shows(page), name.text) for name in names_in(phrase))):
        raise hints.missing(page, phrase, "element")

    async def plan() -> None:
        driver.hands.already_so(Verb.SCROLL, None, f"{quote(phrase.text)} is only looked at", guess=guess)
        driver.memory.looked_at = phrase

    return plan


def look_instead(driver: Driver, clause: Clause) -> Plan | None:
    """ "Check the total", "look at the table". "Look at the Orders page" goes there."""
    if clause.verb.keys == ("check",) and head_noun(clause.rest) == "tab":
        return navigation.open_(driver, clause)
    if not clause.may_only_look:
        # "Check Opening hours", where that is a heading.
        titles = (words(node.text) for node in driver.page.with_role("heading", "columnheader"))
        is_a_title = clause.verb.keys == ("check",) and words(clause.rest.text) in titles
        has_no_boxes = (
            clause.verb.keys == ("check",) and not driver.page.flagged(Flag.CHECKABLE) and names_in(clause.rest)
        )
        return (
            look(driver, clause, guess=not is_a_title)
            if is_a_title or (has_no_boxes and not clause.states_something)
            else None
        )
    link = navigation.section_link(driver, clause.rest) if head_noun(clause.rest) not in CONTROL_NOUNS else None
    is_its_name = (
        link
        and words(names.display_name(link))
        and set(words(names.display_name(link))) <= set(words(clause.rest.text))
    )
    leads_away = (
        link and is_its_name and not link.closest(lambda up: up.role == "columnheader" or up.has(Flag.CONCEALED))
    )
    is_casual = clause.intent is Intent.OPEN and clause.verb.keys[0] != "look"
    if (
        ("look" in clause.verb.keys and leads_away)
        or (is_casual and rows.position_in(clause.rest))
        or head_noun(clause.rest) == "tab"
    ):
        return None
    # "Have a look at the statistics" may ask to open them, and "watch the page" for a button that is missing.
    return look(driver, clause, guess=is_casual or clause.intent is Intent.OTHER)


def find_on_the_page(driver: Driver, clause: Clause) -> Plan | None:
    """ "Find Emma and open it" needs no search where Emma is in sight."""
    is_a_control = head_noun(clause.rest) in CONTROL_NOUNS and not clause.rest[0].quoted
    if clause.verb.keys != ("find",) and not (clause.verb.keys == ("look", "for") and is_a_control):
        return None
    in_sight = driver.finder.best(clause.rest + clause.place, replace(_SEEN, loose=False))
    may_search = driver.is_last_clause and any(
        "search" in naming.icon_words(f) | set(words(names.label(f))) for f in driver.page.fields
    )
    if is_a_control or (in_sight and not may_search):
        return look(driver, clause)
    is_one_record = len(in_sight) == 1 and fold(in_sight[0].node.text) == fold(clause.rest.text)
    return look(driver, clause, guess=True) if is_one_record else None


def leave(driver: Driver, clause: Clause) -> Plan | None:
    """ "Leave the name and the city blank", "leave the reason as it is"."""
    found = clause.rest.ends(vocabulary.LEFT)
    if not found or not found[1]:
        return None
    state, things = found[0], found[1].without_trailing(vocabulary.LEFT_AS)
    if not set(words(things.text)) - vocabulary.FUNCTION - vocabulary.ALL_FIELDS:
        return look(driver, replace(clause, rest=Span())) if state != "ticked" else None
    parts = [things] if len(driver.finder.best(things + clause.place, wants.FIELD)) == 1 else things.split((",", "and"))
    fields = [driver.find(part + clause.place, wants.FIELD) for part in parts]

    def must_change(field: Node) -> bool:
        if field.has(Flag.CHECKABLE):
            return state != "untouched" and field.has(Flag.CHECKED) != (state == "ticked")
        return state == "empty" and bool(field.raw.value)

    emptying = [
        forms.clear(driver, replace(clause, rest=p)) for p, f in zip(parts, fields, strict=True) if must_change(f)
    ]

    async def plan() -> None:
        for field in fields:
            if not must_change(field):
                driver.hands.already_so(Verb.FOCUS, field, "it is left as it is")
            elif state == "ticked":
                await driver.do(Verb.TICK, field)
        for empty in emptying if state != "ticked" else ():
            await empty()

    return plan


def be_at(driver: Driver, clause: Clause) -> Plan | None:
    """ "Given I am on the Orders page" goes there only from somewhere else."""
    link = navigation.section_link(driver, clause.rest)
    leads_away = link is not None and link.role == "link" and path_of(link.raw.href) != path_of(driver.page.url)
    if _is_just_this_page(driver, clause.rest) or (navigation.is_here(driver, clause.rest) and not leads_away):
        return navigation.already_here(driver, clause)
    if link and link.role in ("link", "tab"):
        return lambda: driver.click(link)
    # A test that begins "I am on the watch list" most likely means the page that it opened.
    is_first = driver.memory.last_target is None and not names_in(clause.rest)
    return navigation.already_here(driver, clause, guess=True) if is_first else None


def open_already(driver: Driver, clause: Clause) -> Plan | None:
    """ "Open the login page" as the first step of a test that starts there."""
    is_a_page = head_noun(clause.rest) in vocabulary.PAGES | vocabulary.THE_APP
    has_begun = driver.memory.last_target is not None
    is_here = is_a_page and not has_begun and _is_just_this_page(driver, clause.rest)
    return navigation.already_here(driver, clause) if is_here else None


def _is_just_this_page(driver: Driver, phrase: Span) -> bool:
    page, wanted = driver.page, _place_name(phrase.text)
    if not wanted:
        return head_noun(phrase) in vocabulary.THE_APP
    if wanted == ("sign", "in") and any(field.raw.type == "password" for field in page.fields):
        return (
            bool(wording.SIGN_IN.search(fold(f"{page.title} {page.url} {page.text[:2000]}"))) and len(page.fields) < 6
        )
    path = path_of(page.url).partition("?")[0].strip("/")
    if " ".join(wanted) in vocabulary.HOME and not path:
        return True
    titles = [
        *_TITLE_PARTS.split(page.title)[:1],
        *(node.text for node in page.with_role("heading") if node.tag == "h1"),
    ]
    return any(_place_name(title) == wanted for title in (*titles, path.rpartition("/")[2]))


def _place_name(text: str) -> tuple[str, ...]:
    nameless = vocabulary.THINGS | vocabulary.FUNCTION | vocabulary.THE_APP
    return vocabulary.canonical(tuple(word for word in words(text) if word == "in" or word not in nameless))


def wait(driver: Driver, clause: Clause) -> Plan:
    rest = clause.rest
    if timed := _SECONDS.fullmatch(fold(rest.text)):
        seconds = float(timed[1]) if timed[1][0].isdigit() else NUMBERS.get(timed[1], 1 if timed[1] == "a" else 3)
        return lambda: driver.do(Verb.WAIT, value=str(min(seconds, _LONGEST_WAIT)))
    named, goes = names_in(rest), rest.has(("disappear", "disappears", "gone", "go", "goes", "close", "closes"))
    for name in named:
        if occurs(_all_that_shows(driver.page), name.text) == goes:
            raise Decline(Cause.MISSING, f"{quote(name.text)} did not {'go away' if goes else 'appear'}")
    # Every step waits for the page to settle. What else the words wait for may still be under way.
    is_known = bool(named) or rest.has(("load", "loads", "loaded", "reload", "settle", "moment"))

    async def plan() -> None:
        driver.hands.already_so(Verb.WAIT, None, "the page has settled", guess=not is_known)

    return plan
