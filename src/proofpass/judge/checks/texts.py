"""Checks on readable text, the title and messages."""

from difflib import SequenceMatcher

from msgspec import structs

from proofpass.judge import wording
from proofpass.judge.checks import hidden
from proofpass.judge.checks.answers import Answer, Scene, absent, agreed, no, quoted, unknown, whole, yes
from proofpass.judge.checks.columns import column_shown
from proofpass.judge.checks.paraphrases import denial_of, has_the_words, is_qualified, paraphrase
from proofpass.judge.checks.readings import fields_named, readings
from proofpass.judge.checks.scopes import find_scope, naming_words, region_kind
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.difference import difference, lines
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Message, Phrase, Place, Text, Title, Tone, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.words import has_run, root, words, written_words

_MOST_LINES_SEARCHED = 400
_SHORTEST_MESSAGE = 2


def title(check: Title, scene: Scene) -> Answer:
    return contains(scene.page.title, check.text, None)


def contains(text: str, wanted: str, holder: Node | None) -> Answer:
    found = presence(hidden.without_marks(text, wanted), wanted)
    # Any one word could be inside a hidden value, so it takes a word beside the value to raise a doubt.
    if found is Presence.ABSENT and any(map(written_words, hidden.visible_parts(text, wanted))):
        return unknown(hidden.MAY_BE_HIDDEN)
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
    if wanted.wording is Wording.NAME and wanted.text.startswith("The ") and not occurs(part.text, wanted.text):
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
        if outcome := _how_it_went(list(filter(part.contains, scene.page.derived(regions.messages))), wanted):
            return outcome
        if denial := denial_of(statements, wanted.text):
            return absent(quote(denial), part)
    if not scene.is_literal(wanted):
        return unknown(f"{_nearest(part.text, wanted.text)}; put the page's own words in quotes")
    return absent(_nearest(part.text, wanted.text), part)


def _as_label_and_number(part: Region, wanted: str) -> Answer | None:
    """ "3 guests" may be written "Guests: 3"."""
    number, _, noun = wanted.partition(" ")
    found = next(filter(None, readings(part, noun)), []) if number.isdecimal() and noun.islower() else []
    found = [each for each in found if each.certain and each.text == number and not each.node.has(Flag.FIELD)]
    return yes(f"{quote(noun)} is {quote(number)}", found[0].node) if found else None


def _nearest(text: str, wanted: str) -> str:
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


def message(check: Message, scene: Scene) -> Answer:
    page = scene.page
    nodes = page.derived(regions.errors if check.tone is Tone.ERROR else regions.messages)
    if check.tone is Tone.SUCCESS:
        nodes = [node for node in nodes if _tells_of_success(node)]
    name = check.about.removesuffix(" error")
    fields = name and (fields_named(whole(page), name, exactly=True) or fields_named(whole(page), name, exactly=False))
    if fields and (len(fields) == 1 or not _is_a_whole_form(name)):
        if len(fields) > 1:
            return unknown(f"{len(fields)} fields are called {quote(name)}")
        box = _field_box(fields[0])
        nodes = [node for node in nodes if box.contains(node) or occurs(node.text, name)]
    elif name:
        # "The login error" and "an error on the login form" may be any.
        if name == check.about and not _is_a_whole_form(name):
            return _in_a_part(check, scene)
        check = structs.replace(check, about="")
    shown: list[tuple[str, Node | None]] = [(node.text, node) for node in nodes]
    shown += [(d.message, None) for d in scene.dialogs if _dialog_counts(check, d.kind, d.message)]
    return _with_words(check, check.words, shown, scene) if check.words else _any_message(check, shown, scene)


def _is_a_whole_form(name: str) -> bool:
    return words(name)[-1:] in (("form",), ("page",), ("screen",))


def _in_a_part(check: Message, scene: Scene) -> Answer:
    """It stands only where it does not matter whether a message outside the part is meant."""
    parts, answer = find_scope(scene.page, check.about), message(structs.replace(check, about=""), scene)
    if not parts:
        return unknown(f"no field or part is called {quote(check.about)}")
    if answer.truth and not (answer.holder and any(part.contains(answer.holder) for part in parts)):
        return unknown(f"{answer.seen} is shown, but not clearly in {quote(check.about)}")
    return answer


def _tells_of_success(node: Node) -> bool:
    marked = any(page_wording.marked_as(inner, "success") for inner in node.subtree())
    return not regions.is_error(node) and (marked or bool(page_wording.SUCCESS.search(fold(node.text))))


def _how_it_went(messages: list[Node], wanted: Phrase) -> Answer | None:
    """For words like "it worked", where the messages tell of success alone, or of an error alone."""
    if wanted.wording is not Wording.PROSE or fold(wanted.text) not in wording.WENT_WELL:
        return None
    good, bad = list(filter(_tells_of_success, messages)), list(filter(regions.is_error, messages))
    return Answer(bool(good), quote((good or bad)[0].text), (good or bad)[0]) if bool(good) != bool(bad) else None


