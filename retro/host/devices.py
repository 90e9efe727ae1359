"""Samples Pyxel's mouse, keyboard and gamepad."""

import pyxel

from retro.input.sample import Sample
from retro.machine.hand import LEFT, MIDDLE, RIGHT

FULLSCREEN = "fullscreen"  # Not a key to act on, but news: the window has just changed.
_BUTTONS = {
    pyxel.MOUSE_BUTTON_LEFT: LEFT,
    pyxel.MOUSE_BUTTON_RIGHT: RIGHT,
    pyxel.MOUSE_BUTTON_MIDDLE: MIDDLE,
}
_ARROWS = {
    pyxel.KEY_LEFT: "left",
    pyxel.KEY_RIGHT: "right",
    pyxel.KEY_UP: "up",
    pyxel.KEY_DOWN: "down",
}
_NAMED = {
    **_ARROWS,
    **{getattr(pyxel, f"KEY_KP_{digit}"): str(digit) for digit in range(10)},
    **{getattr(pyxel, f"KEY_{name.upper()}"): name for name in ("space", "tab", "backspace", "f1")},
    **{
        getattr(pyxel, f"KEY_{name.upper()}"): name
        for name in ("home", "end", "pageup", "pagedown")
    },
    pyxel.KEY_RETURN: "enter",
    pyxel.KEY_KP_ENTER: "enter",
    pyxel.KEY_ESCAPE: "esc",
    pyxel.KEY_KP_PLUS: "+",
    pyxel.KEY_KP_MINUS: "-",
}
_MODIFIERS = {
    getattr(pyxel, f"KEY_{side}{name}")
    for side in ("", "L", "R")
    for name in ("SHIFT", "CTRL", "ALT", "GUI")
}
_DPAD = {getattr(pyxel, f"GAMEPAD1_BUTTON_DPAD_{way.upper()}"): way for way in _ARROWS.values()}
_PAD = {
    **_DPAD,
    **{
        getattr(pyxel, f"GAMEPAD1_BUTTON_{name.upper()}"): f"pad-{name}"
        for name in (*"abxy", "start", "back")
    },
    pyxel.GAMEPAD1_BUTTON_LEFTSHOULDER: "pad-left",
    pyxel.GAMEPAD1_BUTTON_RIGHTSHOULDER: "pad-right",
}
_REPEATING = {**_ARROWS, **_DPAD, **{ord(key): key for key in ",.[]"}}
DELAY, REPEAT = 18, 5  # Frames.
TILT = 16000  # Half of a stick's travel.


class Devices:
    def __init__(self) -> None:
        self._repeating: int | None = None
        self._tilted = 0

    def sample(self) -> Sample:
        pressed = tuple(name for button, name in _BUTTONS.items() if pyxel.btnp(button))
        if pressed == (LEFT,) and _with(pyxel.KEY_CTRL):  # K19
            pressed = (RIGHT,)
        down = [*pyxel.input_keys, *filter(pyxel.btnp, _PAD)]
        if down:
            self._repeating = down[-1] if down[-1] in _REPEATING else None
        elif self._repeating and pyxel.btnp(self._repeating, hold=DELAY, repeat=REPEAT):
            down = [self._repeating]
        keys = tuple(filter(None, (*map(_name, down), self._stick())))
        return Sample(
            pyxel.mouse_x, pyxel.mouse_y, pressed, pyxel.btn(pyxel.MOUSE_BUTTON_LEFT), keys
        )

    def _stick(self) -> str | None:
        x, y = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTX), pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTY)
        self._tilted = self._tilted + 1 if max(abs(x), abs(y)) > TILT else 0
        if self._tilted != 1 and (self._tilted < DELAY or self._tilted % (2 * REPEAT)):
            return None
        return ("left", "right")[x > 0] if abs(x) > abs(y) else ("up", "down")[y > 0]


def _with(modifier: int) -> bool:
    """A quick hand lets go of it in the very frame of the key or click."""
    return pyxel.btn(modifier) or pyxel.btnr(modifier)


def _name(key: int) -> str | None:
    if key in _MODIFIERS:
        return None
    name = _PAD.get(key) or _NAMED.get(key) or (chr(key) if 32 < key < 127 else "other")
    if pyxel.btn(pyxel.KEY_ALT):  # Those keys are Pyxel's.
        return FULLSCREEN if key == pyxel.KEY_RETURN else None
    if _with(pyxel.KEY_CTRL) or _with(pyxel.KEY_GUI):
        return f"ctrl+{name}"
    return "shift+tab" if name == "tab" and _with(pyxel.KEY_SHIFT) else name
