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
    """Open a new, unbuffered file at this path or, if that is taken, at a numbered one."""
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
    """Open a draft that takes the path's place once it is whole. A link stays a link."""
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
    """Open a command's output, which may replace only an earlier output of its own kind."""
    if path.is_file() and path.stat().st_size > 0 and not is_ours(path):
        raise OSError(errno.EEXIST, f"it is not {kind}, so it is left as it is", str(path))
    with path.open("wb") if _is_special(path) else replacing(path) as file:
        yield file


def _is_special(path: Path) -> bool:
    """Whether the path is that of a pipe, a device or a folder."""
    return path.exists() and not path.is_file()


class Appender:
    """A file that grows with no hole in it: what the disk refuses waits for the next write."""

    def __init__(self, path: Path, file: FileIO | None = None) -> None:
        """Unless the file is given, it is made at the first write."""
        self.path = path
        self.waiting = bytearray()
        self._file = file

    def write(self, text: str) -> None:
        self.waiting += text.encode()
        file = self._open_file()
        while self.waiting:
            taken = os.write(file.fileno(), self.waiting)  # A disk that is filling up takes part.
            del self.waiting[:taken]

    def _open_file(self) -> FileIO:
        """The file to write to. If it has been deleted, a new one that will get all of its text."""
        old = self._file
        if old and os.fstat(old.fileno()).st_nlink > 0:
            return old
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = create(self.path)
        if old:
            with old:  # A deleted file can still be read, for as long as it is open.
                old.seek(0)
                self.waiting = bytearray(old.read()) + self.waiting
        return self._file


@contextmanager
def claimed(path: Path | None) -> Iterator[Appender | None]:
    """Make the file for --record before the work starts, and remove it if it is left unfinished."""
    if not path:
        yield None
        return
    if _is_special(path):
        raise OSError(errno.EINVAL, "--record needs an ordinary file", str(path))
    file = create(path.absolute())
    made = Path(str(file.name))
    if made.name != path.name:
        print(f"retro: {path} exists, so recording to {made}", file=sys.stderr)
    appender = Appender(made, file)
    try:
        yield appender
    finally:
        file.close()
        if appender.waiting or made.stat().st_size == 0:
            made.unlink()
