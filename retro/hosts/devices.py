"""Samples Pyxel's mouse, keyboard and gamepad."""

import time
from collections.abc import Iterable

import pyxel

from retro.machine.hand import BUTTONS, FPS, LEFT, RIGHT
from retro.ui.input.keys import ARROWS, OTHER, PAGING, REPEATING, SIGNS, key_name
from retro.ui.input.sample import Sample


def _codes(prefix: str, names: Iterable[str]) -> dict[int, str]:
    """Map Pyxel's code for each name to the name: with the prefix KEY, `pyxel.KEY_UP` to up."""
    return {getattr(pyxel, f"{prefix}_{name.upper()}"): name for name in names}


def _as_latin(letters: str, latin: str) -> dict[int, str]:
    """Map the code of each foreign letter to the Latin letter that shares its key."""
    return {ord(letter): twin for letter, twin in zip(letters, latin, strict=True)}


_MOUSE_BUTTONS = _codes("MOUSE_BUTTON", BUTTONS)
# From 0 to 9. With Num Lock on, these also type their digits, which then count instead.
_KEYPAD = (OTHER, "end", "down", "pagedown", "left", OTHER, "right", "home", "up", "pageup")
_KEYS = {
    **_codes("KEY", (*ARROWS, *PAGING, "space", "tab", "backspace", "f1", "f2")),
    pyxel.KEY_RETURN: "enter",
    pyxel.KEY_KP_ENTER: "enter",
    pyxel.KEY_ESCAPE: "esc",
    **{getattr(pyxel, f"KEY_KP_{digit}"): name for digit, name in enumerate(_KEYPAD)},
    **_as_latin("йцукенгшщзхъфывапролдячсмитьбю", "qwertyuiop[]asdfghjklzxcvbnm,."),
    **_as_latin("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    **_as_latin("\u05d4\u0631\u0e2d", "vvv"),  # Hebrew, Arabic and Thai, so that they can paste.
}
_ASCII = range(128)  # The key that types one of these has it as its code.
_ALT_GR = 0x40000101  # SDL's code, for which Pyxel has no name.
_MODIFIERS = {
    _ALT_GR,
    *_codes("KEY", ("shift", "lshift", "rshift", "ctrl", "lctrl", "rctrl")),
    *_codes("KEY", ("alt", "lalt", "ralt", "gui", "lgui", "rgui")),
}
_PAD = {
    **_codes("GAMEPAD1_BUTTON_DPAD", ARROWS),
    pyxel.GAMEPAD1_BUTTON_A: "pad-a",
    pyxel.GAMEPAD1_BUTTON_B: "pad-b",
    pyxel.GAMEPAD1_BUTTON_X: "pad-x",
    pyxel.GAMEPAD1_BUTTON_Y: "pad-y",
    pyxel.GAMEPAD1_BUTTON_START: "pad-start",
    pyxel.GAMEPAD1_BUTTON_BACK: "pad-back",
    pyxel.GAMEPAD1_BUTTON_LEFTSHOULDER: "pad-left",
    pyxel.GAMEPAD1_BUTTON_RIGHTSHOULDER: "pad-right",
}
HALF_TRAVEL = 16000  # Of a stick or a trigger.

# In frames.
REPEAT_DELAY = 18  # Before a held key or stick acts again.
KEY_REPEAT = 5
STICK_REPEAT = 10
MOST_DRIFT = 3  # How far the count of frames may stray from real time.
LONG_GAP = 5 * FPS  # A gap this long means a hidden window, and not a slow one.


class Devices:
    def __init__(self) -> None:
        self._repeating: tuple[int, str] | None = None  # The held key's code and name.
        self._counted_to = time.perf_counter()  # The time up to which frames have been counted.
        self._frames_tilted = 0
        self._trigger_pulled = False

    def sample(self) -> Sample:
        """What the devices are doing in this frame."""
        pressed = tuple(name for button, name in _MOUSE_BUTTONS.items() if pyxel.btnp(button))
        if pressed == (LEFT,) and _is_held(pyxel.KEY_CTRL):  # Ctrl makes a right click (K19).
            pressed = (RIGHT,)
        keys = (*self._keys(), *self._stick(), *self._trigger())
        held = pyxel.btn(pyxel.MOUSE_BUTTON_LEFT)
        return Sample(
            pyxel.mouse_x,
            pyxel.mouse_y,
            pressed=pressed,
            held=held,
            keys=keys,
            frames=self._frames(),
        )

    def _keys(self) -> list[str]:
        """The names of the keys and pad buttons that went down, or else of one that repeats.

        The last to go down is remembered, if it is one that repeats while it is held.
        """
        codes = [code for code in pyxel.input_keys if code not in _MODIFIERS]
        codes += [code for code in _PAD if pyxel.btnp(code)]
        if not codes:
            return self._repeated()
        signs = _typed_signs(codes)
        # Pyxel does not say which keys typed the signs, so assume that the first ones did.
        other_codes = codes[len(signs) :]
        names = list(signs)
        for code in other_codes:
            name = _name(code)
            if name:
                names.append(name)
        self._repeating = None
        if names and names[-1] in REPEATING:
            self._repeating = (codes[-1], names[-1])
        return names

    def _repeated(self) -> list[str]:
        """The name of the key that is being held, in the frames when it acts again."""
        if not self._repeating:
            return []
        code, name = self._repeating
        return [name] if pyxel.btnp(code, hold=REPEAT_DELAY, repeat=KEY_REPEAT) else []

    def _frames(self) -> int:
        """How many frames to count for this sample, so that the count keeps up with real time.

        Usually 1. Once the count is MOST_DRIFT frames off the clock, it is whatever corrects that.
        """
        uncounted_frames = (time.perf_counter() - self._counted_to) * FPS
        is_on_time = abs(uncounted_frames - 1) < MOST_DRIFT
        frames = 1 if is_on_time else max(0, round(uncounted_frames))
        self._counted_to += frames / FPS
        if frames >= LONG_GAP:  # The window was hidden, and that time does not count.
            return 1
        return frames

    def _trigger(self) -> list[str]:
        """The right trigger's name, in the frame when it is pulled."""
        was_pulled = self._trigger_pulled
        self._trigger_pulled = pyxel.btnv(pyxel.GAMEPAD1_AXIS_TRIGGERRIGHT) > HALF_TRAVEL
        return ["pad-trigger"] if self._trigger_pulled and not was_pulled else []

    def _stick(self) -> list[str]:
        """The arrow that the left stick stands for, when it is first tilted and as it repeats."""
        x = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTX)
        y = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTY)
        if max(abs(x), abs(y)) <= HALF_TRAVEL:
            self._frames_tilted = 0
            return []
        self._frames_tilted += 1
        frames = self._frames_tilted
        repeats = frames >= REPEAT_DELAY and frames % STICK_REPEAT == 0
        return [_arrow_towards(x, y)] if frames == 1 or repeats else []


