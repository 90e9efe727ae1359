"""The Gambler's table: where everything lies, and how it is painted."""

from math import sin

from retro.formats.settings import Settings
from retro.games.gambler.clicks import CELLS, DEAL, TAKE_BACK, GamblerTable
from retro.geometry import WIDTH, Rect
from retro.machine.events import EXIT, HELP, QUIT
from retro.machine.hand import Hand
from retro.rules import gambler as rules
from retro.rules.cards import DEUCE, Card, Refusal, card_of, name, rank, suit
from retro.rules.gambler import COLUMNS, PAY, STAKE
from retro.ui.input.sample import UNDO_KEYS
from retro.ui.shell.window import Command
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import SMALL_H, SMALL_W
from retro.ui.video.board import Board
from retro.ui.video.ink import Image
from retro.ui.video.layout import Box, Placed, bar
from retro.ui.video.palette import BLACK, BLUE, GREY, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW
from retro.ui.video.view import View

RECTS = [
    Rect(4 + 24 * (cell % COLUMNS), 13 + 37 * (cell // COLUMNS), SMALL_W, SMALL_H)
    for cell in range(len(CELLS))
]
MONEY = Rect(0, 161, WIDTH, 12)


class GamblerBoard(Board):
    FELT, STATUS_X, ORIGIN = BLUE, 290, (148, 200)
    repeats = (TAKE_BACK,)
    FIREWORKS = False
    places = {cell: Rect(x, y - 1, 24, 37) for cell, (x, y, _, _) in zip(CELLS, RECTS, strict=True)}

    def boxes(self, table: GamblerTable) -> list[Box]:
        deal = (EXIT, "EXIT") if table.broke else (DEAL, "DEAL")
        if table.covered:
            deal = (DEAL, "LEAVE")
        laid = [(HELP, "HELP", 44), (Command.MENU, "MENU", 44), (*deal, 52), (QUIT, "QUIT", 44)]
        if table.practice:
            laid.append((TAKE_BACK, "UNDO", 38))
        if table.shown.over:
            laid.append((Command.REVIEW, "REVIEW", 38 if table.practice else 58))
        return bar(laid, dimmed=() if table.shown.history else (TAKE_BACK,))

    def keys(self, table: GamblerTable) -> dict[str, str]:
        return dict.fromkeys(UNDO_KEYS, TAKE_BACK) if table.practice else {}

    def caption(self, view: View, hand: Hand) -> str:
        route = _pointed(view, {} if hand.over else rules.routes(hand.position))
        if route and _kills(hand.position, route):
            return "That move would leave a dead box"
        leader = _leader(view, hand)
        return f"That card follows the {name(leader)}" if leader else ""

    def place(self, hand: Hand) -> list[Placed]:
        return [Placed(card, *RECTS[cell][:2]) for cell, card in enumerate(hand.position) if card]

    def stops(self, hand: Hand) -> list[str]:
        """The legal moves, less those that only shuffle the leftmost deuces."""
        moves = () if hand.over else rules.routes(hand.position)
        return [CELLS[cell] for cell in moves if cell not in rules.LEFTMOST]

    def spot(self, hand: Hand, target: str, card: Card | None = None) -> Rect:
        return RECTS[CELLS.index(target)]

    def to_count(self, hand: Hand) -> int:
        return len(rules.in_place(hand.position))

    def triumph(self, hand: Hand) -> bool:
        return self.to_count(hand) == rules.PERFECT

    def dance(self, home: Placed, frame: int) -> tuple[float, float]:
        """A wave runs along the rows. Each column moves as one, so no card covers another."""
        return home.x, home.y + 2 * sin(frame / 7 - home.x / 30)

    def paint(self, screen: Image, view: View, table: GamblerTable) -> None:
        hand = table.shown
        routes = {} if hand.over else rules.routes(hand.position)
        in_place = rules.in_place(hand.position)
        counted = in_place[: view.counted] if hand.over else in_place
        paying = {hand.position[cell] for cell in counted} if hand.over else set()
        pointed = _pointed(view, routes)
        due = None if hand.over else rules.due(hand.position)
        sources = (
            pointed[:1] if pointed else routes if view.settings.aids and due is not None else ()
        )
        lit = {hand.position[cell] for cell in sources}

        unpaid = 0 if table.practice or not hand.over else PAY * (len(in_place) - len(counted))
        money = {"BANKROLL": table.bankroll - unpaid, "STAKE": 0 if table.practice else STAKE}
        if "\n" not in view.message:  # A second line takes its place.
            _paint_money(screen, ({} if view.alone else money) | {"PAYOUT": PAY * len(counted)})
        perfect = len(paying) == rules.PERFECT
        for cell, card in enumerate(hand.position):
            if card is None and perfect:
                _paint_winnings(screen, RECTS[cell])
            elif card is None:
                label = None if hand.over else _label(hand.position, cell)
                spelled = view.settings.aids and due is None
                ink.slot(screen, RECTS[cell], label if spelled or label is None else "")
        plain, leader = GREY if hand.over else WHITE, _leader(view, hand)
        for card, x, y, _ in view.cards:
            face = YELLOW if card in lit else WHITE if card in paying else plain
            if view.celebration and (view.celebration * 4 - x - y) % 480 < 48:
                face = YELLOW  # A gleam passes over them.
            face = LIGHT_CYAN if card == leader else face
            ink.sprite(screen, x, y, atlas.SMALL_CARDS[card], face)
        for card, x, y, _ in view.cards:
            if card in paying:
                ink.scored(screen, Rect(x, y, SMALL_W, SMALL_H), "" if perfect else f"${PAY}")
        if due is not None:
            x, y = RECTS[due].centre
            ink.mark(screen, RECTS[due].grown(-1), YELLOW)
            ink.centred(screen, x + 1, y - 8, "2", YELLOW)
            ink.small(screen, x, y + 3, "DUE", YELLOW)
        for cell in pointed or ():
            ink.mark(screen, RECTS[cell].grown(-1), YELLOW)
        if leader:
            ink.mark(screen, RECTS[hand.position.index(leader)], LIGHT_CYAN)
        if pointed and _kills(hand.position, pointed):
            rect = RECTS[pointed[0]]
            ink.tag(screen, rect.centre[0], rect.y + rect.h - 8, "DEAD", LIGHT_RED)
        if view.celebration:
            _paint_coins(screen, view.celebration)

    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None:
        for at, card in enumerate(("2H", "3H", "4H", "JS")):
            ink.sprite(screen, x + 3 + 24 * at - (at == 3), y + 4, atlas.SMALL_CARDS[card])
        for at, height in enumerate((1, 2, 4, 3, 5, 2)):
            for coin in range(height):
                ink.sprite(screen, x + 6 + 15 * at, y + 49 - 3 * coin, atlas.ICONS["coin"])


def _label(position: rules.Position, box: int) -> str | None:
    try:
        return "" if box in rules.LEFTMOST else name(rules.wanted(position, box))
    except Refusal:
        return None


def _pointed(view: View, routes: dict[int, tuple[int, int]]) -> tuple[int, int] | None:
    """The route of the one move that the card or box under the pointer is part of."""
    if not view.settings.aids or view.hover not in CELLS:
        return None
    found = [route for route in routes.values() if CELLS.index(view.hover) in route]
    return found[0] if len(found) == 1 else None


def _leader(view: View, hand: Hand) -> Card | None:
    """The card that the one under the pointer would follow."""
    aided = view.settings.aids and not hand.over and view.hover in CELLS
    card = hand.position[CELLS.index(view.hover)] if aided and view.hover else None
    return card_of(rank(card) - 1, suit(card)) if card and rank(card) > DEUCE else None


def _kills(position: rules.Position, route: tuple[int, int]) -> bool:
    """Whether nothing could come into the box that a move leaves."""
    source, box = route
    after = rules.play(position, source if box in rules.LEFTMOST else box)
    return source not in rules.live_boxes(after)


def _paint_money(screen: Image, figures: dict[str, int]) -> None:
    screen.rect(*MONEY, BLACK)
    for label, dollars in figures.items():
        x = {"BANKROLL": 4, "STAKE": 132, "PAYOUT": 224}[label]
        ink.text(screen, x, MONEY.y + 2, label, LIGHT_CYAN)
        ink.text(screen, x + 8 * len(label) + 5, MONEY.y + 2, f"${dollars}", WHITE)


def _paint_winnings(screen: Image, rect: Rect) -> None:
    """What a whole row pays."""
    for coin in range(7):
        ink.sprite(screen, rect.x + 5 + coin % 2, rect.y + 19 - 3 * coin, atlas.ICONS["coin"])
    ink.small(screen, rect.centre[0], rect.y + 28, f"${PAY * (COLUMNS - 1)}", YELLOW)


def _paint_coins(screen: Image, frame: int) -> None:
    screen.clip(0, 0, WIDTH, MONEY.y)  # They fall into the bank.
    for coin in range(14):
        if (fallen := (frame - 13 * coin) * (2 + coin % 3) // 2) > 0:
            ink.sprite(screen, coin * 131 % 310, fallen % 220 - 10, atlas.ICONS["coin"])
    screen.clip()
