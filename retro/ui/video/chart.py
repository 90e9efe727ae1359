"""A line chart. What is not certain is dotted, and what is not known is left out."""

from itertools import pairwise

from retro.geometry import Rect
from retro.ui.shell.window import Chart
from retro.ui.video import ink
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, GREY, LIGHT_BLUE, LIGHT_GREEN, WHITE, YELLOW

REACH = 5  # How far around a flag a press still means it.


def flags(chart: Chart, rect: Rect) -> list[Rect]:
    """Each sits beside the middle of the drop that ends at its value."""
    rects: list[Rect] = []
    for at in chart.flags:
        (_, top), (x, foot) = (_point(chart, rect, i, chart.values[i] or 0) for i in (at - 1, at))
        flag = Rect(min(x + 3, rect.x + rect.w - 11), min((top + foot) // 2, foot - 7) - 4, 9, 10)
        while any(map(flag.grown(REACH).overlap, rects)):
            flag = flag._replace(x=flag.x + (1 if x < rect.centre[0] else -1))
        rects.append(flag._replace(y=max(flag.y, rect.y + 11)))
    return rects


def paint(screen: Image, chart: Chart, rect: Rect) -> None:
    screen.rect(*rect, BLACK)
    screen.rectb(*rect, LIGHT_BLUE)
    ink.small(screen, rect.centre[0], rect.y + 3, chart.caption, GREY)
    labelled: list[int] = []
    for value, label in chart.guides:
        x, y = _point(chart, rect, 0, value)
        if all(abs(y - other) > 6 for other in labelled):
            labelled.append(y)
            ink.small(screen, x - 16, y - 3, label, GREY)
            ink.shade(screen, Rect(x, y, rect.w - 38, 1), LIGHT_BLUE)
    points = [
        None if v is None else _point(chart, rect, at, v) for at, v in enumerate(chart.values)
    ]
    for at, (start, end) in enumerate(pairwise(points)):
        if start and end:
            screen.dither(0.5 if at in chart.unsure else 1)
            for thickness in (0, 1):
                screen.line(start[0], start[1] - thickness, end[0], end[1] - thickness, LIGHT_GREEN)
    screen.dither(1)
    for x, y in filter(None, points if len(points) < 25 else ()):
        screen.rect(x - 1, y - 2, 3, 3, WHITE)
    for number, flag in enumerate(flags(chart, rect), 1):
        screen.rect(*flag, YELLOW)
        ink.small(screen, flag.centre[0], flag.y + 2, str(number), BLACK)


def _point(chart: Chart, rect: Rect, at: int, value: int) -> tuple[int, int]:
    x, y, w, h = rect.x + 32, rect.y + 14, rect.w - 38, rect.h - 20
    return x + w * at // max(len(chart.values) - 1, 8), y + h - h * value // chart.guides[0][0]
