"""The running game's parts, and the few things that a request's handler does with them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from retro.app.host import Host
from retro.app.jobs import Job, Jobs
from retro.app.presenter import Presenter
from retro.app.records.costs import Costs
from retro.app.records.session import Session
from retro.app.screens import Screens
from retro.app.trail import Trail
from retro.formats.tape_player import TapePlayer
from retro.machine.effects import Cue, Effect, Notice
from retro.machine.events import Advice, Enter, Event, TakeOver
from retro.machine.hand import AnyHand
from retro.machine.placing import Wish
from retro.machine.state import PositionKey, State
from retro.solver.answer import Sliced
from retro.ui.game import AnyGame, Games
from retro.ui.input.reader import Reader
from retro.ui.shell import daily, help, menus
from retro.ui.shell.requests import ShowHelp, Topic
from retro.ui.shell.window import Window, notice
from retro.ui.video.projector import Projector


class Context:
    def __init__(
        self, games: Games, host: Host, reader: Reader, overrides: Mapping[str, object]
    ) -> None:
        self.games = games
        self.host = host
        self.reader = reader
        self.screens = Screens()
        self.jobs = Jobs(host.clock)
        self.session = Session(games, host, self.tell, overrides)
        self.presenter = Presenter(host, self.session, reader)
        self.costs = Costs(self.session)
        self.trail = Trail()
        self.note = ""  # The app's own message, which stands until the next press.

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def game(self) -> AnyGame:
        """The game whose table is showing."""
        return self.games[self.state.screen]

    @property
    def hand(self) -> AnyHand:
        """The hand that is showing. There must be one."""
        hand: AnyHand = self.state.table.visible
        return hand

    def open(self, window: Window) -> None:
        self.screens.open(window)

    def tell(self, title: str, text: str) -> None:
        """Open a notice, which stays until it has been read."""
        self.open(notice(title, text))

    def watch(self, tape_player: TapePlayer) -> None:
        """Open the tape player over the table, with its caption in the message line."""
        self.screens.open(Projector(tape_player, self.games))
        self.note = tape_player.caption

    def start(self, note: str, slices: Iterator[None], purpose: object = None) -> None:
        """Start a job, with a note in the message line. It goes on even if the cards move."""
        self.jobs.start(Job(slices, note, purpose=purpose))

    def consult(self, note: str, work: Sliced[Advice | None]) -> None:
        """Start a search for advice. It is dropped if the position changes first."""
        position = self.state.position_key
        self.jobs.start(Job(self._advising(work, position), note, about=position))

    def fill(self, windows: Iterator[Window | None]) -> None:
        """Open a window now, and start a job that updates it for as long as it stays open.

        `windows` gives ever fuller versions of the window, with None for a slice that has no new
        one.
        """
        first = next(window for window in windows if window)
        self.open(first)

        def filling() -> Iterator[None]:
            for window in windows:
                if window and isinstance(job.about, Window):
                    self.screens.replace(job.about, window)
                    job.about = window
                yield

        job = Job(filling(), about=first)
        self.jobs.start(job)

    def send(self, event: Event | Wish) -> None:
        """Play an event, and act on its effects. An event that goes to a hand first closes every
        window. If it asked for a daily and got a practice hand, the player is told why."""
        goes_to_a_hand = isinstance(event, Enter | TakeOver | Wish)
        if goes_to_a_hand:
            self.screens.close_all()
        self.react(self.session.send(event, self.reader.pointer))
        self.note = daily.why_practice(event, self.state, self.host.today()) or self.note

    def react(self, effects: tuple[Effect, ...]) -> None:
        """Sound an event's effects, and open the windows that they ask for."""
        self.drop_stale()
        self.presenter.react(effects)
        for effect in effects:
            if isinstance(effect, Notice):
                self.tell(effect.title, effect.text)
        if Cue.WELCOME in effects:
            self.open(menus.welcome(self.game, self.state.table))
        if Cue.HELP in effects:
            pages = help.pages(self.games, self.state, Topic.GAME, self.reader.touch)
            self.open(help.window(pages, ShowHelp(Topic.GAME)))
        if Cue.ASK in effects:
            self.open(menus.end_the_hand(self.state))

    def drop_stale(self) -> None:
        """Close the windows and drop the jobs that are about a past position or a closed window."""
        if not (self.jobs.waiting or self.screens.stack):
            return
        position = self.state.position_key
        self.screens.close_stale(position)
        for job in self.jobs.waiting:
            if isinstance(job.about, Window):
                is_wanted = self.screens.holds(job.about)
            else:
                is_wanted = job.about is None or job.about == position
            if not is_wanted:
                self.jobs.drop(job)

    def _advising(self, work: Sliced[Advice | None], position: PositionKey) -> Iterator[None]:
        """Do the work, and send its advice as being about this position."""
        advice = yield from work
        if advice:
            self.send(replace(advice, about=position.checksum))
