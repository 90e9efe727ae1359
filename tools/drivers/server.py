"""A web server on loopback, which can be made to fail as real ones do."""

import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type

STOP_WITHIN = 0.02  # Seconds.


class Server(ThreadingHTTPServer):
    """Serves `files` by their paths, and notes the paths that it is `asked` for."""

    request_queue_size = 32

    def __init__(self, files: Mapping[str, bytes], caching: str) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.files = dict(files)
        self.caching = caching  # The Cache-Control of every answer, refusals included.
        self.asked: list[str] = []
        self.cut: Collection[str] = ()  # These end halfway.
        self.stalled: Collection[str] = ()  # These wait halfway, until `resume` is set.
        self.unavailable: Collection[str] = ()  # These get a 503.
        self.resume = threading.Event()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser may hang up."""

    def stop(self) -> None:
        self.resume.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path, _, _ = self.path.partition("?")
        if path.endswith("/"):
            path += "index.html"
        path = path.removeprefix("/")
        self.server.asked.append(path)
        if path in self.server.unavailable:
            self._send_head(HTTPStatus.SERVICE_UNAVAILABLE, "text/plain", 0)
        elif path not in self.server.files:
            self._send_head(HTTPStatus.NOT_FOUND, "text/plain", 0)
        else:
            self._send_file(path)

    def log_message(self, format: str, *args: object) -> None:
        """`asked` is the log."""

    def _send_head(self, status: HTTPStatus, kind: str, length: int) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length))
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", self.server.caching)
        self.end_headers()

    def _send_file(self, path: str) -> None:
        data = self.server.files[path]
        half = len(data) // 2
        self._send_head(HTTPStatus.OK, content_type(path), len(data))
        self.wfile.write(data[:half])
        if path in self.server.stalled:
            self.server.resume.wait()
        if path not in self.server.cut:
            self.wfile.write(data[half:])


def content_type(path: str) -> str:
    kind, _ = guess_type(path)
    return kind or "application/octet-stream"


@contextmanager
def serving(files: Mapping[str, bytes], caching: str = "no-store") -> Iterator[Server]:
    """By default no browser may cache the files, so that only the game's own keeping is tested."""
    server = Server(files, caching)
    threading.Thread(target=server.serve_forever, args=(STOP_WITHIN,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()
