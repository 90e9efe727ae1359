"""Storage in the user's data folder."""

import atexit
import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from platformdirs import user_data_path

from retro.host.files import create, fill
from retro.host.storage import KEPT_PLAYS, Storage, Write
from retro.recording.format import FILE_LIMIT
from retro.recording.player import file_lines
from retro.recording.save import SAVE_LIMIT

TRIES = 8
WRITER_TURN = 0.0005  # Seconds a frame.


def data_folder() -> Path:
    chosen = os.environ.get("RETRO_DATA")
    return Path(chosen or user_data_path("retro-solitaire", appauthor=False)).absolute()


class Folder(Storage):
    REEL = FILE_LIMIT // 2

    def __init__(self, root: Path) -> None:
        super().__init__()
        self._save, self._plays, self._hands = root / "save.json", root / "plays", root / "hands"
        self._known: bytes | None = None
        self._waiting: bytes | None = None  # The next save to write; a newer one replaces it.
        self._unsaved: bytes | None = None  # After a failure, for one more try on the way out.
        self._writer: threading.Thread | None = None
        self._lock = threading.Lock()
        atexit.register(self.close)

    def read(self) -> str | None:
        with self._lock:
            self._waiting = self._unsaved = None
            self._known = self._on_disk()
            return None if self._known is None else self._known.decode("utf-8-sig", "replace")

    def write(self, text: str) -> None:
        with self._lock:
            self._waiting = text.encode()
            if not self._writer:
                self._writer = threading.Thread(target=self._write_waiting)
                self._writer.start()

    def changed(self) -> bool:
        with self._lock, suppress(OSError):
            return self._on_disk() != self._known
        return False

    def set_aside(self) -> str:
        with create(self._save.with_name("save-damaged.json")) as file:
            aside = Path(str(file.name))
        self._save.replace(aside)
        self._known = None
        return aside.name

    def new_recording(self, name: str) -> Write:
        try:
            self._plays.mkdir(parents=True, exist_ok=True)
            write = self.appender(create(self._plays / f"{name}.jsonl"))
        except OSError as error:
            self.fail(error)
            return lambda line: None
        drafts = _latest_first(self._save.parent.glob("save.*.tmp"))  # Left by a kill.
        for old in self._plays_made()[KEPT_PLAYS:] + drafts[3:]:
            with suppress(OSError):  # Another copy may have it open.
                old.unlink()
        return write

    def appender(self, file: FileIO) -> Write:
        """After a failure nothing more is added, so the recording has no hole in it."""

        def append(text: str) -> None:
            if not file.closed:
                try:
                    fill(file, text)
                except OSError as error:
                    file.close()
                    self.fail(error)

        return append

    def keep(self, name: str, text: str) -> str:
        self._hands.mkdir(parents=True, exist_ok=True)
        with create(self._hands / f"{name}.jsonl") as file:
            fill(file, text)
        return str(file.name)

    def recordings(self) -> list[str]:
        files = [*self._plays.glob("*.jsonl"), *self._hands.glob("*.jsonl")]
        return [path.stem for path in _latest_first(files)]

    def lines(self, name: str) -> Iterable[str]:
        play = self._plays / f"{name}.jsonl"
        return file_lines(play if play.exists() else self._hands / play.name)

    def latest_play(self) -> Path | None:
        return next(iter(self._plays_made()), None)

    def news(self) -> str:
        # Pyxel holds the interpreter's lock between frames, so the writer runs only when let.
        if writer := self._writer:
            writer.join(WRITER_TURN)
        return super().news()

    def flush(self) -> None:
        if writer := self._writer:
            writer.join()

    def close(self) -> None:
        self.flush()
        if self._unsaved:
            self.write(self._unsaved.decode())
            self.flush()

    def _plays_made(self) -> list[Path]:
        """Only files that the game named: one that the player renames is theirs to keep."""
        return _latest_first(self._plays.glob("[0-9][0-9][0-9][0-9]-??-??-??????-*.jsonl"))

    def _on_disk(self) -> bytes | None:
        with suppress(FileNotFoundError), self._save.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, SAVE_LIMIT) + 1)
        return None

    def _write_waiting(self) -> None:
        while True:
            with self._lock:
                data, known, self._waiting = self._waiting, self._known, None
                if data is None:
                    self._writer = None
                    return
            try:
                self._unsaved = None
                if data != known:
                    self._replace_patiently(data, known)
            except OSError as error:
                self._unsaved = data
                self.fail(error)

    def _replace_patiently(self, data: bytes, known: bytes | None) -> None:
        """Windows refuses for as long as a virus scanner, or another copy, has the save open."""
        for _ in range(TRIES - 1):
            with suppress(PermissionError):
                return self._replace(data, known)
            time.sleep(0.05)
        return self._replace(data, known)

    def _replace(self, data: bytes, known: bytes | None) -> None:
        self._save.parent.mkdir(parents=True, exist_ok=True)
        draft = self._save.with_name(f"save.{os.getpid()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with self._lock:
                if self._on_disk() == known == self._known:
                    draft.replace(self._save)
                    self._known = data
        finally:
            draft.unlink(missing_ok=True)


def _latest_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    for path in paths:
        with suppress(OSError):  # Another copy may have just pruned it.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
