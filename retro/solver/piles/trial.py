"""Tighten the loose game, a term at a time, until its win is real or no win is left."""

from collections import deque

from retro.solver.answer import Sliced
from retro.solver.piles.layout import Layout, each
from retro.solver.piles.loose import Loose
from retro.solver.piles.replay import Cheat, Replay, Step
from retro.solver.piles.talon import WON, Talon
from retro.solver.piles.terms import ONE_HOST, OTHERWISE, given

LESSONS = 1500  # As many as a slice can look through.
RECENCY = 1.05  # How much more a lesson counts than the one before it.


class Trial:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.talon, self.given = layout, Talon(layout), given(layout)
        self.lessons: deque[int] = deque(maxlen=LESSONS)  # No win keeps all the terms of one.
        self.suspicion: dict[int, float] = {}
        self.weight = 1.0
        self.steps: list[Step] = []  # The win, or else the longest real start of a loose one.
        self.won = False

    def run(self) -> Sliced[None]:
        self.won = (yield from self._assume(self.given)) == WON

    def _assume(self, terms: int) -> Sliced[int]:
        """Find a win that keeps the terms, or else tell which of them no win keeps together."""
        terms, inferred, blamed = self._infer(terms)
        yield None
        if blamed is None:
            blamed = yield from self._try(terms)
            if blamed == WON:
                return WON
            self._learn(blamed)
        for term, grounds in reversed(inferred):
            if blamed & term:
                blamed = blamed ^ term | grounds
        return blamed

    def _infer(self, terms: int) -> tuple[int, list[tuple[int, int]], int | None]:
        """Where all but one of a lesson's terms hold, a win must break the last. Returns the
        terms so extended, each new one with its grounds, and a lesson that they defy, if any."""
        lacking = ~terms
        near = [lesson for lesson in self.lessons if (lesson & lacking).bit_count() < 3]
        near += [lesson for lesson in ONE_HOST if lesson & terms]
        inferred: list[tuple[int, int]] = []
        while True:
            before = terms
            for lesson in near:
                if not (last := lesson & ~terms):
                    return terms, inferred, lesson
                if (other := OTHERWISE.get(last)) and not other & terms:
                    terms |= other
                    inferred.append((other, lesson ^ last))
            if terms == before:
                return terms, inferred, None

    def _try(self, terms: int) -> Sliced[int]:
        game = Loose(self.layout, terms)
        if (blamed := (yield from self.talon.solve(game))) != WON:
            return blamed
        replay = Replay(game)
        yield from replay.run(self.talon.order)
        if not replay.cheats or len(replay.steps) > len(self.steps):
            self.steps = replay.steps
        if not replay.cheats:
            return WON
        cheat = max(replay.cheats, key=self._suspect)
        del game, replay  # Or every level of the search would hold on to their tables.
        blamed = 0
        for more in cheat:
            found = yield from self._assume(terms | more)
            # A loss that owes nothing to the new terms would recur under the other choices.
            if found == WON or not found & ~terms:
                return found
            blamed |= found & ~more
        return blamed

    def _suspect(self, cheat: Cheat) -> float:
        """Cheats whose terms figure in recent losses lead to the next loss soonest."""
        return sum(self.suspicion.get(terms, 0.0) for terms in cheat)

    def _learn(self, blamed: int) -> None:
        blamed &= ~self.given
        self.lessons.append(blamed)
        for term in each(blamed):
            self.suspicion[term] = self.suspicion.get(term, 0.0) + self.weight
        self.weight *= RECENCY
        if self.weight > 1e100:
            self.suspicion = {term: much / self.weight for term, much in self.suspicion.items()}
            self.weight = 1.0
