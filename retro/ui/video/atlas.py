"""Where everything is in assets/cards.pyxres. The game and the script that builds it share this."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from retro.formats.settings import OPTIONS
from retro.rules.cards import DECK

ASSETS = Path(__file__).resolve().parents[3] / "assets" / "cards.pyxres"
BANK = 256


class Sprite(NamedTuple):
    bank: int
    u: int
    v: int
    w: int
    h: int


def _grid(names: Sequence[str], bank: int, top: int, w: int, h: int) -> dict[str, Sprite]:
    across = BANK // w
    return {
        name: Sprite(bank, at % across * w, top + at // across * h, w, h)
        for at, name in enumerate(names)
    }


CARD_W, CARD_H = 33, 45
SMALL_W, SMALL_H = 23, 35
BOX_DRAWING = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬"

_LARGE = (*DECK, *OPTIONS["back"])
CARDS = _grid(_LARGE[:35], 0, 0, CARD_W, CARD_H) | _grid(_LARGE[35:], 1, 0, CARD_W, CARD_H)
SMALL_CARDS = _grid(DECK[4:], 2, 0, SMALL_W, SMALL_H)  # No game has small aces.
THIN_SPACE = "\u2009"
LETTERS = frozenset((*map(chr, range(32, 127)), *"♣♦♥♠←→↑↓◄►‖█", *BOX_DRAWING))  # In large.bdf.
ICONS = _grid(("recordings", "statistics", "settings", "keys", "exit"), 0, 233, 23, 18) | {
    "arrow": Sprite(0, 120, 233, 9, 15),
    "coin": Sprite(0, 132, 233, 13, 7),
}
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
