"""Takes out of a text what changes from run to run without meaning anything."""

import re

from proofpass.text.addresses import origin_of, path_of, without_query

_IDENTIFIER = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b(?=[a-z]*\d)[0-9a-z]{8,}\b"
_FIGURE = re.compile(rf"{_IDENTIFIER}|\d+(?:[.,:]\d+)*", re.IGNORECASE)
_RECORD_ID = re.compile(rf"\d+|{_IDENTIFIER}|[^/]*\$\{{uid\}}[^/]*", re.IGNORECASE)
_ORIGIN = re.compile(r"https?://[^/\s”]+")


def without_uid(text: str, uid: str) -> str:
    return re.sub(re.escape(uid), "${uid}", text, flags=re.IGNORECASE) if uid else text


def shape(text: str) -> str:
    """With each number and identifier as `#`, and each address from its path on."""
    return _FIGURE.sub("#", _ORIGIN.sub("", text))


def route(address: str, page: str, uid: str) -> str:
    """Like `/orders/#/lines`. The origin stays only where it is not the page's own."""
    address = without_uid(without_query(address), uid)
    origin = origin_of(address)
    path = path_of(address) if address.count("/") > 2 or not origin else "/"
    parts = ("#" if _RECORD_ID.fullmatch(part) else part for part in path.split("/"))
    return ("" if origin == origin_of(page) else origin) + "/".join(parts)
