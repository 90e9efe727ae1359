"""Serves the list of recordings."""

from collections.abc import Iterator

from retro.app.context import Context
from retro.app.handlers import opening
from retro.formats.fields import Malformed
from retro.formats.tape_hands import HandsOnTape, hands_in
from retro.ui.shell import recordings, requests
from retro.ui.shell.window import Window


def show_recordings(context: Context, request: requests.ShowRecordings) -> None:
    context.fill(_listing(context, request.first))


def load(context: Context, request: requests.Load) -> None:
    """Open one of the stored recordings."""
    lines = context.host.storage.lines(request.recording)
    opening.open_file(context, request.recording, lines, received=False)


def keep(context: Context, request: requests.KeepRecording) -> None:
    context.start("Keeping it...", _keeping(context, request.recording), request)


def _listing(context: Context, first: int) -> Iterator[Window | None]:
    """Yield a page of recordings at once, and again as each recording on it has been read."""
    storage = context.host.storage
    names = storage.recordings()
    known: dict[str, HandsOnTape | None] = {}
    yield recordings.page(context.games, names, first, known)
    for name in names[first : first + recordings.PAGE]:
        known[name] = yield from hands_in(context.games, storage.lines(name))
        yield recordings.page(context.games, names, first, known)


def _keeping(context: Context, name: str) -> Iterator[None]:
    """Copy a sitting to where it is never pruned, and show the recordings again."""
    storage = context.host.storage
    lines = []
    try:
        for line in storage.lines(name):
            lines.append(line)
            yield
        storage.keep(recordings.untimed(name), "".join(lines))
    except OSError as error:
        context.tell("Keep", f"It could not be kept: {error.strerror}.")
    except Malformed as error:
        context.tell("Keep", f"It could not be kept: {error}.")
    else:
        show_recordings(context, requests.ShowRecordings())
