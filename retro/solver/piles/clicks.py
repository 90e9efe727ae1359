"""From the search's steps to a player's clicks, each one played by the game's own rules."""

from collections.abc import Iterator, Sequence

from retro.rules.cards import KING, Card, rank
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    TABLEAU,
    TALON,
    Move,
    Pile,
    Position,
    builds_on,
    goes_home,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.piles.layout import BIT, CARD
from retro.solver.piles.replay import GAP, HOME, Step

Line = tuple[Move, ...]


class Hand:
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
    hand, done = Hand(position), 0
    put_off: list[Step] = []
    hand.turn_up()
    for at, (bit, to) in enumerate(steps):
        yield None
        hosts = {host for _, host in (*put_off, *steps[at:])}
        while spare := hand.spare(hosts):  # First, as a person would.
            done |= BIT[hand.position.unit(spare)[-1]]
            hand.click(spare, FOUNDATION)
            hand.turn_up()
        if bit & done:
            continue
        if to == GAP and all(pile.up for _, pile in hand.piles()):
            base, host = next(step for step in put_off if not step[0] & done)
            put_off.remove((base, host))
            hand.click(hand.fetch(CARD[base]), hand.fetch(CARD[host]))
        card = CARD[bit]
        source = hand.fetch(card)
        alone = hand.position.unit(source)[-1] == card
        if to != HOME and alone and goes_home(card, hand.position) and bit not in hosts:
            to = HOME
        if to == HOME:
            done |= bit
            hand.click(source, FOUNDATION)
        elif to == GAP:
            hand.click(source, next(place for place, pile in hand.piles() if not pile.up))
        elif source != TALON and not hand.position.pile(source).down:
            put_off.append((bit, to))
        else:
            hand.click(source, hand.fetch(CARD[to]))
        hand.turn_up()
    return tuple(hand.line), hand.position


def first_progress(position: Position) -> Line:
    """A short line that turns a card, sends one home or takes one off the talon, if any does."""
    hand = Hand(position)
    hand.turn_up()
    if hand.line:
        return tuple(hand.line)
    tops = [top for _, top in talon_tops(position)]
    covers = [pile.up[0] for pile in position.tableau if pile.down]
    plays = [(p.up[-1], FOUNDATION) for _, p in hand.piles() if p.up]
    plays += [(card, place) for card in covers for place in TABLEAU]
    plays += [(card, place) for place in (FOUNDATION, *TABLEAU) for card in tops]
    for card, to in plays:
        if goes_home(card, position) if to == FOUNDATION else builds_on(card, position.pile(to)):
            hand.click(hand.fetch(card), to)
            hand.turn_up()
            return tuple(hand.line)
    if any(rank(card) == KING for card in covers + tops):
        for source, run in hand.piles():
            for to, pile in hand.piles():
                if run.up and pile.up and builds_on(run.up[0], pile):
                    return Move(source, to), *first_progress(play(position, Move(source, to)))
    return ()
