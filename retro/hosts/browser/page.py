"""Builds the page, and serves it on loopback."""

import base64
import io
import json
import sys
import threading
import webbrowser
import zipfile
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from retro.hosts.desktop.files import output
from retro.ui.video.atlas import ASSETS

ROOT = ASSETS.parents[1]
ENGINE = f"https://cdn.jsdelivr.net/gh/kitao/pyxel@{version('pyxel')}/wasm"
PORT = 19880  # Browsers keep saves by port, so it is always the same one.
HERE = Path(__file__).resolve()
DESKTOP_ONLY = [
    HERE,
    *(
        ROOT / "retro" / part
        for part in ("__main__.py", "cli.py", "hosts/desktop", "hosts/browser/command.py")
    ),
]


def html() -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for path in sorted((*ROOT.glob("retro/**/*.py"), *ROOT.glob("assets/*.bdf"), ASSETS)):
            if not any(map(path.is_relative_to, DESKTOP_ONLY)):
                packed.writestr(
                    zipfile.ZipInfo(path.relative_to(ROOT).as_posix()), path.read_bytes()
                )
    # Compressed whole, which halves what file by file would take.
    game = base64.b64encode(zlib.compress(archive.getvalue(), 9)).decode()
    template = Template(HERE.with_name("index.html").read_text("utf-8"))
    quirks = HERE.with_name("quirks.js").read_text("utf-8")
    return template.substitute(engine=ENGINE, game=json.dumps(game), quirks=quirks).encode()


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with output(folder / "index.html", "this game's page", _is_ours) as file:
        file.write(html())


def _is_ours(path: Path) -> bool:
    page = path.read_bytes()
    return b"<title>Retro Solitaire</title>" in page and b"launchPyxel(" in page


def serve() -> None:
    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: object) -> None:
            """A player has no use for a request log."""

    site = TemporaryDirectory()
    write(Path(site.name))
    handler = partial(Handler, directory=site.name)
    ThreadingHTTPServer.allow_reuse_address = sys.platform != "win32"  # There it shares a port.
    try:
        server = ThreadingHTTPServer(("127.0.0.1", PORT), handler)
    except OSError:
        print(f"retro: port {PORT} is taken, and each port has its own saves", file=sys.stderr)
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    with site, server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Playing at {address} until Ctrl+C", flush=True)
        # A text-mode browser would not return until it had been served.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
