"""A line chart. What is not certain is dotted, and what is not known is left out."""

from itertools import pairwise

from retro.geometry import Rect, clamp
from retro.ui.shell.window import Chart, Flag
from retro.ui.video import ink
from retro.ui.video.ink import Image
from retro.ui.video.palette import BLACK, GREY, LIGHT_BLUE, LIGHT_GREEN, SCORING_RED, WHITE, YELLOW

REACH = 3  # How far around a flag a press still means it.
LABELS_W = 32  # On the left, for the labels of the guides.
CAPTION_H = 14
CAPTION_INSET = 3  # From the chart's top to a caption that stands there.
RIGHT_MARGIN = 10
AXIS_H = 8  # A line of small print under the plot.
TICK_H = 2
AXIS_PADDING = 6  # The spare height around those lines.
NUMBERS_GAP = 5  # From the plot down to the numbers of the axis.
DOT = 3  # The width and height of the dot on a value.
DROP_W = 5
DROP_OVERHANG = 2  # How far a drop's bar reaches past each end of the loss.
FLAG_H = 10
FLAG_INSET = 2  # Between the chart's edge and a flag.
FLAG_PADDING = 3  # On each side of a flag's label.
LETTER_H = 6
FEWEST_STEPS = 8  # A chart with fewer values does not stretch them across its whole width.
MOST_DOTTED_VALUES = 24
TICK_INTERVALS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
TICK_ROOM = 28  # Pixels for each number on the axis.


def flag_rects(chart: Chart, rect: Rect) -> list[Rect]:
    """The rectangle of each flag: centred over its value, or moved sideways so that all of them fit
    in the chart without overlapping."""
    rects = [_centred_flag(chart, rect, flag) for flag in chart.flags]
    left_to_right = sorted(range(len(rects)), key=lambda index: chart.flags[index].at)
    gap = 2 * REACH  # A flag can be pressed from REACH pixels away, and no press may hit two.
    leftmost = rect.x + FLAG_INSET
    right_limit = rect.right + REACH  # The last flag needs only half a gap after it.
    room_for_unplaced = sum(each.w + gap for each in rects)
    for index in left_to_right:
        centred = rects[index]
        rightmost = right_limit - room_for_unplaced
        placed = centred._replace(x=clamp(centred.x, leftmost, rightmost))
        rects[index] = placed
        leftmost = placed.right + gap
        room_for_unplaced -= placed.w + gap
    return rects


