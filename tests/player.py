"""Plays the whole app with raw samples, a frame at a time, with no window."""

from unittest.mock import patch

from retro.app.app import App, Launch
from retro.formats import playback
from retro.games import GAMES
from retro.hosts.desktop.export import photograph
from retro.hosts.desktop.folder import Folder
from retro.ui.input.sample import Sample
from retro.ui.shell.window import Window
from retro.ui.video.picture import Picture
from tests.hands import clicks
from tools.drivers.stage import Stage


def is_labelled(choice, label):
    if choice.tile:
        return choice.tile.in_month and choice.label == label
    return choice.label.startswith(label)


class Player:
    def __init__(self, folder, game=None, deal=None, games=GAMES, **options):
        self.tape = []
        self.host = Stage(folder if hasattr(folder, "read_save") else Folder(games, folder))
        options.setdefault("record", self.tape.append)
        self.app = App(games, self.host, Launch(game, deal, **options))
        self.sample = Sample(0, 5)
        self.wait()

    @property
    def state(self):
        return self.app.context.session.state

    @property
    def table(self):
        return self.state.table

    @property
    def hand(self):
        return self.state.hand

    @property
    def window(self):
        top = self.app.context.screens.top
        return top if isinstance(top, Window) else None

    @property
    def tape_player(self):
        return self.app.context.screens.stack[-1].tape_player

    @property
    def study(self):
        screen = self.app.context.screens.study
        return screen.study if screen else None

    def frame(self, **changes):
        self.sample = self.sample._replace(pressed=(), keys=(), cancelled=False)._replace(**changes)
        self.app.update(self.sample)
        return self

    def wait(self, frames=1):
        for _ in range(frames):
            self.frame()
        return self

    def finish_job(self):
        while self.app.context.jobs.first:
            self.frame()
        return self.wait()

    def drop(self, text, name="dropped.txt"):
        self.host.news.append((name, text.splitlines(True)))
        return self.wait().finish_job()

    def at(self, target):
        if isinstance(target, tuple):
            return {"x": target[0], "y": target[1]}
        return dict(zip("xy", self.app.surface().targets[target].centre, strict=True))

    def point(self, target):
        return self.frame(**self.at(target))

    def click(self, *targets, button="left"):
        """Single clicks: each calls off the gesture before it, so no two make a double click."""
        return self.quick_click(*targets, button=button, cancelled=True)

    def quick_click(self, *targets, button="left", cancelled=False):
        for target in targets:
            press = {"pressed": (button,), "held": button == "left", "touch": False}
            self.frame(**self.at(target), **press, cancelled=cancelled)
            self.frame(held=False).wait()
        return self

    def key(self, *keys):
        for key in keys:
            self.frame(keys=(key,)).wait()
        return self

    def choose(self, *labels):
        for label in labels:
            [number] = [n for n, c in enumerate(self.window.choices) if is_labelled(c, label)]
            self.click(f"choice.{number}")
        return self

    def menu(self, *labels):
        self.click("menu")
        for label in labels:
            self.choose(label).finish_job()
        return self

    def play(self, line):
        for move in line:
            self.click(*clicks(move))
        return self

    # The player's verbs.

    def rewind(self):
        return self.key("b").finish_job()

    def take_over(self):
        return self.key("t")

    def ask_for_a_hint(self):
        return self.key("h").finish_job()

    def peek(self):
        return self.key("p").finish_job()

    def review(self):
        return self.key("v").finish_job()

    def deal_from_the_stock(self, times=1):
        return self.key(*"d" * times)

    def redeal(self):
        return self.key("n")

    def go_back_to_own_hand(self):
        return self.key("esc")

    def undo(self):
        return self.key("u")

    def retry(self):
        return self.key("m", "r")

    def share(self):
        return self.key("m", "s").finish_job()

    def quit(self):
        return self.key("q")

    def close_windows(self):
        while self.window:
            self.key("esc")
        return self

    def lose(self, hands=1):
        """Make a move in a Klondike hand, and leave it for another."""
        return self.key(*"dn" * hands)

    def make_any_move(self):
        """In Gambler's."""
        return self.click(GAMES["gambler"].board.stops(self.hand)[0])

    def play_out(self):
        """In Gambler's."""
        while not self.hand.over:
            moves = self.hand.moves
            assert self.make_any_move().hand.moves > moves
        return self

    def open_the_list(self):
        if self.close_windows().hand:
            self.key("m")
        return self.key("l").finish_job()

    def open_row(self, number):
        return self.open_the_list().click(f"choice.{number}")

    def rows(self):
        """Each row of the list's first page, as its words."""
        boxes = [choice for choice in self.open_the_list().window.choices if choice.aside]
        return [" | ".join((choice.label, choice.detail, choice.aside[0])) for choice in boxes]

    def export(self):
        """Return the file's text."""
        files = []
        with patch.object(self.host, "deliver", lambda name, data: files.append(data) or name):
            if self.close_windows().hand:
                self.key("m")
            self.key("o", "e").finish_job().close_windows()
        return files.pop().decode()

    def paste(self, text):
        return self.drop(text, "What you pasted")

    # What the game has kept.

    @property
    def save(self):
        return self.app.context.session.catch_up()

    @property
    def entries(self):
        hand_list = self.app.context.session.hands
        return [hand_list.read(name) for name in hand_list.names()]

    @property
    def message(self):
        return self.app.picture.view.message

    def replayed(self):
        *_, last = playback.play(self.app.context.games, self.tape, print)
        return last.state

    def photograph(self, picture: Picture | None = None):
        return photograph(picture or self.app.picture)
