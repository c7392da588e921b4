"""Which pages a project's browser may open in a tab. Pure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import idna

from proofpass.server.network.addresses import Allowance, is_listed, literal, objection, split_port
from proofpass.text.addresses import origin_of

_WEB_PORTS = {"http": 80, "https": 443}
_MADE_BY_THE_PAGE = ("about:blank", "blob:", "data:")
_LONGEST_NAME = 240


@dataclass(frozen=True)
class Site:
    """A host name, with a port unless it is the web's own."""

    host: str
    port: int | None = None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


@dataclass(frozen=True)
class Proven:
    site: Site
    by_dns: bool
    """Who writes a zone controls every name and port in it. A file shows control of one web server."""

    def covers(self, host: str, port: int) -> bool:
        if self.by_dns:
            return f".{host}".endswith(f".{self.site.host}")
        return host == self.site.host and port in ((self.site.port,) if self.site.port else _WEB_PORTS.values())


def is_localhost(host: str) -> bool:
    return f".{host.rstrip('.').lower()}".endswith(".localhost")


def read_site(text: str) -> Site:
    """Takes a name or a pasted address. Raises `ValueError`, with a message for the user."""
    host, port = split_port(re.sub(r"(?i)^https?://", "", text.strip()).partition("/")[0])
    if literal(host.strip("[]")) or is_localhost(host):
        raise ValueError(f"{host} is not a domain. The server's admin can put a private address on the allow-list.")
    try:
        name = idna.encode(host.removesuffix("."), uts46=True).decode()
    except UnicodeError:
        name = ""
    # A browser reads a name that ends in a number as an address.
    if not name or len(name) > _LONGEST_NAME or re.search(r"(?:^|\.)(?:\d+|0x[0-9a-f]*|)$", name):
        raise ValueError(f"“{text}” is not a domain. Write it like staging.example.com.")
    return Site(name, None if port in _WEB_PORTS.values() else port)


def page_objection(url: str, proven: Sequence[Proven], allowed: Sequence[Allowance]) -> str:
    """Why no tab may go to this address, as the browser wrote it; empty if one may."""
    if url.startswith(_MADE_BY_THE_PAGE):
        return ""
    if not origin_of(url):
        return "the server opens only http and https pages"
    parts = urlsplit(origin_of(url))
    host, port = (parts.hostname or "").removesuffix("."), parts.port or _WEB_PORTS[parts.scheme]
    addresses = [
        found for name in (("127.0.0.1", "::1") if is_localhost(host) else (host,)) if (found := literal(name))
    ]
    if any(is_listed(address, port, allowed) for address in addresses):
        return ""
    if addresses and (why := objection(addresses[0], port, allowed)):
        return f"{parts.netloc} is {why}"
    if any(each.covers(host, port) for each in proven):
        return ""
    return f"{parts.netloc} is not a verified domain of this project"
