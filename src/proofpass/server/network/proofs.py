"""Looks for a project's token in a domain's DNS, and then in its well-known file."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum

import httpx

from proofpass.server.network.proxy import Guard, open_proxy
from proofpass.server.network.resolving import NoAnswer
from proofpass.server.network.sites import Site

FILE_PATH = "/.well-known/proofpass.txt"
_LARGEST_FILE = 16 * 1024
_MOST_REDIRECTS = 3
_SECONDS = 6


class Method(StrEnum):
    DNS = "dns"
    FILE = "file"


@dataclass(frozen=True)
class Miss:
    why: str
    certain: bool = True
    """False where no answer came, so that the token may well be there."""


@dataclass(frozen=True)
class Search:
    found: Method | None
    misses: dict[Method, Miss]


def txt_name(site: Site) -> str:
    return f"_proofpass.{site.host}"


async def look_for(token: str, site: Site, guard: Guard) -> Search:
    misses: dict[Method, Miss] = {}
    for method, look in ((Method.DNS, _in_dns), (Method.FILE, _in_file)):
        if (miss := await look(token, site, guard)) is None:
            return Search(method, misses)
        misses[method] = miss
    return Search(None, misses)


async def _in_dns(token: str, site: Site, guard: Guard) -> Miss | None:
    try:
        texts = await guard.resolver.texts(txt_name(site))
    except NoAnswer as error:
        return Miss(str(error), certain=False)
    if token in map(str.strip, texts):
        return None
    return Miss(f"{txt_name(site)} has no TXT record{' with this token' if texts else ''}")


async def _in_file(token: str, site: Site, guard: Guard) -> Miss | None:
    miss: Miss | None = None
    async with open_proxy() as proxy, httpx.AsyncClient(proxy=proxy.url, timeout=None) as client:
        for scheme in ("https", "http"):
            try:
                with proxy.guarding(guard):
                    async with asyncio.timeout(_SECONDS):
                        found = await _fetch(token, site, httpx.URL(f"{scheme}://{site}{FILE_PATH}"), client)
            except (httpx.HTTPError, httpx.InvalidURL, OSError):
                found = Miss(guard.refusal() or f"{site} did not answer", certain=bool(guard.refusal()))
            if found is None:
                return None
            miss = miss if miss and miss.certain else found
    return miss


async def _fetch(token: str, site: Site, url: httpx.URL, client: httpx.AsyncClient) -> Miss | None:
    """Nothing that was fetched is repeated to the user, who may not own the site."""
    for _ in range(_MOST_REDIRECTS + 1):
        async with client.stream("GET", url, headers={"accept-encoding": "identity"}) as response:
            if response.next_request is None:
                return await _read(token, url, response)
            url = response.next_request.url
        # Another path could be a page where anybody can post a line.
        if (url.raw_host.decode(), url.port, url.path) != (site.host, site.port, FILE_PATH):
            return Miss(f"{site}{FILE_PATH} redirects to another place, which proves nothing")
    return Miss(f"{site}{FILE_PATH} redirects in a circle")


async def _read(token: str, url: httpx.URL, response: httpx.Response) -> Miss | None:
    status, content = response.status_code, b""
    if status != httpx.codes.OK:
        return Miss(f"{url} answered {status}", certain=status < 500 and status != httpx.codes.TOO_MANY_REQUESTS)
    async for part in response.aiter_raw():
        content += part
        if len(content) > _LARGEST_FILE:
            return Miss(f"{url} is larger than {_LARGEST_FILE // 1024} KB")
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    return None if token in map(str.strip, lines) else Miss(f"{url} has no line with this token")
