"""Turns a solver's answers into advice for the machine."""

from dataclasses import replace
from typing import Any

from retro.machine.events import Advice
from retro.machine.hand import Hand
from retro.solver.answer import Answer, Sliced
from retro.solver.deadline import Clock, last_within, within
from retro.ui.game import Solver

UNKNOWN: Answer[Any] = Answer((), False)


class Adviser:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Hints keep to the line last found. Fresh lines at every move could go round in circles.
        self._line: tuple[Any, ...] = ()
        self._steps: dict[Any, int] = {}  # How far along it each position is.
        self._last = UNKNOWN

    def hint(self, solver: Solver, hand: Hand) -> Sliced[Advice]:
        if hand.position not in self._steps:
            last, line = UNKNOWN, UNKNOWN.line
            for answer in within(solver.search(hand.position), solver.HINT_SECONDS, self._clock):
                last = answer or last
                line = last.line or line  # The proof of a loss has none, so a guess is kept.
                yield
            last = yield from solver.shortened(hand.position, last)
            if not (line := last.line or line):
                return Advice("no" if last.proved else "unknown", "")
            steps, later = {}, hand
            for step, move in enumerate(line):
                steps[later.position] = step
                later = replace(later, position=later.play(move)[0])
                yield
            self._line, self._steps, self._last = line, steps, last
        return solver.hint(hand.position, self._line[self._steps[hand.position] :], self._last)

    def verdict(self, solver: Solver, hand: Hand) -> Sliced[Advice]:
        search = solver.search(hand.position)
        answer = yield from last_within(search, solver.VERDICT_SECONDS, self._clock)
        return solver.verdict(hand.position, answer or UNKNOWN)
