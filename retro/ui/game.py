"""What a game is to the engine: one value, with a table, a board, words and perhaps a solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from retro.machine.events import Press
from retro.machine.hand import FPS, LEFT, Hand
from retro.machine.table import Table
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock
from retro.ui.shell.window import NARROW, Chart, Choice, Command, Window, clock, ruled
from retro.ui.video.board import Board


class Page:
    """One of help. Its picture is cards, as video/windows.py reads them."""

    def __init__(self, title: str, picture: str, *paragraphs: str) -> None:
        self.title, self.picture, self.text = title, picture, "\n\n".join(paragraphs)


class Words(ABC):
    """All but the help fits any game on a WinTable."""

    RULES: Mapping[str, str] = {}  # What each rule set is like.

    @abstractmethod
    def help(self, table: Any) -> tuple[Page, ...]: ...

    def figures(self, table: Any) -> dict[str, object]:
        """Its statistics."""
        statistics = table.statistics
        return {
            "Played": statistics.played,
            "Won": statistics.won,
            "With no UNDO": statistics.won_fairly,
            "Hinted wins": statistics.won_with_hints,
            "Streak": statistics.streak,
            "Best streak": statistics.best_streak,
            "Best time": clock(statistics.best_seconds * FPS) if statistics.won else "-",
        }

    def chart(self, table: Any) -> Chart | None:
        return None

    def giving_up(self, hand: Hand) -> str:
        """What leaving an unfinished hand would do."""
        return "count it as lost"

    def ending(self, table: Any) -> Window | None:
        """The window that opens when a hand has been played out."""
        hand = table.shown
        figures = {"Time": clock(hand.frames), "Moves": hand.moves}
        figures["Undos" if hand.modern else "Cheats"] = hand.cheats
        title = (
            "Practice won" if table.practice else "Won, with hints" if hand.hinted else "You win!"
        )
        again = Choice("Leave" if table.covered else "Redeal", Press(LEFT, table.NEW_HAND), "n")
        rows = (again,), (Choice("Share", Command.SHARE, "s"), Choice("Close"))
        return Window(title, "\n".join(ruled(figures, 20)), rows, NARROW)


class Finding(NamedTuple):
    """What `retro solve` makes of a deal: JSON, words, and the line if it is worth recording."""

    report: dict[str, Any]
    text: str
    line: tuple[Any, ...] | None


class Solver(ABC):
    CHOICES: tuple[Choice, ...] = ()  # Its own items in the menu.
    HINT_SECONDS = 3
    FINDS_WINS = False  # Whether a proved line is a win, so that winnable deals can be offered.

    @abstractmethod
    def search(self, position: Any) -> Iterator[Answer[Any] | None]: ...

    @abstractmethod
    def clicks(self, move: Any) -> tuple[str, ...]:
        """The LEFT presses that make a move."""

    @abstractmethod
    def finding(self, start: Any, answer: Answer[Any]) -> Finding: ...

    @abstractmethod
    def unreviewable(self, table: Any) -> str:
        """Why there is no hand to review now, if there is none."""

    @abstractmethod
    def review(self, hand: Hand, clock: Clock) -> Sliced[Window]: ...

    def barred(self, table: Any) -> str:
        """Why it must keep away from the hand on the table, if it must."""
        return ""

    def price(self, table: Any) -> str:
        """What a hint would cost now, if the player should be asked first."""
        return ""


class Game(NamedTuple):
    table: Table[Any]  # As a new player finds it.
    board: Board
    words: Words
    solver: Solver | None = None

    @property
    def label(self) -> str:
        return self.table.TITLE.split()[0]


Games = Mapping[str, Game]