def _centred_flag(chart: Chart, rect: Rect, flag: Flag) -> Rect:
    """A flag's rectangle at the top of the chart, straight above its value."""
    width = ink.small_width(flag.label) + 2 * FLAG_PADDING
    middle = _x(chart, _plot(chart, rect), flag.at)
    return Rect(middle - width // 2, rect.y + FLAG_INSET, width, FLAG_H)


def paint(screen: Image, chart: Chart, rect: Rect) -> None:
    """Paint a chart in `rect`."""
    screen.rect(*rect, BLACK)
    screen.rectb(*rect, LIGHT_BLUE)
    plot = _plot(chart, rect)
    _paint_caption(screen, chart, rect)
    _paint_guides(screen, chart, plot)
    if chart.axis:
        _paint_axis(screen, chart, plot)
    _paint_flags(screen, chart, rect)
    _paint_line(screen, chart, plot)
    _paint_drops(screen, chart, plot)


def _paint_caption(screen: Image, chart: Chart, rect: Rect) -> None:
    """The caption, under the axis or else at the top. Any further line of it is a warning."""
    lines = chart.caption.split("\n")
    top = rect.bottom - AXIS_H * len(lines) if chart.axis else rect.y + CAPTION_INSET
    middle, _ = rect.centre
    for at, line in enumerate(lines):
        ink.small(screen, middle, top + AXIS_H * at, line, YELLOW if at else GREY)


def _plot(chart: Chart, rect: Rect) -> Rect:
    """The part of a chart's rectangle in which its values are drawn."""
    caption_lines = len(chart.caption.split("\n"))
    numbers_and_caption = AXIS_H * (1 + caption_lines) + AXIS_PADDING
    foot = numbers_and_caption if chart.axis else LETTER_H
    width = rect.w - LABELS_W - RIGHT_MARGIN
    return Rect(rect.x + LABELS_W, rect.y + CAPTION_H, width, rect.h - CAPTION_H - foot)


def _x(chart: Chart, plot: Rect, index: int) -> int:
    """The screen x of the value with this index."""
    return plot.x + plot.w * index // max(len(chart.values) - 1, FEWEST_STEPS)


def _y(chart: Chart, plot: Rect, value: int) -> int:
    """The screen y of a value. The top of the plot is the highest guide."""
    highest, _ = chart.guides[0]
    return plot.bottom - plot.h * value // highest


def _paint_guides(screen: Image, chart: Chart, plot: Rect) -> None:
    """A faint line and a label at each level, unless the label would touch an earlier one."""
    labelled: list[int] = []
    for value, label in chart.guides:
        y = _y(chart, plot, value)
        if all(abs(y - other) > LETTER_H for other in labelled):
            labelled.append(y)
            ink.small(screen, plot.x - LABELS_W // 2, y - LETTER_H // 2, label, GREY)
            ink.shade(screen, Rect(plot.x, y, plot.w, 1), LIGHT_BLUE)


def _paint_axis(screen: Image, chart: Chart, plot: Rect) -> None:
    """Paint the horizontal axis: its name, and a numbered tick at the smallest round interval that
    leaves room for the numbers."""
    last = len(chart.values) - 1
    steps_across = max(last, FEWEST_STEPS)
    wide_enough = (each for each in TICK_INTERVALS if plot.w * each // steps_across >= TICK_ROOM)
    interval = next(wide_enough, steps_across)
    numbers_y = plot.bottom + NUMBERS_GAP
    ink.small(screen, plot.x - LABELS_W // 2, numbers_y, chart.axis, GREY)
    for index in range(interval, last + 1, interval):
        x = _x(chart, plot, index)
        screen.line(x, plot.bottom, x, plot.bottom + TICK_H, GREY)
        ink.small(screen, x, numbers_y, str(index), GREY)


def _paint_line(screen: Image, chart: Chart, plot: Rect) -> None:
    """Paint a line two pixels thick through the known values, with a dot on each if they are few.
    It is faint after a value that is unsure."""
    points = {
        index: (_x(chart, plot, index), _y(chart, plot, value))
        for index, value in enumerate(chart.values)
        if value is not None
    }
    for index, next_index in pairwise(points):
        x, y = points[index]
        next_x, next_y = points[next_index]
        screen.dither(0.5 if index in chart.unsure else 1)
        screen.line(x, y, next_x, next_y, LIGHT_GREEN)
        screen.line(x, y - 1, next_x, next_y - 1, LIGHT_GREEN)
    screen.dither(1)
    if len(chart.values) <= MOST_DOTTED_VALUES:
        for x, y in points.values():
            upper_y = y - 1  # The dot is centred on the upper of the line's two pixels.
            screen.rect(x - DOT // 2, upper_y - DOT // 2, DOT, DOT, WHITE)


def _paint_drops(screen: Image, chart: Chart, plot: Rect) -> None:
    """Paint each drop as a red bar that hangs from its value by the size of the loss. A white edge
    makes it show on a monitor with no colour."""
    for drop in chart.drops:
        value = chart.values[drop.at] or 0
        top = _y(chart, plot, value) - DROP_OVERHANG
        bottom = _y(chart, plot, value - drop.size) + DROP_OVERHANG
        left = _x(chart, plot, drop.at) - DROP_W // 2
        bar = Rect(left, top, DROP_W, bottom - top)
        screen.rect(*bar, SCORING_RED)
        screen.rectb(*bar, WHITE)


def _paint_flags(screen: Image, chart: Chart, rect: Rect) -> None:
    """Each flag, with a thread down to its value."""
    plot = _plot(chart, rect)
    for flag, flag_rect in zip(chart.flags, flag_rects(chart, rect), strict=True):
        value_x = _x(chart, plot, flag.at)
        value_y = _y(chart, plot, chart.values[flag.at] or 0)
        thread_x = clamp(value_x, flag_rect.x, flag_rect.right - 1)  # The flag may lie to one side.
        screen.line(thread_x, flag_rect.bottom, value_x, value_y, YELLOW)
        screen.rect(*flag_rect, YELLOW)
        ink.small_in(screen, flag_rect, flag.label, BLACK)
