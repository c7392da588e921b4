"""Pictures of a tab as it is drawn, for a person to watch. They are no evidence, and nothing in them is masked."""

import asyncio
import base64
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError

from proofpass.browser.tab import Tab
from proofpass.browser.traffic import Event

_JPEG = {"format": "jpeg", "quality": 75}
_CLOSING_SECONDS = 1.0


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    width: float
    height: float
    """Of the viewport, in CSS pixels."""


@asynccontextmanager
async def screencast(tab: Tab, on_picture: Callable[[Picture], None]) -> AsyncIterator[None]:
    """On a session of its own, so that the tab's watching is left alone. A tab that has gone shows nothing."""
    cdp = None

    async def on_frame(event: Event) -> None:
        view = event["metadata"]
        scale = view["pageScaleFactor"] or 1
        on_picture(Picture(base64.b64decode(event["data"]), view["deviceWidth"] / scale, view["deviceHeight"] / scale))
        with suppress(PlaywrightError):
            assert cdp
            await cdp.send("Page.screencastFrameAck", {"sessionId": event["sessionId"]})

    try:
        with suppress(PlaywrightError):
            cdp = await tab.page.context.new_cdp_session(tab.page)
            cdp.on("Page.screencastFrame", on_frame)
            await cdp.send("Page.startScreencast", _JPEG)
        yield
    finally:
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                if cdp:
                    await cdp.detach()


async def still(tab: Tab) -> bytes:
    """A JPEG of the viewport. Raises `DocumentGone`."""
    return base64.b64decode((await tab.send("Page.captureScreenshot", {**_JPEG, "optimizeForSpeed": True}))["data"])
