"""Card moves as a player thinks of them: this card onto that one, wherever the two may lie."""

from functools import reduce
from typing import NamedTuple

from retro.rules.cards import KING, Card, card_of, is_red, rank, suit
from retro.rules.klondike import (
    DEAL,
    FOUNDATION,
    TABLEAU,
    TALON,
    Line,
    Move,
    builds_on,
    goes_home,
    moving,
    talon_tops,
)
from retro.solver.coach.view import UNSEEN, Seen

HOME = "home"
EMPTY_PILE = "empty pile"
TWIN_SUITS = {"C": "S", "S": "C", "D": "H", "H": "D"}


class Play(NamedTuple):
    card: Card
    onto: str  # A card, HOME or EMPTY_PILE.

    @property
    def is_on_a_card(self) -> bool:
        return self.onto not in (HOME, EMPTY_PILE)


def play_of(view: Seen, move: Move) -> Play:
    """The play that a move of a card makes."""
    position = view.position()
    card = moving(position, move)[0]
    if move.to == FOUNDATION:
        return Play(card, HOME)
    run = position.pile(move.to).up
    return Play(card, run[-1] if run else EMPTY_PILE)


def plays_of(view: Seen, line: Line) -> list[Play]:
    """The plays of a line. Dealing and turning a card up are not plays."""
    plays = []
    for move in line:
        if move != DEAL and not move.turns_card_up:
            plays.append(play_of(view, move))
        view = view.after(move)
    return plays


def after_play(view: Seen, play: Play) -> Seen | None:
    """The view after a play and any dealing that it needs, or None if it cannot be made.

    If the card that it names to build on is not free, another that fits will do.
    """
    places = places_for(view, play)
    if not places:
        return None
    deals = deals_to(view).get(play.card)
    if deals is not None:
        return reduce(Seen.after, (*[DEAL] * deals, Move(TALON, places[0])), view)
    source = view.place_of(play.card)
    if source is None or source == places[0]:
        return None
    move = Move(source, places[0])
    return view.after(move) if moving(view.position(), move)[0] == play.card else None


def first_stopped(view: Seen, plays: list[Play]) -> tuple[Seen, Play | None]:
    """Make plays until one cannot be made. Return the view then, and that play if there is one."""
    for play in plays:
        further = after_play(view, play)
        if further is None:
            return view, play
        view = further
    return view, None


def places_for(view: Seen, play: Play) -> list[str]:
    """The places that would take a play's card, with the one that it names first."""
    position = view.position()
    if play.onto == HOME:
        return [FOUNDATION] if goes_home(play.card, position) else []
    places = [place for place in TABLEAU if builds_on(play.card, position.pile(place))]
    return sorted(places, key=lambda place: play.onto not in position.pile(place).up)


def has_place(view: Seen, card: Card) -> bool:
    """Whether some pile would take a card."""
    return any(builds_on(card, pile) for pile in view.position().tableau)


def deals_to(view: Seen) -> dict[Card, int]:
    """Each seen card that dealing alone brings up, and the fewest deals that do."""
    deals: dict[Card, int] = {}
    for count, card in talon_tops(view.position()):
        if card != UNSEEN:
            deals.setdefault(card, count)
    return deals


def blockers(view: Seen) -> dict[Card, int]:
    """Each card that lies directly on face-down cards, and on how many. The deepest is first."""
    piles = [(down, run[0]) for down, run in zip(view.down, view.up, strict=True) if down and run]
    return {card: down for down, card in sorted(piles, reverse=True)}


def holds(host: Card, card: Card) -> bool:
    """Whether a card can be built on another."""
    return rank(host) == rank(card) + 1 and is_red(host) != is_red(card)


def twin(card: Card) -> Card:
    """The other card of the same rank and colour."""
    return card_of(rank(card), TWIN_SUITS[suit(card)])


def are_rivals(card: Card, other: Card) -> bool:
    """Whether two cards want the same places on the piles: twins do, and so do any two kings."""
    are_kings = rank(card) == rank(other) == KING
    return card != other and (are_kings or other == twin(card))
