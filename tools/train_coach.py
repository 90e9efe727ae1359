"""Train the coach's network by self-play, and write its weights: python -m tools.train_coach."""

import argparse
import base64
import math
import textwrap
import time
import zlib
from heapq import heappop, heappush
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retro.rules.klondike import RULES
from retro.solver.coach import weights as shipped
from retro.solver.coach.board import Board, Setting, settled, steps, turned, uncovered
from retro.solver.coach.features import SLOTS, features
from retro.solver.coach.network import ONE
from retro.solver.coach.search import HASTE
from tools.coach_network import (
    SECOND,
    SIZE,
    TRACE,
    Floats,
    add_gradient,
    chance,
    compiled,
    descend,
    odds,
)

ROUNDS = 2400
GAMES = ["draw3"] * 28 + ["1988"] * 8 + ["draw1"] * 4  # In each round.
BATCHES = 30  # In each round.
RATE = 0.004  # At first. It falls evenly to nothing.
TRUST = 0.6  # The lambda of TD(lambda).
CONTRAST = 5.0  # The weight of an error in the difference between two rivals.


class Memory(NamedTuple):
    """The latest boards, each with the chance of a win that the network should give it."""

    cards: NDArray[np.int16]
    lengths: NDArray[np.int64]
    targets: Floats
    stored: NDArray[np.int64]  # One number: how many were ever stored.


def memory(size: int) -> Memory:
    cards = np.zeros((size, 52, SLOTS), np.int16)
    return Memory(
        cards, np.zeros(size, np.int64), np.zeros(size, np.float32), np.zeros(1, np.int64)
    )


@compiled
def store(memory: Memory, setting: Setting, board: Board, target: float) -> None:
    at = memory.stored[0] % len(memory.targets)
    memory.stored[0] += 1
    cards = features(setting, board)
    memory.lengths[at], memory.targets[at] = len(cards), target
    for card, rows in enumerate(cards):
        for slot in range(SLOTS):
            memory.cards[at, card, slot] = rows[slot]


@compiled
def search(
    weights: Floats, setting: Setting, start: Board, budget: int, margin: float
) -> tuple[list[tuple[float, Board]], dict[Board, Board]]:
    """The coach's search. Gives the plans' ends, best first, and the board before each board."""
    haste = 0.0 if max(setting.down) else HASTE
    trace = np.empty(TRACE, np.float32)
    before = {start: start}
    frontier = [(0.0, start)]
    ends = frontier[:0]
    best = -math.inf
    while frontier and len(before) < budget and -frontier[0][0] >= best - margin:
        _, parent = heappop(frontier)
        for _card, _to, board in steps(setting, parent):
            if board in before:
                continue
            before[board] = parent
            if settled(setting, board):
                return [(1.0, board)], before
            value = odds(weights, features(setting, board), trace)
            if uncovered(setting, board) >= 0:
                ends.append((1 / (1 + math.exp(-value)), board))
                best = max(best, value)
            else:
                heappush(frontier, (haste * board.stock.bit_count() - value, board))
    if frontier and not ends:
        board = frontier[0][1]
        ends.append((chance(weights, features(setting, board), trace), board))
    ends.sort()
    return ends[::-1], before


@compiled
def prospect(weights: Floats, setting: Setting, board: Board, cards: NDArray[np.int64]) -> float:
    """The mean chance that a small search finds, if each of these cards is the one turned."""
    total = 0.0
    for card in cards:
        after, shown = turned(setting, board, card)
        ends, _ = search(weights, after, shown, 30, 0.0)
        total += ends[0][0] if ends else 1.0 * settled(after, shown)
    return total / len(cards)


@compiled
def luck(weights: Floats, setting: Setting, board: Board, cards: NDArray[np.int64]) -> float:
    """How much better the first card is to turn than the average of them."""
    trace = np.empty(TRACE, np.float32)
    chances = [chance(weights, features(*turned(setting, board, card)), trace) for card in cards]
    return chances[0] - sum(chances) / len(chances)


