"""Cards flying to where the state has already put them. Times are in frames."""

from collections.abc import Iterable
from typing import NamedTuple

from retro.rules.cards import Card, rank
from retro.ui.video.layout import CardAt

DEALT_AT_ONCE = 16  # How many cards of a deal are in the air together.


class Flight(NamedTuple):
    start: CardAt
    leaves: int  # The frame.


class Flights:
    def __init__(self) -> None:
        self.last_painted: dict[Card, CardAt] = {}  # In painting order.
        self._flights: dict[Card, Flight] = {}
        self._homes: dict[Card, CardAt] = {}  # Where each card is to come to rest.

    @property
    def under_way(self) -> bool:
        """Whether any card has yet to land."""
        return bool(self._flights)

    def jump(self, homes: dict[Card, CardAt]) -> None:
        """Put every card straight into its new home."""
        self._flights = {}
        self._homes = homes

    def deal(self, origin: tuple[int, int], now: int, duration: int) -> None:
        """Stack all the cards face down at the origin, and fly them home one after another."""
        stack = {card: CardAt(card, *origin, up=False) for card in reversed(self._homes)}
        self.last_painted = stack
        for turn, card in enumerate(self._homes):
            delay = turn * duration // DEALT_AT_ONCE
            self._flights[card] = Flight(stack[card], leaves=now + delay)

    def send(self, homes: dict[Card, CardAt], now: int, apart: float) -> None:
        """Start a flight for each card whose home has changed. They leave lowest rank first,
        `apart` frames after one another."""
        moved = [card for card, home in homes.items() if home != self._homes[card]]
        for turn, card in enumerate(sorted(moved, key=rank)):
            self._flights[card] = Flight(self.last_painted[card], now + int(turn * apart))
        self._homes = homes

    def land(self, cards: Iterable[Card]) -> None:
        """End these cards' flights at once."""
        for card in cards:
            self._flights.pop(card, None)

    def cards(self, now: int, duration: int) -> list[CardAt]:
        """Land the cards that have arrived, and return where every card is now. They are in
        painting order: those at rest, those waiting to leave, and those in the air."""
        arrived = [
            card for card, flight in self._flights.items() if now >= flight.leaves + duration
        ]
        self.land(arrived)
        resting = []
        flying = []
        for card, home in self._homes.items():
            flight = self._flights.get(card)
            if not flight:
                resting.append(home)
            elif now >= flight.leaves:
                share = (now - flight.leaves + 1) / duration
                flying.append(between(flight.start, (home.x, home.y), share, home.up))
        # Waiting cards keep the order that they were last painted in, so their pile looks the same.
        flights = [self._flights[card] for card in self.last_painted if card in self._flights]
        waiting = [flight.start for flight in flights if now < flight.leaves]
        return resting + waiting + flying


def between(start: CardAt, end: tuple[float, float], share: float, up: bool) -> CardAt:
    """A card on its way to `end`, after this share of the time. It slows down as it arrives."""
    eased = share * (2 - share)
    end_x, end_y = end
    x = start.x + (end_x - start.x) * eased
    y = start.y + (end_y - start.y) * eased
    return CardAt(start.card, round(x), round(y), up)
