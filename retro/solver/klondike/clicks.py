"""From the search's steps to a player's clicks, each one played by the game's own rules."""

from collections.abc import Iterator, Sequence

from retro.rules.cards import SUITS, Card, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Line,
    Move,
    Pile,
    Position,
    goes_home,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.klondike.layout import BIT, CARD, GAP, HOME, UP_TO, Step


class Player:
    """A position, and the clicks that led to it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.line: list[Move] = []
        self._turn_up()

    def piles(self) -> Iterator[tuple[str, Pile]]:
        return zip(TABLEAU, self.position.tableau, strict=True)

    def take(self, bit: int, to: int) -> None:
        """Take a step, and turn any card that it uncovers."""
        source = self._fetch(CARD[bit])
        if to == GAP:
            self._click(source, next(place for place, pile in self.piles() if not pile.up))
        else:
            self._click(source, FOUNDATION if to == HOME else self._fetch(CARD[to]))
        self._turn_up()

    def _click(self, source: str, to: str) -> None:
        self.position = play(self.position, Move(source, to))
        self.line.append(Move(source, to))

    def _turn_up(self) -> None:
        for place, pile in self.piles():
            if pile.down and not pile.up:
                self._click(place, place)

    def _fetch(self, card: Card) -> str:
        """Where a card is, after dealing to it if need be."""
        for place, pile in self.piles():
            if card in pile.up:
                return place
        if card not in self.position.stock + self.position.talon:
            return FOUNDATIONS[SUITS.index(suit(card))]
        for _ in range(next(clicks for clicks, top in talon_tops(self.position) if top == card)):
            self._click(*DEAL)
        return TALON


def clicks(position: Position, steps: Sequence[Step]) -> Sliced[Line]:
    """Play the steps of a win, less the needless ones: a card that can go home and will host no
    other goes there, and a pile is emptied only when a king has no other gap."""
    player, done = Player(position), 0
    put_off: dict[int, int] = {}
    later = [0]  # The hosts of each step and of those after it, last first.
    for _, to in reversed(steps):
        later.append(later[-1] | max(to, 0))

    def spare(card: Card) -> bool:
        hosts = later[-1] | sum(put_off.values())
        return goes_home(card, player.position) and not UP_TO[BIT[card]] & hosts

    def send_spares() -> Sliced[None]:
        nonlocal done
        while top := next(
            (BIT[up[-1]] for _, up in player.position.tableau if up and spare(up[-1])), 0
        ):
            done |= UP_TO[top]
            put_off.pop(top, None)
            player.take(top, HOME)
            yield None

    for bit, to in steps:
        yield from send_spares()  # First, as a person would.
        later.pop()
        put_off.pop(bit, None)
        card, piles = CARD[bit], player.position.tableau
        if bit & done:
            continue
        if to != HOME and any(up[:1] == (card,) for down, up in piles if not down):
            if to != GAP:
                put_off[bit] = to
            continue
        if not any(card in up[:-1] for _, up in piles) and spare(card):
            done, to = done | UP_TO[bit], HOME
        if to == GAP and all(up for _, up in piles):
            base = next(iter(put_off))
            player.take(base, put_off.pop(base))
        player.take(bit, to)
        yield None
    yield from send_spares()
    assert player.position.won
    return tuple(player.line)
