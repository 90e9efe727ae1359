"""Train the coach's network by self-play, and write its weights: python -m tools.train_coach."""

import argparse
import base64
import textwrap
import time
import zlib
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
from retro.solver.coach.network import ONE, chance_of
from retro.solver.coach.search import (
    Effort,
    Tree,
    add,
    best_end,
    followed,
    is_worth_growing,
    path_to,
    planted,
    trimmed,
)
from retro.solver.coach.steps import Step, steps
from tools.coach_network import (
    SIZES,
    Floats,
    Trace,
    Weights,
    add_gradient,
    compiled,
    descend,
    new_trace,
    odds_afresh,
    odds_after,
    weights_in,
)

Numbers = NDArray[np.int64]

ROUNDS = 2500
GAMES = ["draw3"] * 30 + ["1988"] * 7 + ["draw1"] * 3  # In each round.
BATCHES = 40  # In each round.
BOARDS, PAIRS = 96, 64  # In each batch.
MEMORY = 400_000  # Boards of each kind.
RATE = 0.003  # At first. It falls evenly to nothing.
TRUST = 0.6  # The lambda of TD(lambda).
LEVEL, CONTRAST = 0.3, 5.0  # The weights of a rival's own error, and of the pair's difference.

EFFORT = Effort(boards=120, margin=0.25)
QUICK_EFFORT = Effort(boards=25, margin=0.1)  # For rivals.
EARLY_EFFORT = Effort(boards=50, margin=0.1)  # For the first half of the rounds.
SLIP_RATES = (0.0, 0.05, 0.1, 0.5)  # A game has one of these chances of a random step for a plan.
RIVALS = 6  # A rival is one of this many best plans.
SHOWN = 5  # How many hidden cards are tried, for the mean result of turning one.
DECIDED = 0.015  # A chance this close to 0 or 1 usually ends a game,
PLAYED_ON = 0.3  # and this is the chance that it does not.
MOST_TURNS = 60  # Boards can repeat after a slip or a search that was cut short.
STOCK_SIZE = 24
DEALT_FACE_DOWN = tuple(range(PILES))  # In each pile.


class Memory(NamedTuple):
    """The latest boards, each with the chance of a win that the network should give it."""

    cards: NDArray[np.int16]
    lengths: Numbers
    targets: Floats
    stored: Numbers  # One number: how many were ever stored.


class Player(NamedTuple):
    """The network, the trace of the last board that it read, and how it plays."""

    weights: Weights
    trace: Trace
    effort: Effort
    slip_rate: float


class Turn(NamedTuple):
    """One plan of a game, or one slip."""

    setting: Setting
    start: Board
    path: list[Step]
    chance: float  # Of the best plan from the start.
    luck: float  # Of the card that the path turned up.
    slipped: bool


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
    return odds_after(player.weights, features(setting, board), player.trace)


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
def glances(player: Player, setting: Setting, board: Board, cards: Numbers) -> NDArray[np.float64]:
    """The network's chance, with no search, after each of these cards in turn is turned up."""
    chances = np.empty(len(cards))
    for at, card in enumerate(cards):
        next_setting, shown = turned(setting, board, card)
        chances[at] = chance_of(odds_of(player, next_setting, shown))
    return chances


@compiled
def prospect(player: Player, setting: Setting, board: Board, cards: Numbers) -> float:
    """The mean chance after turning up one of the cards, corrected by a search after the first."""
    chances = glances(player, setting, board, cards)
    next_setting, shown = turned(setting, board, cards[0])
    if settled(next_setting, shown):
        return 1.0
    searched = chance_of(best_end(grown(player, next_setting, shown, QUICK_EFFORT)).odds)
    return chances.mean() + searched - chances[0]


@compiled
def trimmed_end(setting: Setting, start: Board, tree: Tree, end: Board) -> Board:
    """Where the path to one of a tree's ends stops, without the steps that can wait."""
    return followed(setting, start, trimmed(setting, start, path_to(tree, end)))


@compiled
def best_and_rival(setting: Setting, start: Board, tree: Tree) -> tuple[Board, Board]:
    """The ends of a tree's best plan and of another near the best, which is drawn at random."""
    ends = sorted(tree.ends, reverse=True)
    ends.pop()  # The plan of stopping.
    other = ends[np.random.randint(1, min(len(ends), RIVALS))].board
    best = trimmed_end(setting, start, tree, ends[0].board)
    rival = trimmed_end(setting, start, tree, other)
    if rival != best:
        return best, rival
    # Both plans trim to the same. So compare that with one of them untrimmed.
    return best, ends[0].board if other == best else other


@compiled
def store_rivals(
    rivals: Memory, player: Player, setting: Setting, start: Board, tree: Tree, hidden: Numbers
) -> None:
    """Store the ends of the best plan and of a rival. Both are tried on the same hidden cards."""
    plans = len(tree.ends) - 1  # Besides stopping.
    if plans < 2:
        return
    pair = best_and_rival(setting, start, tree)
    cards = np.random.permutation(hidden)[:SHOWN]
    for board in pair:
        store(rivals, setting, board, prospect(player, setting, board, cards))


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
def is_decided(chance: float) -> bool:
    """Whether a chance is so near 0 or 1 that there is little left to learn from the game."""
    return min(chance, 1 - chance) < DECIDED


