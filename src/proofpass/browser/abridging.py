"""Shortens the reply to a write for the record, without changing whether it tells of an error."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from proofpass.judge.writes import reply_is_error

MOST_REPLY_CHARACTERS = 16_000
_KEPT_WHOLE = 2000
_DEEPEST = 4
_UNFINISHED = ("true", "false", "null", "-", ".")
_TELLING_KEYS = frozenset(
    {"ok", "success", "succeeded", "error", "errors", "usererrors", "errormessage", "error_message", "id", "type"}
    | {"event", "status", "statuscode", "code", "message", "msg", "data", "payload", "result"}
)


@dataclass(frozen=True)
class _Room:
    members: int
    items: int
    characters: int


_ROOMS = (_Room(50, 3, _KEPT_WHOLE), _Room(2, 1, 200))


def abridged(reply: str, *, on_socket: bool = False) -> str | None:
    """None, a reply that could not be read, where it was cut off or no short form says the same."""
    if _is_cut_off(reply) and not reply_is_error(reply):
        return None
    if len(reply) <= _KEPT_WHOLE:
        return reply
    forms = []
    with suppress(ValueError, RecursionError):
        # Socket.IO puts a packet number before its JSON.
        body = reply.lstrip("0123456789")
        parsed, number = json.loads(body), reply[: len(reply) - len(body)]
        forms = [number + json.dumps(_shrunk(parsed, room, 0), ensure_ascii=False) for room in _ROOMS]
    is_error = reply_is_error(reply, on_socket=on_socket)
    fitting = (form for form in (*forms, reply[:_KEPT_WHOLE], reply) if len(form) <= MOST_REPLY_CHARACTERS)
    return next((form for form in fitting if reply_is_error(form, on_socket=on_socket) == is_error), None)


def _is_cut_off(reply: str) -> bool:
    """The browser hands over what came before a connection broke as if it were all."""
    try:
        json.loads(reply if reply.lstrip()[:1] in ("{", "[") else "0")
    except json.JSONDecodeError as error:
        rest = reply[error.pos :].strip()
        return error.msg.startswith("Unterminated") or any(word.startswith(rest) for word in _UNFINISHED)
    except (ValueError, RecursionError):
        pass
    return False


def _shrunk(value: Any, room: _Room, depth: int) -> Any:
    if isinstance(value, dict):
        kept = (key for at, key in enumerate(value) if at < room.members or key.lower() in _TELLING_KEYS)
        return {key: _shrunk(value[key], room, depth + 1) for key in kept} if depth < _DEEPEST else "…"
    if isinstance(value, list):
        # The reply to a batch has an item for each of its parts.
        failed = [item for item in value[room.items :] if not depth and reply_is_error(json.dumps([item]))]
        return [_shrunk(item, room, depth + 1) for item in (*value[: room.items], *failed[:1])]
    return value[: room.characters] if isinstance(value, str) else value
