"""Which addresses the server may connect to. Pure: nothing here resolves a name or opens a socket."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address


class Kind(StrEnum):
    PUBLIC = "public"
    LOOPBACK = "loopback"
    PRIVATE = "private"
    LINK_LOCAL = "link-local"
    METADATA = "cloud metadata"
    RESERVED = "reserved"


# Our own table, since `is_global` has changed between Python's patch releases. The first match counts.
_RANGES = tuple(
    (ip_network(network), kind)
    for kind, networks in (
        (Kind.METADATA, "169.254.169.0/24 169.254.170.0/24 100.100.100.200 168.63.129.16 192.0.0.192"),
        (Kind.METADATA, "fd00:ec2::/32 fd20:ce::254 fe80::a9fe:a9fe"),
        (Kind.LOOPBACK, "127.0.0.0/8 ::1"),
        (Kind.PRIVATE, "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 198.18.0.0/15 fc00::/7 fec0::/10"),
        (Kind.LINK_LOCAL, "169.254.0.0/16 fe80::/10"),
        (Kind.RESERVED, "0.0.0.0/8 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.51.100.0/24 203.0.113.0/24"),
        # Multicast and above; then Teredo, 6to4 and documentation.
        (Kind.RESERVED, "224.0.0.0/3 2001::/23 2002::/16 2001:db8::/32 3fff::/20"),
        (Kind.PUBLIC, "0.0.0.0/0 2000::/3"),
    )
    for network in networks.split()
)
_CARRY_IPV4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))
_ALLOWABLE = (Kind.LOOPBACK, Kind.PRIVATE, Kind.LINK_LOCAL)
_WITH_PORT = re.compile(r"(?:\[(.+)\]|([^:]+)):([0-9]{1,5})")


def _destination(address: Address) -> Address:
    """An IPv4-mapped or NAT64 address leads to the IPv4 address in its last bits."""
    return IPv4Address(int(address) & 0xFFFFFFFF) if any(address in net for net in _CARRY_IPV4) else address


def kind_of(address: Address) -> Kind:
    return next((kind for network, kind in _RANGES if _destination(address) in network), Kind.RESERVED)


def literal(host: str) -> Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def split_port(text: str) -> tuple[str, int | None]:
    """Reads `host`, `host:port` and `[v6]:port`. Raises `ValueError`."""
    match = _WITH_PORT.fullmatch(text)
    if match is None:
        return text, None
    if not 0 < int(match[3]) < 65536:
        raise ValueError(f"{match[3]} is not a port: ports go from 1 to 65535.")
    return match[1] or match[2], int(match[3])


@dataclass(frozen=True)
class Allowance:
    """One entry of the instance admin's allow-list."""

    network: IPv4Network | IPv6Network
    port: int | None = None

    def __str__(self) -> str:
        place = str(self.network.network_address if self.network.num_addresses == 1 else self.network)
        if self.port is None:
            return place
        return f"[{place}]:{self.port}" if self.network.version == 6 else f"{place}:{self.port}"


LOOPBACK = (Allowance(ip_network("127.0.0.0/8")), Allowance(ip_network("::1")))


def read_allowance(text: str) -> Allowance:
    """Raises `ValueError`, with a message for the admin."""
    place, port = split_port(text.strip())
    try:
        network = ip_network(place)
    except ValueError:
        raise ValueError(
            f"“{text}” is not an address or a range. Write it like 10.0.0.0/8, 192.168.1.20 or 127.0.0.1:3000."
        ) from None
    if not any(kind in _ALLOWABLE and network.overlaps(known) for known, kind in _RANGES):
        raise ValueError(f"{place} has no loopback, private or link-local address. A public site needs a domain proof.")
    if kind_of(network[0]) is kind_of(network[-1]) is Kind.METADATA:
        raise ValueError(f"{place} is a cloud metadata address, which cannot be allowed.")
    return Allowance(network, port)


def is_listed(address: Address, port: int, allowed: Sequence[Allowance]) -> bool:
    """No range, however wide, takes in a metadata, reserved or public address."""
    return kind_of(address) in _ALLOWABLE and any(
        _destination(address) in entry.network and entry.port in (None, port) for entry in allowed
    )


def objection(address: Address, port: int, allowed: Sequence[Allowance]) -> str:
    """What kind of address this is, if it may not be connected to. Otherwise empty."""
    kind = kind_of(address)
    if kind is Kind.PUBLIC or is_listed(address, port, allowed):
        return ""
    if kind in _ALLOWABLE:
        return f"a {kind} address that is not on the server's allow-list"
    return f"a {kind} address, which the server never connects to"
