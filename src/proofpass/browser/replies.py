"""What the answer to a write says of how it went."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html import unescape
from typing import Any

from msgspec.structs import replace

from proofpass.page import wording as page_wording
from proofpass.record.actions import WHOLE_PAGE, Sign
from proofpass.record.redaction import without_tokens
from proofpass.text.folding import fold, tidy
from proofpass.text.words import entries, identifier_words, load_word_lists

WORD_LISTS = load_word_lists(__package__, "traffic_words.toml")
REPLY = {name: frozenset(entries(listing)) for name, listing in WORD_LISTS["reply"].items()}
MULTI_STATUS = 207
_DEEPEST = 6
_MOST_PARTS = 50
_LONGEST_PLAIN_ANSWER = 300
# Socket.IO puts a packet number and a namespace before its JSON, and SockJS a letter.
_FRAMING = re.compile(r"(?:\d+(?:/[\w/-]*,\d*)?|a)(?=[\[{])")
CRASH = re.compile(
    r"^\s*(?:error|err|fatal|failed|failure)\b|\b(?:fatal|parse) error(?:</b>)?:|\buncaught \w*(?:error|exception)\b"
    r"|traceback \(most recent call last\)|\bsqlstate\[|whitelabel error page|<(?:\w+:)?(?:fault|error)>\s*(?!0?</)"
    r"|<(?:\w+:)?status>\s*(?:error|fail|http/[\d.]+ [45])|<(?:\w+:)?(?:is)?success>\s*false|(?m:^event: ?error\b)"
    r'|^\s*\{\s*"(?:errors?"\s*:\s*(?:"[^"]|\[\s*[{"])|(?:ok|success)"\s*:\s*false)',
    re.IGNORECASE,
)
COMPLAINT = re.compile(
    r"<b>(?:warning|notice)</b>:|^\s*(?:warning|notice): |<title>[^<]*\b(?:error|exception)\b"
    r"|\b\w+(?:exception|error): |\berror in your sql\b|\bdatabase error\b|\bduplicate (?:entry|key)\b",
    re.IGNORECASE,
)
# A line of NDJSON, server-sent events, JSONP or a React server action.
_JSON_LINE = re.compile(r"(?m)^(?:data: ?|[\da-f]+:|[\w$.]+\()?(\{.*\})\)?;?\s*$")
_UNDRAWN = re.compile(r"(?is)<(script|style)\b.*?</\1>")
_ERROR_BOX = re.compile(
    r'(?i)<\w+([^<>]*\bclass="[^"<>]*(?:danger|error|invalid)[^<>]*)>((?:[^<]|</?(?:[bip]|ul|li|span|strong)\b[^<>]*>){1,400})'
)
_HIDDEN = re.compile(r"(?i)\bhidden\b|display: ?none|\bd-none\b")


def parsed(reply: str) -> Any:
    """Raises `ValueError` for what is not JSON."""
    framing = _FRAMING.match(reply)
    try:
        # SignalR ends each message with a record separator.
        return json.loads(reply[framing.end() if framing else 0 :].partition("\x1e")[0].lstrip("\ufeff"))
    except RecursionError:
        raise ValueError("nested too deeply") from None


def key_of(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


@lru_cache(maxsize=64)
def signs_in(reply: str, status: int = 200, *, on_socket: bool = False) -> frozenset[Sign]:
    # A secret that was a bare number has left a token where JSON allows none.
    reply = without_tokens(reply, "1")
    try:
        value = parsed(reply)
    except ValueError:
        return frozenset((*_in_text(reply), *(sign for part in parts_of(reply) for sign in signs_in(part))))
    if value in (False, 0, -1):
        return frozenset([Sign(False)])
    if isinstance(value, str):
        return frozenset(_in_text(value))
    if on_socket and isinstance(value, list):
        return frozenset(_in_frame(value))
    if on_socket and isinstance(value, dict):
        # It names the message that is answered, not a stored record.
        value = {key: inner for key, inner in value.items() if key != "id"}
    if status == MULTI_STATUS:
        return frozenset(Sign(True) for part in _parts(value) for _ in _in_object(part, _DEEPEST, is_record=False))
    return frozenset(_in_value(value, 0))


def parts_of(text: str) -> list[str]:
    """Of a reply that is not JSON: its last lines that are, and the words of the error boxes in its markup."""
    lines = [line for line in _JSON_LINE.findall(text)[-_MOST_PARTS:] if line != text]
    boxes = _ERROR_BOX.findall(_UNDRAWN.sub("", text)) if "<" in text else []
    said = (unescape(re.sub(r"<[^>]*>", " ", inner)) for tag, inner in boxes[:_MOST_PARTS] if not _HIDDEN.search(tag))
    return [*lines, *(json.dumps({"message": tidy(words)}) for words in said)]


def _in_text(text: str) -> Iterator[Sign]:
    if CRASH.search(text):
        yield Sign(True)
    elif COMPLAINT.search(text) or text == WHOLE_PAGE:
        yield Sign(False)
    elif len(text) < _LONGEST_PLAIN_ANSWER and not re.search("[<{]", text) and _sounds_bad(text):
        yield Sign(False, text)


def _sounds_bad(text: str) -> bool:
    said = fold(text.replace("_", " "))
    return said in REPLY["errors_said"] or said == "false" or bool(page_wording.FAILURE.search(said))


def _in_frame(items: list[Any]) -> Iterator[Sign]:
    """An event's name and its arguments."""
    for item in items:
        if isinstance(item, str) and item.startswith("{"):
            yield from signs_in(item, on_socket=True)
        elif isinstance(item, str) and item.isidentifier():
            yield from _in_kind(item)
        elif isinstance(item, dict):
            yield from _in_value(item, 0)


