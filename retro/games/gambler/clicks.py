"""Gambler's Solitaire click by click."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from retro.machine.effects import Cue, Outcome
from retro.machine.hand import MIDDLE, TABLE, UNDO, Hand, TimedPress
from retro.rules import gambler as rules
from retro.rules.cards import Deal, Refusal, name
from retro.rules.deal_files import gambler_deal
from retro.rules.gambler import COLUMNS, ROWS, Move, Position

CELLS = tuple(f"cell.{row + 1}.{column + 1}" for row in range(ROWS) for column in range(COLUMNS))
DEAL = "deal"
GIVE_UP = "give-up"  # Ends the hand with no question asked.
TAKE_BACK = "take-back"  # UNDO in practice. A press on "undo" is always a refusal.


@dataclass(frozen=True, kw_only=True)
class GamblerHand(Hand[Position, Move]):
    """A press on a cell is a whole move, so nothing is ever selected."""

    TARGETS = frozenset((*CELLS, TABLE, DEAL, UNDO, TAKE_BACK, GIVE_UP))
    REOPENING = (TAKE_BACK,)

    asked: bool = False  # DEAL has just asked whether to end the hand (G14).

    @classmethod
    def dealt(cls, deal: Deal, _rules: str) -> Self:
        """A new hand from a deal's number or a deal file. Gambler's has no rule sets."""
        position = rules.deal(deal) if isinstance(deal, int) else gambler_deal(deal)
        return cls(deal=deal, position=position, over=not rules.live_boxes(position))

    def move_for(self, button: str, target: str) -> Move | None:
        return CELLS.index(target) if target in CELLS else None

    def play(self, move: Move) -> tuple[Position, bool]:
        position = rules.play(self.position, move)
        over = not rules.live_boxes(position)
        return position, over

    @property
    def score(self) -> int:
        """What the cards in place pay, in dollars."""
        return rules.payout(self.position)

    @property
    def aided(self) -> bool:
        """The real game has no UNDO, so one counts as a hint (C3)."""
        return self.hinted or self.cheats > 0

    def cards(self) -> str:
        return " ".join(card or "--" for card in self.position)

    def describe(self, *moves: Move) -> str:
        source, _ = rules.route(self.position, moves[0])
        return f"move the {name(str(self.position[source]))}"

    def presses(self) -> Iterator[TimedPress]:
        """The hand's presses, rewritten so that they can be played again as practice.

        In practice a press on DEAL would leave the hand. So a first one, which only asked whether
        to end the hand, becomes a press on the bare table. A second, which ended it, becomes
        GIVE_UP.
        """
        asked = False
        for press in super().presses():
            if press.target != DEAL or press.button == MIDDLE:
                asked = False
                yield press
            elif asked:
                asked = False
                yield press._replace(target=GIVE_UP)
            else:
                asked = True
                yield press._replace(target=TABLE)

    def put_down(self) -> Self:
        """The same hand, no longer waiting for a second press on DEAL to confirm ending it."""
        return replace(self, asked=False) if self.asked else self

    @property
    def result(self) -> str:
        count = len(rules.in_place(self.position))
        if count == rules.PERFECT:
            return f"A perfect game! It pays ${self.score}"
        return f"Hand over: {count} in place, worth ${self.score}"

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        """Do what a press asks. DEAL asks first, and ends the hand at a second press (G14)."""
        if target == TAKE_BACK:
            return Outcome(self._taken_back(), "", (Cue.MOVE,))
        if self.over:
            return Outcome(self)
        if button == MIDDLE or target == UNDO:
            raise Refusal("There is no undo in Gambler's")
        if target not in (DEAL, GIVE_UP):
            return super()._answer(button, target)
        if self.asked or target == GIVE_UP:
            return Outcome(replace(self, asked=False, over=True))
        question = f"Score this hand as it stands, for ${self.score}?"
        return Outcome(replace(self, asked=True), question, (Cue.ASK,))

    def _taken_back(self) -> Self:
        """UNDO in practice: reopen a hand that was given up, or else take back its last move."""
        has_moves_left = bool(rules.live_boxes(self.position))
        was_given_up = self.over and has_moves_left
        if was_given_up:
            return replace(self, over=False)
        undoable = replace(self, can_undo=True)  # Practice has no limit on UNDO.
        return replace(undoable._undo().after, over=False)
