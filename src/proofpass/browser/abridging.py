"""Cuts the reply to a write down to what a verdict can rest on. A reply may hold tokens and other people's data."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from proofpass.browser.replies import (
    COMPLAINT,
    CRASH,
    REPLY,
    complaints_in,
    is_a_record,
    key_of,
    parsed,
    parts_of,
    signs_in,
    unpacked,
)
from proofpass.record.actions import WHOLE_PAGE
from proofpass.text.personal_data import without_personal_data

_LONGEST_REASON = 200
_MOST_ITEMS = 8
_DEEPEST = 7
_UNFINISHED = ("true", "false", "null", "-", ".")
_WORDS = {
    key for name in ("verdicts", "outcomes", "kinds", "states", "codes", "counts", "touched") for key in REPLY[name]
}
# Validation errors repeat what was sent, and crashes tell of the server's insides.
_ECHOES = re.compile(r"input|value|stack|trace|extensions|context|ctx|request|config|headers|params|query|sql")
_IS_A_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_HAS_SIGN_IN = re.compile(r"<title>[^<]*\b(?:log|sign)[ -]?[io]n\b", re.IGNORECASE)


def abridged(
    reply: str, status: int, redact: Callable[[str], str], *, on_socket: bool = False, sent_json: bool = False
) -> str | None:
    """Empty where nothing tells of trouble. None where it was cut off, or no short form says the same."""
    signs = signs_in(reply, status, on_socket=on_socket)
    if not signs and status < 400:
        is_another_page = _IS_A_PAGE.match(reply) and (sent_json or _HAS_SIGN_IN.search(reply))
        return None if _is_cut_off(reply) else WHOLE_PAGE if is_another_page else ""
    cutter = _Cutter(redact, is_refusal=status >= 400)
    try:
        short = json.dumps(cutter.whole(parsed(reply), on_socket), ensure_ascii=False)
    except ValueError:
        worst = max(parts_of(reply), key=lambda part: sorted(signs_in(part), reverse=True), default="")
        if signs_in(worst) and not CRASH.search(reply):
            return abridged(worst, status, redact)
        short = cutter.text(reply)
    kept = signs_in(short, status, on_socket=on_socket)
    return short if status >= 400 or (kept and max(kept).firm == max(signs).firm) else None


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


@dataclass(frozen=True)
class _Cutter:
    redact: Callable[[str], str]
    is_refusal: bool

    def text(self, reply: str) -> str:
        found = CRASH.search(reply) or COMPLAINT.search(reply)
        if found:
            # What follows in a page of markup may be anything, so only the rest of the sentence is kept.
            return found[0] + self._reason(re.split(r"[<\n{]", reply[found.end() :], maxsplit=1)[0])
        return "" if "<" in reply or "{" in reply else self._reason(reply.strip().partition("\n")[0])

    def _reason(self, text: str) -> str:
        return without_personal_data(self.redact(text[: 10 * _LONGEST_REASON]))[:_LONGEST_REASON]

    def whole(self, value: Any, on_socket: bool) -> Any:
        if isinstance(value, list) and on_socket:
            return [self._argument(item) for item in value[:_MOST_ITEMS]]
        return self._cut(value, 0, is_reason=isinstance(value, str | int)) if value else value

    def _argument(self, item: Any) -> Any:
        if isinstance(item, str) and item.startswith("{"):
            return abridged(item, 0, self.redact, on_socket=True)
        return self._cut(item, 0, is_reason=bool(signs_in(json.dumps([item]), on_socket=True)) and type(item) is str)

    def _cut(self, value: Any, depth: int, *, is_reason: bool) -> Any:
        """None for what is left out."""
        if depth > _DEEPEST:
            return None
        value = unpacked(value)
        if isinstance(value, dict):
            return self._members(value, depth, is_reason) or None
        if isinstance(value, list):
            # Many frameworks refuse with a list of sentences for each field.
            listed = is_reason or (
                self.is_refusal and depth <= 1 and all(isinstance(v, str) and " " in v for v in value)
            )
            items = (self._cut(item, depth + 1, is_reason=listed) for item in value)
            distinct = {json.dumps(item): item for item in items if item is not None}
            worst_first = sorted(distinct, key=lambda text: sorted(signs_in(text), reverse=True), reverse=True)
            return [distinct[text] for text in worst_first[:_MOST_ITEMS]] or None
        return self._word(value) if is_reason else None

    def _word(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._reason(value)
        return value if not isinstance(value, int | float) or abs(value) < 1000 else 999

    def _members(self, value: dict[str, Any], depth: int, is_reason: bool) -> dict[str, Any]:
        kept: dict[str, Any] = {}
        for name, inner in value.items():
            key = key_of(name)
            tells = key in REPLY["errors"] or key in REPLY["casualties"]
            explains = (is_reason and not _ECHOES.search(key)) or (key in REPLY["reasons"] and not is_a_record(value))
            explains |= not is_a_record(value) and not _ECHOES.search(key) and bool(complaints_in(inner))
            if key in REPLY["ids"] or key == "jsonrpc":
                kept[name] = 1
            elif key in _WORDS and not isinstance(inner, dict | list):
                kept[name] = self._word(inner)
            elif depth == 1 and len(value) == 1 and inner in (None, False):
                kept["result"] = inner
            elif (cut := self._cut(inner, depth + 1, is_reason=tells or explains)) is not None:
                is_plain = name.replace("_", "").replace("-", "").isalpha() and len(name) < 40
                kept[name if is_plain else f"field {len(kept)}"] = cut
        telling = sorted(kept, key=lambda name: not signs_in(json.dumps({name: kept[name]})))
        has_more_than_ids = any(key_of(name) not in REPLY["ids"] for name in kept)
        return {name: kept[name] for name in kept if name in telling[: 2 * _MOST_ITEMS]} if has_more_than_ids else {}
