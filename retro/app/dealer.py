"""Picks the number of each new deal: one not spent, and winnable if the player wants that."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from retro.formats.save import Save
from retro.machine.events import Enter, Event, Press
from retro.machine.state import Progress, State
from retro.machine.table import Table
from retro.rules.cards import Deal
from retro.ui.game import Games, Solver

STOCK = 4  # Enough for a few quick REDEALs.
PATIENCE = 1500  # The solver's slices for a deal, before another is tried.


class Dealer:
    def __init__(self, games: Games, random_deal: Callable[[], int]) -> None:
        self._games, self._random = games, random_deal
        self._any: list[int] = []
        # By game and rule set: deals found ahead of need, and the search for more.
        self._winnable: dict[tuple[str, str], tuple[list[int], Iterator[None]]] = {}

    def restocking(self, progress: Progress) -> Iterator[None] | None:
        stocks = filter(None, map(self._stock, progress.tables, progress.tables.values()))
        return next((search for deals, search in stocks if len(deals) < STOCK), None)

    def completed(self, event: Event, state: State, save: Save) -> Event:
        """The event, with what only the outside knows: its deal, or that its deal is practice."""
        tables = state.progress.tables
        match event:
            case Enter(game, deal):
                table = tables[game].under(event.rules)
                event = event._replace(rules=table.rules)
                if event.chosen:
                    return _chosen(event, table, save.is_spent(game, deal))
                if table.needs_hand:
                    return event._replace(deal=self._upcoming(game, table, save))
                return event._replace(deal=deal if isinstance(deal := table.shown.deal, int) else 1)
            case Press(on=game) if game in tables and tables[game].needs_hand:
                return event._replace(deal=self._upcoming(game, tables[game], save))
            case Press(on=box) if state.hand and box == state.table.NEW_HAND:
                return event._replace(deal=self._upcoming(state.screen, state.table, save))
        return event

    def dealt(self, deal: Deal) -> None:
        for deals in (self._any, *(deals for deals, _ in self._winnable.values())):
            deals[:] = (other for other in deals if other != deal)

    def _upcoming(self, game: str, table: Table[Any], save: Save) -> int:
        """It stays the next until it has been `dealt`, since a press may turn out not to deal."""
        deals, search = (save.settings.winnable and self._stock(game, table)) or (self._any, None)
        while not deals or save.is_spent(game, deals[0]):
            if deals:
                del deals[0]
            elif search:
                next(search)
            else:
                deals.append(self._random())
        return deals[0]

    def _stock(self, game: str, table: Table[Any]) -> tuple[list[int], Iterator[None]] | None:
        solver, key = self._games[game].solver, (game, table.rules)
        if solver and solver.FINDS_WINS and key not in self._winnable:
            deals: list[int] = []
            self._winnable[key] = deals, self._find(solver, table, deals)
        return self._winnable.get(key)

    def _find(self, solver: Solver, table: Table[Any], deals: list[int]) -> Iterator[None]:
        while True:
            deal = self._random()
            for answer in islice(solver.search(table.dealt(deal).position), PATIENCE):
                if answer and answer.proved and answer.line:
                    deals.append(deal)
                yield


def _chosen(enter: Enter, table: Table[Any], spent: bool) -> Enter:
    here = [hand for hand in (table.practice, table.hand) if hand and hand.deal == enter.deal]
    afresh = enter.afresh or bool(here and here[0].over)
    real = [other.in_play for other in table.others] + (
        [table.hand, table.in_play] if afresh else []
    )
    taken = isinstance(enter.deal, str) or any(hand and hand.deal == enter.deal for hand in real)
    return enter._replace(practice=enter.practice or spent or taken, afresh=afresh)
