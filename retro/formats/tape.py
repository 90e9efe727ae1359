"""A whole recording in memory, indexed so that any frame is a few steps away."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from retro.formats.player import play
from retro.geometry import Pointer
from retro.machine.events import Event
from retro.machine.state import Games, State
from retro.machine.step import Step, step

KEEP_EVERY = 32  # Events between the states kept for seeking.
_NOT_CARRIED = -(2**15)


class Tape:
    def __init__(self) -> None:
        self.length = 0
        self.alone = False  # Whether it is a hand alone, with no player's money behind it.
        self.notes: list[str] = []
        self.events: list[Event] = []
        # The frames of each event, each change of cards or money, each hand, each pointer sample.
        self.event_frames, self.move_frames = array("q"), array("q")
        self.hand_frames, self.pointer_frames = array("q"), array("q")
        self._pointers = array("h")
        self._kept: list[State] = []

    def load(self, games: Games, lines: Iterable[str]) -> Iterator[None]:
        """Yields after each line, so that a long tape can load between frames."""
        cards, table = None, None
        for frame, state, pointer, event, _, header in play(games, lines, self.notes.append):
            if header:
                self.alone = not header.progress
            self.length = frame
            if pointer:
                self.pointer_frames.append(frame)
                self._pointers.extend((pointer.x, pointer.y, *(pointer.drag or [_NOT_CARRIED] * 2)))
            if event:
                self.events.append(event)
                self.event_frames.append(frame)
            if event or not self._kept:
                if len(self.events) % KEEP_EVERY == 0:
                    self._kept.append(state)
                if hand := state.hand:
                    if (hand.position, hand.over) != cards:
                        self.move_frames.append(frame)
                    if (state.screen, hand.deal, hand.rules) != table:
                        self.hand_frames.append(frame)
                    cards, table = (hand.position, hand.over), (state.screen, hand.deal, hand.rules)
            yield

    def played_by(self, frame: int) -> int:
        return bisect_right(self.event_frames, frame)

    def state_after(self, count: int) -> State:
        state = self._kept[count // KEEP_EVERY]
        for index in range(count - count % KEEP_EVERY, count):
            state, _ = self.step(state, index)
        return state

    def step(self, state: State, index: int) -> Step:
        before = self.event_frames[index - 1] if index else 0
        return step(state, self.events[index], self.event_frames[index] - before)

    def pointer_at(self, frame: int) -> Pointer | None:
        if not (count := bisect_right(self.pointer_frames, frame)):
            return None
        x, y, dx, dy = self._pointers[4 * count - 4 : 4 * count]
        return Pointer(x, y, None if dx == _NOT_CARRIED else (dx, dy))
