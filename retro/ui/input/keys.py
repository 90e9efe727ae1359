"""The names that keys have in a `Sample`. Both hosts name their keys here."""

from retro.ui.input.sample import FULLSCREEN

ARROWS = ("left", "right", "up", "down")
PAGING = ("home", "end", "pageup", "pagedown")
NAMED = (*ARROWS, *PAGING, "enter", "space", "tab", "backspace", "esc", "f1", "f2")
OTHER = "other"  # Any key that has no name. It still counts where any key will do.
PASTE = "ctrl+v"  # The host answers this one itself.
SIGNS = frozenset("0123456789,.[]+-=")  # Layouts differ on these, so they go by what is typed.
REPEATING = frozenset((*ARROWS, *",.[]"))  # These act again and again while they are held.


def key_name(key: str, shift: bool, ctrl: bool, alt: bool) -> str | None:
    """The name of a key with its modifiers, such as "d" or "shift+ctrl+z".

    `key` is one of NAMED, or what the key types. A chord that the game has no use for is left to
    the system, and gets None.
    """
    name = _bare_name(key.lower())
    if alt:
        return FULLSCREEN if name == "enter" else None
    if ctrl:
        if name not in ("v", "y", "z"):
            return None
        name = f"ctrl+{name}"
    if shift and name in ("tab", "ctrl+z"):
        return f"shift+{name}"
    return name


def _bare_name(key: str) -> str:
    """A named key or a printable ASCII character keeps its name. The rest are all OTHER."""
    is_character = len(key) == 1 and key.isascii() and key.isprintable()
    return key if is_character or key in NAMED else OTHER
