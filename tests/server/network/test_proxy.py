import asyncio

import httpx
import pytest
from case_server import serve_case

from proofpass.server.network.proxy import open_proxy


def through(guard, talk):
    async def work():
        async with open_proxy() as proxy:
            with proxy.guarding(guard):
                return await talk(proxy)

    return asyncio.run(asyncio.wait_for(work(), 30))


async def fetch(proxy, url, method="GET", **options):
    async with httpx.AsyncClient(proxy=proxy.url, verify=False) as client:
        return await client.request(method, url, **options)


async def send(proxy, text):
    reader, writer = await asyncio.open_connection("127.0.0.1", httpx.URL(proxy.url).port)
    writer.write(text.encode())
    return reader, writer


def dialled(guard):
    """Keeps the guard from connecting to anything, and returns where it would have."""
    places = []

    async def connector(host, port):
        places.append((host, port))
        raise ConnectionRefusedError

    guard.connector = connector
    return places


def test_a_request_arrives_whole_and_without_the_proxys_own_headers(guard):
    async def echo(reader, writer):
        seen = await reader.readuntil(b"0\r\n\r\n")
        writer.write(b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 201 Made\r\nConnection: keep-alive\r\n\r\n" + seen)
        writer.close()

    async def body():
        yield b"one"
        yield b"two"

    async def talk(proxy):
        async with await asyncio.start_server(echo, "127.0.0.1", 0) as server:
            url = f"http://shop.test:{server.sockets[0].getsockname()[1]}/a%20b?c=d"
            return await fetch(proxy, url, "POST", content=body(), headers={"Proxy-Authorization": "x"})

    answer = through(guard, talk)
    assert (answer.status_code, answer.headers["connection"]) == (201, "close")
    assert answer.text.startswith("POST /a%20b?c=d HTTP/1.1\r\nHost: shop.test:")
    assert answer.text.endswith("3\r\none\r\n3\r\ntwo\r\n0\r\n\r\n")
    assert "Proxy-" not in answer.text


def test_a_tunnel_carries_a_websocket_and_ends_with_its_guard(guard):
    async def talk():
        async with open_proxy() as proxy:
            with proxy.guarding(guard):
                reader, writer = await send(proxy, f"CONNECT shop.test:{site.port} HTTP/1.1\r\nHost: x\r\n\r\n")
                assert b" 200 " in await reader.readuntil(b"\r\n\r\n")
                writer.write(b"GET /live HTTP/1.1\r\nHost: x\r\nSec-WebSocket-Key: a\r\n\r\n")
                assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
                writer.write(b"\x81\x81\0\0\0\0?")
                assert await reader.readexactly(7) == b"\x81\x05hello"
            assert await reader.read() == b""
            with pytest.raises(httpx.TransportError):
                await fetch(proxy, site.url)

    with serve_case({"routes": {"/live": {"socket": ["hello"]}}}) as site:
        asyncio.run(asyncio.wait_for(talk(), 30))
    assert site.count("/") == 0


@pytest.mark.parametrize("host", ["shop.test", "127.0.0.1", "localhost"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_an_address_that_is_not_allowed_gets_no_request(guard, scheme, host):
    guard.allowed = ()
    with serve_case({}) as site, pytest.raises(httpx.TransportError):
        through(guard, lambda proxy: fetch(proxy, f"{scheme}://{host}:{site.port}/"))
    assert site.requests == []
    assert guard.refusal().startswith(host)
    assert "loopback address that is not on the server's allow-list" in guard.refusal()


def test_it_connects_to_the_very_address_that_it_checked_each_time(guard, names):
    places = dialled(guard)
    names.records["shop.test", "A"] = ["10.0.0.7", "93.184.216.34"]
    with pytest.raises(ConnectionError):
        asyncio.run(guard.connect("shop.test", 443))
    assert (places, guard.refusals) == ([("93.184.216.34", 443)], [])

    names.records["shop.test", "A"] = ["10.0.0.7"]
    with pytest.raises(PermissionError, match="resolves to a private address"):
        asyncio.run(guard.connect("shop.test", 443))
    assert len(places) == 1
    assert "10.0.0.7" not in guard.refusal()


@pytest.mark.parametrize("values", [[], ["0.0.0.0"]])
def test_a_name_without_an_address_is_no_refusal(guard, names, values):
    places = dialled(guard)
    names.records["ads.test", "A"] = values
    with pytest.raises(OSError, match="has no address"):
        asyncio.run(guard.connect("ads.test", 443))
    assert places == guard.refusals == []


@pytest.mark.parametrize("line", ["GET /", "GET ftp://shop.test/", "CONNECT shop.test", "CONNECT shop.test:x", "?"])
def test_what_is_no_proxy_request_is_hung_up_on(guard, line):
    async def talk(proxy):
        reader, _writer = await send(proxy, f"{line} HTTP/1.1\r\nHost: shop.test\r\n\r\n")
        return await reader.read()

    places = dialled(guard)
    assert through(guard, talk) == b""
    assert places == []
