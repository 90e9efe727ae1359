"""Gambler's Solitaire click by click: the stake, the payout and the bankroll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from retro.machine.effects import Cue, Outcome, Scored
from retro.machine.hand import LEFT, MIDDLE, TABLE, UNDO, Hand
from retro.machine.table import RECENT, Table, ranked
from retro.rules import gambler as rules
from retro.rules.cards import Deal, Refusal, name
from retro.rules.deal_files import gambler_deal
from retro.rules.gambler import COLUMNS, FRESH_BANKROLL, PAY, ROWS, STAKE, Position

CELLS = tuple(f"cell.{row + 1}.{column + 1}" for row in range(ROWS) for column in range(COLUMNS))
DEAL = "deal"
GIVE_UP = "give-up"  # Ends the hand with no question asked.
TAKE_BACK = "take-back"  # UNDO in practice. A press on "undo" has always been a refusal.
CHART_HANDS = 140
FRESH = f"A fresh bankroll of ${FRESH_BANKROLL}. Good luck!"


@dataclass(frozen=True, kw_only=True)
class GamblerHand(Hand):
    """A press on a cell is a whole move, so nothing is ever selected."""

    TARGETS = frozenset((*CELLS, TABLE, DEAL, UNDO, TAKE_BACK, GIVE_UP))
    REOPENING = (TAKE_BACK,)

    position: Position
    asked: bool = False  # DEAL has just asked whether to end the hand (G14).

    @classmethod
    def dealt(cls, deal: Deal, _: str) -> Self:
        position = rules.deal(deal) if isinstance(deal, int) else gambler_deal(deal)
        return cls(deal=deal, position=position, over=not rules.live_boxes(position))

    def move_for(self, button: str, target: str) -> rules.Move | None:
        return CELLS.index(target) if target in CELLS else None

    def play(self, move: rules.Move) -> tuple[Position, bool]:
        position = rules.play(self.position, move)
        return position, not rules.live_boxes(position)

    @property
    def score(self) -> int:
        return rules.payout(self.position)

    def cards(self) -> str:
        return " ".join(card or "--" for card in self.position)

    def describe(self, *moves: rules.Move) -> str:
        source, _ = rules.route(self.position, moves[0])
        return f"move the {name(str(self.position[source]))}"

    def presses(self) -> Iterator[tuple[int, str, str]]:
        """Without DEAL's question and answer, since in practice that box leaves the hand."""
        asked = False
        for frame, button, target in super().presses():
            pressed = target == DEAL and button != MIDDLE
            yield frame, button, (GIVE_UP if asked else TABLE) if pressed else target
            asked = pressed and not asked

    def put_down(self) -> Self:
        return replace(self, asked=False) if self.asked else self

    @property
    def result(self) -> str:
        count, payout = len(rules.in_place(self.position)), rules.payout(self.position)
        if count == rules.PERFECT:
            return f"A perfect game! It pays ${payout}"
        return f"Hand over: {count} in place, worth ${payout}"

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        if target == TAKE_BACK and self.over and rules.live_boxes(self.position):  # Given up.
            return Outcome(replace(self, over=False), "", (Cue.MOVE,))
        if target == TAKE_BACK:
            undone = replace(self, can_undo=bool(self.history))._undo().after
            return Outcome(replace(undone, over=False), "", (Cue.MOVE,))
        if self.over:
            return Outcome(self)
        if button == MIDDLE or target == UNDO:
            raise Refusal("There is no undo in Gambler's")
        if target not in (DEAL, GIVE_UP):
            return super()._answer(button, target)
        if self.asked or target == GIVE_UP:
            return Outcome(replace(self, asked=False, over=True))
        return Outcome(replace(self, asked=True), "Score this hand as it stands?", (Cue.ASK,))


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

    def counting(self, hand: Hand, bankroll: int) -> "Statistics":
        in_place = hand.score // PAY
        return Statistics(
            self.hands + 1,
            self.in_place + in_place,
            max(self.best_hand, in_place),
            max(self.highest_bankroll, bankroll),
            self.times_broke + (bankroll < STAKE),
            (*self.chart, bankroll)[-CHART_HANDS:],
            (*self.payouts, hand.score)[-RECENT:],
            (*self.deals, int(hand.deal))[-RECENT:],
            *ranked(self.best_payouts, self.best_deals, hand.score, hand, lowest=False),
        )


