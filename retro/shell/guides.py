"""What the shell needs to know about each game."""

from collections.abc import Mapping
from typing import Any, Protocol

from retro.shell import gambler, klondike
from retro.shell.window import Choice, Window


class Guide(Protocol):
    HELP: tuple[tuple[str, str, str], ...]
    CHOICES: tuple[Choice, ...]  # Its own items in the menu.

    def figures(self, table: Any) -> dict[str, object]:
        """Its column of the statistics."""

    def giving_up(self, hand: Any) -> str:
        """What giving up an unfinished hand would do."""

    def ending(self, table: Any) -> Window | None:
        """The window that opens when a hand has been played out."""


GUIDES: Mapping[str, Guide] = {"klondike": klondike, "gambler": gambler}
