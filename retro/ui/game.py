"""What a game is to the engine: one value, with a table, a board, words and perhaps a solver."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from retro.machine.calendar import Day
from retro.machine.events import Advice
from retro.machine.hand import AnyHand, Clicks, Hand, M, P
from retro.phrases import joined
from retro.solver.answer import Answer, Sliced
from retro.ui.judge import Exercise, Judge
from retro.ui.shell.window import Chart, DayResult, Diagram, Window
from retro.ui.video.board import Board, H, T


class Page:
    """A page of help. Its picture is written as video/illustrations.py reads it."""

    def __init__(self, title: str, picture: str | Diagram, *paragraphs: str) -> None:
        self.title = title
        self.picture = picture
        self.text = joined("\n\n", paragraphs)


class Sheet(NamedTuple):
    """A page of statistics."""

    figures: dict[str, object]
    best: list[str]  # A line for each of the best hands.
    chart: Chart


def percentage(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole > 0 else "-"


class Words(ABC, Generic[T]):
    """All that the windows say about one game."""

    WELCOME: Page  # The game in a few lines, for a first visit (K20).
    RULES: Mapping[str, str] = {}  # Each rule set in a line.
    DAY_WON = ""  # What it takes to win a daily, if that needs saying.
    KEYS = ""  # Its own lines in the list of keys.
    TOUCH: tuple[str, ...] = ()  # The paragraphs of its Help page for a touch screen.

    @abstractmethod
    def help(self, table: T) -> tuple[Page, ...]: ...

    @abstractmethod
    def sheet(self, table: T) -> Iterator[Sheet | None]:
        """Its statistics: None between slices of work, and a sheet whenever it has more to show."""

    @abstractmethod
    def summary(self, hand: AnyHand) -> str:
        """How a hand went."""

    def result_to_beat(self, hand: AnyHand) -> str:
        """How a hand went, with its score."""
        return self.summary(hand)

    def par(self, hand: AnyHand) -> Sliced[str]:
        """Par for a finished hand's deal, in words: what a careful player would make of it. It is
        "" in a game that has no par, as here."""
        yield
        return ""

    @abstractmethod
    def day_result(self, day: Day) -> DayResult:
        """How the calendar shows a daily that has been tried."""

    @abstractmethod
    def ending(self, table: T) -> Window | None:
        """The window that opens when a hand has been played out."""


class Finding(NamedTuple):
    """What `retro solve` makes of a deal: JSON, words, and clicks if they are worth recording."""

    report: dict[str, object]
    text: str
    clicks: Clicks | None


class Solver(ABC, Generic[P, M]):
    """What a search that sees every card tells the player."""

    HINT_SECONDS = 3
    VERDICT_SECONDS = 20
    judge: Judge[P, M]

    @abstractmethod
    def search(self, position: P) -> Iterator[Answer[M] | None]: ...

    @abstractmethod
    def clicks(self, *moves: M) -> Clicks:
        """The LEFT presses that make these moves."""

    @abstractmethod
    def finding(self, start: P, answer: Answer[M]) -> Finding:
        """What `retro solve` reports for a search's answer."""

    @abstractmethod
    def hint(self, position: P, line: Sequence[M], last: Answer[M]) -> Advice:
        """A hint that shows the next move of `line`. `last` is the search's final answer, which
        says whether it was proved that no line does better."""

    @abstractmethod
    def verdict(self, position: P, answer: Answer[M]) -> Advice:
        """Advice that says what the search found can still be made of the position, but no move."""


AnySolver = Solver[Any, Any]  # For code that serves every game.


class Coach(Solver[P, M]):
    """The solver of a game that hides cards and is won or lost. It can also advise fairly."""

    @abstractmethod
    def tip(self, position: P) -> Sliced[Advice]:
        """A hint from what the player has seen."""

    @abstractmethod
    def coached(self, start: P) -> Finding:
        """The whole deal, played by following such hints."""

    @abstractmethod
    def shortened(self, position: P, answer: Answer[M]) -> Sliced[Answer[M]]:
        """The answer, with any win in it made short enough to follow."""

    @abstractmethod
    def certain_finish(self, hand: Hand[P, M]) -> Sliced[Advice | None]:
        """Clicks that win a hand with nothing left to hide, if a short search finds them."""


class Puzzle(NamedTuple):
    """An exercise that comes from no hand of the player's, and the cards that it is set on."""

    hand: AnyHand
    exercise: Exercise


class Setter(Solver[P, M]):
    """The solver of a game with puzzles, which it makes on the spot. Their levels start at 1."""

    TOP_LEVEL: int
    FIRST_PUZZLE: Page  # What a player needs to know before it.
    puzzle_judge: Judge[P, M]

    @abstractmethod
    def puzzle(self, level: int, seed: int) -> Sliced[Puzzle]:
        """A puzzle of this level, on cards that give away no deal."""


class Game(NamedTuple, Generic[H, T]):
    table: T  # As a new player finds it.
    board: Board[H, T]
    words: Words[T]
    load_solver: Callable[[], AnySolver] | None = None  # Slow only at its first call.
    has_coach: bool = False  # Whether its solver is a Coach.
    has_puzzles: bool = False  # Whether its solver is a Setter.

    @property
    def has_solver(self) -> bool:
        return self.load_solver is not None

    @property
    def solver(self) -> AnySolver:
        """Its solver, which is loaded now if it has not been yet. It must have one."""
        assert self.load_solver, "this game has no solver"
        return self.load_solver()

    @property
    def setter(self) -> Setter[Any, Any]:
        """Its solver, as the maker of its puzzles. It must have puzzles."""
        assert isinstance(self.solver, Setter), "this game has no puzzles"
        return self.solver

    @property
    def label(self) -> str:
        """The first word of its title."""
        return self.table.TITLE.split()[0]


# Each game's parts are checked against one another where its Game is made. The engine holds them
# all in one list, and so cannot know their types.
AnyGame = Game[Any, Any]
Games = Mapping[str, AnyGame]
