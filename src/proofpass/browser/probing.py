"""Tries Playwright's own locators and assertions on the page of a run, without acting on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import expect

from proofpass.browser.errors import DocumentGone
from proofpass.browser.window import Window
from proofpass.page.tree import Node

_IDENTIFY = files(__package__).joinpath("scripts", "identify.js").read_text(encoding="utf-8")
_PATIENCE_MILLISECONDS = 400


@dataclass(frozen=True)
class Identity:
    place: str
    attributes: dict[str, str]


class Probe:
    """A `subject` is given Playwright's page, and returns a locator or that page."""

    def __init__(self, window: Window) -> None:
        self._window = window

    @property
    def tabs(self) -> tuple[int, int]:
        """Which tab is the current one, and how many there are."""
        page = self._window.tab.page
        return page.context.pages.index(page), len(page.context.pages)

    async def identify(self, node: Node) -> Identity | None:
        """None once it has left the page."""
        tab = self._window.tab
        try:
            handle = await tab.handle(tab.frame_of(node.identity[0]), node.raw.key)
            call = {"functionDeclaration": _IDENTIFY, "objectId": handle, "arguments": [{"objectId": handle}]}
            answer = await tab.send("Runtime.callFunctionOn", {**call, "returnByValue": True})
        except DocumentGone:
            return None
        if (found := answer["result"].get("value")) is None:
            return None
        hidden = self._window.redactor.text
        return Identity(found["place"], {name: hidden(value) for name, value in found["attributes"].items()})

    async def places(self, subject: Callable[[Any], Any]) -> list[str]:
        try:
            locator = subject(self._window.tab.page)
            return list(await locator.evaluate_all(f"(all) => all.map(\n{_IDENTIFY}).map(({{ place }}) => place)"))
        except PlaywrightError:
            return []

    async def counts(self, subjects: Callable[[Any], Mapping[str, Any]]) -> dict[str, int]:
        return {name: await locator.count() for name, locator in subjects(self._window.tab.page).items()}

    async def holds(
        self, subject: Callable[[Any], Any], matcher: str, arguments: Sequence[object], options: Mapping[str, object]
    ) -> bool:
        try:
            asserting = getattr(expect(subject(self._window.tab.page)), matcher)
            await asserting(*arguments, **options, timeout=_PATIENCE_MILLISECONDS)
        except (AssertionError, PlaywrightError):
            return False
        return True
