"""The machine's state."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol
from zlib import crc32

from retro.machine.hand import Hand
from retro.machine.table import Table

LAUNCHER = "launcher"


class HasTable(Protocol):
    """All that the machine and the formats know of a game."""

    @property
    def table(self) -> Table[Any]: ...


Games = Mapping[str, HasTable]


def ruled_game(games: Games, game: str | None, rules: str) -> str | None:
    """The game that has these rules, which must be the one that is named, if any."""
    known = {r: name for name in ([game] if game else games) for r in games[name].table.RULES}
    if rules and rules not in known:
        others = f"use {', '.join(known)}" if known else f"{game} has none"
        raise ValueError(f"{rules[:20]!r} is not a rule set: {others}")
    return known.get(rules, game)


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
            game: {"deal": deal if isinstance(deal := table.shown.deal, int) else None}
            | {"moves": table.shown.moves, "practice": bool(table.practice), **table.report()}
            if table.seated
            else None
            for game, table in self.progress.tables.items()
        }
        told = {"screen": self.screen, "beeps": self.beeps, "message": self.message}
        return {**told, **games, "sum": self.checksum()}
