"""What each click means in Klondike."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Self

from retro.machine.effects import Cue, Effect, Outcome
from retro.machine.hand import LEFT, MIDDLE, REDO, RIGHT, TABLE, UNDO, Clicks, Hand
from retro.machine.table import Lesson
from retro.machine.wins import WinTable
from retro.phrases import Phrase
from retro.rules import daily, klondike
from retro.rules.cards import KING, SUITS, Card, Cards, Deal, Refusal, name, rank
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
TURN_UP = Phrase("Click a face-down card to turn it up", touch="Tap a face-down card to turn it up")
DOUBLE = Phrase("A double click plays a card", touch="A double tap plays a card")
FOR_DOUBLE = Phrase("For double clicks, press 1988 RULES", touch="For double taps, tap 1988 RULES")
FOR_MODERN = Phrase("To allow that, press 1988 RULES", touch="To allow that, tap 1988 RULES")


class KlondikeHand(Hand[Position, Move]):
    TARGETS = frozenset((STOCK, TALON, *TABLEAU, *FOUNDATIONS, TABLE, UNDO, REDO, FINISH))

    @classmethod
    def dealt(cls, deal: Deal, rules: str) -> Self:
        chosen = klondike.RULES[rules] if rules else klondike.ORIGINAL
        if isinstance(deal, int):
            position = klondike.deal(deal, chosen)
        else:
            position = klondike_deal(deal, chosen)
        return cls(deal=deal, rules=chosen.name, position=position)

    @property
    def modern(self) -> bool:
        return self.position.rules.modern

    @property
    def splits_runs(self) -> bool:
        return self.modern

    @property
    def free_undo(self) -> bool:
        return self.modern

    def move_for(self, button: str, target: str) -> Move | None:
        """The move that a press asks for, legal or not. None if it only selects or deselects
        cards."""
        if button == RIGHT:
            return self._home_from(target)
        if target == STOCK:
            return DEAL
        if target == self.selected:
            return None
        if self.selected:
            return Move(self.selected, FOUNDATION if target in FOUNDATIONS else target)
        if target in TABLEAU and _is_uncovered(self.position.pile(target)):
            return Move(target, target)  # This turns the pile's top card up.
        return None

    def play(self, move: Move) -> tuple[Position, bool]:
        position = klondike.play(self.position, move)
        return position, position.won

    def lift(self, pile: str) -> Cards:
        return klondike.lift(self.position, pile)

    def check_drop(self, card: Card, target: str) -> None:
        """Raise Refusal if a drop on the target would not move the card that was dragged (H2).

        A card that is dropped on its own pile has been tapped, and has nowhere to go (H8).
        """
        if target == self.selected:
            raise Refusal(self._why_it_stays(card, target))
        if self.selected and card not in self.lift(self.selected):
            raise Refusal(f"The {name(card)} is not selected")
        if not self.modern or self.selected not in TABLEAU:
            return
        # A run can be split here, so the dragged card itself must fit the target.
        if target in FOUNDATIONS and card != self.lift(self.selected)[-1]:
            raise Refusal("Cards go home one at a time")
        if target in TABLEAU and not klondike.builds_on(card, self.position.pile(target)):
            raise klondike.misfit((card,), self.position.pile(target), self.position.rules)

    def obvious_target(self, source: str, card: Card) -> str | None:
        """Where a double click sends a card: home, or else the first pile where it fits (H6).

        None if it stays, as it always does under the 1988 rules.
        """
        if not self.modern or source in FOUNDATIONS:
            return None
        is_bottom_king = (
            rank(card) == KING and source in TABLEAU and not self.position.pile(source).down
        )
        home = FOUNDATIONS[0]  # A press on any foundation sends a card to its own.
        # A bottom king would gain nothing by moving to another pile.
        targets = [home] if is_bottom_king else [home, *TABLEAU]
        for target in targets:
            move = self.legal_move((source, target))
            if move and klondike.moving(self.position, move)[0] == card:
                return target
        return None

    def cards(self) -> str:
        """How the cards lie, as the text that checksums are taken of, with "/" between piles."""
        position = self.position
        foundation_ranks = tuple(str(top) for top in position.foundations)
        piles = [position.stock, position.talon, foundation_ranks]
        for pile in position.tableau:
            piles += [pile.down, pile.up]
        return "/".join(" ".join(pile) for pile in piles)

    @property
    def score(self) -> int:
        """How many cards are home."""
        return sum(self.position.foundations)

    @property
    def result(self) -> str:
        return "All four kings are home. You win!"

    @property
    def hides_cards(self) -> bool:
        return any(pile.down for pile in self.position.tableau)

    @property
    def stuck(self) -> bool:
        return klondike.stuck(self.position)

    @property
    def can_finish(self) -> bool:
        """Whether the rest of the hand is certain, so that FINISH can play it."""
        return bool(self.finish or klondike.finish(self.position))

    def remark(self) -> str:
        return "The rest is certain: FINISH plays it" if self.can_finish else super().remark()

    def describe(self, *moves: Move) -> str:
        """As in "deal twice, then 7♥ onto 8♠". All the moves but the last are deals."""
        *deals, last = moves
        if deals and last == DEAL:
            stops_short = bool(self.after(*moves).position.stock)
            return f"deal {_times(len(moves))}" if stops_short else "deal through the stock"
        words = _in_words(self.after(*deals).position, last)
        return f"deal {_times(len(deals))}, then {words}" if deals else words

    def press(self, button: str, target: str, card: Card | None = None) -> Outcome[Self]:
        """Answer a press. If it is FINISH and only the solver's line, `self.finish`, wins, press
        each click of that line instead, so that the hand's log replays without the solver."""
        wants_finish = target == FINISH and button != MIDDLE  # MIDDLE is UNDO anywhere.
        needs_solvers_line = wants_finish and self.finish and not klondike.finish(self.position)
        if not needs_solvers_line:
            return super().press(button, target, card)
        outcome = Outcome(self.settled())
        for click in self.finish:
            outcome = outcome.after.press(LEFT, click)
        return outcome

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        """Do what a press asks, which in Klondike may also be FINISH.

        Under the 1988 rules, a second click on a card that can go home says how to send it (K19).
        """
        if target == FINISH and button != MIDDLE and not self.over:
            return self._finish()
        is_second_click = button == LEFT and target == self.selected
        if is_second_click and not self.modern:
            card = self.lift(target)[-1]
            if klondike.goes_home(card, self.position):
                advice = Phrase(
                    f"A right-click sends the {name(card)} home",
                    touch=f"Hold the {name(card)} to send it home",
                )
                return Outcome(self.put_down(), advice, (Cue.STRICT,))
        return super()._answer(button, target)

    def _why_it_stays(self, card: Card, pile: str) -> str:
        if pile in FOUNDATIONS:
            return "To bring a card back down, drag it"
        if card in self.lift(pile):
            return f"The {name(card)} has nowhere to go"
        return "Only the top card here plays" if pile == TALON else "That card is face down"

    def _home_from(self, target: str) -> Move:
        """The move that RIGHT asks for (K8). Raises Refusal where it has no card to send."""
        if target == STOCK:
            mouse = "Click to deal; a right-click sends home"
            raise Refusal(Phrase(mouse, touch="Tap to deal; a hold sends a card home"))
        if target in FOUNDATIONS:
            mouse = "Right-click the card that is to go home"
            raise Refusal(Phrase(mouse, touch="Hold the card that is to go home"))
        if target in TABLEAU and self.position.pile(target) == klondike.Pile((), ()):
            raise Refusal("That pile has no card to send home")
        return Move(target, FOUNDATION)

    def _finish(self) -> Outcome[Self]:
        """Play the hand out, if dealing and sending cards home is all that is left to do."""
        line = klondike.finish(self.position)
        if not line:
            raise Refusal("The rest of this hand is not certain yet")
        outcome = Outcome(self)
        for move in line:
            outcome = outcome.after._make(move)
        return outcome


