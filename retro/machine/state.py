"""The machine's state, and the events that change it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol
from zlib import crc32

from retro.machine.hand import Hand
from retro.machine.table import Table

LAUNCHER = "launcher"
HELP, QUIT, EXIT, RETRY = "help", "quit", "exit", "retry"


class HasTable(Protocol):
    """All that the machine and the formats know of a game."""

    @property
    def table(self) -> Table[Any]: ...


Games = Mapping[str, HasTable]


class Progress(NamedTuple):
    """The part of the state that outlives a play."""

    tables: Mapping[str, Table[Any]]
    taught: frozenset[str] = frozenset()  # Visits made and lessons given (K20, K21).

    @staticmethod
    def fresh(games: Games) -> "Progress":
        return Progress({name: game.table for name, game in games.items()})

    def untimed(self) -> object:
        """What is left to compare, if a clock that has run on makes no difference."""
        return [table.showing(table.shown.at(0)) for table in self.tables.values() if table.seated]


class State(NamedTuple):
    progress: Progress
    screen: str = LAUNCHER
    message: str = ""
    refused: bool = False  # Whether the message is a refusal's.
    beeps: int = 0
    hint: tuple[str, ...] = ()  # The clicks of the move that is marked on the table.

    @property
    def table(self) -> Table[Any]:
        return self.progress.tables[self.screen]

    @property
    def hand(self) -> Hand | None:
        return None if self.screen == LAUNCHER else self.table.shown

    def checksum(self) -> str:
        cards = "|".join(table.cards() for table in self.progress.tables.values() if table.seated)
        return f"{crc32(cards.encode()):08x}"

    def report(self) -> dict[str, object]:
        """What `retro replay --json` prints."""
        games = {
            game: {"deal": table.shown.deal, "moves": table.shown.moves}
            | {"practice": bool(table.practice), **table.report()}
            if table.seated
            else None
            for game, table in self.progress.tables.items()
        }
        told = {"screen": self.screen, "beeps": self.beeps, "message": self.message}
        return {**told, **games, "sum": self.checksum()}


class Press(NamedTuple):
    button: str
    on: str
    deal: int | None = None  # The number to use, should the press deal.


class Enter(NamedTuple):
    """Go to a game. Unless the deal was chosen, it is used only if a hand has to be dealt."""

    game: str
    deal: int
    chosen: bool = True
    practice: bool = False
    afresh: bool = False  # From the start, though this deal is on the table already.


class Advice(NamedTuple):
    """The solver's answer about the position with this checksum."""

    answer: str  # One of ANSWERS.
    about: str
    clicks: tuple[str, ...] = ()
    proved: bool = False


class TakeOver(NamedTuple):
    game: str
    hand: Hand


class Reload(NamedTuple):
    """Take up the progress that another copy of the game has saved."""

    progress: Progress


Event = Press | Enter | Advice | TakeOver | Reload

ANSWERS = {
    "hint": "",
    "futile": "",  # A hint in a hand that is proved lost.
    "line": "",  # The player has been shown a winning line on the tape deck.
    "yes": "Yes, this hand can still be won",
    "no": "No, this hand cannot be won",
    "unknown": "Not known: the search ran out of time",
}
