"""The cost of each counted hand, worked out in spare time and kept for the statistics."""

from collections import deque
from collections.abc import Iterator
from itertools import product

from retro.app.savefile import SaveFile
from retro.formats.save import Save, costs_key
from retro.machine.effects import Effect, Scored
from retro.machine.hand import AnyHand
from retro.machine.state import Progress
from retro.machine.table import RECENT, AnyTable
from retro.rules.cards import Deal
from retro.ui.game import Games


class Costs:
    def __init__(self, games: Games, file: SaveFile) -> None:
        self._games = games
        self._file = file
        self._waiting: deque[Iterator[None]] = deque()  # The work on each hand, oldest first.

    def note(self, before: Progress, after: Progress, effects: tuple[Effect, ...]) -> None:
        """Queue each hand that a step has counted. A hinted hand's cost says nothing of skill."""
        deals = [effect.deal for effect in effects if isinstance(effect, Scored)]
        for deal, game in product(deals, after.tables):
            table = after.tables[game]
            if table is before.tables[game] or not self._games[game].has_solver:
                continue
            hand = _counted_hand(deal, before.tables[game], table)
            if hand and not hand.hinted:
                self._waiting.append(self._working_out(game, hand))

    def work(self) -> Iterator[None] | None:
        """The work that is waiting, if any. It goes on from wherever it was left."""
        return self._working() if self._waiting else None

    def _working(self) -> Iterator[None]:
        while self._waiting:
            # Not `yield from`, which would end the hand's work when this generator is dropped.
            if next(self._waiting[0], "done") == "done":
                self._waiting.popleft()
            yield

    def _working_out(self, game: str, hand: AnyHand) -> Iterator[None]:
        """Review a hand, and add its cost to the save."""
        judge = self._games[game].solver.judge
        points = 0
        for review in judge.review(hand, ended=True):
            if review:
                points = judge.points(review.cost)
            yield
        self._file.change(lambda save: _with_cost(save, costs_key(game, hand.rules), points))


def _counted_hand(deal: Deal, before: AnyTable, after: AnyTable) -> AnyHand | None:
    """The own hand that has been counted: one that has just ended, or one that has been left."""
    ended = [after.hand] if after.hand and after.hand.over else []
    left = [hand for table in before.each_set for hand in table.unfinished]
    return next((hand for hand in (*ended, *left) if hand.deal == deal), None)


def _with_cost(save: Save, key: str, points: int) -> Save:
    recent = (*save.costs.get(key, ()), points)[-RECENT:]
    return save._replace(costs={**save.costs, key: recent})
