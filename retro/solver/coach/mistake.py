"""A move set beside the line that should have been played, and the words that both are told in."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

from retro.rules.cards import DECK, Card, name
from retro.rules.habits import Habit
from retro.rules.klondike import DEAL, TALON, Line, Move
from retro.solver.coach.plays import (
    EMPTY_PILE,
    HOME,
    Play,
    are_rivals,
    blockers,
    deals_to,
    first_stopped,
    has_place,
    holds,
    play_of,
    plays_of,
)
from retro.solver.coach.view import Seen


class Shift(NamedTuple):
    """Two stocks that show what a move did: a card comes up in the one, and not in the other."""

    kept: Seen  # Before the move, or some way along the better line.
    lost: Seen  # After the move.


class Fault(NamedTuple):
    sentence: str
    habit: Habit | None = None  # The one that speaks against what the sentence says was done.
    shift: Shift | None = None
    waiting: str = ""  # The advice to leave the move unmade, if it has a point of its own.


@dataclass(frozen=True)
class Mistake:
    before: Seen
    move: Move
    better: Line
    stops_the_dig: bool = False  # Whether it puts off freeing the card that the better line frees.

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

    @cached_property
    def rest_of_plan(self) -> list[Play]:
        """The plays of the better line whose job the move has not done."""
        return [play for play in self.plan if self.is_a_deal or not self._does_the_job_of(play)]

    @cached_property
    def after_both(self) -> Seen | None:
        """The view after the move and then the better line, or None if the move stops that."""
        view, stopped = first_stopped(self.after, self.rest_of_plan)
        return None if stopped else view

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

    @property
    def shift(self) -> Shift:
        return Shift(self.before, self.after)

    def holds_the_guests_of(self, card: Card) -> bool:
        """Whether the moved card could hold all that the better line builds on this one."""
        guests = [play.card for play in self.plan if play.onto == card]
        return all(holds(self.played.card, guest) for guest in guests)

    def _does_the_job_of(self, play: Play) -> bool:
        """Whether the move played the same card, or a rival from the stock that serves as well."""
        played = self.played
        if play.card == played.card:
            return play.onto != HOME or played.onto == HOME
        if HOME in (play.onto, played.onto) or not are_rivals(play.card, played.card):
            return False
        both_from_stock = self.takes_from_stock and self.before.is_in_stock(play.card)
        return both_from_stock and self.holds_the_guests_of(play.card)


def cards_named(words: str) -> list[Card]:
    return [card for card in DECK if name(card) in words]


def the(card: Card) -> str:
    return f"the {name(card)}"


def face_down(count: int) -> str:
    return "a face-down card" if count == 1 else f"{count} face-down cards"


def shifting(taken: Card, lost: Card) -> str:
    """A sentence on a stock card that taking another puts out of reach."""
    return f"{_regrouping(taken)}, so {the(lost)} no longer comes up."


def shifting_later(taken: Card, lost: Card) -> str:
    """The same, for a card that the better line would have brought in reach."""
    return f"{_regrouping(taken)}, so the better moves no longer bring up {the(lost)}."


def _regrouping(taken: Card) -> str:
    return f"Taking {the(taken)} shifts the stock's groups of three"


def bringing_up(other: Card, taken: Card, card: Card) -> str:
    """A sentence on a stock card that only taking another card would have brought in reach."""
    return (
        f"You took {the(taken)} from the stock, but taking {the(other)} "
        f"would have made {the(card)} come up."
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
