"""Compares web addresses."""

import re
from functools import lru_cache
from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


@lru_cache(maxsize=1024)
def origin_of(address: str) -> str:
    """Scheme, host and port; empty for anything that is not an http or https address."""
    try:
        parts = urlsplit(address)
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
            return ""
        port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    except ValueError:
        return ""
    return f"{parts.scheme}://{host}{port}"


def without_query(address: str) -> str:
    return address.partition("#")[0].partition("?")[0]


def path_of(address: str) -> str:
    """The address from its path on, to show to a person or compare across hosts."""
    return "/" + address.split("/", 3)[3] if origin_of(address) and address.count("/") > 2 else address


def has_part(address: str, part: str) -> bool:
    """Whether the part is in the address, and does not begin or end inside a name or a number. `*` is any text."""
    pieces = part.casefold().split("*")
    text, at = address.casefold(), 0
    for number, piece in enumerate(pieces):
        opens = r"(?<![^\W_])" * (number == 0 and piece[:1].isalnum())
        closes = r"(?![\w-])" * (number == len(pieces) - 1 and piece[-1:].isalnum())
        found = re.compile(opens + re.escape(piece) + closes).search(text, at)
        if found is None:
            return False
        at = found.end()
    return True
