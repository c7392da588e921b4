"""Whether some text can be read in a part of the page."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from proofpass.judge.checks import hidden
from proofpass.judge.checks.answers import Answer, Scene, absent, unknown, whole, yes
from proofpass.page.regions import Region
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.checks import Text, Title
from proofpass.text.folding import fold, quote
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.plain_words import written_words

_MOST_LINES_SEARCHED = 400


def title(check: Title, scene: Scene) -> Answer:
    return contains(scene.page.title, check.text, None)


def text(check: Text, scene: Scene) -> Answer:
    return text_in(whole(scene.page), check.text.text, scene.ignoring)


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


def text_in(part: Region, wanted: str, ignoring: Sequence[Node] = ()) -> Answer:
    shown = _text_of(part, ignoring, doubtful=False) if ignoring else part.text
    answer = contains(shown, wanted, None)
    if answer.truth is not False:
        return yes(answer.seen, holder_of(part, wanted)) if answer.truth else answer
    if part.first.page.has_doubtful_text and occurs(_text_of(part, ignoring, doubtful=True), wanted):
        return unknown("it is there only cut short, or as the choice in a closed drop-down")
    return absent(nearest(shown, wanted), part)


def _text_of(part: Region, ignoring: Sequence[Node], *, doubtful: bool) -> str:
    runs = (node for node in part.nodes if not node.tag and (doubtful or not node.has(Flag.DOUBTFUL)))
    return "".join(run.raw.gap + run.raw.text for run in runs if not any(old.contains(run) for old in ignoring))


def nearest(text: str, wanted: str) -> str:
    shared = set(written_words(wanted))
    candidates = [line for line in text.split("\n") if shared.intersection(written_words(line))][:_MOST_LINES_SEARCHED]
    if not candidates:
        return f"it is not there; the text is {quote(text, 160)}" if text else "there is no text"
    closest = max(candidates, key=lambda line: SequenceMatcher(None, fold(line)[:200], fold(wanted)[:200]).ratio())
    return f"it is not there; the nearest text is {quote(closest)}"
