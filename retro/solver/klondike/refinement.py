"""Abstraction refinement: constrain the relaxation until its win is real or no win is left."""

from retro.solver.answer import Sliced
from retro.solver.klondike.layout import Layout, Step
from retro.solver.klondike.learned import Learned
from retro.solver.klondike.relaxation import Relaxation
from retro.solver.klondike.split_runs import SplitRuns
from retro.solver.klondike.talon import RESTART, WON, TalonSearch
from retro.solver.klondike.whole_runs import WholeRuns

TALON_PATIENCE = 100  # The slices of one talon search before a restart, which grow likewise.
BRANCHINGS = 10_000  # After so many, all that has been learned is forgotten.
FIRST_PATIENCE, MORE_PATIENCE = 20, 1.3  # The conflicts before a restart, and their growth.


class Refinement:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.talon, self.learned = layout, TalonSearch(layout), Learned()
        self.replay = SplitRuns if layout.rules.modern else WholeRuns
        self.given = self.learned.bits_of(self.replay.given(layout))
        self.restarts, self.patience = 0, 0.0
        self.steps: list[Step] = []

    def run(self) -> Sliced[list[Step] | None]:
        """The steps of a win, if there is one."""
        while True:
            self.patience = FIRST_PATIENCE * MORE_PATIENCE**self.restarts
            if (found := (yield from self._assume(self.given))) != RESTART:
                return self.steps if found == WON else None
            self.restarts += 1

    def _assume(self, constraints: int) -> Sliced[int]:
        """Find a win that keeps the constraints, or else tell which of them conflict."""
        constraints, inferred, conflict = self.learned.propagate(constraints)
        yield None
        if conflict is None:
            conflict = RESTART if self.patience < 0 else (yield from self._try(constraints))
            if conflict in (WON, RESTART):
                return conflict
            self.learned.add_nogood(conflict & ~self.given)
            self.patience -= 1
        for more, reason in reversed(inferred):
            if conflict & more:
                conflict = conflict & ~more | reason
        return conflict

    def _try(self, constraints: int) -> Sliced[int]:
        learned = self.learned
        game = Relaxation(self.layout, learned.meaning, constraints)
        slices = int(TALON_PATIENCE * MORE_PATIENCE**self.restarts)
        if (conflict := (yield from self.talon.solve(game, slices))) != WON:
            return conflict
        replay = self.replay(game)
        yield from replay.run(self.talon.order)
        if not replay.violations:
            self.steps = replay.steps
            return WON
        violation = max(replay.violations, key=learned.urgency)
        del game, replay  # Or every level of the search would hold on to their tables.
        if learned.branchings >= BRANCHINGS:
            learned.forget(constraints)
            self.talon.losing.clear()
        learned.add_clause(violation)
        conflict = 0
        # Some deals suit one order and some the other, so each restart changes it.
        for choice in violation[::-1] if self.restarts % 2 else violation:
            more = learned.bits_of(choice)
            found = yield from self._assume(constraints | more)
            # A loss that owes nothing to the new constraints would recur under the other choices.
            if found in (WON, RESTART) or not found & ~constraints:
                return found
            conflict |= found & constraints
        return conflict
