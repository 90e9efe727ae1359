"""What holds after any events at all."""

import ast
import json
import random
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import retro
from retro import cli
from retro.machine.effects import Cue, Scored
from retro.machine.hand import BUTTONS
from retro.machine.state import GAMES, TARGETS, Enter, Press, Progress, State
from retro.machine.step import step
from retro.recording import snapshot
from retro.rules import gambler
from retro.rules.cards import DECK, LAST_DEAL, SUITS, card_of
from retro.shell.guides import GUIDES
from retro.solver.games import SOLVERS
from retro.video.atlas import FONT
from retro.video.boards import BOARDS

PACKAGE = Path(retro.__file__).parent


def events(state, dice):
    """Mostly presses on the cards, so that hands get somewhere."""
    roll = dice.random()
    if not state.hand or roll < 0.01:
        return Enter(dice.choice(list(GAMES)), dice.randint(1, LAST_DEAL), roll < 0.5)
    if roll < 0.1:
        return Press(dice.choice(BUTTONS), dice.choice(sorted(TARGETS)))
    stops = BOARDS[state.screen].stops(state.hand) or ["deal"]
    return Press(dice.choice(("left", "left", "right")), dice.choice(stops))


def steps(seed, count=400):

    dice, state = random.Random(seed), State()
    for _ in range(count):
        after, effects = step(state, events(state, dice), dice.randint(0, 90))
        yield state, after, effects
        state = after


def whole_deck(state):
    if state.screen == "gambler":
        return sorted(filter(None, state.hand.position)) == sorted(DECK[4:])
    stock, talon, foundations, tableau, _ = state.hand.position
    home = [
        card_of(n + 1, suit)
        for suit, top in zip(SUITS, foundations, strict=True)
        for n in range(top)
    ]
    piles = [card for down, up in tableau for card in down + up]
    return sorted([*stock, *talon, *home, *piles]) == sorted(DECK)


def money_adds_up(before, after):
    """Each change is payouts and a stake, from the old bankroll or a fresh one."""
    old, new = before.progress.tables["gambler"], after.progress.tables["gambler"]
    paid = gambler.PAY * (new.statistics.in_place - old.statistics.in_place)
    staked = bool(new.hand) and (
        not old.hand or (new.hand.deal, new.hand.moves >= old.hand.moves) != (old.hand.deal, True)
    )
    if new.bankroll == old.bankroll + paid - 50 * staked:
        return new.bankroll >= 0
    was_broke = old.bankroll + (gambler.payout(old.hand.position) if old.staked else 0) < 50
    at_once = gambler.payout(new.hand.position) if staked and new.hand.over else 0
    return was_broke and new.bankroll == 250 - 50 * staked + at_once


@given(st.integers())
def test_cards_refusals_and_money(seed):
    for before, after, effects in steps(seed):
        assert not after.hand or whole_deck(after)
        assert money_adds_up(before, after)
        assert after.beeps - before.beeps == effects.count(Cue.BEEP)
        assert len(after.message) <= 40
        assert set(after.message) <= {" ", *FONT}
        if Cue.BEEP in effects:
            assert after.message
            assert after.checksum() == before.checksum()


@given(st.integers())
def test_equal_input_gives_an_equal_state_and_a_snapshot_loses_nothing(seed):
    *_, (_, state, _) = played = list(steps(seed, 150))
    assert played == list(steps(seed, 150))
    assert snapshot.load(json.loads(json.dumps(snapshot.dump(state.progress)))) == state.progress
    counted = sum(isinstance(effect, Scored) for *_, effects in played for effect in effects)
    assert counted == sum(table.statistics[0] for table in state.progress.tables.values())


def test_a_long_log_is_kept_whole():
    state, _ = step(State(Progress()), Enter("klondike", 1))
    for _ in range(600):
        state, _ = step(state, Press("left", "stock"), 2)
    assert [frame for frame, *_ in state.hand.log.presses()] == list(range(0, 1200, 2))
    assert state.hand.log.length == 600


def imports(layer):
    for path in (PACKAGE / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for module in (
                    [node.module]
                    if isinstance(node, ast.ImportFrom)
                    else [a.name for a in node.names]
                ):
                    yield ".".join(module.split(".")[: 1 + module.startswith("retro.")])
            elif isinstance(node, ast.Name) and node.id in ("open", "print", "__import__"):
                yield node.id


def test_the_pure_layers_import_nothing_impure_and_only_from_below():
    allowed = {"abc", "collections", "dataclasses", "enum", "functools", "itertools"}
    allowed |= {"re", "textwrap", "typing", "zlib"}
    for layer in ("rules", "machine", "shell"):
        allowed.add(f"retro.{layer}")
        assert f"retro.{layer}" in set(imports(layer)) <= allowed


def test_every_game_is_entered_in_every_table():
    assert all(list(table) == list(GAMES) for table in (BOARDS, GUIDES, SOLVERS, cli.GAMES))
