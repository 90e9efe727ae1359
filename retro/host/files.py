"""New files that never replace an old one."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from retro.host.storage import numbered


def create(path: Path) -> FileIO:
    """A new, unbuffered file: this one or, if it exists, a numbered sibling."""
    stems = numbered(path.stem)
    while True:
        with suppress(FileExistsError):
            return FileIO(path.with_name(next(stems) + path.suffix), "x")


def fill(file: FileIO, text: str) -> None:
    data = text.encode()
    while data:  # A disk that is filling up takes only a part, and fails on the rest.
        data = data[file.write(data) :]


@contextmanager
def claimed(path: Path | None) -> Iterator[FileIO | None]:
    """The file for --record, made before the work starts, and removed if nothing is written."""
    if not path:
        yield None
        return
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "--record needs an ordinary file", str(path))
    made = Path(str((file := create(path.absolute())).name))
    if made.name != path.name:
        print(f"retro: {path} exists, so recording to {made}", file=sys.stderr)
    try:
        yield file
    finally:
        file.close()
        if not made.stat().st_size:
            made.unlink()
