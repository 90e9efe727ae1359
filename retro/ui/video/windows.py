"""The layout and the painter of windows."""

import re
from math import ceil

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.ui.shell.window import FULL, LETTER_W, MARGIN, Choice, Row, Window
from retro.ui.video import calendar, chart, illustrations, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, MESSAGE_H, Box
from retro.ui.video.palette import BLACK, BLUE, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.view import View

LETTER_H = LETTER_W  # Letters are square.
LINE_H = 10
TEXT_GAP = 4  # Between the text and the boxes.
TITLE_H = 16
FOOT_H = 9  # Under the last row of boxes.
SIDE = 10  # Between the window's edge and its boxes.
ROW_INSET = 5  # Between the edge of a list's row and its words.
LABEL_INSET = 2  # From the top of a box's face to a label that has small print under it.
CHART_GAP = 2  # Above and below a chart.
HEADING_W = 48
HEADING_LINE_H = 8
TITLE_DROP = 3  # From the window's top to its title.
MARK_RISE = 2  # A mark is taller than the title's letters.
SHADOW = (4, 4)
CLOSE_MARK = "[X]═"
CLOSE_W = 44  # Of the corner where that can be pressed.
LONE_ROW_BOX_W = 112  # The widest that a box grows in a window with one row.
_CAPITALS = r"\b[A-Z]{3,}(?:'S)?\b"  # Such words are picked out in yellow.


