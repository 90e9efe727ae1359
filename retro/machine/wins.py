"""The table of a game that is won or lost: its statistics, and a REDEAL that can be undone."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from retro.machine.effects import Cue, Outcome, Scored
from retro.machine.hand import FPS, MIDDLE, UNDO, AnyHand, H
from retro.machine.table import RECENT, Place, Table, best_hands
from retro.rules.cards import Card, Deal

REDEAL = "redeal"
WON = 1
LOST = 0


class Statistics(NamedTuple):
    played: int = 0
    won: int = 0  # Without hints; so are the figures below.
    won_fairly: int = 0  # And without UNDO.
    streak: int = 0
    best_streak: int = 0
    best_seconds: int = 0
    won_with_hints: int = 0
    recent: tuple[int, ...] = ()  # WON or LOST.
    best_times: tuple[int, ...] = ()  # In seconds, and the deals that they were made on.
    best_deals: tuple[int, ...] = ()

    def counting(self, hand: AnyHand) -> "Statistics":
        """The statistics with one more hand in them. A hand that is not over counts as lost."""
        counted = self._replace(played=self.played + 1)
        if not hand.over:
            return counted._replace(streak=0, recent=(*self.recent, LOST)[-RECENT:])
        if hand.hinted:
            return counted._replace(won_with_hints=self.won_with_hints + 1)
        return counted._counting_win(hand)

    def _counting_win(self, hand: AnyHand) -> "Statistics":
        """The statistics with a win added that was made without hints."""
        seconds = max(1, hand.frames // FPS)
        earlier = zip(self.best_times, self.best_deals, strict=False)
        times, deals = best_hands([*earlier, (seconds, int(hand.deal))], highest=False)
        return self._replace(
            recent=(*self.recent, WON)[-RECENT:],
            best_times=times,
            best_deals=deals,
            won=self.won + 1,
            won_fairly=self.won_fairly if hand.cheats else self.won_fairly + 1,
            streak=self.streak + 1,
            best_streak=max(self.best_streak, self.streak + 1),
            best_seconds=min(self.best_seconds, seconds) if self.best_seconds else seconds,
        )


@dataclass(frozen=True, kw_only=True)
class WinTable(Table[H]):
    """A hand is over only when it is won. An own hand that is left for another is lost."""

    NEW_HAND = REDEAL
    DAILY_RETRIES = True
    HANDS = (*Table.HANDS, "previous")

    previous: H | None = None  # It waits, uncounted, until the new own hand has a move (K18).
    statistics: Statistics = Statistics()

    @property
    def hands_counted(self) -> int:
        return self.statistics.played

    @property
    def can_undo(self) -> bool:
        return self.visible.can_undo or self._recallable is not None

    @property
    def under_way(self) -> H | None:
        """The own hand, once it has a move. Until then it costs nothing to replace."""
        return self.hand if self.hand and self.hand.running else None

    @property
    def unfinished(self) -> list[H]:
        return [hand for hand in (self.hand, self.previous) if hand and not hand.over]

    @property
    def last_played(self) -> H:
        return self._recallable or self.visible

    @property
    def needs_hand(self) -> bool:
        return not self.has_hand or (self.shows_own and self.visible.over)

    def resume(self, place: Place, deal: Deal) -> Outcome[Self] | None:
        """Go back to a deal that is on the table or that REDEAL just put aside. Else None."""
        put_aside = self._uncounted
        was_put_aside = put_aside is not None and put_aside.deal == deal
        showing_already = self.has_hand and self.visible.deal == deal
        if place is Place.OWN and was_put_aside and not showing_already:
            return self._bring_back()
        return super().resume(place, deal)

    def begin(self, deal: Deal) -> Outcome[Self]:
        """Deal a new own hand. The old one, if it had a move, is put aside for UNDO."""
        table = replace(self, hand=self.dealt(deal))
        if self.hand and self.hand.moves:
            table = replace(table, previous=self.hand.settled())
        message = "UNDO brings back the last hand" if table._uncounted else ""
        return Outcome(table, message, (Cue.DEALT,))

    def give_up(self) -> Outcome[Self]:
        """Clear the own hand away, and count it in the statistics as it stands."""
        table = replace(self, hand=None)._counting(self.visible)
        return Outcome(table, "", (Scored(self.visible.deal),))

    def play(self, button: str, target: str, card: Card | None = None) -> Outcome[Self]:
        """Pass a press to the showing hand, unless it is an UNDO that takes back a REDEAL.

        A move in the own hand updates the statistics: an unfinished hand that REDEAL put aside is
        now lost, and the own hand is won if the move ends it.
        """
        if self._recallable and (button == MIDDLE or target == UNDO):
            return self._bring_back()
        hand, message, effects = self.visible.press(button, target, card)
        table = self.with_visible(hand)
        moved = hand.moves > self.visible.moves
        if not (moved and self.shows_own):
            return Outcome(table, message, effects)
        # After this move, UNDO can no longer bring back the hand that REDEAL put aside.
        table = replace(table, previous=None)._without_deal_elsewhere()
        lost = self._uncounted
        if lost:
            table = table._counting(lost)
            effects += (Scored(lost.deal),)
        if hand.over:
            table = table._counting(hand)
            effects += (Scored(hand.deal),)
        return Outcome(table, message, effects)

    @property
    def _recallable(self) -> H | None:
        """The hand that UNDO would bring back after REDEAL. Only the own hand's UNDO can."""
        return self.previous if self.shows_own else None

    @property
    def _uncounted(self) -> H | None:
        """The hand that REDEAL put aside, unless it was won and so has been counted."""
        return None if self.previous and self.previous.over else self.previous

    def _bring_back(self) -> Outcome[Self]:
        """Make the hand that REDEAL put aside the own hand again (K18)."""
        table = replace(self, hand=self.previous, previous=None, place=Place.OWN)
        return Outcome(table, f"Deal {table.visible.deal} is back", (Cue.PICK,))

    def _without_deal_elsewhere(self) -> Self:
        """The table with any other rule set's hand of this deal removed: it counts once (H7)."""
        others = []
        for other in self.other_sets:
            has_same_deal = other.hand is not None and other.hand.deal == self.visible.deal
            others.append(replace(other, hand=None) if has_same_deal else other)
        return replace(self, other_sets=tuple(others))

    def _counting(self, hand: H) -> Self:
        return replace(self, statistics=self.statistics.counting(hand))
