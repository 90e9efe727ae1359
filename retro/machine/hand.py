"""A hand of any game: its presses, its selection, and the history of its moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Self

from retro.machine.effects import Cue, Outcome
from retro.machine.stack import Stack
from retro.rules.cards import Card, Cards, Deal, Refusal, StrictRefusal

FPS = 60
LEFT, RIGHT, MIDDLE = BUTTONS = ("left", "right", "middle")
TABLE, UNDO, REDO = "table", "undo", "redo"
_LONGEST = 10**11  # Frames. The clock stops here, so that a save can always hold it.


class Played(NamedTuple):
    move: Any
    before: Any  # The position.
    presses: int  # How many the hand had had, once this move was made.


@dataclass(frozen=True, kw_only=True)
class Hand(ABC):
    """A game gives the abstract methods. The rest is what most solitaires do."""

    TARGETS: ClassVar[frozenset[str]]  # The presses that it answers: TABLE, UNDO and its own.
    REOPENING: ClassVar[tuple[str, ...]] = ()  # Those that still count once it is over.

    deal: Deal
    rules: str = ""  # The name of its rule set, in a game that has several.
    position: Any
    over: bool = False
    selected: str | None = None
    history: Stack[Played] = Stack()  # The moves that stand.
    undone: Stack[Played] = Stack()  # Those that REDO would make again.
    can_undo: bool = False
    moves: int = 0  # UNDO does not lower it.
    cheats: int = 0
    hinted: bool = False
    frames: int = 0
    log: Stack[str] = Stack()  # Each press, as "frame button target".
    finish: tuple[str, ...] = field(default=(), compare=False)  # Clicks proved to win from here.

    @classmethod
    @abstractmethod
    def dealt(cls, deal: Deal, rules: str) -> Self:
        """May raise BadDeal."""

    @abstractmethod
    def move_for(self, button: str, target: str) -> Any:
        """The move that a press asks for, or None if it only selects. May raise Refusal."""

    @abstractmethod
    def play(self, move: Any) -> tuple[Any, bool]:
        """The position after a move, and whether it ends the hand. May raise Refusal."""

    @abstractmethod
    def cards(self) -> str:
        """The documented string that checksums are taken of."""

    def lift(self, place: str) -> Cards:
        """The cards that selecting a place picks up. May raise Refusal."""
        return ()

    def obvious_place(self, source: str, card: Card) -> str | None:
        """Where a double click on a card sends it, if it does."""
        return None

    @property
    def splits_runs(self) -> bool:
        """Whether a drag lifts from the card that it grabs (H2)."""
        return False

    @property
    def free_undo(self) -> bool:
        """Whether UNDO goes back any number of moves, and has a REDO (H5)."""
        return False

    @property
    def number(self) -> str:
        return str(self.deal) if isinstance(self.deal, int) else "file"

    def shares_deal(self, other: "Hand") -> bool:
        """By their cards, since a deal file may hold a numbered deal."""
        return self.dealt(self.deal, "").cards() == self.dealt(other.deal, "").cards()

    @property
    def score(self) -> int:
        """A move that raises it sounds different."""
        return 0

    @property
    def result(self) -> str:
        return "You win!"

    def remark(self) -> str:
        """What to say of the position after a move."""
        return ""

    def describe(self, *moves: Any) -> str:
        """Legal moves, of which all but the last only lead up to it."""
        return "this move"

    def press(self, button: str, target: str) -> Outcome[Self]:
        entry = f"{self.frames} {button} {target}"
        ignored = self.over and target not in self.REOPENING
        hand = self if ignored else replace(self, log=self.log.push(entry))
        try:
            return hand._answer(button, target)
        except Refusal as reason:
            strict = (Cue.STRICT,) if isinstance(reason, StrictRefusal) else ()
            return Outcome(hand.put_down(), str(reason), (Cue.BEEP, *strict))

    def presses(self) -> Iterator[tuple[int, str, str]]:
        return ((int(frame), button, on) for frame, button, on in map(str.split, self.log))

    def put_down(self) -> Self:
        return replace(self, selected=None) if self.selected else self

    def settled(self) -> Self:
        """As `put_down`, but in the log too, so that a saved hand comes back the same."""
        return self if self.put_down() == self else self.press(LEFT, TABLE).after

    def at(self, frames: int) -> Self:
        return replace(self, frames=min(frames, _LONGEST))

    @property
    def running(self) -> bool:
        """The clock runs from the first move to the end of the hand."""
        return bool(self.moves) and not self.over

    def legal_move(self, clicks: tuple[str, ...]) -> Any:
        """The move that one LEFT press, or a selection and a press, would make; or None."""
        if self.over or not clicks or not self.TARGETS - {TABLE, UNDO, REDO} >= set(clicks):
            return None
        hand = self.put_down()
        try:
            for place in clicks[:-1]:
                if hand.selected or hand.move_for(LEFT, place) is not None or not hand.lift(place):
                    return None
                hand = replace(hand, selected=place)
            move = hand.move_for(LEFT, clicks[-1])
            return move if move is not None and hand.play(move) else None
        except Refusal:
            return None

    def legal_line(self, clicks: tuple[str, ...]) -> tuple[tuple[Any, ...], Self]:
        """The moves that LEFT presses would make, or none; and the hand's cards after them."""
        hand, moves, at = self, [], 0
        while at < len(clicks):
            count = 1 if hand.legal_move(clicks[at : at + 1]) is not None else 2
            if (move := hand.legal_move(clicks[at : at + count])) is None:
                return (), self
            position, over = hand.play(move)
            hand, at = replace(hand, position=position, over=over), at + count
            moves.append(move)
        return tuple(moves), hand

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        if target == TABLE and button != MIDDLE:
            return Outcome(self.put_down())
        if self.over:
            raise Refusal("A win is final")
        if button == MIDDLE or target == UNDO:
            return self._undo()
        if target == REDO:
            return self._redo()
        if (move := self.move_for(button, target)) is not None:
            return self._make(move)
        if self.selected or not self.lift(target):
            return Outcome(self.put_down())
        picked = replace(self, selected=target, can_undo=self.can_undo and self.free_undo)
        return Outcome(picked, "", (Cue.PICK,))

    def _make(self, move: Any) -> Outcome[Self]:
        position, over = self.play(move)
        moved = replace(
            self.put_down(),
            position=position,
            over=over,
            history=self.history.push(Played(move, self.position, len(self.log))),
            undone=Stack(),
            finish=(),
            can_undo=not over,
            moves=self.moves + 1,
        )
        return Outcome(moved, "", (Cue.MOVE, Cue.HOME) if moved.score > self.score else (Cue.MOVE,))

    def _undo(self) -> Outcome[Self]:
        """As in 1988, the last move only, unless a card has been selected since (K9, K15)."""
        if not self.moves:
            raise Refusal("There is no move to undo yet")
        if not self.can_undo:
            if not self.history:
                raise Refusal("Every move has been taken back")
            raise StrictRefusal("UNDO is gone: used, or lost by selecting")
        history, last = self.history.pop()
        undone = replace(
            self.put_down(),
            position=last.before,
            history=history,
            undone=self.undone.push(last),
            finish=(),
            can_undo=self.free_undo and bool(history),
            cheats=self.cheats + 1,
        )
        if self.free_undo:
            return Outcome(undone, "", (Cue.MOVE,))
        return Outcome(undone, "Cheating", (Cue.MOVE, Cue.CHEAT))

    def _redo(self) -> Outcome[Self]:
        if not self.free_undo:
            raise StrictRefusal("These rules have no REDO")
        if not self.undone:
            raise Refusal("There is no move to redo")
        undone, last = self.undone.pop()
        made = self._make(last.move)
        return made._replace(after=replace(made.after, undone=undone))
