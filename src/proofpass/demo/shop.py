"""Serves one build of the shop on the loopback address."""

import json
import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

from proofpass.demo.builds import Build
from proofpass.demo.cart import Cart
from proofpass.demo.exchange import Fields, Response, json_error
from proofpass.demo.routes import handler_for
from proofpass.demo.visitor import Visitor

_HOST = "127.0.0.1"
_MAX_BODY_BYTES = 64 * 1024
# Cookies ignore ports, so the header may also hold those of any other local app, in any syntax.
_VISITOR_COOKIE = re.compile(r"(?:^|;\s*)shop_visitor=([0-9a-f]{32})")
_CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC_FILES = {f"/static/{file.name}": file for file in (Path(__file__).parent / "static").iterdir()}


@contextmanager
def serve(build: Build, port: int = 0) -> Iterator[str]:
    """Run the shop in a background thread and yield its base URL. Port 0 takes any free port."""
    with _Server(build, port) as server:
        # Leaving the block waits for the next poll, which by default is up to half a second away.
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True)
        thread.start()
        try:
            yield f"http://{_HOST}:{server.server_port}"
        finally:
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    # Parallel browsers overflow the default backlog of 5, and each dropped connection costs a second.
    request_queue_size = 128

    def __init__(self, build: Build, port: int) -> None:
        super().__init__((_HOST, port), _RequestHandler)
        self._build = build
        self._visitors: dict[str, Visitor] = {}
        self._lock = threading.Lock()

    def answer(self, visitor_id: str, method: str, path: str, fields: Fields) -> Response:
        with self._lock:
            if visitor_id not in self._visitors:
                self._visitors[visitor_id] = Visitor(self._build, Cart(self._build))
            return handler_for(method, path)(self._visitors[visitor_id], fields)


class _RequestHandler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    # Headers and body are two writes; Nagle's algorithm would hold the second back for 40 ms.
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if file := _STATIC_FILES.get(path):
            self._send(Response(HTTPStatus.OK, file.read_bytes(), _CONTENT_TYPES[file.suffix]))
        else:
            self._answer(path, dict(parse_qsl(query)))

    def do_POST(self) -> None:
        try:
            fields = self._read_body()
        except ValueError:
            self.close_connection = True
            self._send(json_error("The request could not be read", HTTPStatus.BAD_REQUEST))
        else:
            self._answer(self.path.partition("?")[0], fields)

    def handle(self) -> None:
        # A closing browser resets its idle connections.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Stay silent: the terminal belongs to the run's progress."""

    def _read_body(self) -> Fields:
        length = int(self.headers.get("Content-Length", "0"))
        if not 0 <= length <= _MAX_BODY_BYTES:
            raise ValueError("unacceptable length")
        body = self.rfile.read(length).decode()
        if self.headers.get_content_type() != "application/json":
            return dict(parse_qsl(body))
        content = json.loads(body)
        if not isinstance(content, dict):
            raise ValueError("not a JSON object")
        return {name: str(value) for name, value in content.items()}

    def _answer(self, path: str, fields: Fields) -> None:
        cookie = _VISITOR_COOKIE.search(self.headers.get("Cookie", ""))
        visitor_id = cookie[1] if cookie else secrets.token_hex(16)
        response = self.server.answer(visitor_id, self.command, path, fields)
        self._send(response, new_visitor_id=None if cookie else visitor_id)

    def _send(self, response: Response, new_visitor_id: str | None = None) -> None:
        self.send_response(response.status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        if response.location:
            self.send_header("Location", response.location)
        if new_visitor_id:
            self.send_header("Set-Cookie", f"shop_visitor={new_visitor_id}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(response.body)
