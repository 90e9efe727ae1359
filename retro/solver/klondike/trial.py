"""The base of the classes that replay a win of the loose game by the real rules."""

from abc import ABC, abstractmethod

from retro.solver.answer import Sliced
from retro.solver.klondike.card_sets import CardBit, CardSet
from retro.solver.klondike.constraints import Choice, Violation
from retro.solver.klondike.layout import Layout, Step
from retro.solver.klondike.relaxation import Relaxation


class Trial(ABC):
    """Plays a loose win by the real rules, and notes each place where it has to break them."""

    def __init__(self, game: Relaxation) -> None:
        self.game = game
        self.layout = game.layout
        self.bases = game.layout.bases
        self.shown = game.layout.shown
        self.home = game.layout.home
        self.steps: list[Step] = []  # A real win, if there are no violations.
        self.violations: list[Violation] = []

    @staticmethod
    @abstractmethod
    def given(layout: Layout) -> Choice:
        """The constraints that every win from this layout keeps, because of the moves already
        made."""

    @abstractmethod
    def run(self, order: list[CardBit]) -> Sliced[None]:
        """Play to the end, taking the talon's cards in this order."""

    @property
    def moved(self) -> CardSet:
        """The cards that have been built on another, moved to a gap, or sent home."""
        return self.shown & ~self.bases

    def lift(self, card: CardBit) -> None:
        """Note that a card has moved, and so is shown. If it was a base, the card under it is
        turned up and becomes the base."""
        if card & self.bases:
            uncovered = self.layout.under[card]
            self.bases ^= card | uncovered
            self.shown |= uncovered
        self.shown |= card
