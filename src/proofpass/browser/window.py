"""One run's browser context: its tabs, and waiting until the current one has settled."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext, Download
from playwright.async_api import Dialog as PlaywrightDialog
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as PlaywrightPage

from proofpass.browser import storage
from proofpass.browser.errors import BrowserLost, DocumentGone, PageStuck
from proofpass.browser.headers import sending_headers
from proofpass.browser.launch import Chromium, close_quietly
from proofpass.browser.profile import Profile
from proofpass.browser.readings import Activity, TabReading
from proofpass.browser.relay import open_relay
from proofpass.browser.reports import Reports
from proofpass.browser.sources import SHIM
from proofpass.browser.tab import STUCK_SECONDS, Tab
from proofpass.browser.traffic import Traffic
from proofpass.browser.trust import Trust
from proofpass.page.snapshot import Snapshot
from proofpass.page.tree import Page
from proofpass.record.actions import Answer, Dialog, Origin
from proofpass.record.redaction import Redactor
from proofpass.record.undeclared import Undeclared
from proofpass.text.addresses import origin_of, path_of

LOAD_SECONDS = 30.0
_MOST_TABS = 10
_MOST_DIALOGS = 20
# Requests that end without an event, like a body that is never read, are noticed this late at most.
_RECHECK_SECONDS = 0.05
_MOMENT_SECONDS = 0.05


@dataclass(frozen=True)
class View:
    """The current tab, as read at one moment."""

    page: Page
    waiting_for: tuple[str, ...]
    """What had not finished; empty for a settled page."""
    activities: list[Activity]
    left_over: tuple[str, ...] = ()
    """Requests from loading the page that are still open."""


class Window:
    def __init__(
        self, context: BrowserContext, origins: frozenset[str], redactor: Redactor, ignores: Callable[[str, str], bool]
    ) -> None:
        self._context, self._origins, self.redactor, self._ignores = context, origins, redactor, ignores
        self._woken = asyncio.Event()
        self.traffic = Traffic(self._woken.set, redactor.text)
        self.undeclared = Undeclared()
        self.reports = Reports()
        self.reports.clipboard.on_change = self._share_clipboard
        self.tabs: list[Tab] = []
        self.answer: Answer | None = None
        """How to answer the next confirmation or prompt."""
        self.refuses: Callable[[str], bool] | None = None
        """Which questions must not be agreed to, whatever the answer."""
        self.selectors: tuple[str, ...] = ()
        self.step, self.patience = 0, 0.0
        """The position of the step in hand, and how many seconds its outcome may take."""
        self._adopting: set[asyncio.Task[None]] = set()
        self._lost = ""
        self._latest: tuple[Tab, float, Snapshot] | None = None

    @property
    def tab(self) -> Tab:
        if self._lost or not self.tabs or self.tabs[-1].lost:
            raise BrowserLost(self._lost or (self.tabs[-1].lost if self.tabs else "the last tab was closed"))
        return self.tabs[-1]

    async def start(self, stored: Sequence[storage.State] = ()) -> str:
        """Opens the first tab, and returns the id of the context."""
        self._context.on("close", lambda _: self.lose("the browser closed or was killed"))
        self._context.on("dialog", self._on_dialog)
        _, page = await asyncio.gather(self._context.add_init_script(SHIM), self._context.new_page())
        if stored:
            await storage.restore(page, stored)
        tab = await self._adopt(page)
        if stored:
            await tab.send("Page.resetNavigationHistory")
        self._context.on("page", self._on_popup)
        return str((await tab.send("Target.getTargetInfo"))["targetInfo"]["browserContextId"])

    def lose(self, why: str) -> None:
        self._lost = self._lost or why
        for tab in self.tabs:
            tab.abandon(self._lost)
        self._woken.set()

    def admits(self, address: str) -> bool:
        origin = origin_of(address)
        allowed = not origin or origin in self._origins or origin.replace("https:", "http:", 1) in self._origins
        if not allowed:
            self.reports.refused_address, self.reports.popup_due = address, 0
        return allowed

    async def _adopt(self, page: PlaywrightPage) -> Tab:
        tab = Tab(page, await self._context.new_cdp_session(page), self.traffic, self.reports, self._woken.set)
        await tab.attach()
        page.on("close", lambda _: self._on_closed(tab))
        page.on("download", self._on_download)
        self.tabs.append(tab)
        return tab

    def _on_popup(self, page: PlaywrightPage) -> None:
        if len(self.tabs) + len(self._adopting) >= _MOST_TABS:
            return self.lose(f"the page opened more than {_MOST_TABS} tabs")
        task = asyncio.create_task(self._follow(page))
        self._adopting.add(task)
        task.add_done_callback(self._adopting.discard)
        return None

    async def _follow(self, page: PlaywrightPage) -> None:
        self.reports.other.append("tab")
        page.on("download", self._on_download)
        with suppress(PlaywrightError, DocumentGone, PageStuck, BrowserLost, TimeoutError):
            await self._adopt(page)
            # What it requested before we were attached is known to Playwright alone.
            async with asyncio.timeout(LOAD_SECONDS):
                await page.wait_for_load_state("load")
                for request in await page.requests():
                    if request.resource_type in ("xhr", "fetch"):
                        await request.response()
        self.reports.popup_due = 0
        self._woken.set()

    def _on_closed(self, tab: Tab) -> None:
        if tab in self.tabs:
            self.tabs.remove(tab)
            tab.forget_requests()
            self.reports.other.append("tab")
        self._woken.set()

    def _share_clipboard(self) -> None:
        for tab in self.tabs:
            tab.share_clipboard()

    def _on_download(self, download: Download) -> None:
        self.traffic.downloads.take(download)
        self.reports.other.append(f"download {download.suggested_filename}")
        self.reports.popup_due = 0

    async def _on_dialog(self, dialog: PlaywrightDialog) -> None:
        asks = dialog.type in ("confirm", "prompt")
        answer = (self.answer or Answer(accept=False)) if asks else Answer(accept=True)
        if asks and self.refuses and self.refuses(dialog.message):
            answer = Answer(accept=False)
        if len(self.reports.dialogs) >= _MOST_DIALOGS:
            return self.lose(f"the page opened more than {_MOST_DIALOGS} dialogs in a row")
        self.reports.dialogs.append(Dialog(dialog.type, dialog.message, answer.accept, not asks or bool(self.answer)))
        with suppress(PlaywrightError):
            typed = self.redactor.reveal(answer.text) or dialog.default_value
            await (dialog.accept(typed) if answer.accept else dialog.dismiss())
        return None

    def begin_action(self, *, loads: bool) -> None:
        documents = frozenset().union(*(tab.begin_action() for tab in self.tabs))
        self.traffic.begin_action(frozenset() if loads else documents, self.step, self.patience)
        self.reports.received = False

    def as_page(self, snapshot: Snapshot) -> Page:
        return Page(self.redactor.snapshot(snapshot))

    def _busy_with(self) -> Iterator[str]:
        """Lazy, since it is asked at every event of a page that may be loading hundreds of files."""
        tab = self.tab
        for item in self.traffic.awaited():
            if not self._ignores(item.url, tab.page.url):
                yield f"{item.method} {path_of(item.url)}"
        yield from ["the page to load"] if tab.loading() else []
        yield from ["a socket reply"] if self.traffic.sockets.is_talking() or self.traffic.polls.is_talking() else []
        yield from ["a new tab"] if self._adopting or self.reports.popup_due > time.monotonic() else []
        yield from self.traffic.downloads.pending()

    def _is_busy(self) -> bool:
        return bool(self.tab.loading()) or any(True for _ in self._busy_with())

    def _awaits_document(self) -> bool:
        awaited = self.traffic.awaited()
        return bool(self._adopting) or any(item.kind == "document" and item.frame == self.tab.main for item in awaited)

    async def _doze(self, seconds: float) -> None:
        self._woken.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()

    async def wait_until(self, is_so: Callable[[], bool], seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (is_so() or self._lost) and time.monotonic() < deadline:
            await self._doze(_RECHECK_SECONDS)

    async def outwait_polls(self, seconds: float, *, any_read: bool) -> bool:
        """A first poll looks like a read that hangs, until it is answered. Returns whether all that hung were polls."""
        suspects, traffic = self.traffic.polls.suspects(any_read=any_read), self.traffic
        hanging = [
            item
            for item in (*traffic.awaited(), *traffic.left_over())
            if not self._ignores(item.url, self.tab.page.url)
        ]
        suspects = [each for each in suspects if each.exchange in hanging]
        if not suspects or len(suspects) < len(hanging):
            return False

        def has_shown() -> bool:
            traffic.polls.review()
            outcomes = [each.is_poll() for each in suspects]
            return False in outcomes or None not in outcomes

        await self.wait_until(has_shown, max(seconds, *(each.may_be_held_for() for each in suspects)))
        return all(each.is_poll() for each in suspects)

    async def before_leaving(self) -> None:
        """Holds a navigation back, as a slow server would, until the page has sent what earlier actions left due."""
        await self.wait_until(
            lambda: not (self.reports.forwarding or self.traffic.has_earlier_write_open()), self.patience
        )

    async def run_timers_forward(self, which: str, seconds: float) -> bool:
        """Those of the `steps`, or `all`, that are due within this time. Returns whether a step's ran."""
        ran = False
        for tab in list(self.tabs):
            for frame in tab.frames() or [tab.main]:
                with suppress(DocumentGone):
                    patience = STUCK_SECONDS + seconds
                    ran |= await tab.call(frame, "runTimersForward", which, seconds * 1000, patience=patience)
            await tab.workers.run_timers_forward(seconds)
        return ran

    async def settle(self, seconds: float) -> View:
        """Waits until what the last action set off has finished, or the time is up, and reads the page."""
        began = time.monotonic()
        deadline, progress = began + seconds, self._progress()
        while True:
            now = time.monotonic()
            arriving = self.tab.main in self.tab.loading() and progress != self._progress()
            progress = self._progress()
            if (arriving or self._awaits_document()) and now < began + LOAD_SECONDS:
                # A slow server must not use up the time that the new page has to settle.
                deadline = max(deadline, now + seconds)
            if now < deadline and self._is_busy():
                await self._doze(_RECHECK_SECONDS)
                continue
            busy = list(self._busy_with())
            if self._awaits_document():
                with suppress(DocumentGone):
                    await self.tab.send("Page.stopLoading")
            elif busy:
                busy = self._give_up_on_loading()
            tab, mark = self.tab, self._progress()
            try:
                reading = await self.read(deadline - now)
            except DocumentGone:
                if now > deadline + STUCK_SECONDS:
                    raise PageStuck("the page kept replacing itself") from None
                await self._doze(_RECHECK_SECONDS)
                continue
            undisturbed = tab is self.tab and mark == self._progress() and not self._is_busy()
            if undisturbed or now >= deadline:
                waiting = (*busy, *self._busy_with(), *reading.waiting)
                left_over = tuple(path_of(item.url) for item in self.traffic.left_over())
                return View(
                    self.as_page(reading.snapshot), tuple(dict.fromkeys(waiting)), reading.activities, left_over
                )

    def _progress(self) -> tuple[int, int]:
        return self.traffic.changes, self.tab.navigations

    def _give_up_on_loading(self) -> list[str]:
        """A picture, frame or read that hangs while a page loads does not stop the test. Returns what still does."""
        self.traffic.polls.on_time_up()
        for item in self.traffic.awaited():
            item.left_over = item.origin is Origin.LOAD
        self.tab.stop_waiting_for_load()
        return list(self._busy_with())

    async def read(
        self, quiet_seconds: float | None = None, *, all_boxes: bool = False, whole: object = None
    ) -> TabReading:
        """The current tab, with its secrets still in it. `whole` names the sweeps whose rows to put in."""
        tab, settings = self.tab, {"selectors": self.selectors, "allBoxes": all_boxes or bool(self.redactor)}
        timing = {"step": self.step, "patience": self.patience * 1000}
        reading = await tab.read({**settings, **timing, "whole": whole}, quiet_seconds)
        self._latest = (tab, time.monotonic(), reading.snapshot) if self.redactor and not whole else None
        return reading

    def just_read(self) -> Snapshot | None:
        """Where there are secrets: the last reading, if it is of this moment."""
        if self._latest is None:
            return None
        tab, when, snapshot = self._latest
        return snapshot if tab is self.tab and time.monotonic() - when < _MOMENT_SECONDS else None

    async def stays_still(self, seconds: float) -> bool:
        """Whether the page is certain not to change by itself within this time."""

        def may_be_told() -> bool:
            return self.traffic.listens or len(self.tabs) > 1 or self._is_busy()

        return not may_be_told() and await self.tab.stays_still(seconds) and not may_be_told()

    async def own_timers_left(self) -> float:
        """The seconds until the one-shot timers that the last action or the load has set will all have run."""
        with suppress(DocumentGone):
            return float(await self.tab.call(self.tab.main, "ownTimersLeft"))
        return 0.0

    async def wait_for_change(self, seconds: float) -> None:
        """Returns when the page changes, or after this long."""
        with suppress(DocumentGone):
            await self.tab.call(self.tab.main, "nextChange", max(seconds, 0) * 1000)

    async def state(self) -> dict[str, Any]:
        """The cookies and storage with which another context would be signed in as this one is."""
        try:
            async with self.tab.patience(STUCK_SECONDS):
                return dict(await self._context.storage_state(indexed_db=True))
        except TimeoutError:
            raise PageStuck("the page did not give up its storage") from None

    async def mark_in_trace(self, title: str) -> None:
        """Input goes round Playwright, so a trace would otherwise hold neither the steps nor their pages."""
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(STUCK_SECONDS):
                await self._context.tracing.group(title)
                await self.tab.page.evaluate("0")
                await self._context.tracing.group_end()

    def has_frame(self, frame: str) -> bool:
        return any(frame == tab.main or tab.embedding(frame) for tab in self.tabs)


