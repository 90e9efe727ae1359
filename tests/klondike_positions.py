"""Klondike positions for the coach and its judge."""

import random
from collections.abc import Iterator

import pytest

from retro.rules.cards import DECK, SUITS, rank, suit
from retro.rules.klondike import DEAL, RULES, Pile, Position, play
from retro.solver.coach import Tip, advise, seen
from retro.solver.deadline import finished

every_rule_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def tip_for(position: Position) -> Tip | None:
    return finished(advise(seen(position)))


def after(position: Position, moves) -> Position:
    for move in moves:
        position = play(position, move)
    return position


def looked_through(position: Position) -> Position:
    while position.unseen:
        position = play(position, DEAL)
    return position


def reshuffled(position: Position, seed: int) -> Position:
    """The same to look at, with the face-down and the never-dealt cards shuffled together."""
    cards = list(never_shown(position))
    random.Random(seed).shuffle(cards)
    piles = tuple(Pile(tuple(cards.pop() for _ in down), up) for down, up in position.tableau)
    return position._replace(tableau=piles, stock=(*cards, *position.stock[position.unseen :]))


def never_shown(position: Position) -> tuple[str, ...]:
    return sum((pile.down for pile in position.tableau), position.stock[: position.unseen])


def followed(position: Position) -> Iterator[tuple[Position, Tip]]:
    while tip := tip_for(position):
        yield position, tip
        position = after(position, tip.moves)


def arranged(rules: str, home: tuple[int, ...], *runs: str, stock: str = "") -> Position:
    """Every card that is not named lies face down under the first run."""
    ups = [tuple(run.split()) for run in runs] + [()] * (7 - len(runs))
    named = {*stock.split(), *(card for up in ups for card in up)}
    down = tuple(c for c in DECK if c not in named and rank(c) > home[SUITS.index(suit(c))])
    piles = tuple(Pile(down if at == 0 else (), up) for at, up in enumerate(ups))
    return Position(tuple(stock.split())[::-1], (), home, piles, RULES[rules])
