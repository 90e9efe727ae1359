"""Animation, which is only paint: turns the states that it is shown into views, frame by frame."""

from retro.formats.settings import Settings
from retro.geometry import Offset, Pointer
from retro.machine.hand import FPS, AnyHand
from retro.machine.state import State, TableKey
from retro.rules.cards import Card, Cards
from retro.ui.game import Games
from retro.ui.video.board import AnyBoard
from retro.ui.video.finale import Finale
from retro.ui.video.flights import Flights
from retro.ui.video.layout import CardAt
from retro.ui.video.view import View

FLIGHT = {"on": 9, "quick": 4, "off": 0}  # Frames that a card flies for, by the motion setting.
FINISHING_AT_ONCE = 4  # How many cards are in the air together when one press plays out a hand.


class Motion:
    def __init__(self, games: Games) -> None:
        self.sound: str | None = None  # What this frame of motion sounds like.
        self.finale = Finale()
        self._games = games
        self._flights = Flights()
        self._now = 0  # In frames.
        # What the last frame showed.
        self._table_key: TableKey | None = None
        self._hand: AnyHand | None = None
        self._homes: dict[Card, CardAt] = {}  # Where that hand's cards rest.
        self._drag: Offset | None = None
        self._lifted: Cards = ()
        self._cards: tuple[CardAt, ...] = ()

    @property
    def busy(self) -> bool:
        """Whether cards are still flying, being counted or dancing."""
        return self._flights.under_way or self.finale.pending or self.finale.celebration > 0

    def view(
        self,
        state: State,
        settings: Settings,
        pointer: Pointer | None,
        waited: int,
        jump: bool = False,
    ) -> View:
        """Advance the animation by one frame, and return the view to paint: the state, with where
        each card now is, how far the finale has come, and the clock.

        `waited` is the frames since the state's last event. With `jump`, the cards go straight to
        their homes.
        """
        self._now += 1
        self.sound = None
        hand = state.hand
        if not hand:
            self._hand = None
            return View(state, settings)
        board = self._games[state.screen].board
        flight_frames = FLIGHT[settings.motion]
        drag = pointer.drag if pointer else None
        changed = jump or hand is not self._hand or drag != self._drag
        if changed:
            self._start_flights_and_finale(state, hand, pointer, 0 if jump else flight_frames)
        if jump:
            self.finale.pending = False  # Jumping to a hand's end sets off no count or celebration.
        if changed or self._flights.under_way or self.finale.celebration:
            self._cards = self._advance_cards(board, flight_frames)
        if self.finale.pending and not self._flights.under_way:
            self.sound = self.finale.advance_count(self._now, flight_frames, board.triumph(hand))
        frames_played = hand.frames + waited if hand.running else hand.frames
        return View(
            state,
            settings,
            cards=self._cards,
            lifted=self._lifted,
            counted=self.finale.counted,
            celebration=self.finale.celebration,
            seconds=frames_played // FPS,
        )

    def _start_flights_and_finale(
        self, state: State, hand: AnyHand, pointer: Pointer | None, flight_frames: int
    ) -> None:
        """Remember a changed hand or drag, and start the cards towards their new homes. The finale
        is reset if the cards are placed afresh, or if the hand has ended or reopened."""
        board = self._games[state.screen].board
        is_same_table = state.table_key == self._table_key
        before = self._hand if is_same_table else None  # No card flies in from another table.
        self._table_key = state.table_key
        self._hand = hand
        self._drag = pointer.drag if pointer else None
        self._lifted = board.lifted(hand, pointer)
        if hand is not before:
            self._homes = {home.card: home for home in board.lay_out(hand)}
        animated = flight_frames > 0
        if before and animated:
            self._fly_moved_cards(before, hand, flight_frames)
            if hand.over != before.over:
                self._reset_finale(board, hand, before, animated)
        else:
            self._place_or_deal_cards(board, hand, flight_frames)
            self._reset_finale(board, hand, before, animated)

    def _reset_finale(
        self, board: AnyBoard, hand: AnyHand, before: AnyHand | None, animated: bool
    ) -> None:
        """Make a new finale for the hand. It runs only if the hand has just ended."""
        cards_to_count = board.to_count(hand) if hand.over else 0
        just_ended = _has_just_ended(hand, before)
        self.finale = Finale(cards_to_count, pending=just_ended, animated=animated)

    def _fly_moved_cards(self, before: AnyHand, hand: AnyHand, flight_frames: int) -> None:
        """Start a flight for each card that has moved. They leave together or, if one press has
        played out the whole hand, one after another."""
        finished_in_one_press = hand.over and hand.moves > before.moves + 1
        frames_apart = flight_frames / FINISHING_AT_ONCE if finished_in_one_press else 0
        self._flights.send(self._homes_with_drag(), self._now, frames_apart)
        if self._drag:
            self._flights.land(self._lifted)  # Dragged cards keep up with the pointer.

    def _place_or_deal_cards(self, board: AnyBoard, hand: AnyHand, flight_frames: int) -> None:
        """Put every card straight into its home or, for a new hand with animation on, deal them."""
        self._flights.jump(self._homes_with_drag())
        if flight_frames and not hand.moves:
            self._flights.deal(board.ORIGIN, self._now, flight_frames)

    def _homes_with_drag(self) -> dict[Card, CardAt]:
        """The cards' homes, with any dragged cards at the pointer."""
        return _carried(self._homes, self._lifted, self._drag) if self._drag else self._homes

    def _advance_cards(self, board: AnyBoard, flight_frames: int) -> tuple[CardAt, ...]:
        """Move the flights and any celebration on to this frame, and return the cards to paint."""
        cards = self._flights.cards(self._now, flight_frames)
        if self.finale.celebration:
            cards = self.finale.dance(board, cards)
        # A card's next flight will start from where it is now.
        self._flights.last_painted = {laid.card: laid for laid in cards}
        return _without_hidden(cards)


def _carried(homes: dict[Card, CardAt], cards: Cards, drag: Offset) -> dict[Card, CardAt]:
    """The homes, with these cards moved by a drag and put last, to be painted on top."""
    dx, dy = drag
    carried = homes.copy()
    for card in cards:
        home = carried.pop(card)
        carried[card] = home._replace(x=home.x + dx, y=home.y + dy)
    return carried


def _has_just_ended(hand: AnyHand, before: AnyHand | None) -> bool:
    """Whether a hand has ended since it was last shown, or was over as soon as it was dealt."""
    if before:
        return hand.over and not before.over
    return hand.over and not hand.moves


def _without_hidden(cards: list[CardAt]) -> tuple[CardAt, ...]:
    """The cards, less those that lie exactly under another and so need no paint."""
    tops = {(laid.x, laid.y): laid for laid in cards}
    return tuple(laid for laid in cards if tops[laid.x, laid.y] is laid)
