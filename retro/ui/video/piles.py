"""The board of any game that is played with piles of large cards, on a WinTable."""

from abc import abstractmethod
from typing import NamedTuple

from retro.formats.settings import Settings
from retro.geometry import Rect
from retro.machine.events import HELP, QUIT
from retro.machine.hand import FPS, REDO, UNDO
from retro.machine.wins import WinTable
from retro.rules.cards import Card, Cards
from retro.ui.shell.requests import MENU, RULES
from retro.ui.shell.window import clock
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import CARD_H, CARD_W
from retro.ui.video.board import Board, H
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, BOX_H, Box, CardAt, bar, new_hand_label
from retro.ui.video.palette import BLACK, LIGHT_GREEN, WHITE, YELLOW
from retro.ui.video.view import View

TOP = 12
STRIP = 10  # How much of a covered face-up card shows.
STOCK = "stock"
COLUMN = 0  # As an anchor's `shows`: every card, down as far as the boxes.
COUNTERS = Rect(2, 125, CARD_W, 29)
COUNTER_LINE_H = 7
REDO_BOX = Rect(0, BAR_Y - BOX_H, 38, BOX_H)
COUNT_RISE = 9  # The stock's count stands this far above its foot.
# How much shows of a face-down and of a face-up card in a column, from the roomiest spacing on.
SPACINGS = ((4, STRIP), (3, STRIP), (2, STRIP), (2, STRIP - 1))


class Anchor(NamedTuple):
    """Where a pile lies."""

    x: int
    y: int
    shows: int = 1  # How many cards are fanned out, from the top.

    @property
    def is_column(self) -> bool:
        return self.shows == COLUMN

    @property
    def reach(self) -> Rect:
        """Where a press means this pile: its cards and a pixel round them. A column's area runs
        down to the bar of boxes."""
        if self.is_column:
            return Rect(self.x - 1, self.y - 1, CARD_W + 2, BAR_Y - self.y + 1)
        return Rect(self.x, self.y, CARD_W, CARD_H + STRIP * (self.shows - 1)).grown(1)


class Fan(NamedTuple):
    """The cards of a pile, bottom first."""

    down: Cards = ()
    up: Cards = ()
    sign: str = ""  # Painted where the pile lies.
    squared: bool = False  # Whether only its top card shows, whatever its anchor allows.


class PileBoard(Board[H, WinTable[H]]):
    ANCHORS: dict[str, Anchor]
    BANNER_COLUMNS = 29  # It then stays clear of the counters, REDO and the last pile.

    def __init__(self) -> None:
        self.targets = {pile: anchor.reach for pile, anchor in self.ANCHORS.items()}
        self.piles = frozenset(self.ANCHORS) - {STOCK}
        self.quick_click_targets = (STOCK,)

    @abstractmethod
    def fans(self, hand: H) -> dict[str, Fan]:
        """The cards of each pile, in dealing order."""

    def help_box(self, table: WinTable[H]) -> tuple[str, str]:
        """The target and label of the box that offers whatever help suits the moment."""
        return HELP, "HELP"

    def boxes(self, table: WinTable[H]) -> list[Box]:
        """The buttons: the bar along the bottom, the label that opens the rules if the game has
        several sets, and REDO if undo is free."""
        hand = table.visible
        has_redo = hand.free_undo
        redeal = "NEW" if has_redo else "REDEAL"  # REDEAL and REDO look too much alike.
        help_target, help_label = self.help_box(table)
        laid = [
            (UNDO, "UNDO", 40),
            (help_target, help_label, 54),
            (MENU, "MENU", 40),
            (table.NEW_HAND, new_hand_label(table, redeal), 54),
            (QUIT, "QUIT", 38),
        ]
        boxes = bar(laid, dimmed=() if table.can_undo else (UNDO,))
        if table.RULES:
            boxes.append(Box(RULES, "", self.LABEL))
        if has_redo:
            boxes.append(Box(REDO, "REDO", REDO_BOX, dimmed=not hand.undone))
        return boxes

    def lay_out(self, hand: H) -> list[CardAt]:
        """Where every card rests, pile by pile and from the bottom up."""
        laid = []
        for pile, fan in self.fans(hand).items():
            anchor = self.ANCHORS[pile]
            for card, y in zip(fan.down + fan.up, _tops(anchor, fan), strict=True):
                laid.append(CardAt(card, anchor.x, y, up=card in fan.up))
        return laid

    def spot(self, hand: H, target: str, card: Card | None = None) -> Rect:
        """The rectangle round a face-up `card` and those on it. With no such card, it is round a
        column's face-up cards, or round the top card of any other pile."""
        anchor = self.ANCHORS[target]
        fan = self.fans(hand)[target]
        tops = _tops(anchor, fan) or [anchor.y]
        if card and card in fan.up:
            first_top = tops[len(fan.down) + fan.up.index(card)]
        elif anchor.is_column and fan.up:
            first_top = tops[len(fan.down)]
        else:
            first_top = tops[-1]
        return Rect(anchor.x, first_top, CARD_W, tops[-1] - first_top + CARD_H)

    def grabbed(self, hand: H, pile: str, y: int) -> Cards:
        """The cards that a drag from height `y` of a pile lifts.

        From a column it lifts all the face-up cards or, where runs can be split, the card at `y`
        and those on it. From any other pile it lifts the top card.
        """
        anchor = self.ANCHORS[pile]
        fan = self.fans(hand)[pile]
        if not anchor.is_column:
            return fan.up[-1:]
        if not hand.splits_runs:
            return fan.up
        up_tops = _tops(anchor, fan)[len(fan.down) :]
        reached = [at for at, top in enumerate(up_tops) if top <= y]
        return fan.up[max(reached, default=0) :]

    def paint(self, screen: Image, view: View, table: WinTable[H]) -> None:
        """Paint the piles' outlines, the counters, the cards, the stock's count, and a frame round
        any cards that are picked up."""
        fans = self.fans(table.visible)
        self._paint_anchors(screen, fans)
        if view.settings.counters and not view.celebration:
            _paint_counters(screen, table.visible.moves, view.seconds)
        _paint_cards(screen, view)
        lifted = _lifted_outline(view)
        stock = fans[STOCK].down if STOCK in fans else ()
        if stock:
            is_under_drag = lifted and lifted.overlap(self.targets[STOCK])
            if not is_under_drag:
                _paint_count(screen, self.ANCHORS[STOCK], len(stock))
        if lifted:
            ink.mark(screen, lifted, YELLOW)

    def _paint_anchors(self, screen: Image, fans: dict[str, Fan]) -> None:
        """Paint the outline where each pile lies, except under a column with face-down cards."""
        for pile, fan in fans.items():
            anchor = self.ANCHORS[pile]
            if not (anchor.is_column and fan.down):
                ink.stamp(screen, Rect(anchor.x, anchor.y, CARD_W, CARD_H), _paint_anchor, fan.sign)

    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None:
        """Four cards in an arch, for the launcher."""
        offsets = ((settings.back, 5, 10), ("KH", 24, 4), ("QC", 43, 4), ("AS", 62, 10))
        for card, across, down in offsets:
            ink.sprite(screen, x + across, y + down, atlas.CARDS[card])