@asynccontextmanager
async def open_window(
    chromium: Chromium,
    origins: frozenset[str],
    redactor: Redactor,
    ignores: Callable[[str, str], bool],
    profile: Profile | None = None,
    trace: Path | None = None,
) -> AsyncIterator[Window]:
    """`ignores` says, of an address and the page that asks for it, that it is not worth waiting for."""
    profile = profile or Profile()
    state, stored = storage.split(profile.state)
    async with AsyncExitStack() as closing:
        trust = Trust()
        if profile.authorities and not profile.ignore_https_errors:
            relay = open_relay(profile.authorities, chromium.proxy, trust.on_verified)
            profile = replace(profile, relay=await closing.enter_async_context(relay))
        try:
            async with chromium.patience():
                context = await chromium.new_context(replace(profile, state=state))
                closing.push_async_callback(close_quietly, context)
                if trace:
                    await context.tracing.start(screenshots=True, snapshots=True)
                    closing.push_async_callback(_save_trace, context, trace)
                window = Window(context, origins, redactor, ignores)
                window.traffic.trust = trust
                context_id = await window.start(stored)
                if profile.headers:
                    adding = sending_headers(
                        await chromium.ready(), context_id, window.has_frame, profile.home, profile.headers
                    )
                    await closing.enter_async_context(adding)
        except (PlaywrightError, DocumentGone) as error:
            raise BrowserLost(f"no tab could be opened: {str(error).splitlines()[0]}") from None
        chromium.admits[context_id], chromium.before_leaving[context_id] = window.admits, window.before_leaving
        context.on("close", lambda _: chromium.forget(context_id))
        chromium.on_loss.add(window.lose)
        closing.callback(chromium.on_loss.discard, window.lose)
        yield window


async def _save_trace(context: BrowserContext, file: Path) -> None:
    with suppress(PlaywrightError, TimeoutError):
        async with asyncio.timeout(STUCK_SECONDS):
            await context.tracing.stop(path=file)
