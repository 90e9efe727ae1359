"""The learned judge of a board: the log-odds that the hand will be won.

One layer reads each card's features. Its outputs are summed over the cards and read by a second.
A vector is one big int with a lane for each number, so that Python adds it in a single step.
"""

import base64
import struct
import zlib
from collections.abc import Iterable
from itertools import islice
from operator import mul

from retro.solver.coach.features import ROWS, Features
from retro.solver.coach.weights import PACKED

WIDTH, NEURONS = 64, 32  # Of the first layer and of the second.
ONE = 64  # A weight is a signed byte, in these parts of 1.
POOL = 8  # The sum over the cards is divided by this.


def vector(numbers: Iterable[int], bits: int) -> int:
    return sum(number << bits * lane for lane, number in enumerate(numbers))


# A lane holds its number plus its top bit, which is therefore set unless the number is negative.
FIRST_SIGNS, SECOND_SIGNS = vector([1 << 15] * WIDTH, 16), vector([1 << 31] * NEURONS, 32)

_weights = iter(memoryview(zlib.decompress(base64.b64decode(PACKED))).cast("b"))
FIRST = [vector(islice(_weights, WIDTH), 16) for _ in range(ROWS)]
SECOND = [vector(islice(_weights, NEURONS), 32) for _ in range(WIDTH)]
BIAS = vector(islice(_weights, NEURONS), 32) * ONE * POOL
OUTPUT = list(_weights)


class Network(dict[Features, int]):
    """Keeps the first layer's output for each card, as boards in one search share most of them."""

    def __missing__(self, card: Features) -> int:
        output = self[card] = rectified(sum([FIRST[row] for row in card]), FIRST_SIGNS, 16)
        return output

    def odds(self, cards: list[Features]) -> float:
        pooled = lanes(sum(map(self.__getitem__, cards)), f"<{WIDTH}H")
        neurons = rectified(sum(map(mul, pooled, SECOND)) + BIAS, SECOND_SIGNS, 32)
        total: int = sum(map(mul, lanes(neurons, f"<{NEURONS}I"), OUTPUT))
        return total / (ONE**3 * POOL) + OUTPUT[-1] / ONE


def rectified(numbers: int, signs: int, bits: int) -> int:
    """A vector with its negative numbers made zero."""
    numbers += signs
    kept = numbers & signs
    return numbers & kept - (kept >> bits - 1)


def lanes(numbers: int, layout: str) -> tuple[int, ...]:
    return struct.unpack(layout, numbers.to_bytes(struct.calcsize(layout), "little"))