def _parts(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list) and depth < _DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _parts(inner, depth + 1)


def is_a_record(fields: dict[str, Any]) -> bool:
    keys = set(map(key_of, fields))
    return not keys.isdisjoint(REPLY["ids"]) and "jsonrpc" not in keys


def unpacked(value: Any) -> Any:
    """JSON that travels inside a string."""
    if isinstance(value, str) and value.startswith("{"):
        with suppress(ValueError):
            return parsed(value)
    return value


def _in_value(value: Any, depth: int) -> Iterator[Sign]:
    value = unpacked(value)
    if isinstance(value, dict):
        yield from _in_object(value, depth, is_record=is_a_record(value))
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            # Further down, the items of a list may be records that were only read.
            signs = _in_value(item, depth + 1)
            yield from (replace(sign, firm=False) for sign in signs) if depth else signs


def _in_object(value: dict[str, Any], depth: int, *, is_record: bool) -> Iterator[Sign]:
    fields = {key_of(key): inner for key, inner in value.items()}

    def under(listing: str) -> list[Any]:
        return [inner for key, inner in fields.items() if key in REPLY[listing]]

    verdicts = [truth for truth in map(_truth, under("verdicts")) if truth is not None]
    is_affirmed = any(verdicts) or True in (inner is True for inner in under("outcomes"))
    is_envelope = not (is_record and depth)
    if not all(verdicts):
        yield Sign(is_envelope)
    if errors := list(filter(_has_content, under("errors"))):
        # A job's record has the error of its last run.
        yield Sign(is_envelope and not is_affirmed and not is_record and not all(map(_are_about_fields, errors)))
    if not is_affirmed and not is_record:
        yield from (Sign(False, text) for inner in fields.values() for text in complaints_in(inner))
    if not is_record and any(map(_has_content, under("casualties"))):
        yield Sign(False, "failed")
    results = [
        fields,
        *({key_of(key): v for key, v in each.items()} for each in under("wrappers") if type(each) is dict),
    ]
    if not is_record and any(_touched_nothing(each, is_affirmed) for each in results):
        yield Sign(False)
    if not is_affirmed:
        signs = _in_states(fields, is_record)
        yield from (replace(sign, firm=False) for sign in signs) if is_record else signs
    if depth >= _DEEPEST:
        return
    # GraphQL puts each result under its mutation's name.
    is_by_name = depth == 1 and not is_record and all(isinstance(v, dict | bool | None) for v in fields.values())
    if is_by_name and len(fields) == 1 and any(inner in (None, False) for inner in fields.values()):
        yield Sign(False)
    for key, inner in fields.items():
        if key in REPLY["wrappers"] or is_by_name or (key in REPLY["batches"] and not is_record):
            for sign in _in_value(inner, depth + (1 if key == "data" else 2)):
                if sign.firm or not is_affirmed or isinstance(inner, list):
                    yield replace(sign, firm=sign.firm and not is_affirmed and not is_record)


def _are_about_fields(errors: Any) -> bool:
    """GraphQL's, where the mutation ran and only a field of its result could not be read."""
    return isinstance(errors, list) and all(isinstance(e, dict) and len(e.get("path") or "") > 1 for e in errors)


