"""The tape player's controls, and the recorded cursor."""

from typing import NamedTuple

from retro.geometry import HEIGHT, WIDTH, Rect
from retro.machine.events import HELP
from retro.ui.shell.window import clock
from retro.ui.video import atlas, ink
from retro.ui.video.ink import Image
from retro.ui.video.layout import BAR_Y, BOX_H, Box, bar
from retro.ui.video.palette import BLACK, LIGHT_BLUE, LIGHT_CYAN, WHITE, YELLOW
from retro.ui.video.table import paint_boxes
from retro.ui.video.view import View

SEEK, TAKE_OVER, CLOSE = "seek", "take-over", "back"
PANEL = Rect(0, BAR_Y - 7, 284, BOX_H + 7)  # It leaves the right edge of the table in view.
GROOVE = Rect(3, BAR_Y - 5, 210, 4)
SEEK_AREA = Rect(0, BAR_Y - BOX_H, PANEL.w, BOX_H)  # Tall enough for a finger.
ARROW = atlas.ICONS["arrow"]
RING = 4  # The radius of the mark of a press.
RING_GAP = 2  # Between that and a tag on its left.
TAG_MARGIN = 4  # Beside a tag's words.
TAG_H = 8  # How far a tag reaches below the top of its words.
KEYS = {
    "space": "play",
    "p": "play",
    "i": "idle",
    "t": TAKE_OVER,
    "q": CLOSE,
    "f1": HELP,
    ",": "frame.back",
    "[": "move.back",
    "b": "move.back",
    "pageup": "hand.back",
    ".": "frame.on",
    "]": "move.on",
    "n": "move.on",
    "pagedown": "hand.on",
    "-": "slower",
    "+": "faster",
    "=": "faster",
    "home": "tenth.0",
    "end": "tenth.10",
    "pad-left": "skip.back",
    "pad-right": "skip.on",
    **{str(tenth): f"tenth.{tenth}" for tenth in range(10)},
}


class Controls(NamedTuple):
    frame: int
    length: int
    playing: bool
    speed: int
    skips_idle: bool
    can_take_over: bool


class Ghost(NamedTuple):
    """The recorded cursor, and what it has just pressed."""

    x: int
    y: int
    pressed: str


def boxes(controls: Controls) -> list[Box]:
    """The tape player's buttons. Its rarer controls have only keys."""
    laid = [
        ("hand.back", "◄◄\nHAND", 30),
        ("move.back", "◄\nMOVE", 32),
        ("play", "PAUSE" if controls.playing else "PLAY", 50),
        ("move.on", "►\nMOVE", 32),
        ("hand.on", "►►\nHAND", 30),
        ("speed", f"SPEED:\n{controls.speed}X", 36),
        (TAKE_OVER, "TAKE\nOVER", 32),
        (CLOSE, "EXIT", 42),
    ]
    return bar(laid, dimmed=() if controls.can_take_over else (TAKE_OVER,))


def frame_at(x: int, length: int) -> int:
    """The frame that a point on the groove stands for, on a tape of this length."""
    return length * (x - GROOVE.x) // GROOVE.w


def paint(screen: Image, view: View, controls: Controls) -> None:
    """The panel: the groove and the time, with the boxes under them."""
    screen.rect(*PANEL, BLACK)
    played = GROOVE._replace(w=GROOVE.w * controls.frame // max(1, controls.length))
    knob = Rect(played.right, GROOVE.y, 1, GROOVE.h).grown(1)
    ink.shade(screen, GROOVE, LIGHT_BLUE)
    screen.rect(*played, LIGHT_CYAN)
    screen.rect(*knob, WHITE)
    time_x = (GROOVE.right + PANEL.right) // 2
    ink.small(screen, time_x, knob.y, f"{clock(controls.frame)}/{clock(controls.length)}", WHITE)
    if not controls.skips_idle:
        ink.tag(screen, time_x, PANEL.y - TAG_H, "idle shown")
    paint_boxes(screen, view, boxes(controls))


def paint_ghost(screen: Image, ghost: Ghost) -> None:
    """The recorded cursor. A press puts a ring round its tip, and is named beside it."""
    if ghost.pressed:
        screen.circb(ghost.x, ghost.y, RING + 1, BLACK)
        screen.circb(ghost.x, ghost.y, RING, YELLOW)
        lowest_on_screen = HEIGHT - TAG_H - 1
        tag_y = min(ghost.y + TAG_H, lowest_on_screen)
        ink.tag(screen, _tag_x(ghost), tag_y, ghost.pressed)
    ink.sprite(screen, ghost.x, ghost.y, ARROW, YELLOW)


def _tag_x(ghost: Ghost) -> int:
    """The x on which to centre the caption of a press: right of the cursor, or left of it if the
    caption would not fit on the screen."""
    half = ink.small_width(ghost.pressed) // 2 + TAG_MARGIN
    on_the_right = ghost.x + ARROW.w + half
    if on_the_right + half < WIDTH:
        return on_the_right
    return ghost.x - RING - RING_GAP - half
