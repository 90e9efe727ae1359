"""A puzzle from the launcher, and what it does to the player's level.

Solving it at the first try raises the level. Giving it up, or seeing its answer first, lowers it.
"""

from collections.abc import Callable

from retro.geometry import clamp
from retro.ui.game import AnyGame, Puzzle
from retro.ui.judge import Step, Verdict
from retro.ui.shell.requests import PlayPuzzles
from retro.ui.shell.study import Study
from retro.ui.shell.window import WIDER, Choice, Window

FIRST_LEVEL = 1


class PuzzleStudy(Study):
    def __init__(
        self, name: str, game: AnyGame, puzzle: Puzzle, level: int, keep: Callable[[int], None]
    ) -> None:
        """`keep` is given the level of the next puzzle, as soon as this one has decided it."""
        super().__init__(name, game, game.setter.puzzle_judge, puzzle.hand, (puzzle.exercise,))
        self.level = level
        self.next_level = level
        self._keep = keep
        self._is_decided = False
        self._is_first_try = True

    @property
    def label(self) -> str:
        return f"level {self.level}"

    @property
    def next_shows_the_answer(self) -> bool:
        return super().next_shows_the_answer and not self.has_passed

    def back(self) -> None:
        if self.can_go_back:
            self._is_first_try = False
        super().back()

    def start_again(self) -> None:
        if self.can_start_again:
            self._is_first_try = False
        super().start_again()

    def leave(self) -> None:
        """Give the puzzle up, if it has been tried. So a stray press on NEXT costs nothing."""
        was_tried = self.can_start_again or not self._is_first_try
        if was_tried:
            self._decide(self.level - 1)

    def _conclude(self, verdict: Verdict | None) -> None:
        super()._conclude(verdict)
        if self.has_passed:
            self._decide(self.level + 1 if self._is_first_try else self.level)

    def _show(self, steps: tuple[Step, ...]) -> None:
        super()._show(steps)
        self._decide(self.level - 1)

    def _decide(self, level: int) -> None:
        """Settle the next puzzle's level. Only the first call counts."""
        if not self._is_decided:
            self._is_decided = True
            self.next_level = nearest_level(self.game, level)
            self._keep(self.next_level)

    def _onward(self) -> str:
        if self.next_level > self.level:
            return f"First try! NEXT goes up to level {self.next_level}"
        if self.next_level < self.level:
            return "NEXT gives an easier puzzle"
        return "NEXT gives another puzzle"


def introduction(game: AnyGame, then: PlayPuzzles) -> Window:
    """The page that comes before a player's first puzzle."""
    page = game.setter.FIRST_PUZZLE
    rows = ((Choice("Play", then),),)
    return Window(page.title, page.text, rows, WIDER, page.picture, any_key=True)


def nearest_level(game: AnyGame, level: int) -> int:
    """The level that the game has puzzles for, and that is nearest to this."""
    return clamp(level, FIRST_LEVEL, game.setter.TOP_LEVEL)
