"""Animation, which is only paint: turns the states that it is shown into views, frame by frame."""

from retro.formats.settings import Settings
from retro.geometry import Pointer
from retro.machine.hand import FPS, Hand
from retro.machine.state import State
from retro.rules.cards import Card, Cards
from retro.ui.game import Games
from retro.ui.video.board import Board
from retro.ui.video.finale import Finale
from retro.ui.video.flights import Flights
from retro.ui.video.layout import Placed
from retro.ui.video.view import View

FLIGHT = {"on": 9, "quick": 4, "off": 0}  # Frames.
Drag = tuple[int, int] | None


class Motion:
    def __init__(self, games: Games) -> None:
        self.sound: str | None = None  # What this frame of motion sounds like.
        self.finale, self._flights = Finale(), Flights()
        self._games, self._now = games, 0
        self._table: object = None
        self._hand: Hand | None = None
        self._homes: dict[Card, Placed] = {}  # Where that hand's cards rest.
        self._drag: Drag = None
        self._lifted: Cards = ()
        self._cards: tuple[Placed, ...] = ()

    @property
    def busy(self) -> bool:
        return bool(self._flights.under_way or self.finale.celebration or self.finale.pending)

    def view(
        self,
        state: State,
        settings: Settings,
        pointer: Pointer | None,
        waited: int,
        jump: bool = False,
    ) -> View:
        """Advance one frame. After a jump there is nothing to animate."""
        self._now += 1
        self.sound = None
        if not (hand := state.hand):
            self._table = self._hand = None
            return View(self._games, state, settings)
        board, flight = self._games[state.screen].board, FLIGHT[settings.motion]
        drag = pointer.drag if pointer else None
        stirred = hand is not self._hand or drag != self._drag or jump
        if stirred:
            table = state.screen, hand.deal, hand.rules, bool(state.table.practice)
            self._lifted = hand.lift(hand.selected) if hand.selected else ()
            if hand.selected and pointer and drag:
                self._lifted = board.grabbed(hand, hand.selected, pointer.y - drag[1])
            self._follow(board, hand, drag, 0 if jump else flight, table)
            self.finale.pending &= not jump
        finale = self.finale
        if stirred or self._flights.under_way or finale.celebration:
            cards = self._flights.cards(self._now, flight)
            self._show(finale.dance(board, cards) if finale.celebration else cards)
        if finale.pending and not self._flights.under_way:
            self.sound = finale.count_on(self._now, flight, board.triumph(hand))
        cards_now = self._cards, self._lifted, finale.counted, finale.celebration
        seconds = (hand.frames + waited * hand.running) // FPS
        return View(self._games, state, settings, *cards_now, seconds)

    def _follow(self, board: Board, hand: Hand, drag: Drag, flight: int, table: object) -> None:
        before = self._hand if table == self._table else None
        held = self._lifted if drag else ()
        if hand is not self._hand:
            self._homes = {home.card: home for home in board.place(hand)}
        homes = self._homes.copy()
        dx, dy = drag or (0, 0)
        for card in held:
            home = homes.pop(card)  # And back in at the end, to be painted last.
            homes[card] = home._replace(x=home.x + dx, y=home.y + dy)
        if before and flight:
            finishing = hand.moves > before.moves + 1 and hand.over
            self._flights.send(homes, self._now, flight / 4 if finishing else 0)
            for card in held:
                self._flights.under_way.pop(card, None)
        else:
            self._flights.jump(homes)
            if flight and not hand.moves:
                self._flights.deal(board.ORIGIN, self._now, flight)
        if not before or not flight or before.over != hand.over:
            just_over = hand.over and (not before.over if before else not hand.moves)
            self.finale = Finale(board.to_count(hand) if hand.over else 0, just_over, bool(flight))
        self._table, self._hand, self._drag = table, hand, drag

    def _show(self, cards: list[Placed]) -> None:
        self._flights.shown = {placed.card: placed for placed in cards}
        # Of the cards that lie exactly on one another, only the top one needs paint.
        tops = {placed[1:3]: placed for placed in cards}
        self._cards = tuple(placed for placed in cards if tops[placed[1:3]] is placed)
