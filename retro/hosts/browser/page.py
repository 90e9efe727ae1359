"""Builds the page, and the files that lie beside it."""

import json
import re
from html import escape
from importlib.metadata import files
from string import Template

from retro.hosts.browser import bundle
from retro.hosts.browser.bundle import BROWSER
from retro.hosts.browser.fetch import Files
from retro.hosts.browser.pins import PINS, PYODIDE, PYXEL, blob_hash

SCRIPTS = ("quirks.js", "turn.js", "loader.js")


def site(engine: Files | None = None, address: str = "") -> dict[str, bytes]:
    """Every file by its path, in an order to write them in. `address` is for the share picture."""
    sizes, own = {pin.address: pin.size for pin in PINS}, {}
    if engine:
        # Named by what it holds, since browsers keep an engine for as long as its address stands.
        folder = f"engine-{blob_hash(b''.join(engine.values()))[:8]}/"
        own = {folder + pin.place: data for pin, data in engine.items()}
        sizes = {path: len(data) for path, data in own.items()}
        pyodide = next(pin for pin in engine if pin.name == "pyodide.js")
        own[folder + "pyxel.js"] = own[folder + "pyxel.js"].replace(
            pyodide.address.encode(), (folder + pyodide.place).encode()
        )
        own[folder + "LICENSES.txt"] = _licences()
    static = {path.name: path.read_bytes() for path in sorted(BROWSER.glob("static/[!.]*"))}
    return own | static | {"index.html": _html(sizes, address)}


def _html(engine: dict[str, int], address: str) -> bytes:
    page = Template(_text("index.html")).substitute(
        address=escape(address),
        style=_text("style.css"),
        engine=json.dumps(engine),
        scripts="\n".join(map(_text, SCRIPTS)),
        game=bundle.packed(),
        pyxel=next(path for path in engine if path.endswith("/pyxel.js")),
    )
    return page.encode()


def _licences() -> bytes:
    mit = next(path for path in files("pyxel") or () if path.name == "LICENSE").read_text("utf-8")
    notice = Template(_text("licences.txt"))
    return notice.substitute(pyxel=PYXEL, pyodide=PYODIDE, mit=mit).encode()


def _text(name: str) -> str:
    """Without its lines of comment."""
    return re.sub(r"(?m)^ *(//.*|/\*.*\*/)\n", "", (BROWSER / name).read_text("utf-8"))
