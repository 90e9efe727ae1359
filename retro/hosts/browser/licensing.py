"""The licence texts that go with other people's software, in a site or in the download."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import files, version
from pathlib import Path
from typing import Any

TEXTS = Path(__file__).with_name("licences")
DIVIDER = "\n\n" + "=" * 79 + "\n"
RUST_NOTICE = """THE RUST LIBRARIES IN PYXEL

Each has its own copyright notice and licence, which are at the top of its
source. This file names every one that any build of Pyxel {pyxel} can hold:

  https://github.com/kitao/pyxel/blob/v{pyxel}/crates/Cargo.lock

In that folder of Pyxel's source, `cargo vendor` fetches all their sources,
with those notices."""

Library = dict[str, Any]  # As a CycloneDX bill of materials describes one.


def licences(notice: str, packages: Iterable[str], pyxel: str) -> bytes:
    """A LICENSES.txt: the notice, each installed package's licence, the Rust libraries in that
    version of Pyxel, and the texts in TEXTS."""
    of_packages = [_licence_of(package) for package in packages]
    others = [path.read_text("utf-8") for path in sorted(TEXTS.glob("*.txt"))]
    return DIVIDER.join([notice, *of_packages, _rust_notice(pyxel), *others]).encode()


def _licence_of(package: str) -> str:
    """The package's name, and the text of the licence file that was installed with it."""
    installed = files(package) or []
    licence = next(path for path in installed if path.stem == "LICENSE")
    return f"{package.upper()}\n\n{licence.read_text('utf-8')}"


def _rust_notice(pyxel: str) -> str:
    """Where the libraries' notices are, and an entry for each that the installed Pyxel declares."""
    notice = RUST_NOTICE.format(pyxel=pyxel)
    entries = [_entry(library) for library in _rust_libraries()]
    if not entries:  # Pyxel was built from its source, with no bill of materials.
        return notice
    heading = f"These are the ones that the desktop build of Pyxel {version('pyxel')} declares."
    return "\n\n".join([notice, heading, *entries])


def _rust_libraries() -> list[Library]:
    """Those that are in the installed Pyxel, and not only used to build it."""
    bills = [path for path in files("pyxel") or [] if path.name.endswith(".cyclonedx.json")]
    libraries = []
    for bill in bills:
        libraries += json.loads(bill.read_text("utf-8"))["components"]
    return [library for library in libraries if library.get("scope") != "excluded"]


def _entry(library: Library) -> str:
    """A library's name, version and licence, and then its authors and where its source is."""
    terms = [licence.get("expression", "see its source") for licence in library.get("licenses", [])]
    lines = [f"{library['name']} {library['version']}: {', '.join(terms)}"]
    if library.get("author"):
        lines.append("By " + re.sub(r" ?<[^>]*>", "", library["author"]))  # Less their addresses.
    references = library.get("externalReferences", [])
    lines += [reference["url"] for reference in references if reference["type"] == "vcs"]
    return "\n  ".join(lines)
