"""Animation, which is only paint: cards chase the places that the state has already given them."""

from retro.machine.hand import FPS, Hand
from retro.machine.state import State
from retro.rules.cards import Card, rank
from retro.shell.settings import Settings
from retro.video.boards import BOARDS, Board
from retro.video.layout import Placed
from retro.video.view import View

FLIGHT = {"on": 9, "quick": 4, "off": 0}  # Frames.
PARTY, SOLO = 16 * FPS, 4 * FPS
Drag = tuple[int, int] | None


class Motion:
    def __init__(self) -> None:
        self.sound: str | None = None  # What this frame of motion sounds like.
        self._now = 0
        self._seat: object = None
        self._hand: Hand | None = None
        self._drag: Drag = None
        self._homes: dict[Card, Placed] = {}
        self._shown: dict[Card, Placed] = {}
        self._flights: dict[Card, tuple[Placed, int]] = {}  # From where, and from which frame.
        self._cards: tuple[Placed, ...] = ()
        self._counted = self._uncounted = self._party = 0
        self._ending = False

    def view(
        self,
        state: State,
        settings: Settings,
        drag: Drag = None,
        waited: int = 0,
        jump: bool = False,
    ) -> View:
        """Advance one frame. After a jump there is nothing to animate."""
        self._now += 1
        self.sound = None
        if not (hand := state.hand):
            self._seat = self._hand = None
            return View(state, settings)
        board, flight = BOARDS[state.screen], FLIGHT[settings.motion]
        stirred = hand is not self._hand or drag != self._drag or jump
        if stirred:
            seat = state.screen, hand.deal, bool(state.table.practice)
            self._follow(board, hand, drag, 0 if jump else flight, seat)
            self._ending &= not jump
        if stirred or self._flights or self._party:
            self._move(board, flight)
        if self._ending and not self._flights:
            self._end(board, hand, flight)
        seconds = (hand.log.frames + waited * hand.running) // FPS
        return View(state, settings, self._cards, self._counted, self._party, seconds)

    @property
    def admired(self) -> bool:
        """Whether a hand's end has had the screen to itself for long enough."""
        return not self.busy or self._party > SOLO

    @property
    def busy(self) -> bool:
        return bool(self._flights or self._party or self._ending)

    def hurry(self) -> None:
        """G13. Finish the count, or end the celebration."""
        self._counted += self._uncounted
        self._uncounted = 0
        self._party = self._party and max(self._party, PARTY - 20)

    def _follow(self, board: Board, hand: Hand, drag: Drag, flight: int, seat: object) -> None:
        before = self._hand if seat == self._seat else None
        held = board.carried(hand) if drag else ()
        homes = {home.card: home for home in board.place(hand)}
        dx, dy = drag or (0, 0)
        for card in held:
            home = homes.pop(card)  # And back in at the end, to be painted last.
            homes[card] = home._replace(x=home.x + dx, y=home.y + dy)

        if not before or not flight:
            self._flights, self._party = {}, 0
        if flight and not before and not hand.moves:
            self._shown = {card: Placed(card, *board.ORIGIN, False) for card in reversed(homes)}
            for at, card in enumerate(homes):
                self._flights[card] = self._shown[card], self._now + at * flight // 16
        elif flight and before:
            moved = [card for card, home in homes.items() if home != self._homes[card]]
            one_by_one = hand.moves > before.moves + 1 and hand.over  # FINISH
            for at, card in enumerate(sorted(moved, key=rank)):
                self._flights[card] = self._shown[card], self._now + one_by_one * at * flight // 4
            for card in held:
                self._flights.pop(card, None)

        if not before or not flight or before.over != hand.over:
            count = board.to_count(hand) * hand.over
            self._ending = hand.over and (not before.over if before else not hand.moves)
            self._uncounted = count if self._ending and flight else 0
            self._counted = count - self._uncounted
        self._seat, self._hand, self._drag, self._homes = seat, hand, drag, homes

    def _move(self, board: Board, flight: int) -> None:
        self._flights = {c: f for c, f in self._flights.items() if self._now < f[1] + flight}
        resting = [home for card, home in self._homes.items() if card not in self._flights]
        waiting, flying = [], []
        for card in self._shown:
            if card in self._flights and self._now < self._flights[card][1]:
                waiting.append(self._flights[card][0])
        for card, home in self._homes.items():
            if card in self._flights and self._now >= self._flights[card][1]:
                start, frame = self._flights[card]
                flying.append(_between(start, home[1:3], (self._now - frame + 1) / flight, home.up))
        cards = resting + waiting + flying
        if self._party:
            self._party = (self._party + 1) % PARTY
            cards = [self._dancing(board, home) for home in cards]
        self._shown = {placed.card: placed for placed in cards}
        # Of the cards that lie exactly on one another, only the top one needs paint.
        tops = {placed[1:3]: placed for placed in cards}
        self._cards = tuple(placed for placed in cards if tops[placed[1:3]] is placed)

    def _dancing(self, board: Board, home: Placed) -> Placed:
        joined = min(self._party - 6 * (13 - rank(home.card)), 2 * (PARTY - self._party)) / 40
        share = max(0, min(1, joined))
        return _between(home, board.dance(home, self._party), share, True) if self._party else home

    def _end(self, board: Board, hand: Hand, flight: int) -> None:
        if not self._uncounted:
            self._ending = False
            if board.triumph(hand):
                self._party, self.sound = min(1, flight), "triumph"
        elif self._now % (flight or 1) == 0 or (self._counted > 12 and self._now % 3 == 0):
            self._counted, self._uncounted = self._counted + 1, self._uncounted - 1
            self.sound = "count"


def _between(start: Placed, end: tuple[float, float], share: float, up: bool) -> Placed:
    eased = share * (2 - share)
    x, y = start.x + (end[0] - start.x) * eased, start.y + (end[1] - start.y) * eased
    return Placed(start.card, round(x), round(y), up)
