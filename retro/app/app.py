"""One frame of the game: hits go to the screen on top, and what they come to is carried out."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from retro.app.dealer import Dealer
from retro.app.errands import Errands, Job, Note, Result
from retro.app.session import Session
from retro.host.devices import FULLSCREEN
from retro.host.host import Host
from retro.host.storage import Write
from retro.input import surfaces
from retro.input.reader import Reader
from retro.input.sample import Hit, Sample, Surface
from retro.input.surfaces import BACK
from retro.machine import klondike
from retro.machine.effects import Cue, Effect
from retro.machine.hand import LEFT, MIDDLE, RIGHT, TABLE
from retro.machine.state import QUIT, TARGETS, Advice, Enter, Event, Press, Reload, TakeOver
from retro.recording.deck import Deck
from retro.recording.format import HAND_LIMIT
from retro.recording.save import Save
from retro.shell import help, questions
from retro.shell.settings import Settings
from retro.shell.statistics import win
from retro.shell.window import Command, Copy, Load, Sure, Turn, Watch, Window, notice
from retro.video import deck
from retro.video.deck import Projector
from retro.video.launcher import BOOT_FRAMES
from retro.video.motion import Motion
from retro.video.picture import Picture

SLICE, BACKGROUND_SLICE = 0.006, 0.001  # Seconds of a frame that a job may take.
SOUNDS = (Cue.BEEP, Cue.BROKE, Cue.HOME, Cue.MOVE, Cue.DEALT, Cue.PICK)  # The first one wins.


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
        self.session = Session(host.storage, self._tell, host.stamp, Save(settings=host.FRESH))
        self.reader = Reader(self.surface)
        self.job: Job | None = None
        self.note = launch.note
        self._overrides = dict(launch.overrides)
        self._errands = Errands(host, self.session)
        self._dealer = Dealer(host.random_deal)
        self._motion = Motion()
        self._surface: tuple[object, object, Surface] | None = None
        self._boot = 0 if launch.boot and self.settings.motion != "off" else None
        host.apply(self.settings)
        if launch.deck:
            self.do(launch.deck)
        else:
            self._begin(launch)
        if launch.trouble:
            self._tell("Bad link", launch.trouble)
        self.picture = self._compose()

    @property
    def settings(self) -> Settings:
        saved = self.session.save.settings
        return saved._replace(**self._overrides) if self._overrides else saved

    def update(self, sample: Sample) -> None:
        recorder = self.session.recorder if not self.stack and self._boot is None else None
        if recorder:  # The clock stops under a window.
            recorder.wait()
        if FULLSCREEN in sample.keys:
            self._turn("fullscreen")
            sample = sample._replace(keys=())
        for hit in self.reader.read(sample):
            self._hit(hit)
        if self.session.recorder and not self.stack:
            self.session.recorder.point(self.reader.pointer)
        self._work()
        if news := self.host.poll():
            self.do(Note(news) if isinstance(news, str) else self._errands.load(*news))
        if trouble := self.host.storage.news():
            self._tell("Cannot save", trouble)
        self.picture = self._compose()

    def surface(self) -> Surface:
        top = self.stack[-1] if self.stack else None
        state = self.session.state
        if self._boot is not None:
            return surfaces.BOOT
        if not self._surface or self._surface[0] is not top or self._surface[1] is not state:
            if isinstance(top, Window):
                surface = surfaces.of_window(top)
            elif top:
                surface = surfaces.of_deck(top.controls())
            else:
                surface = surfaces.of_state(state, self.host.can_exit)
            self._surface = top, state, surface
        return self._surface[2]

    def do(self, result: Result) -> None:
        match result:
            case Window():
                self.stack.append(result)
            case Deck():
                self.stack = [screen for screen in self.stack if isinstance(screen, Window)]
                self.stack.append(Projector(result))
                self.note = "The last line of this tape is cut short" if result.tape.notes else ""
            case Note(text):
                self.note = text
            case Job():
                self.job = result
            case Command():
                self.do(self._errands.run(result, self.settings))
            case Turn(setting):
                self._turn(setting)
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
                self.do(self._question(result) or Sure(result))
            case _ if result:
                self.do(result())

    def _begin(self, launch: Launch) -> None:
        enter = question = None
        if launch.game:
            enter = Enter(launch.game, launch.deal or 1, chosen=bool(launch.deal))
            if question := self._question(enter):
                enter = Enter(launch.game, 1, chosen=False)
        completed: Any = enter and self._completed(enter)
        effects = self.session.begin(completed, launch.record)
        notices, self.stack = self.stack, []
        self._react(effects)
        self.stack += [question, *notices] if question else notices

    def _hit(self, hit: Hit) -> None:
        stopped, self.job, self.note = self.job, None, ""
        top = self.stack[-1] if self.stack else None
        if self._boot is not None:
            self._boot = None
        elif stopped and hit.target == BACK:
            return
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

    def _hit_deck(self, playing: Deck, control: str) -> None:
        if control == BACK:
            self.stack.pop()
            if not self.session.recorder:
                self.host.exit()
        elif control == deck.SEEK and self.reader.pointer:
            playing.seek(deck.frame_at(self.reader.pointer.x, playing.tape.length))
        elif control == deck.TAKE_OVER and (hand := playing.state.hand):
            playing.playing = False
            too_long = Note("That hand is too long to take over")
            self.do(
                too_long if hand.log.length > HAND_LIMIT else TakeOver(playing.state.screen, hand)
            )
        else:
            playing.press(control)

    def _hit_table(self, hit: Hit) -> None:
        button, target = hit
        state = self.session.state
        self._motion.hurry()
        if hand := state.hand:
            unsettled = hand.settled() is not hand
            if button == MIDDLE:
                target = TABLE
            elif target == BACK:
                target = (
                    TABLE if unsettled else state.table.NEW_HAND if state.table.practice else QUIT
                )
            elif target == state.table.NEW_HAND and unsettled:
                self._send(Press(LEFT, TABLE))  # A question left open must be asked afresh.
        elif target == BACK:
            target = Command.EXIT
        if isinstance(target, Command):
            self.do(target)
        elif target in TARGETS:
            self.do(Press(button, target))

    def _question(self, event: Event) -> Window | None:
        chosen = isinstance(event, Enter) and event.chosen
        return questions.before(self.session.state, self._completed(event) if chosen else event)

    def _completed(self, event: Event) -> Event:
        return self._dealer.completed(event, self.session.state, self.session.save)

    def _send(self, event: Event) -> None:
        if isinstance(event, TakeOver):
            self.stack.clear()
        if not self.session.recorder:
            self.session.begin(None)
        effects = self.session.send(self._completed(event), self.reader.pointer)
        self._react(effects)
        if Cue.ASK in effects and isinstance(event, Press):
            self.do(questions.end_hand(event, self.session.state.table.shown))

    def _react(self, effects: tuple[Effect, ...]) -> None:
        self._sound(next((cue for cue in SOUNDS if cue in effects), None))
        if Cue.HELP in effects:
            self.do(help.page(self.session.state.screen))
        state = self.session.state
        self.host.show(state.screen, state.hand.deal if state.hand else None)

    def _turn(self, setting: str) -> None:
        value = getattr(self.settings.turned(setting), setting)
        self._overrides.pop(setting, None)
        self.session.change(lambda saved: saved._replace(**{setting: value}))
        self.host.apply(self.settings)

    def _work(self) -> None:
        slices: Iterator[None]
        if self.job:
            slices, end = self.job.slices, self.host.clock() + SLICE
        elif self.session.save.settings.winnable and not self._dealer.ready:
            slices, end = self._dealer.preparing, self.host.clock() + BACKGROUND_SLICE
        else:
            return
        try:
            while self.host.clock() < end:
                next(slices)
        except StopIteration as done:
            self.job = None
            self.do(done.value)

    def _compose(self) -> Picture:
        settings, reader, recorder = self.settings, self.reader, self.session.recorder
        projector = next((screen for screen in self.stack if isinstance(screen, Projector)), None)
        top = self.stack[-1] if self.stack else None
        if projector:
            effects = projector.deck.tick() if top is projector else ()
            view = projector.view(settings)
            self._sound(next((cue for cue in SOUNDS if cue in effects), projector.motion.sound))
        else:
            drag = reader.pointer.drag if reader.pointer else None
            view = self._motion.view(
                self.session.state, settings, drag, recorder.waited if recorder else 0
            )
            self._sound(self._motion.sound)
            if self._motion.sound == "triumph" and isinstance(view.state.table, klondike.Table):
                self.do(win(view.state.table))
        if self._boot is not None:
            self._boot = self._boot + 1 if self._boot < BOOT_FRAMES else None
            self._sound("boot" if self._boot == 24 else None)
        focus = reader.hover if reader.keyed else None
        view = view._replace(
            hover=reader.hover, focus=focus, note=self.job.note if self.job else self.note
        )
        return Picture(
            view,
            projector.ghost() if projector else None,
            projector.controls() if projector else None,
            top if isinstance(top, Window) else None,
            self._boot,
            self.host.can_exit,
        )

    def _sound(self, name: str | None) -> None:
        if name and self.settings.sound:
            self.host.play(name)

    def _tell(self, title: str, text: str) -> None:
        self.stack.append(notice(title, text))
