"""The cost of each counted hand, worked out in spare time and kept for the statistics.

The save lists the deals that are still to be done, so closing the game loses none.
"""

from collections.abc import Iterator
from typing import NamedTuple

from retro.app.records.session import Session
from retro.formats.save_content import HabitCosts, Save, costs_key
from retro.machine.hand import AnyHand
from retro.machine.table import RECENT
from retro.solver.answer import Sliced
from retro.ui.judge import Review

HABIT_HANDS = 20  # How many hands' habits are kept.


class HandCost(NamedTuple):
    key: str  # In the save.
    points: int
    habits: HabitCosts


class Costs:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._under_way: Iterator[None] | None = None

    def work(self) -> Iterator[None] | None:
        """A review to run in spare time: the one under way, or one of a deal with no cost yet."""
        session = self._session
        if self._under_way:
            return self._under_way
        if not session.recorder:
            return None  # The sitting has not begun, so nothing may be saved yet.
        if session.hands.waiting:
            return None  # The hand to review is read from the list, and may not be there yet.
        for game, deals in session.file.last_seen.uncosted.items():
            if deals:
                self._under_way = self._working_out(game, deals[0])
                break
        return self._under_way

    def _working_out(self, game: str, deal: int) -> Iterator[None]:
        """Save the cost of the own hand of a deal, and mark the deal as done. Only a coach tells
        cost from luck, and a hand that is missing or was hinted gets none."""
        has_coach = self._session.games[game].has_coach
        hand = self._session.hands.own_hand(game, deal) if has_coach else None
        cost = None
        if hand and not hand.hinted:
            cost = yield from self._cost(game, hand)
        self._session.file.change(lambda save: _costed(save, game, deal, cost))
        self._under_way = None

    def _cost(self, game: str, hand: AnyHand) -> Sliced[HandCost]:
        judge = self._session.games[game].solver.judge
        review = Review()
        for found in judge.review(hand, ended=True):
            review = found or review
            yield
        habits = {name.lower(): judge.points(cost) for name, cost in review.habit_costs.items()}
        return HandCost(costs_key(game, hand.rules), judge.points(review.cost), habits)


def _costed(save: Save, game: str, deal: int, cost: HandCost | None) -> Save:
    """The save with a deal taken off the waiting list, and any cost added to the recent ones."""
    waiting = save.uncosted.get(game, ())
    if deal not in waiting:  # Another copy has done it.
        return save
    still_waiting = tuple(other for other in waiting if other != deal)
    save = save._replace(uncosted={**save.uncosted, game: still_waiting})
    if not cost:
        return save
    costs = (*save.costs.get(cost.key, ()), cost.points)[-RECENT:]
    habits = (*save.habits.get(cost.key, ()), cost.habits)[-HABIT_HANDS:]
    return save._replace(
        costs={**save.costs, cost.key: costs}, habits={**save.habits, cost.key: habits}
    )
