"""Loads the cases in tests/contract/cases and tests/widgets/cases, and serves one at a time on the loopback interface.

A case has these keys:

    page      HTML served at `/`
    library   in place of `page`: a script in tests/widgets/pages, which is given `options`
    routes    path -> answer, for any method and query; other paths answer 404
    spec      the spec's text, without `name` and `url`
    files     name -> text, to be written beside the spec
    env       environment variables for the run
    verdict   the verdict, or a list of those that the contract allows
    step      the step that decides a `failed` verdict
    never     paths that must not be requested
    once      paths that must be requested exactly once
    replayed  true to run it a second time, from its replay file

An answer waits `delay` seconds, or `until` that path is next requested, and then does one of these:

    (nothing)                  sends `{"ok": true}`
    json, html, script, text   sends that body, with `status` (default 200) and `headers`
    redirect                   sends 303, or `status`, to that address
    drop                       closes the connection without a reply
    hang                       never replies
    events                     sends these server-sent events and stays open
    socket                     accepts a WebSocket and sends one of these replies per message, until they run out
    sequence                   gives these answers in turn, and repeats the last

`%PORT%` in a page, an answer or the spec is the server's port, so `http://localhost:%PORT%` is a second origin.
"""

import base64
import hashlib
import json
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ruamel.yaml import YAML

CASE_KEYS = {
    "page",
    "library",
    "options",
    "routes",
    "spec",
    "files",
    "env",
    "verdict",
    "step",
    "never",
    "once",
    "replayed",
}
MEDIA_TYPES = {"html": "text/html", "script": "text/javascript", "text": "text/plain", "json": "application/json"}
ANSWER_KEYS = {
    "status",
    "headers",
    "delay",
    "until",
    "redirect",
    "drop",
    "hang",
    "events",
    "socket",
    "sequence",
    *MEDIA_TYPES,
}

_HEAD = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Case</title><link rel="icon" href="data:,"><body>'
_NOT_FOUND = {"status": 404, "html": "<h1>404 Not Found</h1>"}
_WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455, section 1.3
_TEXT_FRAME, _CLOSE_FRAME = 0x1, 0x8


class Request(NamedTuple):
    method: str
    path: str


def load_cases(folder: str | Path) -> dict[str, dict]:
    """Return the cases of every YAML file in the folder, keyed `topic/name`."""
    cases = {}
    for file in sorted(Path(folder).glob("*.yaml")):
        for name, case in YAML(typ="safe").load(file.read_text(encoding="utf-8")).items():
            # A misspelt key would leave a case that quietly pins less than it says.
            unknown = set(case) - CASE_KEYS
            for route in case.get("routes", {}).values():
                for answer in (route, *route.get("sequence", ())):
                    unknown |= set(answer) - ANSWER_KEYS
            if unknown:
                raise ValueError(f"{file.name}: {name} has unknown keys: {', '.join(sorted(unknown))}")
            cases[f"{file.stem}/{name}"] = case
    return cases


class CaseServer(ThreadingTCPServer):
    """One case's site. `url` is its opening page; `requests` lists what it received, without queries."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, case: dict, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.port: int = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/"
        self.requests: list[Request] = []
        self.closing = threading.Event()
        self._case = case
        self._routes = {"/favicon.ico": {"text": ""}, "/": {"html": case.get("page", "")}}
        self._routes |= {"/" + path.lstrip("/"): route for path, route in case.get("routes", {}).items()}
        self._lock = threading.Lock()
        self._connections: set[socket.socket] = set()

    def count(self, path: str) -> int:
        return sum(request.path == path for request in self.requests)

    def violations(self) -> list[str]:
        """Describe each breach of the case's `never` and `once`."""
        wanted = dict.fromkeys(self._case.get("never", ()), 0) | dict.fromkeys(self._case.get("once", ()), 1)
        return [
            f"{path} was requested {self.count(path)} times, not {times}"
            for path, times in wanted.items()
            if self.count(path) != times
        ]

    def answer_for(self, request: Request) -> dict:
        with self._lock:
            turn = self.count(request.path)
            self.requests.append(request)
        route = self._routes.get(request.path, _NOT_FOUND)
        answers = route.get("sequence", [route])
        return answers[min(turn, len(answers) - 1)]

    def process_request(self, request: Any, client_address: Any) -> None:
        with self._lock:
            self._connections.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request: Any) -> None:
        with self._lock:
            self._connections.discard(request)
        super().shutdown_request(request)

    def stop(self) -> None:
        """Stop listening, and release the handlers that are waiting or reading."""
        self.closing.set()
        self.shutdown()
        with self._lock:
            for connection in self._connections:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
        self.server_close()


