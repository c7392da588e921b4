"""Compares web addresses."""

from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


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
