"""Puts one fault into a run."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from proofpass.browser.deafening import deafen
from proofpass.browser.input import Order
from proofpass.browser.meddling import Call, Reply
from proofpass.browser.tab import Tab
from proofpass.browser.witness import Witness
from proofpass.challenge.bodies import rewritten
from proofpass.challenge.naming import UID, action_name, request_name, without_uid
from proofpass.challenge.tape import Tape
from proofpass.record.events import StepEvent
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.remarks import Injected

_SERVER_ERROR = {
    "application/json": b'{"error": "Internal Server Error"}',
    "text/html": b"<!doctype html><title>Internal Server Error</title><h1>500 Internal Server Error</h1>",
}


class Injector:
    """The saboteur of one run, whose `${uid}` is `uid`."""

    def __init__(self, fault: Fault, healthy: Tape, uid: str) -> None:
        self._fault, self._uid, self._healthy_uid = fault, uid, healthy.uid
        self._replies = healthy.replies_to_write(fault.position, fault.subject)
        self._is_armed = self._has_struck = False
        self._deaf: Tab | None = None

    async def __call__(self, witness: Witness, position: int, note: Callable[[StepEvent], None]) -> None:
        if position == 0:
            note(Injected(0, self._fault))
        self._witness, self._note, self._is_armed = witness, note, position == self._fault.position
        witness.before_action = self._prepare
        await self._prepare(None)

    async def _prepare(self, order: Order | None) -> None:
        window = self._witness.window
        for tab in window.tabs if self._is_armed else ():
            await tab.admit(self)
        is_dead = order is not None and self._is(FaultKind.DEAD_CONTROL, action_name(order.action, self._uid))
        if self._deaf:
            await deafen(self._deaf, None)
        self._deaf = window.tab if is_dead else None
        if order and self._deaf:
            await deafen(self._deaf, order.action.verb)

    def _is(self, kind: FaultKind, subject: str) -> bool:
        return self._is_armed and (kind, subject) == (self._fault.kind, self._fault.subject)

    def _strike(self) -> None:
        if not self._has_struck:
            self._note(Injected(self._fault.position, structs.replace(self._fault, struck=True)))
        self._has_struck = True

    def on_cookies(self, lines: list[str]) -> None:
        return None

    def on_input_swallowed(self) -> None:
        self._strike()

    def forge(self, call: Call) -> Reply | None:
        if not (call.writes and self._replies):
            return None
        request = request_name(call.method, call.url, self._uid)
        if self._is(FaultKind.SWALLOWED_WRITE, request):
            self._strike()
            return self._for_this_run(self._replies.pop(0) if len(self._replies) > 1 else self._replies[0])
        if self._is(FaultKind.FAILED_WRITE, request):
            self._strike()
            healthy = self._replies[0]
            media = "application/json" if "json" in healthy.header("content-type") else "text/html"
            # Without these, a page of another origin would see a lost connection and not the status.
            sharing = (header for header in healthy.headers if header[0].startswith("access-control-"))
            return Reply(500, (("content-type", media), *sharing), _SERVER_ERROR[media])
        return None

    def _for_this_run(self, reply: Reply) -> Reply:
        old, new = self._healthy_uid, self._uid
        headers = tuple((name, value.replace(old, new)) for name, value in reply.headers)
        return Reply(reply.status, headers, reply.body.replace(old.encode(), new.encode()))

    def alter(self, call: Call, reply: Reply) -> Reply | None:
        if not self._is(FaultKind.CHANGED_VALUE, request_name(call.method, call.url, self._uid)):
            return None
        original, changed = self._fault.original, self._fault.changed.replace(UID, self._uid)
        body = rewritten(reply, lambda value: changed if without_uid(value, self._uid) == original else None)
        if body == reply.body:
            return None
        self._strike()
        return replace(reply, body=body)
