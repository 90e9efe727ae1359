"""The state of the whole game: each table's progress, the screen, and the message line."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol
from zlib import crc32

from retro.machine.hand import AnyHand, Clicks
from retro.machine.table import AnyTable, Place

LAUNCHER = "launcher"
FIRST_ID = 1  # In a recording that gives none.


class HasTable(Protocol):
    """All that the machine and the formats know of a game."""

    @property
    def table(self) -> AnyTable: ...


Games = Mapping[str, HasTable]


def ruled_game(games: Games, game: str | None, rules: str) -> str | None:
    """The game that this rule set belongs to. With no rule set, it is the game as given.

    Raises ValueError if the named game has no such set or, with none named, if no game has.
    """
    if not rules:
        return game
    candidates = [game] if game else list(games)
    owners = {name: owner for owner in candidates for name in games[owner].table.RULES}
    if rules not in owners:
        advice = f"use {', '.join(owners)}" if owners else f"{game} has none"
        raise ValueError(f"{rules[:20]!r} is not a rule set: {advice}")
    return owners[rules]


class Progress(NamedTuple):
    """The part of the state that outlives a play."""

    tables: Mapping[str, AnyTable]
    taught: frozenset[str] = frozenset()  # Visits made and lessons given (K20, K21).

    @staticmethod
    def fresh(games: Games) -> "Progress":
        return Progress({name: game.table for name, game in games.items()})

    def with_table(self, game: str, table: AnyTable) -> "Progress":
        return Progress({**self.tables, game: table}, self.taught)

    def with_hands(self, changed: Callable[[AnyHand], AnyHand]) -> "Progress":
        """The progress with each hand of each table changed."""
        tables = {game: table.with_hands(changed) for game, table in self.tables.items()}
        return Progress(tables, self.taught)

    def untimed(self) -> list[AnyTable]:
        """The tables with the showing hand's clock at zero, so that all else can be compared."""
        tables = self.tables.values()
        return [
            table.with_visible(table.visible.at(0)) if table.has_hand else table for table in tables
        ]


class TableKey(NamedTuple):
    """Which hand is showing. It stays the same from move to move."""

    game: str
    place: Place
    id: int


class PositionKey(NamedTuple):
    """Which hand is showing, and how the cards lie. Hints and questions are about one of these."""

    table: TableKey | None
    checksum: str


class State(NamedTuple):
    progress: Progress
    screen: str = LAUNCHER
    message: str = ""
    refused: bool = False  # Whether the message is a refusal's.
    beeps: int = 0
    hint: Clicks = ()  # The move that is marked on the table.
    next_id: int = FIRST_ID  # For the next hand that is dealt or branched.

    @property
    def table(self) -> AnyTable:
        return self.progress.tables[self.screen]

    @property
    def hand(self) -> AnyHand | None:
        """The hand that is showing, or None at the launcher."""
        return None if self.screen == LAUNCHER else self.table.visible

    @property
    def table_key(self) -> TableKey | None:
        """Which hand is showing, or None at the launcher."""
        hand = self.hand
        return TableKey(self.screen, self.table.place, hand.id) if hand else None

    @property
    def position_key(self) -> PositionKey:
        return PositionKey(self.table_key, self.checksum())

    def with_table(self, table: AnyTable) -> "State":
        """The state with this table for the game that is showing."""
        return self._replace(progress=self.progress.with_table(self.screen, table))

    def checksum(self) -> str:
        """The documented CRC of the cards that each game shows."""
        cards = [table.cards() for table in self.progress.tables.values() if table.has_hand]
        return f"{crc32('|'.join(cards).encode()):08x}"

    def report(self) -> dict[str, object]:
        """What `retro replay --json` prints."""
        report: dict[str, object] = {
            "screen": self.screen,
            "beeps": self.beeps,
            "message": self.message,
        }
        for game, table in self.progress.tables.items():
            report[game] = _report_table(table) if table.has_hand else None
        report["sum"] = self.checksum()
        return report


def _report_table(table: AnyTable) -> dict[str, object]:
    """One game's part of `retro replay --json`. A deal file has no number to give."""
    hand = table.visible
    return {
        "deal": hand.deal if isinstance(hand.deal, int) else None,
        "moves": hand.moves,
        "place": table.place,
        "practice": table.practising,
        **table.report(),
    }
