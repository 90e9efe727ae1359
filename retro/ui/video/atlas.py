"""Where everything is in assets/cards.pyxres. The game and the script that builds it share this."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from retro.formats.settings import OPTIONS
from retro.rules.cards import DECK, DEUCE, rank

ASSETS = Path(__file__).resolve().parents[3] / "assets" / "cards.pyxres"
BANK = 256  # The width and height of each of Pyxel's three images.


class Sprite(NamedTuple):
    bank: int
    u: int
    v: int
    w: int
    h: int


def _grid(names: Sequence[str], bank: int, top: int, w: int, h: int) -> dict[str, Sprite]:
    """Sprites of one size, laid out in rows across a bank."""
    sprites = {}
    for number, name in enumerate(names):
        row, column = divmod(number, BANK // w)
        sprites[name] = Sprite(bank, column * w, top + row * h, w, h)
    return sprites


CARD_W, CARD_H = 33, 45
SMALL_W, SMALL_H = 23, 35

_LARGE = (*DECK, *OPTIONS["back"])
_IN_A_BANK = (BANK // CARD_W) * (BANK // CARD_H)
CARDS = {
    **_grid(_LARGE[:_IN_A_BANK], bank=0, top=0, w=CARD_W, h=CARD_H),
    **_grid(_LARGE[_IN_A_BANK:], bank=1, top=0, w=CARD_W, h=CARD_H),
}
_SMALL = [card for card in DECK if rank(card) >= DEUCE]  # No game has small aces.
SMALL_CARDS = _grid(_SMALL, bank=2, top=0, w=SMALL_W, h=SMALL_H)

_ICONS_TOP = 233  # Below the cards.
ICONS = {
    **_grid(("hands", "statistics", "settings", "keys", "exit"), 0, _ICONS_TOP, w=23, h=18),
    "arrow": Sprite(0, 120, _ICONS_TOP, w=9, h=15),
    "coin": Sprite(0, 132, _ICONS_TOP, w=13, h=7),
    "puzzles": Sprite(0, 148, _ICONS_TOP, w=23, h=18),
}

THIN_SPACE = "\u2009"
BOX_DRAWING = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬"
_PRINTABLE_ASCII = map(chr, range(ord(" "), ord("~") + 1))
LETTERS = frozenset((*_PRINTABLE_ASCII, *"♣♦♥♠←→↑↓◄►‖█", *BOX_DRAWING))  # In large.bdf.

SOUNDS = (
    "beep",
    "pick",
    "move",
    "home",
    "dealt",
    "count",
    "triumph",
    "out",
    "boot",
    "title",
    "cheat",
    "exit",
)
