"""What a search has learned about the constraints. A set of them is an int, one bit each."""

from collections import deque

from retro.solver.klondike.constraints import Choice, Constraint, Violation
from retro.solver.klondike.layout import each

NOGOODS = 1500  # As many as a slice can look through.
RECENCY = 1.05  # How much more a nogood counts than the one before it.

Clause = tuple[int, ...]  # Every win keeps one of these sets.
Inference = tuple[int, int]  # Constraints that must hold, and those that are the reason.


class Learned:
    def __init__(self) -> None:
        self.bits: dict[Constraint, int] = {}
        self.meaning: dict[int, Constraint] = {}
        self.used = 0
        self.nogoods: deque[int] = deque(maxlen=NOGOODS)  # No win keeps the whole of one.
        self.clauses: dict[int, set[Clause]] = {}  # By each constraint in them.
        self.branchings = 0
        self.activity: dict[Constraint, float] = {}
        self.weight = 1.0
        self.refuted: dict[int, int] = {}  # By the latest propagation, each with its reason.

    def bits_of(self, choice: Choice) -> int:
        for constraint in choice:
            if constraint not in self.bits:
                bit = self.bits[constraint] = ~self.used & self.used + 1
                self.meaning[bit] = constraint
                self.used |= bit
        return sum(self.bits[constraint] for constraint in choice)

    def add_clause(self, violation: Violation) -> None:
        self.branchings += 1
        clause = tuple(map(self.bits_of, violation))
        for choice in clause:
            for bit in each(choice):
                self.clauses.setdefault(bit, set()).add(clause)

    def add_nogood(self, conflict: int) -> None:
        self.nogoods.append(conflict)
        for bit in each(conflict):
            constraint = self.meaning[bit]
            self.activity[constraint] = self.activity.get(constraint, 0.0) + self.weight
        self.weight *= RECENCY
        if self.weight > 1e100:
            self.activity = {key: much / self.weight for key, much in self.activity.items()}
            self.weight = 1.0

    def forget(self, kept: int) -> None:
        """Free the bits of all constraints but those kept, and drop whatever may mention them."""
        for bit in each(self.used & ~kept):
            del self.bits[self.meaning.pop(bit)]
        self.used, self.branchings = kept, 0
        for table in (self.nogoods, self.clauses, self.activity):
            table.clear()

    def propagate(self, constraints: int) -> tuple[int, list[Inference], int | None]:
        """Where all but one of a nogood's constraints hold, the last is refuted. Where all but one
        of a clause's choices are refuted, the last holds. Returns the constraints so extended, the
        inferences in order, and any conflict."""
        lacking, before = ~constraints, None
        near = [nogood for nogood in self.nogoods if (nogood & lacking).bit_count() < 3]
        inferred: list[Inference] = []
        self.refuted, refuted = {}, 0
        while constraints != before:
            before = constraints
            for nogood in near:
                if not (last := nogood & ~constraints):
                    return constraints, inferred, nogood
                if last & (last - 1 | refuted):
                    continue
                refuted |= last
                self.refuted[last] = nogood ^ last
                for clause in self.clauses.get(last, ()):
                    left = [choice for choice in clause if not choice & refuted]
                    if not left:
                        return constraints, inferred, self._reason(clause, refuted)
                    if len(left) == 1 and (more := left[0] & ~constraints):
                        inferred.append((more, self._reason(clause, refuted)))
                        constraints |= more
        return constraints, inferred, None

    def _reason(self, clause: Clause, refuted: int) -> int:
        reason = 0
        for choice in clause:
            if bits := choice & refuted:
                reason |= self.refuted[bits & -bits]
        return reason

    def urgency(self, violation: Violation) -> tuple[float, ...]:
        """Forced choices go first. Then those whose constraints figure in recent conflicts, since
        they lead to the next one soonest."""
        firsts = [choice[0] for choice in violation]
        left = sum(self.bits.get(first) not in self.refuted for first in firsts)
        activity = sum(self.activity.get(first, 0.0) for first in firsts) / len(firsts)
        return -min(left, 2), activity, -left
