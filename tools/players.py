"""Scripts that play Klondike as ordinary people do. Each takes a position, and gives its moves."""

from collections.abc import Callable, Iterator
from functools import reduce
from random import Random

from retro.rules.cards import KING, Refusal, rank
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Line,
    Move,
    Position,
    builds_on,
    goes_home,
    play,
    talon_tops,
)

CARELESS_MOVES = 600
EVERY_MOVE = [DEAL] + [
    Move(source, to) for source in (TALON, *TABLEAU, *FOUNDATIONS) for to in (*TABLEAU, FOUNDATION)
]

Player = Callable[[Position], Line]


def greedy(start: Position) -> Line:
    """Clears the deepest pile; else sends a card home; else plays the next stock card that fits."""

    def options(position: Position) -> list[Line]:
        piles = sorted(TABLEAU, key=lambda place: -len(position.pile(place).down))
        return [
            *turning(position, piles),
            *clearing(position, piles),
            *homeward(position, piles),
            *from_stock(position, piles),
        ]

    return taking_the_first(options, start)


def hasty(start: Position) -> Line:
    """Sends home all that can go; else clears the leftmost pile; else plays from the stock."""

    def options(position: Position) -> list[Line]:
        piles = list(TABLEAU)
        return [
            *turning(position, piles),
            *homeward(position, piles),
            *clearing(position, piles),
            *from_stock(position, piles),
        ]

    return taking_the_first(options, start)


def builder(start: Position) -> Line:
    """Likes long runs: plays the talon's card whenever it fits, before looking at the piles."""

    def options(position: Position) -> list[Line]:
        piles = list(reversed(TABLEAU))
        return [
            *turning(position, piles),
            *from_talon(position, piles),
            *clearing(position, piles),
            *homeward(position, piles),
            *from_stock(position, piles),
        ]

    return taking_the_first(options, start)


def casual(start: Position) -> Line:
    """Makes whichever useful move catches the eye, and deals only when none is in sight."""
    dice = Random(1)

    def options(position: Position) -> list[Line]:
        piles = dice.sample(TABLEAU, len(TABLEAU))
        in_sight = [
            *clearing(position, piles),
            *homeward(position, piles),
            *from_talon(position, piles),
        ]
        dice.shuffle(in_sight)
        return [*turning(position, piles), *in_sight, *from_stock(position, piles)]

    return taking_the_first(options, start)


ORDINARY: dict[str, Player] = {
    "greedy": greedy,
    "hasty": hasty,
    "builder": builder,
    "casual": casual,
}


def careless(position: Position, count: int = CARELESS_MOVES, seed: int = 1) -> Line:
    """The moves of a player who makes this many at random, if there are so many to make."""
    dice = Random(seed)
    line = []
    for _ in range(count):
        for move in dice.sample(EVERY_MOVE, len(EVERY_MOVE)):
            try:
                position = play(position, move)
            except Refusal:
                continue
            line.append(move)
            break
    return tuple(line)


def taking_the_first(options: Callable[[Position], list[Line]], position: Position) -> Line:
    """The moves of a player who always takes the first option, until there is none."""
    line: Line = ()
    while True:
        choices = options(position)
        if not choices:
            return line
        position = reduce(play, choices[0], position)
        line += choices[0]


def turning(position: Position, piles: list[str]) -> Iterator[Line]:
    """Each way to turn a card up. Here and below, `piles` is the order in which they are tried."""
    for place in piles:
        down, up = position.pile(place)
        if down and not up:
            yield (Move(place, place),)


def clearing(position: Position, piles: list[str]) -> Iterator[Line]:
    """Each way to move a whole run, unless it is a king's with nothing under it."""
    for place in piles:
        down, up = position.pile(place)
        if up and (down or rank(up[0]) != KING):
            yield from ((Move(place, to),) for to in hosts(up[0], position, piles))


def homeward(position: Position, piles: list[str]) -> Iterator[Line]:
    """Each way to send a pile's top card home."""
    for place in piles:
        up = position.pile(place).up
        if up and goes_home(up[-1], position):
            yield (Move(place, FOUNDATION),)


def from_stock(position: Position, piles: list[str]) -> Iterator[Line]:
    """Each way to deal to a card and play it, soonest first: home if it can go, else to a pile."""
    for clicks, card in talon_tops(position):
        places = [FOUNDATION] if goes_home(card, position) else hosts(card, position, piles)
        yield from ((DEAL,) * clicks + (Move(TALON, to),) for to in places)


def from_talon(position: Position, piles: list[str]) -> list[Line]:
    """Each way to play the card that is on top of the talon now."""
    return [line for line in from_stock(position, piles) if DEAL not in line]


def hosts(card: str, position: Position, piles: list[str]) -> list[str]:
    """The places of the piles that a card can be built on."""
    return [place for place in piles if builds_on(card, position.pile(place))]
