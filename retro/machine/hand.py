"""What a hand of any game has: its deal, and the log of presses that led from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, ClassVar, NamedTuple, Self

from retro.machine.effects import Cue, Outcome
from retro.rules.cards import Refusal

FPS = 60
LEFT, RIGHT, MIDDLE = BUTTONS = ("left", "right", "middle")
TABLE = "table"
_PAGE = 256
_LONGEST = 10**11  # Frames. The clock stops here, so that a save can always hold it.


class Log(NamedTuple):
    """A hand's clock and its presses, each as "frame button target"."""

    frames: int = 0
    pages: tuple[tuple[str, ...], ...] = ()  # Full pages are shared, so adding never copies much.
    latest: tuple[str, ...] = ()

    def add(self, button: str, target: str) -> "Log":
        entry = f"{self.frames} {button} {target}"
        if len(self.latest) == _PAGE:
            return Log(self.frames, (*self.pages, self.latest), (entry,))
        return Log(self.frames, self.pages, (*self.latest, entry))

    @property
    def length(self) -> int:
        return _PAGE * len(self.pages) + len(self.latest)

    def entries(self) -> Iterator[str]:
        return chain(*self.pages, self.latest)

    def presses(self) -> Iterator[tuple[int, str, str]]:
        for frame, button, target in map(str.split, self.entries()):
            yield int(frame), button, target


@dataclass(frozen=True, kw_only=True)
class Hand(ABC):
    TARGETS: ClassVar[frozenset[str]]  # The presses that the hand itself answers and logs.

    deal: int
    position: Any
    moves: int = 0  # UNDO does not lower it.
    over: bool = False
    hinted: bool = False
    log: Log = Log()  # noqa: RUF009

    @classmethod
    @abstractmethod
    def dealt(cls, deal: int) -> Self: ...

    @staticmethod
    @abstractmethod
    def clicks(move: Any) -> tuple[str, ...]:
        """The LEFT presses that make a move of the rules."""

    @abstractmethod
    def cards(self) -> str:
        """The documented string that checksums are taken of."""

    @abstractmethod
    def describe(self, clicks: tuple[str, ...]) -> str:
        """A legal move, in words."""

    @abstractmethod
    def put_down(self) -> Self:
        """The hand with nothing selected and no question open."""

    @property
    @abstractmethod
    def result(self) -> str: ...

    @abstractmethod
    def _answer(self, button: str, target: str) -> Outcome[Self]: ...

    def press(self, button: str, target: str) -> Outcome[Self]:
        hand = self if self.over else replace(self, log=self.log.add(button, target))
        try:
            return hand._answer(button, target)
        except Refusal as reason:
            return Outcome(hand.put_down(), str(reason), (Cue.BEEP,))

    def settled(self) -> Self:
        """As `put_down`, but by a press that the log will replay."""
        return self if self.put_down() == self else self.press(LEFT, TABLE).after

    def at(self, frames: int) -> Self:
        return replace(self, log=Log(min(frames, _LONGEST), self.log.pages, self.log.latest))

    @property
    def running(self) -> bool:
        """The clock runs from the first move to the end of the hand."""
        return bool(self.moves) and not self.over

    def allows(self, clicks: tuple[str, ...]) -> bool:
        """Whether these LEFT presses make exactly one move, on the last of them."""
        hand = self
        for target in clicks:
            if target not in self.TARGETS or hand.moves != self.moves:
                return False
            hand, _, effects = hand.press(LEFT, target)
            if Cue.BEEP in effects:
                return False
        return hand.moves == self.moves + 1
