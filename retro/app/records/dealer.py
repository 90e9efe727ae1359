"""Picks the number of each new deal: one not spent, and winnable if the player wants that."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import NamedTuple

from retro.formats.save_content import Save
from retro.machine.events import Enter, Event, Press
from retro.machine.placing import Circumstances, Wish, place_to_visit, placed
from retro.machine.state import LAUNCHER, Progress
from retro.machine.table import AnyTable, Place
from retro.rules.cards import Deal
from retro.ui.game import AnySolver, Coach, Games

AHEAD = 4  # Winnable deals to have ready, which is enough for a few quick REDEALs.
PATIENCE = 1500  # The solver's slices for a deal, before another is tried.


class Supply(NamedTuple):
    """Deals that are ready, and endless work that adds more to them."""

    deals: list[int]
    finding_more: Iterator[None]


class Dealer:
    def __init__(self, games: Games, random_deal: Callable[[], int]) -> None:
        self._games = games
        self._random_deal = random_deal
        any_deals: list[int] = []  # Winnable or not. `_find_any` adds to this very list.
        self._any = Supply(any_deals, self._find_any(any_deals))
        self._winnable: dict[tuple[str, str], Supply] = {}  # By game and rule set.

    def restocking(self, progress: Progress) -> Iterator[None] | None:
        """The search for more winnable deals, for the first table that is short of them."""
        for game, table in progress.tables.items():
            supply = self._winnable_supply(game, table)
            if supply and len(supply.deals) < AHEAD:
                return supply.finding_more
        return None

    def completed(self, event: Event | Wish, screen: str, save: Save, today: date) -> Event:
        """The event with its blanks filled in: the place that it goes to, or a new deal number."""
        tables = save.progress.tables
        match event:
            case Wish(game=game):
                known = Circumstances(today, save.calendar(game), save.spent(game), screen == game)
                return placed(event, tables[game], known)
            case Enter(chosen=False):
                return self._visit(event, save, today)
            case Press(on=game) if screen == LAUNCHER and game in tables:
                # The icon means the own hand. The daily has its own box, and practice is in Hands.
                return self._visit(Enter(game, chosen=False, place=Place.OWN), save, today)
            case Press() if screen != LAUNCHER and event.on == tables[screen].NEW_HAND:
                return replace(event, deal=self._upcoming(screen, tables[screen], save))
        return event

    def dealt(self, deal: Deal) -> None:
        """Take a deal that has been used out of every supply."""
        for supply in (self._any, *self._winnable.values()):
            supply.deals[:] = [other for other in supply.deals if other != deal]

    def _visit(self, enter: Enter, save: Save, today: date) -> Enter:
        """Fill in the place that an Enter goes to, and a new deal if a hand is needed there."""
        table = save.progress.tables[enter.game]
        place = enter.place or place_to_visit(table, enter.rules, today)
        table = table.under(enter.rules).going_to(place)
        enter = replace(enter, place=place)
        if table.needs_hand:
            return replace(enter, deal=self._upcoming(enter.game, table, save))
        return enter

    def _upcoming(self, game: str, table: AnyTable, save: Save) -> int:
        """The next deal that is not spent. It stays the next until `dealt` is called with it."""
        winnable = self._winnable_supply(game, table) if save.settings.winnable else None
        deals, finding_more = winnable or self._any
        spent = save.spent(game)
        while True:
            if not deals:
                next(finding_more)  # A slice of the search, which may add to `deals`.
            elif deals[0] in spent:
                del deals[0]
            else:
                return deals[0]

    def _winnable_supply(self, game: str, table: AnyTable) -> Supply | None:
        """The winnable deals for a table's rule set, or None if its game cannot prove a win."""
        if not self._games[game].has_coach:
            return None
        solver = self._games[game].solver
        assert isinstance(solver, Coach)
        if (game, table.rules) not in self._winnable:
            deals: list[int] = []
            supply = Supply(deals, self._find_winnable(solver, table, deals))
            self._winnable[game, table.rules] = supply
        return self._winnable[game, table.rules]

    def _find_any(self, deals: list[int]) -> Iterator[None]:
        """Add a random deal to the list at each slice, for ever."""
        while True:
            deals.append(self._random_deal())
            yield

    def _find_winnable(
        self, solver: AnySolver, table: AnyTable, deals: list[int]
    ) -> Iterator[None]:
        """Try random deals for ever, and add to the list each that is soon proved winnable."""
        while True:
            deal = self._random_deal()
            search = solver.search(table.dealt(deal).position)
            for answer in islice(search, PATIENCE):
                is_proved_win = answer and answer.proved and answer.line
                if is_proved_win:
                    deals.append(deal)
                yield
