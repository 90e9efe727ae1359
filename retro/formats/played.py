"""A hand apart from its table, and how such hands are picked out of a play.

A table has three places for a hand: the player's own, which counts in the statistics, the daily,
and practice. A hand's log holds its presses. A table key names a hand by its game, place, deal and
rules.
"""

from dataclasses import replace
from typing import NamedTuple

from retro.formats.playback import Moment
from retro.machine.events import Press
from retro.machine.hand import AnyHand
from retro.machine.state import Progress, State, TableKey
from retro.machine.table import AnyTable, Place


class PlayedHand(NamedTuple):
    game: str
    hand: AnyHand
    place: Place  # Where it was played.
    from_friend: bool = False

    def goes_on_as(self, later: "PlayedHand") -> bool:
        """Whether `later` is this same hand in the same place, as it is now or played on."""
        if (self.game, self.place) != (later.game, later.place):
            return False
        if (self.hand.deal, self.hand.rules) != (later.hand.deal, later.hand.rules):
            return False
        presses = list(self.hand.presses())
        return presses == list(later.hand.presses())[: len(presses)]


def showing(state: State) -> PlayedHand:
    """The hand that is showing. There must be one."""
    return PlayedHand(state.screen, state.table.shown, state.table.place)


def in_places(game: str, table: AnyTable) -> list[PlayedHand]:
    """Each hand that lies in one of a table's places, under any rule set."""
    found = []
    for each in table.each_set:
        for place in Place:
            hand = each.hand_at(place)
            if hand:
                found.append(PlayedHand(game, hand, place))
    return found


def ended_or_left(game: str, before: AnyTable, after: AnyTable) -> list[PlayedHand]:
    """The hands that one event has finished, or taken off the table after they had a move."""
    hands_now = in_places(game, after)
    found = []
    for earlier in in_places(game, before):
        if earlier.hand.over or earlier in hands_now:  # It had ended already, or is untouched.
            continue
        played_on = next((each for each in hands_now if earlier.goes_on_as(each)), None)
        if played_on is None:  # It has left the table.
            if earlier.hand.moves:
                found.append(earlier)
        elif played_on.hand.over:
            found.append(played_on)
    return found


def surplus_practice(progress: Progress) -> list[PlayedHand]:
    """The practice hands that an old save holds under rule sets that are not in use."""
    surplus = []
    for game, table in progress.tables.items():
        for other in table.other_sets:
            if other.practice:
                surplus.append(PlayedHand(game, other.practice, Place.PRACTICE))
    return surplus


def without_surplus_practice(progress: Progress) -> Progress:
    """The progress with no practice hand left under a rule set that is not in use."""
    for game, table in progress.tables.items():
        others = [replace(other, practice=None, place=Place.OWN) for other in table.other_sets]
        progress = progress.with_table(game, replace(table, other_sets=tuple(others)))
    return progress


class HandsOnTape:
    """Follows a recording moment by moment, and keeps the last state of each hand played in it."""

    def __init__(self) -> None:
        self.frames = 0  # The recording's length so far.
        self._hands: list[PlayedHand] = []
        self._latest_index: dict[TableKey, int] = {}  # Where each key's latest hand is in _hands.
        self._state: State | None = None

    @property
    def hands(self) -> list[PlayedHand]:
        """Those that have a move in them or are over, in the order that they were begun."""
        return [played for played in self._hands if played.hand.moves or played.hand.over]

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
        if before and isinstance(moment.event, Press):
            self._note_press(before, moment.state)

    def _note_press(self, before: State, after: State) -> None:
        """If a press has gone into the hand that is showing, keep that hand as it is now."""
        key = after.table_key
        if not key or key != before.table_key:  # No hand is showing, or the press led to another.
            return
        presses_before = len(before.table.shown.log)
        if len(after.table.shown.log) <= presses_before:  # The hand did not log this press.
            return
        index = self._latest_index.get(key)
        # Starting a deal again empties its log, which is then shorter than the kept hand's.
        if index is not None and presses_before >= len(self._hands[index].hand.log):
            self._hands[index] = showing(after)  # The kept hand has been played on.
        else:  # A new deal, or one that was started again.
            self._latest_index[key] = len(self._hands)
            self._hands.append(showing(after))
