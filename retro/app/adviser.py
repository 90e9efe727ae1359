"""Turns a solver's answers into advice for the machine."""

from dataclasses import replace
from typing import Any

from retro.machine.events import Advice
from retro.machine.state import State
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock, last_within, within
from retro.ui.game import Solver

VERDICT_SECONDS = 20


class Adviser:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Hints keep to the line last found. Fresh lines at every move could go round in circles.
        self._plan: dict[Any, Advice] = {}

    def hint(self, solver: Solver, state: State) -> Sliced[Advice]:
        hand = state.table.shown
        if hand.position not in self._plan:
            last: Answer[Any] = Answer((), False)
            line = last.line  # The proof of a loss has none, so the last guess is kept.
            for answer in within(solver.search(hand.position), solver.HINT_SECONDS, self._clock):
                last = answer or last
                line = last.line or line
                yield
            lost = last.proved and not last.line
            if not line:
                return Advice("no" if lost else "unknown", state.checksum())
            self._plan, kind = {}, "futile" if lost else "hint"
            for move in line:
                self._plan[hand.position] = Advice(kind, "", solver.clicks(move), last.proved)
                hand = replace(hand, position=hand.play(move)[0])
                yield
        return self._plan[state.table.shown.position]._replace(about=state.checksum())

    def verdict(self, solver: Solver, state: State) -> Sliced[Advice]:
        search = solver.search(state.table.shown.position)
        answer = yield from last_within(search, VERDICT_SECONDS, self._clock)
        word = ("yes" if answer.line else "no") if answer and answer.proved else "unknown"
        return Advice(word, state.checksum())
