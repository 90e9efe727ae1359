"""Gambler's Solitaire: four rows of thirteen, the forced deuce, and $5 a card in place."""

from retro.phrases import Phrase
from retro.rules.cards import ACE, DEUCE, KING, Card, Refusal, card_of, name, rank, shuffled, suit

Position = tuple[Card | None, ...]  # 52 cells, row by row from the top left. None is a box.
Move = int  # The cell clicked: a box, or a deuce when one is due.

ROWS = 4
COLUMNS = 13
LEFTMOST = range(0, ROWS * COLUMNS, COLUMNS)
STAKE = 50
PAY = 5
FRESH_BANKROLL = 250
PERFECT = 48

_PICK_A_DEUCE = Phrase("Click the deuce that you want here", "Tap the deuce that you want here")
_DEUCE_FIRST = Phrase(
    "First click a deuce for the marked box", "First tap a deuce for the marked box"
)
_NOT_A_CARD = Phrase("Click an empty box, not a card", "Tap an empty box, not a card")


def deal(number: int) -> Position:
    """Row by row from the top left, with a box for each ace (G1)."""
    return tuple(None if rank(card) == ACE else card for card in shuffled(number))


def due(position: Position) -> int | None:
    """The box at the start of a row that must get a deuce now, if any: the bottom one (G3)."""
    return next((cell for cell in reversed(LEFTMOST) if position[cell] is None), None)


def route(position: Position, cell: Move) -> tuple[int, int]:
    """Where a click on a cell takes a card from, and to. Raises Refusal if the rules forbid it."""
    card = position[cell]
    deuce_box = due(position)  # An empty leftmost box must get a deuce before any other move.
    if deuce_box is not None:
        if card and rank(card) == DEUCE:
            return cell, deuce_box
        if card:
            raise Refusal(f"A deuce is due, and {name(card)} is not one")
        if cell == deuce_box:
            raise Refusal(_PICK_A_DEUCE)
        raise Refusal(_DEUCE_FIRST)
    if card:
        raise Refusal(_NOT_A_CARD)
    source = position.index(wanted(position, cell))  # A click on a box fetches the card for it.
    return source, cell


def wanted(position: Position, box: int) -> Card:
    """The card that goes in a box that is not leftmost (G2). Raises Refusal if none does."""
    left = position[box - 1]
    if left is None:
        raise Refusal("Nothing follows an empty box")
    if rank(left) == KING:
        raise Refusal("Nothing follows a king")
    return card_of(rank(left) + 1, suit(left))


def play(position: Position, cell: Move) -> Position:
    """The position after a click on a cell moves a card to a box. May raise Refusal."""
    source, box = route(position, cell)
    cells = list(position)
    cells[box] = cells[source]
    cells[source] = None
    return tuple(cells)


def routes(position: Position) -> dict[Move, tuple[int, int]]:
    """Every legal click, with the cells it moves a card from and to. Empty at the end (G4)."""
    found = {}
    for cell, card in enumerate(position):
        if card is None or rank(card) == DEUCE:
            try:
                found[cell] = route(position, cell)
            except Refusal:
                continue
    return found


def live_boxes(position: Position) -> list[int]:
    """The boxes that can be filled as things lie: leftmost, or after any card but a king."""
    return [cell for cell, card in enumerate(position) if not card and _is_live(position, cell)]


def _is_live(position: Position, box: int) -> bool:
    """Whether some card can go in this empty box."""
    if box in LEFTMOST:
        return True
    left = position[box - 1]
    return left is not None and rank(left) != KING


def in_place(position: Position) -> list[int]:
    """The cells of each unbroken run in suit from a leftmost deuce (G9)."""
    cells = []
    for start in LEFTMOST:
        first = position[start]
        if first is None:
            continue
        row_suit = suit(first)
        for needed_rank in range(DEUCE, KING + 1):
            cell = start + needed_rank - DEUCE
            if position[cell] != card_of(needed_rank, row_suit):
                break
            cells.append(cell)
    return cells


def payout(position: Position) -> int:
    """What the cards in place pay, in dollars (G5)."""
    return PAY * len(in_place(position))
