"""Builds assets/ from tools/art: python -m tools.build_assets [OUT]"""

import sys
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pyxel

from retro.hosts.desktop.export import start_headless
from retro.rules.cards import Card, is_red
from retro.ui.video import atlas
from retro.ui.video.palette import CGA, CLEAR
from tools.pictures import COLOURS, Picture, centred, inked, paste, read

PARTS = read("cards.txt")

# The left edges and tops of a number card's pips.
_L, _C, _R = 4, 13, 22
_CORNERS = [(x, y) for x in (_L, _R) for y in (12, 35)]
_SIX = [*_CORNERS, (_L, 23), (_R, 23)]
_EIGHT = [(x, y) for x in (_L, _R) for y in (11, 19, 27, 35)]
PIPS = {
    "2": [(_C, 12), (_C, 35)],
    "3": [(_C, 12), (_C, 23), (_C, 35)],
    "4": _CORNERS,
    "5": [*_CORNERS, (_C, 23)],
    "6": _SIX,
    "7": [*_SIX, (_C, 17)],
    "8": [*_SIX, (_C, 17), (_C, 29)],
    "9": [*_EIGHT, (_C, 23)],
    "T": [*_EIGHT, (_C, 15), (_C, 31)],
}
WARDROBE = {"C": "kgn", "D": "rcy", "H": "rbn", "S": "bdy"}  # Robe, lining and hair.

# Notes (r is a rest), volume, and 120ths of a second a note. Only the refusal holds one long note.
SOUNDS = {
    "beep": ("g3", 5, 30),
    "pick": ("c2", 2, 1),
    "move": ("g1 c1", 3, 1),
    "home": ("e3 r b3 e4", 2, 2),
    "dealt": ("c1 r r r d1 r r r " * 5, 2, 1),
    "count": ("b3 e4", 2, 2),
    "triumph": (
        "c3 e3 g3 c4 r g3 c4 c4 r d3 f3 a3 d4 r a3 d4 d4 r e4 d4 c4 b3 c4 e4 c4 c4 c4",
        3,
        11,
    ),
    "out": ("e2 e2 r d#2 d#2 r d2 d2 r c#2 c2 c#2 c2 c#2 c#2", 3, 12),
    "boot": ("c2 g2 c3 e3", 2, 6),
    "title": (
        "e3 r e3 g3 c4 c4 b3 a3 g3 g3 e3 r f3 r f3 a3 d4 d4 c4 b3 a3 a3 g3 r "
        "e3 g3 c4 e4 d4 b3 g3 b3 c4 c4 g3 r c4 c4",
        2,
        14,
    ),
    "cheat": ("g3 g3 e3 a3 g3 g3 r e3 e3", 3, 11),  # The playground's jeer.
    "exit": ("e3 c3 g2 c2", 2, 6),
}


def blank(w: int, h: int) -> Picture:
    edge = "." + "k" * (w - 2) + "."
    return [edge, *["k" + "w" * (w - 2) + "k"] * (h - 2), edge]


def indexed(card: Card, w: int, h: int) -> Picture:
    """A blank card with its rank and suit in the strip that stays in view."""
    face = paste(blank(w, h), inked(PARTS[card[0]], "#", "r" if is_red(card) else "k"), 2, 2)
    return paste(face, PARTS[f"pip.{card[1]}"], w - 9, 2)


def large(card: Card) -> Picture:
    rank, suit = card[0], card[1]
    face = indexed(card, atlas.CARD_W, atlas.CARD_H)
    if card == "AS":
        return centred(face, PARTS["ace-of-spades"], 12)
    if rank == "A":
        return centred(face, PARTS[f"big.{suit}"], 17)
    if rank in "JQK":
        court = paste(PARTS[f"court.{rank}"], PARTS[f"prop.{rank}"], 22, 2)
        court = court if is_red(card) else [row[::-1] for row in court]
        return centred(face, inked(court, "123", WARDROBE[suit]), 10)
    for x, y in PIPS[rank]:
        face = paste(face, PARTS[f"pip.{suit}"][:: -1 if y > 23 else 1], x, y)
    return face


def small(card: Card) -> Picture:
    rank, suit = card[0], card[1]
    face = indexed(card, atlas.SMALL_W, atlas.SMALL_H)
    if rank in "JQK":
        return centred(face, inked(PARTS[f"head.{rank}"], "123", WARDROBE[suit]), 12)
    return centred(face, PARTS[f"big.{suit}"], 13)


