"""Picks the number of each new deal: one not spent, and winnable if the player wants that."""

from collections.abc import Callable, Iterator
from itertools import islice

from retro.formats.save import Save
from retro.machine.events import Enter, Event, Press
from retro.machine.state import State
from retro.ui.game import Games

STOCK = 4  # Enough for a few quick REDEALs.
PATIENCE = 1500  # The solver's slices for a deal, before another is tried.


class Dealer:
    def __init__(self, games: Games, random_deal: Callable[[], int]) -> None:
        self._games, self._random = games, random_deal
        self._any: list[int] = []
        solved = [name for name, game in games.items() if game.solver and game.solver.FINDS_WINS]
        self._winnable: dict[str, list[int]] = {name: [] for name in solved}  # Found ahead of need.
        self._searches = {name: self._find(name) for name in solved}

    def restocking(self) -> Iterator[None] | None:
        return next((self._searches[g] for g, n in self._winnable.items() if len(n) < STOCK), None)

    def completed(self, event: Event, state: State, save: Save) -> Event:
        """The event, with what only the outside knows: its deal, or that its deal is practice."""
        tables = state.progress.tables
        match event:
            case Enter(game, deal, chosen=True):
                table = tables[game]
                here = [hand for hand in (table.practice, table.hand) if hand and hand.deal == deal]
                afresh = event.afresh or bool(here and here[0].over)
                real = [hand.deal for hand in (table.hand, table.in_play) if hand and afresh]
                spent = save.is_spent(game, deal) or deal in real
                return event._replace(practice=event.practice or spent, afresh=afresh)
            case Enter(game) if not tables[game].needs_hand:
                return event._replace(deal=tables[game].shown.deal)
            case Enter(game):
                return event._replace(deal=self._upcoming(game, save))
            case Press(on=game) if game in tables and tables[game].needs_hand:
                return event._replace(deal=self._upcoming(game, save))
            case Press(on=box) if state.hand and box == state.table.NEW_HAND:
                return event._replace(deal=self._upcoming(state.screen, save))
        return event

    def dealt(self, deal: int) -> None:
        for deals in (self._any, *self._winnable.values()):
            if deal in deals:
                deals.remove(deal)

    def _upcoming(self, game: str, save: Save) -> int:
        """It stays the next until it has been `dealt`, since a press may turn out not to deal."""
        winnable = save.settings.winnable and game in self._winnable
        deals = self._winnable[game] if winnable else self._any
        while not deals or save.is_spent(game, deals[0]):
            if deals:
                del deals[0]
            elif winnable:
                next(self._searches[game])
            else:
                deals.append(self._random())
        return deals[0]

    def _find(self, name: str) -> Iterator[None]:
        table, _, _, solver = self._games[name]
        while solver:
            deal = self._random()
            for answer in islice(solver.search(table.HAND.dealt(deal).position), PATIENCE):
                if answer and answer.proved and answer.line:
                    self._winnable[name].append(deal)
                yield
