"""The one choice left in the loose game: the order in which to take the talon's cards.

Taking any card that dealing brings to the top counts as one move.
"""

from retro.solver.answer import Sliced
from retro.solver.piles.layout import ALL, Layout, each
from retro.solver.piles.loose import Loose, Table
from retro.solver.piles.terms import FIELD

WON = -1  # A search returns this, or else the terms to blame for the loss.
FRONTS = (8, 16, 24)  # How many cards obey the dealing in threes, in ever stricter searches.
REMEMBERED = 20_000  # Few enough to grow or to free within a slice.
SLICE = 10


def tops(cards: tuple[int, ...], dealt: int) -> tuple[int, ...]:
    """The cards that dealing brings to the top, soonest first, some of them twice."""
    if dealt % 3:
        return cards[dealt - 1 :: 3] + cards[-1:] + cards[2::3]
    return cards[dealt - 1 if dealt else 2 :: 3] + cards[-1:] + cards[2:dealt:3]


class Talon:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.start = layout.bases, layout.shown, layout.home
        self.cards = sum(layout.talon)
        self.fronts = [sum(layout.talon[:size]) for size in FRONTS]
        self.order: list[int] = []  # Of the latest win, which the next search tries first.
        self.turn = dict.fromkeys(layout.talon, 0)
        # The cards left decide the table. For each set of them: the first takes that lose, with
        # the terms to blame in the bits above, and a first take that wins under the present terms.
        self.losing: dict[int, int] = {}
        self.winning: dict[int, int] = {}
        self.visits = 0

    def solve(self, game: Loose) -> Sliced[int]:
        if (blamed := self._unstacked(game)) != WON:
            return (yield from self._acquit(blamed))
        self.winning.clear()
        self.order.clear()
        talon, dealt, strictest = self.layout.talon, self.layout.dealt, len(FRONTS) - 1
        blamed = yield from self._take(game, self.start, talon, dealt, strictest)
        self.order.reverse()
        self.turn.update({card: turn for turn, card in enumerate(self.order)})
        return blamed

    def _unstacked(self, game: Loose) -> int:
        """Play with the whole talon at hand."""
        table, _ = game.settle(self.start, self.cards)
        return WON if table[2] == ALL else game.blame(table, self.cards & ~table[1])

    def _acquit(self, blamed: int) -> Sliced[int]:
        """Drop each term without which the game is still lost with the whole talon at hand."""
        for term in each(blamed):
            if term & blamed:
                yield None
                fewer = self._unstacked(Loose(self.layout, blamed ^ term))
                blamed = blamed if fewer == WON else fewer
        return blamed

    def _take(
        self, game: Loose, table: Table, cards: tuple[int, ...], dealt: int, level: int
    ) -> Sliced[int]:
        """Search with `cards` dealt in threes, and those behind the level's front at hand."""
        self.visits += 1
        if not self.visits % SLICE:
            yield None
        front = self.fronts[level]
        key = (front & ~table[1]) << 2 | level
        choices = tops(cards, dealt)
        untried = reach = sum(set(choices))
        if reach & self.winning.get(key, 0):
            return WON
        # What follows a take does not depend on how the card was reached.
        blamed, lost = divmod(self.losing.get(key, 0), 1 << FIELD)
        if blamed & ~game.terms:
            blamed = lost = 0
        elif lost and not (untried := reach & ~lost):
            return blamed

        free = self.cards ^ front
        table, playable = game.settle(table, free)
        bases, shown, home = table
        if home == ALL:
            return WON
        doubted = False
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
            blamed |= found
            if level and not doubted and untried & playable:
                doubted = True
                if (found := (yield from self._doubt(game, table, cards, dealt, level))) != WON:
                    self._lost(key, reach, found)
                    return found
        blamed |= game.blame(table, untried | free & ~shown)
        self._lost(key, reach | lost, blamed)
        return blamed

    def _doubt(
        self, game: Loose, table: Table, cards: tuple[int, ...], dealt: int, level: int
    ) -> Sliced[int]:
        """Look for a loss in the front of the talon alone. Taking a card from behind the front
        shifts no card in it, so having those at hand loses nothing, and the search is smaller."""
        for looser in range(level):
            size = (self.fronts[looser] & ~table[1]).bit_count()
            found = yield from self._take(game, table, cards[:size], min(dealt, size), looser)
            if found != WON:
                return found
        return WON

    def _won(self, key: int, card: int, level: int) -> None:
        if level == len(FRONTS) - 1:
            self.order.append(card)
        else:
            _remember(self.winning, key, card)

    def _lost(self, key: int, takes: int, blamed: int) -> None:
        _remember(self.losing, key, blamed << FIELD | takes)


def _remember(memory: dict[int, int], key: int, value: int) -> None:
    if len(memory) >= REMEMBERED:
        memory.clear()
    memory[key] = value
