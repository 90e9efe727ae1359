"""Builds assets/ from tools/art: python -m tools.build_assets [OUT]"""

import sys
import unicodedata
import zipfile
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path

import pyxel

from retro.hosts.desktop.export import start_headless
from retro.rules.cards import DECK, Card, is_red
from retro.ui.video import atlas
from retro.ui.video.palette import CGA, CLEAR
from tools.pictures import COLOURS, Picture, centred, inked, paste, read

PARTS = read("cards.txt")
CELL, CELL_MIDDLE = 8, 3  # Of a letter.

# The left edges and tops of a number card's pips.
_L, _C, _R = 4, 13, 22
_CORNERS = [(x, y) for x in (_L, _R) for y in (12, 35)]
_SIX = [*_CORNERS, (_L, 23), (_R, 23)]
_EIGHT = [(x, y) for x in (_L, _R) for y in (11, 19, 27, 35)]
MIDDLE_ROW = 23  # A pip below this one stands on its head.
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
    """A white card with a black edge and rounded corners."""
    edge = "." + "k" * (w - 2) + "."
    row = "k" + "w" * (w - 2) + "k"
    return [edge, *[row] * (h - 2), edge]


def indexed(card: Card, w: int, h: int) -> Picture:
    """A blank card with its rank and suit in the strip that stays in view."""
    rank, suit = card[0], card[1]
    colour = "r" if is_red(card) else "k"
    face = paste(blank(w, h), inked(PARTS[rank], "#", colour), x=2, y=2)
    return paste(face, PARTS[f"pip.{suit}"], x=w - 9, y=2)


def dressed(figure: Picture, suit: str) -> Picture:
    """A court figure in its suit's colours."""
    return inked(figure, "123", WARDROBE[suit])


def large(card: Card) -> Picture:
    """The face of a large card: one big pip for an ace, a court figure, or a number's pips."""
    rank, suit = card[0], card[1]
    face = indexed(card, atlas.CARD_W, atlas.CARD_H)
    if card == "AS":
        return centred(face, PARTS["ace-of-spades"], y=12)
    if rank == "A":
        return centred(face, PARTS[f"big.{suit}"], y=17)
    if rank in "JQK":
        figure = paste(PARTS[f"court.{rank}"], PARTS[f"prop.{rank}"], x=22, y=2)
        if not is_red(card):
            figure = [row[::-1] for row in figure]  # The black courts face the other way.
        return centred(face, dressed(figure, suit), y=10)
    pip = PARTS[f"pip.{suit}"]
    upside_down = pip[::-1]
    for x, y in PIPS[rank]:
        face = paste(face, upside_down if y > MIDDLE_ROW else pip, x, y)
    return face


def small(card: Card) -> Picture:
    """The face of a small card: a court figure's head, or one big pip."""
    rank, suit = card[0], card[1]
    face = indexed(card, atlas.SMALL_W, atlas.SMALL_H)
    if rank in "JQK":
        return centred(face, dressed(PARTS[f"head.{rank}"], suit), y=12)
    return centred(face, PARTS[f"big.{suit}"], y=13)


