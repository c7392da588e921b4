"""Reads the values of the `request`, `status` and `change` keys."""

import re

from proofpass.record.checks import Changed, Relation, Requested
from proofpass.spec.errors import SpecError
from proofpass.text.printed import printed_in

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_DIRECTIONS = {"up": Relation.MORE_THAN, "down": Relation.LESS_THAN, "+": Relation.MORE_THAN, "-": Relation.LESS_THAN}


def status_code(written: str) -> str:
    if not re.fullmatch(r"[1-5](?:[0-9]{2}|xx)", code := written.strip().lower()):
        advice = "Write one like `404` or `2xx`. For a value that is labelled Status, use `field: Status`."
        raise SpecError(f"`status` must be an HTTP status, not `{written}`", advice)
    return code


def request(written: str, status: str) -> Requested:
    parts = written.split()
    method = parts.pop(0).upper() if parts[0].upper() in _METHODS else ""
    if len(parts) > 1:
        advice = "Write a method, a part of the address, or both: `request: POST /api/cart`."
        raise SpecError(f"`request` cannot be read: `{written}`", advice)
    return Requested(method, "".join(parts), status and status_code(status))


def change(key: str, written: str, than: str) -> Changed:
    said = written.strip()
    if said.lower() in ("none", "0", "any"):
        return Changed(than=than, negated=said.lower() == "any")
    if said.lower() in ("up", "down"):
        return Changed(_DIRECTIONS[said.lower()], than=than)
    by = said[1:].strip()
    if said[0] not in "+-" or [(f.start, f.end, f.negative) for f in printed_in(by)] != [(0, len(by), False)]:
        advice = "Write a signed amount such as `+1` or `-$5.00`, or one of: up, down, none, any."
        raise SpecError(f"`{key}` cannot be read: `{written}`", advice)
    return Changed(_DIRECTIONS[said[0]], by, than)
