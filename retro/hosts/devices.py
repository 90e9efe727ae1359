"""Samples Pyxel's mouse, keyboard and gamepad."""

import time
from collections.abc import Iterable

import pyxel

from retro.machine.hand import BUTTONS, FPS, LEFT, RIGHT
from retro.ui.input.sample import FULLSCREEN, Sample


def _codes(prefix: str, names: Iterable[str]) -> dict[int, str]:
    return {getattr(pyxel, f"{prefix}_{name.upper()}"): name for name in names}


_WAYS = ("left", "right", "up", "down")
_BUTTONS = _codes("MOUSE_BUTTON", BUTTONS)
_KEYPAD = ("other", "end", "down", "pagedown", "left", "other", "right", "home", "up", "pageup")
_RUSSIAN, _GREEK = "йцукенгшщзхъфывапролдячсмитьбю", "ςερτυθιοπασδφγηξκλζχψωβνμ"
_NAMED = {
    **_codes(
        "KEY",
        (*_WAYS, "space", "tab", "backspace", "f1", "f2", "home", "end", "pageup", "pagedown"),
    ),
    pyxel.KEY_RETURN: "enter",
    pyxel.KEY_KP_ENTER: "enter",
    pyxel.KEY_ESCAPE: "esc",
    # With Num Lock on, these also type their digits, which then count instead.
    **{getattr(pyxel, f"KEY_KP_{digit}"): name for digit, name in enumerate(_KEYPAD)},
    # As the Latin letters that share their keys.
    **dict(zip(map(ord, _RUSSIAN), "qwertyuiop[]asdfghjklzxcvbnm,.", strict=True)),
    **dict(zip(map(ord, _GREEK), "wertyuiopasdfghjklzxcvbnm", strict=True)),
}
_MODIFIERS = {0x40000101}.union(  # That is SDL's code for AltGr.
    *(_codes("KEY", (key, f"l{key}", f"r{key}")) for key in ("shift", "ctrl", "alt", "gui"))
)
_PAD = _codes("GAMEPAD1_BUTTON_DPAD", _WAYS) | {
    code: f"pad-{name.removesuffix('shoulder')}"
    for code, name in _codes(
        "GAMEPAD1_BUTTON", (*"abxy", "start", "back", "leftshoulder", "rightshoulder")
    ).items()
}
# Each layout has its own way to these, so we go by what is typed.
SIGNS = set("0123456789,.[]+-=")
REPEATING = {*_WAYS, *",.[]"}
AWAY = 5  # Seconds without a frame that mean a hidden window, and not a slow one.
DELAY, REPEAT = 18, 5  # Frames.
TILT = 16000  # Half of a stick's travel.


class Devices:
    def __init__(self) -> None:
        self._repeating: tuple[int, str] | None = None
        self._counted = time.perf_counter()  # Up to when the frames have been counted.
        self._tilted, self._pulled = 0, False

    def sample(self) -> Sample:
        pressed = tuple(name for button, name in _BUTTONS.items() if pyxel.btnp(button))
        if pressed == (LEFT,) and _with(pyxel.KEY_CTRL):  # K19
            pressed = (RIGHT,)
        keys = (*self._keys(), *filter(None, (self._stick(), self._trigger())))
        held = pyxel.btn(pyxel.MOUSE_BUTTON_LEFT)
        return Sample(pyxel.mouse_x, pyxel.mouse_y, pressed, held, keys, frames=self._frames())

    def _keys(self) -> list[str]:
        down = [
            key for key in (*pyxel.input_keys, *filter(pyxel.btnp, _PAD)) if key not in _MODIFIERS
        ]
        if not down:
            key, name = self._repeating or (0, "")
            return [name] if key and pyxel.btnp(key, hold=DELAY, repeat=REPEAT) else []
        typed = [sign for sign in pyxel.input_text if sign in SIGNS]
        if typed and pyxel.btn(pyxel.KEY_LALT) and ord(typed[-1]) in down:
            typed = []  # Left Alt is for Pyxel's keys, unless it changes the sign, as a Mac's does.
        names = [*typed[: len(down)], *filter(None, map(_name, down[len(typed) :]))]
        self._repeating = (down[-1], names[-1]) if names and names[-1] in REPEATING else None
        return names

    def _frames(self) -> int:
        """One, unless that would put the count out of step with real time."""
        owed = (time.perf_counter() - self._counted) * FPS
        frames = 1 if abs(owed - 1) < 3 else max(0, round(owed))
        self._counted += frames / FPS
        return frames if frames < AWAY * FPS else 1

    def _trigger(self) -> str | None:
        was, self._pulled = self._pulled, pyxel.btnv(pyxel.GAMEPAD1_AXIS_TRIGGERRIGHT) > TILT
        return "pad-trigger" if self._pulled and not was else None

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
    name = _PAD.get(key) or _NAMED.get(key) or (chr(key) if 32 < key < 127 else "other")
    if pyxel.btn(pyxel.KEY_ALT):  # Those keys are Pyxel's.
        return FULLSCREEN if key == pyxel.KEY_RETURN else None
    if _with(pyxel.KEY_CTRL) or _with(pyxel.KEY_GUI):
        name = f"ctrl+{name}"
    return f"shift+{name}" if name in ("tab", "ctrl+z") and _with(pyxel.KEY_SHIFT) else name
