"""The Klondike table: where everything lies, and how it is painted."""

from math import cos, sin, tau

from pyxel import Image

from retro.geometry import Rect
from retro.machine.hand import FPS
from retro.machine.klondike import FINISH, FOUNDATIONS, REDEAL, UNDO, Hand, Table
from retro.machine.state import HELP, QUIT
from retro.rules import klondike as rules
from retro.rules.cards import DECK, SUIT_SIGNS, SUITS, Cards, card_of
from retro.rules.klondike import STOCK, TABLEAU, TALON, Pile
from retro.shell.settings import Settings
from retro.shell.window import Command, clock
from retro.video import atlas, ink
from retro.video.atlas import CARD_H, CARD_W
from retro.video.layout import BAR_Y, BOX_H, Box, Placed, bar
from retro.video.palette import BLACK, GREEN, LIGHT_GREEN, WHITE, YELLOW
from retro.video.view import View

FELT = GREEN
STATUS_X = 255
TOP, FAN = 12, 10
CORNERS = {
    STOCK: (2, TOP),
    TALON: (2, 60),
    **{pile: (39 + 35 * at, TOP) for at, pile in enumerate(TABLEAU)},
    **{box: (285, TOP + 47 * at) for at, box in enumerate(FOUNDATIONS)},
}
ORIGIN = CORNERS[STOCK]
_REACH = {TALON: CARD_H + 2 * FAN + 2} | dict.fromkeys(TABLEAU, BAR_Y - TOP + 1)
PLACES = {
    place: Rect(x - 1, y - 1, CARD_W + 2, _REACH.get(place, CARD_H + 2))
    for place, (x, y) in CORNERS.items()
}
PILES = frozenset(PLACES) - {STOCK}  # Cards are dragged from and to these.
KEYS = {
    **dict(zip("1234567", TABLEAU, strict=True)),
    "d": STOCK,
    "pad-right": STOCK,
    "t": TALON,
    "f": FINISH,
    "w": Command.VERDICT,
}
_SIGNS = dict(zip(FOUNDATIONS, SUIT_SIGNS.values(), strict=True)) | dict.fromkeys(TABLEAU, "K")
_OFFER = Rect(0, BAR_Y - BOX_H, 38, BOX_H)


def boxes(table: Table) -> list[Box]:
    undo, *others = bar(
        (
            (UNDO, "UNDO", 42),
            (HELP, "HELP", 42),
            (Command.MENU, "MENU", 42),
            (REDEAL, "LEAVE" if table.covered else "REDEAL", 58),
            (QUIT, "QUIT", 42),
        )
    )
    if rules.finish(table.shown.position):
        others.append(Box(FINISH, "FINISH", _OFFER))
    elif rules.stuck(table.shown.position):
        others.append(Box(Command.REVIEW, "REVIEW", _OFFER))
    return [undo._replace(dimmed=not table.can_undo), *others]


def place(hand: Hand) -> list[Placed]:
    stock, talon, foundations, tableau, _ = hand.position
    cards = []
    for name, pile in zip(TABLEAU, tableau, strict=True):
        for at, (card, y) in enumerate(zip(pile.down + pile.up, _tops(pile), strict=True)):
            cards.append(Placed(card, CORNERS[name][0], y, at >= len(pile.down)))
    cards += [Placed(card, *ORIGIN, up=False) for card in stock]
    x, y = CORNERS[TALON]
    covered = max(0, len(talon) - 3)
    cards += [Placed(card, x, y + FAN * max(0, at - covered)) for at, card in enumerate(talon)]
    for box, suit, top in zip(FOUNDATIONS, SUITS, foundations, strict=True):
        cards += [Placed(card_of(rank, suit), *CORNERS[box]) for rank in range(1, top + 1)]
    return cards


def _tops(pile: Pile) -> list[int]:
    """The widest spacing that keeps the pile above the boxes."""
    down, up = len(pile.down), len(pile.up)
    for thin, strip in ((4, 10), (3, 10), (2, 10), (2, 9)):
        if TOP + thin * down + strip * (up - 1) + CARD_H < BAR_Y:
            break
    return [TOP + thin * min(at, down) + strip * max(0, at - down) for at in range(down + up)]


