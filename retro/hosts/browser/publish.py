"""Writes a site into a folder, or serves it on loopback."""

import errno
import sys
import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from retro.hosts.desktop.files import replacing

PORT = 19880  # Browsers keep saves by port, so it is always the same one.
NAME = b"Retro Solitaire"


class Handler(SimpleHTTPRequestHandler):
    # On Windows the registry decides, and may call a script plain text.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}

    def log_message(self, format: str, *args: object) -> None:
        """A player has no use for a request log."""


def write(site: dict[str, bytes], folder: Path) -> None:
    """The page comes last, so a failure leaves the earlier one with all that it needs."""
    for path in (folder / name for name in site if "/" not in name):
        if path.exists() and not _is_ours(path):
            raise OSError(errno.EEXIST, "it is not this game's, so it is left as it is", str(path))
    for name, data in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(data)


def _is_ours(path: Path) -> bool:
    """Every file at the top of a site holds the game's name. So may a user's page about it."""
    if not path.is_file():
        return False
    data = path.read_bytes()
    return not data or (NAME in data and (path.suffix != ".html" or b"launchPyxel(" in data))


def serve(site: dict[str, bytes]) -> None:
    folder = TemporaryDirectory()
    write(site, Path(folder.name))
    handler = partial(Handler, directory=folder.name)
    ThreadingHTTPServer.allow_reuse_address = sys.platform != "win32"  # There it shares a port.
    try:
        server = ThreadingHTTPServer(("127.0.0.1", PORT), handler)
    except OSError:
        print(f"retro: port {PORT} is taken, and each port has its own saves", file=sys.stderr)
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with folder, server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Playing at {address} until Ctrl+C", flush=True)
        # A text-mode browser would not return until it had been served.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
