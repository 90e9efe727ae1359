"""What a game is to the engine: one value, with a table, a board, words and perhaps a solver."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from retro.machine.events import Advice, Press
from retro.machine.hand import FPS, LEFT, Hand
from retro.machine.table import Table
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock
from retro.ui.shell.window import WIDE, Chart, Choice, Command, Diagram, Window, clock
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
    """All but the help fits any game on a WinTable."""

    RULES: Mapping[str, str] = {}  # What each rule set is like.

    @abstractmethod
    def help(self, table: Any) -> tuple[Page, ...]: ...

    def sheet(self, table: Any) -> Iterator[Sheet | None]:
        """Its statistics: None between slices of work, and a sheet whenever it has more to show."""
        counts, recent = table.statistics, table.statistics.recent
        figures = {
            "Played": counts.played,
            "Won": counts.won,
            "Share won": share(counts.won, counts.played - counts.won_with_hints),
            f"Of the last {min(len(recent), 20)}": share(sum(recent[-20:]), len(recent[-20:])),
            "With no UNDO": counts.won_fairly,
            "Hinted wins": counts.won_with_hints,
            "Streak": counts.streak,
            "Best streak": counts.best_streak,
            "Best time": clock(counts.best_seconds * FPS) if counts.won else "-",
        }
        best = zip(counts.best_times, counts.best_deals, strict=False)
        spans = (recent[max(0, end - 10) : end] for end in range(1, len(recent) + 1))
        wins = tuple(100 * sum(span) // len(span) for span in spans)
        chart = Chart(
            "Share won, ten hands at a time", wins, ((100, "ALL"), (50, "HALF"), (0, "NONE"))
        )
        yield Sheet(figures, [f"{clock(time * FPS)} on deal {deal}" for time, deal in best], chart)

    def giving_up(self, hand: Hand) -> str:
        """What leaving an unfinished hand would do."""
        return "count it as lost"

    def summary(self, hand: Hand) -> str:
        """How a hand went."""
        moves = f"{hand.moves} move{'s' * (hand.moves != 1)}"
        return f"won in {moves}" if hand.over else f"not won after {moves}"

    def ending(self, table: Any) -> Window | None:
        """The window that opens when a hand has been played out."""
        hand, counts = table.shown, table.statistics
        undos = f"{hand.cheats} {'undo' if hand.modern else 'cheat'}{'s' * (hand.cheats != 1)}"
        title = (
            "Practice won" if table.practice else "Won, with hints" if hand.hinted else "You win!"
        )
        standing = f"{counts.streak} in a row; your best is {counts.best_streak}"
        if table.practice or hand.hinted:
            standing = "It counts for no streak or record"
        elif counts.won == 1:
            standing = "Your first win"
        elif counts.best_deals[:1] == (hand.deal,) and counts.best_times[0] == counts.best_seconds:
            standing = f"A record time, and {counts.streak} in a row"
        text = f"{clock(hand.frames)}, {hand.moves} moves, {undos}\n{standing}"
        again = Choice("Leave" if table.covered else "Redeal", Press(LEFT, table.NEW_HAND), "n")
        row = again, Choice("Share", Command.SHARE, "s"), Choice("Close")
        return Window(title, text, (row,), WIDE, low=True)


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