def frame(window: Window) -> Rect:
    """The window's rectangle on the screen. Its height is rounded up to whole letters, since its
    border is drawn with them. A full-width window is also full height."""
    height = TITLE_H + illustrations.height(window.picture) + BOX_H * len(window.rows) + FOOT_H
    if window.text:
        height += LINE_H * len(window.lines) + TEXT_GAP
    height -= 1  # One pixel too many is not worth a whole extra row of letters.
    height = ceil(height / LETTER_H) * LETTER_H
    if window.width == FULL or height > HEIGHT:
        height = HEIGHT
    top = HEIGHT - height if window.low else (HEIGHT - height) // 2
    return Rect((WIDTH - window.width) // 2, top, window.width, height)


def text_top(window: Window) -> int:
    """The y of the first line of text, which is under the title and any picture."""
    return frame(window).y + TITLE_H + illustrations.height(window.picture)


def box_area(window: Window) -> Rect:
    """Where the rows of boxes lie: along the foot of the window, beside any headings."""
    x, y, w, h = frame(window)
    indent = SIDE + HEADING_W if window.headings else SIDE
    height = BOX_H * len(window.rows)
    return Rect(x + indent, y + h - FOOT_H - height, w - indent - SIDE, height)


def boxes(window: Window) -> list[Box]:
    """A box for each of the window's choices, in order."""
    area = box_area(window)
    widest = LONE_ROW_BOX_W if len(window.rows) == 1 else area.w
    laid: list[Box] = []
    for number, row in enumerate(window.rows):
        widths = _widths(row, area.w, widest)
        left = area.x + (area.w - sum(widths)) // 2
        for choice, width in zip(row, widths, strict=True):
            rect = Rect(left, area.y + BOX_H * number, width, BOX_H)
            laid.append(Box(f"choice.{len(laid)}", choice.label, rect, key=_key_shown(choice)))
            left += width
    return laid


def _widths(row: Row, room: int, widest: int) -> list[int]:
    """The width of each box in a row: its own if it has one, or else an even share of the room that
    is left, up to `widest`."""
    own_widths = [choice.width for choice in row]
    sharing = max(1, own_widths.count(0))
    share = min(widest, (room - sum(own_widths)) // sharing)
    return [width or share for width in own_widths]


def _key_shown(choice: Choice) -> str:
    """The key to print on a box: only a single character, and not if that is its label."""
    return choice.key if len(choice.key) == 1 and choice.key != choice.label else ""


def close_mark(window: Window) -> Rect | None:
    """The rectangle of the [X] in the window's title, or None if it has another way out: any key,
    a `back` action, or a box that closes it."""
    has_close_box = any(_only_closes(choice) for choice in window.choices)
    if window.any_key or window.back or has_close_box:
        return None
    x, y, w, _ = frame(window)
    return Rect(x + w - CLOSE_W, y, CLOSE_W, TITLE_H)


def _only_closes(choice: Choice) -> bool:
    """Whether a choice is a plain way out, such as Close or Cancel."""
    return choice.action is None and not choice.detail


def flags(window: Window) -> dict[str, Rect]:
    """The rectangle in which each flag on the window's chart can be pressed, by its target. The
    flags stand for the window's first choices, in order."""
    rects = chart.flag_rects(window.chart, _chart_rect(window)) if window.chart else []
    return {f"choice.{number}": rect.grown(chart.REACH) for number, rect in enumerate(rects)}


def _chart_rect(window: Window) -> Rect:
    """All the room between the window's text and its boxes."""
    x, _, w, _ = frame(window)
    top = text_top(window) + LINE_H * len(window.lines) + CHART_GAP
    bottom = box_area(window).y - CHART_GAP
    return Rect(x + MARGIN, top, w - 2 * MARGIN, bottom - top)


def paint(screen: Image, view: View, window: Window) -> None:
    """A window and all that is in it. Unless it lies low, what is behind it is dimmed."""
    if not window.low:
        ink.shade(screen, Rect(0, 0, WIDTH, HEIGHT), BLACK)
        screen.rect(0, 0, WIDTH, MESSAGE_H, BLACK)  # Shaded, its words would only be noise.
    _paint_frame(screen, window)
    if window.picture:
        illustrations.paint(screen, window.picture, frame(window).y + TITLE_H, view.settings.back)
    tiles = [choice.tile for choice in window.choices if choice.tile]
    if tiles:
        calendar.paint_heading(screen, box_area(window), window.text, tiles)
    else:
        _paint_text(screen, window)
    if window.chart:
        chart.paint(screen, window.chart, _chart_rect(window))
    _paint_headings(screen, window)
    _paint_choices(screen, view, window)


def _paint_frame(screen: Image, window: Window) -> None:
    """The shadow, the ground, and a double border that holds the title and any close mark."""
    rect = frame(window)
    screen.rect(*rect.moved(SHADOW), BLACK)
    screen.rect(*rect, BLUE)
    columns = rect.w // LETTER_W - 2  # Between the corners.
    top = rect.y + TITLE_DROP
    bottom = rect.bottom - LETTER_H
    _paint_title(screen, window, columns, top)
    # The sides are not a whole number of letters high, so their last letter overlaps the one above.
    last_side_y = bottom - LETTER_H
    side_ys = [*range(top + LETTER_H, last_side_y, LETTER_H), last_side_y]
    for y in side_ys:
        ink.text(screen, rect.x, y, f"║{' ' * columns}║", LIGHT_CYAN)
    ink.text(screen, rect.x, bottom, f"╚{'═' * columns}╝", LIGHT_CYAN)


def _paint_title(screen: Image, window: Window, columns: int, y: int) -> None:
    """The border's top edge, broken for the title, its marks, and any close mark."""
    x = frame(window).x
    title = f"   {window.title}   " if window.mark else f" {window.title} "
    edge = title.center(columns, "═")
    if close_mark(window):
        edge = edge[: -len(CLOSE_MARK)] + CLOSE_MARK
    ink.text(screen, x, y, f"╔{edge}╗", LIGHT_CYAN)
    ink.text(screen, x + LETTER_W, y, title.center(columns), YELLOW)
    if window.mark:
        left = x + LETTER_W * (1 + title.center(columns, "═").index(title))
        inset = LETTER_W * 3 // 2
        for middle in (left + inset, left + LETTER_W * len(title) - inset):
            calendar.paint_mark(screen, window.mark, middle, y - MARK_RISE, YELLOW)


def _paint_text(screen: Image, window: Window) -> None:
    """The window's lines in white, with words in capitals picked out in yellow."""
    left = frame(window).x + MARGIN
    y = text_top(window)
    for line in window.lines:
        ink.text(screen, left, y, line, WHITE)
        for word in re.finditer(_CAPITALS, line):
            ink.text(screen, left + LETTER_W * word.start(), y, word[0], YELLOW)
        y += LINE_H


def _paint_headings(screen: Image, window: Window) -> None:
    """Each row's heading, in small lines to the left of its boxes."""
    area = box_area(window)
    for number, heading in enumerate(window.headings):
        lines = heading.split("\n")
        margin = (BOX_H + 1 - HEADING_LINE_H * len(lines)) // 2  # Half the spare, rounded up.
        top = area.y + BOX_H * number + margin
        for at, line in enumerate(lines):
            room = Rect(area.x - HEADING_W, top + HEADING_LINE_H * at, HEADING_W, HEADING_LINE_H)
            ink.small_in(screen, room, line, LIGHT_CYAN)


def _paint_choices(screen: Image, view: View, window: Window) -> None:
    """Paint each choice as a calendar day, a list's row, a button with small print or a plain
    button. One with no label is a gap. Then frame the one that has the focus."""
    laid = boxes(window)
    if view.touch:  # A finger has no use for the keys' letters.
        laid = [box._replace(key="") for box in laid]
    for choice, box in zip(window.choices, laid, strict=True):
        lit = box.target == view.hover
        if not choice.label:
            continue
        if choice.tile:
            calendar.paint_day(screen, box.rect, choice.label, choice.tile, lit)
        elif choice.aside:
            ink.box(screen, box._replace(label="", key=""), lit)
            _paint_list_row(screen, ink.face_of(box.rect), choice, choice.aside)
        elif choice.detail:
            _paint_detailed(screen, box, choice.detail, lit)
        else:
            ink.box(screen, box, lit)
    for box in laid:
        if box.target == view.focus:
            ink.focus(screen, box.rect.grown(-1))


def _paint_list_row(screen: Image, face: Rect, choice: Choice, aside: tuple[str, str]) -> None:
    """Paint the words on a list's row. At the left is the label, over its detail in small print. At
    the right is the aside: a figure, over a note if there is room for that."""
    room = face._replace(x=face.x + ROW_INSET, w=face.w - 2 * ROW_INSET)
    figure, note = aside
    ink.text(screen, room.x, face.y + LABEL_INSET, choice.label, BLACK)
    ink.text(screen, room.right - LETTER_W * len(figure), face.y + LABEL_INSET, figure, BLACK)
    small_print = ink.lower_half(room)
    detail_room = small_print._replace(w=ink.small_width(choice.detail))
    note_w = ink.small_width(note)
    note_right = room.right - 1  # In line with the figure, whose last letter ends in a gap.
    note_room = small_print._replace(x=note_right - note_w, w=note_w)
    ink.small_in(screen, detail_room, choice.detail, BLUE)
    both_fit = detail_room.right + ROW_INSET <= note_room.x
    if both_fit:
        ink.small_in(screen, note_room, note, BLUE)


def _paint_detailed(screen: Image, box: Box, detail: str, lit: bool) -> None:
    """A button with a line of small print under its label."""
    face = ink.face_of(box.rect)
    middle, _ = face.centre
    ink.box(screen, box._replace(label="", key=""), lit)
    ink.centred(screen, middle, face.y + LABEL_INSET, box.label, BLACK)
    ink.small_in(screen, ink.lower_half(face), detail, BLUE)
