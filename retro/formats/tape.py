"""A whole recording in memory, indexed so that any frame is a few events away."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from retro.formats.playback import Moment, play
from retro.geometry import Pointer
from retro.machine.events import Event
from retro.machine.state import Games, State, TableKey
from retro.machine.step import Step, step

KEEP_EVERY = 32  # Events between the states kept for seeking.
_POINTER_SIZE = 4  # Numbers: its x and y, and its drag's.
_NO_DRAG = -(2**15)


class Tape:
    def __init__(self) -> None:
        self.length = 0  # In frames.
        self.alone = False  # Whether it is just a hand, without the player's progress.
        self.notes: list[str] = []
        self.events: list[Event] = []
        # Arrays, since a long recording has millions of entries.
        self.event_frames = array("q")
        self.move_frames = array("q")  # Where the cards change, or a hand ends.
        self.hand_frames = array("q")  # Where another hand comes onto the table.
        self.pointer_frames = array("q")
        self._pointers = array("h")  # The x, y, dx and dy for each of `pointer_frames`.
        self._kept: list[State] = []  # One state for every KEEP_EVERY events, to seek from.
        self._last_cards: object = None
        self._last_table: TableKey | None = None

    def load(self, games: Games, lines: Iterable[str]) -> Iterator[None]:
        """Read a recording. Yields after each line, so that a long one can load between frames."""
        for moment in play(games, lines, self.notes.append):
            self.add(moment)
            yield

    def add(self, moment: Moment) -> None:
        """Put the recording's next moment on the tape."""
        self.length = moment.frame
        if moment.header:
            self.alone = not moment.header.progress
        if moment.pointer:
            self._add_pointer(moment.frame, moment.pointer)
        if moment.event:
            self.events.append(moment.event)
            self.event_frames.append(moment.frame)
        if moment.header or moment.event:
            self._add_state(moment.frame, moment.state)

    def played_by(self, frame: int) -> int:
        """How many events have happened by the end of a frame."""
        return bisect_right(self.event_frames, frame)

    def frame_after(self, count: int) -> int:
        """The frame by which so many events have happened."""
        return self.event_frames[count - 1] if count else 0

    def state_after(self, count: int) -> State:
        """The state after so many events, played on from the last kept state before that."""
        last_kept = count // KEEP_EVERY
        state = self._kept[last_kept]
        already_played = last_kept * KEEP_EVERY
        for index in range(already_played, count):
            state, _ = self.step(state, index)
        return state

    def step(self, state: State, index: int) -> Step:
        """Play the event at an index, on the state that came before it."""
        previous_event_frame = self.frame_after(index)
        waited = self.event_frames[index] - previous_event_frame
        return step(state, self.events[index], waited)

    def pointer_at(self, frame: int) -> Pointer | None:
        """Where the pointer was in a frame, if it had been seen by then."""
        count = bisect_right(self.pointer_frames, frame)
        if not count:
            return None
        start = (count - 1) * _POINTER_SIZE
        x, y, dx, dy = self._pointers[start : start + _POINTER_SIZE]
        return Pointer(x, y, None if dx == _NO_DRAG else (dx, dy))

    def _add_pointer(self, frame: int, pointer: Pointer) -> None:
        dx, dy = pointer.drag or (_NO_DRAG, _NO_DRAG)
        self.pointer_frames.append(frame)
        self._pointers.extend((pointer.x, pointer.y, dx, dy))

    def _add_state(self, frame: int, state: State) -> None:
        """Keep a state now and then, and note the frame if the cards or the hand changed."""
        if len(self.events) % KEEP_EVERY == 0:
            self._kept.append(state)
        hand = state.hand
        if not hand:
            return
        cards = (hand.position, hand.over)
        if cards != self._last_cards:
            self._last_cards = cards
            self.move_frames.append(frame)
        if state.table_key != self._last_table:
            self._last_table = state.table_key
            self.hand_frames.append(frame)
