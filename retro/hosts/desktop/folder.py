"""Storage in the user's data folder."""

import glob
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

from platformdirs import user_data_path

from retro.app.storage import KEPT_PLAYS, RECORDING, SAVING, Storage, Write
from retro.formats.player import file_lines
from retro.formats.plays import latest_first, next_name
from retro.formats.recording import FILE_LIMIT
from retro.formats.save import SAVE_LIMIT
from retro.hosts.desktop.files import Appender, create, replacing


def data_folder() -> Path:
    chosen = os.environ.get("RETRO_DATA")
    return Path(chosen or user_data_path("retro-solitaire", appauthor=False)).absolute()


class Folder(Storage):
    def __init__(self, games: Iterable[str], root: Path) -> None:
        super().__init__(games)
        self._root, self._save, self._backup = root, root / "save.json", root / "save-backup.json"
        self._known: bytes | None = None  # What this copy last read or wrote.
        self._latest: bytes | None = None  # What it last tried to write.
        self._outgrown: set[bytes] = set()  # Saves that vanished, and may come back.
        self._refused = False
        self._appenders: dict[str, Appender] = {}
        self._backing_up: Thread | None = None

    def read(self) -> str | None:
        self._latest = None
        self._known = _contents(self._save)
        return _text(self._known)

    def write(self, text: str) -> None:
        self._latest = text.encode()
        self._store(self._latest)

    def changed(self) -> bool:
        with suppress(OSError):
            return self._is_foreign(_contents(self._save))
        return False

    def set_aside(self) -> str:
        save = self._save.resolve()
        with create(save.with_name("save-damaged.json")) as file:
            aside = Path(str(file.name))
        save.replace(aside)
        self._known = None
        return aside.name

    def backup(self) -> str | None:
        return _text(_contents(self._backup))

    def new_recording(self, stamp: str, hand: str) -> Write:
        plays = self._plays_made()
        drafts = _last_written_first(self._root.glob("save*.tmp"))  # Left by a kill.
        for old in [*map(self._play_path, plays[KEPT_PLAYS - 1 :]), *drafts[3:]]:
            with suppress(OSError):  # Another copy may have it open.
                old.unlink()
        return self.watched(Appender(self._play_path(next_name(plays, stamp, hand))))

    def watched(self, appender: Appender, task: str = RECORDING) -> Write:
        """Its failures become news, and are tried again."""
        self._appenders[task] = appender
        return partial(self._append, task)

    def is_spent(self, size: int) -> bool:
        return size > FILE_LIMIT // 2

    def keep(self, name: str, text: str) -> str:
        return self.put("hands", f"{name}.jsonl", text.encode())

    def put(self, folder: str, name: str, data: bytes) -> str:
        """A new file, whole or not at all, unless it is there already."""
        for path in (self._root / folder).glob(f"{glob.escape(Path(name).stem)}*"):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return str(path)
        (self._root / folder).mkdir(parents=True, exist_ok=True)
        with create(self._root / folder / name) as file:
            path = Path(str(file.name))
        try:
            path.write_bytes(data)
        except OSError:
            path.unlink()
            raise
        return str(path)

    def recordings(self) -> list[str]:
        files = [*self._root.glob("plays/*.jsonl"), *self._root.glob("hands/*.jsonl")]
        return [path.stem for path in _last_written_first(files)]

    def lines(self, name: str) -> Iterable[str]:
        play = self._play_path(name)
        return file_lines(play if play.exists() else self._root / "hands" / play.name)

    def latest_play(self) -> Path | None:
        return next(map(self._play_path, self._plays_made()), None)

    def flush(self) -> None:
        for task, appender in self._appenders.items():
            if appender.waiting:
                self._append(task, "")
        if self._latest and (self._latest != self._known or self._outgrown):
            self._store(self._latest)

    def close(self) -> None:
        self.flush()
        if self._backing_up:
            self._backing_up.join()

    def _append(self, task: str, text: str) -> None:
        with self.attempt(task):
            self._appenders[task].write(text)

    def _play_path(self, name: str) -> Path:
        return self._root / "plays" / f"{name}.jsonl"

    def _plays_made(self) -> list[str]:
        with suppress(OSError):
            return latest_first(
                self._games, (path.stem for path in self._root.glob("plays/*.jsonl"))
            )
        return []

    def _is_foreign(self, found: bytes | None) -> bool:
        if found is None and self._known:
            self._outgrown.add(self._known)
        return found not in (None, self._known, *self._outgrown)

    def _store(self, data: bytes) -> None:
        """Done within the frame, since no thread gets a turn while the window is minimised."""
        with self.attempt(SAVING):
            found = _contents(self._save)
            if found == data or self._is_foreign(found):
                return
            try:
                self._root.mkdir(parents=True, exist_ok=True)
                with replacing(self._save) as file:
                    file.write(data)
            except PermissionError:  # Windows refuses while a virus scanner has the file open.
                if self._refused:
                    raise
                self._refused = True
                return
            self._known, self._refused = data, False
            if not (self._backing_up and self._backing_up.is_alive()):
                self._backing_up = Thread(target=self._back_up, args=(data,))
                self._backing_up.start()

    def _back_up(self, data: bytes) -> None:
        """Against a power cut. Waiting for the disk can take several frames."""
        with suppress(OSError), replacing(self._backup) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


def _contents(path: Path) -> bytes | None:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, SAVE_LIMIT) + 1)
    return None


def _text(data: bytes | None) -> str | None:
    return None if data is None else data.decode("utf-8-sig", "replace")


def _last_written_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    for path in paths:
        with suppress(OSError):  # Another copy may have just pruned it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
