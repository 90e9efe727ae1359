"""What every table shows around its cards: the message line, the boxes and hints."""

from textwrap import wrap

from retro.geometry import WIDTH, Rect
from retro.machine.messages import LINE_LENGTH
from retro.machine.table import AnyTable, Place, short_date
from retro.ui.game import AnyGame
from retro.ui.video import fireworks, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, MESSAGE_H, STOP_BOX, Box
from retro.ui.video.palette import BLACK, GREY, LIGHT_CYAN, WHITE, YELLOW, alarm
from retro.ui.video.view import View

BANNER_FOOT = BAR_Y - 2
BANNER_FOOT_OVER_TAPE = BAR_Y - 7
BANNER_LINE_H = 10
BANNER_MARGIN = 3
PLACE_LABELS = {Place.OWN: "MY HAND", Place.DAILY: "DAILY", Place.PRACTICE: "PRACTICE"}
PLACE_COLOURS = {Place.OWN: WHITE, Place.DAILY: LIGHT_CYAN, Place.PRACTICE: YELLOW}


def paint(
    screen: Image, game: AnyGame, view: View, *, covered: bool, on_tape: bool, in_study: bool
) -> None:
    """A whole table: the felt, the boxes, the cards, any hint, the message and the focus.

    On the tape player and in a study, which have boxes of their own, the table's boxes and label
    are left out. Under a window (`covered`), its counters and banner are left out as well.
    """
    board = game.board
    table = view.state.table
    if covered:
        view = view._replace(settings=view.settings._replace(counters=False))
    screen.cls(board.FELT)
    if not (covered or on_tape or in_study):
        paint_boxes(screen, view, board.boxes(table))
        _paint_label(screen, board.LABEL, table)
    board.paint(screen, view, table)
    if view.celebration and board.FIREWORKS:
        fireworks.paint(screen, view.celebration)
    _paint_hint(screen, board.hinted(table.visible, view.state.hint), board.HINT_RISE)
    caption = board.caption(view, table.visible) or _title(game, table, on_tape).upper()
    paint_message(screen, view, caption)
    if not covered:
        foot = BANNER_FOOT_OVER_TAPE if on_tape else BANNER_FOOT
        paint_banner(screen, view, board.BANNER_COLUMNS, foot)
    if view.focus and view.focus in board.targets:
        ink.focus(screen, board.spot(table.visible, view.focus))


def _title(game: AnyGame, table: AnyTable, on_tape: bool) -> str:
    """The title for the message line, such as "Game, deal 7, hinted". A daily has its date.

    On the tape player, which hides the rules' label, it names the rules and leaves out "hinted".
    """
    hand = table.visible
    parts = [game.label]
    if on_tape and hand.rules:
        parts.append(table.RULES[hand.rules])
    if hand.day:
        parts.append(f"{short_date(hand.day)} {hand.day.year}")
    else:
        parts.append(f"deal {hand.number}")
    if hand.hinted and not on_tape:
        parts.append("hinted")
    return ", ".join(parts)


def _paint_label(screen: Image, rect: Rect, table: AnyTable) -> None:
    """Paint the label that says MY HAND, DAILY or PRACTICE. In a game with several sets of
    rules, the hand's set is named beneath."""
    face = ink.face_of(rect)
    place = PLACE_LABELS[table.place]
    rules = table.RULES.get(table.visible.rules)
    if not rules:  # With no rules to choose, the label lies on the felt and not on a box.
        ink.small_in(screen, face, place, PLACE_COLOURS[table.place])
        return
    if table.shows_own:  # MY HAND is plain, while DAILY and PRACTICE stand out.
        ink.small_in(screen, ink.upper_half(face), place)
    else:
        ink.plate(screen, ink.upper_half(face), place, PLACE_COLOURS[table.place])
    ink.small_in(screen, ink.lower_half(face), rules)


def _paint_hint(screen: Image, marks: list[Rect], rise: int) -> None:
    """Frame and label one outline as HERE, or two as FROM and TO."""
    words = ("HERE",) if len(marks) == 1 else ("FROM", "TO")
    for word, rect in zip(words, marks, strict=False):
        middle, _ = rect.centre
        ink.mark(screen, rect, LIGHT_CYAN)
        ink.tag(screen, middle, rect.bottom - rise, word, LIGHT_CYAN)


def paint_boxes(screen: Image, view: View, boxes: list[Box]) -> None:
    """The boxes, and then the focus, whose frame may overlap a neighbour."""
    for box in boxes:
        ink.box(screen, box, box.target == view.hover)
    for box in boxes:
        if box.target == view.focus:
            ink.focus(screen, box.rect.grown(-1))


def paint_message(screen: Image, view: View, title: str) -> None:
    """Paint the top line: the message's first line, or else the title. While the app is busy, a
    STOP box is at its right."""
    words, _, _ = view.message.partition("\n")
    ground, colour = _message_colours(view) if words else (GREY, BLACK)
    screen.rect(0, 0, WIDTH, MESSAGE_H, ground)
    ink.centred(screen, WIDTH // 2, 1, (words or title)[:LINE_LENGTH], colour)
    if view.busy:
        middle, _ = STOP_BOX.centre
        screen.rect(STOP_BOX.x, 0, STOP_BOX.w, MESSAGE_H, GREY)
        ink.centred(screen, middle, 1, "STOP", BLACK)


def paint_banner(screen: Image, view: View, columns: int, foot: int) -> None:
    """The message's second line, if it has one, wrapped on a banner whose lower edge is `foot`."""
    _, _, words = view.message.partition("\n")
    lines = _evenly_wrapped(words, columns)
    if not lines:
        return
    ground, colour = _message_colours(view)
    width = ink.LETTER * max(map(len, lines)) + 2 * BANNER_MARGIN + 1
    height = BANNER_LINE_H * len(lines) + BANNER_MARGIN
    banner = Rect((WIDTH - width) // 2, foot - height, width, height)
    screen.rect(*banner, ground)
    screen.rectb(*banner, colour)
    for row, line in enumerate(lines):
        y = banner.y + BANNER_MARGIN + BANNER_LINE_H * row
        ink.centred(screen, WIDTH // 2, y, line, colour)


def _evenly_wrapped(words: str, columns: int) -> list[str]:
    """The words on as few lines as the columns allow, and those as even in length as can be."""
    lines = wrap(words, columns)
    while len(lines) > 1:
        narrower = wrap(words, max(map(len, lines)) - 1, break_long_words=False)
        if narrower == lines or len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def _message_colours(view: View) -> tuple[int, int]:
    """The message's background and text colours. A refused move has its own, so that it is noticed
    with the sound off."""
    if view.state.refused and not view.note:
        return alarm(view.settings.monitor), BLACK
    return BLACK, WHITE
