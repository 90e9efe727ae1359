"""What holds after any events at all."""

import json
import random
from datetime import date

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
from retro.rules import gambler
from retro.rules.cards import DECK, LAST_DEAL, SUITS, card_of
from retro.ui.video.atlas import LETTERS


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


def played(table):
    return sum(each.hands_counted for each in table.each_set)


def whole_deck(state):
    if state.screen == "gambler":
        return sorted(filter(None, state.hand.position)) == sorted(DECK[4:])
    stock, talon, foundations, tableau, *_ = state.hand.position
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
    was_broke = old.bankroll + (gambler.payout(old.hand.position) if old.under_way else 0) < 50
    at_once = gambler.payout(new.hand.position) if staked and new.hand.over else 0
    return was_broke and new.bankroll == 250 - 50 * staked + at_once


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
