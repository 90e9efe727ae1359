"""The live machine: every event goes through here, to its recording and its save."""

from collections.abc import Mapping
from typing import Any

from retro.app.dealer import Dealer
from retro.app.host import Host
from retro.app.savefile import SaveFile, Tell
from retro.app.storage import Write
from retro.formats.recorder import Recorder
from retro.formats.recording import Header
from retro.formats.save import Save
from retro.formats.settings import Settings
from retro.geometry import Pointer
from retro.machine.effects import Cue, Effect, Scored
from retro.machine.events import Advice, Enter, Event, Reload
from retro.machine.state import Progress, State
from retro.machine.step import waited
from retro.ui.game import Games

CHANGED = (
    "Another copy of the game has saved since this one did. Its progress is on the table now, "
    "and your last click was not played."
)


class Session:
    def __init__(self, games: Games, host: Host, tell: Tell, overrides: Mapping[str, Any]) -> None:
        """Writes nothing until `begin`. Overrides are settings for this run."""
        self.games, self._host, self._tell, self._overrides = games, host, tell, dict(overrides)
        self.file = SaveFile(games, host.storage, tell, Save(Progress.fresh(games), host.FRESH))
        self.dealer = Dealer(games, host.random_deal)
        self.recorder: Recorder | None = None
        self._copy: Write | None = None
        self._play: Write | None = None
        self._unfiled: list[str] = []  # A play gets its file at its first move.
        self._size = 0

    @property
    def state(self) -> State:
        return self.recorder.state if self.recorder else State(self.file.save.progress)

    @property
    def settings(self) -> Settings:
        saved = self.file.save.settings
        return saved._replace(**self._overrides) if self._overrides else saved

    def completed(self, event: Event) -> Any:
        return self.dealer.completed(event, self.state, self.file.save)

    def begin(self, enter: Enter | None, copy: Write | None = None) -> tuple[Effect, ...]:
        """Start the play. `copy` also gets every line, from the first."""
        self.file.refresh(starting=True)
        self._copy = copy
        effects = self._record(enter and self.completed(enter))
        if self.state.progress != self.file.save.progress:
            self._save(effects)
        return effects

    def send(self, event: Event, pointer: Pointer | None) -> tuple[Effect, ...]:
        if not self.recorder:
            self.begin(None)
        # Advice names its own position, so newer progress need not stop it.
        if not self.recorder or (self._take_up_newer_progress() and not isinstance(event, Advice)):
            return ()
        effects = self.recorder.send(self.completed(event), pointer)
        self._save(effects)
        hand, game, storage = self.state.hand, self.state.screen, self._host.storage
        if hand and not self._play and any(e == Cue.MOVE or isinstance(e, Scored) for e in effects):
            self._play = storage.new_recording(self._host.stamp(), f"{game}-{hand.number}")
            self._play("".join(self._unfiled))
        spent = self._play and not self._copy and storage.is_spent(self._size)
        if spent and hand and Cue.DEALT in effects and not hand.over:
            self._record(Enter(game, hand.deal, rules=hand.rules))
        return effects

    def save_clock(self) -> None:
        """Keep the time since the last press, as the window closes or hides."""
        if self.recorder and (hand := self.state.hand) and hand.running:
            self.file.write(waited(self.state, self.recorder.waited), ())

    def take_up(self, save: Save) -> None:
        """Imported progress. The settings stay, and what the solver has shown stays shown."""
        self.file.refresh(starting=False)
        here = self.file.save
        shown = {g: tuple({*here.shown.get(g, ()), *save.shown.get(g, ())}) for g in self.games}
        self.file.save = save._replace(settings=here.settings, shown=shown)
        if self.recorder:
            self.recorder.send(Reload(save.progress))
        self._save(())

    def next_value(self, setting: str) -> None:
        value = self.settings.next_value(setting)
        self._take_up_newer_progress()
        self._overrides.pop(setting, None)
        save = self.file.save
        self.file.save = save._replace(settings=save.settings._replace(**{setting: value}))
        if self.recorder:
            self._save(())

    def _take_up_newer_progress(self) -> bool:
        fullscreen = self.settings.fullscreen
        if not self.recorder or not self.file.refresh(starting=False):
            return False
        self._overrides["fullscreen"] = fullscreen  # Each window has its own.
        if self.file.save.progress.untimed() == self.state.progress.untimed():
            return False
        self.recorder.send(Reload(self.file.save.progress))
        self._tell("Newer progress", CHANGED)
        return True

    def _save(self, effects: tuple[Effect, ...]) -> None:
        if Cue.DEALT in effects:
            self.dealer.dealt(self.state.table.shown.deal)
        self.file.write(self.state, effects)

    def _record(self, enter: Enter | None) -> tuple[Effect, ...]:
        self._play, self._unfiled, self._size = None, [], 0
        self.recorder = Recorder(self.games, Header(self.file.save.progress, enter), self._write)
        return self.recorder.opening

    def _write(self, line: str) -> None:
        self._size += len(line)
        (self._play or self._unfiled.append)(line)
        if self._copy:
            self._copy(line)
