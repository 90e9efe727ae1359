"""What a search has learned about the constraints, each of which it gives a bit.

It keeps each violation as a clause, and each conflict as a nogood. A constraint is refuted if
assuming it too would complete a nogood, and inferred if it belongs to the only choice of a clause
that is not refuted. Its activity is how often, and how lately, it has been in a nogood.
"""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from retro.solver.klondike.card_sets import each, lowest
from retro.solver.klondike.constraints import Choice, Constraint, ConstraintSet, Violation

NOGOODS = 1500  # As many as a slice can look through.
MOST_LACKING = 2  # Propagation passes over a nogood that lacks more of its constraints.
RECENCY = 1.05  # How much more a nogood counts than the one before it.
SEVERAL = 2  # Violations with so many choices left, or more, are ranked by activity first.
HEAVIEST = 1e100  # Weights are scaled down here, far short of overflowing.

Clause = tuple[ConstraintSet, ...]  # Every win keeps one of these choices.


class Inference(NamedTuple):
    inferred: ConstraintSet
    reason: ConstraintSet


class Propagation:
    """All that follows from a set of constraints, by the nogoods and the clauses."""

    def __init__(self, constraints: ConstraintSet, clauses: Mapping[int, set[Clause]]) -> None:
        self.constraints = constraints  # With those that are inferred.
        self.conflict: ConstraintSet | None = None
        self.refuted: ConstraintSet = 0
        self._refuted_by: dict[int, ConstraintSet] = {}
        self._inferences: list[Inference] = []
        self._clauses = clauses

    def run(self, nogoods: list[ConstraintSet]) -> None:
        """Go through the nogoods until there is a conflict, or nothing more is inferred."""
        before = None
        while self.conflict is None and self.constraints != before:
            before = self.constraints
            self._apply(nogoods)

    def traced_back(self, conflict: ConstraintSet) -> ConstraintSet:
        """The conflict, with each inferred constraint replaced by those that it follows from."""
        for inferred, reason in reversed(self._inferences):
            if conflict & inferred:
                conflict = (conflict & ~inferred) | reason
        return conflict

    def _apply(self, nogoods: list[ConstraintSet]) -> None:
        """Check each nogood against the constraints. If they include all of it, that is the
        conflict. If they include all but one of its constraints, refute that one."""
        for nogood in nogoods:
            lacking = nogood & ~self.constraints
            if not lacking:
                self.conflict = nogood
                return
            if lacking.bit_count() == 1 and not lacking & self.refuted:
                self._refute(lacking, reason=nogood ^ lacking)
                if self.conflict is not None:
                    return

    def _refute(self, bit: int, reason: ConstraintSet) -> None:
        """Rule a constraint out. A clause that this leaves with no choice is a conflict, and where
        it leaves one choice, that one is inferred."""
        self.refuted |= bit
        self._refuted_by[bit] = reason
        for clause in self._clauses.get(bit, ()):
            open_choices = [choice for choice in clause if not choice & self.refuted]
            if not open_choices:
                self.conflict = self._why_narrowed(clause)
                return
            inferred = open_choices[0] & ~self.constraints
            if len(open_choices) == 1 and inferred:
                self._inferences.append(Inference(inferred, self._why_narrowed(clause)))
                self.constraints |= inferred

    def _why_narrowed(self, clause: Clause) -> ConstraintSet:
        """The constraints that rule out the clause's refuted choices."""
        reason = 0
        for choice in clause:
            if choice & self.refuted:
                reason |= self._refuted_by[lowest(choice & self.refuted)]
        return reason


class Learned:
    def __init__(self) -> None:
        self.meaning: dict[int, Constraint] = {}  # Of each bit.
        self.branchings = 0
        self._bits: dict[Constraint, int] = {}
        self._used: ConstraintSet = 0
        self._nogoods: deque[ConstraintSet] = deque(maxlen=NOGOODS)  # No win keeps all of one.
        self._clauses: dict[int, set[Clause]] = {}  # By each constraint in them.
        self._activity: dict[Constraint, float] = {}  # How much it has figured in nogoods.
        self._weight = 1.0  # The activity that the next nogood adds. Later ones add more.
        self._refuted: ConstraintSet = 0  # By the latest propagation.

    def bits_of(self, choice: Choice) -> ConstraintSet:
        """The choice as a set of bits. A new constraint gets the lowest bit that is free."""
        for constraint in choice:
            if constraint not in self._bits:
                bit = lowest(~self._used)
                self._bits[constraint] = bit
                self.meaning[bit] = constraint
                self._used |= bit
        return sum(self._bits[constraint] for constraint in choice)

    def add_clause(self, violation: Violation) -> None:
        """Remember that every win keeps one of the violation's choices."""
        self.branchings += 1
        clause = tuple(self.bits_of(choice) for choice in violation)
        for choice in clause:
            for bit in each(choice):
                self._clauses.setdefault(bit, set()).add(clause)

    def add_nogood(self, conflict: ConstraintSet) -> None:
        """Remember that no win keeps all of these constraints, and raise their activity."""
        self._nogoods.append(conflict)
        for bit in each(conflict):
            constraint = self.meaning[bit]
            self._activity[constraint] = self._activity.get(constraint, 0.0) + self._weight
        self._weight *= RECENCY
        if self._weight > HEAVIEST:
            for constraint in self._activity:
                self._activity[constraint] /= self._weight
            self._weight = 1.0

    def forget(self, kept: ConstraintSet) -> None:
        """Free the bits of all constraints but those kept, and drop whatever may mention them."""
        for bit in each(self._used & ~kept):
            constraint = self.meaning.pop(bit)
            del self._bits[constraint]
        self._used = kept
        self.branchings = 0
        self._nogoods.clear()
        self._clauses.clear()
        self._activity.clear()

    def propagate(self, constraints: ConstraintSet) -> Propagation:
        """What follows from these constraints, by the nogoods that they nearly complete."""
        others = ~constraints
        near = [nogood for nogood in self._nogoods if (nogood & others).bit_count() <= MOST_LACKING]
        propagation = Propagation(constraints, self._clauses)
        propagation.run(near)
        self._refuted = propagation.refuted
        return propagation

    def urgency(self, violation: Violation) -> tuple[int, float, int]:
        """A sort key that is greatest for the violation to branch on first.

        Violations with every choice refuted rank highest, and then those with one choice left. Ties
        go to the highest mean activity, and then to the fewest choices left. A choice is judged by
        its first constraint.
        """
        firsts = [choice[0] for choice in violation]
        still_open = [first for first in firsts if not self._bits.get(first, 0) & self._refuted]
        activity = sum(self._activity.get(first, 0.0) for first in firsts) / len(firsts)
        open_count = min(len(still_open), SEVERAL)  # Two or more rank alike.
        return -open_count, activity, -len(still_open)
