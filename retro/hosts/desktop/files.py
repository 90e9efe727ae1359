"""Writing files without harming what is there."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from retro.app.storage import numbered


def create(path: Path) -> FileIO:
    """A new, unbuffered file: this one or, if it exists, a numbered sibling."""
    stems = numbered(path.stem)
    while True:
        with suppress(FileExistsError):
            return FileIO(path.with_name(next(stems) + path.suffix), "x+")


def claim_name(path: Path) -> Path:
    """Make an empty file at this path or, if that is taken, at a numbered one. Return its path."""
    with create(path) as file:
        return Path(str(file.name))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the path's place once it is whole. A link is followed, and stays one."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
        with suppress(OSError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def output(path: Path, kind: str, is_ours: Callable[[Path], bool]) -> Iterator[BinaryIO]:
    """A command's output, which may replace only an earlier output of its own kind."""
    if path.is_file() and path.stat().st_size and not is_ours(path):
        raise OSError(errno.EEXIST, f"it is not {kind}, so it is left as it is", str(path))
    pipe = path.exists() and not path.is_file()
    with path.open("wb") if pipe else replacing(path) as file:
        yield file


class Appender:
    """A file that grows with no hole in it: what the disk refuses waits for the next write."""

    def __init__(self, path: Path, file: FileIO | None = None) -> None:
        self.path, self._file = path, file
        self.waiting = bytearray()

    def write(self, text: str) -> None:
        self.waiting += text.encode()
        if not self._file or not os.fstat(self._file.fileno()).st_nlink:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            deleted, self._file = self._file, create(self.path)
            if deleted:  # It can still be read, for as long as it is open.
                with deleted:
                    deleted.seek(0)
                    self.waiting[:0] = deleted.read()
        while self.waiting:  # A disk that is filling up takes only a part.
            del self.waiting[: os.write(self._file.fileno(), self.waiting)]


@contextmanager
def claimed(path: Path | None) -> Iterator[Appender | None]:
    """The file for --record, made before the work starts, and removed if the work fails."""
    if not path:
        yield None
        return
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "--record needs an ordinary file", str(path))
    made = Path(str((file := create(path.absolute())).name))
    if made.name != path.name:
        print(f"retro: {path} exists, so recording to {made}", file=sys.stderr)
    appender = Appender(made, file)
    try:
        yield appender
    finally:
        file.close()
        if appender.waiting or not made.stat().st_size:
            made.unlink()