@compiled
def self_play(weights: Floats, draw: int, modern: bool, played: Memory, rivals: Memory) -> bool:
    """Play a fresh shuffle, and store what it teaches. Says whether it was won."""
    deck = np.random.permutation(52)
    up, hidden = 1 << deck[:7], deck[31:]
    setting = Setting(list(deck[7:31]), (0, 1, 2, 3, 4, 5, 6), draw, modern)
    board = Board((up[0], up[1], up[2], up[3], up[4], up[5], up[6]), 0, (1 << deck[7:31]).sum(), 0)
    history = []
    for _ in range(60):  # Boards can repeat only if a search is cut short, and that is rare.
        ends, before = search(weights, setting, board, 80, 0.2)
        if not ends or settled(setting, board):
            break
        value, end = ends[0]
        line = [end]
        while line[-1] != board:
            line.append(before[line[-1]])
        turning = uncovered(setting, end) >= 0
        if turning and len(ends) > 1 and 0.02 < value < 0.98:
            # Both are tried on the same cards, so that the luck cancels out of their difference.
            cards = np.random.permutation(hidden)[:2]
            for _, rival in ends[0], ends[np.random.randint(1, min(len(ends), 5))]:
                store(rivals, setting, rival, prospect(weights, setting, rival, cards))
        np.random.shuffle(hidden)
        lucky = luck(weights, setting, end, hidden[:5]) if turning else 0.0
        history.append((setting, line, value, lucky))
        board = end
        if turning:
            setting, board = turned(setting, end, hidden[0])
            hidden = hidden[1:]

    won = settled(setting, board)
    target = 1.0 * won
    if not won:
        store(played, setting, board, 0.0)
    for setting, line, value, lucky in history[::-1]:
        target -= lucky
        store(played, setting, line[0], target)
        target = TRUST * target + (1 - TRUST) * value
        for board in line[1:]:
            if np.random.random() < 0.5:
                store(played, setting, board, target)
    return won


@compiled
def add_batch(gradient: Floats, weights: Floats, played: Memory, rivals: Memory) -> None:
    trace, other = np.empty(TRACE, np.float32), np.empty(TRACE, np.float32)
    for _ in range(48):
        at = np.random.randint(min(played.stored[0], len(played.targets)))
        cards = played.cards[at, : played.lengths[at]]
        error = chance(weights, cards, trace) - played.targets[at]
        add_gradient(gradient, weights, cards, trace, error)
    for _ in range(40):
        at = np.random.randint(min(rivals.stored[0], len(rivals.targets)) // 2) * 2
        first = rivals.cards[at, : rivals.lengths[at]]
        second = rivals.cards[at + 1, : rivals.lengths[at + 1]]
        error = chance(weights, first, trace) - rivals.targets[at]
        other_error = chance(weights, second, other) - rivals.targets[at + 1]
        contrast = CONTRAST * (error - other_error)
        add_gradient(gradient, weights, first, trace, 0.3 * error + contrast)
        add_gradient(gradient, weights, second, other, 0.3 * other_error - contrast)


@compiled
def first_weights(seed: int) -> Floats:
    np.random.seed(seed)
    weights = np.random.normal(0, 0.05, SIZE).astype(np.float32)
    weights[SECOND:] *= 2
    return weights


def train(rounds: int) -> Floats:
    weights = first_weights(1)
    gradient, mean, square = np.zeros_like(weights), np.zeros_like(weights), np.ones_like(weights)
    played, rivals = memory(150_000), memory(150_000)
    wins: dict[str, list[bool]] = {name: [] for name in RULES}
    for done in range(rounds):
        for name in GAMES:
            _, draw, modern = RULES[name]
            wins[name].append(self_play(weights, draw, modern, played, rivals))
        for _ in range(BATCHES):
            add_batch(gradient, weights, played, rivals)
            descend(weights, gradient, mean, square, RATE * (1 - done / rounds))
        if done % 200 == 199 or not done:
            shares = (f"{name} {np.mean(won):.1%}" for name, won in wins.items())
            print(f"round {done + 1}, {time.process_time():.0f} s:", *shares, flush=True)
            wins = {name: [] for name in RULES}
    return weights


def write(weights: Floats, path: Path) -> None:
    packed = zlib.compress(np.round(weights * ONE).astype(np.int8).tobytes(), 9)
    text = textwrap.fill(base64.b64encode(packed).decode(), 100)
    title = "The network's weights, a signed byte each. Written by tools/train_coach.py."
    path.write_text(f'"""{title}"""\n\nPACKED = """\n{text}\n"""\n')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--out", type=Path, default=Path(shipped.__file__))
    args = parser.parse_args()
    write(train(args.rounds), args.out)


if __name__ == "__main__":
    main()
