"""Which requests were the app's writes, and how each ended."""

import json
import re
from functools import lru_cache
from typing import Any

from proofpass.judge import wording
from proofpass.judge.evidence import StepEvidence
from proofpass.record.actions import Origin, Request
from proofpass.record.redaction import without_tokens
from proofpass.text.addresses import origin_of, path_of, without_query
from proofpass.text.patterns import deferred

_BAD_STATES = frozenset({"error", "err", "fail", "failed", "failure", "rejected", "denied", "nack"})
_OPENS_WITH_ERROR = deferred(r'\{\s*"(?:errors?"\s*:\s*(?:"[^"]|\{\s*"|\[\s*[{"])|(?:ok|success)"\s*:\s*false)')


@lru_cache(maxsize=256)
def is_analytics(address: str, page: str = "") -> bool:
    """By a whole part of its host or path, so that `/orders/7/tracking-number` is still the app's.

    The host of `page` is the app's own, whatever it is called, and `/metrics/7` is one of the app's records.
    """
    host, _, path = without_query(address).lower().partition("://")[2].partition("/")
    parts = [part.partition(".")[0] for part in path.split("/") if not re.fullmatch(r"api|_?|v\d+|[a-z]", part)]
    by_host = [] if origin_of(page) and origin_of(page) == origin_of(address) else host.split(".")[:-1]
    by_path = [] if any(part.isdigit() for part in parts[1:]) else parts[:1]
    return not wording.ANALYTICS.isdisjoint([*by_host, *by_path])


def is_own(request: Request, page: str = "") -> bool:
    """Set off by the step's input, and part of the app's work."""
    return request.origin is Origin.ACTION and request.kind != "beacon" and not is_analytics(request.url, page)


def _reports_error(reply: Any, depth: int = 0) -> bool:
    if isinstance(reply, list):
        return depth == 0 and any(_reports_error(item, 1) for item in reply)
    if not isinstance(reply, dict):
        return False
    fields = {str(key).lower(): value for key, value in reply.items()}
    succeeded = [fields[key] for key in ("ok", "success", "succeeded") if isinstance(fields.get(key), bool)]
    if succeeded:
        return not all(succeeded)
    if any(fields.get(key) for key in ("error", "errors", "usererrors", "errormessage", "error_message")):
        return True
    # A record with an id may have "failed" as its own status, and be stored all the same.
    states = ("type", "event") if "id" in fields else ("type", "event", "status", "result")
    if any(isinstance(fields.get(key), str) and fields[key].lower() in _BAD_STATES for key in states):
        return True
    codes = [fields.get(key) for key in ("code", "status", "statuscode")]
    explained = "id" not in fields and ("message" in fields or "msg" in fields)
    if explained and any(isinstance(code, int) and 400 <= code < 600 for code in codes):
        return True
    nested = [fields.get("data"), fields.get("payload"), fields.get("result")] if depth == 0 else []
    graphql = list(fields.values()) if depth == 1 and len(fields) == 1 else []
    return any(isinstance(inner, dict) and _wrapped_error(inner, depth + 1) for inner in [*nested, *graphql])


def _wrapped_error(inner: dict[str, Any], depth: int) -> bool:
    return "id" not in inner and _reports_error(inner, depth)


@lru_cache(maxsize=64)
def reply_is_error(reply: str, *, on_socket: bool = False) -> bool:
    # A secret that was a bare number has left a token where JSON allows none.
    reply = without_tokens(reply, "1")
    try:
        # Socket.IO puts a packet number before its JSON.
        parsed = json.loads(re.sub(r"^\d+(?=[\[{])", "", reply))
        if on_socket and isinstance(parsed, dict):
            parsed.pop("id", None)  # It names the message that is answered, not a stored record.
        return _reports_error(parsed)
    except (ValueError, RecursionError):
        return bool(_OPENS_WITH_ERROR.match(reply) or re.match(r"\s*(?:error|fatal|failed)\b", reply, re.IGNORECASE))


def has_failed(request: Request) -> bool:
    return request.status >= 400 or reply_is_error(request.reply or "", on_socket=request.kind == "socket")


def is_unknown(request: Request) -> bool:
    """It lost the connection, never ended, or had a reply that could not be read."""
    if request.kind == "socket" or has_failed(request):
        return False
    turned_away = _is_about_signing_in(request.redirect) and not _is_about_signing_in(request.url)
    return not request.status or (request.kind == "fetch" and (request.reply is None or turned_away))


def _is_about_signing_in(address: str) -> bool:
    return bool(wording.ASKS_SIGN_IN.search(path_of(without_query(address)).lower().replace("_", "-")))


def _last_attempts(step: StepEvidence) -> list[Request]:
    """The step's writes, less those that a later attempt made good."""
    own = [request for request in step.requests if request.writes and is_own(request, step.address)]
    return [
        request
        for at, request in enumerate(own)
        if not any(
            _repeats(later, request) and not has_failed(later) and not is_unknown(later) for later in own[at + 1 :]
        )
    ]


def _repeats(later: Request, request: Request) -> bool:
    return later.retry_of != 0 and later.retry_of in (request.id, request.retry_of)


def failed_writes(step: StepEvidence) -> list[Request]:
    return list(filter(has_failed, _last_attempts(step)))


def unknown_writes(step: StepEvidence) -> list[Request]:
    writes = _last_attempts(step)
    # A preview or an autosave that the form's own, successful submission cut short is not the write behind the step.
    submitted = any(request.kind == "document" and 200 <= request.status < 400 for request in writes)
    return [request for request in writes if is_unknown(request) and not (submitted and _was_left(request))]


def _was_left(request: Request) -> bool:
    return request.failure in ("the page was left", "net::ERR_ABORTED")
