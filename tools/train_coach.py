"""Train the coach's network by self-play, and write its weights: python -m tools.train_coach."""

import argparse
import base64
import textwrap
import zlib
from concurrent.futures import ThreadPoolExecutor
from heapq import heappop
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retro.rules.klondike import RULES
from retro.solver.coach import weights as shipped
from retro.solver.coach.compact import (
    NO_PILE,
    PILES,
    Board,
    Setting,
    moved,
    settled,
    turned,
    uncovered,
)
from retro.solver.coach.features import DECK_SIZE, SLOTS, features
from retro.solver.coach.masks import has
from retro.solver.coach.network import ONE, chance_of
from retro.solver.coach.paths import followed, trimmed
from retro.solver.coach.search import (
    Effort,
    Tree,
    add,
    best_end,
    is_worth_growing,
    path_to,
    planted,
)
from retro.solver.coach.steps import Step, steps
from tools.coach_network import (
    SIZES,
    Floats,
    Player,
    Shorts,
    Trace,
    Weights,
    add_gradient,
    compiled,
    descend,
    new_player,
    new_trace,
    odds_afresh,
    odds_after,
    weights_in,
)

Numbers = NDArray[np.int64]

ROUNDS = 9000
REPORT_EVERY = 200
GAMES = ["draw3"] * 28 + ["1988"] * 8 + ["draw1"] * 4  # In each round.
BATCHES = 100  # In each round.
BOARDS, PAIRS = 96, 64  # In each batch.
RECENT = 1_000_000  # How many boards of each kind are learned from.
MEMORY = RECENT + 50_000  # With room for those of the round being played.
RATE = 0.002  # At first. It falls evenly to nothing.
TRUST = 0.6  # The lambda of TD(lambda).
LEVEL, CONTRAST = 0.3, 5.0  # The weights of a rival's own error, and of the pair's difference.
KEPT = 0.5  # The share of the boards along a plan that are stored.

CARELESS = 0.15  # The share of games that open with random steps,
MOST_CARELESS_STEPS = 30  # so that the network can judge a weak player's boards too.

EFFORT = Effort(boards=60, margin=0.15)
QUICK_EFFORT = Effort(boards=30, margin=0.0)  # For rivals.
RIVALS = 5  # A rival is one of this many best plans.
RIVAL_CARDS = 2  # How many hidden cards a pair of rivals is tried on.
LUCK_CARDS = 5  # How many are tried for the mean result of turning one.
DECIDED = 0.02  # So near a chance of 0 or 1, rivals teach nothing.
MOST_TURNS = 60  # Boards can repeat after a search that was cut short.
STOCK_SIZE = 24
DEALT_FACE_DOWN = tuple(range(PILES))  # In each pile.


class Memory(NamedTuple):
    """The latest boards, each with the chance of a win that the network should give it."""

    cards: Shorts
    lengths: Numbers
    targets: Floats
    stored: Numbers  # One number: how many were ever stored.


class Turn(NamedTuple):
    """One plan of a game."""

    setting: Setting
    start: Board
    path: list[Step]
    chance: float  # Of a win by it.
    luck: float  # Of the card that the path turned up.


def empty_memory() -> Memory:
    """Room for MEMORY boards."""
    cards = np.zeros((MEMORY, DECK_SIZE, SLOTS), np.int16)
    lengths = np.zeros(MEMORY, np.int64)
    return Memory(cards, lengths, np.zeros(MEMORY, np.float32), np.zeros(1, np.int64))


@compiled
def store(memory: Memory, setting: Setting, board: Board, target: float) -> None:
    """Remember a board's features and its target, in place of the oldest."""
    at = memory.stored[0] % MEMORY
    memory.stored[0] += 1
    cards = features(setting, board)
    memory.lengths[at] = len(cards)
    memory.targets[at] = target
    for line, card in enumerate(cards):
        for slot, feature in enumerate(card):
            memory.cards[at, line, slot] = feature


@compiled
def odds_of(player: Player, setting: Setting, board: Board) -> float:
    """The log-odds that the network in training gives a board."""
    return odds_after(player, features(setting, board))


@compiled
def grown(player: Player, setting: Setting, start: Board, effort: Effort) -> Tree:
    """The tree of the coach's search, with the network in training, and with no pauses."""
    tree = planted(start)
    while is_worth_growing(tree, effort):
        parent = heappop(tree.leads).board
        for step in steps(setting, parent):
            board = moved(setting, parent, step.card, step.to)
            if board not in tree.came_from:
                tree.came_from[board] = (parent, step)
                add(tree, setting, board, odds_of(player, setting, board))
    return tree


