"""The files of the page's engine: Pyxel Web, and the Pyodide that it runs on."""

from hashlib import sha1
from typing import NamedTuple

PYXEL = "2.9.9"
PYODIDE = "314.0.4"
CDN = "https://cdn.jsdelivr.net"
WHEEL = f"pyxel-{PYXEL}-cp311-abi3-emscripten_5_0_3_wasm32.whl"

# The size and the hash of each file.
_PYXEL = {
    "pyxel.js": (28_614, "f31eec747d395e00ce48de669d5dc7343f8c3bdf"),
    "pyxel.css": (2_166, "0b889317e6ac8c6211a3d4c448e57d65009d5329"),
    "import_hook.py": (2_485, "6080f51ccdaed27de53c6ce6a2c5b2b833ba3d9c"),
    "images/pyxel_logo_76x32.png": (692, "20cf2a92996f60c42812f9c3f8bca32c6857ce26"),
    "images/pyxel_icon_64x64.ico": (2_686, "984fa766f0d83efccde3857c8c81dd4143c11f15"),
    "images/click_to_start_114x14.png": (641, "4ae0767a693f3704fa0e4247643d4ee8811a9494"),
    "images/touch_to_start_114x14.png": (629, "209af23bfed6a506032d56ff788d4e5f07e4a87d"),
    WHEEL: (5_000_000, "0c5b11d4f26b920f830445e19dfd4646679e73fc"),  # The size is an estimate.
}
_PYODIDE = {
    "pyodide.js": (18_912, "ef1cdd2f8e64afbfd0eba860471339348afd5776"),
    "pyodide.asm.mjs": (1_249_500, "3e6fe9899af716d4a6c33326d0c5dd30db06e39f"),
    "pyodide.asm.wasm": (9_596_386, "efbe43570092bdc304b82d6067daeeabeb1d1b0f"),
    "python_stdlib.zip": (2_545_198, "00a45de531950b4f5b5db1de4a796a5d09e19d65"),
    "pyodide-lock.json": (113_804, "8c9b0b6861abf53b7a9c2286616b59f404ff1800"),
}


class Pin(NamedTuple):
    place: str  # Within a site's own copy. Pyxel reads Pyodide's version from that folder's name.
    address: str  # Where a page without such a copy fetches it.
    source: str  # Where the very bytes that are pinned can be had.
    size: int  # Only for showing progress.
    blob: str  # Its hash as Git takes it, so that a tag's tree can vouch for it.

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    def matches(self, data: bytes) -> bool:
        return blob_hash(data) == self.blob


def blob_hash(data: bytes) -> str:
    """The hash that Git gives a file with this content."""
    return sha1(b"blob %d\0" % len(data) + data).hexdigest()


def _pins(files: dict[str, tuple[int, str]], *, place: str, address: str, source: str) -> list[Pin]:
    """A pin for each of `files`, which maps a file's name to its size and Git hash.

    `place` is their folder within a site's own copy of the engine. `address` is the URL from which
    a page with no such copy loads them, and `source` the URL from which a copy is downloaded.
    """
    return [
        Pin(place=place + name, address=address + name, source=source + name, size=size, blob=blob)
        for name, (size, blob) in files.items()
    ]


_PYXEL_FOLDER = f"{CDN}/gh/kitao/pyxel@{PYXEL}/wasm/"
PYXEL_PINS = _pins(_PYXEL, place="", address=_PYXEL_FOLDER, source=_PYXEL_FOLDER)
PYODIDE_PINS = _pins(
    _PYODIDE,
    place=f"v{PYODIDE}/",
    address=f"{CDN}/pyodide/v{PYODIDE}/full/",
    source=f"{CDN}/npm/pyodide@{PYODIDE}/",
)
PINS = (*PYXEL_PINS, *PYODIDE_PINS)
PYODIDE_SCRIPT = next(pin for pin in PINS if pin.name == "pyodide.js")
