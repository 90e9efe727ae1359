"""A move set beside the line that should have been played, and the words that both are told in."""

from dataclasses import dataclass
from functools import cached_property, reduce

from retro.rules.cards import Card, name
from retro.rules.klondike import DEAL, TALON, Line, Move
from retro.solver.coach.plays import (
    EMPTY_PILE,
    Play,
    blockers,
    deals_to,
    has_place,
    holds,
    play_of,
    plays_of,
)
from retro.solver.coach.view import Seen


@dataclass(frozen=True)
class Mistake:
    before: Seen
    move: Move
    better: Line

    @cached_property
    def after(self) -> Seen:
        return self.before.after(self.move)

    @cached_property
    def after_better(self) -> Seen:
        return reduce(Seen.after, self.better, self.before)

    @cached_property
    def played(self) -> Play:
        """What the move did. It must be the move of a card."""
        return play_of(self.before, self.move)

    @cached_property
    def plan(self) -> list[Play]:
        """The plays of the better line."""
        return plays_of(self.before, self.better)

    @property
    def plan_takes(self) -> list[Card]:
        """The cards that the better line takes from the stock."""
        return [play.card for play in self.plan if self.before.is_in_stock(play.card)]

    @property
    def is_a_deal(self) -> bool:
        return self.move == DEAL

    @property
    def takes_from_stock(self) -> bool:
        return self.move.source == TALON

    @property
    def frees(self) -> int:
        """How many face-down cards lie under the card that was moved, if it frees one."""
        return 0 if self.is_a_deal else blockers(self.before).get(self.played.card, 0)

    @property
    def better_frees(self) -> int:
        """The same for the last card that the better line moves."""
        return blockers(self.before).get(self.plan[-1].card, 0) if self.plan else 0

    @cached_property
    def out_of_reach(self) -> list[Card]:
        """The stock cards that dealing brought up before the move, and no longer does."""
        still_in_reach = deals_to(self.after)
        gone = [card for card in deals_to(self.before) if card not in still_in_reach]
        return [card for card in gone if self.after.is_in_stock(card)]


def the(card: Card) -> str:
    return f"the {name(card)}"


def face_down(count: int) -> str:
    return "a face-down card" if count == 1 else f"{count} face-down cards"


def shifting(taken: Card) -> str:
    """The start of a sentence on what taking a card does to the stock."""
    return f"Taking {the(taken)} shifts the stock's groups of three"


def bringing_up(other: Card, taken: Card, card: Card) -> str:
    """A sentence on a stock card that only taking another card would have brought in reach."""
    return (
        f"Taking {the(other)}, not {the(taken)}, would have made {the(card)} come up in the stock."
    )


def use_of(view: Seen, card: Card) -> str:
    """What a stock card is good for, as in "is next to go home". "" if nothing needs it."""
    if view.cards_due_before(card) == 0:
        return "is next to go home"
    for blocker, down in blockers(view).items():
        if holds(card, blocker) and has_place(view, card) and not has_place(view, blocker):
            return f"could hold {the(blocker)}, which lies on {face_down(down)}"
    return ""


def taking(played: Play) -> str:
    """The start of a sentence on a card that uses up a place."""
    if played.onto == EMPTY_PILE:
        return f"Your {name(played.card)} takes the last empty pile"
    return f"Your {name(played.card)} takes the place on {the(played.onto)}"
