"""What the solver tells a Klondike player."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from retro.formats.recorder import paced
from retro.machine.hand import Hand
from retro.machine.table import Table
from retro.rules.klondike import DEAL, FOUNDATION, FOUNDATIONS, Move, Position
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock, last_within
from retro.ui.game import Finding, Solver
from retro.ui.shell.window import Choice, Command, Watch, Window

REVIEW_SECONDS = 12


class KlondikeSolver(Solver):
    CHOICES = (Choice("Can it be won?", Command.VERDICT, "w"),)
    HINT_SECONDS, FINDS_WINS = 6, True

    def search(self, position: Position) -> Iterator[Answer[Move] | None]:
        from retro.solver.klondike import search  # Most plays never need it.

        return search(position)

    def clicks(self, move: Move) -> tuple[str, ...]:
        if move == DEAL or move.source == move.to:
            return (move.source,)
        return move.source, FOUNDATIONS[0] if move.to == FOUNDATION else move.to

    def finding(self, start: Position, answer: Answer[Move]) -> Finding:
        verdict = ("winnable" if answer.line else "unwinnable") if answer.proved else "unknown"
        return Finding(
            {"verdict": verdict}, verdict, answer.line if verdict == "winnable" else None
        )

    def unreviewable(self, table: Table[Any]) -> str:
        if table.last_played.over:
            return "That hand was won: no move lost it"
        return "" if table.last_played.moves else "There is no move to review yet"

    def review(self, hand: Hand, clock: Clock) -> Sliced[Window]:
        from retro.solver.review import Loss, lost_at

        history, presses, deal = tuple(hand.history), tuple(hand.presses()), hand.deal
        positions = [*(played.before for played in history), hand.position]
        pressed = [0, *(played.presses for played in history)]
        loss = yield from last_within(lost_at(positions), REVIEW_SECONDS, clock)
        at, winnable, line, proved = loss or Loss(None, None, (), False)
        text = (
            f"Deal {hand.number} can still be won."
            if proved
            else "Not known: the search ran out of time."
        )
        row = []
        if at == 0:
            text = f"Deal {hand.number} could never be won. No move of yours lost it."
        elif at:
            blunder = replace(hand, position=positions[at - 1]).describe(history[at - 1].move)
            text = f"Lost at move {at}: {blunder}. Until then the hand could be won."
            if not proved:
                text = (
                    f"Lost by move {at}. The search ran out of time before it found the very move."
                )
            row.append(Choice("Go there", Watch(deal, presses, pressed[at - 1]), "g"))
        if winnable is not None:
            text += " Watching the best line counts as a hint."
            best = paced(map(self.clicks, line), presses[: pressed[winnable]])
            row.append(Choice("Best line", Watch(deal, best, pressed[winnable], solved=True), "b"))
        default = 0 if at else len(row)
        return Window(
            f"Review of deal {hand.number}", text, ((*row, Choice("Close")),), default=default
        )
