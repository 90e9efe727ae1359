"""One frame of the game: input in, results carried out, a picture out."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from retro.app.host import Host
from retro.app.jobs import Job, Jobs, about
from retro.app.presenter import Presenter
from retro.app.results import Note, Result
from retro.app.screens import Screens
from retro.app.session import Session
from retro.app.storage import Write
from retro.formats.tape_player import TapePlayer
from retro.machine.effects import Cue, Effect
from retro.machine.events import Advice, Enter, Event, Press, Reload, TakeOver
from retro.machine.state import State
from retro.rules.cards import Deal
from retro.ui.game import Games
from retro.ui.input import surfaces
from retro.ui.input.reader import Reader
from retro.ui.input.sample import FULLSCREEN, Hit, Sample, Surface
from retro.ui.shell import help, questions
from retro.ui.shell.window import Command, Confirmed, Import, Request, Window, notice
from retro.ui.video.scenes import Scene

if TYPE_CHECKING:
    from retro.app.commands import Commands


class Launch(NamedTuple):
    game: str | None = None
    deal: Deal | None = None
    rules: str = ""
    overrides: Mapping[str, Any] = {}  # Settings for this run only.
    record: Write | None = None
    tape_player: TapePlayer | None = None  # Only watch this; no play begins until a take-over.
    note: str = ""
    trouble: str = ""  # What was wrong with the link.
    boot: bool = False


class App:
    def __init__(self, games: Games, host: Host, launch: Launch) -> None:
        self.games, self.host, self.note = games, host, launch.note
        self.session = Session(games, host, self._tell, launch.overrides)
        self.reader = Reader(self.surface, host.starts_by_touch)
        self.screens = Screens(host, self.session, self.reader)
        self.jobs = Jobs(host.clock)
        self._presenter = Presenter(host, self.session, self.reader, launch.boot)
        host.on_hide(self.session.save_clock)
        if launch.tape_player:
            self.do(launch.tape_player)
        else:
            self._begin(launch)
        if launch.trouble:
            self._tell("Bad link", launch.trouble)
        self.picture = self._presenter.frame(self.screens, self.note, self.jobs.first)

    def update(self, sample: Sample) -> None:
        session, screens = self.session, self.screens
        if session.recorder and not screens.top:  # The clock stops under a window.
            session.recorder.wait(sample.frames)
        if FULLSCREEN in sample.keys:
            session.next_value("fullscreen")
            sample = sample._replace(keys=())
        for hit in self.reader.read(sample):
            self._hit(hit)
        if session.recorder and not screens.top:
            session.recorder.point(self.reader.pointer)
        self.do(self._presenter.tick(screens.top))
        winnable = session.settings.winnable
        self.do(
            self.jobs.work(session.dealer.restocking(session.state.progress) if winnable else None)
        )
        if news := self.host.poll():
            self.do(Note(news) if isinstance(news, str) else self._commands.open(*news))
        session.tick()
        self.picture = self._presenter.frame(screens, self.note, self.jobs.first)

    def surface(self) -> Surface:
        if self._presenter.scene:
            return surfaces.SCENE
        surface, covered = self.screens.surface(), isinstance(self.screens.top, Window)
        stoppable = self.jobs.stoppable and not covered
        return surfaces.with_stop(surface, self.reader.touch) if stoppable else surface

    def do(self, result: Result) -> None:
        match result:
            case None:
                pass
            case Window():
                self.screens.open(result)
            case TapePlayer():
                self.screens.open_tape_player(result)
                self.note = result.caption
            case Note(text):
                self.note = text
            case Job(note, _, fills):
                self.note = ""
                self.jobs.waiting[note] = result
                if fills:  # Its window opens at once.
                    self.do(next(result.slices))
            case Scene():
                self._presenter.scene = result
            case Command():
                self.do(self._commands.run(result, self.reader.touch))
            case Confirmed(event):
                self._send(event)
            case Press() | Enter() | Advice() | TakeOver() | Reload():
                self.do(self._question(result) or Confirmed(result))
            case _ if isinstance(result, Request):
                if isinstance(result, Import):
                    self.screens.close()
                for each in self._commands.serve(result):
                    self.do(each)
            case _:
                self.do(result())

    @cached_property
    def _commands(self) -> "Commands":
        from retro.app.commands import Commands  # The first picture needs none of them.

        return Commands(self.host, self.session, self.jobs.seconds)

    def _begin(self, launch: Launch) -> None:
        enter = question = None
        if launch.game:
            enter = Enter(launch.game, launch.deal or 1, bool(launch.deal), rules=launch.rules)
            if question := self._question(enter):
                enter = enter._replace(chosen=False)
        effects = self.session.begin(enter, launch.record)
        notices, self.screens.stack = self.screens.stack, []
        self._react(effects)
        self.screens.stack += [question, *notices] if question else notices

    def _question(self, event: Event) -> Window | None:
        completed = self.session.completed(event)
        return questions.before(self.games, self.session.state, completed)

    def _hit(self, hit: Hit) -> None:
        self.note = ""
        if self._presenter.scene:
            self._presenter.end_scene()
        elif hit.target == surfaces.STOP:
            self.jobs.waiting, self.note = {}, "Stopped"
        else:
            if not self.screens.top:
                self._presenter.motion.finale.hurry()
            for result in self.screens.hit(hit):
                self.do(result)
            if not any(isinstance(screen, Window) and screen.live for screen in self.screens.stack):
                self.jobs.stop_filling()

    def _send(self, event: Event) -> None:
        before = self.session.state
        effects = self.session.send(event, self.reader.pointer)
        changed = before.hand and _seat(before) != _seat(self.session.state)
        if changed:  # Work and windows were about a table that is no longer there.
            self.jobs.waiting = {}
        if isinstance(event, Enter | TakeOver) or (changed and not effects):
            self.screens.close()
        self._react(effects)

    def _react(self, effects: tuple[Effect, ...]) -> None:
        self._presenter.react(effects)
        state = self.session.state
        solver = self.games[state.screen].solver if state.hand else None
        self.jobs.unasked = None
        if solver and state.hand and state.hand.running:
            self.jobs.unasked = about(state.checksum(), solver.foresee(state.hand))
        if Cue.HELP in effects:
            words = self.games[state.screen].words
            self.do(help.page(help.pages(words.help(state.table), words.KEYS, self.reader.touch)))
        if Cue.ASK in effects:
            self.do(questions.end_early(self.games, state))

    def _tell(self, title: str, text: str) -> None:
        self.do(notice(title, text))


def _seat(state: State) -> object:
    return state.screen, state.hand and state.hand.rules, state.checksum()
