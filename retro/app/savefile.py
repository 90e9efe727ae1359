"""The save: reading it, coping with a bad one, and keeping it up to date."""

from collections.abc import Callable
from contextlib import suppress

from retro.app.storage import SAVING, Storage
from retro.formats.fields import Malformed, TooNew
from retro.formats.save import Deals, Save, read_save, write_save
from retro.machine.effects import Effect, Scored, Shown
from retro.machine.state import Games, State

Tell = Callable[[str, str], None]


class SaveFile:
    def __init__(self, games: Games, storage: Storage, tell: Tell, fresh: Save) -> None:
        """Reads the save, but changes no file until `refresh`."""
        self._games, self._storage, self._tell, self.save = games, storage, tell, fresh
        self._fault: Exception | None = None
        self._frozen = False  # The save on disk is not ours to replace.
        self._read()

    def refresh(self, starting: bool) -> bool:
        """Take up what another copy has saved, and say whether there was any."""
        if changed := not self._frozen and self._storage.changed():
            self._read()
        if self._fault:
            self._cope(self._fault, starting)
            self._fault = None
        return changed

    def write(self, state: State, effects: tuple[Effect, ...]) -> None:
        def adding(deals: Deals, kind: type[Scored | Shown]) -> Deals:
            old = deals.get(state.screen, ())
            named = [effect.deal for effect in effects if isinstance(effect, kind)]
            new = [deal for deal in named if isinstance(deal, int) and deal not in old]
            return {**deals, state.screen: (*old, *new)} if new else deals

        _, settings, scored, shown = self.save
        self.save = Save(state.progress, settings, adding(scored, Scored), adding(shown, Shown))
        if not self._frozen:
            self._storage.write(write_save(self.save))

    def _read(self) -> None:
        try:
            self._fault = None
            text = self._storage.read()
            self.save = self.save if text is None else read_save(self._games, text)
        except (OSError, Malformed) as fault:
            self._fault = fault

    def _cope(self, fault: Exception, starting: bool) -> None:
        if isinstance(fault, TooNew):
            self._frozen = True
            text = "Your save is from a newer version, and is left untouched."
            self._tell("Newer save", f"{text} You can play, but nothing will be saved.")
            return
        with self._storage.attempt(SAVING):
            if isinstance(fault, OSError):
                raise fault
            self._frozen = True
            text = f"Your save is damaged: {fault}. It is now {self._storage.set_aside()}."
            self._frozen = False
            with suppress(OSError, Malformed):
                if starting:  # A play under way knows better than the backup.
                    self.save = read_save(self._games, self._storage.backup() or "")
                    self._storage.write(write_save(self.save))
                    text += " Its backup is in use."
            self._tell("Damaged save", text)
