"""The page's mouse, fingers and keys, read from its own events.

Pyxel could not follow a turned picture, nor tell a finger from a mouse. And each press reaches the
app inside its handler, the only place where a browser is sure to allow a picker or the clipboard.
"""

import math
from collections.abc import Callable
from typing import Protocol

import js
from pyodide.ffi import create_proxy, to_js

from retro.geometry import HEIGHT, WIDTH
from retro.hosts.browser import keys
from retro.machine.hand import LEFT, MIDDLE, RIGHT
from retro.ui.input.fingers import Fingers
from retro.ui.input.keys import REPEATING
from retro.ui.input.sample import Sample

BUTTONS = {0: LEFT, 1: MIDDLE, 2: RIGHT}  # By an event's `button`.
LEFT_BIT = 1  # In an event's `buttons`.


class Point(Protocol):
    """A mouse or a finger, in the page's pixels."""

    clientX: float
    clientY: float


class Event(Protocol):
    type: str
    target: object

    def preventDefault(self) -> None: ...


class MouseEvent(Event, Point, Protocol):
    button: int
    buttons: int
    ctrlKey: bool


class Touch(Point, Protocol):
    identifier: int


class TouchList(Protocol):
    length: int

    def item(self, index: int) -> Touch: ...


class TouchEvent(Event, Protocol):
    changedTouches: TouchList


class KeyEvent(Event, Protocol):
    key: str
    code: str
    repeat: bool
    shiftKey: bool
    ctrlKey: bool
    metaKey: bool
    altKey: bool

    def getModifierState(self, key: str) -> bool: ...


class EventSource(Protocol):
    def addEventListener(self, kind: str, listener: object, options: object) -> None: ...


class Controls:
    def __init__(self, update: Callable[[Sample], None], touch: bool) -> None:
        self.pointer = Sample(touch=touch)  # The sample for a frame in which nothing is pressed.
        self._update = update
        self._fingers = Fingers()
        for kind in ("mousedown", "mousemove", "mouseup"):
            listen(js, kind, self._moused)
        for kind in ("touchstart", "touchmove", "touchend", "touchcancel"):
            listen(js, kind, self._touched)
        listen(js, "keydown", self._keyed)

    def _moused(self, event: MouseEvent) -> None:
        """Send a press or a release at once. A move waits for the next frame."""
        is_dragging = self.pointer.held  # A drag stays the game's, even over the page's buttons.
        if _on_page_button(event) and not is_dragging:
            return
        self.pointer = Sample(*_pixel_under(event), held=bool(event.buttons & LEFT_BIT))
        if event.type == "mouseup":
            self._send(self.pointer)
        elif event.type == "mousedown" and event.button in BUTTONS:
            button = BUTTONS[event.button]
            if button == LEFT and event.ctrlKey:  # Ctrl makes a right click (K19).
                button = RIGHT
            self._send(self.pointer._replace(pressed=(button,)))

    def _touched(self, event: TouchEvent) -> None:
        """Send a finger's landing or lifting at once. A move waits for the next frame."""
        if _on_page_button(event):
            return
        event.preventDefault()
        for index in range(event.changedTouches.length):
            self._follow_finger(event.type, event.changedTouches.item(index))
        while self._fingers.samples:
            sample = self._fingers.samples.popleft()
            self.pointer = _lasting_part(sample)  # Each frame from now on reports this.
            if event.type != "touchmove":
                self._send(sample)  # Unlike `pointer`, this has the press or the cancellation.

    def _follow_finger(self, kind: str, touch: Touch) -> None:
        x, y = _pixel_under(touch)
        if kind == "touchstart":
            self._fingers.land(touch.identifier, x, y)
        elif kind == "touchmove":
            self._fingers.move(touch.identifier, x, y)
        else:
            self._fingers.lift(touch.identifier, x, y, cancelled=kind == "touchcancel")

    def _keyed(self, event: KeyEvent) -> None:
        """Send a key that the game has a name for, and keep it from the browser."""
        stroke = keys.Stroke(
            event.key,
            event.code,
            shift=event.shiftKey,
            ctrl=event.ctrlKey or event.metaKey,
            alt=event.altKey or event.getModifierState("AltGraph"),
        )
        name = keys.name(stroke)
        if not name:
            return
        event.preventDefault()
        if name in REPEATING or not event.repeat:
            self._send(self.pointer._replace(keys=(name,)))

    def _send(self, sample: Sample) -> None:
        """Give the app a sample at once, between two frames. It counts as no time passing."""
        self._update(sample._replace(frames=0))


def listen(source: EventSource, kind: str, listener: Callable[..., object]) -> None:
    """Add an event listener that runs in the capture phase, and may call `preventDefault`."""
    options = to_js({"capture": True, "passive": False}, dict_converter=js.Object.fromEntries)
    source.addEventListener(kind, create_proxy(listener), options)


def _lasting_part(sample: Sample) -> Sample:
    """The sample without its press or cancellation, which must be reported only once."""
    return sample._replace(pressed=(), cancelled=False)


def _on_page_button(event: Event) -> bool:
    """Whether an event is on one of the page's own buttons, and so is not the game's."""
    return getattr(event.target, "tagName", "") == "BUTTON"


def _pixel_under(point: Point) -> tuple[int, int]:
    """The emulated pixel under a mouse or a finger."""
    box = js.document.getElementById("canvas").getBoundingClientRect()
    across = (point.clientX - box.left) / box.width
    down = (point.clientY - box.top) / box.height
    if box.height > box.width:  # The picture is turned, with its top to the right.
        across, down = down, 1 - across
    return math.floor(across * WIDTH), math.floor(down * HEIGHT)
