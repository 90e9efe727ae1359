"""The engine that pages are tested on: the pinned one if it is here, or else an older one."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from retro.hosts.browser import fetch, pins
from retro.hosts.browser.fetch import Engine

FOLDER = Path(os.environ.get("RETRO_WEB_CACHE") or user_cache_path("retro-solitaire-tests"))
PYXEL = FOLDER / "pyxel"
OLDER_PYODIDE = FOLDER / "pyodide-0.29.3"
USERS_PYODIDE = FOLDER / f"pyodide-{pins.PYODIDE}"


@cache
def pinned_engine() -> Engine:
    """The players' engine, as `retro web --self-contained` cached it. Empty unless it is whole."""
    engine = {}
    for pin in pins.PINS:
        data = fetch.cached(pin)
        if data is None:
            return {}
        engine[pin] = data
    return engine


@cache
def older_engine() -> Engine:
    """The older engine's files, under the names of the pinned ones. Empty if it is not here."""
    if not (PYXEL / "pyxel.js").exists() or not OLDER_PYODIDE.exists():
        return {}
    engine = {}
    for pin in pins.PYXEL_PINS:
        path = next(PYXEL.glob("*.whl")) if pin.name == pins.WHEEL else PYXEL / pin.place
        engine[pin] = path.read_bytes()
    for pin in pins.PYODIDE_PINS:
        engine[pin] = (OLDER_PYODIDE / pin.name.replace(".mjs", ".js")).read_bytes()
    script = pins.PYODIDE_SCRIPT
    engine[script] = engine[script].replace(b".asm.js", b".asm.mjs")
    return engine


def engine_files() -> Engine:
    return pinned_engine() or older_engine()


def engine_name() -> str:
    if pinned_engine():
        return f"the pinned one, Pyxel {pins.PYXEL} on Pyodide {pins.PYODIDE}"
    if older_engine():
        return "older than the players', Pyxel 2.6.2 on Pyodide 0.29.3"
    return "none"


def missing() -> str:
    """Why no page can be run here, or nothing if one can."""
    if engine_files():
        return ""
    return "needs the engine, which `retro web --self-contained` fetches (see docs/developing.md)"
