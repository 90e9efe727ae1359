"""The board of any game that is played with piles of large cards, on a WinTable."""

from abc import abstractmethod
from typing import Any, NamedTuple

from retro.formats.settings import Settings
from retro.geometry import Rect
from retro.machine.events import HELP, QUIT
from retro.machine.hand import FPS, REDO, UNDO, Hand
from retro.rules.cards import Card, Cards
from retro.ui.shell.window import Command, clock
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import CARD_H, CARD_W
from retro.ui.video.board import Board
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, Box, Placed, bar, stacked
from retro.ui.video.palette import BLACK, LIGHT_GREEN, WHITE, YELLOW
from retro.ui.video.view import View

TOP, STRIP, STOCK = 12, 10, "stock"
COUNTERS = Rect(2, 125, CARD_W, 29)
COLUMN = 0  # Fans every card, down as far as the boxes.


class Seat(NamedTuple):
    x: int
    y: int
    fans: int = 1  # How many cards show, from the top.


class Fan(NamedTuple):
    down: Cards = ()
    up: Cards = ()
    sign: str = ""  # Marks its seat.
    squared: bool = False  # Whether only its top card shows, on any seat.


class PileBoard(Board):
    SEATS: dict[str, Seat]

    def __init__(self) -> None:
        self.places = {
            name: Rect(
                x - 1, y - 1, CARD_W + 2, CARD_H + 2 + STRIP * (fans - 1) if fans else BAR_Y - y + 1
            )
            for name, (x, y, fans) in self.SEATS.items()
        }
        self.piles, self.repeats = frozenset(self.SEATS) - {STOCK}, (STOCK,)

    @abstractmethod
    def fans(self, hand: Hand) -> dict[str, Fan]:
        """The cards on each seat, in dealing order."""

    def boxes(self, table: Any) -> list[Box]:
        again = table.NEW_HAND, "LEAVE" if table.covered else "REDEAL", 58
        shell = (HELP, "HELP", 42), (Command.MENU, "MENU", 42)
        laid = (UNDO, "UNDO", 42), *shell, again, (QUIT, "QUIT", 42)
        boxes, hand = bar(laid, dimmed=() if table.can_undo else (UNDO,)), table.shown
        return stacked(boxes, REDO, "REDO", not hand.undone) if hand.free_undo else boxes

    def place(self, hand: Hand) -> list[Placed]:
        return [
            Placed(card, self.SEATS[name].x, y, at >= len(fan.down))
            for name, fan in self.fans(hand).items()
            for at, (card, y) in enumerate(
                zip(fan.down + fan.up, _tops(self.SEATS[name], fan), strict=True)
            )
        ]

    def spot(self, hand: Hand, target: str, card: Card | None = None) -> Rect:
        seat, fan = self.SEATS[target], self.fans(hand)[target]
        tops = _tops(seat, fan) or [seat.y]
        first = tops[-1 if seat.fans else -max(1, len(fan.up))]
        if card and card in fan.up:
            first = tops[len(fan.down) + fan.up.index(card)]
        return Rect(seat.x, first, CARD_W, tops[-1] - first + CARD_H)

    def grabbed(self, hand: Hand, pile: str, y: int) -> Cards:
        seat, fan = self.SEATS[pile], self.fans(hand)[pile]
        if seat.fans or not hand.splits_runs:
            return fan.up[-1:] if seat.fans else fan.up
        above = sum(top <= y for top in _tops(seat, fan)[len(fan.down) + 1 :])
        return fan.up[above:]

    def paint(self, screen: Image, view: View, table: Any) -> None:
        hand, back = table.shown, atlas.CARDS[view.settings.back]
        for name, fan in (fans := self.fans(hand)).items():
            x, y, shows = self.SEATS[name]
            if shows or not fan.down:
                ink.stamp(screen, Rect(x, y, CARD_W, CARD_H), _paint_seat, fan.sign)
        covered = self.boxes(table)[-1].rect.overlap(COUNTERS)  # The last is the highest.
        if view.settings.counters and not (view.celebration or covered):
            screen.rect(*COUNTERS, BLACK)
            time = clock(view.seconds * FPS)
            for at, (label, figure) in enumerate((("MOVES", hand.moves), ("TIME", time))):
                y = COUNTERS.y + 1 + 14 * at
                ink.small(screen, 19, y, label, LIGHT_GREEN)
                ink.small(screen, 19, y + 7, str(figure), WHITE)
        lifted = view.lifted
        for card, x, y, up in view.cards:
            face = YELLOW if card in lifted else WHITE
            ink.sprite(screen, x, y, atlas.CARDS[card] if up else back, face)
        lit = [Rect(x, y, CARD_W, CARD_H) for card, x, y, _ in view.cards if card in lifted]
        if (stock := fans.get(STOCK, Fan()).down) and not (
            lit and lit[0].overlap(self.places[STOCK])
        ):
            x, y, _ = self.SEATS[STOCK]
            ink.tag(screen, x + CARD_W // 2, y + CARD_H - 9, str(len(stock)), WHITE)
        if lit:
            ink.mark(screen, lit[0]._replace(h=lit[-1].y - lit[0].y + CARD_H), YELLOW)

    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None:
        for at, card in enumerate((settings.back, "KH", "QC", "AS")):
            ink.sprite(screen, x + 5 + 19 * at, y + (10, 4, 4, 10)[at], atlas.CARDS[card])


def _tops(seat: Seat, fan: Fan) -> list[int]:
    """A column takes the widest spacing that keeps it above the boxes."""
    down, up = len(fan.down), len(fan.up)
    if seat.fans:
        covered = max(0, down + up - (1 if fan.squared else seat.fans))
        return [seat.y + STRIP * max(0, at - covered) for at in range(down + up)]
    for thin, strip in ((4, STRIP), (3, STRIP), (2, STRIP), (2, STRIP - 1)):
        if seat.y + thin * down + strip * (up - 1) + CARD_H < BAR_Y:
            break
    return [seat.y + thin * min(at, down) + strip * max(0, at - down) for at in range(down + up)]


def _paint_seat(screen: Image, rect: Rect, sign: str) -> None:
    ink.shade(screen, rect.grown(-1), BLACK, 0.25)
    ink.outline(screen, rect, LIGHT_GREEN)
    ink.centred(screen, 17, 19, sign, LIGHT_GREEN)
