"""What the server answered in a healthy run. It holds cookies and secrets, so it stays in memory."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from proofpass.browser.meddling import Call, Reply
from proofpass.browser.witness import Witness
from proofpass.challenge.naming import request_name
from proofpass.record.events import StepEvent
from proofpass.record.faults import Fault, FaultKind
from proofpass.record.remarks import Injected

_DELETES = re.compile(r'^[^=]*=(?:""|deleted)?(?:;|$)|;\s*max-age=(?:0|-\d+)\s*(?:;|$)', re.IGNORECASE)


@dataclass(frozen=True)
class Answered:
    position: int
    request: str
    writes: bool
    reply: Reply


class Tape:
    """The saboteur of a healthy run: it only listens."""

    def __init__(self, uid: str) -> None:
        self.uid = uid
        self.answers: list[Answered] = []
        self._position = 0
        self._cookies: defaultdict[int, list[str]] = defaultdict(list)

    async def __call__(self, witness: Witness, position: int, note: Callable[[StepEvent], None]) -> None:
        if position == 0:
            note(Injected(0, Fault(FaultKind.NONE)))
        self._position = position
        for tab in witness.window.tabs:
            await tab.admit(self)

    def forge(self, call: Call) -> None:
        return None

    def alter(self, call: Call, reply: Reply) -> None:
        self.answers.append(Answered(self._position, request_name(call.method, call.url, self.uid), call.writes, reply))

    def on_input_swallowed(self) -> None:
        return None

    def on_cookies(self, lines: list[str]) -> None:
        self._cookies[self._position] += lines

    def replies_to_write(self, position: int, request: str) -> list[Reply]:
        """With the cookie of a flash message, and without that of a session, which would carry the write over."""
        flashes = tuple(("set-cookie", line) for line in _short_lived(self._cookies[position]))
        return [
            replace(answer.reply, headers=(*(h for h in answer.reply.headers if h[0] != "set-cookie"), *flashes))
            for answer in self.answers
            if answer.writes and (answer.position, answer.request) == (position, request)
        ]


def _short_lived(lines: list[str]) -> list[str]:
    """The cookies that were set, and then taken back."""
    last = {line.partition("=")[0]: line for line in lines}
    return [line for line in lines if not _DELETES.search(line) and _DELETES.search(last[line.partition("=")[0]])]
