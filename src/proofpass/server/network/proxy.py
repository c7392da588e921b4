"""The one way out: a proxy that resolves a name once, checks the answer, and connects to the address that it checked.

It speaks plain HTTP and CONNECT, which carries TLS and WebSockets. It never answers in a site's name: where it cannot
or may not connect it hangs up, so that no error of ours is taken for the application's.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import h11

from proofpass.server.network.addresses import Allowance, literal, objection
from proofpass.server.network.resolving import Resolver
from proofpass.server.network.sites import Proven, page_objection

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Connector = Callable[[str, int], Awaitable[Streams]]

_CHUNK = 65536
_LARGEST_HEAD = 256 * 1024
_CONNECT_SECONDS = 10
_OF_ONE_HOP = (b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization", b"upgrade")


@dataclass
class Guard:
    """What one job may reach, and what it was refused."""

    resolver: Resolver
    allowed: Sequence[Allowance] = ()
    proven: Sequence[Proven] = ()
    connector: Connector = asyncio.open_connection
    refusals: list[str] = field(default_factory=list)

    def refusal(self) -> str:
        return self.refusals[0] if self.refusals else ""

    def may_open(self, url: str) -> bool:
        """Whether a tab may go there."""
        if why := page_objection(url, self.proven, self.allowed):
            self.refusals.append(why)
        return not why

    async def connect(self, host: str, port: int) -> Streams:
        """Raises `OSError`."""
        addresses = await self.resolver.addresses(host)
        usable = [address for address in addresses if not objection(address, port, self.allowed)]
        if not usable:
            # The address stays unsaid, or a project could map the server's network by asking for its names.
            verb = "is" if literal(host) else "resolves to"
            self.refusals.append(f"{host} (port {port}) {verb} {objection(addresses[0], port, self.allowed)}")
            raise PermissionError(self.refusals[-1])
        for address in usable:
            with suppress(OSError):
                async with asyncio.timeout(_CONNECT_SECONDS):
                    return await self.connector(str(address), port)
        raise ConnectionError(f"{host} does not answer on port {port}")


class Proxy:
    """It lets nothing through except while it is `guarding`."""

    def __init__(self) -> None:
        self.url = ""
        self._guard: Guard | None = None
        self._serving: set[asyncio.Task[None]] = set()

    @contextmanager
    def guarding(self, guard: Guard) -> Iterator[None]:
        """No connection outlives the guard that allowed it."""
        self._guard = guard
        try:
            yield
        finally:
            self.shut()

    def shut(self) -> None:
        self._guard = None
        for task in self._serving:
            task.cancel()

    def accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if self._guard is None:
            return writer.close()
        task = asyncio.create_task(_serve(self._guard, reader, writer))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)
        task.add_done_callback(lambda _: writer.close())
        return None


@asynccontextmanager
async def open_proxy() -> AsyncIterator[Proxy]:
    proxy = Proxy()
    with closing(await asyncio.start_server(proxy.accept, "127.0.0.1", 0)) as server:
        proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield proxy


async def _serve(guard: Guard, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with suppress(OSError, ValueError, h11.ProtocolError):
        client = h11.Connection(h11.SERVER, max_incomplete_event_size=_LARGEST_HEAD)
        request = await _next(client, reader)
        if not isinstance(request, h11.Request):
            return
        tunnels, target = request.method == b"CONNECT", request.target.decode()
        parts = urlsplit(f"//{target}" if tunnels else target)
        if not parts.hostname or not (parts.port if tunnels else parts.scheme == "http"):
            return
        answers, upstream = await guard.connect(parts.hostname, parts.port or 80)
        with closing(upstream):
            if tunnels:
                writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                upstream.write(client.trailing_data[0])
                await _until_one_ends(_copy(reader, upstream), _copy(answers, writer))
            else:
                path = "/" + target.removeprefix(f"http://{parts.netloc}").removeprefix("/")
                await _until_one_ends(_send(request, path, client, reader, upstream), _answer(answers, writer))


async def _next(connection: h11.Connection, reader: asyncio.StreamReader) -> object:
    while (event := connection.next_event()) is h11.NEED_DATA:
        connection.receive_data(await reader.read(_CHUNK))
    return event


async def _send(
    request: h11.Request, path: str, client: h11.Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    """One request for each connection, since the client's next may be meant for another host."""
    server = h11.Connection(h11.CLIENT)
    headers = [(name, value) for name, value in request.headers.raw_items() if name.lower() not in _OF_ONE_HOP]
    event: object = h11.Request(method=request.method, target=path, headers=[*headers, (b"Connection", b"close")])
    # A server may refuse a body and stop reading it. Its answer is still to be passed on.
    with suppress(ConnectionError):
        while isinstance(event, h11.Request | h11.Data | h11.EndOfMessage):
            writer.write(server.send(event) or b"")
            await writer.drain()
            event = None if isinstance(event, h11.EndOfMessage) else await _next(client, reader)
    while await reader.read(_CHUNK):
        pass


async def _answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """As it came, but for saying that the connection ends. A browser accepts answers that a strict parser would not."""
    while True:
        status = await reader.readline()
        writer.write(status)
        while (line := await reader.readline()).strip():
            if line.partition(b":")[0].lower() not in _OF_ONE_HOP:
                writer.write(line)
                await writer.drain()
        if not line:
            return
        if not status.partition(b" ")[2].startswith(b"1"):
            break
        writer.write(b"\r\n")
    writer.write(b"Connection: close\r\n\r\n")
    await _copy(reader, writer)


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while data := await reader.read(_CHUNK):
        writer.write(data)
        await writer.drain()


async def _until_one_ends(*directions: Awaitable[None]) -> None:
    tasks = [asyncio.ensure_future(direction) for direction in directions]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
