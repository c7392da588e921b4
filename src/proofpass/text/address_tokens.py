"""Finds the tokens in web addresses: whatever lets its holder in. Ids and slugs, which only name a thing, are left."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from proofpass.text.passwords import is_plain
from proofpass.text.randomness import looks_random
from proofpass.text.secret_words import GUARDS, IDS, SECRET_PARAMETERS
from proofpass.text.words import identifier_words

_SHORTEST, _SHORTEST_GUARDED, _SHORTEST_UNNAMED, _SURELY_NO_ID = 6, 8, 20, 32
_MOST_NESTED = 3
_ADDRESS = re.compile(r"""(?:\b[a-z]{2,10}://|(?<![\w/<])[/?#](?=[\w#?])|\b[\w-]{1,60}\.[a-z]{2,10}/)[^\s"'<>“”`\\]+""")
_PASSWORD = re.compile(r"://[^/?#@:]*:([^/?#@]+)@")
_HOST = re.compile(r"^(?:[a-z]+://[^/?#]*|[\w-]+\.[a-z]+(?=/))")
_PARAMETER = re.compile(r"[?&#;]([^=?&#;/]{1,100})=([^&#;]*)")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
# MongoDB's ids, ULIDs, cuids, and a slug that ends in an id.
_ID = re.compile(r"[0-9a-f]{24}|[0-7][0-9A-HJKMNP-TV-Z]{25}|c[0-9a-z]{24}|\d+|(?:[A-Za-z0-9][a-z]*-){2,}[0-9a-f]+")
# No word, however it was made: a long run with a digit, and behind a guard any long mix or run.
_LONG = re.compile(r"(?=[A-Za-z]*\d)[A-Za-z0-9]{20}")
_LONG_GUARDED = re.compile(r"^(?=.*\d)(?=.*[A-Za-z])[\w.~-]{12,}$|[A-Za-z0-9]{16}")
_FILE = re.compile(r"\.(?:m?js|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?)$")


@lru_cache(maxsize=8192)
def tokens_in(text: str) -> tuple[str, ...]:
    """In any text that holds addresses, whole or from their path on. Each is given without its escapes."""
    found = (token for address in _ADDRESS.findall(text) for token in _of_address(address.rstrip(".,:;!)]}…"), 0))
    return tuple(dict.fromkeys(token for token in found if "⟦" not in token and "${" not in token))


def _of_address(address: str, depth: int) -> Iterator[str]:
    yield from map(unquote, _PASSWORD.findall(address))
    rest = _HOST.sub("", address)
    parts = [unquote(part) for part in re.split(r"[/?#&]", _PARAMETER.sub("", rest)) if part]
    is_guarded, before = False, ""
    for part in parts:
        if _is_token(part, before, is_guarded):
            yield part
        else:
            before, words = part, identifier_words(part)
            is_guarded |= not words.isdisjoint(GUARDS | SECRET_PARAMETERS) and len(words) <= 3
    for name, written in _PARAMETER.findall(rest):
        value, words = unquote(written), identifier_words(unquote(name))
        if re.match(r"[a-z]+://|/[\w-]*(?:[/?#]|$)", value) and words.isdisjoint(SECRET_PARAMETERS):
            yield from _of_address(value, depth + 1) if depth < _MOST_NESTED else ()
        elif _is_secret_value(value, unquote(name), is_guarded):
            yield value


def _is_secret_value(value: str, parameter: str, is_guarded: bool) -> bool:
    name = identifier_words(parameter)
    is_named = not name.isdisjoint(SECRET_PARAMETERS) and name.isdisjoint({"type", "page", "method"})
    is_code = is_guarded and not name.isdisjoint({"code", "key"})
    if (is_named or is_code) and len(value) >= _SHORTEST and (value.isdigit() or not is_plain(value)):
        return True
    return _is_token(value, parameter, not name.isdisjoint(GUARDS) or (is_guarded and name.isdisjoint(IDS)))


def _is_token(value: str, after: str, is_guarded: bool) -> bool:
    if len(value) < _SHORTEST_GUARDED or _FILE.search(value) or " " in value:
        return False
    if _UUID.search(value):
        return is_guarded
    if not (looks_random(value) or (_LONG_GUARDED if is_guarded else _LONG).search(value)):
        return False
    if is_guarded or value.startswith("eyJ"):
        return True
    is_id = not identifier_words(after).isdisjoint(IDS) or _ID.fullmatch(value)
    # In `/orders/…` it names an order.
    in_collection = after.endswith("s")
    return not is_id and len(value) >= (_SURELY_NO_ID if in_collection else _SHORTEST_UNNAMED)
