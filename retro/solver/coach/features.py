"""A board as the network reads it: each card with its state and the states of its relations.

A feature is the number of a row of weights. Any change here calls for new weights.
"""

from itertools import accumulate
from typing import NamedTuple

from retro.solver.coach.board import PILES, Board, Setting, in_reach, stock_of, uncovered
from retro.solver.coach.masks import CLUBS, KINGS, highest
from retro.solver.coach.outlook import Outlook, outlook

Features = tuple[int, ...]
SLOTS = 16  # How many a card has.

# A card's state is its place plus its wait. The three places in a run are one more at its top.
ABSENT, AT_HOME, HIDDEN, BUILT, BASE, BARE_BASE, IN_REACH, OUT_OF_REACH = 0, 1, 2, 3, 5, 7, 9, 10
NEVER, LATER, SOON, NOW, STATES = range(0, 60, 12)
NO_CARD = 52

# The first row of each kind of feature.
OWN, TWIN, HOST, GUEST, LOWER, HIGHER, ABOVE, BELOW, RANK = range(0, 9 * STATES, STATES)
GAP, STAGE, SPACES, TURNING, DOWN, COVER, ORDER, SHIFT, PASS, ROWS = accumulate(
    (RANK + 13, 26, 24, 3, 7, 7, 7, 24, 15, 16)
)
BLANK = OWN + ABSENT  # A row that no card's own state uses.


class Notes(NamedTuple):
    """Facts about each card, by its number."""

    state: list[int]
    above: list[int]  # The card that lies on it, in a run or in the talon.
    below: list[int]
    details: list[tuple[int, int, int]]  # Three features, whose kinds depend on its place.


def features(setting: Setting, board: Board) -> list[Features]:
    """The features of each card that is not home."""
    down, home = setting.down, board.home
    pile = uncovered(setting, board)
    turning = TURNING + (down[pile] if pile >= 0 else 0)
    spaces = SPACES + min(2, sum([not (down[at] or board.runs[at]) for at in range(PILES)]))
    rules = 2 if setting.draw == 1 else int(setting.modern)
    stage = STAGE + 8 * rules + (sum(down) + 2) // 3

    stock = stock_of(setting, board)
    reach = in_reach(stock, board.dealt, setting.draw)
    ahead = outlook(setting, board, stock, reach)
    now, soon, later, homing = ahead
    # A relation beyond the ace or the king lands, from either side, on the padding.
    state = [HIDDEN] * 52 + [ABSENT] * 8
    notes = Notes(state, [NO_CARD] * 52, [NO_CARD] * 52, [(turning, spaces, BLANK)] * 52)
    note_runs(notes, setting, board, spaces)
    note_stock(notes, setting, board, stock, reach, ahead)
    for card in range(52):
        bit = 1 << card
        if bit & home:
            state[card] = AT_HOME
        elif bit & later:
            state[card] += NOW if bit & now else SOON if bit & soon else LATER

    _, above, below, details = notes
    heights = [(home >> suit & CLUBS).bit_count() for suit in range(4)]
    return [
        details[card]
        + (
            OWN + state[card],
            TWIN + state[card ^ 1],
            HOST + state[(card ^ 2) + 4],
            HOST + state[(card ^ 3) + 4],
            GUEST + state[(card ^ 2) - 4],
            GUEST + state[(card ^ 3) - 4],
            LOWER + state[card - 4],
            HIGHER + state[card + 4],
            ABOVE + state[above[card]],
            BELOW + state[below[card]],
            RANK + card // 4,
            GAP + 2 * (card // 4 - heights[card & 3]) + (homing >> card & 1),
            stage,
        )
        for card in range(52)
        if not home >> card & 1
    ]


def note_runs(notes: Notes, setting: Setting, board: Board, spaces: int) -> None:
    state, above, below, details = notes
    for pile in range(PILES):
        run, down, last = board.runs[pile], setting.down[pile], NO_CARD
        place = BASE if down else BUILT if run & KINGS else BARE_BASE
        while run:
            card = highest(run)
            run ^= 1 << card
            state[card] = place + (not run)
            details[card] = (DOWN + down, COVER + min(run.bit_count(), 6), spaces)
            if last != NO_CARD:
                below[card], above[last] = last, card
            place, last = BUILT, card


def note_stock(
    notes: Notes, setting: Setting, board: Board, stock: list[int], reach: int, ahead: Outlook
) -> None:
    state, above, below, details = notes
    dealt = board.dealt
    ready = able = 0  # How many of the cards before this one can move now, and ever.
    for at, card in enumerate(stock):
        beat = at % 3  # Its place in its three, on a fresh pass.
        state[card] = IN_REACH if reach >> card & 1 else OUT_OF_REACH + beat % 2
        if at and setting.draw > 1:
            below[card], above[stock[at - 1]] = stock[at - 1], card
        this_pass = 0 < dealt <= at + 1 and (at + 1 - dealt) % 3 == 0
        details[card] = (
            ORDER + at,
            SHIFT + 5 * beat + min(able, 4),
            PASS + 4 * (3 if this_pass else beat) + min(ready, 3),
        )
        ready += ahead.now >> card & 1
        able += ahead.later >> card & 1
