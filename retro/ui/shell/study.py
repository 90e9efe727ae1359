"""Going through a review's exercises on the table. Nothing done here is recorded or counted.

The player is asked for a better move, and their try is judged. Then comes any explanation, and the
answer: steps, each marked on the cards in turn, for the player to make or to pass with NEXT.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import TypeVar

from retro.machine.effects import Cue, Effect
from retro.machine.hand import AnyHand
from retro.machine.state import Progress, State
from retro.machine.table import Place
from retro.phrases import joined
from retro.rules.cards import Card
from retro.solver.answer import Sliced
from retro.ui.explanation import Explanation, StockRow
from retro.ui.game import AnyGame
from retro.ui.judge import AnyJudge, Exercise, Step, Verdict

T = TypeVar("T")
TRY_AGAIN = "Try AGAIN, or NEXT shows the answer"


class Stage(Enum):
    ASKING = auto()
    JUDGED = auto()
    EXPLAINING = auto()
    SHOWING = auto()


class Study:
    def __init__(
        self,
        name: str,
        game: AnyGame,
        judge: AnyJudge,
        hand: AnyHand,
        exercises: tuple[Exercise, ...],
    ) -> None:
        """Open at the first exercise. `hand` is the one that was reviewed."""
        self.name = name
        self.game = game
        self.exercises = exercises
        self._judge = judge
        self._reviewed = hand
        self.begin(0)

    def begin(self, index: int) -> None:
        """Start the exercise with this index afresh. With no task, it opens on any explanation."""
        self.index = index
        before_the_move = self._reviewed.rewound(self.exercise.move - 1)
        self._trail = [before_the_move]  # It gains a hand with each move that is made here.
        self._steps: tuple[Step, ...] = ()
        self._verdict: Verdict | None = None
        self._refusal = ""
        self._is_explaining = not self.exercise.task

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.index]

    @property
    def hand(self) -> AnyHand:
        """The cards as they lie now."""
        return self._trail[-1]

    @property
    def stage(self) -> Stage:
        if self._steps:
            return Stage.SHOWING
        if self.explanation:
            return Stage.EXPLAINING
        return Stage.JUDGED if self._verdict else Stage.ASKING

    @property
    def explanation(self) -> Explanation | None:
        """The page that covers the table now, if any."""
        return self.exercise.explanation if self._is_explaining else None

    @property
    def stock_row(self) -> StockRow | None:
        """The stock as it lies now, for a game that lays it out under a marked move."""
        return self._judge.stock_row(self.hand) if self.exercise.explanation else None

    @property
    def moment(self) -> object:
        """A value that changes with the exercise, its stage or a move, but not with a selection."""
        return self.index, self.stage, [hand.position for hand in self._trail]

    @property
    def label(self) -> str:
        """Which exercise this is, as in "2 of 3"."""
        count = len(self.exercises)
        return f"{self.index + 1} of {count}" if count > 1 else "review"

    @property
    def has_a_try(self) -> bool:
        """Whether the player has made moves that have no verdict."""
        return self.stage is Stage.ASKING and self._moves_made > 0

    @property
    def has_passed(self) -> bool:
        return self._verdict is not None and self._verdict.passes

    @property
    def next_shows_the_answer(self) -> bool:
        has_been_asked = bool(self.exercise.task)
        return has_been_asked and self.stage in (Stage.JUDGED, Stage.EXPLAINING)

    @property
    def can_start_again(self) -> bool:
        return self._moves_made > 0 or self._can_reopen

    @property
    def can_go_back(self) -> bool:
        return self.can_start_again or self.index > 0

    @property
    def is_last(self) -> bool:
        return self.index == len(self.exercises) - 1

    @property
    def step(self) -> Step | None:
        """The step of the answer that is marked on the table, if any."""
        made = self._moves_made
        return self._steps[made] if made < len(self._steps) else None

    @property
    def state(self) -> State:
        """A state to paint: a table with only this hand on it, and what there is to say."""
        table = self.game.table.going_to(Place.PRACTICE).with_visible(self.hand)
        first_line, second_line = self._lines()
        return State(
            Progress({self.name: table}),
            self.name,
            message=joined("\n", (self._refusal or first_line, second_line)),
            refused=bool(self._refusal),
            hint=self.step.clicks if self.step else (),
        )

    def press(self, button: str, target: str, card: Card | None) -> tuple[Effect, ...]:
        """Play a press on the cards, and return its effects, such as sounds.

        While the exercise asks, any legal move is made. Once the try is judged, presses are
        refused. While the answer is shown, only the move that is marked is accepted.
        """
        if self.stage is Stage.JUDGED:
            return self._refuse("This try is over")
        answer_is_over = self.stage is Stage.SHOWING and not self.step
        if answer_is_over or self.explanation:
            return ()
        after, message, effects = self.hand.press(button, target, card)
        self._refusal = message if Cue.BEEP in effects else ""
        if Cue.MOVE not in effects:
            self._trail[-1] = after  # At most the selection has changed.
            return effects
        self._deselect_before_move()
        if self.step:
            return self._play_if_marked(self.step, after)
        self._trail.append(after)
        return effects

    def judging(self) -> Iterator[None]:
        """The work of judging the moves tried so far. It is good only for this `moment`."""
        work = self._judge.verdict(self._reviewed, self.exercise, self.hand)
        return _handing_to(self._conclude, work)

    def showing(self) -> Iterator[None]:
        """The work of finding the answer, which then shows. It is good only for this `moment`."""
        work = self._judge.answer(self._reviewed, self.exercise)
        return _handing_to(self._show, work)

    def explain(self) -> None:
        """Put the cards back, and show the exercise's explanation."""
        self.begin(self.index)
        self._is_explaining = True

    def play_step(self) -> tuple[Effect, ...]:
        """Make the marked step of the answer, and return the effects of doing so."""
        assert self.step, "no step is marked"
        self._deselect_before_move()
        before = self.hand
        moves = before.legal_line(self.step.clicks)
        self._trail.append(before.after(*moves))
        self._refusal = ""
        has_scored = self.hand.score > before.score
        return (Cue.MOVE, Cue.HOME) if has_scored else (Cue.MOVE,)

    def back(self) -> None:
        """Take back the last move. With none to take back, go from the answer to its question, or
        else to the previous exercise."""
        if self._moves_made:
            self._trail.pop()
            self._verdict = None
            self._refusal = ""
        elif self._can_reopen:
            self.begin(self.index)
        elif self.index > 0:
            self.begin(self.index - 1)

    def start_again(self) -> None:
        """Take back every move, and go back to the exercise's question or explanation."""
        if self.exercise.task or self.exercise.explanation:
            self.begin(self.index)
        else:
            self._show(self._steps)

    def _conclude(self, verdict: Verdict | None) -> None:
        self._verdict = verdict

    def _show(self, steps: tuple[Step, ...]) -> None:
        """Go to the start of the exercise, with the first of these steps marked."""
        self.begin(self.index)
        self._steps = steps
        self._is_explaining = False

    @property
    def _can_reopen(self) -> bool:
        """Whether the study has gone past a question or an explanation that it opened on."""
        if self.exercise.task:
            return self.stage in (Stage.EXPLAINING, Stage.SHOWING)
        return self.stage is Stage.SHOWING and bool(self.exercise.explanation)

    @property
    def _moves_made(self) -> int:
        """How many moves have been tried, or steps shown."""
        return len(self._trail) - 1

    def _deselect_before_move(self) -> None:
        """Put down any selected cards before a move, so that BACK returns to a tidy table."""
        self._trail[-1] = self.hand.put_down()

    def _play_if_marked(self, step: Step, after: AnyHand) -> tuple[Effect, ...]:
        """If the player has made the marked step's first move, play the whole step. Otherwise
        refuse. `after` is the hand after the player's move."""
        first_move, *_ = self.hand.legal_line(step.clicks)
        expected = self.hand.after(first_move)
        if after.position == expected.position:
            return self.play_step()
        return self._refuse("Make the marked move, or press NEXT")

    def _refuse(self, reason: str) -> tuple[Effect, ...]:
        self._refusal = reason
        return (Cue.BEEP,)

    def _lines(self) -> tuple[str, str]:
        """What to say at this stage: words for the message line, and for the banner under the
        cards."""
        if self.explanation:
            return self.explanation.heading, ""
        if self.step:
            return self.step.words, self.step.reason
        if self.stage is Stage.SHOWING:
            return self._judge.outcome(self._reviewed, self.hand), self._onward()
        if self._verdict and self._verdict.passes:
            return self._verdict.words, self._onward()
        if self._verdict and self._verdict.why:
            return self._verdict.words, f"{self._verdict.why} Try AGAIN."
        if self._verdict:
            return self._verdict.words, TRY_AGAIN
        return self.exercise.task, self._judge.reminder(self.exercise, self.hand)

    def _onward(self) -> str:
        """What NEXT does once a try has passed, or the answer has ended."""
        if self.next_shows_the_answer:
            return "NEXT shows the answer, with reasons"
        return "NEXT goes back to the review" if self.is_last else "NEXT goes on to the next one"


def _handing_to(keep: Callable[[T], None], work: Sliced[T]) -> Iterator[None]:
    """Do the work, and hand over its result."""
    result = yield from work
    keep(result)
