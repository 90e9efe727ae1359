"""Between the cards and moves of the rules, and the boards and steps of the search."""

from collections.abc import Iterator, Sequence
from functools import reduce

from retro.rules.cards import RANKS, SUITS, Card, shuffled, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    TABLEAU,
    TALON,
    Line,
    Move,
    Position,
    moving,
    talon_tops,
)
from retro.solver.coach.compact import HOME, Board, Setting, bookmark, turned
from retro.solver.coach.masks import CARDS, NUMBERS, mask_of
from retro.solver.coach.steps import Step
from retro.solver.coach.view import UNSEEN, Seen

CUTS = 12  # How many guesses are made from one shuffle of the unseen cards.


def encoded(view: Seen, guesses: Sequence[Card] = ()) -> tuple[Setting, Board]:
    """The view in bit sets. The `guesses` take the places of any UNSEEN stock cards."""
    guess = iter(guesses)
    dealing_order = view.talon + view.stock[::-1]
    order = [next(guess) if card == UNSEEN else card for card in dealing_order]
    _, draw, modern = view.rules
    setting = Setting(bytes(NUMBERS[card] for card in order), view.down, draw, modern)
    runs = tuple(mask_of(run) for run in view.up)
    dealt = bookmark(len(view.talon), len(order), draw)
    return setting, Board(runs, mask_of(_cards_home(view)), mask_of(order), dealt)


def imagined(view: Seen, count: int) -> Iterator[tuple[Setting, Board]]:
    """Boards that the view might prove to be, if the player looked at all that is free to see.

    Each guesses the unseen stock, and the top cards of all but one of the piles that are ready to
    turn. One is left face down, since the neural network that rates boards can allow for one.
    """
    for guesses in _guesses(view, count):
        setting, board = encoded(view, guesses)
        for _ in view.ready_to_turn[1:]:
            setting, board = turned(setting, board, NUMBERS[guesses.pop()])
        yield setting, board


def _guesses(view: Seen, count: int) -> Iterator[list[Card]]:
    """Yield `count` orders of the cards never shown, made with no knowledge of their real order.

    Each fixed shuffle gives CUTS orders, by cutting it at even intervals, so that every card is
    guessed to be in the stock about as often.
    """
    shown = {*view.stock, *view.talon, *_cards_home(view)}.union(*view.up)
    cards: list[Card] = []
    for number in range(count):
        shuffle, cut = divmod(number, CUTS)
        if cut == 0:
            cards = [card for card in shuffled(shuffle + 1) if card not in shown]
        at = cut * len(cards) // CUTS
        yield cards[at:] + cards[:at]


def _cards_home(view: Seen) -> list[Card]:
    tops = zip(SUITS, view.foundations, strict=True)
    return [rank + suit for suit, top in tops for rank in RANKS[:top]]


def step_of(position: Position, move: Move) -> Step:
    """The step that a move of a card makes."""
    card = NUMBERS[moving(position, move)[0]]
    if move.to == FOUNDATION:
        return Step(card, HOME)
    return Step(card, TABLEAU.index(move.to))


def moves_of(view: Seen, step: Step) -> Line:
    """The moves that make a step: any DEALs that bring its card to the top, and the card's move."""
    card = CARDS[step.card]
    to = FOUNDATION if step.to == HOME else TABLEAU[step.to]
    for place, run in zip(TABLEAU, view.up, strict=True):
        if card in run:
            return (Move(place, to),)
    for clicks, top in talon_tops(view.position()):
        if top == card:
            return (DEAL,) * clicks + (Move(TALON, to),)
    return (Move(FOUNDATIONS[SUITS.index(suit(card))], to),)


def line_of(view: Seen, steps: Sequence[Step]) -> Line:
    """The moves that make some steps, one after another."""
    line: Line = ()
    for step in steps:
        moves = moves_of(view, step)
        view = reduce(Seen.after, moves, view)
        line += moves
    return line
