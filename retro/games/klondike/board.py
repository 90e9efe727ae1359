"""The Klondike table: where its piles lie."""

from typing import Any

from retro.games.klondike.clicks import FINISH, FOUNDATIONS
from retro.geometry import Rect
from retro.machine.hand import Hand
from retro.rules import klondike as rules
from retro.rules.cards import SUIT_SIGNS, SUITS, card_of
from retro.rules.klondike import STOCK, TABLEAU, TALON
from retro.ui.shell.window import Command
from retro.ui.video.atlas import CARD_H
from retro.ui.video.layout import BAR_Y, BOX_H, Box
from retro.ui.video.piles import COLUMN, TOP, Fan, PileBoard, Seat

_OFFER = Rect(0, BAR_Y - BOX_H, 38, BOX_H)


class KlondikeBoard(PileBoard):
    SEATS = {
        STOCK: Seat(2, TOP),
        TALON: Seat(2, 60, fans=3),
        **{pile: Seat(39 + 35 * at, TOP, COLUMN) for at, pile in enumerate(TABLEAU)},
        **{box: Seat(285, TOP + 47 * at) for at, box in enumerate(FOUNDATIONS)},
    }
    KEYS = {
        **dict(zip("1234567", TABLEAU, strict=True)),
        "d": STOCK,
        "pad-right": STOCK,
        "t": TALON,
        "f": FINISH,
        "w": Command.VERDICT,
    }

    def fans(self, hand: Hand) -> dict[str, Fan]:
        stock, talon, foundations, tableau, _ = hand.position
        fans = {name: Fan(p.down, p.up, "K") for name, p in zip(TABLEAU, tableau, strict=True)}
        fans |= {STOCK: Fan(stock, sign="↑" if talon else ""), TALON: Fan(up=talon)}
        for box, suit, top in zip(FOUNDATIONS, SUITS, foundations, strict=True):
            home = tuple(card_of(rank, suit) for rank in range(1, top + 1))
            fans[box] = Fan(up=home, sign=SUIT_SIGNS[suit])
        return fans

    def boxes(self, table: Any) -> list[Box]:
        boxes = super().boxes(table)
        if rules.finish(table.shown.position):
            boxes.append(Box(FINISH, "FINISH", _OFFER))
        elif rules.stuck(table.shown.position):
            boxes.append(Box(Command.REVIEW, "REVIEW", _OFFER))
        return boxes

    def hinted(self, hand: Hand, clicks: tuple[str, ...]) -> list[Rect]:
        """A card that goes home is marked alone, with the foundation of its suit."""
        rects = super().hinted(hand, clicks)
        if len(rects) == 2 and clicks[1] in FOUNDATIONS:
            x, y, w, h = rects[0]
            home = FOUNDATIONS[SUITS.index(hand.lift(clicks[0])[-1][1])]
            return [Rect(x, y + h - CARD_H, w, CARD_H), self.spot(hand, home)]
        return rects
