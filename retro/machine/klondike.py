"""Klondike click by click: selection, UNDO, REDEAL and the statistics."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from retro.machine import hand, table
from retro.machine.effects import Cue, Outcome, Scored
from retro.machine.hand import FPS, MIDDLE, RIGHT, TABLE
from retro.rules import klondike as rules
from retro.rules.cards import SUITS, Refusal, name
from retro.rules.klondike import DEAL, FOUNDATION, STOCK, TABLEAU, TALON, Move, Position

FOUNDATIONS = tuple(f"{FOUNDATION}.{number}" for number in range(1, 5))
UNDO, REDEAL, FINISH = "undo", "redeal", "finish"
STUCK = "No move can make progress from here"


@dataclass(frozen=True, kw_only=True)
class Hand(hand.Hand):
    TARGETS = frozenset((STOCK, TALON, *TABLEAU, *FOUNDATIONS, TABLE, UNDO, FINISH))

    position: Position
    selected: str | None = None
    before: Position | None = None  # What UNDO would bring back.
    cheats: int = 0

    @classmethod
    def dealt(cls, deal: int) -> Self:
        return cls(deal=deal, position=rules.deal(deal))

    @staticmethod
    def clicks(move: Move) -> tuple[str, ...]:
        if move == DEAL or move.source == move.to:
            return (move.source,)
        return move.source, FOUNDATIONS[0] if move.to == FOUNDATION else move.to

    def cards(self) -> str:
        stock, talon, foundations, tableau, _ = self.position
        piles = (stock, talon, map(str, foundations), *(part for pile in tableau for part in pile))
        return "/".join(map(" ".join, piles))

    def describe(self, clicks: tuple[str, ...]) -> str:
        if clicks[-1] == STOCK:
            return "deal from the stock" if self.position.stock else "turn the talon over"
        if len(clicks) != 2 or not (unit := self._unit(clicks[0])):
            return "turn a card up"
        if clicks[1] not in TABLEAU:
            return f"{name(unit[-1])} to its foundation"
        base = self.position.pile(clicks[1]).up
        return f"{name(unit[0])} onto {name(base[-1]) if base else 'the empty pile'}"

    def as_clicks(self, button: str, target: str) -> tuple[str, ...]:
        """The LEFT presses of the whole move that this press completes."""
        if button == RIGHT:
            return target, FOUNDATIONS[0]
        return (self.selected, target) if self.selected and target != STOCK else (target,)

    def put_down(self) -> Self:
        return replace(self, selected=None)

    @property
    def result(self) -> str:
        return "All four kings are home. You win!"

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        if button == MIDDLE or target == UNDO:
            return self._undo()
        if target == TABLE:
            return Outcome(self.put_down())
        if self.over:
            raise Refusal("A win is final")
        if target == FINISH:
            return self._finish()
        if button == RIGHT:
            return self._send(target)
        if target == STOCK:
            return self._move(DEAL)
        return self._drop(self.selected, target) if self.selected else self._select(target)

    def _select(self, target: str) -> Outcome[Self]:
        """K3, K6, K9."""
        if target in FOUNDATIONS:
            raise Refusal("No card comes back off a foundation")
        if target in TABLEAU and not self._unit(target) and self.position.pile(target).down:
            return self._move(Move(target, target))
        rules.lift(self.position, target)
        return Outcome(replace(self, selected=target, before=None), "", (Cue.PICK,))

    def _drop(self, source: str, target: str) -> Outcome[Self]:
        """K12, K19."""
        if target != source:
            return self._move(Move(source, FOUNDATION if target in FOUNDATIONS else target))
        card = self._unit(source)[-1]
        tip = f"RIGHT sends the {name(card)} to its foundation"
        return Outcome(self.put_down(), tip if rules.goes_home(card, self.position) else "")

    def _send(self, target: str) -> Outcome[Self]:
        """K8."""
        if target == STOCK:
            raise Refusal("RIGHT sends cards home; LEFT deals")
        if target in FOUNDATIONS:
            raise Refusal("Use RIGHT on the card that is to go home")
        if target in TABLEAU and not any(self.position.pile(target)):
            raise Refusal("That pile has no card to send home")
        return self._move(Move(target, FOUNDATION))

    def _undo(self) -> Outcome[Self]:
        """K9, K15."""
        if self.over:
            raise Refusal("A win is final")
        if not self.moves:
            raise Refusal("There is no move to undo yet")
        if not self.before:
            raise Refusal("UNDO is gone: used, or lost by selecting")
        undone = replace(self.put_down(), position=self.before, before=None, cheats=self.cheats + 1)
        return Outcome(undone, "Cheating", (Cue.MOVE,))

    def _finish(self) -> Outcome[Self]:
        if not (line := rules.finish(self.position)):
            raise Refusal("The rest of this hand is not certain yet")
        outcome = Outcome(self)
        for move in line:
            outcome = outcome.after._move(move)
        return outcome

    def _move(self, move: Move) -> Outcome[Self]:
        position = rules.play(self.position, move)
        won = position.won
        moved = replace(
            self,
            position=position,
            selected=None,
            before=None if won else self.position,
            moves=self.moves + 1,
            over=won,
        )
        effects = (Cue.MOVE, Cue.HOME) if move.to == FOUNDATION else (Cue.MOVE,)
        return Outcome(moved, "", effects)

    def _unit(self, place: str) -> tuple[str, ...]:
        return self.position.unit(place) if place == TALON or place in TABLEAU else ()


class Statistics(NamedTuple):
    played: int = 0
    won: int = 0  # Without hints; so are the figures below.
    won_fairly: int = 0
    streak: int = 0
    best_streak: int = 0
    best_seconds: int = 0
    won_with_hints: int = 0

    def counting(self, hand: Hand) -> "Statistics":
        counted = self._replace(played=self.played + 1)
        if not hand.over:
            return counted._replace(streak=0)
        if hand.hinted:
            return counted._replace(won_with_hints=self.won_with_hints + 1)
        seconds = max(1, hand.log.frames // FPS)
        return counted._replace(
            won=self.won + 1,
            won_fairly=self.won_fairly + (not hand.cheats),
            streak=self.streak + 1,
            best_streak=max(self.best_streak, self.streak + 1),
            best_seconds=min(self.best_seconds or seconds, seconds),
        )


@dataclass(frozen=True, kw_only=True)
class Table(table.Table[Hand]):
    HAND, TITLE, NEW_HAND = Hand, "Klondike", REDEAL

    previous: Hand | None = None  # K18. It waits, uncounted, until the new hand has a move.
    statistics: Statistics = Statistics()  # noqa: RUF009

    @property
    def can_undo(self) -> bool:
        return bool(self.shown.before or self._recallable)

    @property
    def unfinished(self) -> Hand | None:
        """The waiting hand, unless it was won and so counted."""
        return None if self.previous and self.previous.over else self.previous

    @property
    def last_played(self) -> Hand:
        return self._recallable or self.shown

    @property
    def unreviewable(self) -> str:
        if self.last_played.over:
            return "That hand was won: no move lost it"
        return "" if self.last_played.moves else "There is no move to review yet"

    def visit(self, deal: int) -> Outcome[Self]:
        won = not self.practice and self.hand and self.hand.over
        return self.begin(deal) if won else super().visit(deal)

    def choose(self, deal: int, practice: bool) -> Outcome[Self]:
        on_table = self.seated and self.shown.deal == deal
        if self.unfinished and self.unfinished.deal == deal and not on_table:
            return self._bring_back()
        return super().choose(deal, practice)

    def begin(self, deal: int) -> Outcome[Self]:
        previous = self.previous
        if self.hand and self.hand.moves:
            previous = self.hand.settled()
        table = replace(self, hand=Hand.dealt(deal), previous=previous)
        message = "UNDO brings back the last hand" if table.unfinished else ""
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
            lost = [self.unfinished] if self.unfinished else []
            table = replace(table, previous=None)
            for ended in lost + [hand] * hand.over:
                table, _, scored = table._count(ended)
                effects += scored
        if rules.stuck(hand.position):
            message = STUCK
        elif not message and rules.finish(hand.position):
            message = "The rest is certain: FINISH plays it"
        return Outcome(table, message, effects)

    def advised(self, answer: str) -> Outcome[Self]:
        """Moves shown on a practice copy are hints for the real hand of that deal too."""
        deal = (self.last_played if answer == "line" else self.shown).deal

        def marked(hand: Hand | None) -> Hand | None:
            helped = hand and hand.deal == deal and not hand.over and answer in ("hint", "line")
            return replace(hand, hinted=True) if hand and helped else hand

        hand, practice, previous = map(marked, (self.hand, self.practice, self.previous))
        return Outcome(replace(self, hand=hand, practice=practice, previous=previous))

    def lessons(self) -> Iterator[tuple[str, str]]:
        if any(pile.down and not pile.up for pile in self.shown.position.tableau):
            yield "turn", "Click a face-down card to turn it up"

    def report(self) -> dict[str, object]:
        hand = self.shown
        return {
            "stock": hand.position.stock,
            "talon": hand.position.talon,
            "foundations": dict(zip(SUITS, hand.position.foundations, strict=True)),
            "tableau": [pile._asdict() for pile in hand.position.tableau],
            "selected": hand.selected,
            "cheats": hand.cheats,
            "won": hand.over,
        }

    @property
    def _recallable(self) -> Hand | None:
        """The waiting hand, which is out of reach during practice."""
        return None if self.practice else self.previous

    def _bring_back(self) -> Outcome[Self]:
        table = replace(self, hand=self.previous, previous=None, practice=None)
        return Outcome(table, "The last hand is back", (Cue.PICK,))

    def _count(self, hand: Hand) -> Outcome[Self]:
        table = replace(self, statistics=self.statistics.counting(hand))
        return Outcome(table, "", (Scored(hand.deal),))
