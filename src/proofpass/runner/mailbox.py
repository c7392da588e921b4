"""Waits for an e-mail in Mailpit, through its HTTP API."""

import asyncio
import base64
import time
import urllib.request
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from http.client import HTTPException
from typing import TypeVar
from urllib.parse import quote as escaped
from urllib.parse import unquote, urlencode, urlsplit

import msgspec
from msgspec import Struct, field

from proofpass.runner.letters import Letter
from proofpass.text.matching import occurs

T = TypeVar("T")
_ASK_AGAIN_SECONDS = 0.2
_PATIENCE_SECONDS = 10
_PAGE = 50
_MOST_BYTES = 10_000_000


class MailboxUnavailable(Exception):
    pass


class _Address(Struct, rename="pascal"):
    address: str


class _Summary(Struct, rename="pascal"):
    id: str = field(name="ID")
    created: datetime
    subject: str
    sender: _Address | None = field(name="From", default=None)
    to: list[_Address] | None = None
    cc: list[_Address] | None = None
    bcc: list[_Address] | None = None

    def is_for(self, address: str) -> bool:
        """Mailpit's search would also take ada@ for nada@."""
        everyone = (*(self.to or ()), *(self.cc or ()), *(self.bcc or ()))
        return any(each.address.casefold() == address.casefold() for each in everyone)


class _Listing(Struct):
    messages: list[_Summary]


class _Message(Struct):
    text: str = field(name="Text")
    html: str = field(name="HTML")


def _query(to: str, start: int) -> str:
    return urlencode({"query": f'addressed:"{to}"', "start": start, "limit": _PAGE})


class Mailbox:
    """Serves each message once, and none that was there when it was opened."""

    def __init__(self, address: str, proxy: str) -> None:
        self._address, self._proxy = urlsplit(address.rstrip("/")), urlsplit(proxy).netloc or proxy
        self._since = datetime.min.replace(tzinfo=UTC)
        self._served: set[str] = set()

    async def open(self) -> None:
        # By Mailpit's own clock, which may differ from ours.
        for newest in (await self._get("messages?limit=1", _Listing)).messages:
            self._since = newest.created

    async def _new_messages(self, to: str) -> AsyncIterator[_Summary]:
        """Newest first. One that arrives between two pages only makes another come twice."""
        start = 0
        while page := (await self._get(f"search?{_query(to, start)}", _Listing)).messages:
            for found in page:
                if found.created <= self._since:
                    return
                yield found
            if len(page) < _PAGE:
                return
            start += len(page)

    async def wait_for(self, to: str, subject: str, seconds: float) -> Letter | None:
        deadline = time.monotonic() + seconds
        while True:
            async for found in self._new_messages(to):
                if (
                    found.id not in self._served
                    and found.is_for(to)
                    and (not subject or occurs(found.subject, subject))
                ):
                    self._served.add(found.id)
                    message = await self._get(f"message/{escaped(found.id)}", _Message)
                    return Letter(
                        found.subject, found.sender.address if found.sender else "", message.text, message.html
                    )
            if time.monotonic() > deadline:
                return None
            await asyncio.sleep(_ASK_AGAIN_SECONDS)

    async def _get(self, path: str, kind: type[T]) -> T:
        place = self._address._replace(netloc=self._address.netloc.rpartition("@")[2]).geturl()
        try:
            return msgspec.json.decode(await asyncio.to_thread(self._read, f"{place}/api/v1/{path}"), type=kind)
        except (OSError, HTTPException, ValueError, msgspec.DecodeError) as error:
            raise MailboxUnavailable(f"Mailpit at {place} gave no usable answer: {error}") from None

    def _read(self, url: str) -> bytes:
        request = urllib.request.Request(url)
        if self._address.username:
            pair = unquote(f"{self._address.username}:{self._address.password or ''}")
            request.add_header("Authorization", f"Basic {base64.b64encode(pair.encode()).decode()}")
        if self._proxy:
            request.set_proxy(self._proxy, "http")
        # These handlers alone, so that neither a redirect nor the environment leads round the proxy.
        opener = urllib.request.OpenerDirector()
        for handler in ("HTTPHandler", "HTTPSHandler", "HTTPErrorProcessor", "HTTPDefaultErrorHandler"):
            opener.add_handler(getattr(urllib.request, handler)())
        with opener.open(request, timeout=_PATIENCE_SECONDS) as reply:
            return bytes(reply.read(_MOST_BYTES))
