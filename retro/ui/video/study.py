"""A study on the screen: its animation and its boxes."""

from typing import NamedTuple

from retro.formats.settings import Settings
from retro.geometry import Pointer, Rect
from retro.ui.shell.study import Stage, Study
from retro.ui.video import ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import Box, bar
from retro.ui.video.motion import Motion
from retro.ui.video.palette import YELLOW
from retro.ui.video.table import paint_boxes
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


class StudyScreen(NamedTuple):
    study: Study
    motion: Motion

    def view(self, settings: Settings, pointer: Pointer | None) -> View:
        """Advance the animation one frame, and give the view. A study shows no clock or money."""
        unclocked = settings._replace(counters=False)
        view = self.motion.view(self.study.state, unclocked, pointer, waited=0)
        return view._replace(alone=True)  # A lone hand is painted without the player's money.


class StudyBar(NamedTuple):
    """What lies along the bottom of a study."""

    boxes: tuple[Box, ...]
    label: str  # Which exercise this is.


def bar_of(study: Study) -> StudyBar:
    """The study's boxes, dimmed where they would do nothing, and a label such as "2 of 3"."""
    dimmed = []
    if not study.can_go_back:
        dimmed.append(PREVIOUS)
    if not study.can_start_again:
        dimmed.append(AGAIN)
    if study.stage is Stage.SHOWING:
        dimmed.append(SHOW)
    return StudyBar(tuple(bar(BOXES, dimmed)), study.label)


def paint(screen: Image, view: View, study_bar: StudyBar, label_at: Rect) -> None:
    """Paint the study's boxes, and its label on a tag in the middle of `label_at`."""
    paint_boxes(screen, view, list(study_bar.boxes))
    x, y = label_at.centre
    ink.tag(screen, x, y - ink.SMALL_LETTER // 2, study_bar.label, YELLOW)
