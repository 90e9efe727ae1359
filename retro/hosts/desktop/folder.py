"""Storage in the user's data folder."""

import errno
import glob
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from platformdirs import user_data_path

from retro.app.records.storage import RECORDING, Storage, Write
from retro.formats.recording import FILE_LIMIT
from retro.formats.save import SAVE_LIMIT
from retro.formats.sitting_names import STAMP
from retro.formats.text import decoded, file_lines
from retro.hosts.desktop.files import Appender, claim_name, replacing

SPARED_DRAFTS = 3  # How many of the newest half-written saves are not deleted.


def data_folder() -> Path:
    """The folder that RETRO_DATA names, or else the system's usual one."""
    chosen = os.environ.get("RETRO_DATA")
    if chosen:
        return Path(chosen).absolute()
    return user_data_path("retro-solitaire", appauthor=False).absolute()


class Due(NamedTuple):
    """A save that is yet to be backed up."""

    text: str
    version: tuple[int, int, int]  # Of its file, as `_version` gives it.


class Backup:
    """A copy of the save that is forced onto the disk, against a power cut.

    Waiting for the disk can take several frames, so a thread does it. Windows refuses to replace
    a file that is open, so the thread never opens the save, and `read` waits for the thread.
    """

    def __init__(self, save: Path, path: Path) -> None:
        self._save = save
        self._path = path
        self._due: Due | None = None
        self._done: Due | None = None
        self._thread: Thread | None = None

    def read(self) -> str | None:
        self._wait()
        return _read_text(self._path)

    def follow(self, text: str) -> None:
        """Back up the save that has just been written."""
        with suppress(OSError):
            self._due = Due(text, _version(self._save))
        self.start()

    def start(self) -> None:
        """Start to copy the save that is due, unless an earlier one is still being copied."""
        is_busy = self._thread and self._thread.is_alive()
        if self._due is not self._done and not is_busy:
            self._thread = Thread(target=self._write, args=(self._due,))
            self._thread.start()

    def finish(self) -> None:
        """Wait until the backup is up to date."""
        self._wait()
        if self._due and self._due is not self._done:
            self._write(self._due)

    def _wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _write(self, due: Due) -> None:
        """Write the backup and force it onto the disk. After a denial it stays due."""
        try:
            # If the save has changed, this text might overwrite a newer backup.
            if _version(self._save) == due.version:
                with replacing(self._path) as file:
                    file.write(due.text.encode())
                    file.flush()
                    os.fsync(file.fileno())
        except PermissionError:
            return
        except OSError:
            pass
        self._done = due


