"""Builds the game for this kind of computer, as an archive that needs no Python."""

import argparse
import platform
import re
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
PYXEL = Path(str(distribution("pyxel").locate_file("pyxel")))
NAME = "retro-solitaire"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
CREDITED = ("pyxel", "pillow", "platformdirs", "pyperclip")  # Their licences go with them.
# On Linux the rest, such as X11 and the C++ library, must be those that OpenGL there expects.
PYTHONS_OWN = re.compile(r"lib(python|ssl|crypto|ffi|expat|bz2|lzma|z)[\d.]*\.so")


def freeze(scratch: Path) -> Path:
    """As a folder, which starts at once. One file would unpack itself at every start."""
    # `retro web` makes the page from the sources.
    unwanted = shutil.ignore_patterns("__pycache__")
    sources = shutil.copytree(ROOT / "retro", scratch / "sources", ignore=unwanted)
    PyInstaller.__main__.run(
        [
            str(ROOT / "tools" / "standalone.py"),
            *("--name=retro", "--windowed", "--log-level=WARN", f"--paths={ROOT}"),
            f"--icon={ROOT / 'retro/hosts/browser/static/icon-512.png'}",
            *(f"--add-data={ROOT / 'assets'}:assets", f"--add-data={sources}:retro"),
            *("--exclude-module=numpy", "--exclude-module=tkinter"),
            *(f"--add-data={path}:pyxel/libs" for path in PYXEL.glob("libs")),  # Its SDL, on Linux.
            *(f"--copy-metadata={package}" for package in CREDITED),
            *(f"--{place}path={scratch / place}" for place in ("dist", "work", "spec")),
        ]
    )
    folder = scratch / NAME
    if SYSTEM == "macos":
        folder.mkdir()
        (scratch / "dist" / "retro.app").rename(folder / "Retro Solitaire.app")
    else:
        (scratch / "dist" / "retro").rename(folder)
    for path in folder.glob("_internal/lib*.so*"):
        if not (path.is_symlink() or PYTHONS_OWN.match(path.name)):
            path.unlink()
    shutil.copy(ROOT / "LICENSE", folder)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.build_standalone", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="DIR")
    archive = parser.parse_args().out.resolve() / f"{NAME}-{SYSTEM}-{platform.machine().lower()}"
    with TemporaryDirectory() as scratch:
        folder = freeze(Path(scratch))
        kind = "zip" if SYSTEM == "windows" else "gztar"  # A tar keeps links and permissions.
        print(shutil.make_archive(str(archive), kind, folder.parent, folder.name))


if __name__ == "__main__":
    main()
