"""The cost of each counted hand, worked out in spare time and kept for the statistics.

The save lists the deals that are still to be done, so closing the game loses none.

A hand's cost is what its moves gave up against best play, as the game's judge reviews it. Only the
player's own hands count, and not dailies or practice.
"""

from collections.abc import Iterator

from retro.app.session import Session
from retro.formats.save import Save, costs_key
from retro.machine.hand import AnyHand
from retro.machine.table import RECENT
from retro.solver.answer import Sliced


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
            return None  # The play has not begun, so nothing may be saved yet.
        if session.hands.waiting:
            return None  # The hand to review is read from the list, and may not be there yet.
        for game, deals in session.file.uncosted.items():
            if deals:
                self._under_way = self._working_out(game, deals[0])
                break
        return self._under_way

    def _working_out(self, game: str, deal: int) -> Iterator[None]:
        """Review the player's hand of a deal, save its cost, and mark the deal as done. A hand that
        is missing or was hinted gets no cost."""
        hand = self._session.hands.own_hand(game, deal)
        new_costs = {}  # This hand's cost under its key in the save, or nothing.
        if hand and not hand.hinted and self._session.games[game].has_solver:
            points = yield from self._cost(game, hand)
            new_costs = {costs_key(game, hand.rules): points}
        self._session.file.change(lambda save: _costed(save, game, deal, new_costs))
        self._under_way = None

    def _cost(self, game: str, hand: AnyHand) -> Sliced[int]:
        """What a hand's moves cost in all, in points."""
        judge = self._session.games[game].solver.judge
        cost = 0.0
        for review in judge.review(hand, ended=True):
            if review:
                cost = review.cost
            yield
        return judge.points(cost)


def _costed(save: Save, game: str, deal: int, new_costs: dict[str, int]) -> Save:
    """The save with a deal taken off the waiting list, and its costs added to the recent ones. If
    the deal is no longer waiting, as when another running game has done it, the save is
    unchanged."""
    waiting = save.uncosted.get(game, ())
    if deal not in waiting:
        return save
    costs = dict(save.costs)
    for key, points in new_costs.items():
        costs[key] = (*costs.get(key, ()), points)[-RECENT:]
    still_waiting = tuple(other for other in waiting if other != deal)
    return save._replace(costs=costs, uncosted={**save.uncosted, game: still_waiting})
