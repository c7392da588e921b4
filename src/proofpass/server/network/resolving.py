"""Asks the system's resolver, or the name servers that the operator names."""

import asyncio
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import dns.asyncresolver
import dns.exception
import dns.nameserver
import dns.rdata
import dns.resolver

from proofpass.server.network.addresses import Address, literal, split_port
from proofpass.server.network.sites import is_localhost

VARIABLE = "PROOFPASS_DNS"
_SECONDS = 5.0


class NoAnswer(OSError):
    """The name servers failed, which says nothing about the name."""


@dataclass(frozen=True)
class Resolver:
    servers: tuple[tuple[str, int], ...] = ()
    """None for the system's."""

    async def addresses(self, host: str) -> list[Address]:
        """Raises `OSError` where there is none."""
        if address := literal(host):
            return [address]
        if is_localhost(host):
            return [ip_address("127.0.0.1"), ip_address("::1")]
        found = await (self._from_servers(host) if self.servers else self._from_system(host))
        # A filtering resolver's way to say that there is no such name.
        if addresses := [address for address in map(ip_address, dict.fromkeys(found)) if not address.is_unspecified]:
            return addresses
        raise OSError(f"{host} has no address")

    async def texts(self, name: str) -> list[str]:
        """The name's TXT records. Raises `NoAnswer`."""
        records = await self._ask(name, "TXT")
        return [b"".join(getattr(record, "strings", ())).decode(errors="replace") for record in records]

    async def _from_servers(self, host: str) -> list[str]:
        return [record.to_text() for record in await self._ask(host, "A") or await self._ask(host, "AAAA")]

    async def _from_system(self, host: str) -> list[str]:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            return []
        return [str(place[0]) for *_, place in found]

    async def _ask(self, name: str, kind: str) -> list[dns.rdata.Rdata]:
        try:
            resolver = dns.asyncresolver.Resolver(configure=not self.servers)
            if self.servers:
                resolver.nameservers = [dns.nameserver.Do53Nameserver(*server) for server in self.servers]
            return list(await resolver.resolve(name, kind, search=False, lifetime=_SECONDS))
        except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer):
            return []
        except dns.exception.DNSException:
            raise NoAnswer(f"the name servers gave no answer for {name}") from None


def read_resolver(setting: str) -> Resolver:
    """Raises `ValueError`, with a message for the operator."""
    servers = [split_port(entry) for entry in setting.replace(",", " ").split()]
    if not all(literal(host) for host, _ in servers):
        raise ValueError(f"{VARIABLE} must list the addresses of name servers, like 10.0.0.2 or 10.0.0.2:5353.")
    return Resolver(tuple((host, port or 53) for host, port in servers))
