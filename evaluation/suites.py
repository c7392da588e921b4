"""An app, its specs, and which of them should pass."""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread

from proofpass.demo import SPECS, shop
from proofpass.demo.builds import Build
from proofpass.spec.loading import load_specs
from proofpass.spec.model import Spec
from proofpass.spec.variables import UID

_INSTALL_SECONDS = 600


@dataclass(frozen=True)
class Suite:
    """`folder` holds `serve`, `specs/` and `expected.json`. The demo shop has none."""

    name: str
    folder: Path | None = None

    @property
    def specs(self) -> Path:
        return self.folder / "specs" if self.folder else SPECS

    @property
    def right_verdicts(self) -> dict[str, set[str]]:
        """By file name."""
        if self.folder is None:
            return {path.name: {"passed"} for path in sorted(SPECS.glob("*.yaml"))}
        expected = json.loads((self.folder / "expected.json").read_text(encoding="utf-8"))
        verdicts = {name: entry["verdict"] for name, entry in expected.items()}
        return {name: {right} if isinstance(right, str) else set(right) for name, right in verdicts.items()}

    @property
    def should_pass(self) -> dict[str, bool]:
        """By file name. A spec for which a pass is one of several right verdicts is left out."""
        verdicts = self.right_verdicts.items()
        return {name: "passed" in right for name, right in verdicts if right == {"passed"} or "passed" not in right}

    def spec(self, name: str, base_url: str, uid: str = "") -> Spec:
        path = self.specs / name
        [spec] = load_specs([Path(os.path.relpath(path))], base_url=base_url, overrides={}, environ=os.environ)
        return replace(spec, variables={UID: uid, **spec.variables}) if uid else spec

    @contextmanager
    def served(self, build: Build = Build.GOOD) -> Iterator[str]:
        with _started(self.folder / "serve") if self.folder else shop.serve(build) as base_url:
            yield base_url


DEMO = Suite("demo-shop")


def suite_in(folder: str) -> Suite:
    path = Path(folder).resolve()
    return Suite(path.name, path)


@contextmanager
def _started(script: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryFile("w+") as log:
        server = subprocess.Popen([script.resolve(), str(port)], stdout=log, stderr=log, start_new_session=True)
        try:
            deadline = time.monotonic() + _INSTALL_SECONDS
            while not _is_listening(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise SystemExit(f"{log.read()[-2000:]}\n{script} did not start the app")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGTERM)
            server.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve_folder(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=str(folder))) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
