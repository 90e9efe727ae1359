"""Names a browser's key events, on any layout."""

from typing import NamedTuple

from retro.ui.input.keys import PASTE, SIGNS, key_name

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
    """The game's name for a key press. None for a modifier, or a key that is the browser's own."""
    if stroke.key in _NOT_OURS:
        return None
    is_punctuation = stroke.key in SIGNS and not stroke.key.isdigit()
    if stroke.alt and is_punctuation:
        return stroke.key  # Alt is ignored, since some layouts need AltGr to type it.
    named = key_name(_american_key(stroke), stroke.shift, stroke.ctrl, stroke.alt)
    return None if named == PASTE else named  # Left alone, it brings the page a paste event.


def _american_key(stroke: Stroke) -> str:
    """The game's name for the key that was typed, such as "Left" for "ArrowLeft".

    A digit key, or a letter that is not Latin, is named as on an American keyboard.
    """
    typed = stroke.key
    place = stroke.code  # Such as "Digit7", "KeyQ" or "Comma".
    if place.startswith("Digit") and not stroke.shift:  # AZERTY has signs there.
        return place.removeprefix("Digit")
    is_foreign_letter = typed.isalpha() and not typed.isascii()
    if is_foreign_letter:
        return _SIGN_BY_PLACE.get(place, place.removeprefix("Key"))
    return _SPELLINGS.get(typed, typed.removeprefix("Arrow"))
