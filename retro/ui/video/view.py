"""What painters read besides the machine's state. Nothing here can change an outcome."""

from typing import NamedTuple

from retro.formats.settings import Settings
from retro.machine.state import State
from retro.phrases import worded
from retro.rules.cards import Cards
from retro.ui.video.layout import CardAt


class View(NamedTuple):
    state: State
    settings: Settings
    cards: tuple[CardAt, ...] = ()  # Where each is now, in painting order.
    lifted: Cards = ()  # Those that are selected, or being dragged.
    counted: int = 0  # The cards scored so far, once a hand is over.
    celebration: int = 0  # Frames into it.
    seconds: int = 0
    hover: str | None = None
    focus: str | None = None
    note: str = ""  # The app's own message, which covers the machine's.
    touch: bool = False
    busy: bool = False  # Whether the note is about work that can be stopped.
    alone: bool = False  # A hand on the tape player, with no player's money behind it.

    @property
    def message(self) -> str:
        """What there is to say. A second line, if it has one, goes on a banner above the boxes."""
        message = worded(self.note or self.state.message, self.touch)
        hand = self.state.hand
        if hand and hand.stuck and "\n" not in message and message != hand.remark():
            return f"{message}\n{hand.remark()}"  # The notice stands, whatever else is said.
        return message