@contextmanager
def serve_case(case: dict, tls: ssl.SSLContext | None = None) -> Iterator[CaseServer]:
    """Serve the case on a fresh port for the length of the block."""
    server = CaseServer(case, tls)
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


class _Handler(BaseHTTPRequestHandler):
    server: CaseServer
    protocol_version = "HTTP/1.1"  # a WebSocket handshake needs it

    def handle(self) -> None:
        # One request per connection: a browser silently resends what a reused connection drops.
        with suppress(OSError):
            self.handle_one_request()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answer_for(Request(self.command, urlsplit(self.path).path))
        if awaited := answer.get("until"):
            seen = self.server.count(awaited)
            while self.server.count(awaited) == seen and not self.server.closing.wait(0.01):
                pass
        if self.server.closing.wait(None if answer.get("hang") else answer.get("delay", 0)) or answer.get("drop"):
            return
        if "socket" in answer:
            self._talk(answer["socket"])
        elif "events" in answer:
            self._stream(answer["events"])
        elif "redirect" in answer:
            self._start(answer.get("status", 303), {"Location": self._text(answer["redirect"]), "Content-Length": "0"})
        else:
            self._send_body(answer)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _answer

    def _text(self, value: Any) -> str:
        text = value if isinstance(value, str) else json.dumps(value)
        return text.replace("%PORT%", str(self.server.port))

    def _start(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in ({"Cache-Control": "no-store", "Connection": "close"} | headers).items():
            self.send_header(name, value)
        self.end_headers()

    def _send_body(self, answer: dict) -> None:
        status = answer.get("status", 200)
        kind = next((kind for kind in MEDIA_TYPES if kind in answer), "json")
        text = self._text(answer.get(kind, {"ok": status < 400}))
        if kind == "html" and not text.lstrip().lower().startswith("<!doctype"):
            text = _HEAD + text
        body = b"" if status == 204 else text.encode()
        own = {"Content-Type": f"{MEDIA_TYPES[kind]}; charset=utf-8", "Content-Length": str(len(body))}
        self._start(status, own | answer.get("headers", {}))
        if self.command != "HEAD":
            self.wfile.write(body)

    def _stream(self, events: list) -> None:
        self._start(200, {"Content-Type": "text/event-stream"})
        for event in events:
            lines = "".join(f"data: {line}\n" for line in self._text(event).splitlines())
            self.wfile.write(f"{lines}\n".encode())
        self.server.closing.wait()

    def _talk(self, replies: list) -> None:
        digest = hashlib.sha1((self.headers.get("Sec-WebSocket-Key", "") + _WEBSOCKET_GUID).encode()).digest()
        accept = base64.b64encode(digest).decode()
        self._start(101, {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Accept": accept})
        pending = list(replies)
        while self._skip_frame() != _CLOSE_FRAME:
            if pending:
                self._send_frame(_TEXT_FRAME, self._text(pending.pop(0)).encode())
        self._send_frame(_CLOSE_FRAME, b"")

    def _skip_frame(self) -> int:
        """Read one frame and return its opcode. The end of the connection counts as a close."""
        head = self.rfile.read(2)
        if len(head) < 2:
            return _CLOSE_FRAME
        length = head[1] & 0x7F
        if length >= 126:
            length = int.from_bytes(self.rfile.read(2 if length == 126 else 8))
        self.rfile.read(4 + length)  # a client's frame always has a four-byte mask
        return head[0] & 0x0F

    def _send_frame(self, opcode: int, payload: bytes) -> None:
        size = bytes([len(payload)]) if len(payload) < 126 else b"\x7e" + len(payload).to_bytes(2)
        self.wfile.write(bytes([0x80 | opcode]) + size + payload)
