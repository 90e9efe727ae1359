"""Writes a site into a folder, or serves it on loopback."""

import errno
import sys
import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from retro.hosts.browser.page import Site
from retro.hosts.desktop.files import replacing

LOOPBACK = "127.0.0.1"
PORT = 19880  # Browsers keep saves by port, so it is always the same one.
MARK = "Made by retro web, which replaces this file"  # In each file at the top of a site.


class Handler(SimpleHTTPRequestHandler):
    # On Windows the registry decides, and may call a script plain text.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}

    def log_message(self, format: str, *args: object) -> None:
        """A player has no use for a request log."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is taken.


def write(site: Site, folder: Path) -> None:
    """Write the site, unless that would replace a file that is not ours.

    `site` lists index.html last, so after a failure the old page still has all that it needs.
    """
    at_the_top = [folder / name for name in site if "/" not in name]
    for path in at_the_top:
        if path.exists() and not _is_replaceable(path):
            raise OSError(errno.EEXIST, "it is not this game's, so it is left as it is", str(path))
    for name, data in site.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(data)


def serve(site: Site) -> None:
    """Serve the site from a temporary folder until Ctrl+C, and open it in the user's browser."""
    with TemporaryDirectory() as folder, _server_of(folder) as server:
        write(site, Path(folder))
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"Playing at {address} until Ctrl+C", flush=True)
        # In a thread, since `open` waits for a text-mode browser, which waits for this server.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()


def _server_of(folder: str) -> Server:
    """A server of the folder on our own port or, if that is taken, on any free one."""
    handler = partial(Handler, directory=folder)
    try:
        return Server((LOOPBACK, PORT), handler)
    except OSError:
        print(f"retro: port {PORT} is taken, and each port has its own saves", file=sys.stderr)
        return Server((LOOPBACK, 0), handler)


def _is_replaceable(path: Path) -> bool:
    """Whether it is a file that `retro web` wrote, or an empty one."""
    if not path.is_file():
        return False
    data = path.read_bytes()
    return not data or MARK.encode() in data
