"""Builds the page, and the files that lie beside it. The engine is Pyxel Web with Pyodide."""

import json
from html import escape
from string import Template

from retro.hosts.browser import bundle
from retro.hosts.browser.bundle import BROWSER
from retro.hosts.browser.fetch import Engine
from retro.hosts.browser.licensing import licences
from retro.hosts.browser.pins import PINS, PYODIDE, PYODIDE_SCRIPT, PYXEL, blob_hash

Site = dict[str, bytes]  # Files by their paths, in the order to write them in.
SCRIPTS = ("quirks.js", "phone.js", "loader.js")
HASH_DIGITS = 8


def site(engine: Engine | None = None, address: str = "") -> Site:
    """The site's files by path, for the public URL `address`.

    If an engine is given, the site has a copy of it. Otherwise the page loads it from a CDN.
    """
    static = {path.name: path.read_bytes() for path in sorted(BROWSER.glob("static/[!.]*"))}
    if not engine:
        sizes = {pin.address: pin.size for pin in PINS}
        return static | {"index.html": _html(sizes, address)}

    # Browsers cache the engine by its address, so the folder's name must change with its contents.
    folder = f"engine-{blob_hash(b''.join(engine.values()))[:HASH_DIGITS]}/"
    copy = _copy_of(engine, folder)
    sizes = {path: len(data) for path, data in copy.items()}
    notice = Template(_text("engine-notice.txt")).substitute(pyxel=PYXEL, pyodide=PYODIDE)
    copy[folder + "LICENSES.txt"] = licences(notice, ["pyxel"], PYXEL)
    return copy | static | {"index.html": _html(sizes, address)}


def _copy_of(engine: Engine, folder: str) -> Site:
    """The engine's files under `folder`, with pyxel.js edited to load Pyodide from there."""
    copy = {folder + pin.place: data for pin, data in engine.items()}
    on_the_cdn = PYODIDE_SCRIPT.address.encode()
    in_the_folder = (folder + PYODIDE_SCRIPT.place).encode()
    copy[folder + "pyxel.js"] = copy[folder + "pyxel.js"].replace(on_the_cdn, in_the_folder)
    return copy


def _html(engine_sizes: dict[str, int], address: str) -> bytes:
    """The page. `engine_sizes` has the size of each of the engine's files, by its address."""
    page = Template(_text("index.html")).substitute(
        address=escape(address),
        style=_text("style.css"),
        engine=json.dumps(engine_sizes),
        scripts="\n".join(_text(script) for script in SCRIPTS),
        game=bundle.packed(),
        pyxel=next(path for path in engine_sizes if path.endswith("/pyxel.js")),
    )
    return page.encode()


def _text(name: str) -> str:
    return (BROWSER / name).read_text("utf-8")
