"""Pairs what a page sends on a WebSocket with what it is answered."""

import base64
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from proofpass.browser.abridging import abridged
from proofpass.browser.exchanges import Exchange
from proofpass.browser.replies import parsed, signs_in
from proofpass.browser.sending import Inputs
from proofpass.record.actions import Origin, Sign

Event = dict[str, Any]

_TEXT = 1
_KIND_KEYS = ("type", "event", "op", "action", "method", "cmd", "command", "kind", "msg", "t")
_ID_KEYS = ("id", "ref", "requestId", "request_id", "msgId", "messageId", "nonce", "seq")
_KEEP_ALIVE = re.compile(r"[\W_]*(?:ping|pong|heartbeat|keep[-_ ]?alive|ka|hb|h)?[\W_]*", re.IGNORECASE)
_SIGNALR_PING = '{"type":6}'
_JSON_IN_BASE64 = "eyJ"
_RECEIPT = re.compile(r"[\W_]*(?:ack|received|accepted|queued|pending|processing)[\W_]*", re.IGNORECASE)
_OUTCOME = re.compile(
    r"(?<![a-z])(?:ok|success|saved|done|created|update|deleted|result|reply|response|patch|diff|delta)"
)
_TIMES_FOR_A_FEED = 2
_MOST_UNSURE = 20
# A socket has no "finished": its exchange is over after a pause, or when no reply comes.
_PAUSE_SECONDS, _REPLY_SECONDS, _EXCHANGE_SECONDS = 0.3, 2.0, 4.0


@dataclass(frozen=True)
class _Frame:
    text: str
    """Empty for a binary one that is no JSON."""
    kind: str = ""
    id: str = ""
    is_keep_alive: bool = False


def _frame(event: Event) -> _Frame:
    text, value = event["response"]["payloadData"], None
    if event["response"]["opcode"] != _TEXT:
        if not text.startswith(_JSON_IN_BASE64):
            return _Frame("")
        text = base64.b64decode(text).decode(errors="replace")
    with suppress(ValueError):
        value = parsed(text)
    if isinstance(value, dict):
        kind = next((str(value[key]) for key in _KIND_KEYS if key in value), " ".join(sorted(value)))
        names = [value.get("topic"), kind]
        named = next((str(value[key]) for key in _ID_KEYS if key in value), "")
    elif isinstance(value, list):
        # Phoenix sends two references, a topic and an event; Socket.IO an event and its arguments.
        is_phoenix = len(value) == 5 and isinstance(value[2], str) and isinstance(value[3], str)
        names = value[2:4] if is_phoenix else value[:1]
        kind, named = str(names[-1])[:60] if names else "", str(value[1] or "") if is_phoenix else ""
    else:
        kind, named, names = re.sub(r"\d+", "", text)[:60], "", []
    is_keep_alive = len(kind) < 20 and bool(_KEEP_ALIVE.fullmatch(kind)) and (bool(kind) or len(text) <= 2)
    return _Frame(text, kind, named, is_keep_alive or names[:1] == ["phoenix"] or text.startswith(_SIGNALR_PING))


def _is_recent(message: Exchange) -> bool:
    return time.monotonic() < message.began + _EXCHANGE_SECONDS


@dataclass
class _Socket:
    url: str
    sent_at: float
    quiet_at: float
    answers: bool = True
    last: Exchange | None = None
    unanswered: list[tuple[Exchange, _Frame]] = field(default_factory=list)
    unsure: list[tuple[Exchange, _Frame]] = field(default_factory=list)
    """Messages after which something came that may not be their outcome: a receipt, or other news."""
    unprompted: Counter[str] = field(default_factory=Counter)
    """How often each kind of frame came with nothing to answer."""
    received_at: float = 0.0


