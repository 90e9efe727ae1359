"""What the coach and the solver tell a Klondike player. Each is imported at its first use."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from retro.games.klondike.clicks import clicks_of, first_step
from retro.machine.events import Advice
from retro.machine.hand import Clicks, Hand
from retro.machine.table import AnyTable
from retro.rules.klondike import Move, Position, finish, play
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock, finished
from retro.ui.game import Coach, Finding
from retro.ui.shell.window import Window

FINISH_PATIENCE = 20_000  # Slices.


class KlondikeSolver(Coach[Position, Move]):
    HINT_SECONDS = 6

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        from retro.solver.klondike import search

        return search(position)

    def clicks(self, *moves: Move) -> Clicks:
        return clicks_of(*moves)

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        verdict = ("winnable" if answer.line else "unwinnable") if answer.proved else "unknown"
        return Finding(
            {"verdict": verdict},
            verdict,
            clicks_of(*answer.line) if verdict == "winnable" else None,
        )

    def hint(self, position: Position, line: Sequence[Move], last: Answer[Move]) -> Advice:
        reason = "a peek: the best guess so far"
        if last.proved:
            reason = (
                "a peek: this leads to a win" if last.line else "a peek: the hand is lost, even so"
            )
        answer = "futile" if last.proved and not last.line else "hint"
        return Advice(answer, "", clicks_of(*first_step(line)), last.proved, reason=reason)

    def verdict(self, position: Position, answer: Answer[Move]) -> Advice:
        return Advice(("yes" if answer.line else "no") if answer.proved else "unknown", "")

    def shortened(self, position: Position, answer: Answer[Move]) -> Sliced[Answer[Move]]:
        from retro.solver.klondike.shorten import shorten

        if answer.proved and answer.line:
            return answer._replace(line=(yield from shorten(position, answer.line)))
        return answer

    def tip(self, position: Position) -> Sliced[Advice]:
        from retro.solver.coach import advise, seen

        if tip := (yield from advise(seen(position))):
            reason = "or press finish: the rest is certain" if finish(position) else tip.reason
            return Advice("coach", "", clicks_of(*tip.moves), reason=reason)
        return Advice("worth", "", reason="the coach sees no useful move")

    def coached(self, start: Position) -> Finding:
        from retro.solver.coach import play_out

        line = tuple(finished(play_out(start)))
        won = reduce(play, line, start).won
        return Finding({"won": won}, "won" if won else "lost", clicks_of(*line))

    def certain_finish(self, hand: Hand[Position, Move]) -> Sliced[Advice | None]:
        position = hand.position
        if not (hand.finish or any(pile.down for pile in position.tableau) or finish(position)):
            for answer in islice(self.search(position), FINISH_PATIENCE):
                if answer and answer.proved and answer.line:
                    line, _ = yield from self.shortened(position, answer)
                    return Advice("finish", "", clicks_of(*line))
                yield
        return None

    def unreviewable(self, table: AnyTable) -> str:
        if table.last_played.over:
            return "That hand was won: no move lost it"
        return "" if table.last_played.history else "There is no move to review yet"

    def review(self, hand: Hand[Position, Move], clock: Clock) -> Iterator[Window | None]:
        from retro.games.klondike.review import windows

        return windows(hand, clock)
