"""Raw random input over every screen. `--soak` sends a million frames."""

import random

from retro.formats import recorder
from retro.formats.save import read_save
from retro.games import GAMES
from retro.machine.hand import BUTTONS
from retro.ui.input.sample import Sample
from retro.ui.video.projector import Projector
from tests.player import Player
from tests.test_properties import money_adds_up, played, whole_deck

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
            sample = sample._replace(keys=tuple(dice.choices(KEYS, k=dice.choice((1, 1, 2)))))
        yield sample
        if dice.random() < 0.01:  # Long enough for a long press, a count or an answer.
            yield from [sample._replace(pressed=(), keys=())] * 30


def screen_name(player):
    top = player.app.context.screens.top
    if player.window:
        return player.window.title
    if top:
        return "tape" if isinstance(top, Projector) else "study"
    return player.state.screen


def test_the_monkey_breaks_nothing(engine, data, soak, monkeypatch):

    def checked(state, event, waited, step=recorder.step):
        after, effects = step(state, event, waited)
        assert not after.hand or whole_deck(after)
        assert money_adds_up(state, after)
        return after, effects

    monkeypatch.setattr(recorder, "step", checked)
    seen = set()
    for seed in range(21 if soak else 3):
        Player(data, "klondike", rules=("1988", "draw3", "draw1")[seed % 3])
        dice, player = random.Random(seed), Player(data, boot=True)
        player.host.dice = dice
        for frame, sample in zip(
            range(50_000 if soak else 6_000), samples(dice, player), strict=False
        ):
            player.app.update(sample)
            seen.add(screen_name(player))
            if soak or frame % 5 == 0:
                player.photograph()
        assert player.replayed() == player.state
        saved = read_save(GAMES, (data / "save.json").read_text())
        assert saved.progress == player.state.progress
        for game, deals in saved.scored.items():
            assert len(set(deals)) == len(deals) == played(saved.progress.tables[game])
    screens = {
        "launcher",
        "klondike",
        "gambler",
        "tape",
        "Menu",
        "Settings",
        "Klondike: January 2027",
    }
    assert seen >= screens | {"Recordings", "Type a deal", "Deal", "Keys (1/3)"}
