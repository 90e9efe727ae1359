"""What the solver tells a Gambler's player."""

from collections.abc import Iterator, Sequence
from functools import reduce

from retro.games.gambler import puzzles
from retro.games.gambler.clicks import CELLS
from retro.games.gambler.review import GamblerJudge
from retro.machine.events import WORTH, Advice
from retro.machine.hand import Clicks
from retro.rules.gambler import PAY, Move, Position, payout, play
from retro.solver.answer import Answer, Sliced
from retro.solver.gambler import search
from retro.solver.gambler.par import par_payout
from retro.solver.gambler.tactics import purpose
from retro.ui.game import Finding, Puzzle, Setter


class GamblerSolver(Setter[Position, Move]):
    VERDICT_SECONDS = 3
    TOP_LEVEL = 10
    FIRST_PUZZLE = puzzles.FIRST_PUZZLE
    judge = GamblerJudge()
    puzzle_judge = puzzles.PuzzleJudge()

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        return search(position)

    def par(self, start: Position) -> Sliced[int]:
        """The dollars that a careful player, who looks three moves ahead, makes of a position."""
        return par_payout(start)

    def puzzle(self, level: int, seed: int) -> Sliced[Puzzle]:
        return puzzles.puzzle(level, seed)

    def clicks(self, *moves: Move) -> Clicks:
        return tuple(CELLS[move] for move in moves)

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        dollars = _payout_after(start, answer.line)
        cards = dollars // PAY
        standing = "proved best" if answer.proved else "best found"
        text = f"{cards} in place, ${dollars}, {standing}"
        return Finding({"best": cards, "proved": answer.proved}, text, self.clicks(*answer.line))

    def hint(self, position: Position, line: Sequence[Move], last: Answer[Move]) -> Advice:
        """A hint of the line's first move, with its aim, its tactic and what the line pays.

        `last` is the search's final answer, which says whether the line is proved best.
        """
        tactic, aim = purpose(position, line)
        dollars = _payout_after(position, line)
        or_more = "" if last.proved else "+"
        reason = f"{tactic.value.lower()}, on the way to ${dollars}{or_more}"
        clicks = self.clicks(line[0])
        return Advice("hint", clicks=clicks, proved=last.proved, aim=aim, reason=reason)

    def verdict(self, position: Position, answer: Answer[Move]) -> Advice:
        dollars = _payout_after(position, answer.line)
        or_more = "" if answer.proved else " or more"
        return Advice(WORTH, reason=f"the best play now pays ${dollars}{or_more}")


def _payout_after(position: Position, line: Sequence[Move]) -> int:
    return payout(reduce(play, line, position))
