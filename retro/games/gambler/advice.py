"""What the solver tells a Gambler's player."""

from collections.abc import Iterator, Sequence
from functools import reduce

from retro.games.gambler.clicks import CELLS
from retro.machine.events import Advice
from retro.machine.hand import Clicks, Hand
from retro.machine.table import AnyTable
from retro.rules import gambler as rules
from retro.rules.cards import name
from retro.rules.gambler import PAY, Move, Position
from retro.solver.answer import Answer
from retro.solver.deadline import Clock
from retro.ui.game import Finding, Solver
from retro.ui.shell.window import Window


class GamblerSolver(Solver[Position, Move]):
    VERDICT_SECONDS = 3

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        from retro.solver.gambler import search  # Most plays never need it.

        return search(position)

    def clicks(self, *moves: Move) -> Clicks:
        return tuple(CELLS[move] for move in moves)

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        count = len(rules.in_place(reduce(rules.play, answer.line, start)))
        text = (
            f"{count} in place, ${count * PAY}, {'proved best' if answer.proved else 'best found'}"
        )
        return Finding({"best": count, "proved": answer.proved}, text, self.clicks(*answer.line))

    def unreviewable(self, table: AnyTable) -> str:
        return "" if table.shown.over else "The review comes when the hand is over"

    def hint(self, position: Position, line: Sequence[Move], last: Answer[Move]) -> Advice:
        pays = _pays(position, line, last.proved)
        return Advice("hint", "", self.clicks(line[0]), last.proved, _aim(position, line), pays)

    def verdict(self, position: Position, answer: Answer[Move]) -> Advice:
        return Advice("worth", "", reason=_pays(position, answer.line, answer.proved))

    def review(self, hand: Hand[Position, Move], clock: Clock) -> Iterator[Window | None]:
        from retro.games.gambler.review import windows

        return windows(hand, clock)


def _pays(position: Position, line: Sequence[Move], proved: bool) -> str:
    dollars = rules.payout(reduce(rules.play, line, position))
    return f"the best play now pays ${dollars}{'' if proved else ' or more'}"


def _aim(position: Position, line: Sequence[Move]) -> str:
    """What the first move of a line is for: the first later move that needs it."""
    source, box = rules.route(position, line[0])
    position = rules.play(position, line[0])
    if box in rules.in_place(position):
        return "to start a row" if box in rules.LEFTMOST else "into its place"
    for move in line[1:]:
        later, into = rules.route(position, move)
        if into in (source, box + 1):
            card = name(str(position[later]))
            return f"to make room for the {card}" if into == source else f"for the {card} to follow"
        position = rules.play(position, move)
    return "as a step on the way"
