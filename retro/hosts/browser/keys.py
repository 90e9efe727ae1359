"""Names a browser's key events as `devices.py` names Pyxel's keys, on any layout."""

from typing import NamedTuple

from retro.hosts.devices import SIGNS
from retro.ui.input.sample import FULLSCREEN

_NAMED = {
    **{f"Arrow{way.title()}": way for way in ("left", "right", "up", "down")},
    **{key: key.lower() for key in ("Tab", "Enter", "Backspace", "F1", "F2")},
    **{key: key.lower() for key in ("Home", "End", "PageUp", "PageDown")},
    " ": "space",
    "Escape": "esc",
}
_PLACES = {"BracketLeft": "[", "BracketRight": "]", "Comma": ",", "Period": "."}
_NOT_OURS = {"Shift", "Control", "Alt", "AltGraph", "Meta", "F5", "F11", "F12"}


class Stroke(NamedTuple):
    key: str  # What it types.
    code: str  # Where it is, by the name that an American keyboard gives that place.
    shift: bool = False
    ctrl: bool = False  # Or Cmd.
    alt: bool = False  # Or AltGr, or Option.


def name(stroke: Stroke) -> str | None:
    """None for a modifier, and for a key that is the browser's own."""
    key, code, shift, ctrl, alt = stroke
    if key in _NOT_OURS:
        return None
    if alt:
        if key == "Enter":
            return FULLSCREEN
        return key if key in SIGNS and not key.isdigit() else None
    if code.startswith("Digit") and not shift:  # AZERTY has signs there.
        key = code[-1]
    elif key.isalpha() and not key.isascii():  # As the Latin letter that shares its key.
        key = code[-1] if code.startswith("Key") else _PLACES.get(code, key)
    key = _NAMED.get(key) or (key.lower() if len(key) == 1 and key.isascii() else "other")
    if ctrl and key not in ("y", "z"):
        return None
    key = f"ctrl+{key}" if ctrl else key
    return f"shift+{key}" if shift and key in ("tab", "ctrl+z") else key
