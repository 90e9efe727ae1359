"""The Gambler's table: where everything lies, what a drag means, and how it is all painted."""

from math import sin

from retro.formats.settings import Settings
from retro.games.gambler import aids
from retro.games.gambler.clicks import CELLS, DEAL, TAKE_BACK, GamblerHand
from retro.games.gambler.money import GamblerTable
from retro.geometry import WIDTH, Pointer, Rect
from retro.machine.events import EXIT, QUIT
from retro.rules import gambler as rules
from retro.rules.cards import Card, Cards, Refusal, name
from retro.rules.gambler import COLUMNS, PAY, STAKE
from retro.ui.input.sample import UNDO_KEYS
from retro.ui.shell.requests import HINT, MENU, REVIEW, SHARE
from retro.ui.video import atlas, ink
from retro.ui.video.atlas import SMALL_H, SMALL_W
from retro.ui.video.board import Board
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, BOX_H, Box, CardAt, bar, new_hand_label
from retro.ui.video.palette import BLACK, BLUE, GREY, LIGHT_CYAN, LIGHT_RED, WHITE, YELLOW
from retro.ui.video.view import View

PITCH_X = 24
PITCH_Y = 37
RECTS = [
    Rect(4 + PITCH_X * (cell % COLUMNS), 13 + PITCH_Y * (cell // COLUMNS), SMALL_W, SMALL_H)
    for cell in range(len(CELLS))
]
MONEY = Rect(0, 161, WIDTH, 12)
BANKROLL_X, STAKE_X, PAYOUT_X = 4, 132, 224
COIN = atlas.ICONS["coin"]
COIN_THICKNESS = 3
CROSSED_OUT = None  # As the label of an empty cell.

# The celebration of a perfect game, in pixels and frames.
WAVE_HEIGHT, WAVE_FRAMES, WAVE_LENGTH = 2, 7, 30  # The last two are to a radian.
GLEAM_SPEED, GLEAM_WIDTH, GLEAMS_APART = 4, 48, 480
WINNING_COINS = 7  # At the end of each row.
FALLING_COINS = 14
COINS_APART = 13  # Frames between one's setting off and the next's.
COIN_STRIDE = 131  # From one to the next, wrapping round the screen, to scatter them.
COIN_SPEEDS = (1, 1.5, 2)
COIN_FALL = 220  # After this far, a coin starts again at the top.


class GamblerBoard(Board[GamblerHand, GamblerTable]):
    FELT = BLUE
    LABEL = Rect(260, BAR_Y, 58, BOX_H)
    ORIGIN = (148, 200)
    HINT_RISE = 5  # On the frame, clear of the suit of a small card or of an empty box.
    FIREWORKS = False
    quick_click_targets = (TAKE_BACK,)
    targets = {
        cell: Rect(rect.x, rect.y - 1, PITCH_X, PITCH_Y)
        for cell, rect in zip(CELLS, RECTS, strict=True)
    }

    def boxes(self, table: GamblerTable) -> list[Box]:
        """The bar along the bottom. Only practice has UNDO (G14)."""
        advice = (REVIEW, "REVIEW") if table.visible.over else (HINT, "HINT")
        boxes = [  # Each has a target, a label and a width.
            (*advice, 58),
            (MENU, "MENU", 44),
            (*_deal_button(table), 54),
            (QUIT, "QUIT", 44),
        ]
        if table.practising:
            boxes.append((TAKE_BACK, "UNDO", 44))
        elif table.visible.over and table.visible.day:
            boxes.append((SHARE, "SHARE", 52))
        return bar(boxes, dimmed=() if table.visible.history else (TAKE_BACK,))

    def keys(self, table: GamblerTable) -> dict[str, str]:
        return dict.fromkeys(UNDO_KEYS, TAKE_BACK) if table.practising else {}

    def caption(self, view: View, hand: GamblerHand) -> str:
        """The aid's warning about the move under the pointer, or else what its card follows."""
        route = aids.pointed_route(view, hand)
        if route and aids.leaves_dead_box(hand.position, route):
            return "That move would leave a dead box"
        leader = aids.leader(view, hand)
        return f"That card follows the {name(leader)}" if leader else ""

    def lay_out(self, hand: GamblerHand) -> list[CardAt]:
        cells = zip(hand.position, RECTS, strict=True)
        return [CardAt(card, rect.x, rect.y) for card, rect in cells if card]

    def stops(self, hand: GamblerHand) -> list[str]:
        """The cells that Tab visits: each legal click, but not a deuce that is leftmost already."""
        moves = () if hand.over else rules.routes(hand.position)
        return [CELLS[cell] for cell in moves if cell not in rules.LEFTMOST]

    def spot(self, hand: GamblerHand, target: str, card: Card | None = None) -> Rect:
        return RECTS[CELLS.index(target)]

    def grabbed(self, hand: GamblerHand, target: str, y: int) -> Cards:
        card = hand.position[CELLS.index(target)]
        return (card,) if card and not hand.over else ()

    def lifted(self, hand: GamblerHand, pointer: Pointer | None) -> Cards:
        """Nothing is ever selected here, so it is the card where a drag began, if any."""
        if not (pointer and pointer.drag):
            return ()
        across, down = pointer.drag
        x, y = pointer.x - across, pointer.y - down
        for cell, rect in self.targets.items():
            if rect.holds(x, y):
                return self.grabbed(hand, cell, y)
        return ()

    def accepts(self, hand: GamblerHand, card: Card, source: str, target: str) -> bool:
        return target in CELLS and _route(source, target) in aids.legal_routes(hand)

    def press_for_drop(self, hand: GamblerHand, source: str, target: str) -> str | None:
        """The click that takes the card to the box, or that says why no card can go there. None on
        a box that calls for another card, since a click on it would fetch that one."""
        if target not in CELLS:
            return None
        route = _route(source, target)
        if route in aids.legal_routes(hand):
            return CELLS[route.click]
        is_box = hand.position[route.box] is None
        return target if is_box and hand.legal_move((target,)) is None else None

    def to_count(self, hand: GamblerHand) -> int:
        return len(rules.in_place(hand.position))

    def triumph(self, hand: GamblerHand) -> bool:
        return self.to_count(hand) == rules.PERFECT

    def dance(self, home: CardAt, frame: int) -> tuple[float, float]:
        """A wave runs along the rows. Each column moves as one, so no card covers another."""
        return home.x, home.y + WAVE_HEIGHT * sin(frame / WAVE_FRAMES - home.x / WAVE_LENGTH)

    def paint(self, screen: Image, view: View, table: GamblerTable) -> None:
        hand = table.visible
        paying = _paying(view, hand)
        if "\n" not in view.message:  # A message of two lines takes the money's place.
            _paint_money(screen, view, table)
        _paint_boxes(screen, view, hand, perfect=len(paying) == rules.PERFECT)
        _paint_cards(screen, view, hand, paying)
        _paint_due(screen, hand)
        _paint_aid(screen, view, hand)
        _paint_dragged_card(screen, view)
        if view.celebration:
            _paint_falling_coins(screen, view.celebration)

    def paint_icon(self, screen: Image, x: int, y: int, settings: Settings) -> None:
        """Four cards above six stacks of coins, for the launcher."""
        for left, card in ((3, "2H"), (27, "3H"), (51, "4H"), (74, "JS")):
            ink.sprite(screen, x + left, y + 4, atlas.SMALL_CARDS[card])
        for stack, height in enumerate((1, 2, 4, 3, 5, 2)):
            for coin in range(height):
                ink.sprite(screen, x + 6 + 15 * stack, y + 49 - COIN_THICKNESS * coin, COIN)


def _route(source: str, box: str) -> aids.Route:
    return aids.Route(CELLS.index(source), CELLS.index(box))


def _deal_button(table: GamblerTable) -> tuple[str, str]:
    """The target and label of the button that deals. For a broke player it is EXIT (G13, P5)."""
    if table.broke and table.shows_own:
        return EXIT, "EXIT"
    if table.hand is None:  # The player has never staked a hand, so say what it costs.
        return DEAL, f"DEAL FOR\n${STAKE}"
    return DEAL, new_hand_label(table, "DEAL")


def _paying(view: View, hand: GamblerHand) -> set[Card | None]:
    """The paying cards that the count at the end of the hand has reached. It is empty until the
    hand is over (G15)."""
    if not hand.over:
        return set()
    return {hand.position[cell] for cell in rules.in_place(hand.position)[: view.counted]}


def _paint_money(screen: Image, view: View, table: GamblerTable) -> None:
    """The bankroll, the stake and the payout. At the end, they follow the count card by card."""
    hand = table.visible
    payout = PAY * view.counted if hand.over else hand.score
    screen.rect(*MONEY, BLACK)
    has_player = not view.alone  # A lone hand on the tape player has no bankroll behind it.
    if has_player and table.shows_own:
        still_to_count = hand.score - payout  # The table's bankroll has the whole payout already.
        _paint_figure(screen, BANKROLL_X, "BANKROLL", table.bankroll - still_to_count)
        _paint_figure(screen, STAKE_X, "STAKE", STAKE)
    elif has_player:
        ink.text(screen, BANKROLL_X, MONEY.y + 2, "NO STAKE", LIGHT_CYAN)
    _paint_figure(screen, PAYOUT_X, "PAYOUT", payout)


def _paint_figure(screen: Image, x: int, label: str, dollars: int) -> None:
    """A sum of money after its label, on the line under the cards."""
    y = MONEY.y + 2
    gap = 5
    ink.text(screen, x, y, label, LIGHT_CYAN)
    ink.text(screen, x + ink.LETTER * len(label) + gap, y, f"${dollars}", WHITE)


def _paint_boxes(screen: Image, view: View, hand: GamblerHand, perfect: bool) -> None:
    """The empty boxes. In a perfect game, each holds its row's winnings instead."""
    for cell, card in enumerate(hand.position):
        if card is None and perfect:
            _paint_winnings(screen, RECTS[cell])
        elif card is None:
            ink.slot(screen, RECTS[cell], _box_label(view, hand, cell))


def _box_label(view: View, hand: GamblerHand, box: int) -> str | None:
    """What an empty cell shows: a cross if it is dead, or else the name of the card that it calls
    for, if the aid is on and it can be filled now."""
    if hand.over:
        return CROSSED_OUT
    if box in rules.LEFTMOST:  # Any deuce fits, so there is no one card to name.
        return ""
    try:
        wanted = rules.wanted(hand.position, box)
    except Refusal:  # No card can go there.
        return CROSSED_OUT
    deuce_comes_first = rules.due(hand.position) is not None
    return name(wanted) if view.settings.aids and not deuce_comes_first else ""


def _paint_cards(screen: Image, view: View, hand: GamblerHand, paying: set[Card | None]) -> None:
    """Paint every card, and then give each that pays a red border and its dollars (G6)."""
    faces = _faces(view, hand, paying)
    plain = GREY if hand.over else WHITE
    for card, x, y, _ in view.cards:
        face = YELLOW if _gleams(x, y, view.celebration) else faces.get(card, plain)
        ink.sprite(screen, x, y, atlas.SMALL_CARDS[card], face)
    is_perfect = len(paying) == rules.PERFECT
    label = "" if is_perfect else f"${PAY}"  # A perfect game shows each row's total instead.
    for card, x, y, _ in view.cards:
        if card in paying:
            ink.scored(screen, Rect(x, y, SMALL_W, SMALL_H), label)


def _paint_dragged_card(screen: Image, view: View) -> None:
    """Paint it again, over the marks that it passes."""
    for card, x, y, _ in view.cards:
        if card in view.lifted:
            ink.sprite(screen, x, y, atlas.SMALL_CARDS[card], YELLOW)


def _gleams(x: int, y: int, celebration_frame: int) -> bool:
    """Whether this point is in one of the slanting bands of light that sweep over a celebration."""
    if not celebration_frame:  # There is no celebration.
        return False
    swept = GLEAM_SPEED * celebration_frame
    along_diagonal = x + y
    return (swept - along_diagonal) % GLEAMS_APART < GLEAM_WIDTH


def _faces(view: View, hand: GamblerHand, paying: set[Card | None]) -> dict[Card | None, int]:
    """The colour of each card that stands out: it pays, it could move, or the aid points to it."""
    faces = dict.fromkeys(paying, WHITE)
    route = aids.pointed_route(view, hand)
    if route:
        faces[hand.position[route.source]] = YELLOW
    elif view.settings.aids and rules.due(hand.position) is not None:
        for deuce_route in aids.legal_routes(hand):
            faces[hand.position[deuce_route.source]] = YELLOW
    leader = aids.leader(view, hand)  # The card that the one under the pointer follows.
    if leader:
        faces[leader] = LIGHT_CYAN
    return faces


def _paint_due(screen: Image, hand: GamblerHand) -> None:
    """Mark the leftmost box that needs a deuce now, if one does (G3)."""
    due = rules.due(hand.position)
    if due is None or hand.over:
        return
    x, y = RECTS[due].centre
    ink.mark(screen, RECTS[due].grown(-1), YELLOW)
    ink.centred(screen, x + 1, y - 8, "2", YELLOW)
    ink.small(screen, x, y + 3, "DUE", YELLOW)


def _paint_aid(screen: Image, view: View, hand: GamblerHand) -> None:
    """Mark what the pointer is on: frame both cells of its move, frame the next lower card in its
    suit (the leader), and write DEAD if the move would leave a box that no card can fill."""
    route = aids.pointed_route(view, hand)
    for cell in route or ():
        ink.mark(screen, RECTS[cell].grown(-1), YELLOW)
    leader = aids.leader(view, hand)
    if leader:
        ink.mark(screen, RECTS[hand.position.index(leader)], LIGHT_CYAN)
    if route and aids.leaves_dead_box(hand.position, route):
        rect = RECTS[route.source]
        ink.tag(screen, rect.centre[0], rect.y + rect.h - 8, "DEAD", LIGHT_RED)


def _paint_winnings(screen: Image, rect: Rect) -> None:
    """Paint a stack of coins and, under it, the dollars that a complete row pays."""
    middle, _ = rect.centre
    figure_y = rect.bottom - 1 - ink.SMALL_LETTER
    lowest_y = figure_y - 2 - COIN.h
    for coin in range(WINNING_COINS):
        askew = coin % 2  # Every other coin is a pixel to the right.
        ink.sprite(screen, middle - COIN.w // 2 + askew, lowest_y - COIN_THICKNESS * coin, COIN)
    cards_in_row = COLUMNS - 1  # The last cell is the empty box.
    ink.small(screen, middle, figure_y, f"${PAY * cards_in_row}", YELLOW)


def _paint_falling_coins(screen: Image, frame: int) -> None:
    """Coins that set off one by one, and fall again and again into the line of money."""
    screen.clip(0, 0, WIDTH, MONEY.y)
    for coin in range(FALLING_COINS):
        age = frame - COINS_APART * coin
        fallen = int(age * COIN_SPEEDS[coin % len(COIN_SPEEDS)])
        if fallen > 0:
            x = coin * COIN_STRIDE % (WIDTH - COIN.w)
            y = fallen % COIN_FALL - COIN.h  # Each fall starts just above the screen.
            ink.sprite(screen, x, y, COIN)
    screen.clip()
