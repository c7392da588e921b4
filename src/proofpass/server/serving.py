"""The web server: waitress, with whitenoise for the styles and the script."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.handlers.wsgi import WSGIHandler
from waitress import wasyncore
from waitress.server import create_server
from whitenoise import WhiteNoise

import proofpass.reports
from proofpass.server import limits
from proofpass.server.configuration import Instance

_THREADS = 8
# Above our own limits, so that a request that is only somewhat too large is told which limit it met.
_LARGEST_BODY = 4 * limits.REQUEST_BYTES


def application() -> Any:
    files = WhiteNoise(WSGIHandler(), root=Path(__file__).parent / "pages" / "static", prefix="static/")
    # The pages build on the report's styles, so that a run looks the same in both.
    files.add_file_to_dictionary(
        "/static/report.css", str(Path(proofpass.reports.__file__).parent / "templates" / "report.css")
    )
    return files


@contextmanager
def listening(instance: Instance, port: int, proxy: str = "") -> Iterator[int]:
    """Gives the port. `proxy` is the one address whose X-Forwarded-For is believed. Raises `OSError`."""
    trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for"} if proxy else {}
    sockets: dict[int, Any] = {}
    server: Any = create_server(
        application(),
        map=sockets,
        host="127.0.0.1" if instance.host == "localhost" else instance.host,
        port=port,
        threads=_THREADS,
        url_scheme=urlsplit(instance.public_url).scheme or "http",
        max_request_body_size=_LARGEST_BODY,
        ident="proofpass",
        connection_limit=500,
        asyncore_use_poll=True,
        **trust,
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield int(server.effective_port)
    finally:
        server.task_dispatcher.shutdown()
        # Closed by the loop's own thread, which then finds nothing to watch, and ends.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(sockets))
        thread.join(5)
