"""What the solver tells a Gambler's player, and at what price."""

from collections.abc import Iterator, Sequence
from functools import reduce

from retro.games.gambler.clicks import CELLS, GamblerTable
from retro.machine.events import Advice
from retro.machine.hand import Hand
from retro.rules import gambler as rules
from retro.rules.cards import name
from retro.rules.gambler import PAY, STAKE, Move, Position
from retro.solver.answer import Answer
from retro.solver.deadline import Clock
from retro.ui.game import Finding, Solver
from retro.ui.shell.window import Choice, Command, Window


class GamblerSolver(Solver):
    CHOICES = (Choice("Best payout", Command.VERDICT, "w"),)
    VERDICT_SECONDS = 3

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        from retro.solver.gambler import search  # Most plays never need it.

        return search(position)

    def clicks(self, move: Move) -> tuple[str, ...]:
        return (CELLS[move],)

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        count = len(rules.in_place(reduce(rules.play, answer.line, start)))
        text = (
            f"{count} in place, ${count * PAY}, {'proved best' if answer.proved else 'best found'}"
        )
        return Finding({"best": count, "proved": answer.proved}, text, answer.line)

    def barred(self, table: GamblerTable) -> str:
        return "No solver while your stake is on it" if table.sealed else ""

    def price(self, table: GamblerTable) -> str:
        price = f"A hint gives up this hand: your ${STAKE} stake brings back ${table.shown.score}."
        return f"{price} Play then goes on as practice." if table.at_stake else ""

    def unreviewable(self, table: GamblerTable) -> str:
        return "" if table.shown.over else "The review comes when the hand is over"

    def hint(self, position: Position, line: Sequence[Move], last: Answer[Move]) -> Advice:
        pays = _pays(position, line, last.proved)
        return Advice("hint", "", self.clicks(line[0]), last.proved, _aim(position, line), pays)

    def verdict(self, position: Position, answer: Answer[Move]) -> Advice:
        return Advice("worth", "", reason=_pays(position, answer.line, answer.proved))

    def review(self, hand: Hand, clock: Clock) -> Iterator[Window | None]:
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
