"""Watches a run's requests: which are still awaited, what set each off, and what the writes were answered."""

import base64
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from proofpass.browser.abridging import abridged
from proofpass.browser.downloads import Downloads
from proofpass.record.actions import LONGEST_ADDRESS, MOST_REQUESTS, Member, Origin, Request
from proofpass.text.addresses import has_part, path_of, without_query

Event = dict[str, Any]
Send = Callable[[str, Event], Awaitable[Event]]
Picker = Callable[[str], tuple[Member, ...]]

BACKGROUND_FRAME = "proofpassBackground"
_LARGEST_REPLY_READ = 10_000_000
_LARGEST_JSON_READ = 300_000
_MOST_JSON_READS = 12
_READS = ("GET", "HEAD", "OPTIONS")
_KINDS = {"Document": "document", "XHR": "fetch", "Fetch": "fetch", "Ping": "beacon", "Script": "", "Stylesheet": ""}
_STREAM_TYPE = re.compile(r"event-stream|ndjson|jsonl|json-seq|multipart/x-mixed|stream\+json|grpc")
_LONG_POLL = re.compile(
    r"(?<![a-z])(?:long-?poll(?:ing)?|poll(?:ing)?|socket\.io|sockjs|cometd?|signalr|message-bus)(?![a-z])"
)
_KEEP_ALIVE = re.compile(r"\d{0,2}|\{\}|.{0,60}(?:ping|pong|heartbeat).{0,60}", re.IGNORECASE | re.DOTALL)
_REPEATS_OF_A_POLL = 3
# A body that the page never reads never finishes loading, though all of it has come.
_UNREAD_BODY_SECONDS = 0.15
_STREAM_SECONDS, _STREAM_CHUNKS = 1.0, 4
# A socket has no "finished": its exchange is over after a pause, or when no reply comes.
_SOCKET_PAUSE_SECONDS, _SOCKET_REPLY_SECONDS, _SOCKET_EXCHANGE_SECONDS = 0.3, 2.0, 4.0


@dataclass
class Exchange:
    id: int
    method: str
    url: str
    kind: str
    origin: Origin
    began: float
    frame: str = ""
    document: str = ""
    writes: bool = False
    retry_of: int = 0
    status: int = 0
    failure: str = ""
    redirect: str = ""
    reply: str | None = None
    finished: bool = False
    awaited: bool = True
    left_over: bool = False
    """Given up on after a page load, so that it does not hold up every later step."""
    complete_at: float = 0.0
    sized: bool = False
    bytes_due: float = float("inf")
    """How much of the body has yet to come, where its headers tell."""
    chunks: int = 0
    size: int = 0
    is_json: bool = False
    json: str = ""
    """A whole JSON reply, secrets and all, until the page that it fed has been read."""

    def is_pending(self, now: float) -> bool:
        return not self.finished and not (self.complete_at and now >= self.complete_at)

    def recorded(self, now: float, pick: Picker) -> Request:
        return Request(
            *(self.id, self.method, self.url[:LONGEST_ADDRESS], self.kind, self.origin, self.writes),
            retry_of=self.retry_of,
            status=self.status,
            failure=self.failure,
            redirect=self.redirect[:LONGEST_ADDRESS],
            pending=self.is_pending(now),
            reply=self.reply,
            members=pick(self.json) if self.json and 200 <= self.status < 300 else (),
        )


@dataclass
class _Socket:
    url: str
    sent: float = 0.0
    quiet_at: float = 0.0
    request: int = 0
    answers: bool = True


def runs_in_background(stack: Event | None) -> bool:
    return any(frame["functionName"] == BACKGROUND_FRAME for frame in (stack or {}).get("callFrames", ()))


def _is_query(body: str) -> bool:
    """A GraphQL query travels as a POST, and writes nothing."""
    return bool(re.search(r'"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{)', body[:2000]))


def is_write(method: str, body: str) -> bool:
    return method not in _READS and not _is_query(body)


def _body(answer: Event) -> str:
    body: str = answer["body"]
    return base64.b64decode(body).decode(errors="replace") if answer["base64Encoded"] else body


