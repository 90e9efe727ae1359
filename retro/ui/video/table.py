"""What every table shows around its cards: the message line, the boxes, hints and fireworks."""

from math import cos, sin, tau

from retro.geometry import WIDTH, Rect
from retro.ui.shell.touch import for_touch
from retro.ui.video import ink, palette
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, MESSAGE_H, STOP_BOX, Box
from retro.ui.video.palette import BLACK, GREY, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.view import View


def paint(screen: Image, view: View, covered: bool, on_tape: bool) -> None:
    """Under a window or the tape player, the boxes cannot be pressed and are left out."""
    state = view.state
    board, table = view.games[state.screen].board, state.table
    screen.cls(board.FELT)
    if not (covered or on_tape):
        paint_boxes(screen, view, board.boxes(table))
    board.paint(screen, view, table)
    if not (covered or on_tape):
        ink.small(screen, board.STATUS_X, BAR_Y + 5, table.RULES.get(table.rules, "DEAL"), WHITE)
        ink.small(screen, board.STATUS_X, BAR_Y + 14, f"#{table.shown.number}", WHITE)
        standing = "PRACTICE" if table.practice else "HINTED" if table.shown.hinted else ""
        under_banner = table.RULES and "\n" in view.message
        if standing and not under_banner:
            ink.tag(screen, board.STATUS_X, BAR_Y + (-5 if table.RULES else 5), standing)
    if view.celebration and board.FIREWORKS:
        _paint_fireworks(screen, view.celebration)

    marks = board.hinted(table.shown, state.hint)
    for word, rect in zip(("FROM", "TO") if marks[1:] else ("HERE",), marks, strict=False):
        ink.mark(screen, rect, LIGHT_CYAN)
        ink.outline(screen, rect.grown(3), BLACK)
        y = rect.y + rect.h - 4 if marks[1:] else rect.y + rect.h // 2 + 4
        ink.tag(screen, rect.centre[0], y, word, LIGHT_CYAN)
    title = table.TITLE
    if on_tape:
        title = ", ".join(
            filter(None, (title, table.RULES.get(table.rules), f"#{table.shown.number}"))
        )
    caption = board.caption(view, table.shown) or title.upper()
    paint_message(screen, view, caption, BAR_Y - (22 if on_tape else 15))
    if view.focus and view.focus in board.places:
        ink.focus(screen, board.spot(table.shown, view.focus))


def paint_boxes(screen: Image, view: View, boxes: list[Box]) -> None:
    for box in boxes:
        ink.box(screen, box, box.target == view.hover)
    for box in boxes:
        if box.target == view.focus:
            ink.focus(screen, box.rect.grown(-1))


def paint_message(screen: Image, view: View, title: str, aside_y: int = BAR_Y - 15) -> None:
    """A refusal has colours of its own, so that it shows with the sound off."""
    words, _, aside = (for_touch(view.message) if view.touch else view.message).partition("\n")
    ground, colour = (BLACK, WHITE) if words else (GREY, BLACK)
    if view.state.refused and not view.note:
        ground, colour = YELLOW, BLACK
    screen.rect(0, 0, WIDTH, MESSAGE_H, ground)
    ink.centred(screen, WIDTH // 2, 1, (words or title)[:40], colour)
    if aside:
        banner = Rect(WIDTH // 2 - 4 * len(aside) - 4, aside_y, 8 * len(aside) + 7, 13)
        screen.rect(*banner, ground)
        screen.rectb(*banner, colour)
        ink.centred(screen, WIDTH // 2, banner.y + 3, aside, colour)
    if view.busy:
        screen.rect(STOP_BOX.x, 0, STOP_BOX.w, MESSAGE_H, GREY)
        ink.centred(screen, STOP_BOX.centre[0], 1, "STOP", BLACK)


def _paint_fireworks(screen: Image, frame: int) -> None:
    for burst in range(max(0, frame // 15 - 3), frame // 15 + 1):
        age = frame - 15 * burst
        x, y = 30 + burst * 107 % 260, 35 + burst * 61 % 110
        colour = (YELLOW, palette.LIGHT_BLUE, LIGHT_CYAN, palette.LIGHT_RED, palette.LIGHT_GREEN)[
            burst % 5
        ]
        size = 3 if age < 30 else 2 if age < 48 else 1
        for spark in range(20):
            reach = (6, 4)[spark % 2] * age**0.5
            turn = tau * spark / 20 + burst
            screen.rect(
                x + reach * cos(turn), y + reach * sin(turn) + age**2 / 200, size, size, colour
            )
