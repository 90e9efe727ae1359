"""What holds after any events at all."""

import json
import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro.formats import snapshot
from retro.formats.recording import Decoder
from retro.games import GAMES
from retro.machine.effects import Cue, Scored
from retro.machine.events import Enter, Press
from retro.machine.hand import BUTTONS
from retro.machine.state import Progress, State
from retro.machine.step import step
from retro.machine.table import Place
from retro.rules.cards import LAST_DEAL
from retro.ui.video.atlas import LETTERS
from tests.invariants import money_adds_up, played, whole_deck


def events(state, dice):
    """Mostly presses on the cards, so that hands get somewhere."""
    roll = dice.random()
    if not state.hand or roll < 0.01:
        game = dice.choice(list(GAMES))
        rules = dice.choice([*GAMES[game].table.RULES] or [""])
        place = dice.choice([Place.OWN, *Place])
        day = date(2027, 1, 1) if place is Place.DAILY else None
        deal = GAMES[game].table.daily_deal(day) if day else dice.randint(1, LAST_DEAL)
        return Enter(game, deal, roll < 0.5, place, rules=rules, day=day)
    if roll < 0.1:
        return Press(dice.choice(BUTTONS), dice.choice(sorted(Decoder(GAMES).targets)))
    stops = GAMES[state.screen].board.stops(state.hand) or ["deal"]
    return Press(dice.choice(("left", "left", "right")), dice.choice(stops))


def steps(seed, count=400):

    dice, state = random.Random(seed), State(Progress.fresh(GAMES))
    for _ in range(count):
        after, effects = step(state, events(state, dice), dice.randint(0, 90))
        yield state, after, effects
        state = after


@pytest.mark.slow
@given(st.integers())
def test_cards_refusals_and_money(seed):
    for before, after, effects in steps(seed):
        assert not after.hand or whole_deck(after)
        assert money_adds_up(before, after)
        assert after.beeps - before.beeps == effects.count(Cue.BEEP)
        for line, columns in zip(after.message.split("\n"), (40, 38), strict=False):
            assert len(line) <= columns and set(line) <= LETTERS
        if Cue.BEEP in effects:
            assert after.message
            assert after.checksum() == before.checksum()


@pytest.mark.slow
@given(st.integers())
def test_equal_input_gives_an_equal_state_and_a_snapshot_loses_nothing(seed):
    *_, (_, state, _) = stepped = list(steps(seed, 150))
    assert stepped == list(steps(seed, 150))
    assert (
        snapshot.load(GAMES, json.loads(json.dumps(snapshot.dump(state.progress))))
        == state.progress
    )
    counted = sum(isinstance(effect, Scored) for *_, effects in stepped for effect in effects)
    assert counted == sum(map(played, state.progress.tables.values()))


def test_a_long_log_is_kept_whole():
    state, _ = step(State(Progress.fresh(GAMES)), Enter("klondike", 1))
    for _ in range(600):
        state, _ = step(state, Press("left", "stock"), 2)
    assert [frame for frame, *_ in state.hand.presses()] == list(range(0, 1200, 2))
    assert len(state.hand.log) == 600
