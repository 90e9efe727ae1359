"""A small neural network that gives the log-odds that a hand will be won from a board.

One layer reads each card's features. Its outputs are summed over the cards and read by a second.
A vector is one big int with a lane for each number, so that Python adds it in a single step.
"""

import base64
import math
import struct
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from operator import getitem, mul

from retro.solver.coach.compact import Board, Setting, stock_of
from retro.solver.coach.features import FIRST_ROWS, ROWS, Features, features
from retro.solver.coach.weights import PACKED

WIDTH, NEURONS = 96, 48  # How many units the first layer has, and the second.
ONE = 64  # A weight is a signed byte, in these parts of 1.
POOL = 8  # The sum over the cards is divided by this.


class Lanes:
    """A way to keep a fixed count of whole numbers side by side in one big int."""

    def __init__(self, count: int, struct_code: str) -> None:
        """Lay out `count` lanes, each as wide as the unsigned `struct` type with this code."""
        self._layout = struct.Struct(f"<{count}{struct_code}")
        self._signed_layout = struct.Struct(f"<{count}{struct_code.lower()}")
        self._bits = 8 * self._layout.size // count
        self._top_bits = sum(1 << self._bits * (lane + 1) - 1 for lane in range(count))

    def pack(self, numbers: Iterable[int]) -> int:
        """The vector that has these numbers in its lanes, lowest first."""
        twos_complement = int.from_bytes(self._signed_layout.pack(*numbers), "little")
        return (twos_complement ^ self._top_bits) - self._top_bits  # A negative lane borrows.

    def unpack(self, vector: int) -> tuple[int, ...]:
        """The numbers of a vector in which none is negative."""
        return self._layout.unpack(vector.to_bytes(self._layout.size, "little"))

    def rectify(self, vector: int) -> int:
        """The vector with each negative number made zero."""
        # After this sum, a lane's top bit is set unless its number was negative.
        raised = vector + self._top_bits
        not_negative = raised & self._top_bits
        all_their_lower_bits = not_negative - (not_negative >> self._bits - 1)
        return raised & all_their_lower_bits


FIRST_LANES = Lanes(WIDTH, "H")
SECOND_LANES = Lanes(NEURONS, "I")

_weights = iter(memoryview(zlib.decompress(base64.b64decode(PACKED))).cast("b"))
FIRST_LAYER = [FIRST_LANES.pack(islice(_weights, WIDTH)) for _ in range(ROWS)]
SECOND_LAYER = [SECOND_LANES.pack(islice(_weights, NEURONS)) for _ in range(WIDTH)]
SECOND_BIAS = SECOND_LANES.pack(islice(_weights, NEURONS)) * ONE * POOL
*OUTPUT_LAYER, OUTPUT_BIAS = _weights

ROWS_BY_SLOT = [FIRST_LAYER[first:] for first in FIRST_ROWS]


def chance_of(odds: float) -> float:
    """Log-odds as a chance from 0 to 1."""
    return 0.5 + math.tanh(odds / 2) / 2


def odds_of(setting: Setting, board: Board) -> float:
    """The log-odds that the hand will be won from a board."""
    # Results are cached. Listing only the cards still in the stock lets later searches reuse them.
    order = bytes(stock_of(setting, board))
    return _remembered_odds(Setting(order, setting.down, setting.draw, setting.modern), board)


@lru_cache(maxsize=4096)
def _remembered_odds(setting: Setting, board: Board) -> float:
    return output_for(features(setting, board))


def output_for(cards: list[Features]) -> float:
    """Run the network on the features of a board's cards."""
    pooled = FIRST_LANES.unpack(sum(map(_first_layer, cards)))
    sums = sum(map(mul, pooled, SECOND_LAYER)) + SECOND_BIAS
    neurons = SECOND_LANES.unpack(SECOND_LANES.rectify(sums))
    total: int = sum(map(mul, neurons, OUTPUT_LAYER))
    # Weights are whole numbers, ONE times too big in each of three layers; POOL scales the sum.
    return total / (ONE**3 * POOL) + OUTPUT_BIAS / ONE


@lru_cache(maxsize=8192)  # The boards of one search share most of their cards' features.
def _first_layer(card: Features) -> int:
    """The first layer's output for one card: its features' rows of weights, added and rectified."""
    return FIRST_LANES.rectify(sum(map(getitem, ROWS_BY_SLOT, card)))
