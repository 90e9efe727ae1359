"""Picks the number of each new deal: one never scored, and winnable if the player wants that."""

from collections.abc import Callable, Iterator
from itertools import islice

from retro.machine.effects import Cue
from retro.machine.state import Enter, Event, Press, State
from retro.machine.step import step
from retro.recording.save import Save
from retro.rules import klondike

STOCK = 4  # Enough for a few quick REDEALs.
PATIENCE = 1500  # The solver's slices for a deal, before another is tried.


class Dealer:
    def __init__(self, random_deal: Callable[[], int]) -> None:
        self._random = random_deal
        self._winnable: list[int] = []  # Klondike deals, found ahead of need.
        self.preparing = self._find()

    @property
    def stocked(self) -> bool:
        return len(self._winnable) >= STOCK

    def completed(self, event: Event, state: State, save: Save) -> Event:
        """The event, with what only the outside knows: its deal, or that its deal is practice."""
        if isinstance(event, Enter) and event.chosen:
            table = state.progress.tables[event.game]
            here = [
                hand for hand in (table.practice, table.hand) if hand and hand.deal == event.deal
            ]
            afresh = event.afresh or bool(here and here[0].over)
            real = [hand.deal for hand in (table.hand, table.in_play) if hand and afresh]
            spent = save.is_spent(event.game, event.deal) or event.deal in real
            return event._replace(practice=event.practice or spent, afresh=afresh)
        if not isinstance(event, Press | Enter):
            return event
        after, effects = step(state, event)  # A trial shows whether it deals at all.
        if Cue.DEALT not in effects:
            return (
                event._replace(deal=after.table.shown.deal) if isinstance(event, Enter) else event
            )
        winnable = save.settings.winnable and after.screen == "klondike"
        while True:
            deal = self._take_winnable() if winnable else self._random()
            if not save.is_spent(after.screen, deal):
                return event._replace(deal=deal)

    def _take_winnable(self) -> int:
        while not self._winnable:
            next(self.preparing)
        return self._winnable.pop(0)

    def _find(self) -> Iterator[None]:
        from retro.solver.klondike import search  # Most plays never need the solver.

        while True:
            deal = self._random()
            for answer in islice(search(klondike.deal(deal)), PATIENCE):
                if answer and answer.proved and answer.line:
                    self._winnable.append(deal)
                yield
