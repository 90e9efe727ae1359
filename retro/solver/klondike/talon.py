"""The one choice left in the loose game: the order in which to take the talon's cards.

Taking any card that dealing brings to the top counts as one move.
"""

from random import Random

from retro.solver.answer import Sliced
from retro.solver.klondike.layout import ALL, FIELD, Layout, each
from retro.solver.klondike.relaxation import Relaxation, State

WON, RESTART = -1, -2  # A search returns one of these, or the constraints that caused its loss.
FRONTS = (8, 16, 52)  # How many cards obey the dealing in threes, in ever stricter searches.
REMEMBERED = 20_000  # Few enough to grow or to free within a slice.
SLICE = 10


def tops(cards: tuple[int, ...], dealt: int) -> tuple[int, ...]:
    """The cards that dealing brings to the top, soonest first, some of them twice."""
    if dealt % 3:
        return cards[dealt - 1 :: 3] + cards[-1:] + cards[2::3]
    return cards[dealt - 1 if dealt else 2 :: 3] + cards[-1:] + cards[2:dealt:3]


class TalonSearch:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.start = layout.bases, layout.shown, layout.home
        self.cards = sum(layout.talon)
        self.fronts = [sum(layout.talon[:size]) for size in FRONTS]
        self.order: list[int] = []  # Of the latest win, which the next search tries first.
        self.turn: dict[int, float] = dict.fromkeys(layout.talon, 0)
        self.chance = Random(0).random
        # The cards left decide the state. For each set of them: the first takes that lose, with
        # their conflict in the bits above, and a first take that wins under these constraints.
        self.losing: dict[int, int] = {}
        self.winning: dict[int, int] = {}
        self.visits = 0

    def solve(self, game: Relaxation, patience: int) -> Sliced[int]:
        """After `patience` slices, give up, and try the cards in another order next time."""
        if (conflict := self._unstacked(game)) != WON:
            return (yield from self._minimise(game, conflict))
        if self.layout.rules.draw == 1:  # The whole talon is at hand indeed.
            return WON
        self.winning.clear()
        self.order.clear()
        talon, dealt, strictest = self.layout.talon, self.layout.dealt, len(FRONTS) - 1
        takes = self._take(game, self.start, talon, dealt, strictest)
        try:
            for _ in range(patience):
                yield next(takes)
        except StopIteration as end:
            self.order.reverse()
            self.turn.update({card: turn for turn, card in enumerate(self.order)})
            return int(end.value)
        self.turn = {card: self.chance() for card in talon}
        return RESTART

    def _unstacked(self, game: Relaxation) -> int:
        """Play with the whole talon at hand."""
        state, _ = game.settle(self.start, self.cards)
        return WON if state[2] == ALL else game.explain(state, self.cards & ~state[1])

    def _minimise(self, game: Relaxation, conflict: int) -> Sliced[int]:
        """Drop each constraint that the loss with the whole talon at hand does not need."""
        for constraint in each(conflict):
            if constraint & conflict:
                yield None
                fewer = self._unstacked(game.under(conflict ^ constraint))
                conflict = conflict if fewer == WON else fewer
        return conflict

    def _take(
        self, game: Relaxation, state: State, cards: tuple[int, ...], dealt: int, level: int
    ) -> Sliced[int]:
        """Search with `cards` dealt in threes, and those behind the level's front at hand."""
        self.visits += 1
        if not self.visits % SLICE:
            yield None
        front = self.fronts[level]
        key = (front & ~state[1]) << 2 | level
        choices = tops(cards, dealt)
        untried = reach = sum(set(choices))
        if reach & self.winning.get(key, 0):
            return WON
        # What follows a take does not depend on how the card was reached.
        conflict, lost = divmod(self.losing.get(key, 0), 1 << FIELD)
        if conflict & ~game.constraints:
            conflict = lost = 0
        elif lost and not (untried := reach & ~lost):
            return conflict

        free = self.cards ^ front
        state, playable = game.settle(state, free)
        bases, shown, home = state
        if home == ALL:
            return WON
        front_tried = False
        for card in sorted([c for c in choices if c & playable], key=self.turn.__getitem__):
            if not card & untried:
                continue
            untried ^= card
            at = cards.index(card)
            rest = cards[:at] + cards[at + 1 :]
            found = yield from self._take(game, (bases, shown | card, home), rest, at, level)
            if found == WON:
                self._won(key, card, level)
                return WON
            conflict |= found
            if level and not front_tried and untried & playable:
                front_tried = True
                found = yield from self._refute_front(game, state, cards, dealt, level)
                if found != WON:
                    self._lost(key, reach, found)
                    return found
        conflict |= game.explain(state, untried | free & ~shown)
        self._lost(key, reach | lost, conflict)
        return conflict

    def _refute_front(
        self, game: Relaxation, state: State, cards: tuple[int, ...], dealt: int, level: int
    ) -> Sliced[int]:
        """Look for a loss in the front of the talon alone. Taking a card from behind the front
        shifts no card in it, so having those at hand loses nothing, and the search is smaller."""
        for looser in range(level):
            size = (self.fronts[looser] & ~state[1]).bit_count()
            found = yield from self._take(game, state, cards[:size], min(dealt, size), looser)
            if found != WON:
                return found
        return WON

    def _won(self, key: int, card: int, level: int) -> None:
        if level == len(FRONTS) - 1:
            self.order.append(card)
        else:
            _remember(self.winning, key, card)

    def _lost(self, key: int, takes: int, conflict: int) -> None:
        _remember(self.losing, key, conflict << FIELD | takes)


def _remember(memory: dict[int, int], key: int, value: int) -> None:
    if len(memory) >= REMEMBERED:
        memory.clear()
    memory[key] = value
