"""The shell's windows: their layout and their painter."""

import re
from itertools import pairwise

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.ui.shell.window import FULL, Chart, Window
from retro.ui.video import atlas, ink, palette
from retro.ui.video.atlas import CARD_H, CARD_W, SMALL_H, SMALL_W
from retro.ui.video.ink import Image
from retro.ui.video.layout import BOX_H, MESSAGE_H, Box
from retro.ui.video.palette import BLACK, GREY, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.table import paint_boxes
from retro.ui.video.view import View

LINE_H, PICTURE_H, MARGIN = 10, 56, 12
_SHOUTED = re.compile(r"\b[A-Z]{3,}(?:'S)?\b")


def frame(window: Window) -> Rect:
    text = LINE_H * len(window.lines) + 4 * bool(window.text)
    height = 24 + PICTURE_H * bool(window.picture) + text + BOX_H * len(window.rows)
    height = HEIGHT if window.width == FULL else min(HEIGHT, (height + 7) // 8 * 8)
    return Rect((WIDTH - window.width) // 2, (HEIGHT - height) // 2, window.width, height)


def boxes(window: Window) -> list[Box]:
    """One a choice, in order."""
    x, y, w, h = frame(window)
    laid: list[Box] = []
    for top, row in enumerate(window.rows, -len(window.rows)):
        each = (w - 20) // len(row)
        if len(window.rows) == 1:
            each = min(each, 96)
        left = x + (w - each * len(row)) // 2
        for at, choice in enumerate(row):
            rect = Rect(left + each * at, y + h - 9 + BOX_H * top, each, BOX_H)
            key = choice.key if len(choice.key) == 1 and choice.key != choice.label else ""
            laid.append(Box(f"choice.{len(laid)}", choice.label, rect, key=key))
    return laid


def paint(screen: Image, view: View, window: Window) -> None:
    x, y, w, h = rect = frame(window)
    if not view.celebration:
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
    if window.picture:
        _paint_picture(screen, window.picture.replace("##", view.settings.back), top + 25)
        top += PICTURE_H
    for line in window.lines:
        ink.text(screen, x + MARGIN, top, line, WHITE)
        for word in _SHOUTED.finditer(line):
            ink.text(screen, x + MARGIN + 8 * word.start(), top, word[0], YELLOW)
        top += LINE_H
    if window.chart:
        _paint_chart(screen, window.chart, Rect(x + MARGIN, top + 3, w - 2 * MARGIN, 70))
    paint_boxes(screen, view, boxes(window))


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


def _paint_chart(screen: Image, chart: Chart, rect: Rect) -> None:
    screen.rect(*rect, BLACK)
    screen.rectb(*rect, palette.LIGHT_BLUE)
    caption, values, guides = chart
    ink.small(screen, rect.centre[0], rect.y + 3, caption, GREY)
    x, y, w, h = rect.x + 32, rect.y + 14, rect.w - 38, rect.h - 19

    def level(value: int) -> int:
        return y + h - h * value // guides[0][0]

    for value, label in guides:
        if not 0 < level(value) - y <= 7:
            ink.small(screen, x - 16, level(value) - 3, label, GREY)
            ink.shade(screen, Rect(x, level(value), w, 1), palette.LIGHT_BLUE)
    points = [(x + w * at // max(len(values) - 1, 8), level(v)) for at, v in enumerate(values)]
    for start, end in pairwise(points):
        screen.line(*start, *end, palette.LIGHT_GREEN)
    for across, down in points if len(points) < 40 else ():
        screen.rect(across - 1, down - 1, 3, 3, WHITE)
