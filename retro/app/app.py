"""One frame of the game: input in, work done, a picture out."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from retro.app import hits
from retro.app.context import Context
from retro.app.endings import Endings
from retro.app.handlers import hints, opening, serve, sharing
from retro.app.host import Host
from retro.app.records.storage import Write
from retro.formats.tape_player import TapePlayer
from retro.machine.events import Enter
from retro.machine.placing import Wish
from retro.machine.state import State
from retro.phrases import worded
from retro.rules.cards import Deal
from retro.ui.game import Games
from retro.ui.input import surfaces
from retro.ui.input.reader import Reader
from retro.ui.input.sample import FULLSCREEN, Sample, Surface
from retro.ui.shell import daily
from retro.ui.shell.window import Window
from retro.ui.video.scenes import BOOT, Scene
from retro.ui.video.study import StudyScreen


class Launch(NamedTuple):
    """What the command line or the link asks the program to start with."""

    game: str | None = None
    deal: Deal | date | None = None
    rules: str = ""
    overrides: Mapping[str, object] = {}  # Settings for this run only.
    record: Write | None = None
    tape_player: TapePlayer | None = None  # Only watch this; no sitting begins until a take-over.
    note: str = ""
    trouble: str = ""  # What was wrong with the link.
    boot: bool = False
    is_reload: bool = False  # Then the game comes back as it was, whatever the date.
    challenge: tuple[str, Iterable[str]] | None = None  # A file's name and lines.

    @property
    def entry(self) -> Enter | Wish | None:
        """The event that starts play: a wish for a deal, a visit to a game, or else None."""
        if not self.game:
            return None
        if self.deal:
            return Wish(self.game, self.deal, self.rules)
        return Enter(self.game, chosen=False, rules=self.rules)


class App:
    def __init__(self, games: Games, host: Host, launch: Launch) -> None:
        self.reader = Reader(self.surface, host.starts_by_touch)
        self.context = Context(games, host, self.reader, launch.overrides)
        self._today = host.today()
        self._surface = surfaces.SCENE
        self._surface_sources: tuple[object, State | None] = (None, None)
        self._endings = Endings(self.context)
        self._followed = self.context.state
        host.on_hide(self.context.session.put_away)
        self._begin(launch)
        self._follow_the_state()
        self._compose()

    def _begin(self, launch: Launch) -> None:
        """Go where the launch asks: to the tape player, a table, or the launcher."""
        context = self.context
        context.note = launch.note
        if launch.boot:
            context.presenter.scene = Scene(BOOT)
        if launch.tape_player:
            context.watch(launch.tape_player)
        else:
            self._begin_play(launch)
        if launch.challenge:
            opening.open_file(context, *launch.challenge)
        if launch.trouble:
            context.tell("Bad link", launch.trouble)

    def _begin_play(self, launch: Launch) -> None:
        context = self.context
        entry = launch.entry
        left = context.session.file.last_seen.progress.tables.get(launch.game or "")
        if left and launch.is_reload and isinstance(entry, Enter):
            entry = replace(entry, place=left.place)
        context.react(context.session.begin(entry, launch.record))
        why = daily.why_practice(entry, context.state, self._today)
        if left and isinstance(entry, Enter):
            why = daily.of_another_day(left, context.state.table, self._today)
        context.note = why or context.note

    def update(self, sample: Sample) -> None:
        """Run one frame, and leave what there is to paint in `picture`."""
        context = self.context
        self._read(sample)
        self._follow_the_state()
        self._run_presenter()
        spare_time_job = (
            context.host.spare_work() or context.costs.work() or context.session.restocking()
        )
        context.jobs.work(spare_time_job)
        self._hear_host()
        context.session.tick()
        self._refresh_on_new_day()
        self._compose()

    def surface(self) -> Surface:
        """What can be pressed now. While the player waits for a job, that includes STOP.

        The surface is built again only when the top screen or the state has changed.
        """
        context = self.context
        if context.presenter.scene:
            return surfaces.SCENE
        top = context.screens.top
        last_top, last_state = self._surface_sources
        state = top.study.state if isinstance(top, StudyScreen) else context.state
        has_changed = top is not last_top or state is not last_state
        if has_changed:
            self._surface = self._new_surface()._replace(one_tap=context.session.settings.one_tap)
            self._surface_sources = top, state
        if context.jobs.note and not isinstance(top, Window):
            return surfaces.with_stop(self._surface, self.reader.touch)
        return self._surface

    def _new_surface(self) -> Surface:
        """The surface of the top screen, or else of the table or launcher."""
        context = self.context
        top = context.screens.top
        if isinstance(top, Window):
            return surfaces.of_window(top)
        if isinstance(top, StudyScreen):
            return surfaces.of_study(top.study)
        if top:
            return surfaces.of_tape_player(top.controls())
        return surfaces.of_state(context.games, context.state, context.host.can_exit)

    def _read(self, sample: Sample) -> None:
        """Carry out a frame's input. Record its time and pointer unless the table is covered."""
        session = self.context.session
        screens = self.context.screens
        if session.recorder and not screens.top:
            session.recorder.wait(sample.frames)
        if FULLSCREEN in sample.keys:
            session.next_value("fullscreen")
            sample = sample._replace(keys=())  # So that it does not also act as a key press.
        for hit in self.reader.read(sample):
            hits.answer(self.context, hit)
        if session.recorder and not screens.top:
            session.recorder.point(self.reader.pointer)

    def _follow_the_state(self) -> None:
        """Start whatever a new state calls for."""
        before = self._followed
        self._followed = self.context.state
        if self._followed is not before:
            self._endings.follow(before)
            hints.look_for_a_finish(self.context)

    def _run_presenter(self) -> None:
        """Advance the tape if one is on top, and open the end-of-hand window when it is due."""
        context = self.context
        top = context.screens.top
        caption_has_expired = context.presenter.play_tape(top)
        if caption_has_expired:
            context.note = ""
        if not top and context.presenter.ending_is_due():
            self._endings.open_window()

    def _hear_host(self) -> None:
        """Show the host's note, or open the file that it has been handed."""
        news = self.context.host.poll()
        if isinstance(news, tuple):
            name, lines = news
            opening.open_file(self.context, name, lines)
        elif news:
            sharing.show_news(self.context, news)

    def _refresh_on_new_day(self) -> None:
        """When the date changes, make anew any open window that shows it."""
        today = self.context.host.today()
        if today == self._today:
            return
        self._today = today
        for window in self.context.screens.windows:
            request_to_reopen = window.on_new_day  # Only a window that shows the date has one.
            if request_to_reopen:
                self.context.screens.close(window)
                serve.do(self.context, request_to_reopen)

    def _compose(self) -> None:
        """Advance the animation and set `picture`, with any window worded for touch or mouse."""
        context = self.context
        top = context.screens.top
        study_or_tape = context.screens.study or context.screens.projector
        is_displaced = study_or_tape or context.jobs.note or context.state.refused
        note = context.note or ("" if is_displaced else self._endings.caption)
        picture = context.presenter.frame(study_or_tape, note, context.jobs.note)
        if isinstance(top, Window):
            text = worded(top.text, self.reader.touch)
            picture = picture._replace(window=top._replace(text=text))
        self.picture = picture
