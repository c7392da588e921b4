"""Checks on messages: toasts, alerts, errors beside a field, and the browser's own dialogs."""

from msgspec import structs

from proofpass.judge.checks.answers import Answer, Scene, absent, quoted, unknown, whole, yes
from proofpass.judge.checks.paraphrases import has_the_words, is_qualified, paraphrase
from proofpass.judge.checks.readings import fields_named
from proofpass.judge.checks.scopes import find_scope
from proofpass.judge.checks.texts import holder_of, how_it_went, nearest, tells_of_success
from proofpass.page import names, regions
from proofpass.page import wording as page_wording
from proofpass.page.difference import difference, lines
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Message, Phrase, Tone, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.words import words

_SHORTEST_MESSAGE = 2


def message(check: Message, scene: Scene) -> Answer:
    page = scene.page
    nodes = page.derived(regions.errors if check.tone is Tone.ERROR else regions.messages)
    if check.tone is Tone.SUCCESS:
        nodes = [node for node in nodes if tells_of_success(node)]
    name = check.about.removesuffix(" error")
    fields = name and (fields_named(whole(page), name, exactly=True) or fields_named(whole(page), name, exactly=False))
    if fields and (len(fields) == 1 or not _is_a_whole_form(name)):
        if len(fields) > 1:
            return unknown(f"{len(fields)} fields are called {quote(name)}")
        box, check = _field_box(fields[0]), structs.replace(check, about=name)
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
    if outcome := how_it_went([node for _, node in shown if node], wanted):
        return outcome
    seen = f"the page says {quoted(node.text for node in page.derived(regions.messages))}"
    if occurs(page.root.doubtful_text, wanted.text) and not (check.about and page.derived(regions.errors)):
        return unknown(f"those words are on the page, but not clearly as a {check.tone}")
    refused = (
        check.tone is not Tone.ERROR and page.derived(regions.errors) and page_wording.SUCCESS.search(fold(wanted.text))
    )
    may_be_reworded = wanted.wording is not Wording.EXACT and has_the_words(shown, wanted.text)
    if not may_be_reworded and (wanted.wording is not Wording.PROSE or (refused and not check.negated)):
        return absent(seen if page.derived(regions.messages) else nearest(page.text, wanted.text), whole(page))
    return unknown(f"{seen}; put the page's own words in quotes")


def _unmarked(page: Page, new: list[str], tone: Tone) -> list[tuple[str, Node | None]]:
    captions = {fold(names.content_name(node)) for node in page.controls}
    opposite = page.derived(regions.errors) if tone is Tone.SUCCESS else []
    return [
        (line, None) for line in new if fold(line) not in captions and not any(occurs(n.text, line) for n in opposite)
    ]
