"""What a few moves can make of a position: by the best of them, or by clicking at random."""

from collections.abc import Iterator
from random import Random

from retro.rules.gambler import LEFTMOST, PAY, Move, Position
from retro.solver.answer import Sliced
from retro.solver.gambler.grid import BOX, DEUCES, FOLLOWER, boxes_of, cards_in_place, grid_of

GRIDS_A_SLICE = 40
# Random tries fail a line as soon as those that reach its target are over this share, by more than
# the leeway. In the end that is 58 of 400: so far below a fifth that luck will hardly hide one.
RANDOM_TRIES = 400
LUCKY_SHARE = 0.12
LEEWAY = 10

Line = tuple[Move, ...]


def best_line(position: Position, most_moves: int) -> Sliced[Line]:
    """The shortest of the lines that pay most within so many moves."""
    start = bytes(grid_of(position))
    most_cards = cards_in_place(start)
    best = b""
    for looked_at, (grid, line) in enumerate(nearby(start, most_moves, {})):
        cards = cards_in_place(grid)
        if cards > most_cards:
            most_cards, best = cards, line
        if looked_at % GRIDS_A_SLICE == 0:
            yield None
    return tuple(best)


def is_reached_by_chance(position: Position, target: int, most_moves: int) -> Sliced[bool]:
    """Whether random clicks often put so many dollars in place, within so many moves."""
    dice = Random(0)
    start = bytes(grid_of(position))
    lucky_tries = 0
    for tries in range(1, RANDOM_TRIES + 1):
        grids = random_play(start, most_moves, dice)
        if any(PAY * cards_in_place(grid) >= target for grid in grids):
            lucky_tries += 1
        if lucky_tries > LUCKY_SHARE * tries + LEEWAY:
            return True
        yield None
    return False


def random_play(grid: bytes, most_moves: int, dice: Random) -> Iterator[bytes]:
    """The grid after each random click, until so many are made or none is left."""
    for _ in range(most_moves):
        routes = _routes(grid)
        if not routes:
            return
        _, source, box = dice.choice(routes)
        grid = _moved(grid, source, box)
        yield grid


def nearby(
    start: bytes, most_moves: int, fewest_moves: dict[bytes, int]
) -> Iterator[tuple[bytes, bytes]]:
    """Each grid within so many moves, nearest first, with the clicks that lead to it.

    A grid is left out unless this is a shorter way to it than `fewest_moves` records.
    """
    fewest_moves[start] = 0
    lines = {start: b""}
    for length in range(1, most_moves + 1):
        longer_lines = {}
        for grid, line in lines.items():
            for click, source, box in _routes(grid):
                after = _moved(grid, source, box)
                if length < fewest_moves.get(after, most_moves + 1):
                    fewest_moves[after] = length
                    longer_lines[after] = line + bytes([click])
                    yield after, longer_lines[after]
        lines = longer_lines


def _routes(grid: bytes) -> list[tuple[Move, int, int]]:
    """Each legal click, with the cells that it moves a card from and to."""
    boxes = boxes_of(grid)
    due = [box for box in boxes if box in LEFTMOST]
    if due:  # A deuce must fill a leftmost box, the lowest on the table first.
        return [(source, source, due[-1]) for source in map(grid.find, DEUCES)]
    routes = []
    for box in boxes:
        card = FOLLOWER[grid[box - 1]]
        if card:
            routes.append((box, grid.find(card), box))
    return routes


def _moved(grid: bytes, source: int, box: int) -> bytes:
    """The grid with the card at `source` moved into the box."""
    after = bytearray(grid)
    after[box] = after[source]
    after[source] = BOX
    return bytes(after)
