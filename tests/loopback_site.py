"""A web server on the loopback interface that answers every path alike, as `shop.test`."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from proofpass.server.network.sites import Site


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # TLS is turned away at once, as by most plain servers.
        if self.connection.recv(1, socket.MSG_PEEK) == b"G":
            super().handle()

    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.send_header("Location", self.server.location.replace("%PORT%", str(self.server.server_port)))
        self.end_headers()
        self.wfile.write(self.server.text.encode())

    def log_message(self, *_):
        pass


@contextmanager
def website(status=200, text="", location=""):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.status, server.text, server.location, server.asked = status, text, location, []
        server.site = Site("shop.test", server.server_port)
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