def _dialog_counts(check: Message, kind: str, said: str) -> bool:
    is_error = kind == "validation" or bool(page_wording.FAILURE.search(fold(said)))
    about_it = not check.about or occurs(said, check.about)
    return about_it and (check.tone is Tone.ANY or is_error == (check.tone is Tone.ERROR))


def _field_box(field: Node) -> Node:
    """The largest part of the form that holds this field and no other."""
    box = field
    while box.parent and not any(other.has(Flag.FIELD) and not box.contains(other) for other in box.parent.subtree()):
        box = box.parent
    return box


def _new_lines(scene: Scene) -> list[str]:
    return difference(scene.start, scene.page).appeared if scene.start else lines(scene.page)


def _new_and_neutral(scene: Scene) -> list[str]:
    """Messages that tell of no error and no wait, and so may tell of success in words of their own."""
    new = set(_new_lines(scene) if scene.step and scene.step.acts else lines(scene.page))
    neutral = (node.text for node in scene.page.derived(regions.messages) if not regions.is_error(node))
    return [said for said in neutral if new & set(said.split("\n")) and not page_wording.PROGRESS.search(fold(said))]


def _any_message(check: Message, shown: list[tuple[str, Node | None]], scene: Scene) -> Answer:
    page = scene.page
    if shown:
        return yes(quoted(said for said, _ in shown), shown[0][1])
    signs = {Tone.ERROR: page_wording.FAILURE, Tone.SUCCESS: page_wording.SUCCESS}.get(check.tone)
    same_page = scene.start is not None and scene.start.url == page.url
    # On another page every line is new. Only a sentence there may be the message that is missed.
    fewest_words = 0 if same_page else _SHORTEST_MESSAGE
    new = _new_lines(scene) if same_page or (signs and not check.negated) else []
    unmarked = [line for line in new if len(line.split()) >= fewest_words and (not signs or signs.search(fold(line)))]
    if check.about and page.derived(regions.errors):
        unmarked = []
    if check.tone is Tone.ANY:
        unmarked += [dialog.text for dialog in page.derived(regions.dialogs)]
    if check.tone is Tone.SUCCESS and not check.negated:
        unmarked += _new_and_neutral(scene)
    if unmarked or (check.tone is Tone.ERROR and not check.about and page.flagged(Flag.INVALID)):
        return unknown(
            f"nothing is marked as a {check.tone}, but new text or a marked field may be one: {quoted(unmarked)}"
        )
    others = quoted(node.text for node in page.derived(regions.messages))
    return absent(
        f"there is no {check.tone}" + (f"; the page says {others}" if others != "nothing" else ""), whole(page)
    )


def _with_words(check: Message, wanted: Phrase, shown: list[tuple[str, Node | None]], scene: Scene) -> Answer:
    page = scene.page

    def has_it(said: str) -> bool:
        is_plain = wanted.wording is Wording.EXACT or not is_qualified(said, wanted.text)
        return presence(said, wanted.text) is Presence.PRESENT and is_plain

    for said, node in shown:
        if has_it(said):
            return yes(quote(said), node)
    # Many messages have no markup that says so, but they are new.
    unmarked: list[tuple[str, Node | None]] = [] if check.about else _unmarked(page, _new_lines(scene), check.tone)
    for said, _ in unmarked:
        if has_it(said):
            return yes(quote(said), holder_of(whole(page), said))
    gist = paraphrase([] if wanted.wording is Wording.EXACT else [*shown, *unmarked], wanted.text)
    if gist.truth is not None:
        return gist
    if outcome := _how_it_went([node for _, node in shown if node], wanted):
        return outcome
    seen = f"the page says {quoted(node.text for node in page.derived(regions.messages))}"
    if occurs(page.root.doubtful_text, wanted.text) and not (check.about and page.derived(regions.errors)):
        return unknown(f"those words are on the page, but not clearly as a {check.tone}")
    refused = (
        check.tone is not Tone.ERROR and page.derived(regions.errors) and page_wording.SUCCESS.search(fold(wanted.text))
    )
    may_be_reworded = wanted.wording is not Wording.EXACT and has_the_words(shown, wanted.text)
    if not may_be_reworded and (wanted.wording is not Wording.PROSE or (refused and not check.negated)):
        return absent(seen if page.derived(regions.messages) else _nearest(page.text, wanted.text), whole(page))
    return unknown(f"{seen}; put the page's own words in quotes")


def _unmarked(page: Page, new: list[str], tone: Tone) -> list[tuple[str, Node | None]]:
    captions = {fold(names.content_name(node)) for node in page.controls}
    opposite = page.derived(regions.errors) if tone is Tone.SUCCESS else []
    return [
        (line, None) for line in new if fold(line) not in captions and not any(occurs(n.text, line) for n in opposite)
    ]
