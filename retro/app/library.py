"""The kept recordings, and opening any file."""

from collections.abc import Iterable, Iterator
from zlib import crc32

from retro.app import importing
from retro.app.host import Host
from retro.app.results import Result
from retro.app.session import Session
from retro.formats.deal_file import read_deal_file
from retro.formats.fields import Malformed
from retro.formats.kinds import Kind, identify
from retro.formats.save import SAVE_LIMIT, read_save
from retro.formats.tape import Tape
from retro.formats.tape_player import TapePlayer
from retro.formats.text import joined
from retro.machine.events import Enter
from retro.solver.answer import Sliced
from retro.ui.shell import recordings
from retro.ui.shell.recordings import Summary
from retro.ui.shell.window import Choice, RecordingsPage, Window, notice

RECEIVED_LIMIT = 2**18  # Characters of a recording from outside that are kept unasked.


class Library:
    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session, self._games = host, session, session.games

    def listing(self, first: int) -> Iterator[Window | None]:
        storage = self._host.storage
        names, known = storage.recordings(), dict[str, Summary | None]()
        yield recordings.page(self._games, names, first, known, self._host.can_pick)
        for name in names[first : first + recordings.PAGE]:
            known[name] = yield from recordings.summarise(self._games, storage.lines(name))
            yield recordings.page(self._games, names, first, known, self._host.can_pick)

    def keep(self, name: str) -> Sliced[Result]:
        storage, lines = self._host.storage, []
        try:
            for line in storage.lines(name):
                lines.append(line)
                yield
            storage.keep(recordings.untimed(name), "".join(lines))
        except (OSError, Malformed) as error:
            return notice("Keep", f"It could not be kept: {getattr(error, 'strerror', error)}.")
        return RecordingsPage(0)

    def open(self, name: str, lines: Iterable[str], received: bool) -> Iterator[Result]:
        """A recording, a deal file or exported progress, whichever it is."""
        try:
            kind, lines = identify(lines)
            if kind is Kind.BOARD:
                yield Enter(*read_deal_file(self._games, lines), afresh=True)
            elif kind is Kind.PROGRESS:
                save = read_save(self._games, joined(lines, SAVE_LIMIT))
                yield importing.offer(self._games, self._session, save)
            else:
                yield from self._play(lines, received)
        except Malformed as error:
            yield notice("Cannot open it", f"{name[:60]}: {error}")

    def _play(self, lines: Iterable[str], received: bool) -> Iterator[Result]:
        tape, read = Tape(), list[str]()

        def noted() -> Iterator[str]:
            size = 0
            for line in lines:
                size += len(line)
                read.append(line)
                if size > RECEIVED_LIMIT:
                    read.clear()
                yield line

        yield from tape.load(self._games, noted())
        caption = "The last line of this tape is cut short" if tape.notes else ""
        if received and (summary := (yield from recordings.summarise(self._games, read))):
            title = recordings.title(self._games, *summary[:2])
            how = recordings.outcome(self._games, summary)[:38]
            caption = caption or f"A replay of deal {summary.hand.number}\n{how}"
            yield self._afterword(summary, title, "".join(read))
        yield TapePlayer(tape, caption)

    def _afterword(self, summary: Summary, title: str, text: str) -> Window:
        """It waits under the tape player, for when that is left."""
        game, hand, storage = summary.game, summary.hand, self._host.storage
        name, where = (
            f"received-{crc32(text.encode(errors='replace')):08x}",
            "It is kept in Recordings.",
        )
        try:
            if name not in storage.recordings():
                storage.keep(name, text)
        except OSError as error:
            where = f"It could not be kept: {error.strerror}."
        play = Choice("Play this deal", Enter(game, hand.deal, rules=hand.rules), "p")
        return Window("A replay", f"That was {title}.\n{where}", ((play,), (Choice("Close"),)))