def complaints_in(value: Any) -> list[str]:
    """Whatever its key is called: a sentence of failure, a list of them, or the name of an exception."""
    if isinstance(value, list):
        texts = (item for item in value[:_MOST_PARTS] if isinstance(item, str) and " " in item)
        return [text for text in texts if len(text) < _LONGEST_PLAIN_ANSWER and _sounds_bad(text)]
    if not isinstance(value, str) or len(value) >= _LONGEST_PLAIN_ANSWER or re.search(r"://|^[/<{]", value):
        return []
    is_exception = value.isalpha() and value.endswith(("Error", "Exception"))
    return [value] if is_exception or page_wording.PLAIN_FAILURE.search(fold(value.replace("_", " "))) else []


def _in_states(fields: dict[str, Any], is_record: bool) -> Iterator[Sign]:
    reasons = [inner for key, inner in fields.items() if key in REPLY["reasons"] and isinstance(inner, str)]
    says_bad = not is_record and any(map(_sounds_bad, reasons))
    says_good = not says_bad and any(page_wording.SUCCESS.search(fold(text)) or fold(text) == "ok" for text in reasons)
    is_news = isinstance(fields.get("event"), str)
    for key, inner in fields.items():
        if is_record and key != "status" and key in REPLY["kinds"] | REPLY["codes"]:
            continue  # A ticket's type, or a page's status code.
        if key in REPLY["kinds"] and isinstance(inner, str):
            yield from _in_kind(inner)
        elif key in REPLY["states"] and isinstance(inner, str) and _truth(inner) is None and not inner.isdecimal():
            yield from (replace(sign, firm=sign.firm and not is_news) for sign in _in_state(inner, is_record))
        elif key in REPLY["codes"] and not isinstance(inner, bool) and re.fullmatch(r"[45]\d\d", str(inner)):
            yield Sign(bool(reasons) or key != "code")
        elif is_record or says_good:
            continue
        elif _is_a_bad_outcome(key, inner, has_reason=bool(reasons)):
            yield Sign(says_bad)
    if not (is_record or says_good) and _is_a_bare_code(fields):
        yield Sign(False)
    if says_bad and not any(fold(str(fields.get(key))) in ("ok", "success") for key in REPLY["states"]):
        yield Sign(False, next(filter(_sounds_bad, reasons)))


_FINE_CODES = frozenset([0, *range(200, 300)])


def _touched_nothing(fields: dict[str, Any], is_affirmed: bool) -> bool:
    counts = {key: n for key, n in fields.items() if key in REPLY["counts"] | REPLY["touched"] and type(n) is int}
    is_telling = not REPLY["touched"].isdisjoint(counts) if is_affirmed else bool(counts)
    return is_telling and not any(counts.values()) and not is_a_record(fields)


def _is_a_bare_code(fields: dict[str, Any]) -> bool:
    """A number of its own where a result was due, as a database's 11000. Some APIs succeed with 1 or 20000."""
    codes = [n for key, n in fields.items() if key in REPLY["codes"] - {"status"} and type(n) is int]
    is_odd = any(code > 1 and code not in _FINE_CODES and str(code).rstrip("0") not in ("1", "2") for code in codes)
    return is_odd and not any(_is_filled(inner) for key, inner in fields.items() if key in REPLY["wrappers"])


def _is_a_bad_outcome(key: str, value: Any, *, has_reason: bool) -> bool:
    if key in REPLY["outcomes"] and (value is False or value == "false"):
        return True
    return key in REPLY["codes"] and type(value) is int and (value < 0 or (has_reason and value not in _FINE_CODES))


def _in_kind(name: str) -> Iterator[Sign]:
    """The kind of a message. `build_failed` may be news of something else."""
    named = identifier_words(name) if len(name) < 60 else frozenset()
    if name.lower() in REPLY["errors_said"] | REPLY["failures_said"] or "error" in named:
        yield Sign(True)
    elif bad := sorted(named & (REPLY["failures_said"] | REPLY["refusals_said"])):
        yield Sign(False, bad[0])


def _in_state(word: str, is_record: bool) -> Iterator[Sign]:
    named = identifier_words(word) if len(word) < 40 and fold(word) not in REPLY["nothing_said"] else frozenset()
    if named & REPLY["errors_said"]:
        yield Sign(True, "error" * is_record)
    elif named & REPLY["failures_said"]:
        yield Sign(True, "failed")
    elif named & REPLY["refusals_said"]:
        yield Sign(False, word.replace("_", " "))


def _truth(value: Any) -> bool | None:
    if isinstance(value, bool):
        return value
    return {"true": True, "1": True, "false": False, "0": False}.get(str(value)[:6].lower())


def _has_content(value: Any) -> bool:
    """`"none"` and `{"name": []}` hold no error."""
    return _is_filled(value) and not (isinstance(value, str) and fold(value) in REPLY["nothing_said"])


def _is_filled(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_is_filled, value.values() if isinstance(value, dict) else value))
    return bool(value)
