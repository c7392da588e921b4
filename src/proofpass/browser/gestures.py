"""A person's own input, passed on to the page as it comes. Points are in CSS pixels of the viewport."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct
from playwright.async_api import Error as PlaywrightError

from proofpass.browser import input as page_input
from proofpass.browser.errors import DocumentGone, PageStuck
from proofpass.browser.hitting import hit_at
from proofpass.browser.tab import STUCK_SECONDS
from proofpass.browser.window import Window
from proofpass.record.actions import Action, Verb


class _Gesture(Struct, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Move(_Gesture, frozen=True):
    x: float
    y: float


class Button(_Gesture, frozen=True):
    x: float
    y: float
    down: bool
    button: Literal["left", "middle", "right"] = "left"
    clicks: int = 1
    """2 for the second press of a double click."""


class Wheel(_Gesture, frozen=True):
    x: float
    y: float
    across: float
    down: float


class Key(_Gesture, frozen=True):
    key: str
    """One that types nothing, like Enter or Control+a."""


class Text(_Gesture, frozen=True):
    text: str
    """One key's character, or all that was pasted or composed."""


class Choice(_Gesture, frozen=True):
    """Of an option in the native drop-down at that point."""

    x: float
    y: float
    label: str


class Travel(_Gesture, frozen=True):
    """One of the browser's own buttons."""

    way: Literal["back", "forward", "reload"]


Gesture = Move | Button | Wheel | Key | Text | Choice | Travel
_WAYS = {"back": Verb.BACK, "forward": Verb.FORWARD, "reload": Verb.RELOAD}


async def send(window: Window, gesture: Gesture) -> None:
    """Input that the page cannot take is lost, as it would be in any browser."""
    try:
        with suppress(PlaywrightError, DocumentGone, page_input.Undeliverable):
            async with window.tab.patience(STUCK_SECONDS):
                await _send(window, gesture)
    except TimeoutError:
        raise PageStuck("the page did not take the input") from None


async def _send(window: Window, gesture: Gesture) -> None:
    mouse, keyboard = window.tab.page.mouse, window.tab.page.keyboard
    if isinstance(gesture, Move | Button | Wheel):
        await mouse.move(gesture.x, gesture.y)
    match gesture:
        case Button():
            await (mouse.down if gesture.down else mouse.up)(button=gesture.button, click_count=gesture.clicks)
        case Wheel():
            await mouse.wheel(gesture.across, gesture.down)
        case Key():
            await keyboard.press(gesture.key)
        case Text():
            await (keyboard.type if len(gesture.text) == 1 else keyboard.insert_text)(gesture.text)
        case Choice():
            page = window.as_page((await window.read()).snapshot)
            if field := (await hit_at(window.tab, gesture.x, gesture.y)).node_on(page):
                await page_input.send(window, page_input.Order(Action(Verb.CHOOSE, value=gesture.label), field))
        case Travel():
            await page_input.send(window, page_input.Order(Action(_WAYS[gesture.way])))
