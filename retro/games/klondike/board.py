"""The Klondike table: where its piles lie."""

from typing import Any

from retro.games.klondike.clicks import FINISH
from retro.geometry import Rect
from retro.machine.hand import Hand
from retro.rules.cards import SUIT_SIGNS, SUITS, card_of, suit
from retro.rules.klondike import DEAL, FOUNDATION, FOUNDATIONS, STOCK, TABLEAU, TALON, moving, stuck
from retro.ui.shell.window import Command
from retro.ui.video.layout import Box, stacked
from retro.ui.video.piles import COLUMN, TOP, Fan, PileBoard, Seat


class KlondikeBoard(PileBoard):
    SEATS = {
        STOCK: Seat(2, TOP),
        TALON: Seat(2, 59, fans=3),
        **{pile: Seat(39 + 35 * at, TOP, COLUMN) for at, pile in enumerate(TABLEAU)},
        **{box: Seat(285, TOP + 47 * at) for at, box in enumerate(FOUNDATIONS)},
    }
    KEYS = {
        **dict(zip("1234567", TABLEAU, strict=True)),
        "d": STOCK,
        "pad-right": STOCK,
        "t": TALON,
        "f": FINISH,
        "p": Command.PEEK,
    }

    def fans(self, hand: Hand) -> dict[str, Fan]:
        stock, talon, foundations, tableau, rules, _ = hand.position
        fans = {name: Fan(p.down, p.up, "K") for name, p in zip(TABLEAU, tableau, strict=True)}
        fans |= {
            STOCK: Fan(stock, sign="↑" if talon else ""),
            TALON: Fan(up=talon, squared=rules.draw == 1),
        }
        for box, letter, top in zip(FOUNDATIONS, SUITS, foundations, strict=True):
            home = tuple(card_of(rank, letter) for rank in range(1, top + 1))
            fans[box] = Fan(up=home, sign=SUIT_SIGNS[letter])
        return fans

    def boxes(self, table: Any) -> list[Box]:
        boxes = super().boxes(table)
        if table.shown.can_finish:
            return stacked(boxes, FINISH, "FINISH")
        if stuck(table.shown.position):
            return stacked(boxes, Command.REVIEW, "REVIEW")
        return boxes

    def hinted(self, hand: Hand, clicks: tuple[str, ...]) -> list[Rect]:
        """Only the cards that move are marked, and the foundation of their own suit."""
        if len(clicks) != 2 or not (move := hand.legal_move(clicks)) or move == DEAL:
            return super().hinted(hand, clicks[:1])
        card = moving(hand.position, move)[0]
        to = FOUNDATIONS[SUITS.index(suit(card))] if move.to == FOUNDATION else move.to
        return [self.spot(hand, move.source, card), self.spot(hand, to)]
