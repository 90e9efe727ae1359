"""The Gambler's table: the stake, the payout and the bankroll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from retro.games.gambler.clicks import DEAL, GIVE_UP, TAKE_BACK, GamblerHand
from retro.machine.effects import Cue, Effect, Notice, Outcome, Scored
from retro.machine.hand import LEFT, UNDO
from retro.machine.table import RECENT, Lesson, Place, Table, best_hands
from retro.phrases import Phrase
from retro.rules import gambler as rules
from retro.rules.cards import Card, Deal
from retro.rules.gambler import COLUMNS, FRESH_BANKROLL, PAY, STAKE

CHART_HANDS = 140
FRESH = f"A fresh bankroll of ${FRESH_BANKROLL}. Good luck!"
BROKE_BY_HINT = (
    "That leaves ${bankroll}, which will not buy a deck. You can play this hand out as practice. "
    f"Your next visit starts with ${FRESH_BANKROLL}."
)
DEUCE_DUE = Phrase(
    "Click any deuce to fill the marked box", touch="Tap any deuce to fill the marked box"
)


class Statistics(NamedTuple):
    hands: int = 0
    in_place: int = 0  # Over all hands.
    best_hand: int = 0
    highest_bankroll: int = FRESH_BANKROLL
    times_broke: int = 0
    chart: tuple[int, ...] = ()  # The bankroll after each recent hand.
    payouts: tuple[int, ...] = ()  # Of the recent hands, and their deals.
    deals: tuple[int, ...] = ()
    best_payouts: tuple[int, ...] = ()
    best_deals: tuple[int, ...] = ()

    def counting(self, hand: GamblerHand, bankroll: int) -> "Statistics":
        """The statistics with one more hand in them, which has left this bankroll."""
        in_place = hand.score // PAY
        earlier = zip(self.best_payouts, self.best_deals, strict=False)
        latest = hand.score, int(hand.deal)
        best_payouts, best_deals = best_hands([*earlier, latest], highest=True)
        return Statistics(
            hands=self.hands + 1,
            in_place=self.in_place + in_place,
            best_hand=max(self.best_hand, in_place),
            highest_bankroll=max(self.highest_bankroll, bankroll),
            times_broke=self.times_broke + 1 if bankroll < STAKE else self.times_broke,
            chart=(*self.chart, bankroll)[-CHART_HANDS:],
            payouts=(*self.payouts, hand.score)[-RECENT:],
            deals=(*self.deals, int(hand.deal))[-RECENT:],
            best_payouts=best_payouts,
            best_deals=best_deals,
        )


@dataclass(frozen=True, kw_only=True)
class GamblerTable(Table[GamblerHand]):
    """The own hand is staked when it is dealt, and paid once, when it is over (G9, G12)."""

    HAND = GamblerHand
    TITLE = "Gambler's Solitaire"
    NEW_HAND = DEAL
    FIGURES = ("bankroll",)

    bankroll: int = FRESH_BANKROLL
    statistics: Statistics = Statistics()

    @property
    def hands_counted(self) -> int:
        return self.statistics.hands

    @property
    def broke(self) -> bool:
        """Whether the bankroll will not buy a deck, once the last hand has paid (G8, G13)."""
        return self.bankroll < STAKE and not self.under_way

    @property
    def at_stake(self) -> bool:
        """Whether the hand that is showing is being played for money."""
        return self.shows_own and self.under_way is not None

    @property
    def solver_barred(self) -> str:
        """Why the solver may not be used now, or "". It is barred on a copy of the staked deal,
        where its hints would be free money."""
        staked = self.under_way
        shows_another_hand = self.covered
        if shows_another_hand and staked and staked.shares_deal(self.visible):
            return "No solver while your stake is on it"
        return ""

    @property
    def retry_barred(self) -> str:
        """Why the hand may not be retried now, or "". One that counts must be over first, since a
        retry has UNDO and the real hand has none (G14)."""
        if not self.practising and not self.visible.over:
            return "A retry comes when the hand is over"
        return super().retry_barred

    @property
    def hint_price(self) -> str:
        """The warning to give before a hint on a staked hand, or "" if a hint is free."""
        if not self.at_stake:
            return ""
        return (
            f"A hint gives up this hand: your ${STAKE} stake brings back ${self.visible.score}. "
            "Play then goes on as practice."
        )

    @property
    def status(self) -> str:
        if self.under_way:
            return "Staked hand waiting"
        return f"Start again with ${FRESH_BANKROLL}" if self.broke else f"Bankroll ${self.bankroll}"

    @property
    def standing(self) -> str:
        return f"{super().standing}, bankroll ${self.bankroll}"

    @property
    def result(self) -> str:
        if self.broke and self.shows_own:
            return f"It pays ${self.visible.score}, and you are broke"
        if self.place is Place.DAILY:
            return f"The day's result is ${self.visible.score}"
        return super().result

    @property
    def needs_hand(self) -> bool:
        return not self.has_hand or (self.shows_own and self.broke)

    @property
    def can_deal(self) -> bool:
        return not self.broke

    def score_of(self, deal: int) -> int | None:
        """What a deal paid, if it is among the recent hands."""
        payouts = dict(zip(self.statistics.deals, self.statistics.payouts, strict=False))
        return payouts.get(deal)

    def cards(self) -> str:
        return f"{super().cards()} ${self.bankroll}"

    def entered(self) -> Outcome[Self]:
        """Enter the table. A broke player gets a fresh bankroll (G13)."""
        return self._refilled_if_broke()

    def new_hand(self, deal: int) -> Outcome[Self]:
        """Answer DEAL. During a staked hand, it asks whether to end that hand, and ends it at a
        second press. For a broke player it quits. Otherwise it acts as on any table."""
        if self.at_stake:
            return self.play(LEFT, DEAL)
        if self.broke and self.shows_own:
            return self.quit()
        return super().new_hand(deal)

    def quit(self) -> Outcome[Self]:
        """Leave the table. A broke player at their own hand is sent away, with the reason."""
        if not (self.broke and self.shows_own):
            return super().quit()
        why = f"Broke: ${self.bankroll} will not buy a ${STAKE} deck"
        return Outcome(self, why, (Cue.QUIT, Cue.OUT))

    def begin(self, deal: Deal) -> Outcome[Self]:
        """Deal a new own hand, and take its stake (G12, G13).

        First, any hand under way is given up and paid, and a broke player gets a fresh bankroll. A
        deal with no legal move is paid at once.
        """
        table = self
        effects: tuple[Effect, ...] = ()
        if table.under_way:
            table, _, effects = table.give_up()
        table, message, _ = table._refilled_if_broke()
        table = replace(table, hand=self.dealt(deal), bankroll=table.bankroll - STAKE)
        if table.visible.over:  # It has no first move.
            table = table._paid()
            effects += (Scored(deal),)
        return Outcome(table, message, (*effects, Cue.DEALT))

    def give_up(self) -> Outcome[Self]:
        return self.play(LEFT, GIVE_UP)

    def play(self, button: str, target: str, card: Card | None = None) -> Outcome[Self]:
        """Pass a press to the hand that is showing, and pay out if that ends a staked hand."""
        if target == TAKE_BACK and not self.practising:
            target = UNDO  # Only practice may take back a move. The hand refuses UNDO (G14).
        hand, message, effects = self.visible.press(button, target, card)
        table = self.with_visible(hand)
        if hand.over and self.at_stake:
            return Outcome(table._paid(), message, (*effects, Scored(hand.deal)))
        return Outcome(table, message, effects)

    def advised(self, revealed: GamblerHand | None) -> Outcome[Self]:
        """The table once the player has had a hint. A staked hand is ended and paid as it stands,
        and its position goes on as practice."""
        if not self.at_stake:
            return super().advised(revealed)
        hinted_hand = replace(self.visible, hinted=True)
        paid_table, _, effects = self.with_visible(hinted_hand).give_up()
        table = paid_table.going_to(Place.PRACTICE).with_visible(hinted_hand.branched())
        if table.broke:
            effects += (Notice("Broke", BROKE_BY_HINT.format(bankroll=table.bankroll)),)
        return Outcome(table, "", effects)

    def lessons(self) -> Iterator[Lesson]:
        if rules.due(self.visible.position) is not None:
            yield Lesson("deuce", DEUCE_DUE)

    def report(self) -> dict[str, object]:
        position = self.visible.position
        return {
            "rows": [position[start : start + COLUMNS] for start in rules.LEFTMOST],
            "bankroll": self.bankroll,
            "in_place": len(rules.in_place(position)),
            "over": self.visible.over,
        }

    def _refilled_if_broke(self) -> Outcome[Self]:
        """The table with a fresh bankroll if the player is broke, and otherwise as it is."""
        if self.broke:
            return Outcome(replace(self, bankroll=FRESH_BANKROLL), FRESH)
        return Outcome(self)

    def _paid(self) -> Self:
        """The table once the hand that is showing has been paid and counted."""
        bankroll = self.bankroll + self.visible.score
        statistics = self.statistics.counting(self.visible, bankroll)
        return replace(self, bankroll=bankroll, statistics=statistics)
