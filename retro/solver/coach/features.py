"""A board as the network reads it: each card with its state and the states of its relations.

A card has one feature in each slot. A feature counts rows of weights from that slot's first row.
Any change here calls for new weights.
"""

from itertools import accumulate
from typing import NamedTuple

from retro.solver.coach.compact import NO_PILE, PILES, Board, Setting, in_reach, stock_of, uncovered
from retro.solver.coach.masks import CARDS, CLUBS, KINGS, ONE_RANK, has, highest
from retro.solver.coach.outlook import Outlook, outlook

Features = tuple[int, ...]

# A card's state is its place plus its wait.
ABSENT, AT_HOME, HIDDEN, BUILT, BASE, BARE_BASE = 0, 1, 2, 3, 5, 7
ON_TOP = 1  # Added to a place in a run, if nothing lies on the card.
IN_REACH, OUT_OF_REACH, JUST_OUT_OF_REACH = 9, 10, 11
NEVER, LATER, SOON, NOW, STATES = range(0, 60, 12)
NO_CARD = DECK_SIZE = len(CARDS)

# The first row of each kind of feature.
OWN, TWIN, HOST, GUEST, LOWER, HIGHER, ABOVE, BELOW, RANK = range(0, 9 * STATES, STATES)
GAP, STAGE, SPACES, TURNING, DOWN, COVER, ORDER, SHIFT, PASS, ROWS = accumulate(
    (RANK + 13, 26, 24, 3, 7, 7, 7, 24, 15, 16)
)
BLANK = OWN + ABSENT  # A row that no card's own state uses.
DETAIL = 0  # A detail names its row outright, because its kind depends on the card's place.

RELATION_SLOTS = (OWN, TWIN, HOST, HOST, GUEST, GUEST, LOWER, HIGHER, ABOVE, BELOW)
FIRST_ROWS = (DETAIL, DETAIL, DETAIL, *RELATION_SLOTS, RANK, GAP, STAGE)
SLOTS = len(FIRST_ROWS)

# The counts stop at these.
MOST_SPACES, MOST_COVER, MOST_ABLE, MOST_READY = 2, 6, 4, 3
STAGES = 8  # Of each rule set: one for every three face-down cards.
THIS_PASS = 3  # Stands for a card's place in its three, if the pass under way will show it.


class Notes(NamedTuple):
    """Facts about each card, by its number."""

    state: list[int]
    above: list[int]  # The card that lies on it, in a run or in the talon.
    below: list[int]
    details: list[tuple[int, int, int]]


def features(setting: Setting, board: Board) -> list[Features]:
    """The network's input: for each card that is not home, a tuple of small whole numbers.

    They code the card's details and state (where it lies, how soon it could move), the states of
    related cards, its rank, how far it is from going home, and the stage of the hand.
    """
    stock = stock_of(setting, board)
    reach = in_reach(stock, board.dealt, setting.draw)
    ahead = outlook(setting, board, stock, reach)
    spaces = SPACES + min(empty_piles(setting, board), MOST_SPACES)
    notes = face_down_notes(setting, board, spaces)
    note_runs(notes, setting, board, spaces)
    note_stock_places(notes, setting, stock, reach)
    note_stock_details(notes, stock, board.dealt, ahead)
    note_waits(notes, board, ahead)

    state, above, below, details = notes
    stage = stage_of(setting)
    heights = [(board.home >> suit & CLUBS).bit_count() for suit in range(ONE_RANK)]
    gets_home = ahead.home
    cards: list[Features] = []
    for card in range(DECK_SIZE):
        if state[card] == AT_HOME:
            continue
        rank = card // ONE_RANK
        gap = rank - heights[card % ONE_RANK]
        # The low bit of a card's number tells it from its twin, and the next bit is its colour.
        twin = card ^ 1
        opposite = card ^ 2
        other_opposite = card ^ 3
        first_detail, second_detail, third_detail = details[card]
        cards.append(
            (
                first_detail,
                second_detail,
                third_detail,
                state[card],
                state[twin],
                state[opposite + ONE_RANK],  # The two cards that it can be built on.
                state[other_opposite + ONE_RANK],
                state[opposite - ONE_RANK],  # The two that can be built on it.
                state[other_opposite - ONE_RANK],
                state[card - ONE_RANK],  # Its neighbours in its suit.
                state[card + ONE_RANK],
                state[above[card]],
                state[below[card]],
                rank,
                2 * gap + (gets_home >> card & 1),  # Odd if the outlook gets it home.
                stage,
            )
        )
    return cards


def empty_piles(setting: Setting, board: Board) -> int:
    """How many piles have no card at all."""
    count = 0
    for pile in range(PILES):
        if not setting.down[pile] and not board.runs[pile]:
            count += 1
    return count


