"""What a save holds: progress, settings, calendars, and the deals that are spent."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from retro.formats.settings import Settings
from retro.machine.calendar import Calendar, Day
from retro.machine.hand import AnyHand
from retro.machine.state import Progress
from retro.rules.cards import Deal

Deals = Mapping[str, tuple[int, ...]]  # By game.
HabitCosts = Mapping[str, int]  # The points that one hand lost, by the habit that it broke.


class Save(NamedTuple):
    progress: Progress
    settings: Settings
    scored: Deals = {}
    revealed: Deals = {}  # By the solver, or in a friend's replay.
    tried: Deals = {}  # As the daily, or as practice.
    rehearsed: Deals = {}  # As practice.
    uncosted: Deals = {}  # Counted, but with their cost still to be worked out.
    calendars: Mapping[str, Calendar] = {}  # By game.
    costs: Mapping[str, tuple[int, ...]] = {}  # Of the recent hands, in points, by `costs_key`.
    habits: Mapping[str, tuple[HabitCosts, ...]] = {}  # Of the last few hands, by `costs_key`.
    levels: Mapping[str, int] = {}  # Of each game's puzzles.
    # The hands that have been played since their rows were written, and when, if that is known.
    unlisted: Mapping[int, date | None] = {}

    def spent(self, game: str) -> set[int]:
        """The deals that the player has scored or tried, or that have been revealed."""
        return {*self.scored.get(game, ()), *self.revealed.get(game, ()), *self.tried.get(game, ())}

    def calendar(self, game: str) -> Calendar:
        return self.calendars.get(game, {})

    def is_hinted(self, game: str, hand: AnyHand) -> bool:
        """Whether a hand on a table is hinted. Its mark, its row and its day all follow this."""
        if hand.hinted or hand.over:
            return hand.hinted
        if hand.deal in self.revealed.get(game, ()):
            return True
        return hand.day is not None and self._was_played_ahead(game, hand.day, hand.deal)

    def _was_played_ahead(self, game: str, day: date, deal: Deal) -> bool:
        """Whether a day's deal has been played other than as a try that the day allows (D6)."""
        table = self.progress.tables[game]
        as_own = [*self.scored.get(game, ()), *(hand.deal for hand in table.begun)]
        if deal in as_own or deal in self.rehearsed.get(game, ()):
            return True
        return not table.DAILY_RETRIES and self.calendar(game).get(day, Day()).tries > 1


def costs_key(game: str, rules: str) -> str:
    """The key in `Save.costs` for a game, and for its rule set if it has one."""
    return f"{game}.{rules}" if rules else game
