"""Adds a project's headers to the requests for its own origins. Playwright's way would send them to every host."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Browser
from playwright.async_api import Error as PlaywrightError

from proofpass.browser.traffic import Event
from proofpass.text.addresses import origin_of


@asynccontextmanager
async def sending_headers(
    browser: Browser,
    context_id: str,
    has_frame: Callable[[str], bool],
    origins: frozenset[str],
    headers: Mapping[str, str],
) -> AsyncIterator[None]:
    # On a session of the whole browser, so that a new tab's first requests have them too.
    cdp = await browser.new_browser_cdp_session()

    async def is_ours(frame: str) -> bool:
        with suppress(PlaywrightError):
            return has_frame(frame) or bool(
                (await cdp.send("Target.getTargetInfo", {"targetId": frame}))["targetInfo"]["browserContextId"]
                == context_id
            )
        return False

    async def on_paused(event: Event) -> None:
        answer, request = {"requestId": event["requestId"]}, event["request"]
        if origin_of(request["url"]) in origins and await is_ours(event["frameId"]):
            both = {name.lower(): value for name, value in (*request["headers"].items(), *headers.items())}
            answer["headers"] = [{"name": name, "value": value} for name, value in both.items()]
        with suppress(PlaywrightError):
            await cdp.send("Fetch.continueRequest", answer)

    cdp.on("Fetch.requestPaused", on_paused)
    await cdp.send("Fetch.enable", {"patterns": [{"urlPattern": "*"}]})
    try:
        yield
    finally:
        with suppress(PlaywrightError):
            await cdp.detach()
