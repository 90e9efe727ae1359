"""The kept recordings, and opening any file."""

from collections.abc import Iterable, Iterator
from zlib import crc32

from retro.app import importing
from retro.app.context import Context
from retro.formats.deal_file import read_deal_file
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, identify
from retro.formats.save import SAVE_LIMIT, read_save
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import joined
from retro.machine.placing import Wish
from retro.ui.shell import recordings, requests
from retro.ui.shell.recordings import Summary
from retro.ui.shell.window import Choice, Window

RECEIVED_LIMIT = 2**18  # Characters of a recording from outside that are kept unasked.
HOW_TO_DROP = "Drop a file that Export made onto this window. You will be shown what it replaces."


def show_recordings(context: Context, request: requests.ShowRecordings) -> None:
    context.fill(_listing(context, request.first))


def load(context: Context, request: requests.Load) -> None:
    lines = context.host.storage.lines(request.recording)
    open_file(context, request.recording, lines, received=False)


def keep(context: Context, request: requests.Keep) -> None:
    context.start("Keeping it...", _keeping(context, request.recording))


def pick_file(context: Context, _: requests.OpenFile) -> None:
    if context.host.can_pick:
        context.host.pick_file()
    else:
        context.open(Window("Import", HOW_TO_DROP, ((Choice("OK"),),)))


def open_file(context: Context, name: str, lines: Iterable[str], received: bool = True) -> None:
    context.start(f"Opening {name[:17]}...", _opening(context, name, lines, received))


def _listing(context: Context, first: int) -> Iterator[Window | None]:
    storage = context.host.storage
    names = storage.recordings()
    known: dict[str, Summary | None] = {}
    yield recordings.page(context.games, names, first, known, context.host.can_pick)
    for name in names[first : first + recordings.PAGE]:
        known[name] = yield from recordings.summarise(context.games, storage.lines(name))
        yield recordings.page(context.games, names, first, known, context.host.can_pick)


def _keeping(context: Context, name: str) -> Iterator[None]:
    storage = context.host.storage
    lines = []
    try:
        for line in storage.lines(name):
            lines.append(line)
            yield
        storage.keep(recordings.untimed(name), "".join(lines))
    except (OSError, Malformed) as error:
        context.tell("Keep", f"It could not be kept: {getattr(error, 'strerror', error)}.")
    else:
        show_recordings(context, requests.ShowRecordings())


def _opening(context: Context, name: str, lines: Iterable[str], received: bool) -> Iterator[None]:
    """Open a recording, a deal file or exported progress, whichever it is."""
    try:
        kind, lines = identify(lines)
        if kind is Kind.BOARD:
            context.send(Wish(*read_deal_file(context.games, lines)))
        elif kind is Kind.PROGRESS:
            importing.offer(context, read_save(context.games, joined(lines, SAVE_LIMIT)))
        else:
            yield from _play(context, lines, received)
    except Malformed as error:
        context.tell("Cannot open it", f"{name[:60]}: {error}")


def _play(context: Context, lines: Iterable[str], received: bool) -> Iterator[None]:
    games = context.games
    tape = Tape()
    read: list[str] = []

    def noted() -> Iterator[str]:
        size = 0
        for line in lines:
            size += len(line)
            read.append(line)
            if size > RECEIVED_LIMIT:
                read.clear()
            yield line

    yield from tape.load(games, noted())
    caption = "The last line of this tape is cut short" if tape.notes else ""
    summary = (yield from recordings.summarise(games, read)) if received else None
    if summary:
        how = recordings.outcome(games, summary)[:38]
        caption = caption or f"A replay of deal {summary.hand.number}\n{how}"
        context.open(_afterword(context, summary, "".join(read)))
    context.watch(TapePlayer(tape, caption))


def _afterword(context: Context, summary: Summary, text: str) -> Window:
    """It waits under the tape player, for when that is left."""
    storage = context.host.storage
    hand = summary.hand
    name = f"received-{crc32(text.encode(errors='replace')):08x}"
    where = "It is kept in Recordings."
    try:
        if name not in storage.recordings():
            storage.keep(name, text)
    except OSError as error:
        where = f"It could not be kept: {error.strerror}."
    title = recordings.title(context.games, summary.game, hand)
    play = Choice("Play this deal", Wish(summary.game, hand.deal, hand.rules), "p")
    return Window("A replay", f"That was {title}.\n{where}", ((play,), (Choice("Close"),)))
