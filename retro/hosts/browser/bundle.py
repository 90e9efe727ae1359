"""Packs the game's sources and assets for the page."""

import base64
import bz2
import io
import zipfile
from pathlib import Path

from retro.ui.video.atlas import ASSETS

ROOT = ASSETS.parents[1]
BROWSER = ROOT / "retro" / "hosts" / "browser"
SITE_BUILDERS = ("bundle", "command", "fetch", "licensing", "page", "pins", "publish")
DESKTOP_ONLY = [
    *(ROOT / "retro" / module for module in ("__main__", "cli", "hosts/desktop")),
    *(BROWSER / module for module in SITE_BUILDERS),
]


def packed() -> str:
    """A zip of the game, in Base64. It is compressed as a whole by bz2, which is far smaller."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for path in _game_files():
            undated = zipfile.ZipInfo(path.relative_to(ROOT).as_posix())
            files.writestr(undated, path.read_bytes())
    return base64.b64encode(bz2.compress(archive.getvalue())).decode()


def _game_files() -> list[Path]:
    sources = [path for path in ROOT.glob("retro/**/[!.]*.py") if not _is_desktop_only(path)]
    assets = ROOT.glob("assets/[!.]*")
    return sorted([*sources, *assets])


def _is_desktop_only(source: Path) -> bool:
    module = source.with_suffix("")
    return any(module.is_relative_to(unwanted) for unwanted in DESKTOP_ONLY)