def clicks_of(*moves: Move) -> Clicks:
    """The LEFT presses that make these moves."""
    clicks = []
    for move in moves:
        clicks.append(move.source)
        takes_one_click = move == DEAL or move.turns_card_up
        if not takes_one_click:
            # A press on any foundation sends a card to its own, so the first serves for all.
            clicks.append(FOUNDATIONS[0] if move.to == FOUNDATION else move.to)
    return tuple(clicks)


def first_step(line: Sequence[Move]) -> tuple[Move, ...]:
    """The start of a line, up to and including its first move that is not a deal."""
    for at, move in enumerate(line):
        if move != DEAL:
            return tuple(line[: at + 1])
    return tuple(line)


def _is_uncovered(pile: klondike.Pile) -> bool:
    """Whether the top card of a pile is face down, and so ready to turn (K6)."""
    return bool(pile.down) and not pile.up


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _in_words(position: Position, move: Move) -> str:
    """One legal move, as in "7♥ onto 8♠"."""
    if move == DEAL:
        return "deal from the stock" if position.stock else "turn the talon over"
    if move.turns_card_up:
        return "turn a card up"
    card = name(klondike.moving(position, move)[0])
    if move.to == FOUNDATION:
        return f"{card} to a foundation"
    run = position.pile(move.to).up
    return f"{card} onto {name(run[-1])}" if run else f"{card} to an empty pile"


class KlondikeTable(WinTable[KlondikeHand]):
    HAND = KlondikeHand
    TITLE = "Klondike"
    RULES = {"1988": "1988 rules", "draw3": "Draw three", "draw1": "Draw one"}

    def daily_deal(self, day: date) -> int:
        return daily.klondike_deal(day)

    def aside(self, effects: tuple[Effect, ...]) -> Lesson | None:
        """A tip on changing the rules, if the player has just tried something that only the modern
        rules allow (Cue.STRICT): a move that was refused, or a double click."""
        if Cue.STRICT not in effects:
            return None
        if Cue.BEEP in effects:
            return Lesson("rules", FOR_MODERN)
        return Lesson("double-click", FOR_DOUBLE)

    def lessons(self) -> Iterator[Lesson]:
        """The tips for a beginner that fit the position: turning a card up, and double clicks."""
        if any(map(_is_uncovered, self.visible.position.tableau)):
            yield Lesson("turn", TURN_UP)
        if self.visible.modern:
            yield Lesson("double", DOUBLE)

    def report(self) -> dict[str, object]:
        hand = self.visible
        return {
            "rules": hand.rules,
            "stock": hand.position.stock,
            "talon": hand.position.talon,
            "foundations": dict(zip(SUITS, hand.position.foundations, strict=True)),
            "tableau": [pile._asdict() for pile in hand.position.tableau],
            "selected": hand.selected,
            "cheats": hand.cheats,
            "won": hand.over,
        }
