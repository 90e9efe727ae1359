"""Cards chasing the places that the state has already given them."""

from retro.rules.cards import Card, rank
from retro.ui.video.layout import Placed


class Flights:
    def __init__(self) -> None:
        self.under_way: dict[Card, tuple[Placed, int]] = {}  # From where, and from which frame.
        self.shown: dict[Card, Placed] = {}
        self._homes: dict[Card, Placed] = {}

    def jump(self, homes: dict[Card, Placed]) -> None:
        self.under_way, self._homes = {}, homes

    def deal(self, origin: tuple[int, int], now: int, flight: int) -> None:
        self.shown = {card: Placed(card, *origin, False) for card in reversed(self._homes)}
        for at, card in enumerate(self._homes):
            self.under_way[card] = self.shown[card], now + at * flight // 16

    def send(self, homes: dict[Card, Placed], now: int, apart: float) -> None:
        """Cards leave in order of rank, so many frames apart."""
        moved = [card for card, home in homes.items() if home != self._homes[card]]
        for at, card in enumerate(sorted(moved, key=rank)):
            self.under_way[card] = self.shown[card], now + int(at * apart)
        self._homes = homes

    def cards(self, now: int, flight: int) -> list[Placed]:
        """In painting order: those at rest, those about to leave, and those in the air."""
        flights = self.under_way = {c: f for c, f in self.under_way.items() if now < f[1] + flight}
        cards = [home for card, home in self._homes.items() if card not in flights]
        cards += [flights[c][0] for c in self.shown if c in flights and now < flights[c][1]]
        for card, home in self._homes.items():
            if card in flights and now >= flights[card][1]:
                start, frame = flights[card]
                cards.append(between(start, home[1:3], (now - frame + 1) / flight, home.up))
        return cards


def between(start: Placed, end: tuple[float, float], share: float, up: bool) -> Placed:
    eased = share * (2 - share)
    x, y = start.x + (end[0] - start.x) * eased, start.y + (end[1] - start.y) * eased
    return Placed(start.card, round(x), round(y), up)
