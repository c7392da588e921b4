"""Checks on readable text, the title, and which page it is."""

from difflib import SequenceMatcher

from proofpass.judge import wording
from proofpass.judge.checks import hidden
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, no, quoted, unknown, whole, yes
from proofpass.judge.checks.columns import column_shown
from proofpass.judge.checks.paraphrases import denial_of, is_qualified, paraphrase
from proofpass.judge.checks.readings import readings
from proofpass.judge.checks.scopes import find_scope, naming_words, region_kind
from proofpass.page import regions
from proofpass.page import wording as page_wording
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.checks import Phrase, Place, Text, Title, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.words import has_run, root, words, written_words

_MOST_LINES_SEARCHED = 400


def title(check: Title, scene: Scene) -> Answer:
    return contains(scene.page.title, check.text, None)


def contains(text: str, wanted: str, holder: Node | None) -> Answer:
    found = presence(hidden.without_marks(text, wanted), wanted)
    # Any one word could be inside a hidden value, so it takes a word beside the value to raise a doubt.
    if found is Presence.ABSENT and any(map(written_words, hidden.visible_parts(text, wanted))):
        return unknown(hidden.MAY_BE_HIDDEN)
    if found is Presence.ABSENT and hidden.may_hold_part(text, wanted):
        return unknown(hidden.MAY_BE_IN_A_SECRET)
    if found is Presence.NEGATED:
        return unknown(f"it is there only negated: {quote(_line_with(text, wanted))}")
    seen = _line_with(text, wanted) if found is Presence.PRESENT else text
    return Answer(found is Presence.PRESENT, quote(seen) if seen else "it is empty", holder)


def _line_with(text: str, wanted: str) -> str:
    return next((line for line in text.split("\n") if occurs(line, wanted)), wanted)


def holder_of(within: Region, wanted: str) -> Node:
    """The smallest element that shows the text."""
    node, candidates = within.first, [n for n in within.nodes if n.parent is within.first.parent]
    while inner := next((n for n in candidates if n.tag and occurs(n.text, wanted)), None):
        node, candidates = inner, inner.children
    return node


def text(check: Text, scene: Scene) -> Answer:
    if headed := column_shown(check.text, scene.page):
        return headed
    parts = find_scope(scene.page, check.scope) if check.scope else [whole(scene.page)]
    if region_kind(check.scope) == "dialog" and scene.dialogs:
        said = _in_dialogs(check.text, scene)
        if said.truth or not parts:
            return said
    # A page need not call any part so for a line of it to be its summary.
    parts = parts or [whole(scene.page)] * (check.scope == "summary")
    if parts:
        return text_in(parts, check.text, scene)
    anywhere = text_in([whole(scene.page)], check.text, scene)
    return anywhere if anywhere.truth is False else unknown(f"no part of the page is called {quote(check.scope)}")


def _in_dialogs(wanted: Phrase, scene: Scene) -> Answer:
    """The browser's own alerts, confirmations and prompts."""
    said = contains("\n".join(dialog.message for dialog in scene.dialogs), wanted.text, None)
    if said.truth is False and wanted.wording is Wording.PROSE:
        return paraphrase([(dialog.message, None) for dialog in scene.dialogs], wanted.text)
    return said


def text_in(parts: list[Region], wanted: Phrase, scene: Scene) -> Answer:
    answers = [_text_in(part, wanted, scene) for part in parts]
    # A page has several headings, messages or menus, and any of them may be the one meant.
    several_alike = all(p.first.role in ("heading", "navigation") or regions.in_message(p.first) for p in parts)
    held = next((answer for answer in answers if answer.truth), None)
    return held if held and several_alike else agreed(answers, "the part of the page")


