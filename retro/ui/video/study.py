"""A study on the screen: its animation and its boxes."""

from typing import NamedTuple

from retro.formats.settings import Settings
from retro.geometry import WIDTH, Pointer, Rect
from retro.ui.explanation import Explanation, StockRow
from retro.ui.shell.study import Stage, Study
from retro.ui.video import explanation, ink, stock_row
from retro.ui.video.board import AnyBoard
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, BOX_H, Box, bar
from retro.ui.video.motion import Motion
from retro.ui.video.palette import BLACK, WHITE, YELLOW
from retro.ui.video.table import BANNER_FOOT, paint_banner, paint_boxes
from retro.ui.video.view import View

PREVIOUS = "previous"
AGAIN = "again"
NEXT = "next"
SHOW = "show"
EXIT = "back"  # What Esc presses everywhere.
KEYS = {
    **dict.fromkeys(("b", "[", "backspace"), PREVIOUS),
    "a": AGAIN,
    **dict.fromkeys(("n", "]", "pad-trigger", "pad-start"), NEXT),
    **dict.fromkeys(("h", "pad-back"), SHOW),
    "q": EXIT,
}
BOXES = (  # Each has a target, a label and a width.
    (PREVIOUS, "BACK", 40),
    (AGAIN, "AGAIN", 47),
    (NEXT, "NEXT", 40),
    (SHOW, "SHOW ME", 59),
    (EXIT, "EXIT", 40),
)
STOCK_H = stock_row.HEIGHT + 3
STOCK_ROOM = Rect(0, BAR_Y - STOCK_H, 284, STOCK_H)  # It stops short of the foundations.


class StudyScreen(NamedTuple):
    study: Study
    motion: Motion

    def view(self, settings: Settings, pointer: Pointer | None) -> View:
        """Advance the animation one frame, and give the view. A study shows no clock or money."""
        unclocked = settings._replace(counters=False)
        view = self.motion.view(self.study.state, unclocked, pointer, waited=0)
        return view._replace(alone=True)  # A lone hand is painted without the player's money.


class StudyBar(NamedTuple):
    """What a study paints over the table."""

    boxes: tuple[Box, ...]
    label: str  # Which exercise this is.
    explanation: Explanation | None
    stock: StockRow | None


def bar_of(study: Study) -> StudyBar:
    """The study's boxes, dimmed where they would do nothing, and a label such as "2 of 3"."""
    dimmed = []
    if not study.can_go_back:
        dimmed.append(PREVIOUS)
    if not study.can_start_again:
        dimmed.append(AGAIN)
    if study.stage is Stage.SHOWING:
        dimmed.append(SHOW)
    return StudyBar(tuple(bar(BOXES, dimmed)), study.label, study.explanation, study.stock_row)


def paint(screen: Image, view: View, study_bar: StudyBar, board: AnyBoard) -> None:
    """Paint the explanation, or else any stock and the banner; then the boxes and the label."""
    if study_bar.explanation:
        screen.rect(0, BAR_Y, WIDTH, BOX_H, BLACK)
        explanation.paint(screen, study_bar.explanation)
    elif study_bar.stock:
        _paint_stock(screen, study_bar.stock)
        paint_banner(screen, view, board.BANNER_COLUMNS, STOCK_ROOM.y)
    else:
        paint_banner(screen, view, board.BANNER_COLUMNS, BANNER_FOOT)
    paint_boxes(screen, view, list(study_bar.boxes))
    x, y = board.LABEL.centre
    ink.tag(screen, x, y - ink.SMALL_LETTER // 2, study_bar.label, YELLOW)


def _paint_stock(screen: Image, row: StockRow) -> None:
    """The stock on a black panel above the boxes, with its name if there is room for that."""
    label_w = ink.small_width(row.label) + 4
    is_labelled = label_w + stock_row.width(row) + 4 <= STOCK_ROOM.w
    indent = label_w + 2 if is_labelled else 2
    panel = STOCK_ROOM._replace(w=indent + stock_row.width(row) + 2)
    screen.rect(*panel, BLACK)
    if is_labelled:
        ink.small_in(screen, panel._replace(w=indent), row.label, WHITE)
    stock_row.paint(screen, row, panel.x + indent, panel.y + 2, colours={})
