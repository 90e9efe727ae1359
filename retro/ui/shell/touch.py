"""What is said of the mouse, said again for a finger."""

import re

_PHRASES = {
    "LEFT, MIDDLE and RIGHT are the buttons of the mouse": (
        "TAP a card, drag it, or HOLD a finger on it for a moment"
    ),
    ", or the MIDDLE button,": "",
    "A RIGHT click": "A HOLD",
    "Use RIGHT on": "HOLD",
    "LEFT selects": "A TAP selects",
    "second LEFT": "second TAP",
    "RIGHT": "A HOLD",
    "LEFT": "a TAP",
    "Click": "Tap",
    "click": "tap",
}
_SAID = "|".join(map(re.escape, _PHRASES))


def for_touch(text: str) -> str:
    return re.sub(_SAID, lambda found: _PHRASES[found[0]], text)
