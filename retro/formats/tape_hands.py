"""The hands that were played in a recording."""

from collections.abc import Iterable

from retro.formats.fields import Malformed
from retro.formats.playback import Moment, play
from retro.formats.played_hand import PlayedHand, visible_hand
from retro.machine.events import Press
from retro.machine.state import FIRST_ID, Games, State
from retro.solver.answer import Sliced


class HandsOnTape:
    """Follows a recording moment by moment, and keeps the last state of each hand played in it."""

    def __init__(self) -> None:
        self.frames = 0  # The recording's length so far.
        self.has_ids = False  # Whether its hands have the identities that their player knows.
        self._by_id: dict[int, PlayedHand] = {}
        self._state: State | None = None

    @property
    def hands(self) -> list[PlayedHand]:
        """Those that have a move in them or are over, in the order that they were begun."""
        return [played for played in self._by_id.values() if played.hand.moves or played.hand.over]

    @property
    def notable(self) -> PlayedHand | None:
        """The last hand that was finished or, if none was, the last that was played."""
        finished = [played for played in self.hands if played.hand.over]
        candidates = finished or self.hands
        return candidates[-1] if candidates else None

    def add(self, moment: Moment) -> None:
        """Take in the recording's next moment."""
        before = self._state
        self._state = moment.state
        self.frames = moment.frame
        if moment.header:
            self.has_ids = moment.header.first_id != FIRST_ID
        if before and moment.event:
            self._note(before, moment)

    def _note(self, before: State, moment: Moment) -> None:
        """Keep the hand that is showing, if it has had a press now or earlier in the recording."""
        hand = moment.state.hand
        if not hand or not before.hand:
            return
        same_hand = hand.id == before.hand.id or not before.hand.id
        was_pressed = isinstance(moment.event, Press) and len(hand.log) > len(before.hand.log)
        if (same_hand and was_pressed) or hand.id in self._by_id:
            self._by_id[hand.id] = visible_hand(moment.state)


def hands_in(games: Games, lines: Iterable[str]) -> Sliced[HandsOnTape | None]:
    """Play a recording through, for the hands in it. Gives None if it cannot be played."""
    found = HandsOnTape()
    try:
        for moment in play(games, lines, note=lambda _: None):
            found.add(moment)
            yield
    except (OSError, Malformed):
        return None
    return found