class Traffic:
    def __init__(self, wake: Callable[[], None], redact: Callable[[str], str]) -> None:
        self._wake, self._redact = wake, redact
        self.downloads = Downloads(wake, redact)
        self._open: dict[str, Exchange] = {}
        self._replies: dict[str, tuple[int, str]] = {}
        self._sockets: dict[str, _Socket] = {}
        self._unreported: dict[int, Exchange] = {}
        self._first_with: dict[tuple[str, str, str], int] = {}
        self._repeats: Counter[tuple[str, str]] = Counter()
        self._last_id = 0
        self._acting_documents: frozenset[str] = frozenset()
        self.changes = 0
        """Grows whenever an awaited request begins or ends."""
        self.has_background = False
        self.reads_json = True
        """Whether the numbers in JSON replies are wanted, to hold the page to them."""
        self._json_reads = 0
        self.asked_about: tuple[str, ...] = ()
        """Parts of addresses that expectations name. A picture or a script is recorded if it has one."""

    def begin_action(self, documents: frozenset[str]) -> None:
        """From here on, requests from these documents are the action's, and those of later ones belong to a load."""
        self._acting_documents = documents
        self._repeats.clear()
        self._json_reads = 0

    def _note(self, exchange: Exchange) -> None:
        if exchange.kind:
            self._unreported[exchange.id] = exchange
        if exchange.awaited:
            self.changes += 1
        self._wake()

    def _new(self, method: str, url: str, kind: str, origin: Origin) -> Exchange:
        self._last_id += 1
        return Exchange(self._last_id, method, self._redact(url), kind, origin, time.monotonic())

    def on_request(self, event: Event) -> None:
        request, kind = event["request"], _KINDS.get(event.get("type", ""))
        if not kind and any(has_part(unquote(self._redact(request["url"])), part) for part in self.asked_about):
            kind = "resource"
        if kind is None or not request["url"].startswith("http"):
            return
        earlier = self._open.pop(event["requestId"], None)
        if earlier and "redirectResponse" in event:
            earlier.status, earlier.redirect = event["redirectResponse"]["status"], self._redact(request["url"])
            earlier.finished, earlier.reply = True, ""
            self._note(earlier)
        method, body = request["method"], request.get("postData", "")
        exchange = self._new(method, request["url"], kind, earlier.origin if earlier else self._origin(event, kind))
        exchange.frame, exchange.document = event.get("frameId", ""), event.get("loaderId", "")
        exchange.writes = is_write(method, body)
        if exchange.writes:
            # An upload's boundary differs on each try, so it is known by its address alone.
            first = self._first_with.setdefault((method, request["url"], "" if body[:2] == "--" else body), exchange.id)
            exchange.retry_of = first if first != exchange.id else 0
        exchange.awaited = exchange.origin is not Origin.BACKGROUND and kind != "beacon"
        self.has_background |= exchange.origin is Origin.BACKGROUND
        self._open[event["requestId"]] = exchange
        self._note(exchange)
        self._take_reply(event["requestId"])

    def _origin(self, event: Event, kind: str) -> Origin:
        request = event["request"]
        if kind == "document":
            return Origin.ACTION if self._acting_documents else Origin.LOAD
        polls = kind == "fetch" and request["method"] == "GET" and _LONG_POLL.search(path_of(request["url"]).lower())
        if polls or runs_in_background(event["initiator"].get("stack")):
            return Origin.BACKGROUND
        if self._repeats[request["method"], _without_numbers_in_query(request["url"])] >= _REPEATS_OF_A_POLL:
            return Origin.BACKGROUND
        return Origin.ACTION if event.get("loaderId") in self._acting_documents else Origin.LOAD

    async def on_paused(self, event: Event, send: Send) -> None:
        """Reads a write's reply before the page gets it: afterwards a navigation may throw it away."""
        headers = {header["name"].lower(): header["value"] for header in event.get("responseHeaders", ())}
        status, content_type = event.get("responseStatusCode", 0), headers.get("content-type", "")
        length, reply = headers.get("content-length", ""), None
        try:
            if event["request"]["method"] not in _READS and status and not 300 <= status < 400:
                too_large = length.isdecimal() and int(length) > _LARGEST_REPLY_READ
                # A large file is no error message. Large JSON may hold one, so unread it stays unknown.
                if _STREAM_TYPE.search(content_type) or status == 204 or (too_large and "json" not in content_type):
                    reply = ""
                elif (length or "json" in content_type) and not too_large:
                    reply = _body(await send("Fetch.getResponseBody", {"requestId": event["requestId"]}))
            if reply is not None:
                # This event comes from another process, and may overtake the one that announces the request.
                self._replies[event.get("networkId", "")] = status, reply
                self._take_reply(event.get("networkId", ""))
        finally:
            await send("Fetch.continueRequest", {"requestId": event["requestId"]})

    def _take_reply(self, request_id: str) -> None:
        if request_id in self._open and request_id in self._replies:
            exchange = self._open[request_id]
            exchange.status, reply = self._replies.pop(request_id)
            exchange.sized = True
            self._keep(exchange, reply)
            self._note(exchange)

    def _keep(self, exchange: Exchange, body: str) -> None:
        exchange.reply = abridged(self._redact(body)) if exchange.writes else None
        if self.reads_json and exchange.kind == "fetch" and len(body) <= _LARGEST_JSON_READ:
            exchange.json = body if body.lstrip()[:1] in ("{", "[") else ""

    def _wants_json(self, exchange: Exchange) -> bool:
        is_fit = exchange.is_json and exchange.awaited and not exchange.json and exchange.size <= _LARGEST_JSON_READ
        return self.reads_json and is_fit and not exchange.writes and self._json_reads < _MOST_JSON_READS

    def on_response(self, event: Event) -> None:
        if not (exchange := self._open.get(event["requestId"])):
            return
        response = event["response"]
        exchange.status = response["status"]
        if exchange.kind == "fetch":
            headers = {name.lower(): value for name, value in response["headers"].items()}
            exchange.is_json = response["mimeType"].endswith(("/json", "+json"))
            exchange.sized |= exchange.status == 204 or "content-length" in headers
            if headers.get("content-length", "").isdecimal() and "content-encoding" not in headers:
                exchange.bytes_due = int(headers["content-length"])
            if _STREAM_TYPE.search(response["mimeType"]):
                exchange.complete_at, self.has_background = time.monotonic(), True
            elif exchange.sized:
                exchange.complete_at = time.monotonic() + _UNREAD_BODY_SECONDS
            if exchange.status < 400:
                self._repeats[exchange.method, _without_numbers_in_query(exchange.url)] += 1
        self._note(exchange)

    def on_data(self, event: Event) -> None:
        exchange, now = self._open.get(event["requestId"]), time.monotonic()
        if exchange:
            exchange.size += event["dataLength"]
        if exchange and exchange.kind == "fetch" and exchange.is_pending(now):
            exchange.chunks += 1
            exchange.bytes_due -= event["dataLength"]
            if exchange.sized:
                exchange.complete_at = now + (_STREAM_SECONDS if exchange.bytes_due > 0 else _UNREAD_BODY_SECONDS)
            elif exchange.chunks >= _STREAM_CHUNKS and now - exchange.began > _STREAM_SECONDS:
                exchange.complete_at, exchange.reply = now, "" if exchange.writes else None
                self._note(exchange)

    async def on_finished(self, event: Event, send: Send) -> None:
        if not (exchange := self._open.get(event["requestId"])):
            return
        try:
            is_unread = exchange.writes and exchange.kind == "fetch" and exchange.reply is None
            if (is_unread and exchange.size <= _LARGEST_REPLY_READ) or self._wants_json(exchange):
                self._json_reads += 1
                self._keep(exchange, _body(await send("Network.getResponseBody", {"requestId": event["requestId"]})))
        finally:
            self._finish(event["requestId"], "")

    def on_failed(self, event: Event) -> None:
        self._finish(event["requestId"], event["errorText"])

    def _finish(self, request_id: str, failure: str) -> None:
        if exchange := self._open.pop(request_id, None):
            exchange.finished, exchange.failure = True, "" if exchange.reply is not None else failure
            self._note(exchange)

    def on_document_replaced(self, frame: str | None, successor: str = "") -> None:
        """The browser reports no end for the requests of a document that has gone. None means every frame."""
        for request_id, exchange in list(self._open.items()):
            if frame in (None, exchange.frame) and exchange.document != successor:
                self._finish(request_id, "the page was left")

    def on_socket_created(self, event: Event) -> None:
        now = time.monotonic()
        self._sockets[event["requestId"]] = _Socket(event["url"], now, now + _SOCKET_REPLY_SECONDS)
        self.has_background = True

    def on_socket_opened(self, event: Event) -> None:
        if (socket := self._sockets.get(event["requestId"])) and not socket.request:
            socket.quiet_at = time.monotonic() + _SOCKET_PAUSE_SECONDS
            self._wake()

    def on_socket_closed(self, event: Event) -> None:
        self._sockets.pop(event["requestId"], None)
        self._wake()

    def on_socket_sent(self, event: Event) -> None:
        socket = self._sockets.get(event["requestId"])
        if socket and not _KEEP_ALIVE.fullmatch(event["response"]["payloadData"]):
            exchange = self._new("SEND", socket.url, "socket", Origin.ACTION if self._acting_documents else Origin.LOAD)
            exchange.finished = exchange.writes = True
            socket.sent, socket.request = exchange.began, exchange.id
            socket.quiet_at = socket.sent + (_SOCKET_REPLY_SECONDS if socket.answers else _SOCKET_PAUSE_SECONDS)
            socket.answers = False
            self._note(exchange)

    def on_socket_received(self, event: Event) -> None:
        socket, now, frame = self._sockets.get(event["requestId"]), time.monotonic(), event["response"]
        if not socket or now > socket.sent + _SOCKET_EXCHANGE_SECONDS or _KEEP_ALIVE.fullmatch(frame["payloadData"]):
            return
        socket.answers, socket.quiet_at = True, now + _SOCKET_PAUSE_SECONDS
        exchange = self._new("REPLY", socket.url, "socket", Origin.ACTION if self._acting_documents else Origin.LOAD)
        exchange.finished = exchange.writes = True
        if frame["opcode"] == 1 and socket.request:
            exchange.reply = abridged(self._redact(frame["payloadData"]), on_socket=True)
        else:
            exchange.kind = ""
        self._note(exchange)

    def awaited(self) -> list[Exchange]:
        now = time.monotonic()
        return [item for item in self._open.values() if item.awaited and not item.left_over and item.is_pending(now)]

    def left_over(self) -> list[Exchange]:
        now = time.monotonic()
        return [item for item in self._open.values() if item.left_over and item.kind and item.is_pending(now)]

    def is_talking(self) -> bool:
        """Whether a socket is in the middle of an exchange."""
        return any(socket.quiet_at > time.monotonic() for socket in self._sockets.values())

    def has_own_request(self) -> bool:
        return any(item.origin is Origin.ACTION and item.awaited for item in self._unreported.values())

    def drain(self, pick: Picker) -> tuple[Request, ...]:
        """What began or ended since the last call. Every write is kept; of the rest, the first few."""
        now, news = time.monotonic(), sorted(self._unreported.values(), key=lambda item: item.id)
        self._unreported.clear()
        telling = [item for item in news if item.origin is Origin.ACTION and item.writes]
        others = [item for item in news if not (item.origin is Origin.ACTION and item.writes)]
        others.sort(key=lambda item: (item.origin is not Origin.ACTION, item.status < 400 and not item.failure))
        kept = sorted([*telling, *others[:MOST_REQUESTS]], key=lambda item: item.id)
        return tuple(item.recorded(now, pick) for item in kept)


def _without_numbers_in_query(url: str) -> str:
    return without_query(url) + re.sub(r"\d+", "", url.partition("?")[2])
