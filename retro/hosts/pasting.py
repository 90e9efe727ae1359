"""Turns pasted text into news, which the app opens as it does a dropped file."""

from retro.app.host import News
from retro.formats.text import lines_of

NAME = "What you pasted"
PASTE_LIMIT = 2**20  # Characters.


def pasted(text: str) -> News:
    """The text as a file's name and lines, or else a note that says what is wrong with it."""
    if len(text) > PASTE_LIMIT:
        return "That is too long to paste\nOpen it as a file"
    if not text.strip():
        return "There is no text to paste"
    return NAME, lines_of(text.encode(errors="replace"))  # A clipboard may hold half a character.