def _text_in(part: Region, wanted: Phrase, scene: Scene) -> Answer:
    # The "The" of "The Blue Mug is gone" may be the sentence's own.
    if wanted.wording is Wording.NAME and wanted.text.startswith("The ") and not scene.has_shown(wanted.text):
        wanted = Phrase(wanted.text.removeprefix("The "), Wording.NAME)
    answer = contains(part.text, wanted.text, None)
    if answer.truth and wanted.wording is not Wording.EXACT and is_qualified(part.text, wanted.text):
        return unknown(f"it is there only in another sense: {answer.seen}")
    if answer.truth is not False:
        return yes(answer.seen, holder_of(part, wanted.text)) if answer.truth else answer
    runs = [node for node in part.nodes if not node.tag] if part.first.page.has_doubtful_text else []
    has_doubt = any(run.has(Flag.DOUBTFUL) for run in runs)
    if has_doubt and occurs("".join(run.raw.gap + run.raw.text for run in runs), wanted.text):
        return unknown("it is there only cut short, or as the choice in a closed drop-down")
    if wanted.wording is not Wording.EXACT and (labelled := _as_label_and_number(part, wanted.text)):
        return labelled
    if wanted.wording is Wording.PROSE:
        statements = _statements(part)
        if (gist := paraphrase(statements, wanted.text)).truth is not None:
            return gist
        if outcome := how_it_went(list(filter(part.contains, scene.page.derived(regions.messages))), wanted):
            return outcome
        if denial := denial_of(statements, wanted.text):
            return absent(quote(denial), part)
    if not scene.is_literal(wanted) or _may_be_a_shorter_label(part, wanted, scene):
        return unknown(f"{nearest(part.text, wanted.text)}; put the page's own words in quotes")
    return absent(nearest(part.text, wanted.text), part)


def _may_be_a_shorter_label(part: Region, wanted: Phrase, scene: Scene) -> bool:
    """The Order Total may be what the page calls Total, unless the run has met those very words."""
    first, _, last = wanted.text.rpartition(" ")
    if wanted.wording is not Wording.NAME or not first or not last.istitle():
        return False
    is_a_label = any(each.certain for each in next(filter(None, readings(part, last)), []))
    return is_a_label and not (wanted.text in scene.step_words or scene.has_shown(wanted.text))


def _as_label_and_number(part: Region, wanted: str) -> Answer | None:
    """ "3 guests" may be written "Guests: 3"."""
    number, _, noun = wanted.partition(" ")
    found = next(filter(None, readings(part, noun)), []) if number.isdecimal() and noun.islower() else []
    found = [each for each in found if each.certain and each.text == number and not each.node.has(Flag.FIELD)]
    return yes(f"{quote(noun)} is {quote(number)}", found[0].node) if found else None


def nearest(text: str, wanted: str) -> str:
    shared = set(words(wanted))
    candidates = [line for line in text.split("\n") if shared.intersection(words(line))][:_MOST_LINES_SEARCHED]
    if not candidates:
        return f"it is not there; the text is {quote(text, 160)}" if text else "there is no text"
    closest = max(candidates, key=lambda line: SequenceMatcher(None, fold(line)[:200], fold(wanted)[:200]).ratio())
    return f"it is not there; the nearest text is {quote(closest)}"


def _statements(part: Region) -> list[tuple[str, Node]]:
    """The lines that say something, as against the captions of controls."""
    captions = {fold(node.text) for node in part.nodes if node.has(Flag.CONTROL) and not node.has(Flag.CONCEALED)}
    return [(line, part.first) for line in part.text.split("\n") if fold(line) not in captions]


def place(check: Place, scene: Scene) -> Answer:
    page = scene.page
    shown = [heading.text for part in find_scope(page, "heading") for heading in [part.first]]
    wanted = tuple(map(root, naming_words(check.name.text)))
    signs_in = page_wording.SIGN_IN.fullmatch(" ".join(naming_words(check.name.text)))
    for name in [page.title, *shown]:
        if has_run(tuple(map(root, naming_words(name))), wanted) or (
            signs_in and page_wording.SIGN_IN.search(fold(name))
        ):
            return yes(quote(name))
    seen = f"the title and headings are {quoted([page.title, *shown])}"
    stayed = scene.start is not None and scene.start.url == page.url
    return no(seen) if check.name.wording is Wording.EXACT and stayed else unknown(seen)


def tells_of_success(node: Node) -> bool:
    marked = any(page_wording.marked_as(inner, "success") for inner in node.subtree())
    return not regions.is_error(node) and (marked or bool(page_wording.SUCCESS.search(fold(node.text))))


def how_it_went(messages: list[Node], wanted: Phrase) -> Answer | None:
    """For words like "it worked", where the messages tell of success alone, or of an error alone."""
    if wanted.wording is not Wording.PROSE or fold(wanted.text) not in wording.WENT_WELL:
        return None
    good, bad = list(filter(tells_of_success, messages)), list(filter(regions.is_error, messages))
    return Answer(bool(good), quote((good or bad)[0].text), (good or bad)[0]) if bool(good) != bool(bad) else None
