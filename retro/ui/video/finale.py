"""The end of a hand: the count, and then the celebration."""

from retro.machine.hand import FPS
from retro.rules.cards import rank
from retro.ui.video.board import Board
from retro.ui.video.flights import between
from retro.ui.video.layout import Placed

CELEBRATION = 16 * FPS


class Finale:
    def __init__(self, count: int = 0, pending: bool = False, animated: bool = False) -> None:
        self.pending = pending  # Until the count is done.
        self.count, self.counted = count, 0 if pending and animated else count
        self.celebration = 0  # Frames into it.

    def hurry(self) -> None:
        self.counted = self.count
        self.celebration = self.celebration and max(self.celebration, CELEBRATION - 20)

    def count_on(self, now: int, flight: int, triumph: bool) -> str | None:
        """Returns the sound that this frame makes."""
        if self.counted == self.count:
            self.pending, self.celebration = False, min(triumph, flight)
            return "triumph" if triumph else None
        if now % (flight or 1) == 0 or (self.counted > 12 and now % 3 == 0):
            self.counted += 1
            return "count"
        return None

    def dance(self, board: Board, cards: list[Placed]) -> list[Placed]:
        frame = self.celebration = (self.celebration + 1) % CELEBRATION

        def dancing(home: Placed) -> Placed:
            joined = min(frame - 6 * (13 - rank(home.card)), 2 * (CELEBRATION - frame)) / 40
            return between(home, board.dance(home, frame), max(0, min(1, joined)), True)

        return list(map(dancing, cards)) if frame else cards