def back(name: str) -> Picture:
    """The back of a card: a tiled field inside a white margin, with a badge in the middle."""
    margin = 2
    field = tiled(PARTS[f"tile.{name}"], atlas.CARD_W - 2 * margin, atlas.CARD_H - 2 * margin)
    card = centred(blank(atlas.CARD_W, atlas.CARD_H), field, margin)
    badge = PARTS[f"badge.{name}"]
    return centred(card, badge, (atlas.CARD_H - len(badge)) // 2)


def tiled(tile: Picture, w: int, h: int) -> Picture:
    """A field of a repeated tile, which begins one pixel in from the tile's corner."""
    rows = islice(cycle(tile), 1, h + 1)
    return ["".join(islice(cycle(row), 1, w + 1)) for row in rows]


def box_drawing(sign: str) -> Picture:
    """A letter drawn from its Unicode name, such as BOX DRAWINGS DOUBLE DOWN AND RIGHT."""
    name = unicodedata.name(sign)
    name = name.replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN")
    dots = arms(name, CELL_MIDDLE, CELL_MIDDLE)
    if "DOUBLE" in name:  # A thick line, less the thin one inside it.
        dots = arms(name, CELL_MIDDLE - 1, CELL_MIDDLE + 1) - dots
    return ["".join("#" if (x, y) in dots else "." for x in range(CELL)) for y in range(CELL)]


def arms(ways: str, first: int, last: int) -> set[tuple[int, int]]:
    """The dots of lines from a cell's middle to each edge named, filling these rows or columns."""
    thickness = range(first, last + 1)
    across = range(0 if "LEFT" in ways else first, CELL if "RIGHT" in ways else last + 1)
    down = range(0 if "UP" in ways else first, CELL if "DOWN" in ways else last + 1)
    return set(product(across, thickness)) | set(product(thickness, down))


def sprites() -> Iterator[tuple[atlas.Sprite, Picture]]:
    """Each place in the atlas, with the picture that goes there."""
    for name, sprite in atlas.CARDS.items():
        yield sprite, large(name) if name in DECK else back(name)
    for name, sprite in atlas.SMALL_CARDS.items():
        yield sprite, small(name)
    for name, picture in read("icons.txt").items():
        yield atlas.ICONS[name], inked(picture, "#", "w")


def bdf(glyphs: dict[str, Picture], advances: dict[str, int]) -> bytes:
    """A font in the Bitmap Distribution Format. `advances` has the width that each letter takes."""
    lines = ["STARTFONT 2.1", "FONT retro", "SIZE 8 72 72", "FONTBOUNDINGBOX 8 8 0 0"]
    lines.append(f"CHARS {len(glyphs)}")
    for sign, picture in sorted(glyphs.items()):
        rows = [int(row.ljust(CELL, "0"), base=2) for row in inked(picture, "#.", "10")]
        lines += [
            f"STARTCHAR U+{ord(sign):04X}",
            f"ENCODING {ord(sign)}",
            f"DWIDTH {advances[sign]} 0",
            f"BBX {CELL} {len(picture)} 0 {CELL - len(picture)}",
            "BITMAP",
            *(f"{row:02X}" for row in rows),
            "ENDCHAR",
        ]
    lines.append("ENDFONT\n")
    return "\n".join(lines).encode()


def large_font() -> bytes:
    """Every letter fills a cell, but for the thin space, which fills half."""
    glyphs = read("font.txt") | {sign: box_drawing(sign) for sign in atlas.BOX_DRAWING}
    glyphs[" "] = ["."]
    assert set(glyphs) == atlas.LETTERS
    advances = dict.fromkeys(glyphs, CELL)
    glyphs[atlas.THIN_SPACE] = ["."]
    advances[atlas.THIN_SPACE] = CELL // 2
    return bdf(glyphs, advances)


def small_font() -> bytes:
    """Each letter takes its own width, and a gap of one pixel."""
    glyphs = read("small-font.txt") | {" ": [".."]}
    return bdf(glyphs, {sign: len(picture[0]) + 1 for sign, picture in glyphs.items()})


def tighten(assets: Path) -> None:
    """Take out the space that Pyxel writes after every pixel. It loads a sixth faster without."""
    with zipfile.ZipFile(assets) as archive:
        (entry,) = archive.infolist()
        text = archive.read(entry)
    with zipfile.ZipFile(assets, "w") as archive:
        archive.writestr(entry, text.replace(b", ", b","))


def build(out: Path) -> None:
    """Write the file of pictures and sounds, with the fonts and the palette beside it."""
    start_headless()
    for bank in range(pyxel.NUM_IMAGES):
        pyxel.images[bank].cls(CLEAR)
    for sprite, picture in sprites():
        assert len(picture) <= sprite.h and len(picture[0]) <= sprite.w, sprite
        rows = inked(picture, COLOURS, "0123456789abcdef")
        pyxel.images[sprite.bank].set(sprite.u, sprite.v, rows)
    for number, name in enumerate(atlas.SOUNDS):
        notes, volume, speed = SOUNDS[name]
        pyxel.sounds[number].set(notes, tones="s", volumes=str(volume), effects="n", speed=speed)
    pyxel.save(str(out), exclude_tilemaps=True, exclude_musics=True)
    tighten(out)
    out.with_name("large.bdf").write_bytes(large_font())
    out.with_name("small.bdf").write_bytes(small_font())
    # `pyxel edit` takes its colours from the palette file beside the assets.
    out.with_suffix(".pyxpal").write_bytes("".join(f"{rgb:06x}\n" for rgb in CGA).encode())


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else atlas.ASSETS)
