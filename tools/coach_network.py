"""The coach's network in floating point, compiled for training: its odds, gradient and optimiser.

Importing this also lets compiled code call the coach's own steps, features and search.
"""

import inspect
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import intrinsic, overload, overload_method, register_jitable
from numpy.typing import NDArray

from retro.solver.coach import compact, features, masks, network, outlook, paths, search, steps
from retro.solver.coach.features import DECK_SIZE, FIRST_ROWS, ROWS, SLOTS, Features
from retro.solver.coach.network import NEURONS, ONE, POOL, WIDTH

Floats = NDArray[np.float32]
Shorts = NDArray[np.int16]
Function = TypeVar("Function", bound=Callable[..., object])

ZERO = np.float32(0)
SHARE = np.float32(1 / POOL)
LIMIT = np.float32(127 / ONE)  # The largest weight that a signed byte can hold.
FINE = np.float32(2 * ONE)  # A `Player` rounds its first layer to these parts of 1.
SLOT_ROWS = np.array(FIRST_ROWS)

# AdamW's constants. The tiny ones keep an unused weight's averages from going subnormal.
MEAN_RATE, SQUARE_RATE = np.float32(0.1), np.float32(0.002)
TINY_MEAN, TINY_SQUARE = np.float32(1e-20), np.float32(1e-12)
EPSILON, DECAY = np.float32(1e-3), np.float32(0.008)


def compiled(function: Function) -> Function:
    """The function as machine code, which can run beside another thread."""
    return cast(Function, numba.njit(fastmath=True, error_model="numpy", nogil=True)(function))


@intrinsic
def count_ones(typing_context: object, number: numba.types.Integer) -> tuple[object, object]:
    """For compiled code: how many bits of a number are set, by the processor's own instruction."""
    return number(number), lambda context, builder, signature, args: builder.ctpop(args[0])


def teach_numba() -> None:
    """Let compiled code call the coach's functions, and supply three things that Numba lacks."""
    integer = numba.types.Integer
    overload_method(integer, "bit_count")(lambda n: lambda n: count_ones(n))
    overload_method(integer, "bit_length")(lambda n: lambda n: 64 - leading_zeros(n))
    overload(compact.replaced)(
        lambda piles, at, pile: lambda piles, at, pile: tuple_setitem(piles, at, pile)
    )
    for module in masks, compact, steps, outlook, features, paths, search, network:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not compact.replaced:
                register_jitable(function)


teach_numba()


class Weights(NamedTuple):
    """One array of all the weights, in the order that the coach reads, and views of its parts."""

    whole: Floats
    first: Floats
    second: Floats
    second_bias: Floats
    output: Floats
    output_bias: Floats


SIZES = (ROWS * WIDTH, WIDTH * NEURONS, NEURONS, NEURONS, 1)


def weights_in(whole: Floats) -> Weights:
    """Name the parts of an array of all the weights."""
    first, second, *others = np.split(whole, np.cumsum(SIZES[:-1]))
    return Weights(whole, first.reshape(ROWS, WIDTH), second.reshape(WIDTH, NEURONS), *others)


class Trace(NamedTuple):
    """What a pass through the network leaves behind."""

    sums: Floats  # For each card, the first layer's units before they are rectified.
    pooled: Floats
    neurons: Floats


@compiled
def new_trace() -> Trace:
    sums = np.zeros((DECK_SIZE, WIDTH), np.float32)
    return Trace(sums, np.zeros(WIDTH, np.float32), np.zeros(NEURONS, np.float32))


class Player(NamedTuple):
    """A copy of the network to play with. Its first layer is in whole numbers, which add faster."""

    weights: Weights
    first: Shorts
    cards: Shorts  # The features of the last board that it read,
    sums: Shorts  # and the sum of their rows for each card.
    pooled: Shorts
    trace: Trace


def new_player(weights: Weights) -> Player:
    """A player that has just read a board where every feature of every card is 0."""
    first = np.round(weights.first * FINE).astype(np.int16)
    cards = np.zeros((DECK_SIZE, SLOTS), np.int16)
    sums = first[SLOT_ROWS + cards].sum(axis=1, dtype=np.int16)
    pooled = np.zeros(WIDTH, np.int16)
    return Player(weights_in(weights.whole.copy()), first, cards, sums, pooled, new_trace())


