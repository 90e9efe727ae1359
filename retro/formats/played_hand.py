"""A hand apart from its table, and how such hands are picked out of the progress."""

from collections.abc import Iterator
from typing import NamedTuple

from retro.formats.recorder import hand_lines
from retro.machine.events import Enter
from retro.machine.hand import AnyHand
from retro.machine.state import Games, Progress, State
from retro.machine.table import Place


class PlayedHand(NamedTuple):
    game: str
    hand: AnyHand
    place: Place  # Where it was played.
    from_friend: bool = False

    def recording(self, games: Games) -> Iterator[str]:
        """The lines of a recording of this hand alone, from its deal."""
        hand = self.hand
        place = None if self.place is Place.OWN else self.place  # The own hand is the default.
        enter = Enter(self.game, hand.deal, place=place, rules=hand.rules, day=hand.day)
        return hand_lines(games, enter, hand.presses(), hand.hinted, hand.id)


def visible_hand(state: State) -> PlayedHand:
    """The hand that is showing. There must be one."""
    return PlayedHand(state.screen, state.table.visible, state.table.place)


def on_tables(progress: Progress) -> dict[int, PlayedHand]:
    """Every hand that any table holds, by its identity."""
    found = {}
    for game, table in progress.tables.items():
        for rule_set in table.each_set:
            for place, hand in rule_set.placed_hands:
                found[hand.id] = PlayedHand(game, hand, place)
    return found
