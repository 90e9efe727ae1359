"""What painters read besides the machine's state. Nothing here can change an outcome."""

from typing import TYPE_CHECKING, NamedTuple

from retro.formats.settings import Settings
from retro.machine.state import State
from retro.rules.cards import Cards
from retro.ui.video.layout import Placed

if TYPE_CHECKING:
    from retro.ui.game import Games


class View(NamedTuple):
    games: "Games"
    state: State
    settings: Settings
    cards: tuple[Placed, ...] = ()  # Where each is now, in painting order.
    lifted: Cards = ()  # Those that are selected, or being dragged.
    counted: int = 0  # The cards scored so far, once a hand is over.
    celebration: int = 0  # Frames into it.
    seconds: int = 0
    hover: str | None = None
    focus: str | None = None
    note: str = ""  # The shell's own message, which covers the machine's.
    touch: bool = False
    busy: bool = False  # Whether the note is about work that can be stopped.
    alone: bool = False  # A hand on the tape player, with no player's money behind it.

    @property
    def message(self) -> str:
        """A second line, if it has one, goes on a banner above the boxes."""
        return self.note or self.state.message
