"""The coach's network in floating point, compiled for training: its odds, gradient and optimiser.

Importing this also lets compiled code call the coach's own `steps` and `features`.
"""

import inspect
import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import intrinsic, overload, overload_method, register_jitable
from numpy.typing import NDArray

from retro.solver.coach import board, features, masks, outlook
from retro.solver.coach.features import ROWS, SLOTS
from retro.solver.coach.network import NEURONS, ONE, POOL, WIDTH

Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

# The weights are one array, in the order that the coach reads them.
SECOND = ROWS * WIDTH
BIAS = SECOND + WIDTH * NEURONS
OUTPUT = BIAS + NEURONS
SIZE = OUTPUT + NEURONS + 1

# What a pass leaves behind for the gradient: the first layer's sums card by card, and the rest.
POOLED = 52 * WIDTH
FIRED = POOLED + WIDTH
TRACE = FIRED + NEURONS

ZERO, SHARE, LIMIT = np.float32(0), np.float32(1 / POOL), np.float32(127 / ONE)
index = np.uint64  # An index that cannot be negative needs no check, so its loop is vectorised.


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def teach_numba() -> None:
    """Register the coach's functions, and the three things in them that Numba lacks."""

    def ones(_: Any, number: Any) -> Any:
        return number(number), lambda context, builder, signature, args: builder.ctpop(args[0])

    count: Any = intrinsic(ones)
    zeros: Any = leading_zeros
    replace: Any = tuple_setitem
    integer = numba.types.Integer
    overload_method(integer, "bit_count")(lambda n: lambda n: count(n))
    overload_method(integer, "bit_length")(lambda n: lambda n: 64 - zeros(n))
    overload(board.replaced)(
        lambda piles, at, pile: lambda piles, at, pile: replace(piles, at, pile)
    )
    for module in masks, board, outlook, features:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not board.replaced:
                register_jitable(function)


teach_numba()


@compiled
def chance(weights: Floats, cards: Any, trace: Floats) -> float:
    return 1 / (1 + math.exp(-odds(weights, cards, trace)))


@compiled
def odds(weights: Floats, cards: Any, trace: Floats) -> float:
    trace[:] = 0
    for at in range(len(cards)):
        rows, sums = cards[at], index(at * WIDTH)
        for slot in range(0, SLOTS, 4):
            a, b = index(rows[slot] * WIDTH), index(rows[slot + 1] * WIDTH)
            c, d = index(rows[slot + 2] * WIDTH), index(rows[slot + 3] * WIDTH)
            for i in range(index(WIDTH)):
                trace[sums + i] += weights[a + i] + weights[b + i] + weights[c + i] + weights[d + i]
        for i in range(index(WIDTH)):
            trace[index(POOLED) + i] += max(trace[sums + i], ZERO) * SHARE
    for i in range(WIDTH):
        pooled, row = trace[POOLED + i], index(SECOND + i * NEURONS)
        for j in range(index(NEURONS)):
            trace[index(FIRED) + j] += pooled * weights[row + j]
    total = weights[SIZE - 1]
    for j in range(NEURONS):
        trace[FIRED + j] = max(trace[FIRED + j] + weights[BIAS + j], ZERO)
        total += trace[FIRED + j] * weights[OUTPUT + j]
    return float(total)


@compiled
def add_gradient(
    gradient: Floats, weights: Floats, cards: Any, trace: Floats, error: float
) -> None:
    """Backpropagate an error in the log-odds through the pass that left this trace."""
    at_neuron, at_pool = np.zeros(NEURONS, np.float32), np.zeros(WIDTH, np.float32)
    gradient[SIZE - 1] += error
    for j in range(NEURONS):
        gradient[OUTPUT + j] += error * trace[FIRED + j]
        at_neuron[j] = error * weights[OUTPUT + j] * (trace[FIRED + j] > 0)
        gradient[BIAS + j] += at_neuron[j]
    for i in range(WIDTH):
        pooled, row, total = trace[POOLED + i], index(SECOND + i * NEURONS), ZERO
        for j in range(index(NEURONS)):
            gradient[row + j] += pooled * at_neuron[j]
            total += weights[row + j] * at_neuron[j]
        at_pool[i] = total * SHARE
    at_card = np.empty(WIDTH, np.float32)
    for at in range(len(cards)):
        for i in range(index(WIDTH)):
            at_card[i] = at_pool[i] * np.float32(trace[index(at * WIDTH) + i] > 0)
        for slot in range(SLOTS):
            row = index(cards[at][slot] * WIDTH)
            for i in range(index(WIDTH)):
                gradient[row + i] += at_card[i]


@compiled
def descend(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """A step of AdamW. The tiny terms keep an unused weight's averages from going subnormal."""
    f = np.float32
    for i in range(SIZE):
        mean[i] = f(0.9) * mean[i] + f(0.1) * gradient[i] + f(1e-20)
        square[i] = f(0.998) * square[i] + f(0.002) * gradient[i] * gradient[i] + f(1e-12)
        step = mean[i] / (np.sqrt(square[i]) + f(1e-3)) + f(0.02) * weights[i]
        weights[i] = min(max(weights[i] - f(rate) * step, -LIMIT), LIMIT)
        gradient[i] = 0
