"""What a table of any game has: the real hand, and a slot for practice that covers it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from retro.machine.effects import Cue, Effect, Outcome
from retro.machine.hand import Hand
from retro.rules.cards import Deal

H = TypeVar("H", bound=Hand)
PRACTICE = "Practice: nothing here is counted"
RECENT, BEST = 100, 3  # How many hands of each kind the statistics keep.


def ranked(
    scores: tuple[int, ...], deals: tuple[int, ...], score: int, hand: Hand, lowest: bool
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A list of the best hands, with one more entered for it. An older one wins a tie."""
    entries = [*zip(scores, deals, strict=False), (score, int(hand.deal))]
    best = sorted(entries, key=lambda entry: entry[0], reverse=not lowest)[:BEST]
    return tuple(score for score, _ in best), tuple(deal for _, deal in best)


@dataclass(frozen=True, kw_only=True)
class Table(ABC, Generic[H]):
    """One game under one rule set. A game gives its scoring, in the abstract methods."""

    HAND: ClassVar[type[Any]]
    TITLE: ClassVar[str]
    NEW_HAND: ClassVar[str]  # The box that deals, and that leaves practice.
    RULES: ClassVar[Mapping[str, str]] = {}  # Each set's name and label, if there are several.
    HANDS: ClassVar[tuple[str, ...]] = ("hand", "practice")  # The fields that a save keeps,
    FIGURES: ClassVar[tuple[str, ...]] = ()  # with these whole numbers and the statistics.

    rules: str = ""
    others: tuple[Self, ...] = ()  # The tables of the other rule sets that have been tried (H7).
    hand: H | None = None
    practice: H | None = None
    statistics: Any  # A NamedTuple of whole numbers, and of tuples of them.

    @abstractmethod
    def begin(self, deal: Deal) -> Outcome[Self]:
        """Deal a real hand in place of the present one."""

    @abstractmethod
    def give_up(self) -> Outcome[Self]:
        """Score the real hand as it stands."""

    @abstractmethod
    def play(self, button: str, target: str) -> Outcome[Self]:
        """Pass a press to the hand on the table, and keep the books."""

    @abstractmethod
    def advised(self, shown: Hand | None) -> Outcome[Self]:
        """Pay the price of the solver's help, which may have shown moves of a hand."""

    def lessons(self) -> Iterator[tuple[str, str]]:
        """The name and text of each rule that this moment could teach (K21)."""
        return iter(())

    def aside(self, effects: tuple[Effect, ...]) -> tuple[str, str] | None:
        """The name and text of a lesson to give once, under the message of these effects."""
        return None

    def report(self) -> dict[str, object]:
        """The game's part of `retro replay --json`."""
        return {"over": self.shown.over}

    @property
    def seated(self) -> bool:
        return bool(self.practice or self.hand)

    @property
    def shown(self) -> H:
        hand = self.practice or self.hand
        assert hand, "no hand has been dealt"
        return hand

    @property
    def last_played(self) -> H:
        """The hand that a review is about."""
        return self.shown

    @property
    def in_play(self) -> H | None:
        """The real hand that another would put an end to."""
        return self.hand if self.hand and not self.hand.over else None

    @property
    def needs_hand(self) -> bool:
        """Whether a visit with no deal in mind deals."""
        return not self.seated

    @property
    def can_deal(self) -> bool:
        """Whether another real hand may be asked for without leaving the table."""
        return True

    @property
    def status(self) -> str:
        """A few words for the launcher."""
        return "A hand is waiting" if self.seated and not self.shown.over else "Deal a hand"

    @property
    def covered(self) -> bool:
        """Whether practice lies over a real hand, which the NEW_HAND box then goes back to."""
        return bool(self.practice and self.hand)

    @property
    def result(self) -> str:
        """The message that stands once the hand is over."""
        return self.shown.result

    def dealt(self, deal: Deal) -> H:
        hand: H = self.HAND.dealt(deal, self.rules)
        return hand

    def under(self, rules: str) -> Self:
        """The table of another rule set, with this one among its `others`."""
        if rules in ("", self.rules):
            return self
        tables = {table.rules: table for table in (replace(self, others=()), *self.others)}
        chosen = tables.pop(rules, None) or type(self)(
            rules=rules, statistics=type(self.statistics)()
        )
        return replace(chosen, others=tuple(tables[name] for name in sorted(tables)))

    def showing(self, hand: H) -> Self:
        return replace(self, practice=hand) if self.practice else replace(self, hand=hand)

    def cards(self) -> str:
        return self.shown.cards()

    def later(self, frames: int) -> Self:
        hand = self.shown
        return self.showing(hand.at(hand.frames + frames)) if hand.running else self

    def new_hand(self, deal: int) -> Outcome[Self]:
        """A press on the NEW_HAND box."""
        real = replace(self, practice=None)
        if not self.covered:
            return real.begin(deal)
        return Outcome(real, "" if real.shown.over else "Back to the real hand")

    def visit(self, deal: Deal) -> Outcome[Self]:
        """Come to the table with no deal in mind."""
        return self.begin(deal) if self.needs_hand else Outcome(self)

    def choose(self, deal: Deal, practice: bool, afresh: bool) -> Outcome[Self]:
        """Ask for a deal by its number. One that is here already resumes, unless `afresh`."""
        real = replace(self, practice=None)
        if not afresh and self.practice and self.practice.deal == deal:
            return Outcome(self)
        if not afresh and self.hand and self.hand.deal == deal:
            return Outcome(real)
        if practice or isinstance(deal, str):
            return Outcome(replace(self, practice=self.dealt(deal)), PRACTICE)
        return real.begin(deal)

    def retry(self) -> Outcome[Self]:
        hand = self.shown
        if not hand.moves and not hand.over:
            return Outcome(self, "This hand is still at its deal")
        table, _, effects = Outcome(self) if self.practice or hand.over else self.give_up()
        table = replace(table, practice=self.dealt(hand.deal))
        return Outcome(table, "The same deal again, as practice", effects)

    def quit(self) -> Outcome[Self]:
        """The hand is kept (K20, G14)."""
        return Outcome(self, "", (Cue.QUIT,))
