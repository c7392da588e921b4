"""Run changedetection.io behind a local proxy that answers for every watched site and forwards nothing."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PAGES = {
    "/tyres": ["Touring tyre 28 mm: 34.00", "Gravel tyre 40 mm: 47.50", "Inner tube: 6.20", "Free delivery"],
    "/chains": ["9-speed chain: 18.00", "11-speed chain: 29.00"],
    "/brakes": ["Brake pads: 12.40", "Brake cable: 3.10"],
    "/roadworks": ["Canal path is open", "Bridge Street closed until June"],
    "/permits": ["Pavement sign permit: 85.00"],
    "/hours": ["Monday to Friday 9 to 6", "Saturday 10 to 4"],
}


class Sites(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        if path == "/sale":
            self.send_error(404)
            return
        body = "".join(f"<div>{line}</div>" for line in PAGES.get(path, ["Opening soon"]))
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<html><body>{body}</body></html>".encode())

    def log_message(self, *args):
        pass


if __name__ == "__main__":
    proxy = ThreadingHTTPServer(("127.0.0.1", 0), Sites)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
        os.environ[name] = f"http://127.0.0.1:{proxy.server_port}"
    os.environ["no_proxy"] = os.environ["NO_PROXY"] = ""

    from changedetectionio import main  # reads the proxy when it is imported

    main()
