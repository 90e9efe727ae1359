"""What each click means in Klondike."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import takewhile
from typing import Self

from retro.machine.effects import Cue, Effect, Outcome
from retro.machine.hand import LEFT, MIDDLE, REDO, RIGHT, TABLE, UNDO, Hand
from retro.machine.wins import WinTable
from retro.rules import klondike
from retro.rules.cards import SUITS, Card, Cards, Deal, Refusal, name
from retro.rules.deal_files import klondike_deal
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    FOUNDATIONS,
    STOCK,
    TABLEAU,
    TALON,
    Move,
    Position,
)

FINISH = "finish"
STUCK = "No move can make progress from here"


class KlondikeHand(Hand):
    TARGETS = frozenset((STOCK, TALON, *TABLEAU, *FOUNDATIONS, TABLE, UNDO, REDO, FINISH))

    position: Position

    @classmethod
    def dealt(cls, deal: Deal, rules: str) -> Self:
        chosen = klondike.RULES[rules] if rules else klondike.ORIGINAL
        position = (
            klondike.deal(deal, chosen) if isinstance(deal, int) else klondike_deal(deal, chosen)
        )
        return cls(deal=deal, rules=chosen.name, position=position)

    @property
    def modern(self) -> bool:
        return self.position.rules.modern

    splits_runs = free_undo = modern

    def move_for(self, button: str, target: str) -> Move | None:
        if button == RIGHT:
            return self._home_from(target)
        if target == STOCK:
            return DEAL
        if self.selected:
            to = FOUNDATION if target in FOUNDATIONS else target
            return None if target == self.selected else Move(self.selected, to)
        face_down = target in TABLEAU and (pile := self.position.pile(target)).down and not pile.up
        return Move(target, target) if face_down else None

    def play(self, move: Move) -> tuple[Position, bool]:
        position = klondike.play(self.position, move)
        return position, position.won

    def lift(self, place: str) -> Cards:
        return klondike.lift(self.position, place)

    def obvious_place(self, source: str, card: Card) -> str | None:
        """Home, or else a pile where the card fits; failing both, the same for its run (H6)."""
        if not self.modern or source in FOUNDATIONS:
            return None
        moves = {
            to: move for to in (FOUNDATIONS[0], *TABLEAU) if (move := self.legal_move((source, to)))
        }
        exact = [
            to for to, move in moves.items() if klondike.moving(self.position, move)[0] == card
        ]
        return next(iter(exact or moves), None)

    def cards(self) -> str:
        stock, talon, foundations, tableau, *_ = self.position
        piles = (stock, talon, map(str, foundations), *(part for pile in tableau for part in pile))
        return "/".join(map(" ".join, piles))

    @property
    def score(self) -> int:
        return sum(self.position.foundations)

    @property
    def result(self) -> str:
        return "All four kings are home. You win!"

    @property
    def can_finish(self) -> bool:
        return bool(self.finish or klondike.finish(self.position))

    def remark(self) -> str:
        if klondike.stuck(self.position):
            return STUCK
        return "The rest is certain: FINISH plays it" if self.can_finish else ""

    def describe(self, *moves: Move) -> str:
        *before, move = moves
        position = reduce(klondike.play, before, self.position)
        times = {1: "once", 2: "twice"}.get(len(before), f"{len(before)} times")
        return (f"deal {times}, then " if before else "") + _in_words(position, move)

    def press(self, button: str, target: str) -> Outcome[Self]:
        """A proved line goes into the log click by click, since a save keeps no proofs."""
        proved = target == FINISH and button != MIDDLE and self.finish
        if not proved or klondike.finish(self.position):
            return super().press(button, target)
        outcome = Outcome(self.settled())
        for click in self.finish:
            outcome = outcome.after.press(LEFT, click)
        return outcome

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        if target == FINISH and button != MIDDLE and not self.over:
            return self._finish()
        if (button, target) == (LEFT, self.selected) and not self.modern:
            card = self.lift(target)[-1]
            if klondike.goes_home(card, self.position):  # This may have been a double click (K19).
                return Outcome(
                    self.put_down(), f"A RIGHT click sends the {name(card)} home", (Cue.STRICT,)
                )
        return super()._answer(button, target)

    def _home_from(self, target: str) -> Move:
        if target == STOCK:
            raise Refusal("RIGHT sends cards home; LEFT deals")
        if target in FOUNDATIONS:
            raise Refusal("Use RIGHT on the card that is to go home")
        if target in TABLEAU and not any(self.position.pile(target)):
            raise Refusal("That pile has no card to send home")
        return Move(target, FOUNDATION)

    def _finish(self) -> Outcome[Self]:
        if not (line := klondike.finish(self.position)):
            raise Refusal("The rest of this hand is not certain yet")
        outcome = Outcome(self)
        for move in line:
            outcome = outcome.after._make(move)
        return outcome


def clicks_of(*moves: Move) -> tuple[str, ...]:
    """The LEFT presses that make them."""
    clicks: list[str] = []
    for source, to in moves:
        alone = source in (STOCK, to)
        clicks += (source,) if alone else (source, FOUNDATIONS[0] if to == FOUNDATION else to)
    return tuple(clicks)


def first_step(line: Sequence[Move]) -> tuple[Move, ...]:
    """Up to the first move that is not a deal."""
    deals = sum(1 for _ in takewhile(DEAL.__eq__, line))
    return tuple(line[: deals + 1])


def _in_words(position: Position, move: Move) -> str:
    if move == DEAL:
        return "deal from the stock" if position.stock else "turn the talon over"
    if move.source == move.to:
        return "turn a card up"
    card = name(klondike.moving(position, move)[0])
    if move.to == FOUNDATION:
        return f"{card} to a foundation"
    base = position.pile(move.to).up
    return f"{card} onto {name(base[-1])}" if base else f"{card} to an empty pile"


class KlondikeTable(WinTable[KlondikeHand]):
    HAND, TITLE = KlondikeHand, "Klondike"
    RULES = {"1988": "1988 rules", "draw3": "Draw three", "draw1": "Draw one"}

    def aside(self, effects: tuple[Effect, ...]) -> tuple[str, str] | None:
        if Cue.STRICT not in effects:
            return None
        if Cue.BEEP in effects:
            return "rules", "Modern rules allow that: see MENU"
        return "double-click", "For double clicks: MENU, then Rules"

    def lessons(self) -> Iterator[tuple[str, str]]:
        if any(pile.down and not pile.up for pile in self.shown.position.tableau):
            yield "turn", "Click a face-down card to turn it up"
        if self.shown.modern:
            yield "double", "A double click plays a card"

    def report(self) -> dict[str, object]:
        hand = self.shown
        return {
            "rules": self.rules,
            "stock": hand.position.stock,
            "talon": hand.position.talon,
            "foundations": dict(zip(SUITS, hand.position.foundations, strict=True)),
            "tableau": [pile._asdict() for pile in hand.position.tableau],
            "selected": hand.selected,
            "cheats": hand.cheats,
            "won": hand.over,
        }
