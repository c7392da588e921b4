"""What audits and pictures share: scripts that are loaded only when needed, and holding the page still."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib.resources import files

from proofpass.browser.errors import DocumentGone
from proofpass.browser.tab import WORLD, Tab


class NoEvidence(Exception):
    """Why the page could not be audited or pictured, in words that follow "because"."""


@cache
def _source(paths: tuple[str, ...]) -> str:
    return "".join(f"(() => {{{files(__package__).joinpath(path).read_text('utf-8')}\n}})();" for path in paths)


async def load(tab: Tab, frame: str, name: str, *libraries: str) -> None:
    """Makes `proofpass.NAME` of `scripts/NAME.js` in the frame's isolated world, where no page policy applies."""
    if not await tab.call(frame, "hasOwnProperty", name):
        world = await tab.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": WORLD})
        script = {"expression": _source((*libraries, f"scripts/{name}.js")), "contextId": world["executionContextId"]}
        if "exceptionDetails" in await tab.send("Runtime.evaluate", script):
            raise NoEvidence(f"the script for {name} did not load")


@asynccontextmanager
async def held_still(tab: Tab) -> AsyncIterator[list[str]]:
    """Gives the frames that are shown, with no caret and no animation running."""
    frames, held = tab.frames(), []
    try:
        for frame in frames:
            await load(tab, frame, "staging")
            held.append(frame)
            if not await tab.call(frame, "staging.holdStill"):
                raise NoEvidence("a font was still loading")
        yield frames
    finally:
        for frame in held:
            # A new document has nothing to undo, and no script to do it with.
            with suppress(DocumentGone, RuntimeError):
                await tab.call(frame, "staging.release")
