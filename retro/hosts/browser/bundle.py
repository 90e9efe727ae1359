"""Packs the game for the page, without what only a reader or a desktop needs."""

import ast
import base64
import io
import zipfile
import zlib
from pathlib import Path

from retro.ui.video.atlas import ASSETS

ROOT = ASSETS.parents[1]
BROWSER = ROOT / "retro" / "hosts" / "browser"
IN_THE_PAGE = {"__init__.py", "controls.py", "host.py", "keys.py", "local.py", "store.py"}
DESKTOP_ONLY = [ROOT / "retro" / part for part in ("__main__.py", "cli.py", "hosts/desktop")]


def packed() -> str:
    """A zip in base 85, compressed whole. With bz2 it is a tenth smaller, but starts slower."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in sorted(filter(_is_needed, (*ROOT.glob("retro/**/*"), *ROOT.glob("assets/*")))):
            data = stripped(path.read_text("utf-8")) if path.suffix == ".py" else path.read_bytes()
            files.writestr(zipfile.ZipInfo(path.relative_to(ROOT).as_posix()), data)
    return base64.b85encode(zlib.compress(archive.getvalue(), 9), pad=True).decode()


def stripped(source: str) -> str:
    """Without comments, docstrings or the types of functions. Records need those of fields."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)


def _is_needed(path: Path) -> bool:
    if path.is_relative_to(BROWSER):
        return path.name in IN_THE_PAGE
    litter = path.name.startswith(".") or "__pycache__" in path.parts
    return path.is_file() and not litter and not any(map(path.is_relative_to, DESKTOP_ONLY))