def _arrow_towards(x: int, y: int) -> str:
    if abs(x) > abs(y):
        return "right" if x > 0 else "left"
    return "down" if y > 0 else "up"


def _is_held(modifier: int) -> bool:
    """Whether a modifier is down, or was let go in this very frame, as by a quick typist."""
    return pyxel.btn(modifier) or pyxel.btnr(modifier)


def _typed_signs(codes: list[int]) -> list[str]:
    """The digits and signs that were typed in this frame, at most one for each key pressed."""
    signs = [sign for sign in pyxel.input_text if sign in SIGNS]
    if not signs:
        return []
    # Left Alt and a key is Pyxel's own shortcut, unless it types another sign, as on a Mac.
    is_the_keys_own_sign = ord(signs[-1]) in codes
    is_pyxels_shortcut = pyxel.btn(pyxel.KEY_LALT) and is_the_keys_own_sign
    if is_pyxels_shortcut:
        return []
    return signs[: len(codes)]


def _name(code: int) -> str | None:
    """The name of a pad button, or of a key with the modifiers that are held."""
    if code in _PAD:
        return _PAD[code]
    typed = chr(code) if code in _ASCII else OTHER
    return key_name(
        _KEYS.get(code, typed),
        shift=_is_held(pyxel.KEY_SHIFT),
        ctrl=_is_held(pyxel.KEY_CTRL) or _is_held(pyxel.KEY_GUI),
        alt=pyxel.btn(pyxel.KEY_ALT),
    )
