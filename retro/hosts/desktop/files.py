"""Writing files without harming what is there."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from retro.app.records.storage import numbered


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
    """Open a temporary file that replaces the path's file if the block ends well.

    If the path is a symbolic link, the file that it points to is replaced.
    """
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
    """Open a command's output file. Raise OSError if that would replace a file not ours.

    `is_ours` says whether an existing file is an earlier output, and `kind` describes one for the
    error. A pipe or a device is written directly.
    """
    if path.is_file() and path.stat().st_size > 0 and not is_ours(path):
        raise OSError(errno.EEXIST, f"it is not {kind}, so it is left as it is", str(path))
    opened = path.open("wb") if _is_special(path) else replacing(path)
    with opened as file:
        yield file


def _is_special(path: Path) -> bool:
    """Whether the path is that of a pipe, a device or a folder."""
    return path.exists() and not path.is_file()


def _is_deleted(file: FileIO) -> bool:
    return os.fstat(file.fileno()).st_nlink == 0


class Appender:
    """Appends text to a file. What the disk refuses is kept, and tried at the next write."""

    def __init__(self, path: Path, file: FileIO | None = None) -> None:
        """Unless the file is given, it is made at the first write."""
        self.path = path
        self.waiting = bytearray()  # What has yet to be written.
        self._file = file

    def write(self, text: str) -> None:
        """Append the text, after any that an earlier write failed to store."""
        self.waiting += text.encode()
        file = self._open_file()
        while self.waiting:
            taken = os.write(file.fileno(), self.waiting)  # A filling disk may take only some.
            del self.waiting[:taken]

    def _open_file(self) -> FileIO:
        """Return the open file, after making it if it is not made yet or has been deleted.

        A deleted file's contents go to the front of `waiting`, to be written again.
        """
        old = self._file
        if old and not _is_deleted(old):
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
    """Make the file for --record, if a path is given, and yield what appends to it.

    A name that is taken gets a number. At the end the file is removed if it is empty or incomplete.
    """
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
        is_incomplete = len(appender.waiting) > 0
        if is_incomplete or made.stat().st_size == 0:
            made.unlink()