def carried(hand: Hand) -> Cards:
    return hand.position.unit(hand.selected) if hand.selected else ()


def selected(hand: Hand) -> str | None:
    return hand.selected


def stops(hand: Hand) -> list[str]:
    return list(PLACES)


def spot(hand: Hand, target: str) -> Rect:
    """The cards that a press on a place is about."""
    x, y = CORNERS[target]
    last = y
    if target == TALON:
        y = last = y + FAN * max(0, min(len(hand.position.talon), 3) - 1)
    elif target in TABLEAU and (tops := _tops(pile := hand.position.pile(target))):
        y, last = tops[-max(1, len(pile.up))], tops[-1]
    return Rect(x, y, CARD_W, last - y + CARD_H)


def hinted(hand: Hand, clicks: tuple[str, ...]) -> list[Rect]:
    """A card that goes home is marked alone, with the foundation of its suit."""
    rects = [spot(hand, target) for target in clicks if target in PLACES]
    if len(rects) == 2 and clicks[1] in FOUNDATIONS and clicks[0] in (TALON, *TABLEAU):
        x, y, w, h = rects[0]
        suit = hand.position.unit(clicks[0])[-1][1]
        return [Rect(x, y + h - CARD_H, w, CARD_H), spot(hand, FOUNDATIONS[SUITS.index(suit)])]
    return rects


def to_count(hand: Hand) -> int:
    return 0


def triumph(hand: Hand) -> bool:
    return hand.over


def dance(home: Placed, frame: int) -> tuple[float, float]:
    """The deck circles the screen in suits, kings first, and the ring ripples."""
    at = DECK.index(home.card)
    turn = tau * ((at % 4 * 13 + at // 4) / 52 + frame / 900)
    ripple = 1 + 0.07 * sin(6 * turn - frame / 12)
    return 144 + 130 * ripple * cos(turn), 73 + 58 * ripple * sin(turn)


def paint(screen: Image, view: View, table: Table) -> None:
    hand = table.shown
    _paint_places(screen, hand)
    if view.settings.counters:
        figures = (("MOVES", str(hand.moves)), ("TIME", clock(view.seconds * FPS)))
        for y, (label, figure) in zip((128, 145), figures, strict=True):
            ink.small(screen, 19, y, label, WHITE)
            ink.small(screen, 19, y + 7, figure, YELLOW)
    lifted, lit = carried(hand), []
    back = atlas.CARDS[view.settings.back]
    for card, x, y, up in view.cards:
        if card in lifted:
            lit.append(Rect(x, y, CARD_W, CARD_H))
        ink.sprite(
            screen, x, y, atlas.CARDS[card] if up else back, YELLOW if card in lifted else WHITE
        )
    if hand.position.stock and not (lit and lit[0].x < 36 and lit[0].y < 58):
        ink.tag(screen, 18, TOP + CARD_H - 9, str(len(hand.position.stock)), WHITE)
    if lit:
        ink.mark(screen, lit[0]._replace(h=lit[-1].y - lit[0].y + CARD_H), YELLOW)


def paint_icon(screen: Image, x: int, y: int, settings: Settings) -> None:
    for at, card in enumerate((settings.back, "KH", "QC", "AS")):
        ink.sprite(screen, x + 5 + 19 * at, y + (10, 4, 4, 10)[at], atlas.CARDS[card])


def _paint_places(screen: Image, hand: Hand) -> None:
    signs = _SIGNS | {STOCK: "↑" if hand.position.talon else ""}
    for name, (x, y) in CORNERS.items():
        if name not in TABLEAU or not hand.position.pile(name).down:
            ink.stamp(screen, Rect(x, y, CARD_W, CARD_H), _paint_place, signs.get(name, ""))


def _paint_place(screen: Image, rect: Rect, sign: str) -> None:
    ink.shade(screen, rect.grown(-1), BLACK, 0.25)
    ink.outline(screen, rect, LIGHT_GREEN)
    ink.centred(screen, 17, 19, sign, LIGHT_GREEN)
