"""The coach's tips, in the moves of the rules."""

from typing import NamedTuple

from retro.rules.cards import RANKS, SUITS
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Move,
    Position,
    play,
    talon_tops,
)
from retro.solver.answer import Sliced
from retro.solver.coach.board import HOME, Board, Setting, Step, bookmark, uncovered
from retro.solver.coach.masks import CARDS, mask_of
from retro.solver.coach.reasons import reason
from retro.solver.coach.search import choose
from retro.solver.coach.view import Seen, seen


class Tip(NamedTuple):
    moves: tuple[Move, ...]  # Any DEALs, then one card move.
    reason: str


def advise(view: Seen) -> Sliced[Tip | None]:
    """The best move from what can be seen, or None if no useful one is left."""
    setting, board = _encode(view)
    if (pile := uncovered(setting, board)) >= 0:
        return Tip((Move(TABLEAU[pile], TABLEAU[pile]),), "shows a new card")
    plan = yield from choose(setting, board)
    return Tip(_spell(view, plan[0]), reason(setting, board, plan)) if plan else None


def play_out(position: Position) -> Sliced[tuple[Move, ...]]:
    """The moves of a player who follows every tip, until there is none."""
    line: list[Move] = []
    while tip := (yield from advise(seen(position))):
        for move in tip.moves:
            position = play(position, move)
        line += tip.moves
        yield
    return tuple(line)


def _encode(view: Seen) -> tuple[Setting, Board]:
    order = view.talon + view.stock[::-1]
    _, draw, modern = view.rules
    tops = zip(SUITS, view.foundations, strict=True)
    home = mask_of(rank + suit for suit, top in tops for rank in RANKS[:top])
    dealt = bookmark(len(view.talon), len(order), draw)
    return (
        Setting([CARDS.index(card) for card in order], view.down, draw, modern),
        Board(tuple(map(mask_of, view.up)), home, mask_of(order), dealt),
    )


def _spell(view: Seen, step: Step) -> tuple[Move, ...]:
    card = CARDS[step.card]
    to = FOUNDATION if step.to == HOME else TABLEAU[step.to]
    for place, run in zip(TABLEAU, view.up, strict=True):
        if card in run:
            return (Move(place, to),)
    for clicks, top in talon_tops(Position(view.stock, view.talon, (), (), view.rules)):
        if top == card:
            return (*[DEAL] * clicks, Move(TALON, to))
    return (Move(FOUNDATIONS[SUITS.index(card[1])], to),)
