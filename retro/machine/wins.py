"""The table of a game that is won or lost: its statistics, and a REDEAL that can be undone."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from retro.machine.effects import Cue, Outcome, Scored
from retro.machine.hand import FPS, MIDDLE, UNDO, Hand
from retro.machine.table import RECENT, H, Table, ranked
from retro.rules.cards import Deal

REDEAL = "redeal"


class Statistics(NamedTuple):
    played: int = 0
    won: int = 0  # Without hints; so are the figures below.
    won_fairly: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: int = 0
    won_with_hints: int = 0
    recent: tuple[int, ...] = ()  # 1 for a win and 0 for a loss.
    best_times: tuple[int, ...] = ()  # In seconds, and the deals that they were made on.
    best_deals: tuple[int, ...] = ()

    def counting(self, hand: Hand) -> "Statistics":
        counted = self._replace(played=self.played + 1)
        if not hand.over:
            return counted._replace(streak=0, recent=(*self.recent, 0)[-RECENT:])
        if hand.hinted:
            return counted._replace(won_with_hints=self.won_with_hints + 1)
        seconds = max(1, hand.frames // FPS)
        times, deals = ranked(self.best_times, self.best_deals, seconds, hand, lowest=True)
        return counted._replace(
            recent=(*self.recent, 1)[-RECENT:],
            best_times=times,
            best_deals=deals,
            won=self.won + 1,
            won_fairly=self.won_fairly + (not hand.cheats),
            streak=self.streak + 1,
            best_streak=max(self.best_streak, self.streak + 1),
            best_seconds=min(self.best_seconds or seconds, seconds),
        )


@dataclass(frozen=True, kw_only=True)
class WinTable(Table[H]):
    """A hand is over only when it is won. One that is left for another is lost."""

    NEW_HAND, HANDS = REDEAL, ("hand", "practice", "previous")

    previous: H | None = None  # It waits, uncounted, until the new hand has a move (K18).
    statistics: Statistics = Statistics()

    @property
    def can_undo(self) -> bool:
        return bool(self.shown.can_undo or self._recallable)

    @property
    def unfinished(self) -> H | None:
        """The waiting hand, unless it was won and so counted."""
        return None if self.previous and self.previous.over else self.previous

    @property
    def in_play(self) -> H | None:
        return super().in_play if self.hand and self.hand.moves else self.unfinished

    @property
    def last_played(self) -> H:
        return self._recallable or self.shown

    @property
    def needs_hand(self) -> bool:
        return not self.practice and (not self.hand or self.hand.over)

    def choose(self, deal: Deal, practice: bool, afresh: bool) -> Outcome[Self]:
        on_table = self.seated and self.shown.deal == deal
        if self.unfinished and self.unfinished.deal == deal and not (on_table or afresh):
            return self._bring_back()
        return super().choose(deal, practice, afresh)

    def begin(self, deal: Deal) -> Outcome[Self]:
        previous = self.hand.settled() if self.hand and self.hand.moves else self.previous
        table, message = replace(self, hand=self.dealt(deal), previous=previous), ""
        if table.unfinished:
            message = f"UNDO brings back deal {table.unfinished.deal}"
        elif self.hand and not self.hand.moves:
            message = f"Deal {self.hand.deal} had no move: not kept"
        return Outcome(table, message, (Cue.DEALT,))

    def give_up(self) -> Outcome[Self]:
        return replace(self, hand=None)._count(self.shown)

    def play(self, button: str, target: str) -> Outcome[Self]:
        if self._recallable and (button == MIDDLE or target == UNDO):
            return self._bring_back()
        hand, message, effects = self.shown.press(button, target)
        table = self.showing(hand)
        if hand.moves == self.shown.moves:
            return Outcome(table, message, effects)
        if not self.practice:
            # A deal counts under one rule set only. Its twin under another has no move yet.
            others = [
                replace(t, hand=None) if t.hand and t.hand.deal == hand.deal else t
                for t in self.others
            ]
            table = replace(table, previous=None, others=tuple(others))
            for ended in filter(None, (self.unfinished, hand if hand.over else None)):
                table, _, scored = table._count(ended)
                effects += scored
        return Outcome(table, hand.remark(), effects)

    def advised(self, shown: Hand | None) -> Outcome[Self]:
        """Moves shown on any copy of a deal are hints for every unfinished hand of it."""
        parts: dict[str, Any] = {"others": tuple(t.advised(shown).after for t in self.others)}
        for name in self.HANDS if shown else ():
            if (hand := getattr(self, name)) and not hand.over and hand.shares_deal(shown):
                parts[name] = replace(hand, hinted=True)
        return Outcome(replace(self, **parts))

    @property
    def _recallable(self) -> H | None:
        """The waiting hand, which is out of reach during practice."""
        return None if self.practice else self.previous

    def _bring_back(self) -> Outcome[Self]:
        table = replace(self, hand=self.previous, previous=None, practice=None)
        return Outcome(table, f"Deal {table.shown.deal} is back", (Cue.PICK,))

    def _count(self, hand: Hand) -> Outcome[Self]:
        table = replace(self, statistics=self.statistics.counting(hand))
        return Outcome(table, "", (Scored(hand.deal),))
