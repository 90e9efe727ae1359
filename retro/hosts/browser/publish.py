"""Writes a site into a folder, or serves it on loopback."""

import errno
import sys
import threading
import webbrowser
from functools import partial
from hashlib import sha1
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from retro.hosts.browser.page import Site
from retro.hosts.desktop.files import replacing

LOOPBACK = "127.0.0.1"
PORT = 19880  # Browsers keep saves by port, so it is always the same one.
MARK = "Made by retro web, which replaces this file"  # In each file at the top of a site.

# Release 1.1 wrote no mark. These are the fingerprints of its files.
RELEASE_1_1_FINGERPRINTS = {
    "icon-192.png": "c5e59b5e3ecc72574c8b7bff7b11ef29d3980f2d",
    "icon-512.png": "aaa3bafcc773f7e97394cd36aa5858a6c9ef6410",
    "index.html": "08f2b696d98a4f83a6f22a736ab86aaf116f575c",
    "manifest.webmanifest": "e37426aa6d995fb358d11c90abe87ddccaaf6b89",
    "share.png": "49b1aeab90f25c1215f78c0e886b952167698a37",
    "worker.js": "3e4332c44e2590eaeac3a4b401d458349c74b984",
}
VARYING_LINES = (
    b'<meta property="og:image"',
    b'<script id="engine"',
    b"<script>const GAME",
    b"<script src=",
)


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
    if not data or MARK.encode() in data:
        return True
    # Release 1.1 put no mark in its files.
    return _fingerprint(data) == RELEASE_1_1_FINGERPRINTS.get(path.name)


def _fingerprint(data: bytes) -> str:
    """A hash of a file, without the lines of a page that differ from one site to another."""
    fixed_lines = [line for line in data.splitlines() if not line.startswith(VARYING_LINES)]
    return sha1(b"\n".join(fixed_lines)).hexdigest()
