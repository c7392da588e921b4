"""JSON and base64, read so strictly that no two readers can take one certificate differently."""

import base64
import json
from collections import Counter
from typing import Any, NoReturn, TypeVar

import msgspec

from proofpass.certificate.errors import Refused
from proofpass.record.chain import text_bytes

T = TypeVar("T")


def to_json(value: msgspec.Struct) -> bytes:
    return text_bytes(json.dumps(msgspec.to_builtins(value), separators=(",", ":"), ensure_ascii=False))


def from_json(data: bytes, shape: type[T], what: str) -> T:
    return shaped(parse_json(data, what), shape, what)


def parse_json(data: bytes, what: str) -> object:
    try:
        return json.loads(data.decode(), object_pairs_hook=_without_duplicates, parse_constant=_no_constant)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{what} is not valid JSON: {error}") from None


def shaped(value: object, shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(f"{what} has the wrong shape: {error}") from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} appears twice in one object")
    return found


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def from_base64(text: str, what: str) -> bytes:
    """Takes the standard or the URL-safe alphabet, with or without padding."""
    try:
        data = base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))
    except ValueError:
        raise Refused(f"{what} is not base64") from None
    # The decoder skips stray characters and spare bits. Encoding again shows whether it did.
    for encode in (base64.b64encode, base64.urlsafe_b64encode):
        written = encode(data).decode()
        if text in (written, written.rstrip("=")):
            return data
    raise Refused(f"{what} is not base64")