@compiled
def luck_of_first(player: Player, setting: Setting, board: Board, cards: Numbers) -> float:
    """How much better the first of these cards is to turn up than the mean of them."""
    chances = np.empty(len(cards))
    for at, card in enumerate(cards):
        next_setting, shown = turned(setting, board, card)
        chances[at] = chance_of(odds_of(player, next_setting, shown))
    return chances[0] - chances.mean()


@compiled
def prospect(player: Player, setting: Setting, board: Board, cards: Numbers) -> float:
    """The mean chance that a quick search finds, if each of these cards is the one turned up."""
    total = 0.0
    for card in cards:
        next_setting, shown = turned(setting, board, card)
        if settled(next_setting, shown):
            total += 1.0
        else:
            total += chance_of(best_end(grown(player, next_setting, shown, QUICK_EFFORT)).odds)
    return total / len(cards)


@compiled
def store_rivals(
    rivals: Memory, player: Player, setting: Setting, tree: Tree, hidden: Numbers
) -> None:
    """Store the ends of the best plan and of a rival. Both are tried on the same hidden cards."""
    ends = sorted(tree.ends, reverse=True)
    ends.pop()  # The plan of stopping.
    if len(ends) < 2:
        return
    rival = ends[np.random.randint(1, min(len(ends), RIVALS))]
    cards = np.random.permutation(hidden)[:RIVAL_CARDS]
    for end in ends[0], rival:
        store(rivals, setting, end.board, prospect(player, setting, end.board, cards))


@compiled
def shuffled_deal(draw: int, modern: bool) -> tuple[Setting, Board, Numbers]:
    """A fresh deal whose stock is known, and its face-down cards in the order that they turn."""
    deck = np.random.permutation(DECK_SIZE)
    up = 1 << deck[:PILES]
    stock = deck[PILES : PILES + STOCK_SIZE]
    setting = Setting(stock, DEALT_FACE_DOWN, draw, modern)
    board = Board((up[0], up[1], up[2], up[3], up[4], up[5], up[6]), 0, (1 << stock).sum(), 0)
    return setting, board, deck[PILES + STOCK_SIZE :]


@compiled
def careless_opening(
    setting: Setting, board: Board, hidden: Numbers
) -> tuple[Setting, Board, Numbers]:
    """The game after some random steps, none of them back from home."""
    for _ in range(np.random.randint(MOST_CARELESS_STEPS)):
        options = [step for step in steps(setting, board) if not has(board.home, step.card)]
        if not options:
            break
        card, to = options[np.random.randint(len(options))]
        board = moved(setting, board, card, to)
        if uncovered(setting, board) != NO_PILE:
            setting, board = turned(setting, board, hidden[0])
            hidden = hidden[1:]
    return setting, board, hidden


@compiled
def self_play(player: Player, draw: int, modern: bool, played: Memory, rivals: Memory) -> float:
    """Play a fresh deal, and store what it teaches. Gives 1 for a win, and 0 for a loss."""
    setting, board, hidden = shuffled_deal(draw, modern)
    if np.random.random() < CARELESS:
        setting, board, hidden = careless_opening(setting, board, hidden)
    turns = []
    while not settled(setting, board) and len(turns) < MOST_TURNS:
        tree = grown(player, setting, board, EFFORT)
        end = best_end(tree)
        if end.board == board:
            break
        chance = chance_of(end.odds)
        path = trimmed(setting, board, path_to(tree, end.board))
        last = followed(setting, board, path)
        if uncovered(setting, last) == NO_PILE:
            turns.append(Turn(setting, board, path, chance, 0.0))
            board = last
            continue
        if DECIDED < chance < 1 - DECIDED:
            store_rivals(rivals, player, setting, tree, hidden)
        np.random.shuffle(hidden)
        luck = luck_of_first(player, setting, last, hidden[:LUCK_CARDS])
        turns.append(Turn(setting, board, path, chance, luck))
        setting, board = turned(setting, last, hidden[0])
        hidden = hidden[1:]
    result = 1.0 if settled(setting, board) else 0.0
    if not result:
        store(played, setting, board, result)
    store_turns(played, turns, result)
    return result


