"""The engine that the tests have, and a web server of their own."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path

from platformdirs import user_cache_path

from retro.hosts.browser.pins import PINS, WHEEL

CACHE = Path(os.environ.get("RETRO_WEB_CACHE") or user_cache_path("retro-solitaire-tests"))
PYXEL, PYODIDE = CACHE / "pyxel", CACHE / "pyodide-0.29.3"
USERS_PYODIDE = CACHE / "pyodide-314.0.4"
NO_ENGINE = (
    ""
    if (PYXEL / "pyxel.js").exists() and PYODIDE.exists()
    else f"needs Pyxel Web and Pyodide in {CACHE} (see docs/developing.md)"
)


def engine_files():
    """The older engine, under the names of the newer."""
    files = {}
    for pin in PINS:
        path = (
            PYODIDE / pin.name.replace(".mjs", ".js") if "/v" in pin.address else PYXEL / pin.place
        )
        data = (next(PYXEL.glob("*.whl")) if pin.name == WHEEL else path).read_bytes()
        files[pin] = data.replace(b".asm.js", b".asm.mjs") if pin.name == "pyodide.js" else data
    return files


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0][1:]
        path += "index.html" * (path[-1:] in ("", "/"))
        self.server.asked.append(path)
        if (data := self.server.files.get(path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", self.server.caching)
        self.end_headers()
        self.wfile.write(data[: len(data) // 2])
        if path in self.server.stalled:
            self.server.resume.wait()
        if path not in self.server.cut:
            self.wfile.write(data[len(data) // 2 :])

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Serves `files`, of which it can stall or cut some halfway, and notes what it is `asked`."""

    request_queue_size = 32

    def __init__(self, files, caching):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.caching, self.asked = dict(files), caching, []
        self.cut, self.stalled, self.resume = (), (), threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, *_):
        """A browser may hang up."""

    def stop(self):
        self.resume.set()
        self.shutdown()
        self.server_close()


@contextmanager
def serving(files=(), caching="no-store"):
    """By default no browser may cache it, so that only the game's own keeping is tested."""
    server = Server(files, caching)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield server
    finally:
        server.stop()
