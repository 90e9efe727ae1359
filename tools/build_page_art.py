"""Draws the page's icons, and the picture that a chat shows with a link to it."""

from pathlib import Path

import pyxel
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from retro.geometry import HEIGHT, WIDTH
from retro.hosts.browser.bundle import BROWSER, ROOT
from retro.hosts.browser.publish import MARK
from retro.hosts.desktop import export
from retro.ui.video import atlas, ink
from retro.ui.video.palette import CGA, GREEN


def ace() -> Image.Image:
    """The ace of spades, as the game draws it on the felt."""
    pyxel.cls(GREEN)
    ink.sprite(pyxel.screen, 0, 0, atlas.CARDS["AS"])
    screen = Image.frombytes("L", (WIDTH, HEIGHT), bytes(pyxel.screen.data_ptr()))
    return export.coloured(screen.crop((0, 0, atlas.CARD_W, atlas.CARD_H)), "cga")


def mount(art: Image.Image, scale: int, size: tuple[int, int], ground: int, path: Path) -> None:
    """Save the art, enlarged, in the middle of a sheet of the ground colour."""
    art = art.resize((art.width * scale, art.height * scale), Image.Resampling.NEAREST)
    sheet = Image.new("RGB", size, f"#{ground:06x}")
    sheet.paste(art, ((sheet.width - art.width) // 2, (sheet.height - art.height) // 2))
    notes = PngInfo()
    notes.add_text("Comment", MARK)
    sheet.quantize(len(CGA)).save(path, pnginfo=notes, optimize=True)


def main() -> None:
    export.prepare()
    static = BROWSER / "static"
    mount(ace(), 3, (192, 192), CGA[GREEN], static / "icon-192.png")
    mount(ace(), 7, (512, 512), CGA[GREEN], static / "icon-512.png")  # It fits a round mask.
    launcher = Image.open(ROOT / "tests" / "screens" / "launcher.png")
    mount(launcher, 3, (1200, 630), 0, static / "share.png")


if __name__ == "__main__":
    main()
