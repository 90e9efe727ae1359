"""A whole stock painted as one row of tiny cards, in the groups that it is dealt in."""

from collections.abc import Mapping

from retro.geometry import Rect
from retro.rules.cards import Card
from retro.ui.explanation import StockRow
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import Sprite
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, GREY, LIGHT_BLUE, WHITE

PITCH = 10
GROUP_GAP = 4
CARD_H = 17
RISE = 2  # A card that comes up stands higher, for monitors on which it is no brighter.
HEIGHT = CARD_H + RISE
INDEX_INSET = 2  # From the edges of a large card to its rank and its pip.
RANK_W, PIP_W, INDEX_H = 8, 7, 7


def width(row: StockRow) -> int:
    return _offset(row, len(row.cards) - 1) + PITCH - 1


def paint(screen: Image, row: StockRow, x: int, y: int, colours: Mapping[Card, int]) -> None:
    """Paint the row from its top left corner. Each card in `colours` is picked out in its own."""
    for at, card in enumerate(row.cards):
        rect = Rect(x + _offset(row, at), y + RISE, PITCH - 1, CARD_H)
        if card is None:
            screen.rect(*rect, LIGHT_BLUE)
            ink.small_in(screen, rect, "?", BLACK)
        elif card in row.in_reach:
            _paint_face(screen, card, rect._replace(y=y, h=HEIGHT), colours.get(card, WHITE))
        else:
            _paint_face(screen, card, rect, GREY)
    for at, card in enumerate(row.cards):
        if card and card in colours:
            frame = Rect(x + _offset(row, at), y, PITCH - 1, HEIGHT).grown(1)
            screen.rectb(*frame, colours[card])
            screen.rect(frame.x, frame.bottom - 1, frame.w, 2, colours[card])


def _offset(row: StockRow, at: int) -> int:
    """How far along the row a card lies. Cards that are dealt singly need no gaps."""
    gaps = at // row.group if row.group > 1 else 0
    return PITCH * at + GROUP_GAP * gaps


def _paint_face(screen: Image, card: Card, rect: Rect, colour: int) -> None:
    """A rank over a pip, both cut from the corners of the large card."""
    bank, u, v, w, _ = atlas.CARDS[card]
    rank = Sprite(bank, u + INDEX_INSET, v + INDEX_INSET, RANK_W, INDEX_H)
    pip = Sprite(bank, u + w - INDEX_INSET - PIP_W, v + INDEX_INSET, PIP_W, INDEX_H)
    top = rect.bottom - CARD_H
    screen.rect(*rect, colour)
    ink.sprite(screen, rect.x + 1, top + 1, rank, colour)
    ink.sprite(screen, rect.x + 1, top + INDEX_H + 2, pip, colour)
