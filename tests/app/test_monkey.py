"""Raw random input over every screen. `--soak` sends a million frames."""

import random
from itertools import islice

import pytest

from retro.app.handlers.serve import do
from retro.formats import recorder
from retro.machine.hand import BUTTONS
from retro.machine.placing import Wish
from retro.machine.step import waited
from retro.ui.input.sample import Sample
from retro.ui.shell.requests import PlayPuzzles
from retro.ui.video.projector import Projector
from tests.files import saved
from tests.invariants import money_adds_up, played, whole_deck
from tests.player import Player
from tools.players import greedy

SEEDS = 3
FRAMES = 2000  # After each of a sitting's three openings.
SOAK_SITTINGS = 56
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789,.[]+-",
    *["up", "down", "left", "right", "enter"] * 4,
]
KEYS += ["space", "tab", "shift+tab", "esc", "f1", "home", "end", "pageup", "pagedown", "backspace"]
KEYS += ["ctrl+z", "ctrl+y", "f2", "other", "fullscreen"]
KEYS += [f"pad-{name}" for name in (*"abxy", "start", "back", "left", "right")]


def samples(dice, player):
    sample = Sample()
    while True:
        sample, roll, surface = (
            sample._replace(pressed=(), keys=()),
            dice.random(),
            player.app.surface(),
        )
        if roll < 0.35 and (targets := dice.choice((surface.stops, list(surface.targets)))):
            x, y = surface.targets[dice.choice(targets)].centre
            sample = sample._replace(x=x, y=y)
        elif roll < 0.45:
            sample = sample._replace(x=dice.randint(-200, 520), y=dice.randint(-200, 400))
        if dice.random() < 0.25:
            buttons = tuple(dice.choices(BUTTONS, (8, 2, 1), k=dice.choice((1, 1, 1, 2))))
            sample = sample._replace(pressed=buttons, held=True, touch=dice.random() < 0.2)
        elif dice.random() < 0.5:
            sample = sample._replace(held=False)
        if dice.random() < 0.08:
            sample = sample._replace(keys=tuple(dice.choices(KEYS, k=dice.choice((1, 1, 2, 4)))))
        yield sample
        if dice.random() < 0.01:  # Long enough for a long press, a count or an answer.
            yield from [sample._replace(pressed=(), keys=())] * 30


def screen_name(player):
    top = player.app.context.screens.top
    if player.window:
        return player.window.title
    if top:
        return "tape" if isinstance(top, Projector) else type(top.study).__name__
    return player.state.screen


def a_lost_hand_in_its_review(player):
    """Random input seldom plays well enough to be offered an exercise."""
    player.app.context.send(Wish("klondike", 5, "draw3", retry=True))
    player.close_windows().play(greedy(player.hand.position)).review().key("1")


def a_puzzle(player):
    player.app.context.screens.close_all()
    do(player.app.context, PlayPuzzles("gambler"))


def progress_since_the_last_event(player):
    """The progress at each frame since then. Export may have saved it at any of them."""
    frames_waited = player.app.context.session.recorder.waited
    return [waited(player.state, frames).progress for frames in range(frames_waited + 1)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_monkey_breaks_nothing(engine, data, soak, monkeypatch, seed):
    def checked(state, event, frames, step=recorder.step):
        after, effects = step(state, event, frames)
        assert not after.hand or whole_deck(after)
        assert money_adds_up(state, after)
        return after, effects

    monkeypatch.setattr(recorder, "step", checked)
    seen = set()
    for sitting in range(SOAK_SITTINGS if soak else 1):
        Player(data, "klondike", rules=("1988", "draw3", "draw1")[(seed + sitting) % 3])
        dice = random.Random(f"{seed} {sitting}")
        player = Player(data)
        player.host.dice = dice
        for opening in (a_lost_hand_in_its_review, a_puzzle, lambda _: None):
            opening(player)
            for frame, sample in enumerate(islice(samples(dice, player), FRAMES)):
                player.app.update(sample)
                seen.add(screen_name(player))
                if frame % 5 == 0:
                    player.photograph()
            player.app.context.presenter.end_scene()
            player.finish_job().close_windows()
        assert player.replayed() == player.state
        save = saved(data)
        assert save.progress in progress_since_the_last_event(player)
        for game, deals in save.scored.items():
            assert len(set(deals)) == len(deals) == played(save.progress.tables[game])
    assert seen >= {"launcher", "klondike", "gambler", "Study", "PuzzleStudy", "Menu"}
    assert len(seen) > 15
