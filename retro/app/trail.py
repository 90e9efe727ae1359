"""The solver's last line, which hints keep to. Fresh lines at every move could go in circles."""

from collections.abc import Hashable, Iterator

from retro.machine.hand import AnyHand
from retro.solver.answer import Answer


class Trail:
    def __init__(self) -> None:
        self.answer: Answer[object] = Answer((), proved=False)  # How the line's search ended.
        self._line: tuple[object, ...] = ()
        self._steps: dict[Hashable, int] = {}  # How far along the line each position is.

    def rest_from(self, position: Hashable) -> tuple[object, ...]:
        """What is left of the line from a position. Nothing, if the position is not on it."""
        if position not in self._steps:
            return ()
        return self._line[self._steps[position] :]

    def lay(
        self, hand: AnyHand, line: tuple[object, ...], answer: Answer[object]
    ) -> Iterator[None]:
        """Replace the line with one that starts from this hand. Yield after each of its moves."""
        steps = {}
        for step, move in enumerate(line):
            steps[hand.position] = step
            hand = hand.after(move)
            yield
        self.answer = answer
        self._line = line
        self._steps = steps
