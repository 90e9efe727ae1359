"""Simulated players, whose saves and recordings the benchmark works on. All are seeded."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from random import Random

from retro.app.app import App, Launch
from retro.app.records.storage import Storage
from retro.formats import identity, list_entry
from retro.formats.played_hand import PlayedHand
from retro.formats.save_content import Save
from retro.games import GAMES
from retro.geometry import Pointer
from retro.hosts.browser.local import Local
from retro.machine.calendar import Day
from retro.machine.events import QUIT, Enter, Press
from retro.machine.hand import FPS, LEFT, Clicks
from retro.machine.table import Place
from retro.rules import gambler
from retro.solver.deadline import finished
from retro.solver.gambler.par import par
from retro.ui.input.sample import Sample
from tools.drivers.stage import Stage
from tools.players import careless, greedy

MINUTE = 60 * FPS
GLIDE = 25  # Frames that the pointer takes to reach a target.
PAUSE = 10, 70  # The fewest and the most frames between clicks.
PATIENCE = 100  # Moves, after which a person gives a hand up.
FIRST_DEAL = 2_000_001  # Clear of the deals that a stage deals at random.

# What a veteran of size 1 has behind them.
KLONDIKE_MOVES = 80
GREEDY_MOVES = 50  # The first of them. Only a purposeful hand makes exercises.
LISTED_MOVES = 150
GAMBLER_HANDS = 10
SCORED_DEALS = 500  # Of each game.
CALENDAR_DAYS = 100
LISTED_HANDS = {1: 20, 10: 2000}  # By size.


def veteran(storage: Storage, size: int, rule_sets: Iterable[str] = ("draw3",)) -> None:
    """Fill the storage with a long past, and with a Klondike hand under each of the rule sets."""
    app = App(GAMES, Stage(storage), Launch("gambler", FIRST_DEAL))
    app.context.session.file.change(lambda save: _with_a_past(save, size))
    for number in range(GAMBLER_HANDS):
        app.context.send(Enter("gambler", FIRST_DEAL + number))
        _play(app, finished(par(app.context.hand.position)))
    _fill_the_list(app, LISTED_HANDS[size])
    for number, rules in enumerate(rule_sets):
        app.context.send(Enter("klondike", FIRST_DEAL + number, rules=rules))
        _play(app, greedy(app.context.hand.position)[:GREEDY_MOVES])
        _play(app, careless(app.context.hand.position, KLONDIKE_MOVES * size - GREEDY_MOVES))
    storage.flush()


def _play(app: App, line: Iterable[object]) -> None:
    for target in app.context.game.solver.clicks(*line):
        app.context.send(Press(LEFT, target))


def _with_a_past(save: Save, size: int) -> Save:
    """The save with old deals and an unbroken streak in each game, and set to open in a window."""
    deals = tuple(Random(0).sample(range(1, 10**6), SCORED_DEALS * size))
    days = [date.today() - timedelta(days=ago) for ago in range(1, CALENDAR_DAYS * size)]
    calendar = dict.fromkeys(days, Day(tries=1, score=20, over=True, on_time=True))
    return save._replace(
        scored=dict.fromkeys(GAMES, deals),
        calendars=dict.fromkeys(GAMES, calendar),
        settings=save.settings._replace(fullscreen=False),
    )


def _fill_the_list(app: App, count: int) -> None:
    """Bring the list up to so many hands, with older kept copies of one Klondike hand."""
    hand_list = app.context.session.hands
    game = GAMES["klondike"]
    hand = game.table.dealt(FIRST_DEAL - 1)
    dice = Random(0)
    for target in game.solver.clicks(*careless(hand.position, LISTED_MOVES)):
        hand = hand.at(hand.frames + dice.randint(*PAUSE)).press(LEFT, target).after
    entry = hand_list.entry_for(PlayedHand("klondike", hand, Place.OWN), date.today())
    names = hand_list.names()
    first_order = 2026_01_01_000000
    for order in range(first_order, first_order + count - len(names)):
        copy = entry._replace(id=identity.chosen_by(order), order=order, kept=True)
        app.context.host.storage.write_entry(copy.name, list_entry.write(copy))


class Person:
    """Makes legal moves at random in both games, and glides the pointer to each click."""

    def __init__(self, storage: Storage, record: Callable[[str], object] | None = None) -> None:
        self.stage = Stage(storage)
        self.app = App(GAMES, self.stage, Launch(record=record))
        self._dice = Random(0)
        self._pointer = Pointer(0, 0)

    def samples(self) -> Iterator[Sample]:
        """The input of each frame, without end. Any window that opens is closed with Esc."""
        while True:
            if self.app.picture.scene or self.app.picture.window:
                yield Sample(keys=("esc",))
                continue
            for target in self._next_clicks():
                for x, y in self._glide_to(target):
                    yield Sample(x, y)
                yield Sample(x, y, pressed=(LEFT,), held=True)
                yield from [Sample(x, y)] * self._dice.randint(*PAUSE)

    def record(self, minutes: int) -> None:
        """Play on for so long. Only the recording is made, in far less time than frames take."""
        context = self.app.context
        recorder = context.session.recorder
        assert recorder
        frames = 0
        while frames < minutes * MINUTE:
            for target in self._next_clicks():
                for x, y in self._glide_to(target):
                    recorder.wait(1)
                    recorder.point(Pointer(x, y))
                context.session.send(Press(LEFT, target), self._pointer)
                pause = self._dice.randint(*PAUSE)
                recorder.wait(pause)
                frames += GLIDE + pause

    def _glide_to(self, target: str) -> list[tuple[int, int]]:
        """The pointer's place in each frame of its way to a target. It stays if that has gone."""
        x, y, _ = self._pointer
        rect = self.app.surface().targets.get(target)
        to_x, to_y = rect.centre if rect else (x, y)
        self._pointer = Pointer(to_x, to_y)
        steps = range(1, GLIDE + 1)
        return [(x + (to_x - x) * n // GLIDE, y + (to_y - y) * n // GLIDE) for n in steps]

    def _next_clicks(self) -> Clicks:
        """A game's icon at the launcher, a move in a hand, or else a new hand or QUIT."""
        state = self.app.context.state
        if not state.hand:
            return (self._dice.choice(list(GAMES)),)
        moves = self._some_moves()
        if moves:
            return self.app.context.game.solver.clicks(self._dice.choice(moves))
        new_hand = state.table.NEW_HAND
        if new_hand not in self.app.surface().targets:
            return (QUIT,)
        return self._dice.choice([(new_hand,), (new_hand,), (QUIT,)])

    def _some_moves(self) -> list[object]:
        """Legal moves to choose among, or none if the hand is over or has gone on too long."""
        hand = self.app.context.hand
        if hand.over or hand.moves > PATIENCE:
            return []
        if self.app.context.state.screen == "gambler":
            return list(gambler.routes(hand.position))
        return list(careless(hand.position, count=1, seed=self._dice.getrandbits(32)))


def in_memory() -> Storage:
    return Local(GAMES, {})
