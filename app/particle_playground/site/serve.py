"""A plain static server on loopback."""

import errno
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # one connection then carries many files
    disable_nagle_algorithm = True
    # Browsers insist on these, and a system's own table may lack them.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
        ".webp": "image/webp",
    }

    def extra_headers(self) -> dict[str, str]:
        """Pages at other addresses may embed the playground."""
        return {"Cache-Control": "no-cache", "Access-Control-Allow-Origin": "*"}

    def end_headers(self) -> None:
        for name, value in self.extra_headers().items():
            self.send_header(name, value)
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page that closes drops its downloads
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a page asks for all its files at once
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is taken


def server(folder: Path, port: int, handler: type[Handler] = Handler) -> ThreadingHTTPServer:
    if not 0 <= port <= 65535:
        raise ValueError(f"the port must be from 0 to 65535, not {port}")
    try:
        return _Server(("127.0.0.1", port), partial(handler, directory=str(folder)))
    except OSError as error:
        cause = "it is already in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise OSError(f"cannot listen on port {port}: {cause}. Choose one with --port.") from None
