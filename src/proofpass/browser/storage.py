"""Gives a new context a login's local storage through its own first tab.

Playwright would open a second tab for that, and a tab is the dearest part of a short run.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from playwright.async_api import Page, Route

State = Mapping[str, Any]
_PLAIN = ("origin", "localStorage")
_STORE = "(entries) => { for (const { name, value } of entries) localStorage.setItem(name, value); }"


def split(state: State | None) -> tuple[State | None, Sequence[State]]:
    """What is left to Playwright, and the origins that have local storage and nothing else."""
    origins = state.get("origins", ()) if state else ()
    if not state or any(value for origin in origins for key, value in origin.items() if key not in _PLAIN):
        return state, ()
    return {**state, "origins": []}, [origin for origin in origins if origin.get("localStorage")]


async def restore(page: Page, origins: Sequence[State]) -> None:
    """Leaves the tab blank. No request reaches the app."""

    async def answer(route: Route) -> None:
        await route.fulfill(content_type="text/html", body='<link rel="icon" href="data:,">')

    await page.route("**/*", answer)
    for origin in origins:
        await page.goto(origin["origin"], wait_until="commit")
        await page.evaluate(_STORE, origin["localStorage"])
    await page.goto("about:blank", wait_until="commit")
    await page.unroute("**/*")
