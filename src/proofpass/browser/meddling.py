"""Stands between a page and its server, for `challenge`: it sees, forges and alters replies."""

import base64
from dataclasses import dataclass
from typing import Protocol

from proofpass.browser.errors import DocumentGone
from proofpass.browser.sending import is_write
from proofpass.browser.traffic import Event, Send, Traffic

# The browser hands over a body decoded, and works out its length anew.
_OF_THE_TRANSFER = frozenset({"content-length", "content-encoding", "transfer-encoding", "etag", "last-modified"})
_LARGEST_BODY = 5_000_000
_ENDLESS = ("event-stream", "ndjson", "jsonl", "json-seq", "stream+json")


@dataclass(frozen=True)
class Call:
    method: str
    url: str
    writes: bool


@dataclass(frozen=True)
class Reply:
    status: int
    headers: tuple[tuple[str, str], ...]
    """With names in lower case."""
    body: bytes = b""

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key == name), "")


class Meddler(Protocol):
    def forge(self, call: Call) -> Reply | None:
        """The reply to give in the server's stead, which then never hears of the call."""

    def alter(self, call: Call, reply: Reply) -> Reply | None:
        """The reply to give instead of the server's."""

    def on_cookies(self, lines: list[str]) -> None:
        """What a server's `Set-Cookie` headers said. The browser keeps them out of a paused reply."""

    def on_input_swallowed(self) -> None: ...


PATTERNS = [
    {"resourceType": kind, "requestStage": stage}
    for kind in ("XHR", "Fetch", "Document")
    for stage in ("Request", "Response")
]


async def meddle(event: Event, meddler: Meddler, traffic: Traffic, send: Send) -> None:
    """Deals with a paused request. `traffic` is shown what the page gets, as if the server had sent it."""
    request, paused = event["request"], {"requestId": event["requestId"]}
    call = Call(request["method"], request["url"], is_write(request["method"], request.get("postData", "")))
    is_answered = "responseStatusCode" in event
    reply = meddler.alter(call, await _reply_in(event, send)) if is_answered else None
    if not is_answered and "responseErrorReason" not in event:
        reply = meddler.forge(call)
    is_watched = event["resourceType"] != "Document"
    if reply is None:
        await (traffic.on_paused(event, send) if is_answered and is_watched else send("Fetch.continueRequest", paused))
        return
    headers = [
        {"name": name, "value": value} for name, value in (*reply.headers, ("content-length", str(len(reply.body))))
    ]
    body = base64.b64encode(reply.body).decode()
    given = {**paused, "responseCode": reply.status, "responseHeaders": headers, "body": body}

    async def as_the_server(method: str, _: Event) -> Event:
        if method == "Fetch.getResponseBody":
            return {"body": body, "base64Encoded": True}
        return await send("Fetch.fulfillRequest", given)

    if is_watched:
        await traffic.on_paused(
            {**event, "responseStatusCode": reply.status, "responseHeaders": headers}, as_the_server
        )
    else:
        await send("Fetch.fulfillRequest", given)


def tell_cookies(event: Event, meddler: Meddler) -> None:
    sent = (value for name, value in event["headers"].items() if name.lower() == "set-cookie")
    meddler.on_cookies([line for value in sent for line in value.split("\n")])


async def _reply_in(event: Event, send: Send) -> Reply:
    """Without its body, where that is no text or may never end."""
    status = event["responseStatusCode"]
    headers = tuple((header["name"].lower(), header["value"]) for header in event.get("responseHeaders", ()))
    whole, body = Reply(status, headers), b""
    media, length = whole.header("content-type"), whole.header("content-length")
    is_text = any(word in media for word in ("json", "html", "xml", "text/"))
    is_bounded = int(length) <= _LARGEST_BODY if length.isdecimal() else "json" in media or "html" in media
    if is_text and is_bounded and not any(word in media for word in _ENDLESS) and not 300 <= status < 400:
        try:
            answer = await send("Fetch.getResponseBody", {"requestId": event["requestId"]})
            body = base64.b64decode(answer["body"]) if answer["base64Encoded"] else answer["body"].encode()
        except DocumentGone:
            pass
    return Reply(status, tuple(header for header in headers if header[0] not in _OF_THE_TRANSFER), body)
