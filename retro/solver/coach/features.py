"""A board as the network reads it: each card with its state and the states of its relations.

A feature is the number of a row of weights. Any change here calls for new weights.
"""

from itertools import accumulate

from retro.solver.coach.board import PILES, Board, Setting, uncovered, within_reach
from retro.solver.coach.masks import CLUBS, KINGS, highest
from retro.solver.coach.outlook import outlook

Features = tuple[int, ...]
SLOTS = 16  # The length of each.

# A card's state is its place plus its wait. BUILT and the two bases are one more on top of a pile.
ABSENT, AT_HOME, HIDDEN, BUILT, BASE, BARE_BASE, IN_REACH, OUT_OF_REACH = 0, 1, 2, 3, 5, 7, 9, 10
NEVER, LATER, SOON, NOW, STATES = range(0, 60, 12)
NO_CARD = 52

# The first row of each kind of feature, from the number of rows that each kind takes.
(OWN, TWIN, HOST, GUEST, LOWER, HIGHER, ABOVE, BELOW, RANK) = range(0, 9 * STATES, STATES)
(GAP, DOWN, TURNING, PLACE, COVER, SHIFT, PASS, SPACES, STAGE, PILE, STOCK, HIDING, ROWS) = (
    (accumulate((13, 26, 7, 7, 24, 7, 15, 16, 3, 24, 7, 25, 22), initial=RANK))[1:]
    if False
    else tuple(accumulate((RANK + 13, 26, 7, 7, 24, 7, 15, 16, 3, 24, 7, 25, 22)))
)


def features(setting: Setting, board: Board) -> list[Features]:
    """The features of each card that is not home, and last those of the whole board."""
    down, draw, home = setting.down, setting.draw, board.home
    stock = [card for card in setting.order if board.stock >> card & 1]
    pile = uncovered(setting, board)
    turning = TURNING + (down[pile] if pile >= 0 else 0)
    spaces = SPACES + min(2, sum([not (down[at] or board.runs[at]) for at in range(PILES)]))
    rules = 2 if draw == 1 else int(setting.modern)
    stage = STAGE + 8 * rules + (sum(down) + 2) // 3

    # A relation beyond the ace or the king lands, from either side, on the padding.
    state = [HIDDEN] * 52 + [ABSENT] * 8
    above, below = [NO_CARD] * 52, [NO_CARD] * 52
    where = [(turning, spaces, PILE)] * 52

    for pile in range(PILES):
        run, last = board.runs[pile], NO_CARD
        place = BASE if down[pile] else BUILT if run & KINGS else BARE_BASE
        while run:
            card = highest(run)
            run ^= 1 << card
            state[card] = place + (not run)
            where[card] = (DOWN + down[pile], COVER + min(run.bit_count(), 6), spaces)
            below[card] = last
            above[card] = highest(run) if run else NO_CARD
            place, last = BUILT, card

    reach = 0
    for at, card in enumerate(stock):
        shown = within_reach(at + 1, len(stock), board.dealt, draw)
        reach |= shown << card
        state[card] = IN_REACH if shown else OUT_OF_REACH + at % 3 % 2
        if at and draw > 1:
            below[card], above[stock[at - 1]] = stock[at - 1], card

    now, soon, later, homing = outlook(setting, board, stock, reach)
    ready = ahead = 0  # How many cards before this one can leave the stock now, and ever.
    for at, card in enumerate(stock):
        passing = (
            3
            if board.dealt and at + 1 >= board.dealt and (at + 1 - board.dealt) % 3 == 0
            else at % 3
        )
        where[card] = (
            PLACE + at,
            SHIFT + at % 3 * 5 + min(ahead, 4),
            PASS + passing * 4 + min(ready, 3),
        )
        ready += now >> card & 1
        ahead += later >> card & 1

    for card in range(52):
        bit = 1 << card
        if bit & home:
            state[card] = AT_HOME
        elif bit & later:
            state[card] += NOW if bit & now else SOON if bit & soon else LATER

    heights = [(home >> suit & CLUBS).bit_count() for suit in range(4)]
    found = [
        (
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
        + where[card]
        for card in range(52)
        if not home >> card & 1
    ]
    z = OWN + ABSENT
    piles = (
        PILE + down[0],
        PILE + down[1],
        PILE + down[2],
        PILE + down[3],
        PILE + down[4],
        PILE + down[5],
        PILE + down[6],
    )
    found.append(
        piles + (turning, spaces, stage, STOCK + len(stock), HIDING + sum(down), z, z, z, z)
    )
    return found
