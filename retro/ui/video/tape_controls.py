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
WIDE = 284  # It leaves the right edge of the table in view.
GROOVE = Rect(3, BAR_Y - 5, 210, 4)
SEEK_AREA = Rect(0, BAR_Y - BOX_H, WIDE, BOX_H)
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
    laid = [
        ("hand.back", "◄◄\nHAND", 26),
        ("move.back", "‖◄\nMOVE", 28),
        ("frame.back", "◄\nSTEP", 26),
        ("play", "‖" if controls.playing else "►", 20),
        ("frame.on", "►\nSTEP", 26),
        ("move.on", "►‖\nMOVE", 28),
        ("hand.on", "►►\nHAND", 26),
        ("speed", f"{controls.speed}X", 22),
        ("idle", "SKIP\nIDLE" if controls.skips_idle else "SHOW\nIDLE", 26),
        (TAKE_OVER, "TAKE\nOVER", 27),
        (CLOSE, "EXIT", 27),
    ]
    return bar(laid, dimmed=() if controls.can_take_over else (TAKE_OVER,))


def frame_at(x: int, length: int) -> int:
    return length * (x - GROOVE.x) // GROOVE.w


def paint(screen: Image, view: View, controls: Controls) -> None:
    screen.rect(0, BAR_Y - 7, WIDE, BOX_H + 7, BLACK)
    x, y, w, h = GROOVE
    done = w * controls.frame // max(1, controls.length)
    ink.shade(screen, GROOVE, LIGHT_BLUE)
    screen.rect(x, y, done, h, LIGHT_CYAN)
    screen.rect(x + done - 1, y - 1, 3, h + 2, WHITE)
    ink.small(screen, 250, y - 1, f"{clock(controls.frame)}/{clock(controls.length)}", WHITE)
    paint_boxes(screen, view, boxes(controls))


def paint_ghost(screen: Image, ghost: Ghost) -> None:
    if ghost.pressed:
        screen.circb(ghost.x, ghost.y, 5, BLACK)
        screen.circb(ghost.x, ghost.y, 4, YELLOW)
        half = ink.small_width(ghost.pressed) // 2 + 4
        x = ghost.x + 9 + half if ghost.x + 9 + 2 * half < WIDTH else ghost.x - 6 - half
        ink.tag(screen, x, min(ghost.y + 8, HEIGHT - 9), ghost.pressed)
    ink.sprite(screen, ghost.x, ghost.y, atlas.ICONS["arrow"], YELLOW)
