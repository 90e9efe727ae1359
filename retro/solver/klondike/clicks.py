"""From the search's steps to a player's clicks, each one played by the game's own rules."""

from collections.abc import Iterator, Sequence

from retro.rules.cards import Card
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    TABLEAU,
    TALON,
    Move,
    Pile,
    Position,
    goes_home,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.klondike.layout import BIT, CARD
from retro.solver.klondike.replay import GAP, HOME, Step

Line = tuple[Move, ...]


class Player:
    """A position, and the clicks that led to it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.line: list[Move] = []

    def click(self, source: str, to: str) -> None:
        self.position = play(self.position, Move(source, to))
        self.line.append(Move(source, to))

    def piles(self) -> Iterator[tuple[str, Pile]]:
        return zip(TABLEAU, self.position.tableau, strict=True)

    def turn_up(self) -> None:
        for place, pile in self.piles():
            if pile.down and not pile.up:
                self.click(place, place)

    def spare(self, hosts: set[int]) -> str | None:
        """A pile whose top card can go home, and is not one of those still to be built on."""
        tops = ((place, pile.up[-1]) for place, pile in self.piles() if pile.up)
        return next(
            (at for at, top in tops if goes_home(top, self.position) and BIT[top] not in hosts),
            None,
        )

    def fetch(self, card: Card) -> str:
        """Where a card is, after dealing to it if need be."""
        for place, pile in self.piles():
            if card in pile.up:
                return place
        clicks = next(clicks for clicks, top in talon_tops(self.position) if top == card)
        for _ in range(clicks):
            self.click(*DEAL)
        return TALON


def clicks(position: Position, steps: Sequence[Step]) -> Sliced[tuple[Line, Position]]:
    """Play the steps, less the needless ones: a card that can go home and will host no other
    goes there, and a pile is emptied only when a king has no other gap."""
    player, done = Player(position), 0
    put_off: list[Step] = []
    player.turn_up()
    for at, (bit, to) in enumerate(steps):
        yield None
        hosts = {host for _, host in (*put_off, *steps[at:])}
        while spare := player.spare(hosts):  # First, as a person would.
            done |= BIT[player.position.unit(spare)[-1]]
            player.click(spare, FOUNDATION)
            player.turn_up()
        if bit & done:
            continue
        if to == GAP and all(pile.up for _, pile in player.piles()):
            base, host = next(step for step in put_off if not step[0] & done)
            put_off.remove((base, host))
            player.click(player.fetch(CARD[base]), player.fetch(CARD[host]))
        card = CARD[bit]
        source = player.fetch(card)
        alone = player.position.unit(source)[-1] == card
        if to != HOME and alone and goes_home(card, player.position) and bit not in hosts:
            to = HOME
        if to == HOME:
            done |= bit
            player.click(source, FOUNDATION)
        elif to == GAP:
            player.click(source, next(place for place, pile in player.piles() if not pile.up))
        elif source != TALON and not player.position.pile(source).down:
            put_off.append((bit, to))
        else:
            player.click(source, player.fetch(CARD[to]))
        player.turn_up()
    return tuple(player.line), player.position
