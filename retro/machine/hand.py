"""A hand of any game: its identity, its presses, its selection, and the history of its moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from retro.machine.effects import Cue, Outcome
from retro.machine.stack import Stack
from retro.rules.cards import Card, Cards, Deal, Refusal, StrictRefusal

P = TypeVar("P")  # A game's position.
M = TypeVar("M")  # A game's move.
Clicks = tuple[str, ...]  # The targets of LEFT presses.

FPS = 60
LEFT = "left"
RIGHT = "right"
MIDDLE = "middle"
BUTTONS = (LEFT, RIGHT, MIDDLE)
TABLE = "table"
UNDO = "undo"
REDO = "redo"
NO_ID = 0  # A hand that has just been dealt or branched, until `step` gives it one.
_LONGEST = 10**11  # Frames. The clock stops here, so that a save can always hold it.


class PastMove(NamedTuple, Generic[P, M]):
    move: M
    before: P
    presses: int  # How many the hand had had, once this move was made.


class TimedPress(NamedTuple):
    frame: int  # On the hand's own clock.
    button: str
    target: str

    @property
    def text(self) -> str:
        """The press as a hand's log and a save hold it."""
        return f"{self.frame} {self.button} {self.target}"


@dataclass(frozen=True, kw_only=True)
class Hand(ABC, Generic[P, M]):
    """A game gives the abstract methods. The rest is what most solitaires do."""

    TARGETS: ClassVar[frozenset[str]]  # The presses that it answers: TABLE, UNDO and its own.
    REOPENING: ClassVar[tuple[str, ...]] = ()  # Those that still count once it is over.

    id: int = field(default=NO_ID, compare=False)  # Which hand this is, from deal to end (P6).
    deal: Deal
    rules: str = ""  # The name of its rule set, in a game that has several.
    day: date | None = None  # The date whose daily it is.
    position: P
    over: bool = False
    selected: str | None = None
    history: Stack[PastMove[P, M]] = Stack()  # The moves that stand.
    undone: Stack[PastMove[P, M]] = Stack()  # Those that REDO would make again.
    can_undo: bool = False
    moves: int = 0  # UNDO does not lower it.
    cheats: int = 0
    hinted: bool = False
    frames: int = 0
    log: Stack[str] = Stack()  # Each press, as "frame button target".
    finish: Clicks = field(default=(), compare=False)  # Clicks proved to win from here.

    # What a game must say.

    @classmethod
    @abstractmethod
    def dealt(cls, deal: Deal, rules: str) -> Self:
        """A new hand. Raises BadDeal for a deal file that it cannot use."""

    @abstractmethod
    def move_for(self, button: str, target: str) -> M | None:
        """The move that a press asks for, or None if it only selects. May raise Refusal."""

    @abstractmethod
    def play(self, move: M) -> tuple[P, bool]:
        """The position after a move, and whether it ends the hand. May raise Refusal."""

    @abstractmethod
    def cards(self) -> str:
        """How the cards lie, as the documented string that checksums are taken of."""

    # What a game may say.

    def lift(self, pile: str) -> Cards:
        """The cards that selecting a pile picks up. May raise Refusal."""
        return ()

    def check_drop(self, card: Card, target: str) -> None:
        """Raise Refusal if a press on the target would move other cards than those dragged."""
        return

    def obvious_target(self, source: str, card: Card) -> str | None:
        """Where a double click on a card sends it, or None if it stays."""
        return None

    @property
    def splits_runs(self) -> bool:
        """Whether a drag can take only part of a run: the grabbed card and those on it (H2)."""
        return False

    @property
    def free_undo(self) -> bool:
        """Whether UNDO goes back any number of moves, and has a REDO (H5)."""
        return False

    @property
    def score(self) -> int:
        """How far the hand has got. A move that raises it sounds different."""
        return 0

    @property
    def aided(self) -> bool:
        """Whether the hand has had help that counts against it in a challenge (C1, C3)."""
        return self.hinted

    @property
    def result(self) -> str:
        """The message that stands once the hand is over."""
        return "You win!"

    @property
    def hides_cards(self) -> bool:
        """Whether any card on the table is still face down."""
        return False

    @property
    def stuck(self) -> bool:
        """Whether the hand is not over, but no move can make progress."""
        return False

    def remark(self) -> str:
        """The message to show while there is no other: a notice if the hand is stuck."""
        return "No move can make progress from here" if self.stuck else ""

    def describe(self, *moves: M) -> str:
        """Legal moves in words. A game overrides this to name the cards."""
        return "this move"

    # What any hand does.

    @property
    def number(self) -> str:
        """The deal's number as text, or "file" for a deal file."""
        return str(self.deal) if isinstance(self.deal, int) else "file"

    @property
    def running(self) -> bool:
        """Whether the clock runs, which is from the first move to the end of the hand."""
        return self.moves > 0 and not self.over

    @property
    def positions(self) -> list[P]:
        """Each position from the deal on, leaving out the moves that were taken back."""
        earlier = [played.before for played in self.history]
        return [*earlier, self.position]

    def rewound(self, moves: int) -> Self:
        """The cards as they lay after so many moves, as a hand with no history and no log."""
        position = self.positions[moves]
        return replace(self.dealt(self.deal, self.rules), position=position, moves=moves)

    def branched(self) -> Self:
        """Another hand, which goes on from here and leaves this one as it is (P6)."""
        return replace(self, id=NO_ID)

    def shares_deal(self, other: "Hand[P, M]") -> bool:
        """Whether both were dealt the same cards. A deal file may hold a numbered deal."""
        return self.dealt(self.deal, "").cards() == self.dealt(other.deal, "").cards()

    def at(self, frames: int) -> Self:
        """The same hand with its clock set."""
        return self._with(frames=min(frames, _LONGEST))

    def press(self, button: str, target: str, card: Card | None = None) -> Outcome[Self]:
        """Log a press and carry it out, or beep with the reason why it is refused.

        `card` is the one that was dragged to the target, if any. A drag that is refused is logged
        only as putting the selection down.
        """
        try:
            if card:
                self.check_drop(card, target)
        except Refusal as refusal:
            return _refused(self.settled(), refusal)
        hand = self._logging(button, target)
        try:
            return hand._answer(button, target)
        except Refusal as refusal:
            return _refused(hand.put_down(), refusal)

    def presses(self) -> Iterator[TimedPress]:
        """The presses that play this hand again from its deal."""
        for entry in self.log:
            frame, button, target = entry.split()
            yield TimedPress(int(frame), button, target)

    def put_down(self) -> Self:
        """The same hand with nothing selected."""
        return self._with(selected=None) if self.selected else self

    @property
    def awaits_second_press(self) -> bool:
        """Whether a card is selected, or a question waits for the press that confirms it."""
        return self.put_down() is not self  # `put_down` makes a copy only if it clears one.

    def settled(self) -> Self:
        """The hand after a press on the bare table, if one is needed to clear its selection.

        Unlike `put_down`, this is logged, so a replay clears the selection too.
        """
        if not self.awaits_second_press:
            return self
        return self.press(LEFT, TABLE).after

    def can_drop(self, card: Card, target: str) -> bool:
        """Whether dragging this card of the selection onto the target is a legal move."""
        if not self.selected or self.legal_move((self.selected, target)) is None:
            return False
        try:
            self.check_drop(card, target)
        except Refusal:
            return False
        return True

    def legal_move(self, clicks: Clicks) -> M | None:
        """The move that one click makes, or a selection and a click. None if they make none."""
        card_targets = self.TARGETS - {TABLE, UNDO, REDO}
        if self.over or not card_targets.issuperset(clicks):
            return None
        try:
            move = self.put_down()._move_by(clicks)
            if move is not None:
                self.play(move)  # Only to see whether it is refused.
        except Refusal:
            return None
        return move

    def legal_line(self, clicks: Clicks) -> tuple[M, ...]:
        """The moves that these clicks make, one after another. Empty if any is illegal."""
        hand = self
        moves = []
        while clicks:
            moves_in_one_click = hand.legal_move(clicks[:1]) is not None
            needed = 1 if moves_in_one_click else 2
            move = hand.legal_move(clicks[:needed])
            if move is None:
                return ()
            moves.append(move)
            hand = hand.after(move)
            clicks = clicks[needed:]
        return tuple(moves)

    def after(self, *moves: M) -> Self:
        """The hand as its cards would lie after these moves. Nothing is logged or counted."""
        hand = self
        for move in moves:
            position, over = hand.play(move)
            hand = replace(hand, position=position, over=over)
        return hand

    def _with(self, **changes: object) -> Self:
        """As `replace`, which is so much slower that it would be half of loading a hand."""
        hand = object.__new__(type(self))
        vars(hand).update(vars(self), **changes)
        return hand

    def _move_by(self, clicks: Clicks) -> M | None:
        """The move asked for by one click, or by two: a source and a target. None if none is."""
        match clicks:
            case (target,):
                return self.move_for(LEFT, target)
            case (source, target):
                first_click_selects = self.move_for(LEFT, source) is None and self.lift(source)
                if first_click_selects:
                    return replace(self, selected=source).move_for(LEFT, target)
        return None

    def _logging(self, button: str, target: str) -> Self:
        """The hand with a press added to its log. A finished hand logs only what reopens it."""
        if self.over and target not in self.REOPENING:
            return self
        press = TimedPress(self.frames, button, target)
        return self._with(log=self.log.push(press.text))

    def _answer(self, button: str, target: str) -> Outcome[Self]:
        """Do what a press asks: undo, redo, move, select or put down. May raise Refusal."""
        if target == TABLE and button != MIDDLE:
            return Outcome(self.put_down())
        if self.over:
            raise Refusal("A win is final")
        if button == MIDDLE or target == UNDO:
            return self._undo()
        if target == REDO:
            return self._redo()
        move = self.move_for(button, target)
        if move is not None:
            return self._make(move)
        selects = not self.selected and self.lift(target)
        if not selects:
            return Outcome(self.put_down())
        keeps_undo = self.can_undo and self.free_undo  # Otherwise selecting loses it (K9).
        return Outcome(self._with(selected=target, can_undo=keeps_undo), "", (Cue.PICK,))

    def _make(self, move: M) -> Outcome[Self]:
        """Play a move and add it to the history. One that raises the score has an extra sound."""
        position, over = self.play(move)
        moved = self.put_down()._with(
            position=position,
            over=over,
            history=self.history.push(PastMove(move, self.position, len(self.log))),
            undone=Stack(),
            finish=(),
            can_undo=not over,
            moves=self.moves + 1,
        )
        if moved.score > self.score:
            return Outcome(moved, "", (Cue.MOVE, Cue.HOME))
        return Outcome(moved, "", (Cue.MOVE,))

    def _undo(self) -> Outcome[Self]:
        """Take back the last move. Without free UNDO, only one can be, and it is cheating (K9)."""
        if not self.moves:
            raise Refusal("There is no move to undo yet")
        if not self.history:  # `moves` also counts the moves that were undone.
            raise Refusal("Every move has been taken back")
        if not self.can_undo:
            raise StrictRefusal("UNDO is gone: used, or lost by selecting")
        history, last = self.history.pop()
        taken_back = replace(
            self.put_down(),
            position=last.before,
            history=history,
            undone=self.undone.push(last),
            finish=(),
            can_undo=self.free_undo and len(history) > 0,
            cheats=self.cheats + 1,
        )
        if self.free_undo:
            return Outcome(taken_back, "", (Cue.MOVE,))
        return Outcome(taken_back, "Cheating", (Cue.MOVE, Cue.CHEAT))

    def _redo(self) -> Outcome[Self]:
        """Make the last undone move again (H5)."""
        if not self.free_undo:
            raise StrictRefusal("These rules have no REDO")
        if not self.undone:
            raise Refusal("There is no move to redo")
        still_undone, last = self.undone.pop()
        hand, message, effects = self._make(last.move)
        return Outcome(replace(hand, undone=still_undone), message, effects)


AnyHand = Hand[Any, Any]  # For code that serves every game, and so never looks into a position.
H = TypeVar("H", bound=AnyHand)


def _refused(hand: H, refusal: Refusal) -> Outcome[H]:
    """The outcome of a refused press: this hand, the reason as its message, and a beep."""
    reason = refusal.args[0]  # str() would drop a Phrase's other wording, for touch screens.
    if isinstance(refusal, StrictRefusal):
        return Outcome(hand, reason, (Cue.BEEP, Cue.STRICT))
    return Outcome(hand, reason, (Cue.BEEP,))