def _version(path: Path) -> tuple[int, int, int]:
    """What tells one writing of a file from another, without opening it."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


class Folder(Storage):
    def __init__(self, games: Iterable[str], root: Path) -> None:
        super().__init__(games)
        self._root = root
        self._save = root / "save.json"
        self._backup = Backup(save=self._save, path=root / "save-backup.json")
        self._denied_in: set[Path] = set()  # The folders where the last write was denied.
        self._appenders: dict[str, Appender] = {}  # By the warning to give if one fails.

    def read_save(self) -> str | None:
        return _read_text(self._save)

    def read_backup(self) -> str | None:
        return self._backup.read()

    def write_save(self, text: str) -> None:
        """Write the save before returning, and start its backup in the background."""
        self._replace(self._save, text)  # Not in a thread: those stall in a minimised window.
        self._backup.follow(text)

    def _replace(self, path: Path, text: str) -> None:
        """Replace a file whole.

        Windows denies permission while another copy or a virus scanner has the file open. So a
        denial raises BlockingIOError, which means "try again later", and only a repeated one is
        passed on.
        """
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(text.encode())
        except PermissionError:
            if path.parent in self._denied_in:
                raise
            self._denied_in.add(path.parent)
            raise BlockingIOError(errno.EAGAIN, "Another program has the file open") from None
        self._denied_in.discard(path.parent)

    def set_save_aside(self) -> str:
        """Rename a damaged save, so that nothing writes over it, and return its new name."""
        save = self._save.resolve()
        aside = claim_name(save.with_name("save-damaged.json"))  # An empty file holds the name.
        try:
            save.replace(aside)
        except OSError:
            aside.unlink()  # It is still that empty file.
            raise
        return aside.name

    def sitting_names(self) -> list[str]:
        return _stems(self._root / "plays", ".jsonl")

    def start_sitting(self, name: str) -> Write:
        self._clear_old_drafts()
        return self.reporting_writer(Appender(self._sitting_path(name)), RECORDING)

    def delete_sitting(self, name: str) -> None:
        self._sitting_path(name).unlink()

    def latest_sitting(self) -> Path | None:
        names = self.sittings()
        return self._sitting_path(names[0]) if names else None

    def reporting_writer(self, appender: Appender, warning: str) -> Write:
        """Return a function that appends to a file, and gives the player the warning if it fails.

        The appender is remembered, so that `flush` can try a failed write again.
        """
        self._appenders[warning] = appender
        return partial(self._append, warning)

    def is_full(self, size: int) -> bool:
        """Whether a sitting of this size should go on in a new file."""
        return size > FILE_LIMIT // 2  # Half, since a sitting can only be cut at the next deal.

    def keep(self, name: str, text: str) -> str:
        return self.put("hands", f"{name}.jsonl", text.encode())

    def put(self, subfolder: str, name: str, data: bytes) -> str:
        """Write a file, numbering its name if that is taken, and return its path.

        If a file whose name starts the same holds the same data, return that one's path instead.
        """
        folder = self._root / subfolder
        for path in folder.glob(f"{glob.escape(Path(name).stem)}*"):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return str(path)
        folder.mkdir(parents=True, exist_ok=True)
        path = claim_name(folder / name)
        try:
            path.write_bytes(data)
        except OSError:
            path.unlink()
            raise
        return str(path)

    def kept_names(self) -> list[str]:
        return _stems(self._root / "hands", ".jsonl")

    def time_kept(self, name: str) -> str:
        return time.strftime(STAMP, time.localtime(self._kept_path(name).stat().st_mtime))

    def recordings(self) -> list[str]:
        files = [*self._root.glob("plays/*.jsonl"), *self._root.glob("hands/*.jsonl")]
        return [path.stem for path in _last_written_first(files)]

    def lines(self, name: str) -> Iterable[str]:
        sitting = self._sitting_path(name)
        return file_lines(sitting if sitting.exists() else self._kept_path(name))

    def entry_names(self) -> list[str]:
        return _stems(self._root / "list", ".json")

    def read_entry(self, name: str) -> str | None:
        return _read_text(self._entry_path(name))

    def write_entry(self, name: str, text: str) -> None:
        self._replace(self._entry_path(name), text)

    def delete_entry(self, name: str) -> None:
        self._entry_path(name).unlink(missing_ok=True)

    def flush(self) -> None:
        """Try each failed append again, and start the backup if one is due."""
        for warning, appender in self._appenders.items():
            if appender.waiting:
                self._append(warning, text="")  # Adds nothing, but writes what is waiting.
        self._backup.start()

    def close(self) -> None:
        """Store whatever is waiting, and wait for the backup."""
        self.flush()
        self._backup.finish()

    def _append(self, warning: str, text: str) -> None:
        """Write to the appender that was given this warning, and warn the player if that fails."""
        with self.attempt(warning):
            self._appenders[warning].write(text)

    def _sitting_path(self, name: str) -> Path:
        return self._root / "plays" / f"{name}.jsonl"

    def _kept_path(self, name: str) -> Path:
        return self._root / "hands" / f"{name}.jsonl"

    def _entry_path(self, name: str) -> Path:
        return self._root / "list" / f"{name}.json"

    def _clear_old_drafts(self) -> None:
        """Delete the half-written saves that were left when the game was killed."""
        with suppress(OSError):
            drafts = _last_written_first(self._root.glob("save*.tmp"))
            for draft in drafts[SPARED_DRAFTS:]:  # A running game may be writing the newest.
                draft.unlink()


def _stems(folder: Path, suffix: str) -> list[str]:
    """The names in the folder that end in this suffix, with it cut off. Empty with no folder."""
    try:
        names = os.listdir(folder)
    except FileNotFoundError:
        return []
    return [name.removesuffix(suffix) for name in names if name.endswith(suffix)]


def _read_text(path: Path) -> str | None:
    """A file's text, or None if it is missing.

    At most SAVE_LIMIT + 1 bytes are read, which is enough to show that a file is too long.
    """
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # `read(n)` allocates n bytes, so ask for little when the file is small.
            data = file.read(min(size, SAVE_LIMIT) + 1)
    except FileNotFoundError:
        return None
    return decoded(data)


def _last_written_first(paths: Iterable[Path]) -> list[Path]:
    written = {}
    for path in paths:
        with suppress(OSError):  # Another running game may have just deleted it.
            written[path] = path.stat().st_mtime_ns
    return sorted(written, key=lambda path: (written[path], path), reverse=True)
