"""Words that differ for a mouse and for a finger."""

from collections.abc import Iterable
from typing import Self


class Phrase(str):
    """Text that speaks of the mouse, and carries its wording for a touch screen."""

    touch: str

    def __new__(cls, mouse: str, touch: str = "") -> Self:
        phrase = super().__new__(cls, mouse)
        phrase.touch = touch
        return phrase


def worded(text: str, touch: bool) -> str:
    """The wording that suits the player's device. Plain text is the same on both."""
    if touch and isinstance(text, Phrase):
        return text.touch
    return text


def joined(separator: str, texts: Iterable[str]) -> Phrase:
    """Like `str.join`, but both wordings are kept."""
    parts = list(texts)
    for_touch = [worded(part, touch=True) for part in parts]
    return Phrase(separator.join(parts), touch=separator.join(for_touch))