def back(name: str) -> Picture:
    tile = PARTS[f"tile.{name}"]
    w, h = atlas.CARD_W - 4, atlas.CARD_H - 4
    field = [(tile[(y + 1) % len(tile)] * w)[1 : w + 1] for y in range(h)]
    badge = PARTS[f"badge.{name}"]
    return centred(centred(blank(w + 4, h + 4), field, 2), badge, (h + 4 - len(badge)) // 2)


def box_drawing(sign: str) -> Picture:
    """Drawn from its Unicode name, such as BOX DRAWINGS DOUBLE DOWN AND RIGHT."""
    name = unicodedata.name(sign)
    name = name.replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN")

    def band(near: int, far: int) -> set[tuple[int, int]]:
        xs = range(0 if "LEFT" in name else near, 8 if "RIGHT" in name else far + 1)
        ys = range(0 if "UP" in name else near, 8 if "DOWN" in name else far + 1)
        middle = range(near, far + 1)
        return {(x, y) for x in xs for y in middle} | {(x, y) for x in middle for y in ys}

    dots = band(2, 4) - band(3, 3) if "DOUBLE" in name else band(3, 3)
    return ["".join("#" if (x, y) in dots else "." for x in range(8)) for y in range(8)]


def sprites() -> Iterator[tuple[atlas.Sprite, Picture]]:
    for name, sprite in atlas.CARDS.items():
        yield sprite, large(name) if len(name) == 2 else back(name)
    for name, sprite in atlas.SMALL_CARDS.items():
        yield sprite, small(name)
    for name, picture in read("icons.txt").items():
        yield atlas.ICONS[name], inked(picture, "#", "w")


def bdf(glyphs: dict[str, Picture], advance: Callable[[str], int]) -> bytes:
    """A font in the Bitmap Distribution Format, in cells of 8x8."""
    lines = ["STARTFONT 2.1", "FONT retro", "SIZE 8 72 72", "FONTBOUNDINGBOX 8 8 0 0"]
    lines.append(f"CHARS {len(glyphs)}")
    for sign, picture in sorted(glyphs.items()):
        lines += f"STARTCHAR U+{ord(sign):04X}", f"ENCODING {ord(sign)}"
        lines += f"DWIDTH {advance(sign)} 0", f"BBX 8 {len(picture)} 0 {8 - len(picture)}"
        rows = (int(row.ljust(8, "0"), 2) for row in inked(picture, "#.", "10"))
        lines += "BITMAP", *(f"{row:02X}" for row in rows), "ENDCHAR"
    return "\n".join((*lines, "ENDFONT\n")).encode()


def fonts() -> dict[str, bytes]:
    large = (
        read("font.txt") | {sign: box_drawing(sign) for sign in atlas.BOX_DRAWING} | {" ": ["."]}
    )
    assert set(large) == atlas.LETTERS
    small = read("small-font.txt") | {" ": [".."]}
    return {
        "large": bdf(
            large | {atlas.THIN_SPACE: ["."]}, lambda sign: 4 if sign == atlas.THIN_SPACE else 8
        ),
        "small": bdf(small, lambda sign: len(small[sign][0]) + 1),
    }


def tighten(assets: Path) -> None:
    """Pyxel writes a space after every pixel, and loads the file a sixth faster without them."""
    with zipfile.ZipFile(assets) as archive:
        (entry,) = archive.infolist()
        text = archive.read(entry)
    with zipfile.ZipFile(assets, "w") as archive:
        archive.writestr(entry, text.replace(b", ", b","))


def build(out: Path) -> None:
    start_headless()
    for bank in range(3):
        pyxel.images[bank].cls(CLEAR)
    for sprite, picture in sprites():
        assert len(picture) <= sprite.h and len(picture[0]) <= sprite.w, sprite
        rows = inked(picture, COLOURS, "0123456789abcdef")
        pyxel.images[sprite.bank].set(sprite.u, sprite.v, rows)
    for number, name in enumerate(atlas.SOUNDS):
        notes, volume, speed = SOUNDS[name]
        pyxel.sounds[number].set(notes, "s", str(volume), "n", speed)
    pyxel.save(str(out), exclude_tilemaps=True, exclude_musics=True)
    tighten(out)
    for name, font in fonts().items():
        out.with_name(f"{name}.bdf").write_bytes(font)
    # `pyxel edit` takes its colours from the palette file beside the assets.
    out.with_suffix(".pyxpal").write_bytes("".join(f"{rgb:06x}\n" for rgb in CGA).encode())


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else atlas.ASSETS)
