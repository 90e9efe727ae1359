"""Abstraction refinement: constrain the relaxation until its win is real or no win is left."""

from collections import deque

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import Constraint, Numbering, Violation
from retro.solver.klondike.layout import Layout, Step, each
from retro.solver.klondike.relaxation import Relaxation
from retro.solver.klondike.split_runs import SplitRuns
from retro.solver.klondike.talon import WON, TalonSearch
from retro.solver.klondike.whole_runs import WholeRuns

NOGOODS = 1500  # As many as a slice can look through.
CONSTRAINTS = 2000  # With more than this, all that has been learned is forgotten.
RECENCY = 1.05  # How much more a nogood counts than the one before it.


class Refinement:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.talon, self.numbering = layout, TalonSearch(layout), Numbering()
        self.replay = SplitRuns if layout.rules.modern else WholeRuns
        self.given = self.numbering.bits_of(self.replay.given(layout))
        self.nogoods: deque[int] = deque(maxlen=NOGOODS)  # No win keeps all the constraints of one.
        self.otherwise: dict[int, int] = {}  # A win that breaks a constraint keeps these.
        self.activity: dict[Constraint, float] = {}
        self.weight = 1.0
        self.steps: list[Step] = []

    def run(self) -> Sliced[list[Step] | None]:
        """The steps of a win, if there is one."""
        return self.steps if (yield from self._assume(self.given)) == WON else None

    def _assume(self, constraints: int) -> Sliced[int]:
        """Find a win that keeps the constraints, or else tell which of them conflict."""
        constraints, inferred, conflict = self._propagate(constraints)
        yield None
        if conflict is None:
            conflict = yield from self._try(constraints)
            if conflict == WON:
                return WON
            self._learn(conflict)
        for more, reason in reversed(inferred):
            if conflict & more:
                conflict = conflict & ~more | reason
        return conflict

    def _propagate(self, constraints: int) -> tuple[int, list[tuple[int, int]], int | None]:
        """Where all but one of a nogood's constraints hold, a win must break the last. Returns the
        constraints so extended, the new ones with their reasons, and any nogood that they defy."""
        lacking = ~constraints
        near = [nogood for nogood in self.nogoods if (nogood & lacking).bit_count() < 3]
        inferred: list[tuple[int, int]] = []
        while True:
            before = constraints
            for nogood in near:
                if not (last := nogood & ~constraints):
                    return constraints, inferred, nogood
                if more := self.otherwise.get(last, 0) & ~constraints:
                    constraints |= more
                    inferred.append((more, nogood ^ last))
            if constraints == before:
                return constraints, inferred, None

    def _try(self, constraints: int) -> Sliced[int]:
        game = Relaxation(self.layout, self.numbering.meaning, constraints)
        if (conflict := (yield from self.talon.solve(game))) != WON:
            return conflict
        replay = self.replay(game)
        yield from replay.run(self.talon.order)
        if not replay.violations:
            self.steps = replay.steps
            return WON
        violation = max(replay.violations, key=self._activity)
        del game, replay  # Or every level of the search would hold on to their tables.
        if len(self.numbering.bits) > CONSTRAINTS:
            self._forget(constraints)
        if len(violation) == 2:
            self._note_either(*map(self.numbering.bits_of, violation))
        conflict = 0
        for choice in violation:
            more = self.numbering.bits_of(choice)
            found = yield from self._assume(constraints | more)
            # A loss that owes nothing to the new constraints would recur under the other choices.
            if found == WON or not found & ~constraints:
                return found
            conflict |= found & constraints
        return conflict

    def _note_either(self, first: int, second: int) -> None:
        for broken, kept in ((first, second), (second, first)):
            for bit in each(broken):
                self.otherwise[bit] = self.otherwise.get(bit, 0) | kept

    def _activity(self, violation: Violation) -> float:
        """Violations whose constraints figure in recent losses lead to the next loss soonest."""
        return sum(self.activity.get(choice[0], 0.0) for choice in violation)

    def _learn(self, conflict: int) -> None:
        conflict &= ~self.given
        self.nogoods.append(conflict)
        for bit in each(conflict):
            constraint = self.numbering.meaning[bit]
            self.activity[constraint] = self.activity.get(constraint, 0.0) + self.weight
        self.weight *= RECENCY
        if self.weight > 1e100:
            self.activity = {key: much / self.weight for key, much in self.activity.items()}
            self.weight = 1.0

    def _forget(self, constraints: int) -> None:
        """Free the bits of all constraints but these, and drop whatever may mention them."""
        self.numbering.keep(constraints)
        for table in (self.nogoods, self.otherwise, self.activity, self.talon.losing):
            table.clear()
