"""The shell's windows: their layout and their painter."""

import re

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.ui.shell.window import FULL, Diagram, Window
from retro.ui.video import atlas, chart, ink, palette
from retro.ui.video.atlas import CARD_H, CARD_W, SMALL_H, SMALL_W
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, MESSAGE_H, Box
from retro.ui.video.palette import BLACK, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.table import paint_boxes
from retro.ui.video.view import View

LINE_H, MARGIN = 10, 12
_SHOUTED = r"\b[A-Z]{3,}(?:'S)?\b|\[[ \d]\d\]"


def picture_height(window: Window) -> int:
    return 78 if isinstance(window.picture, Diagram) else 56 if window.picture else 0


def frame(window: Window) -> Rect:
    text = LINE_H * len(window.lines) + 4 * bool(window.text)
    height = 24 + picture_height(window) + text + BOX_H * len(window.rows)
    height = HEIGHT if window.width == FULL else min(HEIGHT, (height + 7) // 8 * 8)
    return Rect(
        (WIDTH - window.width) // 2,
        (HEIGHT - height) // (1 if window.low else 2),
        window.width,
        height,
    )


def boxes(window: Window) -> list[Box]:
    """One a choice, in order."""
    x, y, w, h = frame(window)
    laid: list[Box] = []
    for top, row in enumerate(window.rows, -len(window.rows)):
        even = sum(not choice.width for choice in row)
        each = (w - 20 - sum(choice.width for choice in row)) // even
        widths = [c.width or (min(each, 96) if len(window.rows) == 1 else each) for c in row]
        left = x + (w - sum(widths)) // 2
        for choice, width in zip(row, widths, strict=True):
            key = choice.key if len(choice.key) == 1 and choice.key != choice.label else ""
            rect = Rect(left, y + h - 9 + BOX_H * top, width, BOX_H)
            laid.append(Box(f"choice.{len(laid)}", choice.label, rect, key=key))
            left += width
    return laid


def flags(window: Window) -> dict[str, Rect]:
    """A chart's flags can be pressed too."""
    rects = chart.flags(window.chart, _chart_rect(window)) if window.chart else []
    return {f"choice.{number}": rect.grown(chart.REACH) for number, rect in enumerate(rects)}


def _chart_rect(window: Window) -> Rect:
    x, y, w, _ = frame(window)
    top = y + 18 + LINE_H * len(window.lines)
    return Rect(x + MARGIN, top, w - 2 * MARGIN, boxes(window)[0].rect.y - top - 2)


def paint(screen: Image, view: View, window: Window) -> None:
    x, y, w, h = rect = frame(window)
    if not window.low:
        ink.shade(screen, Rect(0, 0, WIDTH, HEIGHT), BLACK)
        screen.rect(0, 0, WIDTH, MESSAGE_H, BLACK)  # Shaded, its words would only be noise.
    screen.rect(x + 4, y + 4, w, h, BLACK)
    screen.rect(*rect, palette.BLUE)
    across = w // 8 - 2
    ink.text(screen, x, y + 3, f"╔{f' {window.title} '.center(across, '═')}╗", LIGHT_CYAN)
    title = f" {window.title} ".center(across)
    ink.text(screen, x + 8, y + 3, title, YELLOW)
    for down in (*range(y + 11, y + h - 16, 8), y + h - 16):
        ink.text(screen, x, down, f"║{' ' * across}║", LIGHT_CYAN)
    ink.text(screen, x, y + h - 8, f"╚{'═' * across}╝", LIGHT_CYAN)

    top = y + 16
    if isinstance(window.picture, Diagram):
        _paint_diagram(screen, window.picture, top)
    elif window.picture:
        _paint_picture(screen, window.picture.replace("##", view.settings.back), top + 25)
    top += picture_height(window)
    for line in window.lines:
        ink.text(screen, x + MARGIN, top, line, WHITE)
        for word in re.finditer(_SHOUTED, line):
            ink.text(screen, x + MARGIN + 8 * word.start(), top, word[0], YELLOW)
        top += LINE_H
    if window.chart:
        chart.paint(screen, window.chart, _chart_rect(window))
    paint_boxes(screen, view, boxes(window))


def _paint_diagram(screen: Image, diagram: Diagram, top: int) -> None:
    screen.rect(MARGIN, top, WIDTH - 2 * MARGIN, 73, palette.GREEN)
    for x, y, kind in diagram.cards:
        rect = Rect(x, top + y, 13, 16)
        if kind != "empty":
            screen.rect(*rect.grown(-1), WHITE)
        if kind == "down":
            screen.rect(*rect.grown(-2), palette.BLUE)
        ink.outline(screen, rect, palette.LIGHT_GREEN if kind == "empty" else BLACK)
    for x, y, label in diagram.labels:
        ink.tag(screen, x, top + y, label)


def _paint_picture(screen: Image, picture: str, middle: int) -> None:
    """Words are cards (7H, or a run 7H/6S), small cards (s7H), scored ones (s7H:$5), or signs."""
    words = picture.split()
    widths = [_width(word) for word in words]
    x = (WIDTH - sum(widths) - 4 * len(words) + 4) // 2
    for word, width in zip(words, widths, strict=True):
        if width == SMALL_W:
            rect = Rect(x, middle - SMALL_H // 2, SMALL_W, SMALL_H)
            if art := atlas.SMALL_CARDS.get(word[1:3]):
                ink.sprite(screen, rect.x, rect.y, art)
            else:
                ink.slot(screen, rect, None if word == "sXX" else "")
            if label := word[4:]:
                ink.scored(screen, rect, label)
        elif word == "[]":
            ink.outline(screen, Rect(x, middle - CARD_H // 2, CARD_W, CARD_H), palette.LIGHT_GREEN)
        elif width == CARD_W:
            run = word.split("/")
            for at, card in enumerate(run):
                y = middle - CARD_H // 2 + 9 * at - 5 * (len(run) - 1)
                ink.sprite(screen, x, y, atlas.CARDS[card])
        else:
            ink.text(screen, x + 2, middle - 3, word.strip("_"), YELLOW)
        x += width + 4


def _width(word: str) -> int:
    if word == "[]" or word.split("/")[0] in atlas.CARDS:
        return CARD_W
    return SMALL_W if word[0] == "s" else 8 * len(word) + 4
