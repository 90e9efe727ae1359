"""What the solver tells a Gambler's player, and at what price."""

from collections.abc import Iterator
from functools import reduce

from retro.formats.recorder import paced
from retro.games.gambler.clicks import CELLS, GamblerTable
from retro.machine.hand import Hand
from retro.rules import gambler as rules
from retro.rules.gambler import PAY, Move, Position
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock, last_within
from retro.ui.game import Finding, Solver
from retro.ui.shell.window import Choice, Watch, Window

REVIEW_SECONDS = 6


class GamblerSolver(Solver):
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
        price = f"The first hint scores this hand as it stands, for ${table.shown.score}."
        return f"{price} Play then goes on as practice." if table.at_stake else ""

    def unreviewable(self, table: GamblerTable) -> str:
        return "" if table.shown.over else "The review comes when the hand is over"

    def review(self, hand: Hand, clock: Clock) -> Sliced[Window]:
        start, title = hand.dealt(hand.deal, "").position, f"Review of deal {hand.number}"
        answer = yield from last_within(self.search(start), REVIEW_SECONDS, clock)
        line, proved = answer or Answer((), False)
        best = rules.payout(reduce(rules.play, line, start))
        if hand.score >= best:
            verdict = "No line pays more." if proved else "The search found nothing better."
            return Window(title, f"You made ${hand.score}. {verdict}", ((Choice("Close"),),))
        text = f"You made ${hand.score}; the best {'was' if proved else 'found is'} ${best}."
        text += " Once its line is shown, a deal is only ever practice."
        watch = Watch(hand.deal, paced(map(self.clicks, line)), 0, solved=True)
        return Window(title, text, ((Choice("Best line", watch, "b"), Choice("Close")),), default=1)
