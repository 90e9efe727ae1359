"""Abstraction refinement: constrain the loose game until its win is real or no win is left.

Each branch ends in WON, in a conflict, or in RESTART: the search has run out of patience, and
begins again with what it has learned.
"""

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import ConstraintSet, Violation
from retro.solver.klondike.layout import Layout, Step
from retro.solver.klondike.learned import Learned
from retro.solver.klondike.relaxation import Relaxation
from retro.solver.klondike.split_runs import SplitRuns
from retro.solver.klondike.talon import RESTART, WON, Outcome, TalonSearch
from retro.solver.klondike.whole_runs import WholeRuns

FIRST_PATIENCE = 20  # Conflicts before the first restart.
TALON_PATIENCE = 100  # Slices of one talon search before the first restart.
MORE_PATIENCE = 1.3  # How both grow with each restart.
BRANCHINGS = 10_000  # After so many, all that has been learned is forgotten.


class Refinement:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._talon = TalonSearch(layout)
        self._learned = Learned()
        self._trial = SplitRuns if layout.rules.modern else WholeRuns
        self._given = self._learned.bits_of(self._trial.given(layout))
        self._restarts = 0
        self._conflicts_left = 0.0  # Before the next restart.
        self._win: list[Step] = []

    def run(self) -> Sliced[list[Step] | None]:
        """The steps of a win, or None if there is none. Each restart allows more conflicts."""
        while True:
            self._conflicts_left = FIRST_PATIENCE * MORE_PATIENCE**self._restarts
            outcome = yield from self._assume(self._given)
            if outcome != RESTART:
                return self._win if outcome == WON else None
            self._restarts += 1

    def _assume(self, constraints: ConstraintSet) -> Sliced[Outcome]:
        """Look for a real win that keeps the constraints. Returns WON, RESTART, or the conflict
        among them, which is remembered as a nogood."""
        deduced = self._learned.propagate(constraints)
        yield None
        if deduced.conflict is not None:
            return deduced.traced_back(deduced.conflict)
        if self._conflicts_left < 0:
            return RESTART
        played = yield from self._play(deduced.constraints)
        if isinstance(played, Outcome):
            outcome = played
        else:
            outcome = yield from self._branch(deduced.constraints, violation=played)
        if outcome in (WON, RESTART):
            return outcome
        conflict = outcome
        self._learned.add_nogood(conflict & ~self._given)  # The given constraints always hold.
        self._conflicts_left -= 1
        return deduced.traced_back(conflict)

    def _play(self, constraints: ConstraintSet) -> Sliced[Outcome | Violation]:
        """Solve the loose game, and try its win by the real rules. If that breaks them, return the
        most urgent violation in place of an outcome."""
        game = Relaxation(self._layout, self._learned.meaning, constraints)
        slices = int(TALON_PATIENCE * MORE_PATIENCE**self._restarts)
        outcome = yield from self._talon.solve(game, slices)
        if outcome != WON:
            return outcome
        trial = self._trial(game)
        yield from trial.run(self._talon.order)
        if trial.violations:
            return max(trial.violations, key=self._learned.urgency)
        self._win = trial.steps
        return WON

    def _branch(self, constraints: ConstraintSet, violation: Violation) -> Sliced[Outcome]:
        """Search with each of the violation's choices in turn added to the constraints. Returns WON
        or RESTART as soon as one does, or else the constraints that made every choice lose."""
        self._limit_memory(kept=constraints)
        self._learned.add_clause(violation)
        # Some deals suit one order and some the other, so each restart changes it.
        choices = violation if self._restarts % 2 == 0 else violation[::-1]
        conflict: ConstraintSet = 0  # A bit set, and so far empty.
        for choice in choices:
            outcome = yield from self._assume(constraints | self._learned.bits_of(choice))
            if outcome in (WON, RESTART):
                return outcome
            blamed = outcome  # Any other outcome is a loss, given as the constraints to blame.
            blamed_on_choice = blamed & ~constraints
            if not blamed_on_choice:  # The same loss would recur under the other choices.
                return blamed
            conflict |= blamed & constraints
        return conflict

    def _limit_memory(self, kept: ConstraintSet) -> None:
        """After many branchings, forget all that has been learned but the `kept` constraints."""
        if self._learned.branchings >= BRANCHINGS:
            self._learned.forget(kept)
            self._talon.forget()
