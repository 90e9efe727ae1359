"""What painters read besides the machine's state. Nothing here can change an outcome."""

from typing import NamedTuple

from retro.formats.settings import Settings
from retro.machine.state import State
from retro.phrases import worded
from retro.rules.cards import Card, Cards
from retro.ui.video.layout import CardAt


class View(NamedTuple):
    state: State
    settings: Settings
    cards: tuple[CardAt, ...] = ()  # Where each is now, in painting order.
    lifted: Cards = ()  # Those that are selected, or being dragged.
    held: Card | None = None  # The one that a finger is about to send home.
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
        """The words to show: the app's note, or else the machine's message.

        If the hand is stuck and the message has only one line, a second line says so.
        """
        message = worded(self.note or self.state.message, self.touch)
        hand = self.state.hand
        if not hand or not hand.stuck:
            return message
        stuck_notice = hand.remark()
        if "\n" in message or message == stuck_notice:
            return message
        return f"{message}\n{stuck_notice}"
