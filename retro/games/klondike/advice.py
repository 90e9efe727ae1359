"""What the coach and the solver tell a Klondike player."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from retro.games.klondike.clicks import clicks_of, first_step
from retro.games.klondike.review import KlondikeJudge
from retro.machine.events import FINISH, WORTH, Advice
from retro.machine.hand import Clicks, Hand
from retro.rules.klondike import Move, Position, finish, play
from retro.solver import coach
from retro.solver.answer import Answer, Sliced
from retro.solver.coach.habit_words import habit_words
from retro.solver.deadline import finished
from retro.solver.klondike import search
from retro.solver.klondike.shorten import shorten
from retro.ui.game import Coach, Finding

FINISH_PATIENCE = 20_000  # Slices.


class KlondikeSolver(Coach[Position, Move]):
    HINT_SECONDS = 6
    judge = KlondikeJudge()

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        return search(position)

    def clicks(self, *moves: Move) -> Clicks:
        return clicks_of(*moves)

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        if _is_win(answer):
            return Finding({"verdict": "winnable"}, "winnable", clicks_of(*answer.line))
        verdict = "unwinnable" if answer.proved else "unknown"
        return Finding({"verdict": verdict}, verdict, None)

    def hint(self, position: Position, line: Sequence[Move], last: Answer[Move]) -> Advice:
        """A hint of the line's first card move, with any deals before it.

        `last` is the search's final answer: a proved win, a proved loss, or only a guess.
        """
        clicks = clicks_of(*first_step(line))
        if _is_win(last):
            return Advice("hint", clicks=clicks, proved=True, reason="a peek: this leads to a win")
        if last.proved:
            reason = "a peek: the hand is lost, even so"
            return Advice("futile", clicks=clicks, proved=True, reason=reason)
        return Advice("hint", clicks=clicks, reason="a peek: the best guess so far")

    def verdict(self, position: Position, answer: Answer[Move]) -> Advice:
        if _is_win(answer):
            return Advice("yes")
        return Advice("no" if answer.proved else "unknown")

    def shortened(self, position: Position, answer: Answer[Move]) -> Sliced[Answer[Move]]:
        if not _is_win(answer):
            return answer
        shorter = yield from shorten(position, answer.line)
        return answer._replace(line=shorter)

    def tip(self, position: Position) -> Sliced[Advice]:
        """The coach's next move, with the habit that it follows or else its own reason. If the win
        is certain, it points to FINISH."""
        view = coach.seen(position)
        tip = yield from coach.advise(view)
        if tip is None:
            return Advice(WORTH)  # No move to show. The table says that the hand is stuck.
        if finish(position):
            reason = "or press finish: the rest is certain"
        else:
            reason = habit_words(view, tip.moves).lower() or tip.reason
        return Advice("coach", clicks=clicks_of(*tip.moves), reason=reason)

    def coached(self, start: Position) -> Finding:
        """Play a whole deal by following the coach's tips, and report whether that wins."""
        line = finished(coach.play_out(start))
        won = reduce(play, line, start).won
        return Finding({"won": won}, "won" if won else "lost", clicks_of(*line))

    def certain_finish(self, hand: Hand[Position, Move]) -> Sliced[Advice | None]:
        """Search briefly for a win, and return its clicks for the FINISH button. None if no win is
        found, or if the button already has one."""
        if hand.finish or finish(hand.position):  # FINISH has its line already.
            return None
        for answer in islice(search(hand.position), FINISH_PATIENCE):
            if answer and _is_win(answer):
                line = yield from shorten(hand.position, answer.line)
                return Advice(FINISH, clicks=clicks_of(*line))
            yield
        return None


def _is_win(answer: Answer[Move]) -> bool:
    """Whether the search has ended with a winning line, and not with a guess or a proved loss."""
    return answer.proved and len(answer.line) > 0