class Sockets:
    def __init__(
        self,
        new: Callable[[str, str], Exchange],
        note: Callable[[Exchange], None],
        inputs: Inputs,
        wake: Callable[[], None],
        redact: Callable[[str], str],
    ) -> None:
        self._new, self._note, self._inputs, self._wake, self._redact = new, note, inputs, wake, redact
        self._open: dict[str, _Socket] = {}
        self._timer: int | None = None
        self.frames = 0
        """Grows with every frame of an exchange."""

    def on_created(self, event: Event) -> None:
        now = time.monotonic()
        self._open[event["requestId"]] = _Socket(event["url"], now, now + _REPLY_SECONDS)

    def on_opened(self, event: Event) -> None:
        if (socket := self._open.get(event["requestId"])) and not socket.last:
            socket.quiet_at = time.monotonic() + _PAUSE_SECONDS
            self._wake()

    def on_closed(self, event: Event) -> None:
        socket = self._open.pop(event["requestId"], None)
        for message, _ in socket.unanswered if socket else ():
            message.finished, message.failure = True, "the socket closed"
            self._note(message)
        self._wake()

    def on_sending(self, url: str, is_closed: bool, timer: int | None) -> None:
        """The page tells which timer sends the next frame, since a frame has no stack. A closed socket drops it."""
        self._timer = timer
        if is_closed:
            message = self._message(url)
            message.finished, message.failure = True, "the socket was closed"
            message.routine = timer == 0
            self._note(message)

    def _message(self, url: str) -> Exchange:
        message, timer, self._timer = self._new("SEND", url), self._timer, None
        if timer is not None:
            message.origin, message.step = Origin.BACKGROUND, timer or message.step
        return message

    def on_sent(self, event: Event) -> None:
        socket, frame = self._open.get(event["requestId"]), _frame(event)
        if socket is None or frame.is_keep_alive:
            self._timer = None
            return
        by_the_page, message = self._timer == 0, self._message(socket.url)
        message.has_input = self._inputs.are_in(frame.text)
        # Such as acknowledgements and presence, which nobody answers. A refusal of one still counts.
        message.routine = message.finished = (by_the_page and not message.has_input) or not message.step
        socket.last = message
        if not message.finished:
            socket.unanswered.append((message, frame))
        if message.origin is not Origin.BACKGROUND:
            socket.sent_at, self.frames = message.began, self.frames + 1
            socket.quiet_at = message.began + (_REPLY_SECONDS if socket.answers else _PAUSE_SECONDS)
            socket.answers = False
        self._note(message)

    def on_received(self, event: Event) -> None:
        socket, now, frame = self._open.get(event["requestId"]), time.monotonic(), _frame(event)
        if socket is None or frame.is_keep_alive:
            return
        if now < socket.sent_at + _EXCHANGE_SECONDS:
            socket.answers, socket.quiet_at, self.frames = True, now + _PAUSE_SECONDS, self.frames + 1
        if answered := self._answered_by(frame, socket):
            for message in answered:
                message.finished, message.reply = True, message.reply or ""
                self._note(message)
            reply = abridged(frame.text, 0, self._redact, on_socket=True)
            if reply != "" or all(message is not answered[-1] for message, _ in socket.unsure):
                answered[-1].reply = reply
        elif socket.last and socket.last.step and Sign(True) in signs_in(frame.text, 0, on_socket=True):
            refusal = self._new("REPLY", socket.url)
            refusal.step, refusal.origin, refusal.finished = socket.last.step, socket.last.origin, True
            refusal.reply = abridged(frame.text, 0, self._redact, on_socket=True)
            self._note(refusal)
        elif frame.text and now - socket.received_at > _PAUSE_SECONDS / 4:
            socket.unprompted[frame.kind] += 1
        socket.received_at = now
        self._wake()

    def _answered_by(self, frame: _Frame, socket: _Socket) -> list[Exchange]:
        """The message that has its id, or else all that came before it: a socket keeps their order."""
        named = [entry for entry in (*socket.unsure, *socket.unanswered) if frame.id and entry[1].id == frame.id][-1:]
        signs = signs_in(frame.text, 0, on_socket=True)
        echoes, is_bad = self._inputs.are_in(frame.text), bool(signs)
        is_feed = socket.unprompted[frame.kind] >= _TIMES_FOR_A_FEED and not echoes
        is_outcome = not frame.text or echoes or is_bad or bool(_OUTCOME.search(frame.text[:300].lower()))
        # After a receipt, that a build has failed is news of something else.
        is_news = is_bad and not echoes and not any(sign.firm for sign in signs)
        recent = [entry for entry in socket.unsure if is_outcome and not is_news and _is_recent(entry[0])]
        answered = named or ([] if is_feed else socket.unanswered or recent)
        socket.unanswered = [entry for entry in socket.unanswered if entry not in answered]
        socket.unsure = [entry for entry in socket.unsure if entry not in answered][-_MOST_UNSURE:]
        if _RECEIPT.fullmatch(frame.kind) and not is_bad:
            socket.unsure += answered
        elif not named:
            # Trouble that does not name the message may be another's, so its own answer can still overrule it.
            socket.unsure += [entry for entry in answered if not is_outcome or (is_bad and entry[1].id)]
        return [message for message, _ in answered]

    def may_yet_answer(self) -> bool:
        return any(_is_recent(message) for socket in self._open.values() for message, _ in socket.unsure)

    def is_talking(self) -> bool:
        """Whether one is in the middle of an exchange."""
        return any(socket.quiet_at > time.monotonic() for socket in self._open.values())
