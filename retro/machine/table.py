"""A game's table, with its three places for a hand (P1)."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self

from retro.machine.effects import Cue, Effect, Outcome
from retro.machine.hand import H
from retro.rules.cards import Card, Deal

RECENT = 100  # How many of the latest hands the statistics keep.
BEST = 3  # How many of the best.


class Place(StrEnum):
    OWN = auto()  # It counts in the statistics.
    DAILY = auto()  # It counts in the calendar.
    PRACTICE = auto()  # It counts nowhere.


class Lesson(NamedTuple):
    """Something that the message line teaches once (K21)."""

    name: str
    text: str


class NoStatistics(NamedTuple):
    """For a table that keeps none."""


def best_hands(
    hands: list[tuple[int, int]], highest: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The scores and the deals of the best few (score, deal) pairs. An earlier one wins a tie."""
    best = sorted(hands, key=lambda hand: hand[0], reverse=highest)[:BEST]
    scores = tuple(score for score, _ in best)
    deals = tuple(deal for _, deal in best)
    return scores, deals


def short_date(day: date) -> str:
    """As in "2 Jan"."""
    return f"{day.day} {day:%b}"


@dataclass(frozen=True, kw_only=True)
class Table(ABC, Generic[H]):
    """One game, under the player's rule set. A game gives its scoring, in the abstract methods."""

    HAND: ClassVar[type[H]]
    TITLE: ClassVar[str]
    NEW_HAND: ClassVar[str]  # The box that deals, and that goes back to the own hand.
    RULES: ClassVar[Mapping[str, str]] = {}  # Each set's name and label, if there are several.
    DAILY_RETRIES: ClassVar[bool] = False  # Whether a daily may be tried until it is won (D3).
    HANDS: ClassVar[tuple[str, ...]] = ("hand", "daily", "practice")  # The fields that hold hands.
    FIGURES: ClassVar[tuple[str, ...]] = ()  # The whole numbers that a save keeps with them.

    rules: str = ""
    other_sets: tuple[Self, ...] = ()  # The other rule sets' own hands and statistics (H7).
    hand: H | None = None  # The own hand.
    daily: H | None = None
    practice: H | None = None
    place: Place = Place.OWN  # The one that is showing.
    statistics: NamedTuple = NoStatistics()  # Whole numbers, and tuples of them.

    # What a game must say.

    @abstractmethod
    def begin(self, deal: Deal) -> Outcome[Self]:
        """Deal an own hand in place of the present one, which is showing."""

    @abstractmethod
    def give_up(self) -> Outcome[Self]:
        """Score the own hand, which is showing, as it stands."""

    @abstractmethod
    def play(self, button: str, target: str, card: Card | None = None) -> Outcome[Self]:
        """Pass a press to the hand that is showing, and update the score and statistics."""

    @property
    @abstractmethod
    def hands_counted(self) -> int:
        """How many own hands have been counted under this rule set."""

    # What a game may say.

    def daily_deal(self, day: date) -> int:
        """The number of a date's daily (D1)."""
        return int(f"{day:%Y%m%d}")

    def score_of(self, deal: int) -> int | None:
        """What the own hand scored on a deal, if the statistics still hold that."""
        return None

    def advised(self, revealed: H | None) -> Outcome[Self]:
        """The table after the solver's help. Any `revealed` hand's deal is marked as hinted."""
        return Outcome(self.marking_hinted(revealed) if revealed else self)

    @property
    def hint_price(self) -> str:
        """What a hint would cost, in words, if the player must agree to it first. Else ''."""
        return ""

    @property
    def solver_barred(self) -> str:
        """The reason why the solver may not help with the showing hand, or '' if it may."""
        return ""

    @property
    def retry_barred(self) -> str:
        """The reason why the showing hand cannot be dealt again now, or '' if it can."""
        if self.visible.moves or self.visible.over:
            return ""
        return "This hand is still at its deal"

    def lessons(self) -> Iterator[Lesson]:
        """The one-time tips that fit the table as it is now."""
        return iter(())

    def aside(self, effects: tuple[Effect, ...]) -> Lesson | None:
        """A one-time tip to add on a line below an event's message, if its effects call for one."""
        return None

    def report(self) -> dict[str, object]:
        """The game's part of `retro replay --json`."""
        return {"over": self.visible.over}

    def cards(self) -> str:
        """How the cards lie, as the documented string that checksums are taken of."""
        return self.visible.cards()

    @property
    def under_way(self) -> H | None:
        """The own hand, if dealing another in its place would end it."""
        if self.hand and not self.hand.over:
            return self.hand
        return None

    @property
    def unfinished(self) -> list[H]:
        """The own hands that can still be played."""
        return [self.hand] if self.hand and not self.hand.over else []

    @property
    def last_played(self) -> H:
        """The hand that the player last played, for a review: by default, the one showing."""
        return self.visible

    @property
    def needs_hand(self) -> bool:
        """Whether a player who comes to the table, and asks for no deal, must be dealt a hand."""
        return not self.has_hand

    @property
    def can_deal(self) -> bool:
        """Whether a player who stays at the table can have another own hand."""
        return True

    @property
    def status(self) -> str:
        """A few words for the launcher."""
        return "A hand is waiting" if self.under_way else "Deal a hand"

    @property
    def standing(self) -> str:
        """How many hands have been finished under all the rule sets, in words."""
        return f"{sum(table.hands_counted for table in self.each_set)} finished"

    @property
    def result(self) -> str:
        """The message that stands once the hand that is showing is over."""
        return self.visible.result

    def quit(self) -> Outcome[Self]:
        """Go to the launcher. The hand is kept (K20, G14)."""
        return Outcome(self, "", (Cue.QUIT,))

    # The places.

    def hand_at(self, place: Place) -> H | None:
        if place is Place.OWN:
            return self.hand
        return self.daily if place is Place.DAILY else self.practice

    @property
    def has_hand(self) -> bool:
        """Whether there is a hand to show."""
        return self.hand_at(self.place) is not None

    @property
    def visible(self) -> H:
        """The hand that is showing."""
        hand = self.hand_at(self.place)
        assert hand, "no hand has been dealt"
        return hand

    @property
    def shows_own(self) -> bool:
        return self.place is Place.OWN

    @property
    def practising(self) -> bool:
        return self.place is Place.PRACTICE

    @property
    def covered(self) -> bool:
        """Whether there is an own hand, but the daily or practice is showing instead (P5)."""
        return self.hand is not None and not self.shows_own

    @property
    def each_set(self) -> list[Self]:
        """This table and those of the other rule sets."""
        return [self, *self.other_sets]

    @property
    def begun(self) -> list[H]:
        """The own hands, under any rule set, that have a move and can still be played."""
        return [hand for table in self.each_set for hand in table.unfinished if hand.moves]

    @property
    def hands(self) -> list[H]:
        """Every hand that the table holds, under any rule set."""
        return [hand for table in self.each_set for _, hand in table.placed_hands]

    @property
    def placed_hands(self) -> list[tuple[Place, H]]:
        """This rule set's hands, each with its place. One that is put aside is an own hand."""
        places = {"daily": Place.DAILY, "practice": Place.PRACTICE}
        held = [(places.get(name, Place.OWN), getattr(self, name)) for name in self.HANDS]
        return [(place, hand) for place, hand in held if hand]

    def going_to(self, place: Place) -> Self:
        """The table with another of its places showing."""
        return replace(self, place=place)

    def with_visible(self, hand: H) -> Self:
        """The table with this hand in the place that is showing."""
        if self.place is Place.OWN:
            return replace(self, hand=hand)
        if self.place is Place.DAILY:
            return replace(self, daily=hand)
        return replace(self, practice=hand)

    def dealt(self, deal: Deal, rules: str = "") -> H:
        """A new hand, under the player's rule set unless another is named."""
        return self.HAND.dealt(deal, rules or self.rules)

    def swapped_for(self, rules: str) -> Self:
        """The named rule set's table, as it was left or else new. This one joins `other_sets`."""
        if rules in ("", self.rules):
            return self
        tables = {table.rules: table for table in self.other_sets}
        tables[self.rules] = replace(self, other_sets=())
        fresh = type(self)(rules=rules)
        chosen = tables.pop(rules, fresh)
        return replace(chosen, other_sets=tuple(tables[name] for name in sorted(tables)))

    def under(self, rules: str) -> Self:
        """The table under another rule set. The daily and the practice hand come along."""
        if rules in ("", self.rules):
            return self
        left_behind = replace(self, daily=None, practice=None, place=Place.OWN)
        chosen = left_behind.swapped_for(rules)
        return replace(chosen, daily=self.daily, practice=self.practice, place=self.place)

    def later(self, frames: int) -> Self:
        """The table after so many frames have passed on the clock of the hand that is showing."""
        hand = self.visible
        return self.with_visible(hand.at(hand.frames + frames)) if hand.running else self

    def with_hands(self, changed: Callable[[H], H]) -> Self:
        """The table with each of its hands changed, under every rule set."""
        held = {name: getattr(self, name) for name in self.HANDS}
        hands: dict[str, Any] = {name: changed(hand) for name, hand in held.items() if hand}
        other_sets = tuple(other.with_hands(changed) for other in self.other_sets)
        return replace(self, other_sets=other_sets, **hands)

    def without(self, place: Place) -> Self:
        """The table with its daily or practice hand taken off."""
        table = replace(self, daily=None) if place is Place.DAILY else replace(self, practice=None)
        return table.going_to(Place.OWN) if self.place is place else table

    def marking_hinted(self, revealed: H, only_daily: bool = False) -> Self:
        """The table with every unfinished hand of the revealed hand's deal marked as hinted."""

        def marked(hand: H) -> H:
            is_spared = hand.over or (only_daily and not hand.day)
            if is_spared or not hand.shares_deal(revealed):
                return hand
            return replace(hand, hinted=True)

        return self.with_hands(marked)

    def new_hand(self, deal: int) -> Outcome[Self]:
        """Answer the NEW_HAND box: go back to the own hand if it is out of sight, or else deal."""
        own = self.going_to(Place.OWN)
        if not self.covered:
            return own.begin(deal)
        return Outcome(own, "" if own.visible.over else "Back to your own hand")

    def visit(self, deal: Deal) -> Outcome[Self]:
        """Come to the table with no deal in mind. `deal` is dealt only if a hand is needed."""
        if self.needs_hand:
            return self.going_to(Place.OWN).begin(deal)
        return Outcome(self)

    def resume(self, place: Place, deal: Deal) -> Outcome[Self] | None:
        """Go back to a deal that lies in a place, or give None if it is not there."""
        hand = self.hand_at(place)
        if hand and hand.deal == deal:
            return Outcome(self.going_to(place))
        return None

    def lay_out(self, place: Place, hand: H) -> Outcome[Self]:
        """Put a hand on the table as the daily or as practice, and show it."""
        table = self.going_to(place)
        if place is Place.DAILY and hand.day:
            return Outcome(table.with_visible(hand), f"The daily deal of {short_date(hand.day)}")
        practice = table.with_visible(replace(hand, day=None))
        if self.under_way:
            return Outcome(practice, "Practice: your own hand is waiting")
        return Outcome(practice, "Practice: nothing here is counted")

    def entered(self) -> Outcome[Self]:
        """The table as the player comes to it from elsewhere. By default nothing changes."""
        return Outcome(self)


AnyTable = Table[Any]  # For code that serves every game.
