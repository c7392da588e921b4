"""Adds to a refusal the controls that the clause may have meant, each with a wording that was seen to reach it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from proofpass.grounding.controls.profiles import Profile
from proofpass.grounding.controls.ranking import Ranked, what_it_does
from proofpass.grounding.controls.request import Request, Use, request_of
from proofpass.language.lexicon import ORDINALS
from proofpass.language.steps import Clause, Intent
from proofpass.language.terms import TermKind
from proofpass.page import icons, names
from proofpass.page.listings import item_texts
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.pilot import targets
from proofpass.pilot.builtin import entering, exactly
from proofpass.pilot.builtin.driver import Driver
from proofpass.pilot.builtin.rehearsal import Pilot, Rehearsal
from proofpass.pilot.builtin.widgets.lists import is_custom_list
from proofpass.pilot.outcomes import Decline, NotShown
from proofpass.record.events import Candidate, Cause
from proofpass.text.folding import fold

_MOST_RANKED, _MOST_RIVALS, _MOST_ROW_TEXTS = 3, 5, 3
_WORTH_SUGGESTING = 0.2
BLANK = "…"
_ORDINALS = {position: word for word, position in reversed(ORDINALS.items())}
_KEPT_VERBS = {Intent.DOUBLE_CLICK: "Double-click", Intent.RIGHT_CLICK: "Right-click", Intent.HOVER: "Hover over"}
_NOUNS = {"list": "dropdown", "element": "", "heading": "column"}


def ranked_for(decline: Decline, driver: Driver) -> list[Ranked]:
    if driver.clause is None or decline.cause not in (Cause.MISSING, Cause.AMBIGUOUS):
        return []
    ranked, rivals = driver.ranked(driver.clause), set(map(what_it_does, decline.rivals))
    equal = [each for each in ranked if what_it_does(each.node) in rivals]
    return equal[:_MOST_RIVALS] if len(equal) > 1 else ranked[:_MOST_RANKED]


def added_to(decline: Decline, driver: Driver, pilot: Pilot) -> Decline:
    """One that lists choices of its own, like the options of a list, stays as it is."""
    if (
        decline.nearest
        or decline.is_for_the_user
        or isinstance(decline, NotShown)
        or exactly.is_exact(driver.hands.step, driver.page)
        or not (ranked := ranked_for(decline, driver))
    ):
        return decline
    step_words = driver.hands.step.plain_words
    found = tuple(
        Candidate(targets.describe(each.node, step_words), round(each.belief, 3), _wording(driver, each.node, pilot))
        for each in ranked
    )
    is_worth_it = decline.cause is Cause.AMBIGUOUS or found[0].belief >= _WORTH_SUGGESTING
    suggestion = (found[0].wording if is_worth_it else "") or decline.suggestion
    return replace(decline, nearest=tuple(str(each.control) for each in found), suggestion=suggestion, candidates=found)


def _wording(driver: Driver, node: Node, pilot: Pilot) -> str:
    assert driver.clause
    request = request_of(driver.clause)
    is_secret = any(term.kind is TermKind.PASSWORD for term in driver.terms) or node.raw.type == "password"
    is_usable = request.value and not is_secret and '"' not in request.value and entering.fits(node, request.value)
    shown = request.value if is_usable else BLANK
    tried = shown if is_usable else _sample_for(node)
    for phrase in phrases_for(node, driver.hands.step.plain_words):
        with suppress(Decline):
            words = _step(driver.clause, request, node, phrase, tried)
            # These very words have just been declined.
            if fold(words) == fold(driver.clause.whole.source):
                continue
            move = Rehearsal(node.page, words, driver.memory, driver.model, may_guess=False).first_move(pilot)
            if move and move.node and not move.is_guess and what_it_does(move.node) == what_it_does(node):
                return _step(driver.clause, request, node, phrase, shown)
    return ""


def _sample_for(field: Node) -> str:
    """A value that the field takes, to stand where the wording has a blank."""
    samples = (*(option.label for option in field.raw.options[::-1]), "1", "2001-02-03", "04:05")
    return next((sample for sample in samples if entering.fits(field, sample)), BLANK)


def _step(clause: Clause, request: Request, node: Node, phrase: str, value: str) -> str:
    if node.has(Flag.CHECKABLE):
        return f"{'Untick' if clause.intent is Intent.UNTICK else 'Tick'} {phrase}"
    if node.has(Flag.FIELD) and request.use not in (Use.PRESS, Use.OPEN):
        is_a_list = node.raw.options or (is_custom_list(node) and request.use is not Use.TYPE)
        return f'Choose "{value}" from {phrase}' if is_a_list else f'Type "{value}" into {phrase}'
    return f"{_KEPT_VERBS.get(clause.intent, 'Click')} {phrase}"


def phrases_for(node: Node, step_words: str) -> Iterator[str]:
    """From the plainest to the most particular."""
    profile, target = Profile(node), targets.describe(node, step_words)
    noun = _NOUNS.get(profile.kind, profile.kind)
    label = (node.text.partition("\n")[0] if not node.has(Flag.FIELD) and not node.raw.name else "") or target.name
    if names.has_words(label) or (label and not icons.drawn_on(node)):
        plain, exact = f'"{label}"', f'the "{label}" {noun}'.strip()
    else:
        drawn = [icon.name.replace("_", " ") for icon in icons.drawn_on(node)]
        plain = exact = f"the {drawn[0]} icon" if drawn else f"the {noun or 'button'}"
    row = targets.row_around(node)
    rows = dict.fromkeys(text for text in (target.row, *(item_texts(row) if row else ())) if text and text != label)
    # In a long list, each try of a name that every row has is slow.
    yield from () if rows and profile.namesake_positions else dict.fromkeys((plain, exact))
    yield from (f'{exact} in the "{text}" row' for text in list(rows)[:_MOST_ROW_TEXTS])
    yield from (
        f"{exact} in the {place}" for place in ("dialog", "sidebar", "header", "footer") if place in profile.places
    )
    if target.section:
        yield f'{exact} under "{target.section}"'
    yield from (
        f"the {_ORDINALS[at]} {exact.removeprefix('the ')}" for at in profile.namesake_positions if at in _ORDINALS
    )
    yield from (f"{exact} in the {_ORDINALS[at]} row" for at in profile.row_positions if at in _ORDINALS)
