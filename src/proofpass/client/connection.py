"""The server's API, as far as the commands use it."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import httpx
import msgspec
from msgspec import Struct

from proofpass.text.addresses import origin_of

TOKEN_VARIABLE = "PROOFPASS_TOKEN"
MOST_IDS = 100
_AWAY = (502, 503, 504)
T = TypeVar("T")


class ServerProblem(OSError):
    """The message says what to do."""


class Rejected(ServerProblem):
    """The server understood, and will not take this one thing."""


class RemoteProject(Struct, frozen=True):
    name: str
    workers: int
    keys: tuple[str, ...]


class RemoteRun(Struct, frozen=True):
    id: str
    key: str
    state: str
    steps: int
    steps_done: int
    seconds: float | None
    problem: str
    has_certificate: bool
    page: str

    @property
    def has_ended(self) -> bool:
        return self.state not in ("queued", "running")


class _Runs(Struct):
    runs: list[RemoteRun]


class Server:
    def __init__(self, url: str, environ: Mapping[str, str]) -> None:
        token = environ.get(TOKEN_VARIABLE, "").strip()
        if not origin_of(url) or "@" in url:
            raise ServerProblem("--server must be an http:// or https:// address, with no password in it.")
        if not (token and token.isascii() and token.isprintable()):
            raise ServerProblem(f"Set {TOKEN_VARIABLE} to one of the project's API tokens, made in its settings.")
        self.url = url.rstrip("/")
        self._client = httpx.Client(headers={"authorization": f"Bearer {token}"}, timeout=120)
        self.patience = 0.0
        """For how many seconds a read is tried again, so that a restart of the server costs nothing."""

    def close(self) -> None:
        self._client.close()

    def project(self) -> RemoteProject:
        return self._read(self._ask("GET", "project"), RemoteProject)

    def start(self, request: Mapping[str, object]) -> list[RemoteRun]:
        content, headers = msgspec.json.encode(request), {"content-type": "application/json"}
        return self._read(self._ask("POST", "runs", content=content, headers=headers), _Runs).runs

    def runs(self, ids: Sequence[str]) -> list[RemoteRun]:
        return self._read(self._ask("GET", "runs", params={"id": ids}), _Runs).runs

    def cancel(self, run_id: str) -> None:
        self._ask("POST", f"runs/{run_id}/cancel", timeout=10)

    def certificate(self, run_id: str) -> bytes:
        return self._ask("GET", f"runs/{run_id}/certificate").content

    def push(self, certificate: bytes) -> tuple[RemoteRun, bool]:
        """The run, and whether it is new there."""
        response = self._ask("POST", "certificates", content=certificate)
        return self._read(response, RemoteRun), response.status_code == httpx.codes.CREATED

    def _ask(self, method: str, path: str, **options: Any) -> httpx.Response:
        began = time.monotonic()
        while True:
            try:
                response = self._client.request(method, f"{self.url}/api/v1/{path}", **options)
                if response.status_code not in _AWAY:
                    return self._accepted(response)
                why = f"HTTP {response.status_code}"
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                why = str(error) or type(error).__name__
            if method != "GET" or time.monotonic() - began >= self.patience:
                raise ServerProblem(f"{self.url} cannot be reached ({why}).")
            time.sleep(1)

    def _accepted(self, response: httpx.Response) -> httpx.Response:
        status = response.status_code
        if response.is_success:
            return response
        if status == httpx.codes.UNAUTHORIZED:
            raise ServerProblem(f"{self.url} does not accept the token in {TOKEN_VARIABLE}. It may have been revoked.")
        if response.next_request:
            raise ServerProblem(f"{self.url} redirects to {origin_of(str(response.next_request.url))}. Name that.")
        with suppress(ValueError, LookupError, TypeError):
            raise Rejected(str(response.json()["detail"]))
        if status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise Rejected("It is larger than the server takes in one request.")
        raise ServerProblem(f"{self.url} answered HTTP {status}. Is it a proofpass server?")

    def _read(self, response: httpx.Response, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(response.content, type=kind)
        except (msgspec.DecodeError, UnicodeError):
            raise ServerProblem(f"{self.url} did not answer like a proofpass server.") from None
