"""The page's mouse, fingers and keys, read from its own events.

Pyxel could not follow a turned picture, nor tell a finger from a mouse. And each press reaches the
app inside its handler, the only place where a browser is sure to allow a picker or the clipboard.
"""

import math
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

from retro.geometry import HEIGHT, WIDTH
from retro.hosts.browser import keys
from retro.machine.hand import LEFT, MIDDLE, RIGHT
from retro.ui.input.fingers import Fingers
from retro.ui.input.keys import REPEATING
from retro.ui.input.sample import Sample

BUTTONS = {0: LEFT, 1: MIDDLE, 2: RIGHT}


class Controls:
    def __init__(self, update: Callable[[Sample], None], touch: bool) -> None:
        self.pointer = Sample(touch=touch)  # Between presses.
        self._update = update
        self._fingers = Fingers()
        for kind in ("mousedown", "mousemove", "mouseup"):
            listen(js, kind, self._moused)
        for kind in ("touchstart", "touchmove", "touchend", "touchcancel"):
            listen(js, kind, self._touched)
        listen(js, "keydown", self._keyed)

    def _moused(self, event: Any) -> None:
        if _on_button(event) and not self.pointer.held:
            return
        self.pointer = Sample(*_spot(event), held=bool(event.buttons & 1))
        if event.type == "mouseup":
            self._send(self.pointer)
        elif event.type == "mousedown" and (button := BUTTONS.get(event.button)):
            button = RIGHT if button == LEFT and event.ctrlKey else button  # K19
            self._send(self.pointer._replace(pressed=(button,)))

    def _touched(self, event: Any) -> None:
        if _on_button(event):
            return
        event.preventDefault()
        for touch in map(event.changedTouches.item, range(event.changedTouches.length)):
            if event.type == "touchstart":
                self._fingers.land(touch.identifier, *_spot(touch))
            elif event.type == "touchmove":
                self._fingers.move(touch.identifier, *_spot(touch))
            else:
                self._fingers.lift(touch.identifier, *_spot(touch), event.type == "touchcancel")
        while self._fingers.samples:
            sample = self._fingers.samples.popleft()
            self.pointer = sample._replace(pressed=(), cancelled=False)
            if event.type != "touchmove":
                self._send(sample)

    def _keyed(self, event: Any) -> None:
        ctrl, alt = event.ctrlKey or event.metaKey, event.getModifierState("AltGraph")
        stroke = keys.Stroke(event.key, event.code, event.shiftKey, ctrl, alt or event.altKey)
        if name := keys.name(stroke):
            event.preventDefault()
            if name in REPEATING or not event.repeat:
                self._send(self.pointer._replace(keys=(name,)))

    def _send(self, sample: Sample) -> None:
        self._update(sample._replace(frames=0))


def listen(source: Any, kind: str, listener: Callable[[Any], object]) -> None:
    options = to_js({"capture": True, "passive": False}, dict_converter=js.Object.fromEntries)
    source.addEventListener(kind, create_proxy(listener), options)


def _on_button(event: Any) -> bool:
    return getattr(event.target, "tagName", "") == "BUTTON"


def _spot(point: Any) -> tuple[int, int]:
    """The emulated pixel under a mouse or a finger."""
    box = js.document.getElementById("canvas").getBoundingClientRect()
    across, down = (point.clientX - box.left) / box.width, (point.clientY - box.top) / box.height
    if box.height > box.width:  # The picture is turned, with its top to the right.
        across, down = down, 1 - across
    return math.floor(across * WIDTH), math.floor(down * HEIGHT)