@compiled
def is_cut_short(turns: int, chance: float) -> bool:
    """Whether a game ends here: it has gone on too long, or it is decided and the dice say so."""
    if turns == MOST_TURNS:
        return True
    return is_decided(chance) and np.random.random() > PLAYED_ON


@compiled
def next_turn(player: Player, setting: Setting, start: Board, tree: Tree, hidden: Numbers) -> Turn:
    """The tree's best plan, or by a slip one random step. The first of `hidden` is to turn next."""
    end = best_end(tree)
    slipped = np.random.random() < player.slip_rate
    if slipped:
        options = steps(setting, start)
        path = [options[np.random.randint(len(options))]]
    else:
        path = trimmed(setting, start, path_to(tree, end.board))
    after = followed(setting, start, path)
    luck = 0.0
    if uncovered(setting, after) != NO_PILE:
        np.random.shuffle(hidden)
        chances = glances(player, setting, after, hidden[:SHOWN])
        luck = chances[0] - chances.mean()
    return Turn(setting, start, path, chance_of(end.odds), luck, slipped)


@compiled
def self_play(player: Player, draw: int, modern: bool, played: Memory, rivals: Memory) -> float:
    """Play a fresh deal, and store what it teaches. Gives its last chance of a win, from 0 to 1."""
    setting, board, hidden = shuffled_deal(draw, modern)
    turns = []
    chance = 1.0
    while not settled(setting, board):
        tree = grown(player, setting, board, player.effort)
        end = best_end(tree)
        chance = chance_of(end.odds)
        if is_cut_short(len(turns), chance) or end.board == board:
            break
        if not is_decided(chance) and uncovered(setting, end.board) != NO_PILE:
            store_rivals(rivals, player, setting, board, tree, hidden)
        turn = next_turn(player, setting, board, tree, hidden)
        turns.append(turn)
        board = followed(setting, board, turn.path)
        if uncovered(setting, board) != NO_PILE:
            setting, board = turned(setting, board, hidden[0])
            hidden = hidden[1:]
    store(played, setting, board, chance)
    store_turns(played, turns, chance)
    return chance


@compiled
def store_turns(played: Memory, turns: list[Turn], result: float) -> None:
    """Store a game's boards, last first, each with its TD(lambda) return less the luck after it."""
    target = result
    for setting, start, path, chance, luck, slipped in turns[::-1]:
        target -= luck
        store(played, setting, followed(setting, start, path), target)
        trust = 0.0 if slipped else TRUST  # What follows a slip says nothing of the best plan.
        target = trust * target + (1 - trust) * chance
        some_steps = path[: np.random.randint(len(path))]
        store(played, setting, followed(setting, start, some_steps), target)


@compiled
def recall(
    memory: Memory, at: int, weights: Weights, trace: Trace
) -> tuple[NDArray[np.int16], float]:
    """Run the network on a stored board. Gives its features, and the error of its chance."""
    cards = memory.cards[at, : memory.lengths[at]]
    return cards, chance_of(odds_afresh(weights, cards, trace)) - memory.targets[at]


@compiled
def add_batch(gradient: Weights, weights: Weights, played: Memory, rivals: Memory) -> None:
    """Add the gradient of some stored boards, and of some pairs of rivals, drawn at random."""
    trace = new_trace(weights)
    rival_trace = new_trace(weights)
    for _ in range(BOARDS):
        at = np.random.randint(min(played.stored[0], MEMORY))
        cards, error = recall(played, at, weights, trace)
        add_gradient(gradient, weights, cards, trace, error)
    for _ in range(PAIRS):
        at = 2 * np.random.randint(min(rivals.stored[0], MEMORY) // 2)
        cards, error = recall(rivals, at, weights, trace)
        rival_cards, rival_error = recall(rivals, at + 1, weights, rival_trace)
        contrast = CONTRAST * (error - rival_error)
        add_gradient(gradient, weights, cards, trace, LEVEL * error + contrast)
        add_gradient(gradient, weights, rival_cards, rival_trace, LEVEL * rival_error - contrast)


@compiled
def random_weights(seed: int) -> Floats:
    """Small weights to start from. This also seeds all the compiled code's shuffles."""
    np.random.seed(seed)
    return np.random.normal(0, 0.06, sum(SIZES)).astype(np.float32)


def train(rounds: int) -> Floats:
    """Alternate between playing games and learning from them, and report now and then."""
    weights = weights_in(random_weights(1))
    gradient = weights_in(np.zeros_like(weights.whole))
    mean = np.zeros_like(weights.whole)
    square = np.ones_like(weights.whole)
    played = empty_memory()
    rivals = empty_memory()
    results: dict[str, list[float]] = {name: [] for name in RULES}
    for done in range(rounds):
        effort = EARLY_EFFORT if done < rounds / 2 else EFFORT
        slip_rate = SLIP_RATES[done % len(SLIP_RATES)]
        player = Player(weights, new_trace(weights), effort, slip_rate)
        for name in GAMES:
            _, draw, modern = RULES[name]
            result = self_play(player, draw, modern, played, rivals)
            if slip_rate == 0:
                results[name].append(result)
        for _ in range(BATCHES):
            add_batch(gradient, weights, played, rivals)
            descend(weights.whole, gradient.whole, mean, square, RATE * (1 - done / rounds))
        if done % 200 == 0:
            shares = (f"{name} {np.mean(won):.1%}" for name, won in results.items())
            print(f"round {done}, {time.process_time():.0f} s:", *shares, flush=True)
            results = {name: [] for name in RULES}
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
