"""The tape deck's controls, and the recorded cursor."""

from typing import NamedTuple

from pyxel import Image

from retro.geometry import HEIGHT, WIDTH, Pointer, Rect
from retro.machine.hand import FPS
from retro.machine.state import HELP, LAUNCHER, Press, State
from retro.recording.deck import Deck
from retro.shell.settings import Settings
from retro.shell.window import clock
from retro.video import atlas, ink, launcher
from retro.video.boards import BOARDS
from retro.video.layout import BAR_Y, BOX_H, Box, bar
from retro.video.motion import Motion
from retro.video.palette import BLACK, LIGHT_BLUE, LIGHT_CYAN, WHITE, YELLOW
from retro.video.view import View

SEEK, TAKE_OVER, CLOSE = "seek", "take-over", "back"
GROOVE = Rect(3, BAR_Y - 5, 246, 4)
SEEK_AREA = Rect(0, BAR_Y - BOX_H, WIDTH, BOX_H)
KEYS = {
    "space": "play",
    "p": "play",
    ",": "frame.back",
    ".": "frame.on",
    "[": "move.back",
    "]": "move.on",
    "b": "move.back",
    "n": "move.on",
    "pageup": "hand.back",
    "pagedown": "hand.on",
    "-": "slower",
    "+": "faster",
    "=": "faster",
    "i": "idle",
    "t": TAKE_OVER,
    "q": CLOSE,
    "f1": HELP,
    "home": "tenth.0",
    "end": "tenth.10",
    "pad-left": "skip.back",
    "pad-right": "skip.on",
    **{str(tenth): f"tenth.{tenth}" for tenth in range(10)},
}
FLASH = FPS // 4  # How long a press stays named beside the cursor.
GLIDE = 14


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


class Projector:
    """Turns a deck into pictures, a frame at a time."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.motion = Motion()
        self._seeks = deck.seeks if deck.frame == 0 else 0

    def view(self, settings: Settings) -> View:
        deck, tape = self.deck, self.deck.tape
        jump, self._seeks = deck.seeks != self._seeks or deck.speed > 4, deck.seeks
        pointer = tape.pointer_at(deck.frame)
        waited = deck.frame - (tape.event_frames[deck.played - 1] if deck.played else 0)
        view = self.motion.view(deck.state, settings, pointer and pointer.drag, waited, jump)
        return view._replace(alone=tape.alone)

    def controls(self) -> Controls:
        deck = self.deck
        switches = deck.playing, deck.speed, deck.skips_idle, deck.state.hand is not None
        return Controls(deck.frame, deck.tape.length, *switches)

    def ghost(self) -> Ghost | None:
        deck, tape = self.deck, self.deck.tape
        pointer = tape.pointer_at(deck.frame) if tape.pointer_frames else self._imagined()
        if not pointer:
            return None
        pressed = ""
        press = self._press(deck.played - 1)
        aimed = tape.pointer_frames or _aim(deck.state, press)
        if press and aimed and deck.frame - tape.event_frames[deck.played - 1] < FLASH:
            on_box = pointer.y >= BAR_Y - BOX_H and "." not in press.on and press.on != "table"
            pressed = f"{press.button}: {press.on}" if on_box else press.button
        return Ghost(pointer.x, pointer.y, pressed)

    def _imagined(self) -> Pointer | None:
        """A recording with no pointer gets one that glides from each target to the next."""
        deck = self.deck
        last, ahead = (_aim(deck.state, self._press(deck.played + at)) for at in (-1, 0))
        if not ahead:
            return last
        left = min(1, (deck.tape.event_frames[deck.played] - deck.frame - 1) / GLIDE) if last else 0
        x, y, _ = last or ahead
        behind = left**2
        return Pointer(
            round(ahead.x + (x - ahead.x) * behind), round(ahead.y + (y - ahead.y) * behind)
        )

    def _press(self, index: int) -> Press | None:
        events = self.deck.tape.events
        event = events[index] if 0 <= index < len(events) else None
        return event if isinstance(event, Press) else None


def _aim(state: State, press: Press | None) -> Pointer | None:
    if not press:
        return None
    if state.screen == LAUNCHER:
        rect = launcher.ICONS.get(press.on)
    elif press.on in (board := BOARDS[state.screen]).PLACES:
        rect = board.spot(state.hand, press.on)
    else:
        rect = next((box.rect for box in board.boxes(state.table) if box.target == press.on), None)
    return Pointer(*rect.centre) if rect else None


def boxes(controls: Controls) -> list[Box]:
    laid = bar(
        (
            ("hand.back", "◄◄\nHAND", 27),
            ("move.back", "‖◄\nMOVE", 30),
            ("frame.back", "◄\nFRAME", 34),
            ("play", "‖" if controls.playing else "►", 23),
            ("frame.on", "►\nFRAME", 34),
            ("move.on", "►‖\nMOVE", 30),
            ("hand.on", "►►\nHAND", 27),
            ("speed", f"{controls.speed}X", 24),
            ("idle", "SKIP\nIDLE" if controls.skips_idle else "SHOW\nIDLE", 30),
            (TAKE_OVER, "TAKE\nOVER", 31),
            (CLOSE, "EXIT", 28),
        )
    )
    return [
        box._replace(dimmed=box.target == TAKE_OVER and not controls.can_take_over) for box in laid
    ]


def frame_at(x: int, length: int) -> int:
    return length * (x - GROOVE.x) // GROOVE.w


def paint(screen: Image, view: View, controls: Controls) -> None:
    screen.rect(0, BAR_Y - 7, WIDTH, BOX_H + 7, BLACK)
    x, y, w, h = GROOVE
    done = w * controls.frame // max(1, controls.length)
    ink.shade(screen, GROOVE, LIGHT_BLUE)
    screen.rect(x, y, done, h, LIGHT_CYAN)
    screen.rect(x + done - 1, y - 1, 3, h + 2, WHITE)
    ink.small(screen, 286, y - 1, f"{clock(controls.frame)}/{clock(controls.length)}", WHITE)
    for box in boxes(controls):
        ink.box(screen, box, box.target == view.hover)
    for box in boxes(controls) if view.focus else ():
        if box.target == view.focus:
            ink.focus(screen, box.rect.grown(-1))


def paint_ghost(screen: Image, ghost: Ghost) -> None:
    if ghost.pressed:
        screen.circb(ghost.x, ghost.y, 5, BLACK)
        screen.circb(ghost.x, ghost.y, 4, YELLOW)
        half = ink.small_width(ghost.pressed) // 2 + 4
        x = ghost.x + 9 + half if ghost.x + 9 + 2 * half < WIDTH else ghost.x - 6 - half
        ink.tag(screen, x, min(ghost.y + 8, HEIGHT - 9), ghost.pressed)
    ink.sprite(screen, ghost.x, ghost.y, atlas.ICONS["arrow"], YELLOW)
