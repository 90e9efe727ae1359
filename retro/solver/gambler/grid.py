"""A Gambler's position as 52 bytes, with the order of the leftmost deuces left open.

While a deuce is due, clicks can put the leftmost deuces in any order (G10), and the order matters
only once a three follows one of them. So they all turn WILD, and each takes its suit when a three
comes. That spares a search up to 24 copies of everything that follows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from retro.rules.cards import ACE, DECK, DEUCE, KING, SUITS, rank, suit
from retro.rules.gambler import COLUMNS, LEFTMOST, ROWS, Position

Grid = bytearray  # The code of each cell's content, row by row.

# One move of a search: (box, card, source, deuce_cell). The card moves from `source` to the box.
# If `source` is leftmost, the deuce from `deuce_cell` then fills it. If not, that is NO_DEUCE.
Step = tuple[int, int, int, int]
NO_DEUCE = 0

CELLS = ROWS * COLUMNS
LONGEST_RUN = KING - ACE
# The codes of a suit's cards are consecutive. No ace is in play, so code 0 is free to mean a box.
CODE = {card: COLUMNS * SUITS.index(suit(card)) + rank(card) - ACE for card in DECK}
CARD = {code: card for card, code in CODE.items()}
BOX = 0
WILD = CELLS + 1  # A leftmost deuce whose suit is still open.
DEUCES = tuple(code for code, card in CARD.items() if rank(card) == DEUCE)
THREES = tuple(deuce + 1 for deuce in DEUCES)


def _follower(code: int) -> int:
    """The card that may follow this one: WILD for any three, and 0 after a king or a box."""
    if code == WILD:
        return WILD
    if code in CARD and ACE < rank(CARD[code]) < KING:
        return code + 1
    return 0


FOLLOWER = bytes(_follower(code) for code in range(256))


@dataclass
class BestHand:
    """The finished hand with the most cards in place that any search has found."""

    cards: int = -1
    steps: list[Step] = field(default_factory=list)


def grid_of(position: Position) -> Grid:
    return bytearray(CODE[card] if card else BOX for card in position)


def position_of(grid: Grid | bytes) -> Position:
    """The position of a grid that has no WILD deuce."""
    return tuple(CARD[code] if code != BOX else None for code in grid)


def boxes_of(grid: Grid | bytes) -> list[int]:
    """The cells of the four boxes, in order."""
    first = grid.find(BOX)
    second = grid.find(BOX, first + 1)
    third = grid.find(BOX, second + 1)
    return [first, second, third, grid.rfind(BOX)]


Opening = tuple[Grid, list[Step]]  # A grid with no deuce due, and the steps that led to it.


def openings(grid: Grid) -> Iterator[Opening]:
    """Yield each way to fill all the leftmost boxes with stray deuces: the grid that results, and
    the steps that lead to it."""
    due = [cell for cell in LEFTMOST if grid[cell] == BOX]
    if not due:
        yield grid, []
        return
    box = due[-1]  # By the rules, the lowest on the table is filled first.
    for deuce_cell in _stray_deuces(grid):
        card = BOX  # No card moves but the deuce,
        source = box  # which fills the source, as in any step.
        step = (box, card, source, deuce_cell)
        after = grid.copy()
        make(after, step)
        for opened, later_steps in openings(after):
            yield opened, [step, *later_steps]


def steps_into(grid: Grid, box: int) -> list[Step]:
    """Every step that can fill a box outside the leftmost column. After a WILD deuce, that is the
    three of any suit whose deuce is WILD."""
    card = FOLLOWER[grid[box - 1]]
    if card == WILD:
        threes = [deuce + 1 for deuce in DEUCES if deuce not in grid]
        return [step for three in threes for step in _steps_of(grid, three, box)]
    return _steps_of(grid, card, box) if card else []


def _steps_of(grid: Grid, card: int, box: int) -> list[Step]:
    """The steps that move a card to a box. There is just one, unless the card leaves the leftmost
    column: then there is one for each stray deuce that could replace it."""
    source = grid.find(card)
    source_column = source % COLUMNS
    if source_column > 0:
        return [(box, card, source, NO_DEUCE)]
    return [(box, card, source, deuce_cell) for deuce_cell in _stray_deuces(grid)]


def make(grid: Grid, step: Step) -> int:
    """Change the grid by a step, and return the cell where that leaves a new box."""
    box, card, source, deuce_cell = step
    grid[box] = card
    grid[source] = BOX
    if deuce_cell == NO_DEUCE:
        if grid[box - 1] == WILD:
            grid[box - 1] = card - 1  # The three settles the suit of its deuce.
        return source
    # The source is leftmost, and a deuce refills it. All the deuces in that column can now be
    # reordered, so that one and the others turn WILD: their suits are left open.
    grid[deuce_cell] = BOX
    for cell in LEFTMOST:
        if cell == source or grid[cell] in DEUCES:
            grid[cell] = WILD
    return deuce_cell


def cards_in_place(grid: Grid | bytes) -> int:
    """How many cards are in place, if each WILD deuce takes the suit that pays best."""
    count = 0
    for start in LEFTMOST:
        first = grid[start]
        if first == WILD:
            first = grid[start + 1] - 1  # Try it as the card that the second card follows.
            is_a_wild_deuce = first in DEUCES and first not in grid
            if not is_a_wild_deuce:  # No suit makes a run, so the deuce pays alone.
                count += 1
                continue
        if first in DEUCES:
            run = 1
            while run < LONGEST_RUN and grid[start + run] == first + run:
                run += 1
            count += run
    return count


def _stray_deuces(grid: Grid) -> list[int]:
    """The cells of the deuces that are not in the leftmost column."""
    cells = map(grid.find, DEUCES)  # A deuce that has turned WILD is not found, and gives -1.
    return [cell for cell in cells if cell != -1 and cell % COLUMNS != 0]
