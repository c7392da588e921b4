"""Follows a tab's web workers, shared workers and service workers, whose requests the tab does not report."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from proofpass.browser.errors import DocumentGone
from proofpass.browser.sources import WORKER_SHIM
from proofpass.browser.traffic import REPLIES, WATCHING, Event, Send, Spawn, Traffic
from proofpass.record.actions import PAGE_WAS_LEFT

_ANSWER_SECONDS = 5.0


class _Worker:
    """Playwright has no session for a worker, so its messages travel inside the tab's."""

    def __init__(self, session: str, to_tab: Send, traffic: Traffic, spawn: Spawn) -> None:
        self._session, self._to_tab, self._ids = session, to_tab, count(1)
        self._answers: dict[int, asyncio.Future[Event]] = {}
        self._handlers = traffic.handlers(self.send, spawn)
        self._requests: set[str] = set()

    async def send(self, method: str, parameters: Event) -> Event:
        number = next(self._ids)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        message = json.dumps({"id": number, "method": method, "params": parameters})
        try:
            await self._to_tab("Target.sendMessageToTarget", {"sessionId": self._session, "message": message})
            async with asyncio.timeout(_ANSWER_SECONDS):
                answered = await answer
        except TimeoutError:
            raise DocumentGone("a worker did not answer") from None
        finally:
            del self._answers[number]
        if "result" not in answered:
            raise DocumentGone(str(answered.get("error", "a worker has gone")))
        return dict(answered["result"])

    def receive(self, message: Event) -> None:
        if (answer := self._answers.get(message.get("id", 0))) and not answer.done():
            answer.set_result(message)
        elif handler := self._handlers.get(message.get("method", "")):
            self._requests.add(message["params"]["requestId"])
            handler(message["params"])

    def give_up(self) -> None:
        for number in self._answers:
            self.receive({"id": number})
        for request in self._requests:
            self._handlers["Network.loadingFailed"]({"requestId": request, "errorText": PAGE_WAS_LEFT})


class Workers:
    def __init__(self, traffic: Traffic, send: Send, spawn: Spawn) -> None:
        self._traffic, self._send, self._spawn = traffic, send, spawn
        self._workers: dict[str, _Worker] = {}

    def __len__(self) -> int:
        return len(self._workers)

    def handlers(self) -> dict[str, Callable[[Event], None]]:
        return {
            "Target.targetCreated": lambda event: self._spawn(self._attach(event["targetInfo"])),
            "Target.attachedToTarget": self._on_attached,
            "Target.detachedFromTarget": self._on_detached,
            "Target.receivedMessageFromTarget": self._on_message,
        }

    async def watch(self) -> None:
        kinds = [{"type": "worker"}, {"type": "service_worker"}]
        paused = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": False, "filter": kinds}
        await asyncio.gather(
            self._send("Target.setAutoAttach", paused),
            # A shared worker belongs to no tab, so it has to be looked for.
            self._send("Target.setDiscoverTargets", {"discover": True, "filter": [{"type": "shared_worker"}]}),
        )

    async def _attach(self, target: Event) -> None:
        own = (await self._send("Target.getTargetInfo", {}))["targetInfo"]
        is_ours = target.get("browserContextId") == own["browserContextId"]
        if is_ours and self._traffic.claim(target["targetId"]):
            await self._send("Target.attachToTarget", {"targetId": target["targetId"], "flatten": False})

    def _on_attached(self, event: Event) -> None:
        target = event["targetInfo"]
        worker = _Worker(event["sessionId"], self._send, self._traffic, self._spawn)
        calls: list[tuple[str, Event]] = []
        # Every tab of a site is given its service worker.
        if target["type"] != "service_worker" or self._traffic.claim(target["targetId"]):
            self._workers[event["sessionId"]] = worker
            calls += [("Network.enable", WATCHING), ("Runtime.evaluate", {"expression": WORKER_SHIM})]
            # A tab's own worker has its replies paused in the tab.
            calls += [("Fetch.enable", REPLIES)] * (target["type"] != "worker")
        self._traffic.on_worker_started(target["targetId"])
        for method, parameters in [*calls, ("Runtime.runIfWaitingForDebugger", {})]:
            self._spawn(_tell(worker, method, parameters))

    def _on_detached(self, event: Event) -> None:
        if worker := self._workers.pop(event["sessionId"], None):
            worker.give_up()
            self._traffic.on_worker_gone(event.get("targetId", ""))

    def _on_message(self, event: Event) -> None:
        if worker := self._workers.get(event["sessionId"]):
            worker.receive(json.loads(event["message"]))

    async def run_timers_forward(self, seconds: float) -> None:
        """Also lets each deal with the messages that it has been sent."""
        call = {"expression": f"proofpassForward({seconds * 1000})", "awaitPromise": True}
        await asyncio.gather(*(_tell(worker, "Runtime.evaluate", call) for worker in self._workers.values()))


async def _tell(worker: _Worker, method: str, parameters: Event) -> None:
    with suppress(DocumentGone):
        await worker.send(method, parameters)
