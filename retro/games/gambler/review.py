"""Gambler's judge: what each move cost in dollars, and puzzles from the player's own hand."""

from collections.abc import Iterator, Sequence

from retro.games.gambler.clicks import CELLS
from retro.machine.hand import Hand
from retro.machine.table import AnyTable
from retro.rules.cards import name
from retro.rules.gambler import PAY, PERFECT, Move, Position, payout
from retro.solver.answer import Sliced
from retro.solver.gambler import judge
from retro.solver.gambler.par import par_payout
from retro.solver.gambler.puzzles import Puzzle
from retro.solver.gambler.tactics import cards_moved, purposes
from retro.ui.judge import Exercise, Hindsight, Judge, JudgedMove, Review, Step, Verdict
from retro.ui.shell.window import counted

GamblerHand = Hand[Position, Move]
MOST = PAY * PERFECT


class GamblerJudge(Judge[Position, Move]):
    CHART_TITLE = "The most that could still be made"
    GUIDES = ((MOST, f"${MOST}"), (MOST // 2, f"${MOST // 2}"), (0, "$0"))
    POINTS = 1
    EXERCISES = "try a\npuzzle"

    def unreviewable(self, table: AnyTable, hand: GamblerHand) -> str:
        """Why the hand cannot be reviewed, or "": it must be over, and its deal must not be the one
        now being played for money."""
        if not hand.over:
            return "The review comes when the hand is over"
        if table.under_way and table.under_way.shares_deal(hand):
            return "No solver while your stake is on it"
        return ""

    def review(self, hand: GamblerHand, ended: bool) -> Iterator[Review | None]:
        """Yield the review so far each time that the solver adds to it, and None for a pause."""
        positions = hand.positions
        exercises: list[Exercise] = []
        for found in judge.review(positions):
            if found is None:
                yield None
                continue
            new_puzzles = found.puzzles[len(exercises) :]
            exercises += [_exercise(positions, puzzle) for puzzle in new_puzzles]
            yield _review(found)._replace(exercises=tuple(exercises))

    def summary(self, hand: GamblerHand, review: Review) -> str:
        """Say what the hand paid, and then whether and where it could have done better."""
        made = f"You made ${hand.score}."
        if review.exercises:
            first = review.exercises[0]
            distance = counted(len(first.answer), "move")
            return f"{made} Before move {first.move}, ${first.target} was {distance} away. Find it."
        if review.cost:
            return f"{made} No good puzzle was found in this hand."
        best_is_proved = 0 not in review.unsure  # Position 0 is the deal.
        return f"{made} That cannot be beaten." if best_is_proved else made

    def hindsight(self, hand: GamblerHand, review: Review) -> Sliced[Hindsight]:
        """Par for the deal, and the most that was found in it, if that beats the hand."""
        par_dollars = yield from par_payout(hand.positions[0])
        text = f"A careful player makes ${par_dollars} (par)."
        if not review.cost:
            return Hindsight(text)
        return Hindsight(f"{text}\nThe computer found ${review.worths[0]}.")

    def amount(self, points: int) -> str:
        return f"${points}"

    def reminder(self, exercise: Exercise, tried: GamblerHand) -> str:
        """How the try stands, and the clue."""
        if not tried.history:
            return f"${tried.score} in place. {exercise.clue}"
        return f"${tried.score} after {counted(len(tried.history), 'move')}. {exercise.clue}"

    def verdict(
        self, hand: GamblerHand, exercise: Exercise, tried: GamblerHand
    ) -> Sliced[Verdict | None]:
        """Judge a try at a puzzle: it passes at the target score, and fails if no move is left.
        Returns None until one of those happens."""
        assert exercise.target is not None
        yield  # There is no work to slice, but callers expect a generator.
        if tried.score >= exercise.target:
            return Verdict(True, f"Solved: ${tried.score} in {counted(len(tried.history), 'move')}")
        if tried.over:
            return Verdict(False, f"No move is left, with ${tried.score} of ${exercise.target}")
        return None

    def answer(self, hand: GamblerHand, exercise: Exercise) -> Sliced[tuple[Step, ...]]:
        """The puzzle's answer, which was worked out with the review."""
        yield  # There is no work to slice, but callers expect a generator.
        return exercise.answer

    def outcome(self, hand: GamblerHand, shown: GamblerHand) -> str:
        return f"That makes ${shown.score}, where you made ${hand.score}"

    def report(self, review: Review) -> dict[str, object]:
        puzzles = []
        for exercise in review.exercises:
            line = [click for step in exercise.answer for click in step.clicks]
            puzzles.append({"move": exercise.move, "target": exercise.target, "line": line})
        return {"puzzles": puzzles}


def _review(found: judge.Review) -> Review:
    """Convert the solver's review to the kind that the screens show, with moves as clicks."""
    moves = []
    *worths_before_moves, final = found.worths  # One for each position, from the deal on.
    for worth, cost in zip(worths_before_moves, found.move_costs, strict=True):
        better_click = (CELLS[worth.line[0]],) if cost else None  # The best line's first move.
        moves.append(JudgedMove(worth.dollars, cost, luck=0, better=better_click))
    last_worth = final.dollars
    return Review(
        tuple(moves),
        last_worth,
        stopping=last_worth - found.made,
        unsure=frozenset(index for index, worth in enumerate(found.worths) if not worth.proved),
    )


def _exercise(positions: Sequence[Position], puzzle: Puzzle) -> Exercise:
    """A puzzle from the hand, as an exercise of its review."""
    start = positions[puzzle.move - 1]
    distance = counted(len(puzzle.line), "move")
    return Exercise(
        move=puzzle.move,
        label=f"Move {puzzle.move}",
        detail=f"${puzzle.target} in {distance}",
        task=f"You made ${payout(positions[-1])}. ${puzzle.target} is {distance} away.",
        clue=clue(start, puzzle.line),
        answer=steps(start, puzzle.line),
        target=puzzle.target,
    )


def clue(start: Position, line: Sequence[Move]) -> str:
    """The card that finishes a puzzle, in words."""
    return f"End with the {name(cards_moved(start, line)[-1])}"


def steps(start: Position, line: Sequence[Move]) -> tuple[Step, ...]:
    """Each move of a line, with what it is for and the name of its tactic."""
    moves = zip(line, cards_moved(start, line), purposes(start, line), strict=True)
    found = []
    for number, (move, card, (tactic, reason)) in enumerate(moves, start=1):
        words = f"Move the {name(card)} {reason}"
        found.append(Step((CELLS[move],), words, f"{number} of {len(line)}: {tactic.value}"))
    return tuple(found)
