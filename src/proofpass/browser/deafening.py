"""Makes a control dead, for `challenge`: the input arrives, and no handler hears of it."""

from contextlib import suppress
from importlib.resources import files

from proofpass.browser.errors import DocumentGone
from proofpass.browser.tab import Tab
from proofpass.record.actions import Verb

_SCRIPT = files(__package__).joinpath("scripts", "deafen.js").read_text(encoding="utf-8")
_POINTER = ("pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu")
_KEYS = ("keydown", "keypress", "keyup")
_EDITS = ("input", "change")
# For each verb, the events that are kept from the page, and those whose default is prevented too.
# A field still takes its value, as one with a broken handler does.
_SILENCED: dict[Verb, tuple[tuple[str, ...], tuple[str, ...]]] = {
    Verb.CLICK: (_POINTER, ("click",)),
    Verb.DOUBLE_CLICK: (_POINTER, ("click", "dblclick")),
    Verb.RIGHT_CLICK: (_POINTER, ("contextmenu",)),
    Verb.DRAG: ((*_POINTER, "dragstart"), ("dragstart",)),
    Verb.PRESS: (_KEYS, _KEYS),
    Verb.TICK: ((*_POINTER, *_EDITS), ()),
    Verb.UNTICK: ((*_POINTER, *_EDITS), ()),
    Verb.CHOOSE: (_EDITS, ()),
    Verb.FILL: ((*_KEYS, *_EDITS), ()),
}
CAN_BE_DEAD = frozenset(_SILENCED)


async def deafen(tab: Tab, verb: Verb | None) -> None:
    """To this kind of input, in every frame. With None, the tab hears again."""
    for frame in tab.frames():
        with suppress(DocumentGone):
            await tab.run(frame, _SCRIPT, *(_SILENCED[verb] if verb else ((), ())))
