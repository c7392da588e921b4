"""One tab over the DevTools protocol: its frames, their isolated worlds, and what it reports."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import structs
from playwright.async_api import CDPSession
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page as PlaywrightPage

from proofpass.browser import meddling
from proofpass.browser.arrivals import Arrivals
from proofpass.browser.errors import BrowserLost, DocumentGone, PageStuck, PageTooLarge
from proofpass.browser.readings import FrameReading, TabReading, was_loaded, with_unread
from proofpass.browser.reports import PageErrors, Reports, exception_text
from proofpass.browser.sources import OBSERVER
from proofpass.browser.traffic import REPLIES, WATCHING, Event, Traffic
from proofpass.browser.workers import Workers
from proofpass.page.snapshot import Frame, Snapshot
from proofpass.record.actions import Dialog, LateChange

STUCK_SECONDS = 30.0
WORLD = "proofpass"
# A navigation that is asked for and never starts was a download, another program's link, or cancelled.
_NAVIGATION_START_SECONDS = 0.5


@dataclass
class _Frame:
    parent: str
    document: str = ""
    world: int = 0
    owner_key: int = 0
    cut_document: str = ""
    """One whose markup did not all arrive."""
    loading_until: float = 0.0


class Tab:
    def __init__(
        self, page: PlaywrightPage, cdp: CDPSession, traffic: Traffic, reports: Reports, wake: Callable[[], None]
    ) -> None:
        self.page, self._cdp, self._traffic, self._reports, self._wake = page, cdp, traffic, reports, wake
        self.main = ""
        self.lost = ""
        """Why it will never answer again."""
        self._waits: set[asyncio.Timeout] = set()
        self.navigations = 0
        self._frames: dict[str, _Frame] = {}
        self._frame_of_document: dict[str, str] = {}
        self._errors = PageErrors(reports)
        self._arrivals = Arrivals()
        self._tasks: set[asyncio.Task[None]] = set()
        self._meddler: meddling.Meddler | None = None
        self.workers = Workers(traffic, self.send, self._spawn)

    async def attach(self) -> None:
        handlers: dict[str, Callable[[Event], None]] = {
            **self._traffic.handlers(self.send, self._spawn),
            **self.workers.handlers(),
            "Runtime.executionContextCreated": self._on_world,
            "Runtime.executionContextDestroyed": self._on_world_gone,
            "Runtime.bindingCalled": self._on_report,
            "Runtime.exceptionThrown": self._errors.on_exception,
            "Runtime.consoleAPICalled": self._errors.on_console,
            "Page.frameAttached": lambda event: self._learn(event["frameId"], event["parentFrameId"]),
            "Page.frameDetached": self._on_detached,
            "Page.frameNavigated": self._on_navigated,
            "Page.frameRequestedNavigation": self._on_navigation_requested,
            "Page.frameStartedLoading": lambda event: self._set_loading(event["frameId"], float("inf")),
            "Page.frameStoppedLoading": lambda event: self._set_loading(event["frameId"], 0),
            "Page.navigatedWithinDocument": self._on_moved_within,
            "Page.windowOpen": self._on_window_open,
            "Network.loadingFailed": self._on_failed,
            "Fetch.requestPaused": self._on_paused,
        }
        for name, handler in (*handlers.items(), *self._arrivals.handlers().items()):
            self._cdp.on(name, handler)
        self.page.on("crash", lambda _: self.abandon("the tab crashed"))
        tree: Any
        tree, *_ = await asyncio.gather(
            self.send("Page.getFrameTree"),
            self.send("Page.enable"),
            self.send("Runtime.enable"),
            self.send("Runtime.addBinding", {"name": "proofpassReport", "executionContextName": WORLD}),
            self.send(
                "Page.addScriptToEvaluateOnNewDocument",
                {"source": OBSERVER, "worldName": WORLD, "runImmediately": True},
            ),
            self.send("Network.enable", WATCHING),
            self.send("Fetch.enable", REPLIES),
            self.workers.watch(),
        )
        self.main = tree["frameTree"]["frame"]["id"]
        self._learn_tree(tree["frameTree"])

    async def admit(self, meddler: meddling.Meddler) -> None:
        """From here on, it sees the tab's documents and script-made requests before anyone else."""
        if self._meddler is not meddler:
            self._meddler = meddler
            self._cdp.on("Network.responseReceivedExtraInfo", lambda event: meddling.tell_cookies(event, meddler))
            await self.send("Fetch.enable", {"patterns": meddling.PATTERNS})

    def _on_failed(self, event: Event) -> None:
        self._traffic.on_failed(event)
        for frame in self._frames.values():
            # A document has the id of its request.
            if frame.document == event["requestId"]:
                frame.cut_document = frame.document

    def _on_paused(self, event: Event) -> None:
        if self._meddler:
            self._spawn(meddling.meddle(event, self._meddler, self._traffic, self.send))
        else:
            self._spawn(self._traffic.on_paused(event, self.send))

    async def send(self, method: str, parameters: Event | None = None, patience: float = 0) -> Event:
        patience = patience or STUCK_SECONDS
        try:
            async with self.patience(patience):
                return await self._cdp.send(method, parameters)
        except TimeoutError:
            raise PageStuck(f"the page did not answer for {patience:.0f} s") from None
        except PlaywrightError as error:
            raise DocumentGone(error.message) from None

    @asynccontextmanager
    async def patience(self, seconds: float) -> AsyncIterator[None]:
        """A timeout that ends at once, in `BrowserLost`, when the tab is abandoned."""
        if self.lost:
            raise BrowserLost(self.lost)
        wait = asyncio.timeout(seconds)
        try:
            async with wait:
                self._waits.add(wait)
                yield
        except TimeoutError:
            if self.lost:
                raise BrowserLost(self.lost) from None
            raise
        finally:
            self._waits.discard(wait)

    def abandon(self, why: str) -> None:
        self.lost = self.lost or why
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(0)
        self._wake()

    async def call(self, frame: str, function: str, *arguments: object, patience: float = 0) -> Any:
        """Calls a function of `scripts/` in a frame's isolated world."""
        return await self.run(frame, f"proofpass.{function}", *arguments, patience=patience)

    async def run(self, frame: str, source: str, *arguments: object, patience: float = 0) -> Any:
        """Calls the function that `source` evaluates to, in a frame's isolated world."""
        return (await self._evaluate(frame, source, arguments, patience, by_value=True)).get("value")

    async def handle(self, frame: str, key: int) -> str:
        element = await self._evaluate(frame, "proofpass.elementOf", (key,), STUCK_SECONDS, by_value=False)
        if "objectId" not in element:
            raise DocumentGone("the element has gone")
        return str(element["objectId"])

    async def _evaluate(
        self, frame: str, function: str, arguments: object, patience: float, *, by_value: bool
    ) -> Event:
        world = self._frames[frame].world if frame in self._frames else 0
        if not world:
            world = await self._make_world(frame)
        call = {"expression": f"({function})(...{json.dumps(arguments)})", "contextId": world}
        answer = await self.send(
            "Runtime.evaluate", {**call, "awaitPromise": True, "returnByValue": by_value}, patience
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(f"reading the page failed: {exception_text(answer['exceptionDetails'], lines=3)}")
        return dict(answer["result"])

    async def _make_world(self, frame: str) -> int:
        """For a document that the browser made without running our script, such as an empty frame."""
        made = await self.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": WORLD})
        await self.send("Runtime.evaluate", {"expression": OBSERVER, "contextId": made["executionContextId"]})
        return int(made["executionContextId"])

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        async def quietly() -> None:
            # The request may have been cancelled, or the tab closed, in the meantime.
            with suppress(DocumentGone, BrowserLost, PageStuck):
                await work

        task = asyncio.create_task(quietly())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _learn(self, frame: str, parent: str) -> None:
        self._frames.setdefault(frame, _Frame(parent)).parent = parent

    def _learn_tree(self, tree: Event) -> None:
        frame = tree["frame"]
        self._learn(frame["id"], frame.get("parentId", ""))
        self._frames[frame["id"]].document = self._frames[frame["id"]].document or frame["loaderId"]
        for child in tree.get("childFrames", ()):
            self._learn_tree(child)

    def _on_world(self, event: Event) -> None:
        context = event["context"]
        self._errors.new_worlds.add(context["id"])
        if context["name"] == WORLD:
            self._frames.setdefault(context["auxData"]["frameId"], _Frame("")).world = context["id"]
            self.share_clipboard()

    def share_clipboard(self) -> None:
        """Each frame has a copy of it, since a paste cannot wait."""

        async def tell(frame: str) -> None:
            await self.run(frame, "(held) => globalThis.proofpass?.holdClipboard(held)", contents)

        contents = self._reports.clipboard.contents
        for name in [name for name, frame in self._frames.items() if frame.world] if contents else ():
            self._spawn(tell(name))

    def _on_world_gone(self, event: Event) -> None:
        for frame in self._frames.values():
            if frame.world == event["executionContextId"]:
                frame.world = 0

    def _on_detached(self, event: Event) -> None:
        if event.get("reason") != "swap":
            self._frames.pop(event["frameId"], None)
            self._traffic.on_document_replaced(event["frameId"])
            self._arrivals.on_document_replaced(event["frameId"])

    def _on_navigated(self, event: Event) -> None:
        frame = event["frame"]
        if "parentId" not in frame:
            self._reports.forwarding = 0
            for other in [known for known in self._frames if known != frame["id"]]:
                self._on_detached({"frameId": other})
        self._learn(frame["id"], frame.get("parentId", ""))
        self._frames[frame["id"]].document = frame["loaderId"]
        self._traffic.on_document_replaced(frame["id"], frame["loaderId"])
        self._arrivals.on_document_replaced(frame["id"], frame["loaderId"])
        self.navigations += 1

    def _on_navigation_requested(self, event: Event) -> None:
        frame = self._frames.get(event["frameId"])
        if event["disposition"] != "currentTab":
            self._on_window_open(event)
        elif frame and not frame.loading_until > time.monotonic():
            self._set_loading(event["frameId"], time.monotonic() + _NAVIGATION_START_SECONDS)

    def _on_moved_within(self, event: Event) -> None:
        if (frame := self._frames.get(event["frameId"])) and frame.loading_until != float("inf"):
            frame.loading_until = 0

    def _set_loading(self, frame: str, until: float) -> None:
        if frame in self._frames:
            self._frames[frame].loading_until = until
            self.navigations += 1
            self._wake()

    def _on_window_open(self, event: Event) -> None:
        if event["url"].startswith(("http", "about:", "blob:")) or not event["url"]:
            self._reports.popup_due = time.monotonic() + 5

    def _on_report(self, event: Event) -> None:
        kind, detail = msgspec.json.decode(event["payload"], type=tuple[str, msgspec.Raw])
        if kind == "received":
            self._reports.received = True
        elif kind == "reading":
            later = asyncio.get_running_loop().time() + STUCK_SECONDS
            for wait in (wait for wait in self._waits if not (wait.expired() or self.lost)):
                wait.reschedule(max(wait.when() or 0, later))
        elif kind == "swallowed":
            if self._meddler:
                self._meddler.on_input_swallowed()
        elif kind == "unloading":
            self._errors.unloading_line = msgspec.json.decode(detail, type=int | None)
        elif kind == "heeded":
            address, body = msgspec.json.decode(detail, type=tuple[str, bool])
            self._traffic.on_heeded(address, body=body)
        elif kind == "sending":
            self._traffic.sockets.on_sending(*msgspec.json.decode(detail, type=tuple[str, bool, int | None]))
        elif kind == "copied":
            self._reports.clipboard.hold(msgspec.json.decode(detail, type=dict[str, str]))
            self._reports.other.append("clipboard")
        elif kind == "late":
            self._reports.late_changes.append(msgspec.json.decode(detail, type=LateChange))
        elif kind == "forwarding":
            self._reports.forwarding = max(0, self._reports.forwarding + msgspec.json.decode(detail, type=int))
            self._wake()
        elif kind == "glimpse":
            # A frame cannot tell whether the page that embeds it shows it.
            shown = (self._frames.get(name) for name in (self.main, *self.frames()))
            if any(frame and frame.world == event["executionContextId"] for frame in shown):
                self._reports.glimpses.append(msgspec.json.decode(detail, type=Frame))
        elif not any(dialog.kind == kind for dialog in self._reports.dialogs):
            # The browser shows the complaint of the first invalid field alone.
            self._reports.dialogs.append(Dialog(kind, msgspec.json.decode(detail, type=str), accepted=True))

    def begin_action(self) -> frozenset[str]:
        """Returns the documents that are there now, and so can be acted on."""
        self._errors.begin_action()
        return frozenset(frame.document for frame in self._frames.values())

    def loading(self) -> list[str]:
        return [name for name, frame in self._frames.items() if frame.loading_until > time.monotonic()]

    async def stays_still(self, seconds: float) -> bool:
        """Whether nothing in any of its frames, shown or not, is due within this time. It watches for a moment."""
        before = self._arrivals.begun, self.navigations
        if self._arrivals or self.workers or self.loading():
            return False
        try:
            still = await asyncio.gather(*(self.call(frame, "staysStill", seconds * 1000) for frame in self._frames))
        except DocumentGone:
            return False
        return all(still) and not self.workers and before == (self._arrivals.begun, self.navigations)

    def stop_waiting_for_load(self) -> None:
        for frame in self._frames.values():
            frame.loading_until = 0

    def forget_requests(self) -> None:
        for name in self._frames:
            self._traffic.on_document_replaced(name)

    def frame_of(self, document: str) -> str:
        if document not in self._frame_of_document:
            raise DocumentGone("its document has gone")
        return self._frame_of_document[document]

    def frames(self) -> list[str]:
        return list(self._frame_of_document.values())

    def embedding(self, frame: str) -> tuple[str, int] | None:
        """The frame that embeds this one, and the key of the element that does."""
        known = self._frames.get(frame)
        return (known.parent, known.owner_key) if known and known.parent else None

    async def read(self, settings: Event, quiet_seconds: float | None) -> TabReading:
        """Reads every frame that is shown, each once it is quiet or the time is up."""
        limit = None if quiet_seconds is None else max(quiet_seconds, 0) * 1000
        frames: list[Frame] = []
        readings: list[FrameReading] = []
        documents: dict[str, str] = {}

        async def read_frame(name: str, host: tuple[int, int] | None) -> None:
            text = await self.call(name, "observe", settings, limit, patience=STUCK_SECONDS + (quiet_seconds or 0))
            reading = msgspec.json.decode(text, type=FrameReading)
            if reading.excess:
                raise PageTooLarge(f"the page {reading.excess}")
            at = len(frames)
            readings.append(reading)
            frames.append(structs.replace(reading.frame, host=host))
            documents[reading.frame.document] = name
            unread = {node.key for node in reading.frame.nodes if node.tag in ("iframe", "frame")}
            for child in [child for child, frame in self._frames.items() if frame.parent == name] if unread else ():
                with suppress(DocumentGone, KeyError):
                    if (key := await self._owner_key(child)) in unread:
                        await read_frame(child, (at, key))
                        if was_loaded(next(frame for frame in frames if frame.host == (at, key))):
                            unread.discard(key)
            if (known := self._frames.get(name)) and known.document and known.cut_document == known.document:
                unread |= {node.key for node in reading.frame.nodes[:1]}
            frames[at] = with_unread(frames[at], unread)

        await read_frame(self.main, None)
        self._frame_of_document = documents
        waiting = [reading.waiting for reading in readings if reading.waiting]
        return TabReading(Snapshot(tuple(frames)), [reading.activity for reading in readings], waiting)

    async def _owner_key(self, name: str) -> int:
        frame = self._frames[name]
        if not frame.owner_key:
            owner = await self.send("DOM.getFrameOwner", {"frameId": name})
            world = self._frames[frame.parent].world or await self._make_world(frame.parent)
            found = await self.send(
                "DOM.resolveNode", {"backendNodeId": owner["backendNodeId"], "executionContextId": world}
            )
            element = {"objectId": found["object"]["objectId"]}
            call = {**element, "functionDeclaration": "proofpass.keyOf", "arguments": [element], "returnByValue": True}
            frame.owner_key = (await self.send("Runtime.callFunctionOn", call))["result"]["value"]
        return frame.owner_key
