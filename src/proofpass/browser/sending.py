"""What is told from a request as it is sent. Its body is never recorded."""

import json
import re
from collections import deque
from typing import Any
from urllib.parse import unquote_plus

READS = ("GET", "HEAD", "OPTIONS")
_MOST_INPUTS = 20
_SHORTEST_WORD = 3
_TIMER_FRAME = re.compile(r"proofpassBackground(\d*)")
# What differs between two tries of one write, in JSON, a form or a query.
_PER_TRY = re.compile(
    r"(?<![\w-])(?:attempts?(?:_?(?:no|number|count))?|retr(?:y|ies)(?:_?count)?|tr(?:y|ies)|seq(?:uence)?|counter|nonce"
    r"|_|t|ts|time|timestamp|sent_?at|now|re(?:quest|q)_?id|(?:csrf|xsrf|access|auth)?_?token|csrf\w*"
    r"|(?:lock_?|row_?)?version|_?rev(?:ision)?|etag|force|overwrite)"
    r"(?:\"\s*:\s*(?:\"[^\"]*\"|[\w.]+)|=[^&]*)",
    re.IGNORECASE,
)


def timer_named_in(text: str) -> int | None:
    """The position of the step whose late timer is named; 0 for the page's own background work; None for neither."""
    found = _TIMER_FRAME.search(text)
    return int(found[1] or 0) if found else None


def timer_behind(stack: dict[str, Any] | None) -> int | None:
    return timer_named_in(" ".join(frame["functionName"] for frame in (stack or {}).get("callFrames", ())))


def is_write(method: str, body: str) -> bool:
    """A GraphQL query travels as a POST, and writes nothing."""
    is_query = re.search(r'"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{)', body[:2000])
    return method not in READS and not (is_query and not re.search(r'"query"\s*:\s*"(?:\s|\\n)*mutation\b', body))


def likeness(method: str, address: str, body: str) -> str:
    """The same for every try of one write."""
    if body.startswith("--"):
        body = body.replace(body.partition("\r")[0], "")
    elif '"jsonrpc"' in body:
        body = re.sub(r'"id"\s*:\s*[^,{}]+(?=(?:,\s*"(?:jsonrpc|method|params)"|\}$))', "", body)
    elif '"persistedQuery"' in body:
        # The first try sends only the query's hash.
        body = re.sub(r'"query"\s*:\s*"(?:[^"\\]|\\.)*"', "", body)
    return " ".join([method, *(re.sub(r'[",&]', "", _PER_TRY.sub("", part)) for part in (address, body))])


class Inputs:
    """The values that the test entered last."""

    def __init__(self) -> None:
        self._values: deque[str] = deque(maxlen=_MOST_INPUTS)

    def add(self, value: str) -> None:
        if value.strip():
            self._values.append(value.strip())

    def are_in(self, sent: str) -> bool:
        texts = (sent, unquote_plus(sent)) if self._values else ()
        return any(_has_value(text, value) for text in texts for value in self._values)


def _has_value(text: str, value: str) -> bool:
    # A short one is everywhere, so it counts only as a whole value.
    before, after = (r"(?<!\w)", r"(?!\w)") if len(value) >= _SHORTEST_WORD else (r'(?<=["=:&\n])', r'(?=["&,}\r]|$)')
    forms = {value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]}
    return any(form in text and re.search(before + re.escape(form) + after, text) for form in forms)
