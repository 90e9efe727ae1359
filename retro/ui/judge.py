"""What a game's judge makes of a hand: the same for the review, its exercises and the command."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, Generic, NamedTuple

from retro.machine.hand import Clicks, Hand, M, P
from retro.machine.table import AnyTable
from retro.solver.answer import Sliced
from retro.ui.explanation import Explanation, StockRow


class JudgedMove(NamedTuple):
    """The next move's worth is `worth - cost + luck`."""

    worth: float  # What best play makes of the position before the move.
    cost: float  # What the move gave up, against the best one.
    luck: float  # What the card that it showed added.
    better: Clicks | None  # A better move, if this one had a cost.
    why: str | None = None  # What was wrong with it, if it is marked and that can be said.
    habit: str | None = None  # The name of the habit that it broke, if it is marked.


class Step(NamedTuple):
    """One move of an answer, or several alike, with the two lines that are said of it."""

    clicks: Clicks
    words: str
    reason: str


class Exercise(NamedTuple):
    """A position of the hand that the player can go back to, and do better from."""

    move: int  # It is set before this move, counted from 1.
    label: str  # On its box.
    detail: str  # In small print under the label.
    task: str = ""  # What is asked. With none, the answer is only shown.
    clue: str = ""  # The line under the task.
    answer: tuple[Step, ...] = ()  # With none, the judge works it out when it is asked for.
    target: int | None = None  # The score to reach, if it is a puzzle.
    explanation: Explanation | None = None  # It is shown before the answer.


class Review(NamedTuple):
    """A hand's moves, as far as they have been judged."""

    moves: tuple[JudgedMove, ...] = ()
    last_worth: float | None = None  # Of the position after them, once any is known.
    stopping: float = 0  # The cost of ending the hand there.
    exercises: tuple[Exercise, ...] = ()  # The one with most to teach comes first.
    marks: tuple[Exercise, ...] = ()  # Each marked move in turn, explained and asking nothing.
    unsure: frozenset[int] = frozenset()  # The positions whose worth may be too low.

    @property
    def worths(self) -> list[float]:
        """What best play would make of each position that has been judged so far."""
        if self.last_worth is None:
            return []
        return [*(move.worth for move in self.moves), self.last_worth]

    @property
    def costs(self) -> list[float]:
        """What each move gave up against the best one, and then what ending the hand gave up."""
        return [*(move.cost for move in self.moves), self.stopping]

    @property
    def cost(self) -> float:
        return sum(self.costs)

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.moves)

    @property
    def habit_costs(self) -> Mapping[str, float]:
        """The name of each habit that was broken, and what that cost in this hand."""
        costs: dict[str, float] = {}
        for move in self.moves:
            if move.habit:
                costs[move.habit] = costs.get(move.habit, 0) + move.cost
        return costs


class Hindsight(NamedTuple):
    """A last word on the deal itself, which blames nobody, and a line that may go with it."""

    text: str
    best_line: Exercise | None = None


class Verdict(NamedTuple):
    passes: bool
    words: str
    why: str | None = None  # What was wrong with a try that failed.


class Judge(ABC, Generic[P, M]):
    """Its effort is counted in work and never in time, so a hand always gets the same review."""

    CHART_TITLE: str
    GUIDES: tuple[tuple[int, str], ...]  # The chart's levels in points, and their labels.
    POINTS: int  # How many points a worth of 1 is drawn and kept as.
    EXERCISES: str  # The heading of their boxes.

    @abstractmethod
    def unreviewable(self, table: AnyTable, hand: Hand[P, M]) -> str:
        """Words that say why the hand cannot be reviewed now, or "" if it can."""

    @abstractmethod
    def review(self, hand: Hand[P, M], ended: bool) -> Iterator[Review | None]:
        """Judge the hand's moves. Yields the review so far as it grows, and None at each pause in
        the work. If the hand has `ended`, what it gave up by stopping there counts as a cost."""

    @abstractmethod
    def summary(self, hand: Hand[P, M], review: Review) -> str:
        """A whole review in a sentence or two."""

    @abstractmethod
    def hindsight(self, hand: Hand[P, M], review: Review) -> Sliced[Hindsight]:
        """What could have been made of the deal, by a solver that sees every card."""

    @abstractmethod
    def amount(self, points: int) -> str:
        """A cost in words, as in "12%" or "$40"."""

    @abstractmethod
    def verdict(
        self, hand: Hand[P, M], exercise: Exercise, tried: Hand[P, M]
    ) -> Sliced[Verdict | None]:
        """Judge the player's try at an exercise, which is the moves made in `tried`. None if they
        do not yet amount to an answer."""

    @abstractmethod
    def answer(self, hand: Hand[P, M], exercise: Exercise) -> Sliced[tuple[Step, ...]]:
        """An exercise's answer, with whatever follows it."""

    @abstractmethod
    def outcome(self, hand: Hand[P, M], shown: Hand[P, M]) -> str:
        """What to say once an answer has been shown to its end, which is `shown`."""

    def points(self, worth: float) -> int:
        """A worth or a cost in whole points, as it is charted and saved."""
        return round(self.POINTS * worth)

    def reminder(self, exercise: Exercise, tried: Hand[P, M]) -> str:
        """The line that stands under an exercise's task while the player is trying it."""
        return exercise.clue

    def stock_row(self, tried: Hand[P, M]) -> StockRow | None:
        """The stock, laid out under an exercise so that the player need not remember it."""
        return None

    def is_marked(self, cost: float) -> bool:
        """Whether a cost is large enough to stand out on the chart."""
        return False

    def report_on_move(self, review: Review, number: int) -> dict[str, object]:
        """The game's own part of one move in `retro review --json`."""
        return {}

    def report(self, review: Review) -> dict[str, object]:
        """The game's own part of `retro review --json`."""
        return {}


AnyJudge = Judge[Any, Any]  # For code that serves every game.
