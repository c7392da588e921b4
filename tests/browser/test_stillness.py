import pytest
from case_server import serve_case

from proofpass.browser.input import Order
from proofpass.browser.window import open_window
from proofpass.browser.witness import Witness
from proofpass.record.actions import Action, Verb
from proofpass.record.redaction import Redactor

WITHIN = 60


def script(source):
    return {"html": f"<p id=note>Ready</p><script>{source}</script>"}


STILL = {
    "plain": {"html": "<p>Ready"},
    "timer-after-the-limit": script("setTimeout(() => note.remove(), 600000); setInterval(() => {}, 600000)"),
    "finished-work": script("fetch('/plain').then((answer) => answer.text()); requestAnimationFrame(() => {})"),
    "frame": {"html": "<p>Ready</p><iframe src=/plain></iframe>"},
}
MAY_CHANGE = {
    "timer": script("setTimeout(() => note.remove(), 50000)"),
    "interval": script("setInterval(() => {}, 50000)"),
    "timer-as-text": script("setTimeout('note.remove()', 50000)"),
    "timer-in-a-hidden-frame": {"html": "<p>Ready</p><iframe hidden src=/timer></iframe>"},
    "signal": script("AbortSignal.timeout(50000).onabort = () => note.remove()"),
    "frames": script("(function draw() { requestAnimationFrame(draw); })()"),
    "idle-callbacks": script("(function work() { requestIdleCallback(work); })()"),
    "slices": script("const { port1, port2 } = new MessageChannel(); (port1.onmessage = () => port2.postMessage(0))()"),
    "animation": script("note.animate({ color: 'red' }, { delay: 50000 })"),
    "animation-in-a-shadow-root": script(
        "note.attachShadow({ mode: 'closed' }).appendChild(document.createElement('b')).animate({ top: 0 }, 50000)"
    ),
    "picture": script("onload = () => setTimeout(() => { new Image().src = '/never'; })"),
    "stream": script("new EventSource('/events')"),
    "socket": script("new WebSocket(`ws://${location.host}/talk`)"),
    "worker": script("window.kept = new Worker(URL.createObjectURL(new Blob([''])))"),
    "database": script("indexedDB.open('notes')"),
    "key": script("crypto.subtle.digest('SHA-256', new Uint8Array(1))"),
    "refresh": {"html": "<meta http-equiv=Refresh content=50><p>Ready"},
    "refresh-header": {"html": "<p>Ready", "headers": {"Refresh": "50"}},
}


@pytest.fixture(scope="module")
def url():
    routes = {f"/{name}": answer for name, answer in (STILL | MAY_CHANGE).items()}
    routes |= {"/never": {"hang": True}, "/events": {"events": []}, "/talk": {"socket": ["pong"]}}
    with serve_case({"page": "", "routes": routes}) as served:
        yield served.url.rstrip("/")


@pytest.mark.parametrize("name", [*STILL, *MAY_CHANGE])
def test_a_page_is_still_only_where_nothing_may_yet_change_it(_shared_runner, url, name):
    async def stays_still():
        async with open_window(_shared_runner.chromium, frozenset([url]), Redactor({}), lambda *_: False) as window:
            await Witness(window).attempt(Order(Action(Verb.GOTO, value=f"{url}/{name}")), 10)
            # A busy machine may make a still page look busy, and never the reverse.
            for _ in range(10 if name in STILL else 2):
                if await window.stays_still(WITHIN):
                    return True
            return False

    assert _shared_runner.wait_for(stays_still()) == (name in STILL)
