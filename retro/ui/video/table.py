"""What every table shows around its cards: the message line, the boxes, hints and fireworks."""

from math import cos, sin, tau

from retro.geometry import WIDTH, Rect
from retro.machine.messages import LINE_LENGTH
from retro.machine.table import AnyTable, Place, short_date
from retro.ui.game import AnyGame
from retro.ui.video import ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, MESSAGE_H, STOP_BOX, Box
from retro.ui.video.palette import (
    BLACK,
    GREY,
    LIGHT_BLUE,
    LIGHT_CYAN,
    LIGHT_GREEN,
    LIGHT_RED,
    WHITE,
    YELLOW,
)
from retro.ui.video.view import View

BANNER_Y = BAR_Y - 15
BANNER_Y_OVER_TAPE = BAR_Y - 22
PLACE_LABELS = {Place.OWN: "MY HAND", Place.DAILY: "DAILY", Place.PRACTICE: "PRACTICE"}
PLACE_COLOURS = {Place.DAILY: LIGHT_CYAN, Place.PRACTICE: YELLOW}

BURST_EVERY = 15  # Frames.
BURSTS_AT_ONCE = 4
BURST_COLOURS = (YELLOW, LIGHT_BLUE, LIGHT_CYAN, LIGHT_RED, LIGHT_GREEN)
SPARKS = 20


def paint(screen: Image, game: AnyGame, view: View, covered: bool, on_tape: bool) -> None:
    """A whole table. Under a window or on the tape player, its boxes are left out."""
    board = game.board
    table = view.state.table
    screen.cls(board.FELT)
    if not (covered or on_tape):
        paint_boxes(screen, view, board.boxes(table))
        _paint_label(screen, board.LABEL, table)
    board.paint(screen, view, table)
    if view.celebration and board.FIREWORKS:
        _paint_fireworks(screen, view.celebration)
    _paint_hint(screen, board.hinted(table.shown, view.state.hint))
    caption = board.caption(view, table.shown) or _title(game, table, on_tape).upper()
    paint_message(screen, view, caption, BANNER_Y_OVER_TAPE if on_tape else BANNER_Y)
    if view.focus and view.focus in board.targets:
        ink.focus(screen, board.spot(table.shown, view.focus))


def _title(game: AnyGame, table: AnyTable, with_rules: bool) -> str:
    """The game and the deal, as in "Klondike, deal 7, hinted"."""
    hand = table.shown
    parts = [game.label]
    if with_rules and hand.rules:
        parts.append(table.RULES[hand.rules])
    if hand.day:
        parts.append(f"{short_date(hand.day)} {hand.day.year}")
    else:
        parts.append(f"deal {hand.number}")
    if hand.hinted and not with_rules:
        parts.append("hinted")
    return ", ".join(parts)


def _paint_label(screen: Image, rect: Rect, table: AnyTable) -> None:
    """Which place is showing (P5), over the hand's rules in a game that has several sets."""
    middle, _ = rect.centre
    rules = table.RULES.get(table.shown.rules)
    colour = BLACK if rules else WHITE  # With rules to choose from, the label is on a box.
    y = rect.y + 4 if rules else rect.y + 8
    if table.shows_own:
        ink.small(screen, middle, y, PLACE_LABELS[table.place], colour)
    else:
        ink.tag(screen, middle, y - 1, PLACE_LABELS[table.place], PLACE_COLOURS[table.place])
    if rules:
        ink.small(screen, middle, rect.y + 12, rules, colour)


def _paint_hint(screen: Image, marks: list[Rect]) -> None:
    """Frame and label one outline as HERE, or two as FROM and TO."""
    if len(marks) == 1:
        _paint_hint_mark(screen, marks[0], "HERE", marks[0].centre[1] + 4)
        return
    for word, rect in zip(("FROM", "TO"), marks, strict=False):
        _paint_hint_mark(screen, rect, word, rect.y + rect.h - 4)


def _paint_hint_mark(screen: Image, rect: Rect, word: str, word_y: int) -> None:
    ink.mark(screen, rect, LIGHT_CYAN)
    ink.outline(screen, rect.grown(3), BLACK)
    ink.tag(screen, rect.centre[0], word_y, word, LIGHT_CYAN)


def paint_boxes(screen: Image, view: View, boxes: list[Box]) -> None:
    """The boxes, and then the focus, whose frame may overlap a neighbour."""
    for box in boxes:
        ink.box(screen, box, box.target == view.hover)
    for box in boxes:
        if box.target == view.focus:
            ink.focus(screen, box.rect.grown(-1))


def paint_message(screen: Image, view: View, title: str, banner_y: int = BANNER_Y) -> None:
    """The message line, or the title if there is no message; and any second line on a banner."""
    words, _, second_line = view.message.partition("\n")
    ground, colour = _message_colours(view, words)
    screen.rect(0, 0, WIDTH, MESSAGE_H, ground)
    ink.centred(screen, WIDTH // 2, 1, (words or title)[:LINE_LENGTH], colour)
    if second_line:
        width = 8 * len(second_line) + 7
        banner = Rect((WIDTH - width) // 2, banner_y, width, 13)
        screen.rect(*banner, ground)
        screen.rectb(*banner, colour)
        ink.centred(screen, WIDTH // 2, banner.y + 3, second_line, colour)
    if view.busy:
        screen.rect(STOP_BOX.x, 0, STOP_BOX.w, MESSAGE_H, GREY)
        ink.centred(screen, STOP_BOX.centre[0], 1, "STOP", BLACK)


def _message_colours(view: View, words: str) -> tuple[int, int]:
    """The ground and the letters. A refusal has its own, so that it shows with the sound off."""
    if view.state.refused and not view.note:
        return YELLOW, BLACK
    return (BLACK, WHITE) if words else (GREY, BLACK)


def _paint_fireworks(screen: Image, frame: int) -> None:
    """The latest few bursts, so many frames into a celebration."""
    newest = frame // BURST_EVERY
    for burst in range(max(0, newest - BURSTS_AT_ONCE + 1), newest + 1):
        _paint_burst(screen, burst, frame - BURST_EVERY * burst)


def _paint_burst(screen: Image, burst: int, age: int) -> None:
    """Two rings of sparks that spread, sink and shrink. The burst's number scatters its centre."""
    x = 30 + burst * 107 % 260
    y = 35 + burst * 61 % 110
    colour = BURST_COLOURS[burst % len(BURST_COLOURS)]
    size = _spark_size(age)
    sunk = age**2 / 200
    for spark in range(SPARKS):
        speed = 4 if spark % 2 else 6
        reach = speed * age**0.5
        angle = tau * spark / SPARKS + burst
        screen.rect(x + reach * cos(angle), y + reach * sin(angle) + sunk, size, size, colour)


def _spark_size(age: int) -> int:
    if age < 30:
        return 3
    return 2 if age < 48 else 1
