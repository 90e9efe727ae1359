"""The one owner of the save. Nothing else reads or writes it.

Other copies of the game share the stored save, and it can be damaged, lost or out of reach at any
time. So every use of it begins with a look at what is stored now.
"""

import errno
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from retro.app.records.joining import joined_saves
from retro.app.records.storage import SAVING, Storage
from retro.formats.fields import Malformed, TooNew
from retro.formats.save import SAVE_LIMIT, read_save, write_save
from retro.formats.save_content import Save
from retro.machine.calendar import Day
from retro.machine.state import Games

Tell = Callable[[str, str], None]  # Shows a notice, given its title and its text.

OTHER_HISTORY = "progress-not-in-the-save"  # The name of a kept file.
ANOTHER_COPY = "Another copy of the game has saved since this one did."
READABLE_AGAIN = "Your save can be read again."
BACKUP_IN_USE = "Its backup is in use."
BACKUP_AHEAD = "Your save's backup has more in it than this copy had."
LEFT_UNTOUCHED = "Your save is from a newer version, and is left untouched."
PROGRESS_KEPT = (
    "The save lacks some of what was played here, and not all of it could be joined. "
    "What was here is kept in Hands, under Recordings: choose it there to import it."
)


class Status(Enum):
    UNREAD = auto()  # No save has been read, so play starts from the backup or from nothing.
    SAVED = auto()  # All that this copy knows is stored.
    UNSAVED = auto()  # The storage may lack this copy's changes, or hold another's.
    TOO_NEW = auto()  # The stored save is a newer version's, so nothing is written.


class Stored(NamedTuple):
    """A save, and the text that it was read from or written as."""

    save: Save
    text: str | None  # None for a fresh save, which has never been stored.


