"""Builds the game for this kind of computer, as an archive that needs no Python."""

import argparse
import platform
import re
import shutil
import sys
from importlib.metadata import distribution, version
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

from retro.hosts.browser.licensing import licences

ROOT = Path(__file__).resolve().parents[1]
PYXEL = Path(str(distribution("pyxel").locate_file("pyxel")))
NAME = "retro-solitaire"
TITLE = "Retro Solitaire"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
PACKAGES = ("pyxel", "pillow", "platformdirs", "pyperclip", "certifi")
PYTHONS_OWN = re.compile(r"lib(python|ssl|crypto|ffi|expat|bz2|lzma|z)[\d.]*\.so")
NOTICE = f"""{TITLE} is under the licence in the file LICENSE. This folder also holds
others' work: Python, with OpenSSL and the other libraries that it uses; SDL;
the packages {", ".join(PACKAGES)};
and the Rust libraries in Pyxel. Their licences follow, or where to find them.
"""


def freeze(name: str, scratch: Path, windowed: bool) -> Path:
    """Run PyInstaller, and return the folder in which it leaves a program of that name.

    A program in a folder starts at once. One file would unpack itself at every start.
    """
    # `retro web` makes the page from the sources, and copies Pyxel's licence from its metadata.
    unwanted = shutil.ignore_patterns("__pycache__")
    sources = shutil.copytree(ROOT / "retro", scratch / f"{name}-sources", ignore=unwanted)
    options = [
        f"--name={name}",
        "--windowed" if windowed else "--console",
        "--log-level=WARN",
        f"--paths={ROOT}",
        f"--icon={ROOT / 'retro/hosts/browser/static/icon-512.png'}",
        f"--add-data={ROOT / 'assets'}:assets",
        f"--add-data={sources}:retro",
        "--copy-metadata=pyxel",
        "--exclude-module=numpy",
        "--exclude-module=tkinter",
        f"--distpath={scratch / 'dist'}",
        f"--workpath={scratch / 'work'}",
        f"--specpath={scratch / 'spec'}",
    ]
    if SYSTEM == "linux":
        options.append(f"--add-data={PYXEL / 'libs'}:pyxel/libs")  # Its SDL.
    PyInstaller.__main__.run([str(ROOT / "tools" / "standalone.py"), *options])
    return scratch / "dist" / name


def build_for_linux(folder: Path, scratch: Path) -> None:
    freeze("retro", scratch, windowed=False).rename(folder)
    # The other libraries, such as X11 and C++'s, must be those that the player's OpenGL expects.
    for library in folder.glob("_internal/lib*.so*"):
        if not library.is_symlink() and not PYTHONS_OWN.match(library.name):
            library.unlink()


def build_for_macos(folder: Path, scratch: Path) -> None:
    application = freeze("retro", scratch, windowed=True).with_suffix(".app")
    folder.mkdir()
    application.rename(folder / f"{TITLE}.app")


def build_for_windows(folder: Path, scratch: Path) -> None:
    """Two programs that share one Python: a command, and a game that opens no console."""
    freeze("retro", scratch, windowed=False).rename(folder)
    game = freeze(TITLE, scratch, windowed=True) / f"{TITLE}.exe"
    game.rename(folder / game.name)


BUILDERS = {"linux": build_for_linux, "macos": build_for_macos, "windows": build_for_windows}


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.build_standalone", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR")
    archive = parser.parse_args().out.resolve() / f"{NAME}-{SYSTEM}-{platform.machine().lower()}"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, NAME)
        BUILDERS[SYSTEM](folder, Path(scratch))
        shutil.copy(ROOT / "LICENSE", folder)
        (folder / "LICENSES.txt").write_bytes(licences(NOTICE, PACKAGES, version("pyxel")))
        kind = "zip" if SYSTEM == "windows" else "gztar"  # A tar keeps links and permissions.
        print(shutil.make_archive(str(archive), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