@compiled
def store_turns(played: Memory, turns: list[Turn], result: float) -> None:
    """Store a game's boards, last first, each with its TD(lambda) return less the luck after it."""
    target = result
    for setting, start, path, chance, luck in turns[::-1]:
        target -= luck
        store(played, setting, followed(setting, start, path), target)
        target = TRUST * target + (1 - TRUST) * chance
        for made in range(len(path)):
            if np.random.random() < KEPT:
                store(played, setting, followed(setting, start, path[:made]), target)


@compiled
def recall(memory: Memory, at: int, weights: Weights, trace: Trace) -> tuple[Shorts, float]:
    """Run the network on a stored board. Gives its features, and the error of its chance."""
    cards = memory.cards[at, : memory.lengths[at]]
    return cards, chance_of(odds_afresh(weights, cards, trace)) - memory.targets[at]


@compiled
def any_recent(stored: int, group: int) -> int:
    """A random place among a memory's RECENT boards, which are stored `group` at a time.

    It is always the first place of a group.
    """
    groups_back = 1 + np.random.randint(min(stored, RECENT) // group)
    return (stored - group * groups_back) % MEMORY


@compiled
def add_boards(gradient: Weights, weights: Weights, played: Memory, stored: int) -> None:
    """Add the gradient of some played boards, drawn from the first `stored`."""
    trace = new_trace()
    for _ in range(BOARDS):
        cards, error = recall(played, any_recent(stored, 1), weights, trace)
        add_gradient(gradient, weights, cards, trace, error)


@compiled
def add_pairs(gradient: Weights, weights: Weights, rivals: Memory, stored: int) -> None:
    """Add the gradient of some pairs of rivals, drawn from the first `stored` boards."""
    trace = new_trace()
    rival_trace = new_trace()
    for _ in range(PAIRS):
        at = any_recent(stored, 2)
        cards, error = recall(rivals, at, weights, trace)
        rival_cards, rival_error = recall(rivals, at + 1, weights, rival_trace)
        contrast = CONTRAST * (error - rival_error)
        add_gradient(gradient, weights, cards, trace, LEVEL * error + contrast)
        add_gradient(gradient, weights, rival_cards, rival_trace, LEVEL * rival_error - contrast)


@compiled
def seed_thread(seed: int) -> None:
    """Seed compiled code's random numbers. Each thread has its own."""
    np.random.seed(seed)


def random_weights() -> Floats:
    """Small weights to start from."""
    weights = np.random.default_rng(1).normal(0, 0.05, sum(SIZES)).astype(np.float32)
    weights[SIZES[0] :] *= 2  # The upper layers have fewer inputs.
    return weights


def play_round(player: Player, played: Memory, rivals: Memory) -> float:
    """Play the GAMES of one round, and store what they teach. Gives the share that were won."""
    results = []
    for name in GAMES:
        _, draw, modern = RULES[name]
        results.append(self_play(player, draw, modern, played, rivals))
    return sum(results) / len(results)


def train(rounds: int) -> Floats:
    """Play games on one core while learning from earlier ones on another. Report now and then."""
    weights = weights_in(random_weights())
    gradient = weights_in(np.zeros_like(weights.whole))
    mean = np.zeros_like(weights.whole)
    square = np.ones_like(weights.whole)
    played = empty_memory()
    rivals = empty_memory()
    seed_thread(1)
    shares_won = [play_round(new_player(weights), played, rivals)]
    with ThreadPoolExecutor(1, initializer=seed_thread, initargs=(2,)) as other_core:
        for done in range(rounds):
            # Neither core reads what the other is writing, so a run can be repeated.
            played_so_far = played.stored[0]
            rivals_so_far = rivals.stored[0]
            playing = other_core.submit(play_round, new_player(weights), played, rivals)
            for _ in range(BATCHES):
                add_boards(gradient, weights, played, played_so_far)
                add_pairs(gradient, weights, rivals, rivals_so_far)
                descend(weights.whole, gradient.whole, mean, square, RATE * (1 - done / rounds))
            shares_won.append(playing.result())
            if done % REPORT_EVERY == 0:
                lately = np.mean(shares_won[-REPORT_EVERY:])
                print(f"round {done}: won {lately:.1%}", flush=True)
    return weights.whole


def write(weights: Floats, path: Path) -> None:
    """Write the weights as a Python module: signed bytes, compressed, in Base64."""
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
