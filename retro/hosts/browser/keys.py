"""Names a browser's key events, on any layout."""

from typing import NamedTuple

from retro.ui.input.keys import SIGNS, key_name

_SPELLINGS = {" ": "space", "Escape": "esc"}
_SIGN_BY_PLACE = {"BracketLeft": "[", "BracketRight": "]", "Comma": ",", "Period": "."}
_NOT_OURS = {"Shift", "Control", "Alt", "AltGraph", "Meta", "F5", "F11", "F12"}


class Stroke(NamedTuple):
    key: str  # What it types.
    code: str  # Where it is, by the name that an American keyboard gives that place.
    shift: bool = False
    ctrl: bool = False  # Or Cmd.
    alt: bool = False  # Or AltGr, or Option.


def name(stroke: Stroke) -> str | None:
    """A stroke's name in a sample. None for a modifier, and for a key that is the browser's own."""
    if stroke.key in _NOT_OURS:
        return None
    if stroke.alt and stroke.key in SIGNS and not stroke.key.isdigit():
        return stroke.key  # Some layouts need AltGr to type it.
    return key_name(_american_key(stroke), stroke.shift, stroke.ctrl, stroke.alt)


def _american_key(stroke: Stroke) -> str:
    """What a stroke types, in our spelling.

    For a digit key, or a letter that is not Latin, it is what an American keyboard has there.
    """
    typed = stroke.key
    place = stroke.code  # Such as "Digit7", "KeyQ" or "Comma".
    if place.startswith("Digit") and not stroke.shift:  # AZERTY has signs there.
        return place.removeprefix("Digit")
    is_foreign_letter = typed.isalpha() and not typed.isascii()
    if is_foreign_letter:
        return _SIGN_BY_PLACE.get(place, place.removeprefix("Key"))
    return _SPELLINGS.get(typed, typed.removeprefix("Arrow"))