@compiled
def odds_after(player: Player, cards: Sequence[Features]) -> float:
    """The network's log-odds. It is quick if the last board that the player read was similar."""
    weights, first, known, sums, pooled, trace = player
    pooled[:] = 0
    # Cards go home from the front of the list, so the others keep their lines.
    line = DECK_SIZE - len(cards)
    for card in cards:
        for slot, feature in enumerate(card):
            if feature != known[line, slot]:
                old_row = SLOT_ROWS[slot] + known[line, slot]
                new_row = SLOT_ROWS[slot] + feature
                known[line, slot] = feature
                for unit in range(WIDTH):
                    sums[line, unit] += first[new_row, unit] - first[old_row, unit]
        for unit in range(WIDTH):
            pooled[unit] += max(sums[line, unit], np.int16(0))
        line += 1
    for unit in range(WIDTH):
        trace.pooled[unit] = pooled[unit] * SHARE / FINE
    return upper_layers(weights, trace)


@compiled
def odds_afresh(weights: Weights, cards: Shorts, trace: Trace) -> float:
    """The network's log-odds for stored features, leaving a trace for `add_gradient`."""
    first, sums, pooled = weights.first, trace.sums, trace.pooled
    pooled[:] = 0
    for card in range(len(cards)):
        for unit in range(WIDTH):
            sums[card, unit] = 0
        for slot in range(0, SLOTS, 4):  # Four rows at a time, to write the sums less often.
            a = SLOT_ROWS[slot] + cards[card, slot]
            b = SLOT_ROWS[slot + 1] + cards[card, slot + 1]
            c = SLOT_ROWS[slot + 2] + cards[card, slot + 2]
            d = SLOT_ROWS[slot + 3] + cards[card, slot + 3]
            for unit in range(WIDTH):
                sums[card, unit] += (
                    first[a, unit] + first[b, unit] + first[c, unit] + first[d, unit]
                )
        for unit in range(WIDTH):
            pooled[unit] += max(sums[card, unit], ZERO) * SHARE
    return upper_layers(weights, trace)


@compiled
def upper_layers(weights: Weights, trace: Trace) -> float:
    """The log-odds, from the first layer's pooled output in the trace."""
    second = weights.second
    neurons = weights.second_bias.copy()
    for unit in range(WIDTH):
        pooled = trace.pooled[unit]
        for neuron in range(NEURONS):
            neurons[neuron] += pooled * second[unit, neuron]
    total = weights.output_bias[0]
    for neuron in range(NEURONS):
        trace.neurons[neuron] = max(neurons[neuron], ZERO)
        total += trace.neurons[neuron] * weights.output[neuron]
    return np.float64(total)


@compiled
def add_gradient(
    gradient: Weights, weights: Weights, cards: Shorts, trace: Trace, error: float
) -> None:
    """Backpropagate an error in the log-odds through the pass that left this trace."""
    at_pool = add_upper_gradient(gradient, weights, trace, error)
    at_card = np.empty(WIDTH, np.float32)
    first, sums = gradient.first, trace.sums
    for card in range(len(cards)):
        for unit in range(WIDTH):
            pool_error = at_pool[unit]
            at_card[unit] = pool_error if sums[card, unit] > 0 else ZERO
        for slot in range(SLOTS):
            row = SLOT_ROWS[slot] + cards[card, slot]
            for unit in range(WIDTH):
                first[row, unit] += at_card[unit]


@compiled
def add_upper_gradient(gradient: Weights, weights: Weights, trace: Trace, error: float) -> Floats:
    """Backpropagate through the output and the second layer. Gives the error at each first unit."""
    at_neuron = np.zeros(NEURONS, np.float32)
    gradient.output_bias[0] += error
    for neuron in range(NEURONS):
        if trace.neurons[neuron] > 0:
            gradient.output[neuron] += error * trace.neurons[neuron]
            at_neuron[neuron] = error * weights.output[neuron]
            gradient.second_bias[neuron] += at_neuron[neuron]
    at_pool = np.empty(WIDTH, np.float32)
    second, second_gradient = weights.second, gradient.second
    for unit in range(WIDTH):
        pooled = trace.pooled[unit]
        total = ZERO
        for neuron in range(NEURONS):
            second_gradient[unit, neuron] += pooled * at_neuron[neuron]
            total += second[unit, neuron] * at_neuron[neuron]
        at_pool[unit] = total * SHARE
    return at_pool


@compiled
def descend(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """Take one step of AdamW, given its two running averages, and clear the gradient."""
    for at in range(len(weights)):
        mean[at] += MEAN_RATE * (gradient[at] - mean[at]) + TINY_MEAN
        square[at] += SQUARE_RATE * (gradient[at] * gradient[at] - square[at]) + TINY_SQUARE
        step = mean[at] / (np.sqrt(square[at]) + EPSILON) + DECAY * weights[at]
        weights[at] = min(max(weights[at] - np.float32(rate) * step, -LIMIT), LIMIT)
        gradient[at] = 0
