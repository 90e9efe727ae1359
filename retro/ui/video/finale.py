"""The end of a hand: its cards are counted one by one, and then a triumph is celebrated."""

from retro.geometry import clamp
from retro.machine.hand import FPS
from retro.rules.cards import KING, rank
from retro.ui.video.board import AnyBoard
from retro.ui.video.flights import between
from retro.ui.video.layout import CardAt

SLOW_CARDS = 12  # The count quickens after this many.

# In frames.
QUICK_BEAT = 3  # Between cards, once it has.
CELEBRATION = 16 * FPS
RANKS_APART = 6  # The kings join the dance first, and each lower rank this much later.
JOIN_FRAMES = 40  # For a card to go from its home into the dance,
RETURN_FRAMES = 20  # and to go back at the end.


class Finale:
    def __init__(self, total: int = 0, pending: bool = False, animated: bool = False) -> None:
        """A finale with `total` cards to count. The count starts at 0 if the finale has yet to run
        (`pending`) and is animated. Otherwise it starts complete."""
        self.pending = pending
        self.counted = 0 if pending and animated else total
        self.celebration = 0  # Frames into it, or 0 if there is none.
        self._total = total
        self._animated = animated

    def hurry(self) -> None:
        """Finish the count, and skip any celebration to its last frames, where the cards return."""
        self.counted = self._total
        if self.celebration:
            self.celebration = max(self.celebration, CELEBRATION - RETURN_FRAMES)

    def advance_count(self, now: int, beat: int, triumph: bool) -> str | None:
        """Advance the count at frame `now`, and return the name of the sound to play, if any.

        One card is counted every `beat` frames, and more often after the first few. Once all are
        counted, a `triumph` starts the celebration.
        """
        if self.counted == self._total:
            self.pending = False
            if triumph and self._animated:
                self.celebration = 1  # Its first frame.
            return "triumph" if triumph else None
        on_beat = beat == 0 or now % beat == 0  # The beat is 0 with animation off.
        on_quick_beat = self.counted > SLOW_CARDS and now % QUICK_BEAT == 0
        if on_beat or on_quick_beat:
            self.counted += 1
            return "count"
        return None

    def dance(self, board: AnyBoard, cards: list[CardAt]) -> list[CardAt]:
        """Move the celebration on by a frame, and return the cards as they stand in it."""
        self.celebration += 1
        if self.celebration == CELEBRATION:
            self.celebration = 0
            return cards
        return [self._dancing(board, home) for home in cards]

    def _dancing(self, board: AnyBoard, home: CardAt) -> CardAt:
        """Where a card is in this frame of the celebration: in the dance, or part of the way
        between that and its home, as it joins or returns."""
        frame = self.celebration
        joins_at = RANKS_APART * (KING - rank(home.card))  # The kings join first.
        share_joined = (frame - joins_at) / JOIN_FRAMES
        share_left_to_return = (CELEBRATION - frame) / RETURN_FRAMES
        share_from_home = clamp(min(share_joined, share_left_to_return), 0.0, 1.0)
        return between(home, board.dance(home, frame), share_from_home, up=True)
