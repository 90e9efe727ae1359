"""The running game's parts, and the few things that a request's handler does with them.

The machine is the pure game: it takes an event, and gives a new state and its effects. A job is
long work done between frames, as a generator that yields after each small slice. A coach is a
solver that can also advise without looking at the face-down cards.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date

from retro.app.costs import Costs
from retro.app.host import Host
from retro.app.jobs import Job, Jobs
from retro.app.presenter import Presenter
from retro.app.screens import Screens
from retro.app.session import Session
from retro.app.trail import Trail
from retro.formats.tape_player import TapePlayer
from retro.machine.effects import Cue, Effect, Notice
from retro.machine.events import Advice, Enter, Event, Press, TakeOver
from retro.machine.hand import LEFT, TABLE, AnyHand
from retro.machine.placing import Wish
from retro.machine.state import PositionKey, State
from retro.solver.answer import Sliced
from retro.ui.game import AnyGame, Coach, Games, Page
from retro.ui.input.reader import Reader
from retro.ui.shell import help, menus
from retro.ui.shell.requests import ShowHelp, Topic
from retro.ui.shell.window import Window, notice, question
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
        hand: AnyHand = self.state.table.shown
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
        self.explain_practice(event)

    def explain_practice(self, asked: Event | Wish | None) -> None:
        """If a day's deal was asked for and has come as practice, say why."""
        if not isinstance(asked, Wish) or not isinstance(asked.deal, date):
            return
        if self.state.hand and self.state.table.practising:
            is_future = asked.deal > self.host.today()
            why = "that day has not come yet" if is_future else "that day's result stands"
            self.note = f"Practice: {why}"

    def react(self, effects: tuple[Effect, ...]) -> None:
        """Sound an event's effects, open the windows they ask for, and look for a sure win."""
        self.drop_stale()
        self.presenter.react(effects)
        for effect in effects:
            if isinstance(effect, Notice):
                self.tell(effect.title, effect.text)
        if Cue.WELCOME in effects:
            self.open(menus.welcome(self.game, self.state.table))
        if Cue.HELP in effects:
            self.open(help.window(self.help_pages(Topic.GAME), ShowHelp(Topic.GAME)))
        if Cue.ASK in effects:
            self._ask_to_end_the_hand()
        self._look_for_a_finish()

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

    def help_pages(self, topic: Topic) -> list[Page]:
        """The pages on a topic, for the device in use. The launcher lists the first game's keys."""
        touch = self.reader.touch
        if topic is Topic.TAPE_PLAYER:
            return [help.TOUCH if touch else help.TAPE_PLAYER]
        if topic is Topic.GAME and self.state.hand:
            words = self.game.words
            return help.for_game(words.help(self.state.table), words.KEYS, touch)
        first_game = next(iter(self.games.values()))
        return help.controls(first_game.words.KEYS, touch)

    def _advising(self, work: Sliced[Advice | None], position: PositionKey) -> Iterator[None]:
        """Do the work, and send its advice as being about this position."""
        advice = yield from work
        if advice:
            self.send(replace(advice, about=position.checksum))

    def _ask_to_end_the_hand(self) -> None:
        """Ask whether to end an unfinished hand. Yes confirms by pressing NEW_HAND again (G14)."""
        text = f"It is not over. {self.state.message}"
        yes = Press(LEFT, self.state.table.NEW_HAND)
        no = Press(LEFT, TABLE)  # A press on the bare table withdraws the question.
        self.open(question("Deal", text, yes, no, about=self.state.position_key))

    def _look_for_a_finish(self) -> None:
        """Once every card is face up, search in the background for moves that win the hand."""
        hand = self.state.hand
        if not hand or not hand.running or hand.hides_cards or not self.game.has_coach:
            return
        coach = self.game.solver
        assert isinstance(coach, Coach)
        position = self.state.position_key
        is_searching = any(job.is_quiet and job.about == position for job in self.jobs.waiting)
        if not is_searching:
            self.consult(note="", work=coach.certain_finish(hand))  # With no note, it is quiet.