@dataclass(frozen=True, kw_only=True)
class GamblerTable(Table[GamblerHand]):
    """A real hand is staked when it is dealt, and paid once, when it is over (G9, G12)."""

    HAND, TITLE, NEW_HAND, FIGURES = GamblerHand, "Gambler's Solitaire", DEAL, ("bankroll",)

    bankroll: int = FRESH_BANKROLL
    statistics: Statistics = Statistics()

    @property
    def broke(self) -> bool:
        """Judged after the payout (G8, G13)."""
        return self.bankroll < STAKE and not self.in_play

    @property
    def sealed(self) -> bool:
        """Hints on a practice copy of the staked deal would be free money."""
        return bool(self.practice and self.in_play and self.in_play.shares_deal(self.shown))

    @property
    def status(self) -> str:
        if self.in_play:
            return "Staked hand waiting"
        return f"Start again with ${FRESH_BANKROLL}" if self.broke else f"Bankroll ${self.bankroll}"

    @property
    def result(self) -> str:
        if self.broke and not self.practice:
            return f"It pays ${rules.payout(self.shown.position)}, and you are broke"
        return super().result

    @property
    def at_stake(self) -> bool:
        return bool(self.in_play and not self.practice)

    @property
    def needs_hand(self) -> bool:
        return not self.practice and (not self.hand or self.broke)

    @property
    def can_deal(self) -> bool:
        return not self.broke

    def cards(self) -> str:
        return f"{super().cards()} ${self.bankroll}"

    def visit(self, deal: Deal) -> Outcome[Self]:
        return self._refilled() if self.broke and self.practice else super().visit(deal)

    def choose(self, deal: Deal, practice: bool, afresh: bool) -> Outcome[Self]:
        outcome = super().choose(deal, practice, afresh)
        unfunded = self.broke and Cue.DEALT not in outcome.effects
        return outcome.after._refilled() if unfunded else outcome

    def new_hand(self, deal: int) -> Outcome[Self]:
        if self.at_stake:
            return self.play(LEFT, DEAL)
        return self.quit() if self.broke and not self.practice else super().new_hand(deal)

    def quit(self) -> Outcome[Self]:
        if not self.broke or self.practice:
            return super().quit()
        why = f"Broke: ${self.bankroll} will not buy a ${STAKE} deck"
        return Outcome(self, why, (Cue.QUIT, Cue.OUT))

    def begin(self, deal: Deal) -> Outcome[Self]:
        """The stake is taken at the deal, and never from under $50 (G12, G13)."""
        table, _, effects = self.give_up() if self.in_play else Outcome(self)
        table, message, _ = table._refilled() if table.broke else Outcome(table)
        table = replace(table, hand=self.dealt(deal), bankroll=table.bankroll - STAKE)
        if table.shown.over:
            table, _, scored = table._pay()
            effects += scored
        return Outcome(table, message, (*effects, Cue.DEALT))

    def give_up(self) -> Outcome[Self]:
        return self.showing(self.shown.press(LEFT, GIVE_UP).after)._pay()

    def play(self, button: str, target: str) -> Outcome[Self]:
        if target == TAKE_BACK and not self.practice:
            target = UNDO
        hand, message, effects = self.shown.press(button, target)
        table = self.showing(hand)
        if hand.over and self.at_stake:
            table, _, scored = table._pay()
            effects += scored
        return Outcome(table, message, effects)

    def advised(self, shown: Hand | None) -> Outcome[Self]:
        if not self.at_stake:
            return Outcome(self)
        table, _, effects = self.give_up()
        return Outcome(replace(table, practice=self.hand), "", effects)

    def lessons(self) -> Iterator[tuple[str, str]]:
        if rules.due(self.shown.position) is not None:
            yield "deuce", "Click any deuce to fill the marked box"

    def report(self) -> dict[str, object]:
        position = self.shown.position
        return {
            "rows": [position[start : start + COLUMNS] for start in rules.LEFTMOST],
            "bankroll": self.bankroll,
            "in_place": len(rules.in_place(position)),
            "over": self.shown.over,
        }

    def _pay(self) -> Outcome[Self]:
        hand = self.shown
        bankroll = self.bankroll + rules.payout(hand.position)
        statistics = self.statistics.counting(hand, bankroll)
        table = replace(self, bankroll=bankroll, statistics=statistics)
        return Outcome(table, "", (Scored(hand.deal),))

    def _refilled(self) -> Outcome[Self]:
        return Outcome(replace(self, bankroll=FRESH_BANKROLL), FRESH)
