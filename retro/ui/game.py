"""What a game is to the engine: one value, with a table, a board, words and perhaps a solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from retro.machine.events import Advice
from retro.machine.hand import Hand
from retro.machine.table import Table
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock
from retro.ui.shell.window import Chart, Choice, Diagram, Window
from retro.ui.video.board import Board


class Page:
    """One of help. Its picture is cards, as video/windows.py reads them."""

    def __init__(self, title: str, picture: str | Diagram, *paragraphs: str) -> None:
        self.title, self.picture, self.text = title, picture, "\n\n".join(paragraphs)


class Sheet(NamedTuple):
    figures: dict[str, object]
    best: list[str]  # A line for each of the best hands.
    chart: Chart


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole > 0 else "-"


class Words(ABC):
    RULES: Mapping[str, str] = {}  # What each rule set is like.
    KEYS = ""  # Its own lines in the list of keys.

    @abstractmethod
    def help(self, table: Any) -> tuple[Page, ...]: ...

    @abstractmethod
    def sheet(self, table: Any) -> Iterator[Sheet | None]:
        """Its statistics: None between slices of work, and a sheet whenever it has more to show."""

    @abstractmethod
    def giving_up(self, hand: Hand) -> str:
        """What leaving an unfinished hand would do."""

    @abstractmethod
    def summary(self, hand: Hand) -> str:
        """How a hand went."""

    @abstractmethod
    def ending(self, table: Any) -> Window | None:
        """The window that opens when a hand has been played out."""


class Finding(NamedTuple):
    """What `retro solve` makes of a deal: JSON, words, and the line if it is worth recording."""

    report: dict[str, Any]
    text: str
    line: tuple[Any, ...] | None


class Solver(ABC):
    CHOICES: tuple[Choice, ...] = ()  # Its own items in the menu.
    HINT_SECONDS, VERDICT_SECONDS = 3, 20
    FINDS_WINS = False  # Whether a proved line is a win, so that winnable deals can be offered.
    HAS_COACH = False  # Whether there are hidden cards, and so `coach` and `coached`.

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
    def review(self, hand: Hand, clock: Clock) -> Iterator[Window | None]:
        """None between slices, and the window whenever it has more to show."""

    @abstractmethod
    def hint(self, position: Any, line: Sequence[Any], last: Answer[Any]) -> Advice:
        """The start of what is left of a line. `last` is how its search ended."""

    @abstractmethod
    def verdict(self, position: Any, answer: Answer[Any]) -> Advice:
        """What is still possible."""

    def shortened(self, position: Any, answer: Answer[Any]) -> Sliced[Answer[Any]]:
        """With a line that is fit to watch."""
        yield
        return answer

    def coach(self, position: Any) -> Sliced[Advice]:
        """A hint from what the player can see."""
        raise NotImplementedError

    def coached(self, start: Any) -> Finding:
        """The whole deal, played by following such hints."""
        raise NotImplementedError

    def foresee(self, hand: Hand) -> Sliced[Advice | None]:
        """Work done unasked after each move."""
        yield
        return None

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
