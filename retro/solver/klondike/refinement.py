"""Abstraction refinement: constrain the relaxation until its win is real or no win is left."""

from collections import deque

from retro.solver.answer import Sliced
from retro.solver.klondike.constraints import ONE_HOST, OTHERWISE, given
from retro.solver.klondike.layout import Layout, each
from retro.solver.klondike.relaxation import Relaxation
from retro.solver.klondike.replay import Replay, Step, Violation
from retro.solver.klondike.talon import WON, TalonSearch

NOGOODS = 1500  # As many as a slice can look through.
RECENCY = 1.05  # How much more a nogood counts than the one before it.


class Refinement:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.talon, self.given = layout, TalonSearch(layout), given(layout)
        self.nogoods: deque[int] = deque(maxlen=NOGOODS)  # No win keeps all the constraints of one.
        self.activity: dict[int, float] = {}
        self.weight = 1.0
        self.steps: list[Step] = []  # The win, or else the longest real start of a loose one.
        self.won = False

    def run(self) -> Sliced[None]:
        self.won = (yield from self._assume(self.given)) == WON

    def _assume(self, constraints: int) -> Sliced[int]:
        """Find a win that keeps the constraints, or else tell which of them conflict."""
        constraints, inferred, conflict = self._propagate(constraints)
        yield None
        if conflict is None:
            conflict = yield from self._try(constraints)
            if conflict == WON:
                return WON
            self._learn(conflict)
        for constraint, reason in reversed(inferred):
            if conflict & constraint:
                conflict = conflict ^ constraint | reason
        return conflict

    def _propagate(self, constraints: int) -> tuple[int, list[tuple[int, int]], int | None]:
        """Where all but one of a nogood's constraints hold, a win must break the last. Returns the
        constraints so extended, each new one with its reason, and any nogood that they defy."""
        lacking = ~constraints
        near = [nogood for nogood in self.nogoods if (nogood & lacking).bit_count() < 3]
        near += [nogood for nogood in ONE_HOST if nogood & constraints]
        inferred: list[tuple[int, int]] = []
        while True:
            before = constraints
            for nogood in near:
                if not (last := nogood & ~constraints):
                    return constraints, inferred, nogood
                if (other := OTHERWISE.get(last)) and not other & constraints:
                    constraints |= other
                    inferred.append((other, nogood ^ last))
            if constraints == before:
                return constraints, inferred, None

    def _try(self, constraints: int) -> Sliced[int]:
        game = Relaxation(self.layout, constraints)
        if (conflict := (yield from self.talon.solve(game))) != WON:
            return conflict
        replay = Replay(game)
        yield from replay.run(self.talon.order)
        if not replay.violations or len(replay.steps) > len(self.steps):
            self.steps = replay.steps
        if not replay.violations:
            return WON
        violation = max(replay.violations, key=self._activity)
        del game, replay  # Or every level of the search would hold on to their tables.
        conflict = 0
        for more in violation:
            found = yield from self._assume(constraints | more)
            # A loss that owes nothing to the new constraints would recur under the other choices.
            if found == WON or not found & ~constraints:
                return found
            conflict |= found & ~more
        return conflict

    def _activity(self, violation: Violation) -> float:
        """Violations whose constraints figure in recent losses lead to the next loss soonest."""
        return sum(self.activity.get(constraints, 0.0) for constraints in violation)

    def _learn(self, conflict: int) -> None:
        conflict &= ~self.given
        self.nogoods.append(conflict)
        for constraint in each(conflict):
            self.activity[constraint] = self.activity.get(constraint, 0.0) + self.weight
        self.weight *= RECENCY
        if self.weight > 1e100:
            self.activity = {
                constraint: much / self.weight for constraint, much in self.activity.items()
            }
            self.weight = 1.0
