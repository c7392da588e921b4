"""Reads and changes the values in a reply: the leaves of JSON, and the runs of text in HTML."""

import html
import json
import re
from collections.abc import Callable
from email.message import Message

from proofpass.browser.meddling import Reply
from proofpass.challenge.naming import UID
from proofpass.text.folding import tidy

# Both work on the source, so that everything but the value stays byte for byte as the server sent it.
_JSON_TOKEN = re.compile(r'(?P<text>"(?:[^"\\]|\\.)*")(?P<key>\s*:)?|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?')
_HTML_TOKEN = re.compile(
    r"""<!--.*?-->|<(script|style|title|textarea|select)\b.*?</\1\s*>|<[a-z/!?](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*>"""
    r"|(?P<text>[^<]+)",
    re.DOTALL | re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![^\W\d_])\d+(?:[.,]\d+)*")

Change = Callable[[str], str | None]


def values_in(reply: Reply) -> list[str]:
    found: list[str] = []
    rewritten(reply, found.append)
    return list(dict.fromkeys(filter(None, found)))


def rewritten(reply: Reply, change: Change) -> bytes:
    """The body, with each value for which `change` gives another replaced."""
    header = Message()
    header["content-type"] = reply.header("content-type")
    media, charset = header.get_content_type(), header.get_content_charset("utf-8")
    try:
        source = reply.body.decode(charset, "surrogateescape")
        if "json" in media:
            source = _JSON_TOKEN.sub(lambda token: _in_json(token, change), source)
        elif "html" in media:
            source = _in_html(source, change)
        return source.encode(charset, "surrogateescape")
    except (LookupError, ValueError):
        return reply.body


def _in_json(token: re.Match[str], change: Change) -> str:
    if token["key"]:
        return token[0]
    if not token["text"]:
        return change(token[0]) or token[0]
    text = json.loads(token[0])
    changed = _in_html(text, change) if re.search(r"</\w+>", text) else change(tidy(text))
    return token[0] if changed in (None, text) else json.dumps(changed)


def _in_html(source: str, change: Change) -> str:
    def replace(token: re.Match[str]) -> str:
        text = token["text"]
        if not text or (changed := change(tidy(html.unescape(text)))) is None:
            return token[0]
        written = html.escape(changed, quote=False).encode("ascii", "xmlcharrefreplace").decode()
        return text[: len(text) - len(text.lstrip())] + written + text[len(text.rstrip()) :]

    return _HTML_TOKEN.sub(replace, source)


def is_figure(value: str) -> bool:
    """Whether its number is what it says, as in "3 results", and not a detail of a sentence."""
    return _NUMBER.search(value) is not None and len(value.split()) <= 4


def falsified(value: str) -> str:
    """A figure with its first digit changed, or else each word backwards, so that no part of it still matches."""
    if is_figure(value) and (number := _NUMBER.search(value)):
        at = number.start()
        return f"{value[:at]}{int(value[at]) % 9 + 1}{value[at + 1 :]}"
    return re.sub(r"\w+", lambda word: word[0][::-1], value.replace(UID, "other"))
