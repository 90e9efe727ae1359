"""A file's bytes as text, in whichever encoding JSON allows: PowerShell's `>` writes UTF-16."""

import io
import json
import os
from collections.abc import Iterable, Iterator

from retro.formats.fields import Malformed
from retro.formats.recording import FILE_LIMIT, LINE_LIMIT

TOO_LARGE = f"the file is over the limit of {FILE_LIMIT >> 20} MB"


def decoded(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def lines_of(data: bytes) -> Iterator[str]:
    """The lines of a file that is in memory, with any kind of line end."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors="replace")


def file_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """The lines of a file, read as they are asked for.

    An overlong line comes in parts. The first is just over the limit, so a reader can refuse it.
    """
    try:
        if os.path.getsize(path) > FILE_LIMIT:
            raise Malformed(TOO_LARGE)
        with open(path, "rb") as raw:
            encoding = json.detect_encoding(raw.peek())
            file = io.TextIOWrapper(raw, encoding, errors="replace")
            yield from iter(lambda: file.readline(LINE_LIMIT + 1), "")
    except OSError as error:
        raise Malformed(f"cannot read it: {error.strerror}") from None


def joined(lines: Iterable[str], limit: int) -> str:
    """The lines as one text. Reading stops after the line that takes it over the limit."""
    text = io.StringIO()
    for line in lines:
        text.write(line)
        if text.tell() > limit:
            break
    return text.getvalue()