class SaveFile:
    def __init__(self, games: Games, storage: Storage, tell: Tell, fresh: Save) -> None:
        """Read the save, or else its backup. No file is changed until `synchronise` is called."""
        self._games = games
        self._storage = storage
        self._tell = tell
        self.status = Status.UNREAD
        self._cause = ANOTHER_COPY  # What to tell the player if other progress is taken up.
        self._base = Stored(fresh, None)  # The save as this copy last read or wrote it.
        self._vanished: set[str] = set()  # Saves that went missing, and are old if they come back.
        self._told = ""  # The latest notice since all was last well.
        with suppress(OSError, Malformed):
            self._base = self._first_reading()
        self._save = self._base.save

    @property
    def last_seen(self) -> Save:
        """The save, with no look at the storage: for what is needed in every frame."""
        return self._save

    @property
    def needs_watching(self) -> bool:
        """Whether `synchronise` should be called now and then, though the player does nothing."""
        needs_retry = self.status in (Status.UNREAD, Status.UNSAVED)
        has_untold_recovery = self._cause in (READABLE_AGAIN, BACKUP_AHEAD)
        lost_save_may_return = bool(self._vanished)
        return needs_retry or has_untold_recovery or lost_save_may_return

    def take_cause(self) -> str:
        """Return the sentence on why the progress was replaced, and reset it to ANOTHER_COPY."""
        cause = self._cause
        self._cause = ANOTHER_COPY
        return cause

    def synchronise(self) -> Save:
        """Bring this copy and the storage into agreement, and return the save as it is then."""
        with self._storage.attempt(SAVING):
            try:
                self._agree_with_storage()
            except TooNew:
                self.status = Status.TOO_NEW
                warning = f"{LEFT_UNTOUCHED} You can play, but nothing will be saved."
                self._tell_once("Newer save", warning)
        return self._save

    def change(self, changed: Callable[[Save], Save]) -> None:
        """Replace the current save with what the function makes of it, and store that."""
        self._save = changed(self.synchronise())
        self.synchronise()  # This stores it.

    def replace(self, save: Save) -> None:
        """Store a whole save, or else raise OSError and change nothing."""
        text = _text_within_limit(save)
        self._storage.write_save(text)
        self._save = save
        self._base = Stored(save, text)

    def _first_reading(self) -> Stored:
        """The stored save or, if that is missing or cannot be used, its backup."""
        try:
            text = self._storage.read_save()
            if text is not None:
                stored = self._parsed(text)
                self.status = Status.SAVED
                return stored
        except TooNew:  # It is a kind of Malformed, but a newer version's file is not damaged.
            raise
        except (OSError, Malformed):
            pass  # `synchronise` will meet the same fault, and tell the player.
        return self._backup() or self._base

    def _agree_with_storage(self) -> None:
        """Make this copy and the storage agree. May raise OSError or TooNew."""
        if self.status is Status.SAVED:
            self.status = Status.UNSAVED  # It stays so if the reading fails.
        text = self._storage.read_save()
        if text is None:
            self._recover_from_loss()
        elif text != self._base.text:
            self._handle_changed_save(text)
        # The steps above may have taken up another save, and so changed the base.
        is_stored = text == self._base.text and self._save == self._base.save
        if not is_stored:
            self.status = Status.UNSAVED  # It stays so if the writing fails.
            self.replace(self._save)
        self.status = Status.SAVED
        self._told = ""  # All is well, so a fault that comes back is told again.

    def _handle_changed_save(self, text: str) -> None:
        """Take up a stored save that this copy did not write, unless it is old or damaged."""
        is_old_save_returned = text in self._vanished
        if is_old_save_returned:
            self._fall_back_on_backup()
            return
        try:
            stored = self._parsed(text)
        except TooNew:  # It is a kind of Malformed, but a newer version's file is not damaged.
            raise
        except Malformed as fault:
            self._recover_from_damage(fault)
        else:
            was_readable = self.status in (Status.SAVED, Status.UNSAVED)
            self._take_up(stored, ANOTHER_COPY if was_readable else READABLE_AGAIN)

    def _recover_from_loss(self) -> None:
        """There is no stored save: go on from the backup, or from what this copy knows."""
        backup_is_in_use = self._fall_back_on_backup()
        if backup_is_in_use:
            self._tell_once("Missing save", f"Your save is missing. {BACKUP_IN_USE}")
        if self._base.text is not None:
            self._vanished.add(self._base.text)  # To know it as old, if it comes back later.

    def _recover_from_damage(self, fault: Malformed) -> None:
        """Set a damaged save aside, and go on from the backup or from what this copy knows."""
        backup_is_in_use = self._fall_back_on_backup()
        sentences = [f"Your save is damaged: {fault}."]
        try:
            new_name = self._storage.set_save_aside()
            sentences.append(f"It is now {new_name}.")
        finally:  # The player is told even if the save cannot be moved.
            if backup_is_in_use:
                sentences.append(BACKUP_IN_USE)
            self._tell_once("Damaged save", " ".join(sentences))

    def _fall_back_on_backup(self) -> bool:
        """Switch to the backup if it has counted more play, or if this copy began with no save.

        Return whether the progress in memory came from the backup, now or at start-up.
        """
        backup = self._backup()
        if backup is None:
            return False
        is_loaded_already = backup.text == self._base.text
        save_was_never_read = self.status is Status.UNREAD
        if is_loaded_already:
            return save_was_never_read  # If it was read, the backup is merely the same as it.
        started_from_nothing = self._base.text is None
        if started_from_nothing or has_counted_more(backup.save, than=self._save):
            self._take_up(backup, BACKUP_AHEAD)
            return True
        return False

    def _take_up(self, stored: Stored, cause: str) -> None:
        """Go on from another save. Play that it lacks is joined to it, or else kept as a file."""
        mine = self._save
        has_unsaved_play = mine.progress.untimed() != self._base.save.progress.untimed()
        save = stored.save
        if has_unsaved_play or has_counted_more(mine, than=save):
            save = joined_saves(save, mine, from_other=())
            if save.progress.untimed() != mine.progress.untimed():
                self._storage.keep(OTHER_HISTORY, _text_within_limit(mine))
                self._tell("Progress kept", PROGRESS_KEPT)
        self._base = stored
        self._save = save
        self._cause = cause

    def _backup(self) -> Stored | None:
        """The backup, unless it is missing or damaged. May raise OSError or TooNew."""
        text = self._storage.read_backup()
        if text is None:
            return None
        try:
            return self._parsed(text)
        except TooNew:  # It is a kind of Malformed, but a newer version's file is not damaged.
            raise
        except Malformed:
            return None

    def _parsed(self, text: str) -> Stored:
        return Stored(read_save(self._games, text), text)

    def _tell_once(self, title: str, text: str) -> None:
        """Show a notice, unless the same one has been shown since all was last well."""
        if text != self._told:
            self._told = text
            self._tell(title, text)


def has_counted_more(save: Save, than: Save) -> bool:
    """Whether the first save has counted a hand, or a daily's play, that the second has not."""
    for game, deals in save.scored.items():
        if set(deals) - set(than.scored.get(game, ())):
            return True
    for game, calendar in save.calendars.items():
        for day, record in calendar.items():
            if record.is_ahead_of(than.calendar(game).get(day, Day())):
                return True
    return False


def _text_within_limit(save: Save) -> str:
    """The save as text. Raise OSError if that is too long for the game to read back."""
    text = write_save(save)
    if len(text) > SAVE_LIMIT:
        raise OSError(errno.EFBIG, "A hand has too many clicks in it to fit in the save")
    return text
