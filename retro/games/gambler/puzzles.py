"""Gambler's puzzles for the launcher: reach a sum within so many moves."""

from retro.games.gambler.clicks import GamblerHand
from retro.games.gambler.review import GamblerJudge, clue, steps
from retro.machine.hand import Hand
from retro.phrases import Phrase
from retro.rules.deal_files import BOX
from retro.rules.gambler import COLUMNS, LEFTMOST, Move, Position
from retro.solver.answer import Sliced
from retro.solver.gambler.setter import problem
from retro.ui.game import Page, Puzzle
from retro.ui.judge import Exercise, Verdict

_HOW = "{0} an empty BOX to bring the next card in suit. For a box on the far left, {1} any 2."
FIRST_PUZZLE = Page(
    "Gambler's puzzles",
    "s2S:$5 s3S:$5 s[] → s2S:$5 s3S:$5 s4S:$5",
    "Each card in a run from a 2 on the far left pays $5. Reach the sum in the moves given. "
    "Nothing is staked.",
    Phrase(_HOW.format("Click", "click"), touch=_HOW.format("Tap", "tap")),
)


def moves_at(level: int) -> int:
    return level + 1


def puzzle(level: int, seed: int) -> Sliced[Puzzle]:
    position, target, line = yield from problem(moves_at(level), seed)
    exercise = Exercise(
        move=1,
        label="",
        detail="",
        task=f"Make ${target} in {len(line)} moves",
        clue=clue(position, line),
        answer=steps(position, line),
        target=target,
    )
    return Puzzle(GamblerHand.dealt(_as_deal_file(position), ""), exercise)


class PuzzleJudge(GamblerJudge):
    """Unlike a review's, these puzzles allow no more moves than their answer has."""

    def verdict(
        self, hand: Hand[Position, Move], exercise: Exercise, tried: Hand[Position, Move]
    ) -> Sliced[Verdict | None]:
        verdict = yield from super().verdict(hand, exercise, tried)
        moves_left = len(exercise.answer) - len(tried.history)
        if moves_left < 0:  # The moves came faster than their verdicts.
            return Verdict(False, f"That is more than {len(exercise.answer)} moves")
        if verdict is None and moves_left == 0:
            return Verdict(False, f"Those moves make ${tried.score}, not ${exercise.target}")
        return verdict

    def outcome(self, hand: Hand[Position, Move], shown: Hand[Position, Move]) -> str:
        return f"That makes ${shown.score}"


def _as_deal_file(position: Position) -> str:
    rows = [position[start : start + COLUMNS] for start in LEFTMOST]
    return "\n".join(" ".join(card or BOX for card in row) for row in rows)