def _tops(anchor: Anchor, fan: Fan) -> list[int]:
    """The y of each card's top edge, from the bottom of the pile up."""
    count = len(fan.down) + len(fan.up)
    if anchor.is_column:
        down_strip, up_strip = _spacing(anchor, fan)
        strips = [down_strip] * len(fan.down) + [up_strip] * len(fan.up)
        return [anchor.y + sum(strips[:at]) for at in range(count)]
    # Only the top few cards are fanned out. The rest lie hidden under the first of those.
    fanned = 1 if fan.squared else anchor.shows
    hidden = max(0, count - fanned)
    return [anchor.y + STRIP * max(0, at - hidden) for at in range(count)]


def _spacing(anchor: Anchor, fan: Fan) -> tuple[int, int]:
    """How many pixels to show of each face-down and each face-up card in a column: the roomiest of
    the SPACINGS that keeps it above the boxes, or else the tightest."""
    for down_strip, up_strip in SPACINGS:
        foot = anchor.y + down_strip * len(fan.down) + up_strip * (len(fan.up) - 1) + CARD_H
        if foot < BAR_Y:
            return down_strip, up_strip
    return SPACINGS[-1]


def _paint_cards(screen: Image, view: View) -> None:
    """Every card where it is now. Those that are lifted or held are yellow."""
    back = atlas.CARDS[view.settings.back]
    for card, x, y, up in view.cards:
        face = YELLOW if card in _marked(view) else WHITE
        ink.sprite(screen, x, y, atlas.CARDS[card] if up else back, face)


def _marked(view: View) -> Cards:
    """The card that a finger is holding, or else those that are selected or being dragged."""
    return (view.held,) if view.held else view.lifted


def _lifted_outline(view: View) -> Rect | None:
    """The outline round all the marked cards, if there are any."""
    lifted = [laid for laid in view.cards if laid.card in _marked(view)]
    if not lifted:
        return None
    return Rect(lifted[0].x, lifted[0].y, CARD_W, lifted[-1].y - lifted[0].y + CARD_H)


def _paint_count(screen: Image, anchor: Anchor, cards: int) -> None:
    """How many cards a pile has, on a tag near its foot."""
    ink.tag(screen, anchor.x + CARD_W // 2, anchor.y + CARD_H - COUNT_RISE, str(cards), WHITE)


def _paint_counters(screen: Image, moves: int, seconds: int) -> None:
    """The moves and the time, each under its name, on a black panel."""
    middle, _ = COUNTERS.centre
    lines = [
        ("MOVES", LIGHT_GREEN),
        (str(moves), WHITE),
        ("TIME", LIGHT_GREEN),
        (clock(seconds * FPS), WHITE),
    ]
    screen.rect(*COUNTERS, BLACK)
    for row, (words, colour) in enumerate(lines):
        ink.small(screen, middle, COUNTERS.y + 1 + COUNTER_LINE_H * row, words, colour)


def _paint_anchor(screen: Image, rect: Rect, sign: str) -> None:
    """The shaded outline where a pile lies, with its sign in the middle."""
    x, y = rect.centre
    ink.shade(screen, rect.grown(-1), BLACK, share=0.25)
    ink.outline(screen, rect, LIGHT_GREEN)
    ink.centred(screen, x + 1, y - ink.CAPITAL_H // 2, sign, LIGHT_GREEN)
