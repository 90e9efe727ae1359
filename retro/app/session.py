"""The live machine, with its recording and its save."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from retro.app.dealer import Dealer
from retro.geometry import Pointer
from retro.host.host import Host
from retro.host.storage import SAVING, Write
from retro.machine.effects import Cue, Effect, Scored, Shown
from retro.machine.state import Enter, Event, Reload, State
from retro.machine.step import waited
from retro.recording.fields import Malformed, TooNew
from retro.recording.format import Header
from retro.recording.recorder import Recorder
from retro.recording.save import Save, read_save, write_save
from retro.shell import questions
from retro.shell.settings import Settings
from retro.shell.window import Window

Tell = Callable[[str, str], None]
CHANGED = (
    "Another copy of the game has saved since this one did. Its progress is on the table now, "
    "and your last click was not played."
)


class Session:
    def __init__(self, host: Host, tell: Tell, overrides: Mapping[str, Any]) -> None:
        """Reads the save, but writes nothing until `begin`. Overrides are settings for this run."""
        self._host, self._storage, self._tell = host, host.storage, tell
        self._overrides = dict(overrides)
        self.save = Save(settings=host.FRESH)
        self.dealer = Dealer(host.random_deal)
        self.recorder: Recorder | None = None
        self._fault: Exception | None = None
        self._frozen = False  # The save on disk is not ours to replace.
        self._copy: Write | None = None
        self._file: Write | None = None
        self._unfiled: list[str] = []  # A play gets its file at its first move.
        self._size = 0
        self._read()

    @property
    def state(self) -> State:
        return self.recorder.state if self.recorder else State(self.save.progress)

    @property
    def settings(self) -> Settings:
        saved = self.save.settings
        return saved._replace(**self._overrides) if self._overrides else saved

    def begin(self, enter: Enter | None, copy: Write | None = None) -> tuple[Effect, ...]:
        """Start the play. `copy` also gets every line, from the first."""
        if self._storage.changed():
            self._read()
        self._settle()
        self._copy = copy
        completed: Any = enter and self._completed(enter)
        effects = self._record(completed)
        if enter:
            self._keep(effects)
        return effects

    def send(self, event: Event, pointer: Pointer | None) -> tuple[Effect, ...]:
        if not self.recorder:
            self.begin(None)
        assert self.recorder
        if self.overtaken():
            return ()
        effects = self.recorder.send(self._completed(event), pointer)
        self._keep(effects)
        hand = self.state.hand
        if hand and not self._file and any(e == Cue.MOVE or isinstance(e, Scored) for e in effects):
            name = f"{self.state.screen}-{hand.deal}"
            self._file = self._storage.new_recording(self._host.stamp(), name)
            self._file("".join(self._unfiled))
        spent = self._file and not self._copy and self._storage.is_spent(self._size)
        if spent and hand and Cue.DEALT in effects and not hand.over:
            self._record(Enter(self.state.screen, hand.deal))
        return effects

    def save_clock(self) -> None:
        """Keep the time since the last press, as the window closes or hides."""
        if self.recorder and (hand := self.state.hand) and hand.running and not self._frozen:
            progress = waited(self.state, self.recorder.waited).progress
            self._storage.write(write_save(self.save._replace(progress=progress)))

    def question(self, event: Event) -> Window | None:
        """What to ask before an event is sent, if anything."""
        chosen = isinstance(event, Enter) and event.chosen
        return questions.before(self.state, self._completed(event) if chosen else event)

    def turn(self, setting: str) -> None:
        value = getattr(self.settings.turned(setting), setting)
        if self.recorder:
            self.overtaken()
        self._overrides.pop(setting, None)
        self.save = self.save._replace(settings=self.save.settings._replace(**{setting: value}))
        if self.recorder:
            self._keep(())

    def overtaken(self) -> bool:
        """Take up the save if another copy has changed the progress in it."""
        assert self.recorder
        if self._frozen or not self._storage.changed():
            return False
        self._overrides["fullscreen"] = self.settings.fullscreen  # Each window has its own.
        self._read()
        self._settle()
        if self.save.progress.untimed() == self.state.progress.untimed():
            return False
        self.recorder.send(Reload(self.save.progress))
        self._tell("Newer progress", CHANGED)
        return True

    def _completed(self, event: Event) -> Event:
        return self.dealer.completed(event, self.state, self.save)

    def _read(self) -> None:
        try:
            self._fault = None
            text = self._storage.read()
            self.save = self.save if text is None else read_save(text)
        except (OSError, Malformed) as fault:
            self._fault = fault

    def _settle(self) -> None:
        """Deal with a save that could not be read."""
        fault, self._fault = self._fault, None
        if isinstance(fault, TooNew):
            self._frozen = True
            text = "Your save is from a newer version, and is left untouched."
            self._tell("Newer save", f"{text} You can play, but nothing will be saved.")
        elif fault:
            with self._storage.attempt(SAVING):
                if isinstance(fault, OSError):
                    raise fault
                self._frozen = True
                text = f"Your save is damaged: {fault}. It is now {self._storage.set_aside()}."
                self._frozen = False
                with suppress(OSError, Malformed):
                    if not self.recorder:  # A play under way knows better than the backup.
                        self.save = read_save(self._storage.backup() or "")
                        text += " Its backup is in use."
                self._tell("Damaged save", text)

    def _keep(self, effects: tuple[Effect, ...]) -> None:
        def adding(
            deals: Mapping[str, tuple[int, ...]], kind: type[Scored | Shown]
        ) -> Mapping[str, tuple[int, ...]]:
            game = self.state.screen
            new = [e.deal for e in effects if isinstance(e, kind) and e.deal not in deals[game]]
            return {**deals, game: (*deals[game], *new)} if new else deals

        _, settings, scored, shown = self.save
        self.save = Save(
            self.state.progress, settings, adding(scored, Scored), adding(shown, Shown)
        )
        if not self._frozen:
            self._storage.write(write_save(self.save))

    def _record(self, enter: Enter | None) -> tuple[Effect, ...]:
        self._file, self._unfiled, self._size = None, [], 0
        self.recorder = Recorder(Header(self.save.progress, enter), self._write)
        return self.recorder.opening

    def _write(self, line: str) -> None:
        self._size += len(line)
        (self._file or self._unfiled.append)(line)
        if self._copy:
            self._copy(line)
