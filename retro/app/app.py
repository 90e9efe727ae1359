"""One frame of the game: hits go to the screen on top, and what they come to is carried out."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from retro.app.errands import Errands, Job, Note, Result
from retro.app.session import Session
from retro.app.show import Show
from retro.host.devices import FULLSCREEN
from retro.host.host import Host
from retro.host.storage import Write
from retro.input import surfaces
from retro.input.reader import Reader
from retro.input.sample import Hit, Sample, Surface
from retro.input.surfaces import BACK
from retro.machine.effects import Cue, Effect
from retro.machine.hand import LEFT, MIDDLE, RIGHT, TABLE
from retro.machine.state import HELP, QUIT, TARGETS, Advice, Enter, Event, Press, Reload, TakeOver
from retro.recording.deck import Deck
from retro.recording.format import HAND_LIMIT
from retro.shell import gambler, help, menus
from retro.shell.guides import GUIDES
from retro.shell.settings import Settings
from retro.shell.window import Command, Copy, Load, Sure, Turn, Watch, Window, notice
from retro.video import deck, launcher
from retro.video.deck import Projector
from retro.video.picture import Picture

SLICE, BACKGROUND_SLICE = 0.006, 0.003  # Seconds of a frame that a job may take.


class Launch(NamedTuple):
    game: str | None = None
    deal: int | None = None
    overrides: Mapping[str, Any] = {}  # Settings for this run only.
    record: Write | None = None
    deck: Deck | None = None  # Only watch this; no play begins unless it is taken over.
    note: str = ""
    trouble: str = ""  # What was wrong with the link.
    boot: bool = False


class App:
    def __init__(self, host: Host, launch: Launch) -> None:
        self.host = host
        self.stack: list[Window | Projector] = []
        self.session = Session(host, self._tell, launch.overrides)
        self.reader = Reader(self.surface)
        self.jobs: dict[str, Job] = {}  # By note, and in turn. Asking twice does a thing once.
        self.note = launch.note
        self._errands = Errands(host, self.session)
        self._show = Show(host, self.session, self.reader, launch.boot)
        self._surface: tuple[object, object, Surface] | None = None
        self._in_menu = False
        self._ended = False  # A hand has just been played out, and its cards are still flying.
        self._applied: Settings | None = None
        host.on_hide(self.session.save_clock)
        if launch.deck:
            self.do(launch.deck)
        else:
            self._begin(launch)
        if launch.trouble:
            self._tell("Bad link", launch.trouble)
        self.picture = self._frame()

    @property
    def job(self) -> Job | None:
        return next(iter(self.jobs.values()), None)

    def update(self, sample: Sample) -> None:
        if self.session.recorder and not self.stack:  # The clock stops under a window.
            self.session.recorder.wait(sample.frames)
        if FULLSCREEN in sample.keys:
            self.session.turn("fullscreen")
            sample = sample._replace(keys=())
        for hit in self.reader.read(sample):
            self._hit(hit)
        if self.session.recorder and not self.stack:
            self.session.recorder.point(self.reader.pointer)
        self._carry_on()
        self.picture = self._frame()

    def surface(self) -> Surface:
        top = self.stack[-1] if self.stack else None
        state = self.session.state
        if self._show.boot is not None:
            return surfaces.BOOT
        if not self._surface or self._surface[0] is not top or self._surface[1] is not state:
            if isinstance(top, Window):
                surface = surfaces.of_window(top)
            elif top:
                surface = surfaces.of_deck(top.controls())
            else:
                surface = surfaces.of_state(state, self.host.can_exit)
            self._surface = top, state, surface
        if self.job and not isinstance(top, Window):
            return surfaces.with_stop(self._surface[2])
        return self._surface[2]

    def do(self, result: Result) -> None:
        match result:
            case Window():
                self.stack.append(result)
            case Deck():
                self.stack = [screen for screen in self.stack if isinstance(screen, Window)]
                self.stack.append(Projector(result))
                self.note = result.caption
            case Note(text):
                self.note = text
            case Job():
                self.jobs[result.note] = result
            case Command():
                self.do(self._errands.run(result))
            case Turn(setting):
                self.session.turn(setting)
                self.do(Command.SETTINGS)
            case Watch():
                if result.solved:
                    self._send(Advice("line", self.session.state.checksum()))
                self.do(self._errands.watch(result))
            case Load(name):
                self.do(self._errands.load(name, self.host.storage.lines(name)))
            case Copy(link):
                self.host.copy(link)
            case Sure(event):
                self._send(event)
            case Press() | Enter() | Advice() | TakeOver() | Reload():
                self.do(self.session.question(result) or Sure(result))
            case _ if result:
                self.do(result())

    def _begin(self, launch: Launch) -> None:
        enter = question = None
        if launch.game:
            enter = Enter(launch.game, launch.deal or 1, chosen=bool(launch.deal))
            if question := self.session.question(enter):
                enter = enter._replace(chosen=False)
        effects = self.session.begin(enter, launch.record)
        notices, self.stack = self.stack, []
        self._react(effects)
        self.stack += [question, *notices] if question else notices

    def _hit(self, hit: Hit) -> None:
        self.note = ""
        top = self.stack[-1] if self.stack else None
        if self._show.boot is not None:
            self._show.boot = None
        elif hit.target == surfaces.STOP:
            self.jobs, self.note = {}, "Stopped"
        elif isinstance(top, Window):
            self._hit_window(top, hit)
        elif top:
            self._hit_deck(top.deck, hit.target)
        else:
            self._hit_table(hit)

    def _hit_window(self, window: Window, hit: Hit) -> None:
        kind, _, number = hit.target.partition(".")
        if kind == "choice" or kind == BACK:
            self.stack.pop()
            begin = window.any_key and hit.button == RIGHT  # K11
            self.do(window.back if kind == BACK or begin else window.choices[int(number)].action)
            if not any(isinstance(top, Window) and top.title == window.title for top in self.stack):
                self.reader.forget(window.title)
            if kind == BACK and self._in_menu and window.title != menus.MENU and not self.stack:
                self.do(Command.MENU)  # Esc steps back one window at a time.
            self._in_menu = bool(self.stack) and (self._in_menu or window.title == menus.MENU)

    def _hit_deck(self, playing: Deck, control: str) -> None:
        if control == BACK:
            self.stack.pop()
            if not self.session.recorder:
                self.host.exit()
        elif control == HELP:
            self.do(help.page(None, len(help.KEYS) - 1))
        elif control == deck.SEEK and self.reader.pointer:
            playing.seek(deck.frame_at(self.reader.pointer.x, playing.tape.length))
        elif control == deck.TAKE_OVER and (hand := playing.state.hand):
            playing.playing = False
            if hand.log.length > HAND_LIMIT:
                self.note = "That hand is too long to take over"
            else:
                self.do(TakeOver(playing.state.screen, hand))
        else:
            playing.press(control)

    def _hit_table(self, hit: Hit) -> None:
        button, target = hit
        state = self.session.state
        self._show.motion.hurry()
        if hand := state.hand:
            unsettled = hand.settled() is not hand
            if button == MIDDLE or (target == BACK and unsettled):
                target = TABLE
            elif target == BACK:
                target = state.table.NEW_HAND if state.table.covered else QUIT
            elif target == state.table.NEW_HAND and unsettled:
                self._send(Press(LEFT, TABLE))  # A question left open must be asked afresh.
                if self.stack:  # Another copy's progress has come in instead.
                    return
        elif target == BACK:
            target = Command.EXIT
        way, _, game = target.partition(".")
        if way in (launcher.TODAY, launcher.TYPE):
            self.do(Enter(game, self.host.today()) if way == launcher.TODAY else menus.keypad(game))
        elif isinstance(target, Command):
            self.do(target)
        elif target in TARGETS:
            self.do(Press(button, target))

    def _send(self, event: Event) -> None:
        if isinstance(event, TakeOver):
            self.stack = [top for top in self.stack if isinstance(top, Window) and top.modal]
        before = self.session.state
        effects = self.session.send(event, self.reader.pointer)
        after = self.session.state
        moved = (before.screen, before.checksum()) != (after.screen, after.checksum())
        if self.jobs and before.hand and moved:
            self.jobs = {}  # They were about a table that is no longer there.
        self._react(effects)

    def _react(self, effects: tuple[Effect, ...]) -> None:
        state = self.session.state
        self._show.sound(effects)
        self._ended = bool(state.hand and state.hand.over and (self._ended or Cue.MOVE in effects))
        if Cue.HELP in effects:
            self.do(help.page(state.screen))
        if Cue.ASK in effects:
            self.do(gambler.end_early(state.table.shown))
        self.host.show(state.screen, state.hand.deal if state.hand else None)

    def _carry_on(self) -> None:
        """All that happens in a frame with no hit."""
        if self.stack and isinstance(top := self.stack[-1], Projector):
            self._show.sound(top.deck.tick())
        elif self._ended and not self.stack and self.picture.view.state is self.session.state:
            self._end_hand()
        self._work()
        if news := self.host.poll():
            self.do(Note(news) if isinstance(news, str) else self._errands.load(*news))
        if trouble := self.host.storage.news():
            self._tell("Cannot save", trouble)

    def _end_hand(self) -> None:
        if self._show.motion.admired:
            self._ended, state = False, self.session.state
            self.do(GUIDES[state.screen].ending(state.table))

    def _work(self) -> None:
        slices: Iterator[None]
        if self.job:
            slices, end = self.job.slices, self.host.clock() + SLICE
        elif self.session.save.settings.winnable and not self.session.dealer.stocked:
            slices, end = self.session.dealer.preparing, self.host.clock() + BACKGROUND_SLICE
        else:
            return
        try:
            while self.host.clock() < end:
                next(slices)
        except StopIteration as done:
            self.jobs.pop(next(iter(self.jobs)))
            self.do(done.value)

    def _frame(self) -> Picture:
        projector = next((screen for screen in self.stack if isinstance(screen, Projector)), None)
        window = self.stack[-1] if self.stack and isinstance(self.stack[-1], Window) else None
        if self._applied != self.session.settings:
            self._applied = self.session.settings
            self.host.apply(self._applied)
        return self._show.frame(
            projector, window, self.job.note if self.job else self.note, bool(self.job)
        )

    def _tell(self, title: str, text: str) -> None:
        self.stack.append(notice(title, text))