def stage_of(setting: Setting) -> int:
    """A code for the rule set and the count of face-down cards, in threes rounded up.

    Each of the three rule sets has its own block of STAGES codes.
    """
    threes_face_down = (sum(setting.down) + 2) // 3
    if setting.draw == 1:
        return 2 * STAGES + threes_face_down
    if setting.modern:
        return STAGES + threes_face_down
    return threes_face_down


def face_down_notes(setting: Setting, board: Board, spaces: int) -> Notes:
    """Starting notes that describe every card as face down; those of known cards are set later.

    Each gets two details: a code for how many face-down cards are in the pile that is ready to
    turn one (if any is), and `spaces`, the code for how many piles are empty.
    """
    pile = uncovered(setting, board)
    turning = TURNING if pile == NO_PILE else TURNING + setting.down[pile]
    # Looking up a rank above the king, or (by a negative index) below the ace, finds ABSENT.
    state = [HIDDEN] * DECK_SIZE + [ABSENT] * ONE_RANK
    details = [(turning, spaces, BLANK)] * DECK_SIZE
    return Notes(state, [NO_CARD] * DECK_SIZE, [NO_CARD] * DECK_SIZE, details)


def note_runs(notes: Notes, setting: Setting, board: Board, spaces: int) -> None:
    """Write in `notes` where each face-up card of the piles lies, and the cards next to it.

    Its details are three codes: for the face-down cards in its pile, for the cards that lie on it,
    and `spaces`, for the empty piles.
    """
    state, above, below, details = notes
    for pile in range(PILES):
        rest = board.runs[pile]
        down = setting.down[pile]
        place = place_of_base(rest, down)
        beneath = NO_CARD
        while rest:
            card = highest(rest)
            rest -= 1 << card
            state[card] = place if rest else place + ON_TOP
            details[card] = (DOWN + down, COVER + min(rest.bit_count(), MOST_COVER), spaces)
            if beneath != NO_CARD:
                below[card] = beneath
                above[beneath] = card
            place = BUILT
            beneath = card


def place_of_base(run: int, down: int) -> int:
    """The code for what a run's bottom card lies on, in a pile with `down` face-down cards.

    BASE is on a face-down card, and BARE_BASE on the table. A king on the table has no need to
    move, so it counts as BUILT, like a card on a face-up card.
    """
    if down:
        return BASE
    return BUILT if run & KINGS else BARE_BASE


def note_stock_places(notes: Notes, setting: Setting, stock: list[int], reach: int) -> None:
    """Write in `notes` whether dealing can reach each stock card; in draw three, its neighbours."""
    state, above, below, _ = notes
    for at, card in enumerate(stock):
        if has(reach, card):
            state[card] = IN_REACH
        elif at % 3 == 1:  # The middle card of a deal of three, just under the top one.
            state[card] = JUST_OUT_OF_REACH
        else:
            state[card] = OUT_OF_REACH
        if at > 0 and setting.draw > 1:
            beneath = stock[at - 1]
            below[card] = beneath
            above[beneath] = card


def note_stock_details(notes: Notes, stock: list[int], dealt: int, ahead: Outlook) -> None:
    """Write three codes in `notes` for each stock card, to say how dealing might reach it.

    They tell its index, its place in its deal of three, and how many cards before it are playable,
    since playing those would shift it. ORDER, SHIFT and PASS are where each kind of code starts.
    """
    playable_now = 0  # Both count the cards before this one.
    playable_ever = 0
    for at, card in enumerate(stock):
        place_in_three = at % 3
        shown_this_pass = 0 < dealt <= at + 1 and (at + 1 - dealt) % 3 == 0
        timing = THIS_PASS if shown_this_pass else place_in_three
        notes.details[card] = (
            ORDER + at,
            SHIFT + (MOST_ABLE + 1) * place_in_three + playable_ever,
            PASS + (MOST_READY + 1) * timing + playable_now,
        )
        if playable_now < MOST_READY and has(ahead.now, card):
            playable_now += 1
        if playable_ever < MOST_ABLE and has(ahead.later, card):
            playable_ever += 1


def note_waits(notes: Notes, board: Board, ahead: Outlook) -> None:
    """Set each card's state in `notes` to AT_HOME, or add the code for how soon it could move.

    Nothing is added for a card that `ahead` never sees moving.
    """
    state = notes.state
    home = board.home
    now, soon, later, _ = ahead
    for card in range(DECK_SIZE):
        bit = 1 << card
        if bit & home:
            state[card] = AT_HOME
        elif not bit & later:
            continue
        elif bit & now:
            state[card] += NOW
        elif bit & soon:
            state[card] += SOON
        else:
            state[card] += LATER
