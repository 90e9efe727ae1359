"""What a player can know of a position."""

from typing import NamedTuple

from retro.rules.cards import SUITS, Card, Cards, rank, suit
from retro.rules.klondike import FOUNDATIONS, TABLEAU, Move, Pile, Position, Rules, play
from retro.solver.coach.compact import bookmark

UNSEEN = "??"  # Stands for a card that has never been shown.


class Seen(NamedTuple):
    """A position less every card that has never been shown."""

    stock: Cards  # A card that has never been dealt is UNSEEN.
    talon: Cards
    foundations: tuple[int, ...]
    down: tuple[int, ...]  # How many cards of each pile are face down.
    up: tuple[Cards, ...]
    rules: Rules

    @property
    def unseen(self) -> int:
        """How many cards of the stock and the talon have never been shown."""
        return self.stock.count(UNSEEN) + self.talon.count(UNSEEN)

    @property
    def ready_to_turn(self) -> list[int]:
        """The piles, counted from 0, whose top card is face down."""
        return [at for at, up in enumerate(self.up) if self.down[at] and not up]

    @property
    def is_all_seen(self) -> bool:
        """Whether the player has looked at every card that it is free to look at."""
        return not self.unseen and not self.ready_to_turn

    @property
    def cards_come_round_again(self) -> bool:
        """Whether a fresh pass through the stock would show every card that the rest of this pass
        will. That is what a `bookmark` of 0 means."""
        total = len(self.talon) + len(self.stock)
        return bookmark(len(self.talon), total, self.rules.draw) == 0

    def place_of(self, card: Card) -> str | None:
        """The pile on which a card lies face up, or the foundation that it tops, if any."""
        position = self.position()
        return next((at for at in (*TABLEAU, *FOUNDATIONS) if card in position.unit(at)), None)

    def down_under(self, card: Card) -> int:
        """How many cards are face down in the pile where a card lies face up."""
        return sum(down for down, up in zip(self.down, self.up, strict=True) if card in up)

    def cards_due_before(self, card: Card) -> int:
        """How many cards must go home before this one can. Negative if it is home."""
        return rank(card) - 1 - self.foundations[SUITS.index(suit(card))]

    def is_in_stock(self, card: Card) -> bool:
        """Whether a card has been seen in the stock or the talon, and is still there."""
        return card in self.stock or card in self.talon

    def is_home(self, card: Card) -> bool:
        return self.cards_due_before(card) < 0

    def has_shown(self, card: Card) -> bool:
        return self.is_home(card) or self.is_in_stock(card) or any(card in run for run in self.up)

    def position(self) -> Position:
        """The same as a position of the rules, with UNSEEN for each card that is not known."""
        piles = zip(self.down, self.up, strict=True)
        tableau = tuple(Pile((UNSEEN,) * down, up) for down, up in piles)
        return Position(self.stock, self.talon, self.foundations, tableau, self.rules)

    def after(self, move: Move) -> "Seen":
        """What is known when a move has been made, but no card that it shows has been looked at."""
        position = play(self.position(), move)
        tableau = tuple(_turned_back(pile) for pile in position.tableau)
        return seen(position._replace(tableau=tableau))


def seen(position: Position) -> Seen:
    """The position without its face-down cards, and without the stock cards never yet dealt."""
    stock = (UNSEEN,) * position.unseen + position.stock[position.unseen :]
    down = tuple(len(pile.down) for pile in position.tableau)
    up = tuple(pile.up for pile in position.tableau)
    return Seen(stock, position.talon, position.foundations, down, up, position.rules)


def _turned_back(pile: Pile) -> Pile:
    """The pile, with an UNSEEN card that has just been turned up laid face down again."""
    if pile.up == (UNSEEN,):
        return Pile(pile.down + pile.up, ())
    return pile
